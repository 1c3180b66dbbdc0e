import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from hermes_bulkhead import BulkheadError
from hermes_bulkhead.promotion.publish.overrides import retract
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.store import registry
from hermes_bulkhead.store.backends.sqlite import backend
from hermes_bulkhead.store.journal import JOURNAL
from world import texts, tool

STAND_UP, LUNCH, CODE = "Stand-up is on Wednesdays", "The canteen closes at three", "Ann's locker code is 4417"
TEA = "Cem drinks green tea"


def journal(session):
    with session.call().reading() as store:
        return [message.text for message in store.records(JOURNAL)]


def lose(world, how, older=None):
    path = world.data / "registry.db"
    if how == "deleted":
        world.remove("registry")
    elif how == "cut":
        path.write_bytes(b"")
    elif how == "older":
        path.write_bytes(older)
    elif world.database:
        world.database.sql("DELETE FROM bulkhead.records WHERE store = %s", ("0" * 32,))
    else:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("DELETE FROM records")


def lose_markers(world):
    world.site.registry.standby.clear()


def mend(world):
    return {fixed.code: fixed.outcome for fixed in world.router.admin().doctor(fix=True).fixed}


@contextmanager
def locked(world, monkeypatch, mode):
    """Hold the registry's lock, and collect how long each opening of it was prepared to wait."""
    waits, connect = [], backend.connect

    def impatient(path, what, *, write, wait=None):
        if path.name == "registry.db":
            waits.append(wait or 20)
            wait = 0.001
        return connect(path, what, write=write, wait=wait)

    with closing(sqlite3.connect(world.data / "registry.db")) as connection, monkeypatch.context() as patch:
        patch.setattr(backend, "connect", impatient)
        connection.execute(f"BEGIN {mode}")
        yield waits


@pytest.mark.parametrize(
    ("how", "standby"),
    [
        ("deleted", False),
        ("emptied", False),
        pytest.param("cut", True, marks=pytest.mark.sqlite_files),
        pytest.param("older", True, marks=pytest.mark.sqlite_files),
    ],
)
def test_a_loss_is_noticed_and_the_rebuild_completes_what_waited(world, promote, share, findings, how, standby):
    world.group().add("The lift is broken")
    older = world.bytes_of("registry")
    promoted, _, shared = promote(), promote(LUNCH), share(CODE)
    world.group(author="3").me.opt_out()
    lose(world, how, older)
    if not standby:
        world.site.catalog.marker("standby.sealed").clear()

    world.group("-200", "3").add(TEA)
    assert tool(world.group(author="3"), "add", content=TEA)["error_code"] == "opted_out"
    assert tool(world.group(author="4"), "add", content="The roof leaks")["status"] == "added"
    world.group(author="3").observe("do not keep this")
    world.group(author="2").observe("keep this")
    assert ("keep this" in journal(world.group())) == standby
    for done in (world.group().forget(promoted), world.dm().forget(shared)):
        assert not done.complete
        assert "bulkhead doctor" in done.not_reached[-1]
    for refused in (world.dm("3").me.request_erasure, world.group(author="2").me.opt_out):
        with pytest.raises(BulkheadError, match="registry"):
            refused()
    assert run_nightly(world.site).failed
    assert findings(world) == {"damaged" if how == "cut" else "registry_lost"}

    assert ("could not be rebuilt" in mend(world)["registry_lost"]) != standby
    assert findings(world) <= {"set_aside"}
    if world.database:  # the ledger was the entry's only place, and the operator may have retracted it
        assert world.memory_md() == ""
        world.cli("promotions", "reject", "--undo", world.group().search("canteen")[0].id, "--scope", "telegram:-100")
        run_nightly(world.site)
    assert (world.memory_md().strip(), CODE in texts(world.group().facts())) == (LUNCH, False)
    world.group(author="3").observe("nor this")
    assert not {"do not keep this", "nor this"} & set(journal(world.group()))
    assert not run_nightly(world.site).failed
    world.cli("person", "erase", "telegram:3", "--yes")
    assert world.group("-200").facts() == []
    assert world.group().forget(world.group().search("canteen")[0]).retracted == 1


@pytest.mark.parametrize("mode", ["IMMEDIATE", "EXCLUSIVE"])
@pytest.mark.sqlite_files
def test_chats_do_not_wait_for_a_locked_registry(world, promote, monkeypatch, findings, mode):
    fact = promote()
    world.dm("9", platform="discord").add("Ann plays chess")
    world.router.admin().people.link("telegram:1", "discord:9")
    world.group(author="2").me.opt_out()
    with locked(world, monkeypatch, mode) as waits:
        for session in (world.group(author="3"), world.dm("3"), world.group(author="2")):
            session.begin_turn(TEA)
            session.recall("When is stand-up?")
            opted_out = session.caller.author_id == "2"
            assert opted_out or tool(session, "add", content="The lift is broken")["fact_id"]
            session.end_turn()
        assert texts(world.dm().facts()) == ["Ann plays chess"]
        assert max(waits) == registry.NO_WAIT
        assert tool(world.dm("3"), "about_me", "my_memory")["count"] == 1
        waits.clear()
        assert not world.group().forget(fact).complete
        world.group(author="3").add(TEA)
        assert [wait for wait in waits if wait > registry.NO_WAIT] == [registry.PATIENCE]
    assert journal(world.group()) == [TEA]
    assert findings(world) == {"unsettled"}
    world.cli("person", "erase", "telegram:3", "--yes")
    assert (world.memory_md(), world.group().facts(), world.dm("3").facts()) == ("", [], [])


@pytest.mark.sqlite_files
def test_without_the_standby_a_private_chat_reads_less_and_says_so(world):
    world.dm().add("Ann is vegan")
    world.dm("9", platform="discord").add("Ann plays chess")
    world.router.admin().people.link("telegram:1", "discord:9")
    older = {name: (world.data / name).read_bytes() for name in ("registry.db", "standby.sealed")}
    world.router.admin().people.unlink("discord:9")
    for name, content in older.items():
        (world.data / name).write_bytes(content)
        assert texts(world.dm().facts()) == ["Ann is vegan"]
    assert tool(world.dm(), "list")["unreadable_stores"] == ["linked"]
    assert "linked store cannot be read" in world.dm().recall("What does Ann play?").block
    mend(world)
    assert (texts(world.dm().facts()), "unreadable_stores" in tool(world.dm(), "list")) == (["Ann is vegan"], False)


@pytest.mark.sqlite_files
def test_the_standby_keeps_what_no_store_knows_and_outlives_a_rotation(world):
    world.dm().add(CODE)
    world.dm().me.opt_out(everywhere=True)
    world.cli("person", "erase", "telegram:1", "--yes")
    world.cli("keys", "rotate", "--yes")
    lose(world, "deleted")
    assert world.cli("keys", "rotate", "--yes").code == 1
    mend(world)
    world.configure(capture="rules")
    world.wait(20)
    world.group().observe("do not keep this")
    assert journal(world.group()) == []
    world.dm().observe(world.dm().me.request_opt_in())
    assert tool(world.dm(), "add", content=CODE)["status"] == "forgotten"


@pytest.mark.sqlite_files
def test_an_erased_persons_tombstones_return_once_the_registry_does(world, monkeypatch):
    world.dm().add(CODE)
    world.cli("person", "erase", "telegram:1", "--yes")
    (world.data / "standby.sealed").unlink()
    with locked(world, monkeypatch, "EXCLUSIVE"):
        fact = world.dm().add(LUNCH)
    run_nightly(world.site)
    assert tool(world.dm(), "add", content=CODE)["status"] == "forgotten"
    assert world.dm().forget(fact).versions == 1


def test_a_registry_whose_own_key_is_damaged_is_rebuilt(world, promote):
    fact = promote()
    with world.site.catalog._backend.open("registry", "", write=True) as rows:
        rows.set_meta("key", bytes(60))
    assert mend(world).keys() == {"wrong_key", "registry_lost"}
    assert (world.group().forget(fact).retracted, world.memory_md()) == (0 if world.database else 1, "")


@pytest.mark.sqlite_files
def test_damage_is_not_copied_to_the_standby(world, promote, spoil):
    fact = promote()
    spoil("registry", kind="presence")
    assert run_nightly(world.site).failed
    assert "standby copy and the stores" in mend(world)["registry_lost"]
    assert world.group().forget(fact).retracted == 1


@pytest.mark.sqlite_files
def test_the_stores_give_back_labels_and_the_operators_retractions(world, promote):
    chats = [{"match": "telegram:-100", "label": "Office"}]
    changed, lunch = promote(chats=chats), promote(LUNCH, chats=chats)
    assert retract(world.site.promotion, world.group().call().access.home.scope, lunch.ref).removed == 1
    (world.home / "memories" / "MEMORY.md").write_text(f"{world.memory_md()}\n§\nThe owner likes short answers")
    lose(world, "deleted")
    lose_markers(world)
    world.group().change(changed, "Stand-up is on Fridays")
    assert "1 entries of the shared files match no chat's fact" in mend(world)["registry_lost"]
    run_nightly(world.site)
    assert world.memory_md() == "The owner likes short answers"


@pytest.mark.sqlite_files
def test_a_rebuild_from_the_stores_waits_for_one_that_cannot_be_read(world, promote, findings, tmp_path):
    fact, path = promote(), world.file_of(world.group())
    shutil.copy(path, tmp_path / "good")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    lose(world, "deleted")
    (world.data / "standby.sealed").unlink()
    assert "registry_lost" not in mend(world)
    shutil.copy(tmp_path / "good", path)
    assert "registry_lost" in mend(world)
    assert world.group().forget(fact).retracted == 1


def test_a_home_that_never_needed_a_registry_has_not_lost_one(world, findings):
    world.cli("facts", "add", LUNCH, "--scope", "space:office")
    if world.site.registry.exists():
        lose(world, "deleted")
    lose_markers(world)
    assert (findings(world), run_nightly(world.site).failed) == (set(), False)


def test_a_missing_key_is_not_taken_for_a_lost_registry(world, tmp_path):
    key = tmp_path / "outside.key"
    world.configure(key_file=str(key))
    world.group().add(LUNCH)
    world.cli("backup", tmp_path / "backup.zip")
    old_key = key.read_bytes()
    key.unlink()
    assert world.router.admin().backups.plan_restore(tmp_path / "backup.zip", old_key=old_key).knows_erasures
