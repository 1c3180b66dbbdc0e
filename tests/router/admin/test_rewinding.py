"""A home that is put back to an earlier time, and then given a later log of erasures."""

import shutil
import zipfile

import pytest

from hermes_bulkhead.router.core.opt_outs import find_opt_out
from hermes_bulkhead.scopes.caller import Person
from hermes_bulkhead.store.journal import JOURNAL
from world import texts, tool

CODE, CHESS, TEA, STAND_UP = (
    "The door code is 4471",
    "Chess is on Fridays",
    "Bob likes tea",
    "Stand-up is on Wednesdays",
)


@pytest.fixture
def remember_the_time(world, tmp_path):
    """Returns a function that puts the home back to the moment of the call."""

    def remember():
        then = world.copy(tmp_path / "then")

        def rewind():
            shutil.rmtree(world.home)
            shutil.copytree(then.home, world.home)
            if world.database:
                world.database.copy_from(then.database)
                (world.data / "database").write_text(world.database.id)
            world.router = world.restart()

        return rewind

    return remember


@pytest.fixture
def log(world, tmp_path):
    def export():
        backups = world.router.admin().backups
        return backups.write(backups.plan_write(tmp_path / "erasures", erasures=True)).file

    return export


def replay(world, file):
    return world.cli("restore", file, "--yes", "--json").json


def test_forgets_erasures_and_destroyed_stores_are_replayed(world, remember_the_time, log, findings):
    code, _ = world.group().add(CODE), world.group().add(CHESS)
    world.group(author="2").add(TEA)
    world.dm("2").add("Bob is vegan")
    world.group("-200").add("The annex is closing")
    rewind = remember_the_time()
    world.group().forget(code)
    world.cli("person", "erase", "telegram:2", "--yes")
    world.cli("scopes", "move", "telegram:-200", "telegram:-300", "--yes")
    world.cli("scopes", "destroy", "telegram:-300", "--yes")
    file = log()
    rewind()
    assert len(world.group().facts()) == 3
    done = replay(world, file)
    assert (done["failed"], done["replayed"] >= 3) == ({}, True)
    assert texts(world.group().facts() + world.dm("2").facts() + world.group("-200").facts()) == [CHESS]
    assert tool(world.group(), "add", content=CODE)["status"] == "forgotten"
    assert findings(world) == set()
    world.dm("2").add(TEA)
    assert (replay(world, file)["replayed"], texts(world.dm("2").facts())) == (0, [TEA])


def test_unshares_unlinks_opt_outs_retractions_and_revoked_tokens_are_replayed(
    world, remember_the_time, log, promote, share
):
    promote()
    vegan, admin = share("Ann is vegan"), world.router.admin()
    for accounts in (("telegram:1", "discord:9"), ("telegram:3", "discord:7")):
        world.cli("person", "link", *accounts, "--yes")
    revoked, kept = admin.tokens.create("operator"), admin.tokens.create("operator")
    rewind = remember_the_time()
    world.wait(seconds=60)
    world.dm().forget(vegan)
    world.cli("person", "unlink", "telegram:1")
    world.group(author="2").me.opt_out()
    [entry] = admin.promotions.list().promotions
    admin.promotions.retract(admin.promotions.plan_retract(entry.id))
    admin.tokens.revoke(revoked.id)
    file = log()
    rewind()
    assert STAND_UP in world.group().system_prompt()
    assert replay(world, file)["failed"] == {}
    assert (texts(world.group().facts()), STAND_UP in world.group().system_prompt()) == ([STAND_UP], False)
    world.dm().add(CHESS), world.dm("3").add(TEA)
    assert [texts(world.dm(each, platform="discord").facts()) for each in "97"] == [[], [TEA]]
    assert [each.id for each in world.router.admin().tokens.list()] == [kept.id]
    assert find_opt_out(world.site, Person("telegram", "2"))
    with world.group().call().reading() as store:
        assert "2" not in {message.by.author_id for message in store.records(JOURNAL)}


def test_a_later_full_backup_also_brings_back_what_was_written_since(world, remember_the_time, tmp_path):
    world.dm("2").add(CODE)
    rewind = remember_the_time()
    world.wait(seconds=60)
    people = world.router.admin().people
    people.erase(people.plan_erase("telegram:2"))
    world.wait(seconds=60)
    world.dm("2").add(TEA)
    world.cli("backup", tmp_path / "backup")
    rewind()
    assert (replay(world, tmp_path / "backup")["failed"], texts(world.dm("2").facts())) == ({}, [TEA])


def test_a_replay_that_comes_late_takes_nothing_that_was_written_since(world, remember_the_time, log):
    world.dm("2").add(CODE)
    rewind = remember_the_time()
    people = world.router.admin().people
    people.erase(people.plan_erase("telegram:2"))
    file = log()
    rewind()
    world.wait(1)
    world.dm("2").add(TEA)
    for _ in range(2):
        result = world.cli("restore", file, "--yes")
        assert (result.code, "newer facts" in result.out, TEA in texts(world.dm("2").facts())) == (1, True, True)


def test_an_older_log_revokes_nothing_and_holds_neither_a_store_nor_the_key(world, log):
    world.dm().add(CHESS)
    file = log()
    assert sorted(zipfile.ZipFile(file).namelist()) == ["manifest", "registry.db"]
    world.cli("person", "link", "telegram:1", "discord:9", "--yes")
    world.router.admin().tokens.create("operator")
    assert replay(world, file)["replayed"] == 0
    assert (texts(world.dm("9", platform="discord").facts()), len(world.router.admin().tokens.list())) == ([CHESS], 1)
    assert world.cli("backup", file, "--erasures", "--scope", "person:telegram:1", "--yes").code == 2
