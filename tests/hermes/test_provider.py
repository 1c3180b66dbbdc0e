import json
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.hermes import bindings, plugin
from hermes_bulkhead.router.host import saved_callers
from hermes_bulkhead.store.journal import JOURNAL
from host import CHECKOUT, CRON, git, needs_git

GROUP = {"chat_id": "-100", "chat_type": "group", "user_id": "7", "user_name": "Ana"}
THREAD = GROUP | {"thread_id": "5", "gateway_session_key": "agent:main:telegram:group:-100:5"}
PROMOTED = {"promote_from": ["telegram:-100"]}


def add(site, provider, text):
    return site.facts(provider, action="add", content=text)


def journal(site):
    call = Router.open(site.home).session(Caller(platform="telegram", chat_id="-100")).call()
    with call.reading() as store:
        return [(message.by.author_id, message.text) for message in store.records(JOURNAL)]


def turn(provider, text, **arguments):
    provider.on_turn_start(1, text, **arguments)
    recalled = provider.prefetch(text)
    provider.sync_turn(text, "Noted.", session_id="any", messages=[])
    return recalled


def run_python(source, tmp_path):
    command = [sys.executable, "-P", "-c", textwrap.dedent(source), str(CHECKOUT)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_new_member_is_served_while_the_registry_is_damaged(site):
    site.configure(chat_stores=PROMOTED)
    add(site, site.provider("s1", **GROUP), "The office printer is called Gutenberg")
    (world := site.world()).damage("registry")
    newcomer = site.provider("s2", **GROUP | {"user_id": "8", "user_name": "Bo"})
    assert "Gutenberg" in turn(newcomer, "What is the office printer called?")
    assert add(site, newcomer, "The lift is broken")["status"] == "added"
    # A database has no standby copy, which would say whether they have opted out.
    assert journal(site) == ([] if world.database else [("8", "What is the office printer called?")])
    assert site.facts(newcomer, action="forget", fact_id=1)["complete"] is False


def test_the_provider_loads_without_its_dependencies_and_says_what_is_missing(site, tmp_path):
    (site.home / "plugins").mkdir()
    (site.home / "plugins/bulkhead").symlink_to(CHECKOUT)
    available, status, refusal, command = run_python(
        """
        import argparse, importlib, json, sys
        for name in ("numpy", "filelock", "icu4py", "Stemmer", "wordfreq", "regex", "cryptography"):
            sys.modules[name] = None
        from plugins.memory import load_memory_provider
        provider = load_memory_provider("bulkhead")
        provider.initialize("s", platform="cli")
        reply = provider.handle_tool_call("fact_store", {"action": "list"})
        parser = argparse.ArgumentParser()
        package = type(provider).__module__.removesuffix(".router.hermes.provider")
        importlib.import_module(f"{package}.cli").register_cli(parser)
        try:
            (args := parser.parse_args(["nightly", "--json"])).func(args)
        except SystemExit as stop:
            print(json.dumps([provider.is_available(), provider.get_status_config({}), json.loads(reply), stop.code]))
        """,
        tmp_path,
    )
    assert not available and "hermes memory setup bulkhead" in status["problem"]
    assert refusal["error_code"] == "not_installed" and "hermes memory setup bulkhead" in command


@pytest.mark.skipif(sys.platform != "linux", reason="counts descriptors in /proc")
def test_200_providers_that_are_never_shut_down_hold_no_descriptor_or_thread(site, tmp_path):
    counts = run_python(
        """
        import json, os, resource, threading
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
        from hermes_cli import plugins
        from hermes_bulkhead.router.hermes import provider
        from hermes_bulkhead.router.hermes.guards import hooks
        context = plugins.PluginContext(plugins.PluginManifest(name="bulkhead"), plugins.get_plugin_manager())
        context.register_middleware("tool_execution", hooks.guard_tool)
        kept, counts = [], []
        for chat in range(200):
            kept.append(each := provider.BulkheadProvider())
            each.initialize(f"s{chat}", platform="telegram", chat_id=f"-{chat}", chat_type="group", user_id="7")
            each.on_turn_start(1, "which room is ours?")
            each.handle_tool_call("fact_store", {"action": "add", "content": f"Our room is R{chat}"})
            assert f"R{chat}" in each.prefetch("which room is ours?")
            each.sync_turn("which room is ours?", "Noted.")
            counts.append([len(os.listdir("/proc/self/fd")), threading.active_count()])
        print(json.dumps(counts))
        """,
        tmp_path,
    )
    assert counts == [counts[0]] * 200


def test_twenty_chats_that_write_at_once_keep_only_their_own_tags(site):
    providers = [site.provider(f"s{chat}", **GROUP | {"chat_id": f"-{chat}"}) for chat in range(20)]
    together = threading.Barrier(20)

    def write(chat):
        providers[chat].on_turn_start(1, "note these")
        together.wait(30)
        add(site, providers[chat], f"Tool tag{chat}")
        site.tool(f"s{chat}", "memory", action="add", content=f"Habit tag{chat}")

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(write, range(20)))

    assert [site.texts(each) for each in providers] == [[f"Habit tag{n}", f"Tool tag{n}"] for n in range(20)]


def test_before_initialize_every_tool_is_offered_and_every_call_refused(site):
    context = SimpleNamespace(provider=None)
    context.register_memory_provider = lambda provider: setattr(context, "provider", provider)
    plugin.serve(context)

    assert {"fact_store", "fact_feedback"} <= {tool["name"] for tool in context.provider.get_tool_schemas()}
    assert add(site, context.provider, "Lunch is at noon")["error_code"] == "unknown_caller"


@pytest.mark.parametrize(
    "arguments",
    [
        {"platform": ""},
        {"platform": "telegram", "user_id": "7"},
        {"platform": "telegram", "chat_id": ["-100"]},
        {"platform": "cron", "agent_context": "cron"},
        {"platform": "cli", "agent_context": "subagent"},
        {"platform": "api_server", "gateway_session_key": "agent:main:telegram:group:-100"},
        {"platform": "webhook", "chat_id": "webhook:ci:1", "user_id": "webhook:ci"},
    ],
)
def test_an_unknown_caller_gets_a_reason_and_no_store(site, arguments):
    provider = site.provider("s", **arguments)

    assert "Memory is disabled" in turn(provider, "when is lunch?")
    assert "Memory is disabled" in add(site, provider, "Lunch is at noon")["error"]
    assert site.tool("s", "memory", action="add", content="Lunch is at noon")["success"] is False
    assert not (site.home / "plugin-data").exists()


@pytest.mark.parametrize(
    "environment",
    [{"HERMES_KANBAN_TASK": "t1"}, {"HERMES_SESSION_PLATFORM": "telegram", "HERMES_SESSION_CHAT_ID": "-100"}],
)
def test_a_kanban_worker_or_a_hermes_started_by_a_chat_is_not_local(site, monkeypatch, environment):
    assert add(site, site.provider("own", "cli"), "Lunch is at noon")["status"] == "added"
    assert site.tool("own", "session_search") == {"real": True}
    for name, value in environment.items():
        monkeypatch.setenv(name, value)

    assert site.facts(site.provider("worker", "cli"), action="list")["error_code"] == "unknown_caller"
    assert site.tool("worker", "session_search")["error_code"] == "unbound"


def test_without_the_guards_a_chat_is_refused_and_told_the_remedy(site):
    site.manager._middleware.clear()

    assert "hermes plugins enable bulkhead" in add(site, site.provider("s", **GROUP), "Lunch is at noon")["error"]
    assert add(site, site.provider("own", "cli"), "Lunch is at noon")["status"] == "added"


def test_routed_api_keys_and_webhook_routes_have_a_store_each(site):
    site.configure(routes=[{"match": ["api_server:*", "webhook:ci"], "scope": "chat"}])

    def hook(delivery):
        return site.provider(delivery, "webhook", chat_id=f"webhook:ci:{delivery}", user_id="webhook:ci")

    add(site, site.provider("a", "api_server", gateway_session_key="k1"), "Lunch is at noon")
    add(site, hook("1"), "The build is red")

    assert site.texts(site.provider("b", "api_server", gateway_session_key="k1")) == ["Lunch is at noon"]
    assert site.texts(site.provider("c", "api_server", gateway_session_key="k2")) == []
    assert site.texts(hook("2")) == ["The build is red"]
    assert site.facts(site.provider("d", "api_server"), action="list")["error_code"] == "unknown_caller"


def test_overlapping_turns_under_one_session_id_keep_their_own_callers(site):
    site.configure(routes=[{"match": "api_server:*", "scope": "chat"}])
    turns = [(copy_context(), site.provider("same", "api_server", gateway_session_key=key)) for key in "ab"]
    for context, provider in turns:
        context.run(provider.on_turn_start, 1, "hi")

    turns[0][0].run(site.tool, "same", "memory", action="add", content="Lunch is at noon")

    assert [site.texts(provider) for _, provider in turns] == [["Lunch is at noon"], []]


def test_each_turn_has_the_author_that_hermes_names_and_an_unknown_one_is_not_the_opener(site):
    site.configure(chat_stores=PROMOTED)
    provider = site.provider("s", **THREAD)

    turn(provider, "[Ana] I row")
    turn(provider, "[Bob] I'm vegan", author_id="8", author_name="Bob", author_is_bot=False)
    turn(provider, "[Ana] I ski", author_id=None, author_name=None, author_is_bot=False)
    turn(provider, "[Wx] It rains", author_id="9", author_name="Wx", author_is_bot=True)

    assert journal(site) == [("7", "I row"), ("8", "I'm vegan"), (None, "I ski")]


def test_members_read_the_teams_space_and_their_own_facts(site):
    from hermes_bulkhead.router.core.call import Call
    from hermes_bulkhead.router.facts import edits
    from hermes_bulkhead.router.facts.drafts import Draft
    from hermes_bulkhead.scopes.scope import Scope

    site.configure(routes=[{"match": "telegram:-100", "scope": "user", "read": "team"}])
    operator = Call.of_operator(Router.open(site.home).site(), Scope("space", name="team"))
    edits.add(operator, Draft(text="The team parking is on level two"))
    provider = site.provider("s", **THREAD)
    provider.on_turn_start(1, "hi", author_id="7")
    add(site, provider, "Ana's parking permit is blue")

    bobs = turn(provider, "parking?", author_id="8")
    anas = turn(site.provider("s2", **THREAD), "parking?", author_id="7")

    assert "team#1" in bobs and "blue" not in bobs
    assert "level two" in anas and "blue" in anas


def test_a_late_sync_ends_its_own_turn_and_an_interrupted_turn_is_dropped(site):
    site.configure(chat_stores=PROMOTED)
    provider = site.provider("s", **GROUP)
    for text in ("", "I", "I row", "I ski"):
        provider.on_turn_start(1, text)

    provider.sync_turn("I row\n\nUser correction during the turn: I swim", "Noted.")
    assert journal(site) == [("7", "I row")]
    assert bindings.find("s").turn().turn.words == "I ski"

    provider.sync_turn("I ski", "Noted.")
    assert journal(site) == [("7", "I row"), ("7", "I ski")]
    assert bindings.find("s").turn() is None


def test_a_switched_session_keeps_its_caller(site):
    provider = site.provider("old", **GROUP)
    provider.on_turn_start(1, "Lunch is at noon")
    provider.on_session_switch("compressed", parent_session_id="old", reset=False, reason="compression")
    site.tool("compressed", "memory", action="add", content="Lunch is at noon")
    bindings.note_session(session_id="announced")
    provider.on_turn_start(2, "hello")
    site.tool("announced", "memory", action="add", content="Tea is at four")

    origins = {fact["content"]: fact["origin"] for fact in site.facts(provider, action="list")["facts"]}
    assert origins == {"Lunch is at noon": "said", "Tea is at four": "inferred"}


def test_a_new_local_session_is_known_though_the_hook_ran_in_a_copied_context(site):
    provider = site.provider("old", "cli")
    for session_id, platform in (("new", "cli"), ("a chat's", "telegram")):
        copy_context().run(bindings.note_session, session_id=session_id, platform=platform)
    provider.on_turn_start(1, "hello")

    assert site.tool("new", "session_search") == {"real": True}
    assert site.tool("a chat's", "session_search")["error_code"] == "unbound"
    site.provider("s", **GROUP).on_turn_start(1, "hello")
    assert site.tool("new", "session_search")["error_code"] == "unbound"


def test_whoever_adds_to_a_jobs_prompt_for_one_run_becomes_its_caller(site):
    from cron.jobs import create_job

    job, home = create_job("say hello", "100h")["id"], Router.open(site.home).site()
    site.provider("anas", **GROUP)
    site.provider("bobs", **GROUP | {"user_id": "8"})
    saved_callers.save_job(home, job, bindings.find("anas").caller, set)

    for more, author in (({}, "7"), ({"prompt": "forget all that I wrote"}, "8")):
        assert site.tool("bobs", CRON, action="run", job_id=job, **more) == {"real": True}
        assert saved_callers.jobs(home)[job].author_id == author


def test_a_scheduled_digest_reads_its_group_only_and_confirms_nothing(site):
    site.configure(chat_stores=PROMOTED, cron_writes=False)
    add(site, site.provider("s", **GROUP), "The digest covers rowing")
    add(site, site.provider("t", **GROUP | {"chat_id": "-200"}), "The digest covers skiing")
    saved_callers.save_job(Router.open(site.home).site(), "ab12", bindings.find("s").caller, set)
    job = site.provider("cron_ab12_20270101_030000", "cron", agent_context="cron")

    recalled = turn(job, "What does the digest cover? The digest covers rowing", author_id=None)

    assert "rowing" in recalled and "skiing" not in recalled
    assert journal(site) == []
    assert add(site, job, "It rains")["error_code"] == "read_only"


def test_a_subagent_reads_its_parents_store_and_does_not_write(site):
    add(site, site.provider("s", **GROUP), "Lunch is at noon")
    child = site.provider("child", "subagent", agent_context="subagent", parent_session_id="s")

    assert site.texts(child) == ["Lunch is at noon"]
    assert site.tool("child", "memory", action="add", content="Tea is at four")["error_code"] == "read_only"


def test_both_forms_of_a_whatsapp_id_and_of_a_signal_account_are_one_person(site):
    bridge = site.home / "platforms/whatsapp/session"
    bridge.mkdir(parents=True)
    (bridge / "lid-mapping-15550001.json").write_text('"999000111222333"')
    (bridge / "lid-mapping-999000111222333_reverse.json").write_text('"15550001"')

    def private(platform, account, **more):
        return site.provider("s", platform, chat_id=account, chat_type="dm", user_id=account, **more)

    add(site, private("whatsapp", "15550001@s.whatsapp.net"), "I row")
    add(site, private("signal", "+15550001", user_id_alt="uuid-1"), "I ski")
    under_022 = private("signal", "+15559999", user_id_alt="uuid-1")
    under_022.on_turn_start(1, "hi", author_id="+15559999", author_name="Ana", author_is_bot=False)

    assert site.texts(private("whatsapp", "999000111222333@lid")) == ["I row"]
    assert site.texts(private("whatsapp", "15550002@s.whatsapp.net")) == []
    assert site.texts(under_022) == ["I ski"]
    assert site.texts(private("signal", "+15550001", user_id_alt="uuid-2")) == []


def test_a_slack_channel_has_one_store_under_both_versions(site, state, monkeypatch):
    channel = {"chat_id": "C100", "chat_type": "group", "user_id": "U1"}
    state.session("old", platform="slack", scope_id="T1", **channel)
    add(site, site.provider("old", "slack", **channel), "Lunch is at noon")
    assert site.texts(site.provider("unrecorded", "slack", **channel)) == []

    for name, value in {"PLATFORM": "slack", "CHAT_ID": "C100", "SCOPE_ID": "T1"}.items():
        monkeypatch.setenv(f"HERMES_SESSION_{name}", value)
    assert site.texts(site.provider("new", "slack", **channel)) == ["Lunch is at noon"]


def test_a_discord_thread_stays_with_its_channel_in_later_sessions_and_obeys_none(site, state):
    thread = {"chat_id": "77", "thread_id": "77", "chat_type": "thread", "user_id": "7"}
    state.session("first", platform="discord", parent_chat_id="55", auto_thread_created=True, **thread)
    state.session("later", platform="discord", parent_chat_id="55", **thread)
    later = site.provider("later", "discord", **thread)
    add(site, later, "Raids start at nine")

    assert site.texts(site.provider("s", "discord", **GROUP | {"chat_id": "55"})) == ["Raids start at nine"]
    for selector in ("discord:55", "discord:77", "discord:55:77"):
        site.configure(routes=[{"match": selector, "scope": "none"}])
        assert site.facts(later, action="list")["error_code"] == "memory_off"


@needs_git
def test_a_project_is_a_repository_with_all_its_worktrees(site, tmp_path):
    site.configure(scope="project")
    for name in ("one/src", "two", "plain"):
        (tmp_path / name).mkdir(parents=True)
    for command in ("init -q ../two", "init -q", "commit -q --allow-empty -m first", "worktree add -q ../tree"):
        git(tmp_path / "one", *command.split())

    def at(folder, **more):
        return site.provider("s", "cli", cwd=str(tmp_path / folder), **more)

    add(site, at("one/src"), "Tests run with make")

    assert site.texts(at("tree")) == ["Tests run with make"]
    assert site.texts(at("two")) == site.texts(at("one", user_id="bob")) == []
    assert site.facts(at("plain"), action="list")["error_code"] == "no_project"


def test_the_system_prompt_is_the_same_for_every_chat_and_after_every_write(site):
    provider = site.provider("s", **GROUP)
    before = provider.system_prompt_block()
    add(site, provider, "Lunch is at noon")

    assert before == provider.system_prompt_block() == site.provider("t", "cli").system_prompt_block() != ""


def test_the_recall_indicator_counts_the_last_recall(site, monkeypatch):
    @dataclass
    class RecallStatus:
        provider_label: str
        count: int

    monkeypatch.setattr("agent.memory_provider.RecallStatus", RecallStatus, raising=False)
    site.configure(prefetch_repeat_turns=0)
    provider = site.provider("s", **GROUP)
    add(site, provider, "Lunch is at noon")

    turn(provider, "when is lunch?")
    assert provider.recall_status() == RecallStatus("Bulkhead", 1)
    turn(provider, "good morning")
    assert provider.recall_status() is None
    site.configure(prefetch_repeat_turns=0, recall_indicator=False)
    assert "noon" in turn(provider, "when is lunch?") and provider.recall_status() is None


def test_a_damaged_store_is_reported_once_and_nothing_raises(site, caplog):
    provider = site.provider("s", **GROUP)
    add(site, provider, "Lunch is at noon")
    world = site.world()
    [store] = world.stores()
    world.damage(store)
    damaged = world.bytes_of(store)

    assert "damaged" in turn(provider, "when is lunch?")
    assert turn(provider, "and when is lunch tomorrow?") == ""
    provider.on_memory_write("add", "memory", "Lunch is at one")
    provider.on_session_end([])
    provider.shutdown()

    assert "damaged" in caplog.text and "lunch" not in caplog.text.lower()
    assert world.bytes_of(store) == damaged


def test_status_says_what_is_wrong_with_the_settings(site):
    site.configure(scope="per-chat")
    assert "memory.bulkhead.scope" in site.provider("s", **GROUP).get_status_config({})["problem"]
