"""Providers and guards called in this process, with the arguments that Hermes would pass."""

import json
import socket
from types import SimpleNamespace

import pytest
import yaml

from host import HOME, hermes  # noqa: F401
from world import World


@pytest.fixture(autouse=True)
def _offline(monkeypatch):
    """Hermes's code also runs in this process."""
    resolve = socket.getaddrinfo

    def only_here(host, *args, **kwargs):
        if host != "127.0.0.1":
            raise OSError("the tests are offline")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", only_here)


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A Hermes home with the guards loaded into Hermes's own plugin manager."""
    home = tmp_path / HOME
    home.mkdir()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("HERMES_HOME", str(home))
    from hermes_cli import middleware, plugins

    from hermes_bulkhead.router.hermes import bindings
    from hermes_bulkhead.router.hermes.guards import hooks
    from hermes_bulkhead.router.hermes.provider import BulkheadProvider

    manager = plugins.PluginManager()
    monkeypatch.setattr(plugins, "_plugin_manager", manager)
    monkeypatch.setattr(bindings, "_running", type(bindings._running)())
    monkeypatch.setattr(bindings, "_begun_locally", type(bindings._begun_locally)())
    context = plugins.PluginContext(plugins.PluginManifest(name="bulkhead"), manager)
    context.register_middleware("tool_execution", hooks.guard_tool)
    context.register_middleware("llm_request", hooks.guard_request)

    def configure(**settings):
        (home / "config.yaml").write_text(yaml.safe_dump({"memory": {"bulkhead": settings}}))

    def provider(session_id, platform="telegram", **arguments):
        made = BulkheadProvider()
        made.initialize(session_id, platform=platform, hermes_home=str(home), **arguments)
        return made

    def tool(session_id, tool_name, /, **args):
        """A call of one of the host's tools. The real one answers {"real": true}."""
        real = json.dumps({"real": True})
        return json.loads(
            middleware.run_tool_execution_middleware(tool_name, args, lambda _: real, session_id=session_id)
        )

    def facts(provider, /, **args):
        return json.loads(provider.handle_tool_call("fact_store", args))

    def texts(provider):
        return sorted(fact["content"] for fact in facts(provider, action="list")["facts"])

    def world():
        """The same home, for what reads and damages its storage. Its settings stay as they are."""
        config = home / "config.yaml"
        settings = config.read_text() if config.exists() else None
        made = World(home)
        config.unlink() if settings is None else config.write_text(settings)
        return made

    yield SimpleNamespace(
        home=home,
        manager=manager,
        configure=configure,
        provider=provider,
        tool=tool,
        facts=facts,
        texts=texts,
        world=world,
    )
    bindings._this_turn.set(None)


@pytest.fixture
def state(site):
    """The home's state.db, made and filled by Hermes's own class."""
    from hermes_state import SessionDB

    database = SessionDB(site.home / "state.db")

    def session(session_id, *messages, key="", **source):
        source = {"platform": "telegram", "chat_type": "group"} | source
        platform = source["platform"]
        database.create_session(session_id, platform, cwd=source.pop("cwd", None))
        if source.get("chat_id"):
            columns = {name: source.get(name) for name in ("user_id", "chat_id", "chat_type", "thread_id")}
            key = key or f"agent:main:{platform}:{source['chat_id']}:{source.get('user_id')}"
            database.record_gateway_session_peer(
                session_id, source=platform, session_key=key, origin_json=json.dumps(source), **columns
            )
        said = [{"role": "user", "content": each} if isinstance(each, str) else each for each in messages]
        return [database.append_message(session_id, **message) for message in said]

    yield SimpleNamespace(database=database, session=session)
    database.close()
