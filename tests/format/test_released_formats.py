"""A home of each released format opens whole. Never rewrite these fixtures: `make.py` adds one for a new format.

`known/N.json` is all that the home holds, as the release that wrote it read it.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from format.contents import contents, differences
from format.dumps import load_dump
from format.make import AFTER_BACKUP, FORCED, HERE, KILN, KNOWN, SCORES, STANDUP, START, TREASURER, potters
from promoting import agreed, entries

from hermes_bulkhead import Caller
from hermes_bulkhead.router.admin.doctor.checks import examine
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.store.backends.sqlite import schema
from hermes_bulkhead.store.backends.sqlite.schema import current_format
from hermes_bulkhead.store.journal import JOURNAL
from world import texts, tool

pytestmark = pytest.mark.sqlite_files  # each home brings its own storage
DUMPED = pytest.param("2-postgres", marks=pytest.mark.database)
format_2 = pytest.mark.parametrize("old", ["2", DUMPED], indirect=True)
in_files = pytest.mark.parametrize("old", ["1", "2"], indirect=True)


@pytest.fixture(params=["1", "2", DUMPED])
def old(world, request, monkeypatch):
    shutil.copytree(HERE / request.param, world.home, dirs_exist_ok=True)
    world.now, world.format = START + 2 * 86400, request.param.removesuffix("-postgres")
    if world.format != request.param:
        load_dump(world.home, url := request.getfixturevalue("database_url"))
        monkeypatch.setenv("BULKHEAD_DATABASE_URL", url)
    return world


def lost(old):
    """Where the home differs from what its release read. The registry's serial counts changes, so it moves."""
    known = json.loads((KNOWN / f"{old.format}.json").read_text())
    kept = {place: value for place, value in known.items() if place.split()[1] != "serial"}
    return list(differences(kept, contents(old.site)))


def format_of(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0]


def test_the_present_format_has_a_fixture():
    assert (HERE / str(current_format())).is_dir()
    assert (HERE / f"{current_format()}-postgres").is_dir()


@pytest.mark.parametrize("old", [DUMPED], indirect=True)
def test_a_dump_opens_whole_and_stays_so(old, monkeypatch):
    old.now, admin = START, old.router.admin()
    handed_over = lost(old)  # the two promoted entries, which are in no file here
    assert [each.rpartition("/")[2] for each in handed_over] == ["unfiled was False and is True"] * 2
    assert old.scope_files() == []
    assert admin.keys.rotate(admin.keys.plan_rotate()).complete
    assert lost(old) == handed_over
    admin.storage.migrate(admin.storage.plan_migrate("sqlite"))
    monkeypatch.delenv("BULKHEAD_DATABASE_URL")
    assert (len(old.scope_files()), lost(old)) == (10, [])


@in_files
def test_every_value_is_as_its_release_read_it_and_stays_so(old):
    old.now = START  # before anything expires
    admin, files = old.router.admin(), list(old.data.rglob("*.db"))
    assert {format_of(path) for path in files} == {int(old.format)}
    assert lost(old) == []
    assert {format_of(path) for path in files} == {current_format()}
    admin.doctor(fix=True)
    assert lost(old) == []
    assert admin.keys.rotate(admin.keys.plan_rotate()).complete
    assert lost(old) == []
    admin.backups.write(admin.backups.plan_write(backup := old.home / "backup.zip"))
    for path in old.scope_files():
        path.unlink()
    assert not admin.backups.restore(admin.backups.plan_restore(backup)).failed
    # A backup notes its time. A restore skips the ids that may have been given out since, and brings back no messages.
    moving = (" last_backup ", " state/", " journal ")
    assert [each for each in lost(old) if not any(part in each for part in moving)] == []


@pytest.mark.parametrize("old", ["1"], indirect=True)
@pytest.mark.parametrize(
    "harm",
    ["DELETE FROM ties", "DELETE FROM texts", "UPDATE records SET owner = NULL", "DELETE FROM facts WHERE NOT live"],
)
def test_a_migration_that_loses_anything_does_not_pass(old, harm, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, lambda database: database.rows(harm)])
    old.now = START
    assert lost(old)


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


@in_files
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
    assert kept == (old.format == "1" and not opened_before)  # its stores do not repeat it, and it has no standby copy


def test_what_spans_scopes_holds(old):
    old.group(author="3").observe("Cem has opted out")
    with old.group().call().reading() as store:
        assert [(m.by.author_name, m.text) for m in store.records(JOURNAL)] == [("Ann", STANDUP), ("Bob", STANDUP)]
    run_nightly(old.site)
    assert entries(old)[0].strip() == f"Team: {STANDUP}"
    assert (old.group().forget(1).retracted, STANDUP in old.memory_md()) == (1, False)
    assert old.dm().forget(1).shares_withdrawn == 1
    assert old.cli("person", "erase", "telegram:1", "--yes", "--json").json["stores"] == 4
    assert len(old.cli("audit", "--json").out) > 1000


@format_2
def test_reports_consents_and_holds_of_format_2_hold(old):
    treasurer, annex = sorted(old.group("-400").facts(), key=lambda fact: fact.id)
    assert agreed(old, "5", "dee does the money, shes treasurer", treasurer, chat="-400")["counted"]
    assert not agreed(old, "5", annex.text, annex, chat="-400")["counted"]
    assert [each.text for each in run_nightly(old.site).promotions if each.text != KILN] == [TREASURER]
    assert FORCED in entries(old)


@format_2
def test_names_message_ids_long_histories_and_counters_hold(old):
    admin = old.router.admin()
    assert admin.scopes.show("telegram:-600").name == "Potters"
    assert [each.name for each in admin.people.list(search="Eve").people] == ["Eve"]
    potters(old).delete_message(41)
    with potters(old).call().reading() as store:
        assert [message.by.author_id for message in store.records(JOURNAL)] == ["7"]
    with old.group("-700").call().reading() as store:
        fact = store.get(1)
    assert ([version.text for version in fact.versions], fact.retrievals) == (SCORES, 1)


@format_2
def test_tokens_hold(old):
    table, tokens = old.site.catalog.tokens, (KNOWN / "2.tokens").read_text().split()
    assert all(table.find(token) for token in tokens)
    assert sorted((each.role, each.name, each.author) for each in old.router.admin().tokens.list()) == [
        ("client", "", "1"),
        ("host", "Gateway", None),
        ("operator", "", None),
    ]


@pytest.mark.parametrize("old", ["2"], indirect=True)
def test_a_backup_under_a_retired_key_is_restored_without_what_was_forgotten_since(old):
    backups = old.router.admin().backups
    old.file_of(old.group("-700")).unlink()
    restored = backups.restore(backups.plan_restore(KNOWN / "2.zip"))
    assert (restored.stores, restored.withheld, restored.failed) == (1, 1, {})
    assert texts(old.group("-700").facts()) == SCORES[-1:]
    assert old.group("-700").search(AFTER_BACKUP) == []


def test_exports_of_format_2_are_imported(world):
    imports, current = world.router.admin().imports, {STANDUP, "Alice Marsh lives in Rome", "Bins go out on Mondays"}
    imports.load(imports.plan_jsonl(KNOWN / "2.jsonl", scope="telegram:-100"))
    imports.load(imports.plan_markdown(KNOWN / "2.md", scope="telegram:-200"))
    assert set(texts(world.group().facts())) == current
    assert current <= set(texts(world.group("-200").facts()))
    assert len(tool(world.group(), "history", fact_id=2)["versions"]) == 2
    assert tool(world.group(), "add", content="The workshop rent is 2500 a month")["status"] == "forgotten"


def test_doctor_opens_every_row(old):
    # Git keeps no private modes, and the tests' server does not sync.
    assert {finding.code for finding in examine(old.site)} <= {"file_mode", "durability"}
