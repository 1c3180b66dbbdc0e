"""One process for two profiles: each has its own key, its own secrets and its own copy of the code."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import yaml

from hermes_bulkhead import Router
from hermes_bulkhead.router.hermes import bindings
from hermes_bulkhead.router.hermes.routers import router_for
from hermes_bulkhead.router.host.profiles import hermes_at
from hermes_bulkhead.scopes.keys import new_master
from host import NEWER, OFFLINE, copy_plugin
from servers import ModelServer
from world import World, group, texts

CHESS = "Chess is on Fridays"


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def second(site, monkeypatch):
    """A further profile, in a gateway that was started for the first and serves both."""
    monkeypatch.setattr("agent.secret_scope._MULTIPLEX_ACTIVE", True)
    monkeypatch.setenv("BULKHEAD_KEY", new_master().decode())
    monkeypatch.setenv("SERVER_KEY", "firsts")
    return World(site.home / "profiles/second")


@contextmanager
def in_a_turn_of(home):
    from agent import secret_scope

    token = secret_scope.set_secret_scope(secret_scope.build_profile_secret_scope(home))
    with hermes_at(home):
        yield
    secret_scope.reset_secret_scope(token)


@pytest.mark.parametrize("thread", ["its own turn", "a worker", "the other's turn"])
def test_each_profile_has_its_own_keys_on_any_thread(site, second, server, thread):
    key, before = new_master().decode(), dict(os.environ)
    (second.home / ".env").write_text(f"BULKHEAD_KEY={key}\nSERVER_KEY=seconds\n")
    settings = {"embeddings": True, "embedding_url": server.url, "embedding_key_env": "SERVER_KEY"}
    site.configure(**settings)
    second.configure(**settings)

    def talk(home):
        chat = router_for(home).session(group())
        chat.add(CHESS)
        chat.end_turn()

    for home, other in ((site.home, second.home), (second.home, site.home)):
        if thread == "a worker":
            with ThreadPoolExecutor(1) as pool:
                pool.submit(talk, home).result()
        else:
            with in_a_turn_of(home if thread == "its own turn" else other):
                talk(home)

    assert [request.headers["authorization"] for request in server.requests] == ["Bearer firsts", "Bearer seconds"]
    assert texts(Router.open(second.home, secrets={"BULKHEAD_KEY": key}).session(group()).facts()) == [CHESS]
    assert texts(Router.open(site.home).session(group()).facts()) == [CHESS]
    assert not list(site.home.rglob("master.key"))
    assert all(os.environ[name] == before[name] for name in ("BULKHEAD_KEY", "SERVER_KEY"))


def test_a_profile_without_secrets_borrows_none(second, server):
    second.configure(embeddings=True, embedding_url=server.url, embedding_key_env="SERVER_KEY")
    chat = router_for(second.home).session(group())
    chat.add(CHESS)
    chat.end_turn()

    assert ["authorization" in request.headers for request in server.requests] == [False]
    assert (second.data / "master.key").exists()


def test_a_comment_after_the_key_is_no_part_of_it_in_a_jobs_run(site, monkeypatch):
    key = new_master().decode()
    monkeypatch.setenv("BULKHEAD_KEY", key)
    (site.home / ".env").write_text(f"BULKHEAD_KEY={key}  # keep a copy\n")
    router_for(site.home).session(group()).add(CHESS)
    with in_a_turn_of(site.home):
        assert texts(router_for(site.home).session(group()).facts()) == [CHESS]


def with_a_model(world, server, **settings):
    model = {"provider": "custom", "base_url": server.url, "model": "small", "key_env": "SERVER_KEY"}
    config = {"auxiliary": {"bulkhead": model}, "memory": {"bulkhead": settings}}
    (world.home / "config.yaml").write_text(yaml.safe_dump(config))
    (world.home / ".env").write_text("SERVER_KEY=seconds\n")
    server.chat = lambda messages: "[]"


def test_hermess_model_gets_the_key_of_the_profile_that_asks(second, server):
    with_a_model(second, server)
    assert router_for(second.home).site().model([{"role": "user", "content": "hello"}]) == "[]"
    assert [request.headers["authorization"] for request in server.requests] == ["Bearer seconds"]


def test_a_command_gives_hermess_model_the_saved_key_and_leaves_the_environment_alone(world, server):
    with_a_model(world, server, capture="model")
    world.group().observe("The kiln is electric")

    assert world.cli("capture", "--idle", "0", "--json").json["calls"] == 1
    assert [request.headers["authorization"] for request in server.requests] == ["Bearer seconds"]
    assert "SERVER_KEY" not in os.environ


def test_a_session_of_one_profile_is_unknown_in_another(site, second):
    site.provider("same", "cli")
    with hermes_at(second.home):
        assert bindings.find("same") is None
    with hermes_at(site.home):
        assert bindings.find("same").caller.is_local


WHOSE_CODE = """
import sys
from hermes_constants import set_hermes_home_override
from hermes_cli.plugins import discover_plugins
from plugins.memory import load_memory_provider
for home in sys.argv[1:]:
    set_hermes_home_override(home)
    discover_plugins()
    provider = load_memory_provider("bulkhead")
    provider.initialize(home, platform="telegram", chat_id="-100", chat_type="group", hermes_home=home)
    from hermes_cli.middleware import run_tool_execution_middleware as run
    assert '"added"' in run("memory", {"action": "add", "content": "Tea is at four"}, str, session_id=home)
    print(provider.initialize.__code__.co_filename)
"""


def test_each_profile_runs_its_own_copy_where_hermes_keeps_their_plugins_apart(site, tmp_path):
    homes = [site.home, site.home / "profiles/second"]
    for home in homes:
        copy_plugin(home / "plugins/bulkhead")
        (home / "config.yaml").write_text("plugins: {enabled: [bulkhead]}\nmemory: {provider: bulkhead}\n")
    (script := tmp_path / "whose.py").write_text(WHOSE_CODE)

    done = subprocess.run([*OFFLINE, script, *homes], capture_output=True, text=True)

    expected = homes if NEWER else [homes[0]] * 2
    assert [line.partition("/plugins/")[0] for line in done.stdout.split()] == list(map(str, expected)), done.stderr
