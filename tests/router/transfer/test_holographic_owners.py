import json

import pytest
from hermes_state import SessionDB
from old_files import PARIS, OldFile, facts_in, live, said

from hermes_bulkhead import Caller
from hermes_bulkhead.router.transfer.holographic.owners import file_name
from world import tool


def run(world, *arguments):
    return world.cli("import", "holographic", "--yes", "--json", *arguments).json


def chat_file(world, name, *sources, folder="holographic-chats"):
    file = OldFile(world.home / folder / f"{name}.db")
    for number, source in enumerate(sources or [None], 1):
        file.fact(number, f"Locker {number} is free", source)
    return file


def sessions(world, **by_id):
    database = SessionDB(world.home / "state.db")
    for session_id, origin in by_id.items():
        peer = {name: origin.get(name) for name in ("chat_id", "chat_type", "thread_id", "user_id")}
        database.create_session(session_id, origin["platform"])
        database.record_gateway_session_peer(
            session_id, source=origin["platform"], session_key="key", origin_json=json.dumps(origin), **peer
        )
    database.close()


def test_names_are_holographics():
    assert file_name("matrix", "!room:example.org") == "matrix-_room_example.org-4327a704d1"


@pytest.mark.parametrize(
    ("name", "source", "setting", "store", "remedy"),
    [
        ("telegram--100", said(thread_id="7"), "auto", "telegram:-100", None),
        ("telegram--100", None, "auto", "telegram:-100", None),
        ("telegram--100-t7", said(thread_id="7"), "thread", "telegram:-100:7", None),
        ("telegram--100-t7", None, "auto", "telegram:-100:7", "scope: thread"),
        ("telegram-1", None, "auto", "person:telegram:1", None),
        ("telegram-1", said("1", kind="dm"), "chat", "telegram:1", None),
        ("telegram-1", said("1", kind="dm"), "profile", "person:telegram:1", "scope: auto"),
        ("discord-55", said("55", "9", "discord", "dm"), "auto", "person:discord:9", None),
        ("discord-55", None, "auto", "discord:55", None),
        ("telegram--100", said(), "user", "telegram:-100", "scopes move"),
        (
            "matrix-_room_example.org-4327a704d1",
            said("!room:example.org", "@a:b", "matrix", "dm"),
            "auto",
            '{"platform": "matrix", "chat": "!room:example.org"}',
            None,
        ),
    ],
)
def test_a_chats_file_follows_the_one_to_one_rule_and_never_widens(world, name, source, setting, store, remedy):
    world.configure(scope=setting)
    chat_file(world, name, source)
    [step] = run(world, "--dry-run")["plan"]
    assert step["scope"] == store
    assert remedy in step["remedy"] if remedy else step["remedy"] is None


def test_a_users_file_is_private_even_for_what_was_said_in_a_group(world):
    chat_file(world, "telegram-1", said(), folder="holographic-users")
    run(world)
    assert [tool(chat, "list")["count"] for chat in (world.dm("1"), world.group(), world.dm("2"))] == [1, 0, 0]


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("matrix-_room_example.org-4327a704d1", []),
        ("irc-C1-t17", []),
        ("unknown-5", []),
        ("irc-C1-t17", [said("C1-t17", platform="irc"), said("C1", platform="irc", thread_id="17")]),
        ("irc-Room", [said("Room", platform="irc"), said("room", platform="irc")]),
        ("telegram--100", [said("-200")]),
        ("slack-C1", [said("C1", "U1", "slack")]),
    ],
)
def test_an_unclear_file_is_listed_and_left_for_the_operator(world, name, sources):
    file = chat_file(world, name, *sources)
    result = world.cli("import", "holographic", "--yes")
    assert (result.code, world.stores()) == (1, [])
    assert f"{file.path} --scope" in result.out
    run(world, file.path, "--scope", "telegram:-5")
    assert "Locker 1 is free" in live(world, "telegram:-5")


def test_a_chats_file_out_of_its_folder_does_not_become_everybodys(world, tmp_path):
    file = OldFile(tmp_path / "telegram--100.db").fact(1, "Parking is free", said())
    assert run(world, file.path)["left"][0]["error_code"] == "unclear"


def test_hermess_sessions_supply_workspaces_hashed_names_and_signals_ids(world):
    slack = {"platform": "slack", "chat_type": "group", "user_id": "U1"}
    sessions(
        world,
        a={**slack, "chat_id": "C1", "scope_id": "T1"},
        b={**slack, "chat_id": "C2", "scope_id": "T1"},
        c={**slack, "chat_id": "C2", "scope_id": "T2"},
        d={"platform": "signal", "chat_type": "dm", "chat_id": "+1555", "user_id": "+1555", "user_id_alt": "uuid"},
        e={"platform": "discord", "chat_type": "thread", "chat_id": "8", "thread_id": "8", "parent_chat_id": "5"}
        | {"auto_thread_created": True},
    )
    chat_file(world, "slack-C1", said("C1", "U1", "slack"))
    chat_file(world, "slack-C2")
    chat_file(world, "discord-8")
    chat_file(world, file_name("signal", "+1555"), folder="holographic-users")
    done = run(world)
    in_slack = '{"platform": "slack", "workspace": "T1", "chat": "C1"}'
    assert [store["scope"] for store in done["stores"]] == ["discord:5:8", in_slack, "person:signal:uuid"]
    assert [each["file"].rpartition("/")[2] for each in done["left"]] == ["slack-C2.db"]
    assert facts_in(world, in_slack)[1].latest.author == Caller(platform="slack", workspace="T1", author_id="U1").person


def test_the_operator_may_name_the_workspace(world):
    chat_file(world, "slack-D1", said("D1", "U1", "slack", "dm"))
    assert json.loads(run(world, "--workspace", "T9")["stores"][0]["scope"])["workspace"] == "T9"


def test_whatsapps_ids_become_those_of_a_live_turn(world):
    jid = "15551234567@s.whatsapp.net"
    chat_file(world, file_name("whatsapp", jid), said(jid, jid, "whatsapp", "dm"))
    assert run(world)["stores"][0]["scope"] == "person:whatsapp:15551234567"


def test_the_single_database_stays_out_of_chats_and_the_plan_says_so(world):
    OldFile(world.home / "memory_store.db").fact(1, "Parking is free", said())
    remedy = run(world)["plan"][0]["remedy"]
    assert "scope: profile" in remedy and "--split" in remedy
    assert (world.site.settings.scope, tool(world.group(), "list")["count"]) == ("auto", 0)


def test_split_gives_each_chat_only_what_was_said_in_it(world):
    old = OldFile(world.home / "memory_store.db")
    old.fact(1, "Parking is free", said()).fact(2, "Nobody knows who said this")
    old.version(3, "Ann is off with the flu", 1, "changed", **said("1", kind="dm"))
    old.version(3, "Ann is back at work", 2, **said(user="2"))
    old.row(3, "Ann is back at work")
    old.version(4, "Parking costs nothing", status="merged", **said("-200"))
    old.insert("fact_merges", from_fact_id=4, into_fact_id=1)
    old.fact(5, "Said in some workspace", said("C1", "U1", "slack"))
    old.entity("Ann", 3, aliases="Annie")
    old.forget(6, PARIS)
    done = run(world, "--split")
    held = {
        store["scope"]: [v.text for fact in facts_in(world, store["scope"]).values() for v in fact.versions]
        for store in done["stores"]
    }
    assert held == {
        "profile": ["Nobody knows who said this"],
        "telegram:-100": ["Parking is free", "Ann is back at work"],
        "person:telegram:1": ["Ann is off with the flu"],
        "telegram:-200": ["Parking costs nothing"],
    }
    assert (live(world, "person:telegram:1"), live(world, "telegram:-200")) == ([], ["Parking costs nothing"])
    assert "--workspace" in done["stores"][0]["skipped"][0]["reason"]
    assert tool(world.group("-200"), "entities")["entities"] == []
    assert tool(world.group("-200"), "add", content="Alice lives in Paris")["status"] == "forgotten"
    assert sum(store["facts"] for store in run(world, "--split")["stores"]) == 0


def test_a_forgotten_fact_and_its_entity_return_to_no_store(world):
    old = OldFile(world.home / "memory_store.db")
    old.fact(1, "Robert owes money", said()).fact(2, "Parking is free", said())
    old.entity("Robert", 1, entity_type="declared", aliases="Bobby")
    run(world, "--split")
    world.group().forget(1)
    run(world, "--split")
    run(world)
    for store in ("telegram:-100", "profile"):
        exported = world.cli("export", "--scope", store).out
        assert "Parking" in exported and "Robert" not in exported and "Bobby" not in exported


@pytest.mark.parametrize("imported_before", [True, False])
def test_an_erased_person_does_not_return(world, imported_before):
    world.group(author="2").add("The lift is broken")
    old = chat_file(world, "telegram--100", said(user="1"), said(user="2"))
    old.version(3, "Tea is at four", 1, "changed", **said(user="2"))
    old.version(3, "Tea is at five", 2, **said(user="1"))
    old.row(3, "Tea is at five")
    old.insert("fact_confirmations", fact_id=2, confirmed_at="2026-03-02 10:00:00", user_id="1")
    chat_file(world, "telegram-1", folder="holographic-users").forget(2, PARIS)
    if imported_before:
        run(world)
    assert world.cli("person", "erase", "telegram:1", "--yes").code == 0
    run(world)
    facts = facts_in(world, "telegram:-100").values()
    assert {v.text for fact in facts for v in fact.versions} == {
        "The lift is broken",
        "Locker 2 is free",
        "Tea is at four",
    }
    assert {person.id for fact in facts for person in fact.people} == {"2"}
    assert len(world.stores()) == 1


def test_an_import_is_no_evidence_for_promotion(world):
    world.configure(chat_stores={"promote_from": ["telegram:-100"], "min_days": 1, "min_authors": 1})
    old = chat_file(world, "telegram--100", said(origin="said"))
    for day, user in ((1, "1"), (2, "2")):
        old.insert("fact_confirmations", fact_id=1, confirmed_at=f"2026-03-0{day} 10:00:00", user_id=user)
    run(world)
    assert world.cli("nightly").code == 0
    assert world.memory_md() == ""
    world.group().observe("Locker 1 is free")
    world.cli("nightly")
    assert "Locker 1 is free" in world.memory_md()
