import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
import yaml

from hermes_bulkhead.router.admin.doctor import checks
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.scopes.keys import new_master
from hermes_bulkhead.scopes.scope import Grant
from hermes_bulkhead.store.backends.sqlite import database
from world import texts, tool

CHESS, TEA, CODE = "Chess is on Fridays", "The tea is in the cupboard", "The door code is 4471"


def codes(world, level="problems"):
    return {each["code"] for each in world.cli("doctor", "--json").json[level]}


@pytest.mark.sqlite_files
def test_one_chats_damaged_file_is_named_and_kept_and_the_others_work(world, promote, findings):
    promoted = promote()
    world.dm().add(TEA)
    path = world.file_of(world.group())
    path.write_bytes(cut := path.read_bytes()[:3000])
    told = world.cli("doctor")
    assert (told.code, "(telegram:-100) is damaged" in told.out, path.read_bytes()) == (1, True, cut)
    assert texts(world.dm().facts()) == [TEA]
    assert "1 promoted entries rest on what was lost" in world.cli("doctor", "--fix").out
    assert [kept.read_bytes() for kept in world.site.catalog.set_aside(path.stem)] == [cut]
    assert (run_nightly(world.site).retractions, world.memory_md()) == ([], promoted.text)
    assert findings(world) == {"set_aside"}
    assert "set aside" in " ".join(world.group().forget(world.group().add(CHESS)).not_reached)


def test_one_bad_row_costs_one_fact(world, promote, spoil, findings, set_aside):
    chat = world.group()
    chat.add(TEA)
    promoted = promote()
    chat.forget(code := chat.add(CODE))
    spoil(chat)
    assert findings(world) == {"damaged"}
    assert "1 fact(s) were saved" in world.cli("doctor", "--fix").out
    assert (texts(chat.search("stand-up")), findings(world)) == ([promoted.text], set_aside)
    assert tool(chat, "add", content=CODE)["status"] == "forgotten"
    assert chat.add(CHESS).id > code.id
    assert chat.forget(promoted).retracted == 1


@pytest.mark.sqlite_files
def test_a_flipped_bit_is_harmless_or_reported_and_never_invents_a_fact(world):
    said = {world.group().add(f"Table {number} is booked").text for number in range(12)}
    path, dice = world.file_of(world.group()), random.Random(9)
    sound = path.read_bytes()
    for place in dice.sample([place for place, byte in enumerate(sound) if byte], 25):
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 1 << dice.randrange(8)]) + sound[place + 1 :])
        path.chmod(0o600)
        faults = [each for each in checks.examine(world.site) if each.level == "problem"]
        if not faults:
            assert set(texts(world.group().facts())) == said
        elif faults[0].fix:
            faults[0].fix()
            assert set(texts(world.group().facts())) <= said


@pytest.mark.sqlite_files
def test_a_file_that_lost_only_its_last_bytes_is_reported_and_keeps_its_facts(world, findings):
    world.group().add(CHESS)
    path = world.file_of(world.group())
    path.write_bytes(path.read_bytes()[:-500])
    assert "damaged" in findings(world)
    world.cli("doctor", "--fix")
    assert [fact.text for fact in world.group().facts()] == [CHESS]


@pytest.mark.parametrize("cause", ["wrong_key", "newer_format", "busy"])
@pytest.mark.sqlite_files
def test_a_wrong_key_a_newer_format_or_a_lock_is_never_damage(world, other, cause, monkeypatch):
    monkeypatch.setattr(database, "READ_WAIT", 0.01)
    world.group().add(CHESS)
    other.group().add(TEA)
    path = world.file_of(world.group())
    if cause == "wrong_key":
        other.file_of(other.group()).replace(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(
            {"newer_format": "PRAGMA user_version = 9", "busy": "BEGIN EXCLUSIVE"}.get(cause, "SELECT 1")
        )
        assert cause in {each["code"] for each in world.cli("doctor", "--fix", "--json").json["problems"]}
    assert path.exists() and not (world.data / "damaged").exists()


def test_a_damaged_naming_key_is_told_from_a_wrong_master_key(world, findings, monkeypatch):
    world.group().add(CHESS)
    with monkeypatch.context() as patch:
        patch.setenv("BULKHEAD_KEY", new_master().decode())
        assert findings(world) == {"wrong_key"}
    world.site.catalog.marker("naming.key").set(b"garbage")
    assert "naming_key" in codes(world)
    (world.data / "master.key").unlink()
    assert "key_missing" in codes(world)


@pytest.mark.sqlite_files
def test_swapped_and_renamed_files_are_put_back(world, findings):
    chats = [world.group(), world.group("-200"), world.dm()]
    for chat, text in zip(chats, (CHESS, TEA, CODE), strict=True):
        chat.add(text)
    first, second, third = map(world.file_of, chats)
    third.rename(third.with_name("copy of it.db"))
    for source, target in ((first, third), (second, first), (third, second)):
        source.rename(target)
    assert findings(world) == {"misplaced", "missing"}
    world.cli("doctor", "--fix")
    assert ([texts(chat.facts()) for chat in chats], findings(world)) == ([[CHESS], [TEA], [CODE]], set())


@pytest.mark.parametrize(
    "command", ["person erase telegram:1", "scopes destroy person:telegram:1", "scopes move person:telegram:1 profile"]
)
@pytest.mark.sqlite_files
def test_a_stray_copy_does_not_bring_back_a_store_that_is_gone_on_purpose(world, findings, command):
    world.dm().add(CODE)
    path = world.file_of(world.dm())
    shutil.copy(path, path.with_name("copy.db"))
    assert world.cli(*command.split(), "--yes").code == 0
    world.cli("doctor", "--fix")
    assert (path.exists(), findings(world)) == (False, {"set_aside"})


@pytest.mark.parametrize("how", ["garbage", "one bad row"])
def test_a_damaged_registry_is_rebuilt_so_that_erasure_still_reaches_everything(
    world, share, promote, spoil, findings, how, set_aside
):
    promoted, shared = promote(), share(CODE)
    world.group("-200", "3").add(TEA)
    world.damage("registry") if how == "garbage" else spoil("registry", kind="shares")
    world.cli("doctor", "--fix")
    assert findings(world) == set_aside
    assert world.dm().forget(shared).shares_withdrawn == 1
    world.cli("person", "erase", "telegram:3", "--yes")
    assert world.group("-200").facts() == []
    assert "foreign_entries" not in codes(world, "warnings")
    is_lost = bool(world.database) and how == "garbage"  # the ledger was the entry's only place
    assert (world.group().forget(promoted).retracted, world.memory_md()) == (0 if is_lost else 1, "")


@pytest.mark.sqlite_files
def test_an_older_copy_of_a_file_is_made_to_forget_again(world, findings):
    code = world.group().add(CODE)
    world.group().add(CHESS)
    older = world.file_of(world.group()).read_bytes()
    world.group().forget(code)
    world.file_of(world.group()).write_bytes(older)
    assert findings(world) == {"forgotten"}
    world.cli("doctor", "--fix")
    assert texts(world.group().facts()) == [CHESS]


@pytest.mark.sqlite_files
def test_what_a_crash_or_a_copy_left_is_mended(world, promote, findings, monkeypatch):
    fact = promote()
    with monkeypatch.context() as patch:
        patch.setattr(database.Database, "scrub", lambda self: None)
        with world.site.catalog.write(Grant(world.group().call().access.home.scope, write=True)) as store:
            store.erase([store.get(fact.id)])
    for path in (world.data / ".registry.db.x.draft", database.journal_of(world.file_of(world.group()))):
        path.touch(0o600)
        os.utime(path, (0, 0))
    (world.data / "master.key").chmod(0o644)
    world.wait(3)
    assert findings(world) == {"scrub", "unsettled", "drafts", "journal", "file_mode", "old_night"}
    world.cli("doctor", "--fix")
    assert (findings(world), world.memory_md()) == ({"old_night"}, "")


@pytest.mark.parametrize(
    ("change", "level", "code"),
    [
        ({"memory": {"bulkhead": {"guards": {"files": False}}}}, "problems", "guard_off"),
        ({"memory": {"bulkhead": {"scop": "chat"}}}, "problems", "bad_settings"),
        ({"memory": {"provider": "holographic"}}, "problems", "provider_off"),
        ({"plugins": {"disabled": ["bulkhead"]}}, "problems", "plugin_off"),
        ({"terminal": {"cwd": "/"}}, "problems", "working_folder"),
        ({"gateway": {"trust_recent_files": True}}, "problems", "attachments"),
        ({"gateway": {"media_delivery_allow_dirs": "/srv,/"}}, "problems", "attachments"),
        ({"terminal": {"cwd": "."}}, "problems", "working_folder"),
        ({"memory": {"bulkhead": {"capture": "rules"}}}, "problems", "no_job"),
        ({"memory": {"bulkhead": {"private_in_groups": True}}}, "warnings", "private_in_groups"),
        ({"memory": {"bulkhead": {"scope": "profile"}}}, "warnings", "profile_scope"),
        ({"display": {"busy_input_mode": "steer"}}, "warnings", "steer"),
    ],
)
def test_each_leak_is_named(world, change, level, code):
    world.cli("setup", "--yes")
    config = yaml.safe_load((world.home / "config.yaml").read_text())
    config |= {name: config.get(name, {}) | section for name, section in change.items()}
    (world.home / "config.yaml").write_text(yaml.safe_dump(config))
    result = world.cli("doctor", "--json")
    found = [each["code"] for each in result.json[level] if each["code"] != "durability"]  # of the tests' server
    assert (found, result.code) == ([code], level == "problems")


def test_a_shell_is_a_problem_only_on_a_platform_that_is_set_up(world):
    world.cli("setup", "--yes")
    toolsets = {"cli": ["terminal"], "slack": ["hermes-slack"], "discord": ["memory", "code_execution"]}
    with (world.home / "config.yaml").open("a") as config:
        yaml.safe_dump({"platform_toolsets": toolsets}, config)
    [problem] = world.cli("doctor", "--json").json["problems"]
    assert problem["remedy"] == "hermes tools disable code_execution --platform discord"


def test_an_erasure_that_met_a_damaged_file_is_finished_after_its_repair(world, spoil, findings, set_aside):
    world.group(author="2").add(TEA)
    world.group().add(CODE)
    world.group(author="2").add(CHESS)
    spoil(world.group())
    assert world.cli("person", "erase", "telegram:1", "--yes").code == 1
    assert findings(world) == {"damaged", "erasure"}
    world.cli("doctor", "--fix")
    assert (texts(world.group().facts()), findings(world)) == ([CHESS], set_aside)


def test_shared_files_are_counted_and_never_quoted(world, promote):
    promote()
    assert "foreign_entries" not in codes(world, "warnings")
    (world.home / "memories").mkdir(exist_ok=True)
    (world.home / "memories" / "USER.md").write_text("Ann is vegan")
    (world.home / "memories" / "MEMORY.md").write_text(f"{CODE}\n")
    told = world.cli("doctor").out
    assert "user_md" in codes(world) and "foreign_entries" in codes(world, "warnings")
    assert ("entry_missing" in codes(world)) == (not world.database)
    assert "vegan" not in told and "4471 " not in told and "Wednesdays" not in told


def test_a_store_of_which_nothing_can_be_read_is_never_deleted_by_a_fix(world, findings):
    world.group().add(CHESS)
    world.damage(name := world.name_of(world.group()))
    wreck = world.bytes_of(name)
    world.cli("doctor", "--fix")
    assert world.places_holding(wreck)
    assert findings(world) == {"damaged" if world.database else "set_aside"}
