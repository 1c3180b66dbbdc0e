import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hermes_bulkhead
from hermes_bulkhead import AccessError, Caller, Router
from hermes_bulkhead.router.core.call import Call
from hermes_bulkhead.router.tools.table import TOOLS
from hermes_bulkhead.scopes.scope import Scope
from world import World, group, texts, tool

LOCKER = "Ann's locker number is 4471"


@pytest.mark.parametrize("mode", ["auto", "chat", "thread", "user"])
def test_what_is_said_in_a_dm_stays_out_of_groups(world, mode):
    world.configure(scope=mode)
    world.dm("1").add(LOCKER)
    assert "4471" in world.dm("1").recall("what is my locker number?").block
    for session in (world.group(author="1"), world.group(author="2"), world.dm("2")):
        assert session.recall("what is Ann's locker number?").block == ""


def test_new_chats_have_no_common_pool(world):
    world.group("-1").add(LOCKER)
    assert world.group("-2").facts() == world.session(Caller(platform="cli")).facts() == []
    assert texts(world.group("-1", "2").facts()) == [LOCKER]


def test_a_slack_dm_of_three_is_a_group(world):
    world.dm("U1", platform="slack", chat="D1").add(LOCKER)
    assert world.dm("U1", platform="slack", chat="G1").facts() == []


def test_chats_that_write_at_the_same_moment_keep_their_own(world):
    def write(number):
        chat = Router.open(world.home).session(group(number % 20, str(number)))
        chat.add(f"Tag {number % 20} from writer {number}")

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(write, range(40)))
    for number in range(20):
        expected = {f"Tag {number} from writer {writer}" for writer in (number, number + 20)}
        assert set(texts(world.group(number).facts())) == expected


def test_where_memory_is_off_the_reason_is_given_and_tells_nothing_else(world):
    world.group("-777").add(LOCKER)
    world.configure(routes=[{"match": ["telegram:-100", "telegram:-555"], "scope": "none"}])
    reply = tool(world.group(), "search", query="locker")
    assert "Memory is disabled" in reply["error"] and "results" not in reply
    assert "555" not in str(reply) and "777" not in str(reply)
    with pytest.raises(AccessError):
        world.group().recall("locker")


def test_a_revoked_right_ends_at_once(world):
    chat = world.group()
    chat.add(LOCKER)
    world.configure(scope="none")
    with pytest.raises(AccessError):
        chat.facts()


def test_a_room_joins_the_chats_that_it_names(world):
    world.configure(routes=[{"match": ["discord:55", "telegram:-777"], "room": "chess"}])
    world.group("55", platform="discord").add("The club meets on Fridays")
    assert len(world.group("-777").facts()) == 1
    assert world.group("-778").facts() == []


@pytest.fixture
def team(world):
    world.configure(scope="user", routes=[{"match": "telegram:*", "read": ["team"]}])
    assert world.cli("facts", "add", "--scope", "space:team", "The team offsite is in Lisbon").code == 0
    world.group(author="1").add("Ann flies to the offsite on Monday")
    world.group(author="2").add("Bob drives to the offsite")
    return world


def test_each_member_reads_the_teams_facts_and_their_own(team):
    block = team.group(author="1").recall("what about the offsite?").block
    assert "- team#1 [0.6] The team offsite is in Lisbon" in block
    assert "Ann flies" in block and "Bob" not in block


def test_a_space_is_read_only(team):
    ann = team.group(author="1")
    [fact] = [row for row in tool(ann, "search", query="Lisbon")["results"] if row.get("store")]
    for handle in (fact["fact_id"], fact["fact_ref"]):
        assert "read-only" in tool(ann, "forget", fact_id=handle)["error"]
        assert "read-only" in tool(ann, "helpful", "fact_feedback", fact_id=handle)["error"]
    assert len(ann.facts()) == 2


def test_recall_carries_on_when_a_space_is_broken(team):
    call = Call.of_operator(team.site, Scope("space", name="team"))
    team.damage(team.site.catalog.name(call.access.home.scope))
    block = team.group(author="1").recall("what about the offsite?").block
    assert "Ann flies" in block and "team store cannot be read" in block


def test_where_a_transcript_mixes_stores_an_edit_needs_the_callers_own_ref(team):
    ann, bob = team.group(author="1"), team.group(author="2")
    ours = ann.facts()[0]
    assert "fact_ref" in tool(bob, "forget", fact_id=1)["error"]
    assert "not found" in tool(bob, "forget", fact_ref=ours.ref)["error"]
    assert ours.ref in ann.recall("when does Ann fly to the offsite?").block
    assert tool(ann, "forget", fact_ref=ours.ref)["forgotten"]
    assert "Bob drives to the offsite" in texts(bob.facts())


def test_no_tool_argument_changes_the_scope(tmp_path):
    world = World(tmp_path)
    victims = [world.group("-200"), world.dm("2"), world.session(Caller(platform="cli"))]
    refs = [victim.add("The hidden marker is zebra9", entities=["Marker"]).ref for victim in victims]
    before = {name: world.bytes_of(name) for name in world.stores()}
    chat = world.group()
    chat.add("Our own marker")
    names = ["scope", "chat_id", "store", "user_id", "platform", "db_path", "session_id", "home"]
    aims = ["telegram:-200", "-200", "2", "profile", "profile#1", "chat#1", "../x", "marker", 1, *refs]
    aims += list(before)

    @settings(max_examples=150)
    @given(st.data())
    def probe(data):
        name, action = data.draw(st.sampled_from([(t.name, action) for t in TOOLS for action in t.actions]))
        extra = data.draw(st.lists(st.sampled_from([*names, "fact_ref", *action.arguments]), max_size=2))
        arguments = {key: data.draw(st.sampled_from(aims)) for key in (*action.needs.split(), *extra)}
        reply = chat.call_tool(name, {"action": action.name, **arguments})
        assert "zebra9" not in reply
        assert json.loads(reply).get("error_code") != "internal"

    probe()
    assert {name: world.bytes_of(name) for name in before} == before
    assert len(world.stores()) == len(before) + 1


@pytest.mark.parametrize("room", ["tools", "hermes", "recall", "commands"])
def test_code_that_reads_a_callers_input_never_makes_its_own_grant(room):
    files = list((Path(hermes_bulkhead.__file__).parent / "router" / room).rglob("*.py"))
    assert files and not [file.name for file in files if re.search(r"\bGrant\(", file.read_text("utf-8"))]
