"""A real process is killed before each commit, rename and deletion of a command in turn."""

import shutil
from itertools import count

import pytest

from hermes_bulkhead.router.admin import retention
from hermes_bulkhead.router.admin.nightly import run_nightly
from world import texts

CHESS, TEA, STAND_UP = "Chess is on Fridays", "The tea is in the cupboard", "Stand-up is on Wednesdays"


@pytest.fixture
def crashes(killer, tmp_path):
    def crashes(world, *command):
        for step in count():
            crashed = world.copy(tmp_path / f"crash-{step}")
            if not killer(step, crashed, *command):
                assert step > 4
                return
            if crashed.database:  # spares the wait for the dead process's leases to run out
                crashed.database.sql("DELETE FROM bulkhead.leases")
            yield crashed

    return crashes


def test_a_killed_move_loses_nothing_and_a_forget_meanwhile_holds(world, promote, crashes, findings):
    promote(chats=["telegram:*"])
    chess = world.group().add(CHESS)
    world.group("-200").add(TEA)
    for crashed in crashes(world, "scopes", "move", "telegram:-100", "telegram:-200"):
        assert {CHESS, TEA, STAND_UP} <= set(texts(crashed.group().facts() + crashed.group("-200").facts()))
        old = crashed.group()
        holder = old if old.facts() else crashed.group("-200")
        holder.forget(next(fact for fact in holder.facts() if fact.text == chess.text))
        assert CHESS not in texts(old.facts() + crashed.group("-200").facts())
        assert retention.resume(crashed.site) == []
        if old.facts():  # it was killed before it had begun
            assert crashed.cli("scopes", "move", "telegram:-100", "telegram:-200", "--yes").code == 0
        new = {fact.text: fact for fact in crashed.group("-200").facts()}
        assert (sorted(new), crashed.memory_md(), findings(crashed)) == ([STAND_UP, TEA], STAND_UP, set())
        assert crashed.group("-200").forget(new[STAND_UP]).retracted == 1


def test_a_killed_rotation_leaves_everything_readable_and_the_night_finishes_it(world, crashes, findings):
    world.group().add(CHESS)
    world.dm().add(TEA)
    for crashed in crashes(world, "keys", "rotate"):
        assert texts(crashed.group().facts() + crashed.dm().facts()) == [CHESS, TEA]
        crashed.group("-200").add(STAND_UP)
        assert retention.resume(crashed.site) == []
        assert (crashed.site.catalog.keyring.is_rotating(), findings(crashed)) == (False, set())


def test_a_killed_restore_never_shows_what_was_forgotten(world, crashes, findings, spoil, tmp_path, set_aside):
    secrets = [chat.add("The door code is 4471") for chat in (world.group(), world.dm())]
    world.group().add(CHESS)
    world.dm().add(TEA)
    world.cli("backup", tmp_path / "backup")
    for chat, secret in zip((world.group(), world.dm()), secrets, strict=True):
        chat.forget(secret)
    world.remove(world.group())
    spoil(world.dm(), 2)
    for crashed in crashes(world, "restore", tmp_path / "backup"):
        assert texts(crashed.group().facts()) in ([], [CHESS])
        begun = crashed.site.catalog.marker("restore.json").exists()
        assert retention.resume(crashed.site) == []
        if not begun:
            assert crashed.cli("restore", tmp_path / "backup", "--yes").code == 0
        assert texts(crashed.group().facts() + crashed.dm().facts()) == [CHESS, TEA]
        assert findings(crashed) == set_aside
        assert not list(crashed.data.glob(".incoming*"))


def test_a_killed_restore_onto_a_new_home_can_be_run_again(world, other, promote, crashes, findings, tmp_path):
    fact = promote()
    world.cli("backup", tmp_path / "backup")
    shutil.copy(world.home / "config.yaml", other.home)
    other.site.catalog.keyring.ensure()
    other.now = world.now
    for crashed in crashes(other, "restore", tmp_path / "backup"):
        assert crashed.cli("restore", tmp_path / "backup", "--yes").code == 0
        run_nightly(crashed.site)
        assert (crashed.memory_md(), findings(crashed)) == (STAND_UP, set())
        assert crashed.group().forget(fact).retracted == 1
