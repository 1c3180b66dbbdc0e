"""A home of each released format opens whole. Never rewrite these fixtures: add one for each new format.

`PYTHONPATH=tests python tests/format/test_released_formats.py` writes the present format's, and refuses if it is there.
"""

import shutil
from pathlib import Path

import pytest
from promoting import agreed, turn

from hermes_bulkhead import Caller
from hermes_bulkhead.router.admin.doctor.checks import examine
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.store.backends.sqlite.schema import current_format
from hermes_bulkhead.store.journal import JOURNAL
from world import World, texts, tool

HERE = Path(__file__).parent
START = 1_780_315_200  # 2026-06-01, noon
STANDUP = "Stand-up is on Wednesdays"
TREASURER = "Dee is the treasurer"


def write(world):
    world.configure(
        routes=[
            {"match": "telegram:-100", "read": ["handbook"]},
            {"match": "slack:*", "scope": "thread"},
            {"match": "telegram:-200", "scope": "user"},
            {"match": "telegram:-300", "room": "club"},
        ],
        chat_stores={"promote_from": [{"match": "telegram:-100", "label": "Team"}, "telegram:-400"]},
    )
    ann, bob = world.group(author="1", session_id="s1"), world.group(author="2", session_id="s2")
    ann.add(STANDUP, keywords=["meeting"], category="project")
    ann.observe(STANDUP)
    ann.add("Alice Marsh lives in Paris", entities=["Alice Marsh"])
    ann.forget(ann.add("The workshop rent is 2500 a month"))
    for text in ("Bins go out on Mondays", "Monday is bin day", "The lift is broken"):
        bob.add(text)
    tool(bob, "merge", fact_id=4, **{"from": [5]})
    tool(bob, "alias", entity="Alice Marsh", content="Lissy")
    world.wait(days=1)
    tool(bob, "change", fact_id=2, content="Alice Marsh lives in Rome", valid_from="2026-06-02")
    tool(bob, "end", fact_id=6)
    tool(bob, "confirmed", "fact_feedback", fact_id=1)
    bob.observe(STANDUP)
    ann.observe(world.dm().me.request_share(world.dm().add("Ann is vegan").id))
    world.group(author="3").me.opt_out()
    world.group("C1", platform="slack", workspace="T1", thread_id="1.5").add("会议室在三楼")
    world.group("-200").add("Ann takes the early shift")
    world.group("-300").add("Клуб собирается по пятницам")
    world.session(Caller(platform="cli")).add("The server is called pve-01")
    world.cli("facts", "add", "--scope", "space:handbook", "Holidays are booked with Dana")
    world.cli("person", "link", "telegram:1", "discord:9")
    write_agreement(world)


def write_agreement(world):
    """Since format 2: a report, a consent and a fact that its chat keeps."""
    dee = world.group("-400", "4", author_name="Dee")
    dee.begin_turn("im treasurer lol")
    dee.add(TREASURER)
    dee.keep_here(dee.add("The annex is closing"))
    dee.end_turn()
    run_nightly(world.site)
    turn(dee)
    dee.begin_turn("sure")
    assert dee.confirm(1).consent
    dee.end_turn()


@pytest.fixture(params=["1", "2"])
def old(world, request):
    shutil.copytree(HERE / request.param, world.home, dirs_exist_ok=True)
    world.now = START + 2 * 86400
    return world


def test_the_present_format_has_a_fixture():
    assert (HERE / str(current_format())).is_dir()


def test_every_kind_of_scope_is_found_and_searched(old):
    asked = [
        (old.group(), "meeting", STANDUP),
        (old.group(), "holidays", "Holidays are booked with Dana"),
        (old.dm("9", platform="discord"), "vegan", "Ann is vegan"),
        (old.group("C1", platform="slack", workspace="T1", thread_id="1.5"), "会议室", "会议室在三楼"),
        (old.group("-200"), "shift", "Ann takes the early shift"),
        (old.group("-300"), "пятница", "Клуб собирается по пятницам"),
        (old.session(Caller(platform="cli")), "pve-01", "The server is called pve-01"),
    ]
    assert [texts(session.search(query)) for session, query, _ in asked] == [[text] for *_, text in asked]


def test_history_entities_and_tombstones_hold(old):
    chat = old.group()
    versions = tool(chat, "history", fact_id=2)["versions"]
    assert [(v["content"], v["status"], v["valid_to"], v["source"]["user_name"]) for v in versions] == [
        ("Alice Marsh lives in Paris", "changed", "2026-06-02", "Ann"),
        ("Alice Marsh lives in Rome", "current", None, "Bob"),
    ]
    assert tool(chat, "history", fact_id=5)["merged_into"] == 4
    assert tool(chat, "history", fact_id=6)["versions"][0]["status"] == "ended"
    assert [row["fact_id"] for row in tool(chat, "probe", entity="Lissy")["results"]] == [2]
    [standup] = tool(chat, "search", query="meeting")["results"]
    assert (standup["category"], standup["trust_score"], standup["confirmations"]) == ("project", 0.65, 1)
    for text in ("The workshop rent is 2500 a month", "Workshop rent is 2,500 a month"):
        assert tool(chat, "add", content=text)["status"] == "forgotten"
    assert chat.add("Something new").id == 8


@pytest.mark.parametrize("opened_before", [False, True])
def test_a_lost_registry_is_noticed_and_rebuilt(old, opened_before):
    if opened_before:
        old.group().observe("Good morning")
    (old.data / "registry.db").unlink()
    old.group("-500", "5").add("A new member writes first")
    assert not (old.group().forget(1).complete or old.dm().forget(1).complete)
    assert run_nightly(old.site).failed
    old.router.admin().doctor(fix=True)
    assert (STANDUP in old.memory_md(), old.group().search("vegan")) == (False, [])
    old.group(author="3").observe("Cem has opted out")
    with old.group().call().reading() as store:
        kept = "Cem has opted out" in [message.text for message in store.records(JOURNAL)]
    assert kept != opened_before  # these fixtures' stores do not repeat it, so only the standby copy can


def test_what_spans_scopes_holds(old):
    old.group(author="3").observe("Cem has opted out")
    with old.group().call().reading() as store:
        assert [(m.by.author_name, m.text) for m in store.records(JOURNAL)] == [("Ann", STANDUP), ("Bob", STANDUP)]
    run_nightly(old.site)
    assert old.memory_md().strip() == f"Team: {STANDUP}"
    assert (old.group().forget(1).retracted, old.memory_md().strip()) == (1, "")
    assert old.dm().forget(1).shares_withdrawn == 1
    assert old.cli("person", "erase", "telegram:1", "--yes", "--json").json["stores"] == 4
    assert len(old.cli("audit", "--json").out) > 1000


@pytest.mark.parametrize("old", ["2"], indirect=True)
def test_reports_consents_and_holds_of_format_2_hold(old):
    treasurer, annex = sorted(old.group("-400").facts(), key=lambda fact: fact.id)
    assert agreed(old, "5", "dee does the money, shes treasurer", treasurer, chat="-400")["counted"]
    assert not agreed(old, "5", annex.text, annex, chat="-400")["counted"]
    assert [each.text for each in run_nightly(old.site).promotions] == [TREASURER]


def test_doctor_opens_every_row(old):
    assert {finding.code for finding in examine(old.site)} <= {"file_mode"}  # git keeps no private modes


if __name__ == "__main__":
    (home := HERE / str(current_format())).mkdir()
    world = World(home)
    world.now = START
    write(world)
    for leftover in (*home.rglob("*.lock"), *home.rglob("DREAMS.md")):
        leftover.unlink()
