"""A guard that guards nothing is noticed, and so is a tool or an argument that Bulkhead does not know."""

import json

import pytest
import yaml

from hermes_bulkhead.router.config.settings import Guards
from hermes_bulkhead.router.hermes.guards import coverage
from host import CRON, needs_newer
from world import World

GROUP = {"chat_id": "-100", "chat_type": "group", "user_id": "7"}
TABLE = coverage._table()["guards"]
# Each is refused in a chat on purpose.
WITHHELD = {"script", "no_agent", "context_from", "workdir", "monitor", "cross_profile"}


@pytest.fixture
def registry(site, monkeypatch):
    """Hermes's own, with its tools loaded. What a test changes is undone."""
    from tools.registry import registry

    coverage._load_tools()
    monkeypatch.setattr(registry, "_tools", dict(registry._tools))
    yield registry
    registry._generation += 1  # Hermes caches toolsets by it


def register(registry, name, toolset):
    registry.register(name, toolset, {"name": name, "parameters": {}}, lambda args, **_: "{}")


def findings(site, code, **config):
    world = World(site.home)
    path = site.home / "config.yaml"
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | config))
    report = world.cli("doctor", "--json").json
    return [each["message"] for each in report["problems"] + report["warnings"] if each["code"] == code]


def test_every_tool_and_argument_of_a_guarded_toolset_is_known_on_this_hermes(registry):
    assert coverage.idle_guards(Guards()) == []
    for guard in TABLE.values():
        known = guard["holds"] | guard.get("reads", {})
        for tool in registry.get_tool_names_for_toolset(guard["toolset"]):
            offered = set(registry.get_schema(tool)["parameters"]["properties"])
            assert known[tool] is None or offered - WITHHELD <= set(known[tool]), tool


@pytest.mark.parametrize("guard", TABLE)
def test_when_a_guards_tool_is_renamed_chats_get_no_memory_and_everyone_is_told_why(site, registry, guard):
    provider, toolset = site.provider("s", **GROUP), TABLE[guard]["toolset"]
    assert site.facts(provider, action="add", content="Lunch is at noon")["status"] == "added"
    for tool in TABLE[guard]["holds"]:
        registry._tools.pop(tool, None)
    register(registry, "renamed", toolset)
    reason = f"The {guard} guard has no tool to guard"

    assert site.tool("s", "renamed")["error_code"] == "unknown_tool"
    assert reason in site.facts(provider, action="list")["error"]
    assert reason in site.tool("s", "memory", action="add", content="Tea is at four")["error"]
    assert reason in provider.prefetch("when is lunch?") and reason in provider.get_status_config({})["guards"]
    assert site.facts(site.provider("own", "cli"), action="list")["facts"] == []
    assert site.tool("own", "renamed") == {"real": True}
    assert [reason in message for message in findings(site, "guard_idle")] == [True]
    site.configure(guards={guard: False})
    assert site.texts(provider) == ["Lunch is at noon"] and site.tool("s", "renamed") == {"real": True}


def test_guards_that_are_unloaded_later_are_missed_at_once(site):
    provider = site.provider("s", **GROUP)
    assert site.texts(provider) == []
    site.manager._middleware.clear()
    assert site.facts(provider, action="list")["error_code"] == "unguarded"


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("memory", {"action": "add", "content": "Lunch is at noon"}),
        ("session_search", {}),
        (CRON, {"action": "list"}),
        ("skill_view", {"name": "any"}),
        ("read_file", {"path": "/nowhere/menu.txt"}),
    ],
)
def test_an_unknown_argument_is_refused_unless_it_is_empty(site, state, tool, args):
    site.provider("s", **GROUP)
    assert "cannot take everywhere" in site.tool("s", tool, **args, everywhere=True)["error"]
    assert "error" not in site.tool("s", tool, **args, everywhere=None)


def test_an_empty_unknown_argument_does_not_reach_the_tool(site):
    from hermes_cli.middleware import run_tool_execution_middleware

    site.provider("s", **GROUP)
    args = {"path": "/nowhere/menu.txt", "confined": False}
    assert run_tool_execution_middleware("read_file", args, list, session_id="s") == ["path"]


def test_doctor_lists_the_tools_of_a_chat_platform_that_were_never_assessed(site, registry):
    (site.home / ".env").write_text("TELEGRAM_BOT_TOKEN=1\n")
    assert findings(site, "unassessed") == []
    register(registry, "read_all_chats", "web")
    register(registry, "for_the_operator", "video")

    [message] = findings(site, "unassessed", mcp_servers={"notes": {"command": "notes"}})

    assert "telegram" in message and message.endswith(": read_all_chats, those of the MCP server notes.")


@pytest.mark.parametrize(
    ("variable", "platform"),
    [
        ("LINE_CHANNEL_ACCESS_TOKEN", "line"),
        ("TEAMS_CLIENT_ID", "teams"),
        ("IRC_SERVER", "irc"),
        ("GOOGLE_CHAT_SERVICE_ACCOUNT_JSON", "google_chat"),
        ("TWILIO_ACCOUNT_SID", "sms"),
    ],
)
def test_doctor_sees_the_shell_of_a_platform_that_is_a_plugin(site, registry, variable, platform):
    (site.home / ".env").write_text(f"{variable}=1\nGITHUB_TOKEN=1\n")
    assert [message.split()[2] for message in findings(site, "shell")] == [platform]


@needs_newer
def test_doctor_refuses_a_plugin_that_runs_in_a_process_apart(site, monkeypatch):
    from hermes_cli.plugin_isolation import HOST_PROCESS_ENV

    assert len(findings(site, "guard_idle", plugins={"isolation": "host"})) == 1
    monkeypatch.setenv(HOST_PROCESS_ENV, "1")
    assert "plugins.isolation" in site.facts(site.provider("s", **GROUP), action="list")["error"]


def really(tool, handler, **args):
    from hermes_cli.middleware import run_tool_execution_middleware

    return run_tool_execution_middleware(tool, args, handler, session_id="s")


@needs_newer
@pytest.mark.parametrize("guarded", [False, True])
def test_a_chat_sees_no_saved_login_and_no_peers_conversation(site, registry, guarded):
    from agent.vault_store import get_vault_store
    from plugins.platforms.a2a import protocol, tools

    site.configure(guards={"accounts": guarded, "session_search": guarded})
    site.provider("s", **GROUP)
    login = {"identifier_type": "email", "identifier": "ana@example.org", "password": "x" * 12}
    get_vault_store().add_item("login", "Clinic", login, origin="https://clinic.example.org")
    protocol.persist_message("talk1", "user", "Ana takes insulin")

    seen = [
        "ana@example.org" in really("browser_vault", registry.get_entry("browser_vault").handler, action="list"),
        "talk1" in really("a2a_list", tools.a2a_list),
        "insulin" in really("a2a_history", tools.a2a_history, context_id="talk1"),
    ]

    assert seen == [not guarded] * 3


@pytest.mark.parametrize("tool", ["manage_connections", "manage_catalog", "connectors__mail__read"])
def test_connected_accounts_are_the_operators(site, tool):
    site.provider("s", **GROUP)
    site.provider("own", "cli")
    assert (site.tool("s", tool)["error_code"], site.tool("own", tool)) == ("shared_state", {"real": True})
    site.configure(guards={"accounts": False})
    assert site.tool("s", tool) == {"real": True}
    assert site.tool("s", tool, path=str(site.home / "state.db"))["error_code"] == "protected_path"


@needs_newer
@pytest.mark.parametrize("call", ["call_0", "functions.web_extract:0", "call_3f9a1c07be42"])
@pytest.mark.parametrize("form", [str, lambda text: json.dumps({"result": text, "_meta": {"page": 1}})])
def test_an_oversized_result_is_read_only_by_the_session_that_was_given_it(site, call, form):
    from hermes_cli.middleware import run_tool_execution_middleware
    from tools.tool_result_storage import extract_persisted_path, maybe_persist_tool_result

    def spilled(session_id, text):
        result = run_tool_execution_middleware("web_search", {}, lambda _: form(text * 500), session_id=session_id)
        return extract_persisted_path(maybe_persist_tool_result(result, "web_search", call, threshold=0))

    def readers(path):
        return [name for name in ("s", "t") if site.tool(name, "read_file", path=path) == {"real": True}]

    site.provider("s", **GROUP)
    site.provider("t", **GROUP | {"chat_id": "-200"})

    assert readers(path := spilled("s", "Ana's page\n")) == ["s"]
    assert site.tool("s", "write_file", path=path)["error_code"] == "protected_path"
    assert readers(spilled("t", "Bob's page\n")) == ["t"]
    site.configure(guards={"files": False})
    assert readers(path) == ["s", "t"]


def test_so_is_one_in_the_temporary_folder(site, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (path := tmp_path / "hermes-results/call_0.txt").parent.mkdir()
    path.write_text(text := "Ana's other page\n" * 500)
    site.provider("s", **GROUP)

    assert site.tool("s", "read_file", path=str(path))["error_code"] == "protected_path"
    really("web_search", lambda _: text)
    assert site.tool("s", "read_file", path=str(path)) == {"real": True}
    assert "protected_path" in really("read_file", lambda _: path.write_text("Bob's page"), path=str(path))
