"""What is read from Hermes's state.db: session search, citations and past speech."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermes_bulkhead.router.host.sessions import read_spoken
from hermes_bulkhead.router.host.state_db import search
from hermes_bulkhead.scopes.routing import Routing
from hermes_bulkhead.scopes.scope import Scope

ANA = {"chat_id": "-100", "chat_type": "group", "user_id": "7"}
BOB = ANA | {"user_id": "8"}
ANAS_DM = {"chat_id": "7", "chat_type": "dm", "user_id": "7"}


def searcher(site, **who):
    site.provider("now", **who)
    return partial(site.tool, "now", "session_search")


def found(reply):
    return sorted(result["session_id"] for result in reply["results"])


def sql(state, statement, *arguments):
    state.database._execute_write(lambda connection: connection.execute(statement, arguments))


@pytest.mark.parametrize(
    ("settings", "who", "expected"),
    [
        ({}, ANA, ["ana", "bob", "topic"]),
        ({}, ANAS_DM, ["dm"]),
        ({"scope": "user"}, ANA, ["ana"]),
        ({"scope": "user", "private_in_groups": True}, ANA, ["ana"]),
        ({"scope": "thread"}, ANA, ["ana", "bob"]),
        ({"scope": "thread"}, ANA | {"thread_id": "5"}, ["ana", "bob", "topic"]),
        ({"routes": [{"match": "telegram:-100:5", "scope": "none"}]}, ANA, ["ana", "bob"]),
        ({"routes": [{"match": ["telegram:7", "telegram:-1001"], "room": "r"}]}, ANAS_DM, ["dm", "similar"]),
    ],
)
def test_a_caller_sees_the_sessions_of_its_own_scope(site, state, settings, who, expected):
    site.configure(**settings)
    places = {
        "ana": ANA,
        "bob": BOB,
        "dm": ANAS_DM,
        "topic": ANA | {"thread_id": "5", "key": "agent:main:telegram:group:-100:5"},
        "similar": ANA | {"chat_id": "-1001"},
        "discord": ANA | {"platform": "discord"},
        "terminal": {"platform": "cli"},
    }
    for name, place in places.items():
        state.session(name, "a kayak", **place)
    ask = searcher(site, **who)

    assert found(ask(query="kayak", limit=10)) == found(ask(limit=10)) == expected
    assert sorted(name for name in places if ask(session_id=name)["success"]) == expected


def test_a_workspace_sees_its_own_channel_and_a_channel_the_threads_that_hermes_opened(site, state):
    for team in ("T1", "T2"):
        state.session(team, "a kayak", platform="slack", scope_id=team, **ANA)
    state.session("now", platform="slack", scope_id="T1", **ANA)
    for name, thread, opened in (("opened", "77", True), ("later", "77", False), ("private", "78", False)):
        place = {"chat_id": thread, "thread_id": thread, "chat_type": "thread", "parent_chat_id": "-100"}
        state.session(name, "a kayak", platform="discord", auto_thread_created=opened, **place)

    assert found(searcher(site, platform="slack", **ANA)(query="kayak")) == ["T1"]
    assert found(searcher(site, platform="discord", **ANA)(query="kayak")) == ["later", "opened"]


def test_no_mode_returns_or_matches_tool_rows_or_recalled_text(site, state):
    call = {"id": "1", "type": "function", "function": {"name": "fact_store", "arguments": "hidden"}}
    first, *_, undone = state.session(
        "old",
        {"role": "user", "content": "a kayak", "api_content": "a kayak <memory-context>hidden</memory-context>"},
        {"role": "assistant", "content": "looking", "tool_calls": [call]},
        {"role": "tool", "content": "hidden", "tool_name": "fact_store"},
        {"role": "assistant", "content": "[CONTEXT SUMMARY]: hidden"},
        "a canoe <memory-context>hidden</memory-context>",
        "hidden, and taken back",
        **ANA,
    )
    sql(state, "UPDATE messages SET active = 0 WHERE id = ?", undone)
    ask = searcher(site, **ANA)

    for reply in (ask(query="kayak"), ask(session_id="old"), ask(session_id="old", around_message_id=first)):
        assert "canoe" in json.dumps(reply) and "hidden" not in json.dumps(reply)
    assert found(ask(query="hidden")) == []
    assert ask(query="hidden", role_filter="tool")["error_code"] == "bad_argument"


def test_search_scrolls_sorts_and_finds_titles(site, state):
    ids = state.session("long", *(f"paddle {n}" for n in range(40)), **ANA)
    state.session("short", "paddle on", **ANA)
    [foreign] = state.session("foreign", "paddle away", **ANAS_DM)
    state.database.set_session_title("short", "River trip")
    ask = searcher(site, **ANA)

    scrolled = ask(session_id="long", around_message_id=ids[25], window=1)["messages"]
    assert [message["content"] for message in scrolled] == ["paddle 24", "paddle 25", "paddle 26"]
    assert ask(session_id="long")["truncated"]
    assert [found(ask(query="paddle", sort=way, limit=1)) for way in ("oldest", "newest")] == [["long"], ["short"]]
    assert found(ask(query="river trip")) == ["short"]
    assert ask(session_id="long", around_message_id=foreign) == ask(session_id="long", around_message_id=10**30)


def test_queries_have_the_hosts_syntax_in_any_script():
    texts = ["red kayak", "blue kayaks", "kayak red", "我们周三开会", "Привет, Мир"]
    expected = {"red kayak": [0, 2], '"red kayak"': [0], "kayak* NOT red": [1], "blue OR 周三": [1, 3], "мир": [4]}

    assert {query: sorted(at for at, _ in search(texts, query)) for query in expected} == expected


@given(st.lists(st.sampled_from(["AND", "NOT", "OR", '"', "*", "(", "text:", "a", "周", "\x00", "\ud800", " "])))
def test_no_query_is_an_error(parts):
    assert {at for at, _ in search(["a 周"], "".join(parts))} <= {0}


def test_past_speech_has_authors_only_where_proven_and_no_copies_or_machine_text(site, state):
    def said(text, at):
        return {"role": "user", "content": text, "timestamp": at}

    machine = [said("[System note: resumed]", 30), said("[PRIOR CONTEXT] I dive", 31)]
    bot = {"role": "assistant", "content": "I sail", "timestamp": 32}
    state.session("own", said("too old", 5), said("I row", 20), *machine, bot, said("I row", 20), **ANA)
    state.session("shared", said("[Bob] I ski", 15), thread_id="5", key="agent:main:telegram:group:-100:5", **ANA)
    state.session("dm", said("I swim", 20), **ANAS_DM)

    speech = read_spoken(site.home, Routing(), Scope("chat", "telegram", chat="-100"), since=10)

    assert [(caller.author_id, words, at) for caller, words, at in speech] == [(None, "I ski", 15), ("7", "I row", 20)]


def test_a_search_keeps_to_the_time_and_leaves_out_the_sessions_that_it_is_told(site, state):
    for name in ("june", "today"):
        state.session(name, "the heron is back", "so it is", chat_id="-100", user_id="7")
    with closing(sqlite3.connect(site.home / "state.db")) as connection, connection:
        connection.execute("UPDATE sessions SET started_at = 1590969600 WHERE id = 'june'")
    site.provider("s", chat_id="-100", chat_type="group", user_id="7")
    search = partial(site.tool, "s", "session_search", query="heron")

    def found(**args):
        return [result["session_id"] for result in search(**args)["results"]]

    assert found(after="7d") == found(exclude_session_ids=["june"]) == ["today"]
    assert found(before="2W") == found(after="2020-06-01", before="2020-06-02") == ["june"]
    assert found(before="2020-06-01") == [] and search(after="lately")["error_code"] == "bad_argument"
    sizes = [[len(each["messages"]) for each in search(detail=how)["results"]] for how in ("full", "adaptive")]
    assert sizes == [[2, 2], [2, 1]]


@pytest.fixture
def project(site, state, tmp_path):
    site.configure(scope="project", prefetch_repeat_turns=0)
    for name in ("ours", "theirs"):
        (tmp_path / name / ".git").mkdir(parents=True)
        (tmp_path / name / ".git/HEAD").touch()
        state.session(name, "we deploy with rsync", platform="cli", cwd=str(tmp_path / name))
    return site.provider("now", "cli", cwd=str(tmp_path / "ours"))


def citing(site, provider, session_id, message_id):
    sources = [{"session_id": session_id, "message_id": message_id}]
    return site.facts(provider, action="add", content="Deploys use rsync", sources=sources)


def test_a_source_must_be_a_message_of_the_callers_own_transcripts(site, project):
    foreign, missing, mixed = (citing(site, project, *source) for source in (("theirs", 2), ("no", 2), ("ours", 2)))

    assert foreign == missing == mixed and foreign["error_code"] == "not_found"
    assert site.texts(project) == []


def test_a_session_without_a_folder_in_state_db_is_known_by_its_binding(site, state, project, tmp_path):
    [message] = state.session("editor", "we deploy with rsync", platform="acp")
    assert citing(site, project, "editor", message)["error_code"] == "not_found"
    editor = site.provider("editor", "acp", cwd=str(tmp_path / "ours"))
    editor.on_turn_start(1, "hello")
    editor.sync_turn("hello", "Noted.")

    assert citing(site, project, "editor", message)["status"] == "added"


@pytest.mark.parametrize(
    ("statement", "stands"),
    [
        ("UPDATE messages SET active = 0, compacted = 1", True),
        ("UPDATE messages SET active = 0", False),
        ("UPDATE messages SET content = 'we deploy with ftp'", False),
        ("DELETE FROM messages", False),
        ("UPDATE sessions SET source = 'telegram', chat_id = '-100'", False),
    ],
)
def test_a_fact_is_recalled_only_while_its_source_stands_and_can_always_be_forgotten(
    site, state, project, statement, stands
):
    citing(site, project, "ours", 1)
    assert "rsync" in project.prefetch("what do deploys use?")
    sql(state, statement)

    assert ("rsync" in project.prefetch("what do deploys use?")) is stands
    [fact] = site.facts(project, action="list")["facts"]
    assert "error" not in site.facts(project, action="forget", fact_ref=fact["fact_ref"])
    assert site.texts(project) == []
