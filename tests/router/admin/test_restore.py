import shutil
import threading
import zipfile
from itertools import product

import pytest

from hermes_bulkhead import InputError
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.router.core import erasure_replay
from hermes_bulkhead.router.core.opt_outs import is_left_out
from hermes_bulkhead.router.people.erasure import erase_person
from world import group, texts, tool

CHESS, TEA, CODE = "Chess is on Fridays", "The tea is in the cupboard", "The door code is 4471"
STAND_UP = "Stand-up is on Wednesdays"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "memory.backup"


def succeed(world, *arguments):
    result = world.cli(*arguments, "--yes", "--json")
    assert result.code == 0, result.out + result.err
    return result.json


@pytest.fixture(params=["sound", "gone", "garbage", "one bad row", "begun anew"])
def lose(request, world, spoil):
    """Each thing that may have happened to the group's store."""

    def lose():
        {"sound": id, "garbage": world.damage, "one bad row": spoil}.get(request.param, world.remove)(world.group())
        if request.param == "begun anew":
            world.group().forget(world.group().add("Somebody said hello"))

    return lose


def test_a_backup_is_private_sealed_and_restores_a_working_home(world, other, promote, share, file, findings):
    promoted, shared = promote(), share(CODE)
    said = world.cli("backup", file)
    assert "holds the master key" in said.out
    assert file.stat().st_mode & 0o777 == 0o600
    with zipfile.ZipFile(file) as archive:
        assert not any(
            b"4471 " in archive.read(name) or b"telegram" in archive.read(name) for name in archive.namelist()
        )
    succeed(world, "keys", "rotate")
    shutil.copy(world.home / "config.yaml", other.home)
    assert "cannot know" in other.cli("restore", file, "--yes").out
    assert (sorted(texts(other.group().facts())), other.memory_md()) == ([STAND_UP, CODE], STAND_UP)
    assert (run_nightly(other.site).retractions, findings(other)) == ([], set())
    assert other.group().forget(promoted).retracted == 1
    assert other.dm().forget(shared).shares_withdrawn == 1


def test_what_was_forgotten_since_stays_forgotten_and_its_id_is_not_reused(world, file, lose, findings):
    chat = world.group()
    chat.add(CHESS)
    code = chat.add(CODE)
    succeed(world, "backup", file)
    chat.forget(code)
    later = chat.add(TEA)
    chat.forget(later)
    lose()
    for _ in range(2):
        succeed(world, "restore", file)
        assert texts(chat.facts()) == [CHESS]
    assert tool(chat, "add", content=CODE)["status"] == "forgotten"
    assert chat.add("Lunch is at noon").id > later.id
    assert findings(world) <= {"set_aside"}


def test_an_erased_person_and_a_withdrawn_share_do_not_return(world, file, lose, share):
    chess = world.group().add(CHESS)
    world.group(author="2").add(TEA)
    world.group(author="2").change(chess, "Chess is on Mondays")
    world.group().change(chess.id, CHESS)
    world.dm("2").add("Bob's locker is 12")
    share(CODE)
    succeed(world, "backup", file)
    succeed(world, "person", "erase", "telegram:2")
    world.dm().me.unshare(tool(world.dm(), "shares", "my_memory")["shares"][0]["id"])
    lose()
    assert succeed(world, "restore", file)["destroyed"] == 1
    [fact] = world.group().facts()
    assert (fact.text, world.dm("2").facts(), texts(world.dm().facts())) == (CHESS, [], [CODE])
    assert "Mondays" not in str(tool(world.group(), "history", fact_id=fact.id))


def test_promoted_entries_follow_a_restore(world, file, lose, promote):
    kept, forgotten = promote(), promote(CHESS)
    succeed(world, "backup", file)
    world.group().forget(forgotten)
    lose()
    succeed(world, "restore", file)
    run_nightly(world.site)
    [fact] = world.group().facts()
    assert (fact.text, CHESS in world.memory_md()) == (kept.text, False)
    world.group().forget(fact)
    assert world.memory_md() == ""


@pytest.mark.parametrize("fixed_first", [False, True])
@pytest.mark.parametrize("size", [100, 9000, 20000])
@pytest.mark.sqlite_files
def test_promoted_entries_survive_the_restore_of_a_partly_damaged_store(world, file, promote, size, fixed_first):
    kept, forgotten = promote(), promote(CHESS)
    succeed(world, "backup", file)
    world.group().forget(forgotten)
    path = world.file_of(world.group())
    path.write_bytes(path.read_bytes()[:size])
    if fixed_first:
        world.cli("doctor", "--fix")
    succeed(world, "restore", file)
    assert kept.text in world.memory_md()
    run_nightly(world.site)
    assert (kept.text in world.memory_md(), CHESS in world.memory_md()) == (True, False)
    assert world.group().forget(*world.group().facts()).retracted == 1


def test_writes_and_edits_since_the_backup_stay(world, file, spoil):
    chat = world.group()
    lost, chess = chat.add(CODE), chat.add(CHESS)
    succeed(world, "backup", file)
    chat.change(chess, "Chess is on Mondays")
    chat.add(TEA)
    spoil(chat)
    assert succeed(world, "restore", file)["facts"] == 1
    assert sorted(texts(chat.facts())) == ["Chess is on Mondays", CODE, TEA]
    assert chat.forget(lost).versions == 1


def test_a_person_who_came_back_after_an_erasure_is_restored(world, file):
    world.dm().add(CODE)
    succeed(world, "person", "erase", "telegram:1")
    world.dm().add(TEA)
    succeed(world, "backup", file)
    world.remove(world.dm())
    succeed(world, "restore", file)
    assert texts(world.dm().facts()) == [TEA]


def test_a_destroyed_store_an_unlink_and_an_opt_out_stand(world, file):
    world.configure(capture="rules")
    world.group("-200").add(CODE)
    world.group().observe("see you all at chess")
    world.dm("7", platform="discord").add(TEA)
    succeed(world, "person", "link", "telegram:1", "discord:7")
    succeed(world, "backup", file)
    world.damage(world.group("-200"))
    succeed(world, "scopes", "destroy", "telegram:-200")
    world.cli("person", "unlink", "discord:7")
    world.group().me.opt_out()
    world.remove(world.group())
    succeed(world, "restore", file)
    assert (world.group("-200").facts(), world.dm().search("tea")) == ([], [])
    assert is_left_out(world.site, group(), world.now)
    assert world.cli("scopes", "show", "telegram:-100", "--json").json["journal_messages"] == 0


@pytest.mark.parametrize("lost", [False, True])
def test_a_backup_from_before_a_move_goes_to_the_new_store(world, file, lost):
    world.group().add(CHESS)
    world.group().add(CODE)
    succeed(world, "backup", file)
    succeed(world, "scopes", "move", "telegram:-100", "telegram:-200")
    world.group("-200").forget(world.group("-200").search("door code")[0])
    if lost:
        world.remove(world.group("-200"))
    succeed(world, "restore", file)
    assert (world.group().facts(), texts(world.group("-200").facts())) == ([], [CHESS])


@pytest.mark.parametrize("race", ["forget", "erase"])
def test_an_erasure_that_races_with_a_restore_wins(world, file, monkeypatch, race):
    world.group(author="2").add(CHESS)
    code = world.group().add(CODE)
    succeed(world, "backup", file)
    rival = threading.Thread(target=lambda: world.group().forget(code))
    if race == "erase":
        world.remove(world.group())
        rival = threading.Thread(target=lambda: erase_person(world.site, group().person))

    def overtaken(*arguments, real=erasure_replay.replay):
        withheld = real(*arguments)
        rival.start()
        rival.join(0.2)
        return withheld

    monkeypatch.setattr(erasure_replay, "replay", overtaken)
    succeed(world, "restore", file)
    rival.join()
    assert texts(world.group().facts()) == [CHESS]


def test_backups_taken_while_a_chat_writes_hold_all_that_was_acknowledged(world, other, file):
    added, stop = [world.group().add(CHESS).text], threading.Event()

    def write():
        while not stop.wait(0.002):
            added.append(world.group().add(f"Table {len(added)} is booked").text)

    writer = threading.Thread(target=write)
    writer.start()
    try:
        for _ in range(3):
            before = list(added)
            succeed(world, "backup", file)
    finally:
        stop.set()
        writer.join()
    succeed(other, "restore", file)
    assert set(before) <= set(texts(other.group().facts())) <= set(added)


def test_a_restore_that_meets_a_locked_store_is_finished_by_the_night(world, file, monkeypatch, findings):
    module = "postgres.head" if world.database else "sqlite.database"
    monkeypatch.setattr(f"hermes_bulkhead.store.backends.{module}.WRITE_WAIT", 0.01)
    world.group().add(CHESS)
    succeed(world, "backup", file)
    world.remove(world.group())
    world.group().add(TEA)
    with world.group().call().writing():
        assert world.cli("restore", file, "--yes").code == 1
    assert findings(world) == {"restore"}
    run_nightly(world.site)
    assert (sorted(texts(world.group().facts())), findings(world)) == ([CHESS, TEA], set())


def test_one_scope_can_be_saved_or_picked(world, other, file):
    world.group().add(CHESS)
    world.dm().add(TEA)
    assert succeed(world, "backup", file, "--scope", "telegram:-100")["stores"] == 1
    succeed(other, "restore", file)
    assert (texts(other.group().facts()), other.dm().facts()) == ([CHESS], [])
    assert other.cli("restore", file, "--scope", "telegram:-5", "--yes", "--json").json["error_code"] == "not_found"
    succeed(world, "backup", file)
    for name in world.stores():
        world.remove(name)
    succeed(world, "restore", file, "--scope", "person:telegram:1")
    assert (world.group().facts(), texts(world.dm().facts())) == ([], [TEA])


def test_a_home_that_began_anew_keeps_its_own_facts_and_gets_the_opt_outs(world, other, file, findings):
    world.group().add(CHESS)
    world.group().me.opt_out()
    succeed(world, "backup", file)
    other.group().add(TEA)
    said = other.cli("restore", file, "--yes")
    assert (said.code, "no links" in said.out, "cannot know" in said.out) == (0, True, True)
    assert (sorted(texts(other.group().facts())), findings(other)) == ([CHESS, TEA], set())
    assert is_left_out(other.site, group(), other.now)


@pytest.mark.parametrize(
    ("name", "how"),
    [
        *product(["master.key", "registry.db"], ["gone", "garbage"]),
        ("naming.key", "garbage"),
        pytest.param("naming.key", "gone", marks=pytest.mark.sqlite_files),
    ],
)
def test_a_lost_key_or_registry_comes_back(world, file, promote, name, how, findings):
    fact, chess = promote(), promote(CHESS)
    succeed(world, "backup", file)
    world.group().forget(chess)
    world.dm("3").add(TEA)
    if name == "registry.db":
        world.remove("registry") if how == "gone" else world.damage("registry")
    elif name == "naming.key" and world.database:
        world.database.sql("UPDATE bulkhead.cluster SET naming = 'garbage'")
    else:
        (world.data / name).unlink() if how == "gone" else (world.data / name).write_bytes(b"garbage" * 10)
    if (name, how) == ("master.key", "garbage"):  # it may be another home's key, so it is never overwritten
        assert world.cli("restore", file, "--yes", "--json").json["error_code"] == "wrong_key"
        return
    said = world.cli("restore", file, "--yes")
    assert (said.code, "cannot know" in said.out) == (0, name == "registry.db")
    assert texts(world.group().facts() + world.dm("3").facts()) == [STAND_UP, TEA]
    assert (findings(world) <= {"set_aside"}, world.memory_md()) == (True, STAND_UP)
    assert world.group().forget(fact).retracted == 1


def test_an_outside_key_stays_out_of_the_backup_and_outlives_a_rotation(world, other, file, tmp_path):
    key = tmp_path / "outside.key"
    world.configure(key_file=str(key))
    world.group().add(CHESS)
    assert not succeed(world, "backup", file)["holds_key"]
    with zipfile.ZipFile(file) as archive:
        assert not any(key.read_bytes().strip() in archive.read(name) for name in archive.namelist())
    assert other.cli("restore", file, "--yes", "--json").json["error_code"] == "wrong_key"
    assert not other.data.exists()
    succeed(other, "restore", file, "--old-key", key)
    succeed(world, "keys", "rotate")
    assert [world.cli("backup", path, "--yes").code for path in (key, f"{key}.retired")] == [1, 1]
    shutil.rmtree(world.data)
    if world.database:
        world.database.empty()
    succeed(world, "restore", file)
    assert texts(world.group().facts()) == texts(other.group().facts()) == [CHESS]


def test_a_damaged_store_is_left_out_of_a_backup_and_named(world, file, spoil):
    world.group().add(CHESS)
    world.dm().add(TEA)
    spoil(world.dm())
    result = world.cli("backup", file, "--json")
    assert (result.code, result.json["stores"], list(result.json["left_out"])) == (
        1,
        1,
        [world.name_of(world.dm())],
    )


def test_an_incomplete_backup_never_replaces_the_only_good_copy(world, file, spoil):
    world.group().add(CHESS)
    world.dm().add(TEA)
    succeed(world, "backup", file)
    good = file.read_bytes()
    spoil(world.dm())
    result = world.cli("backup", file, "--yes", "--json")
    assert (result.code, result.json["file"], file.read_bytes()) == (1, f"{file}.partial", good)
    world.remove(world.dm())
    world.site.catalog.marker("restore.json").set(b"{}")  # a restore was cut off before it got to that store
    assert (world.cli("backup", file, "--yes").code, file.read_bytes()) == (1, good)
    succeed(world, "restore", file)
    assert texts(world.dm().facts()) == [TEA]


def test_a_backup_with_a_damaged_registry_still_gives_its_stores(world, file, tmp_path, findings):
    world.group().add(CHESS)
    code = world.group().add(CODE)
    succeed(world, "backup", file)
    with zipfile.ZipFile(file) as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, b"garbage" * 1000 if name == "registry.db" else good.read(name))
    world.group().forget(code)
    world.remove(world.group())
    result = world.cli("restore", tmp_path / "bad", "--yes", "--json")
    assert (result.code, list(result.json["failed"])) == (1, ["registry"])
    assert (texts(world.group().facts()), findings(world)) == ([CHESS], set())


def test_a_bad_backup_is_refused_and_no_name_in_it_is_used(world, other, file, tmp_path):
    world.group().add(CHESS)
    world.dm().add(TEA)
    succeed(world, "backup", file)
    whole = file.read_bytes()
    for content in (b"", b"not a zip", whole[: len(whole) // 2]):
        (tmp_path / "bad").write_bytes(content)
        assert other.cli("restore", tmp_path / "bad", "--yes", "--json").json["error_code"] == "bad_backup"
    with zipfile.ZipFile(file) as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        ours, theirs = (f"scopes/{world.name_of(chat)}.db" for chat in (world.group(), world.dm()))
        for name in good.namelist():
            bad.writestr(name, good.read(theirs if name == ours else name))
        bad.writestr("../../stray.db", good.read(ours))
    result = other.cli("restore", tmp_path / "bad", "--yes", "--json")
    assert (result.code, len(result.json["failed"]), list(tmp_path.rglob("stray*"))) == (1, 1, [])
    assert (other.group().facts(), texts(other.dm().facts())) == ([], [TEA])


def test_nothing_is_overwritten_or_restored_without_a_yes(world, file, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    world.group().add(CHESS)
    assert [world.cli("backup", file).code for _ in range(2)] == [0, 1]
    assert world.cli("backup", world.data / "master.key", "--yes").code == 1
    world.remove(world.group())
    assert (world.cli("restore", file).code, world.stores()) == (1, [])
    with pytest.raises(InputError):
        world.group().forget(1)


@pytest.mark.parametrize("made_on", ["sqlite", "the database"])
def test_a_backup_of_either_back_end_restores_on_the_other(
    world, other, promote, share, file, findings, database_url, monkeypatch, made_on
):
    urls = ["", database_url] if made_on == "sqlite" else [database_url, ""]
    monkeypatch.setenv("BULKHEAD_DATABASE_URL", urls[0])
    promoted, shared = promote(), share(CODE)
    succeed(world, "keys", "rotate")
    succeed(world, "backup", file)
    monkeypatch.setenv("BULKHEAD_DATABASE_URL", urls[1])
    shutil.copy(world.home / "config.yaml", other.home)
    succeed(other, "restore", file)
    assert (sorted(texts(other.group().facts())), other.memory_md()) == ([STAND_UP, CODE], STAND_UP)
    assert bool(other.files_holding(STAND_UP)) == bool(other.scope_files()) == (made_on != "sqlite")
    assert (run_nightly(other.site).retractions, findings(other)) == ([], set())
    assert (other.group().forget(promoted).retracted, other.dm().forget(shared).shares_withdrawn) == (1, 1)
