"""Real processes, ended without any cleaning up at each point where something reaches the disk or the server."""

import itertools
import os
import shutil
import threading
from functools import partial

import pytest
from promoting import STANDUP, confirmed, entries, night, promote, published, write_memory

from hermes_bulkhead.promotion import ledger
from hermes_bulkhead.promotion.nightly import checks
from hermes_bulkhead.promotion.nightly.lock import nightly_lock
from hermes_bulkhead.store.backends.sqlite.database import Database

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def stepping(world, patch, on_step):
    """Call `on_step` before each commit that lasts, and at each sync of a file or folder."""
    rows, fsync = Database.rows, os.fsync
    if world.database:
        from hermes_bulkhead.store.backends.postgres.session import Session

        commit = Session._commit
        patch(Session, "_commit", lambda self, durable: (durable and on_step()) or commit(self, durable))

    def stepped(self, sql, arguments=()):
        if sql != "COMMIT":
            return rows(self, sql, arguments)
        on_step()
        return rows(self, sql, arguments)

    patch(Database, "rows", stepped)
    patch(os, "fsync", lambda descriptor: on_step() or fsync(descriptor))


def saving(world):
    """Return a function that puts the home back as it is now."""
    files, copy = shutil.copytree(world.home, world.home.with_name("saved")), world.copy(world.home.with_name("copy"))

    def restore():
        shutil.rmtree(world.home)
        shutil.copytree(files, world.home)
        world.now = copy.now
        if world.database:
            world.database.copy_from(copy.database)

    return restore


def crashes(world, work, fewest=3):
    """For each step of the work in turn, leave the home as a kill at that step does."""
    restore = saving(world)
    for step in itertools.count():
        restore()
        if not (child := os.fork()):
            try:
                steps = itertools.count()
                stepping(world, setattr, lambda steps=steps, step=step: next(steps) == step and os._exit(9))
                work()
                os._exit(0)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in {0, 9}
        if status == 0:
            assert step >= (fewest if world.database else 5)
            return
        if world.database:
            world.database.sql("UPDATE bulkhead.leases SET expires = now()")  # rather than wait for it
        yield


def unfinished(world):
    return {problem.code for problem in checks.problems(world.site.promotion) if problem.code.startswith("unfinished")}


@pytest.fixture
def fact(world):
    promote(world, {"match": "telegram:-100", "label": "Team"}, "telegram:-200")
    write_memory(world, "Kept")
    fact = confirmed(world, STANDUP)
    night(world, dry_run=True)  # loads what each child would
    return fact


def test_the_next_night_completes_a_killed_one(world, fact):
    for step, _ in enumerate(crashes(world, lambda: night(world))):
        assert unfinished(world) or (world.database and step == 0)  # the first commit there says that it has begun
        assert not night(world).alerts and not unfinished(world)
        assert entries(world) == ["Kept", f"Team: {STANDUP}"]
        assert [entry.unfinished for entry in ledger.entries(world.site.promotion)] == [False]


def test_a_forget_after_a_killed_night_leaves_the_text_nowhere(world, fact):
    seen = set()
    for _ in crashes(world, lambda: night(world)):
        seen |= unfinished(world)
        assert world.group().forget(fact).complete
        assert not world.files_holding("Wednesday")
        assert (entries(world), ledger.entries(world.site.promotion)) == (["Kept"], [])
    assert seen == {"unfinished_apply", "unfinished_night"}


@pytest.mark.parametrize("shared_with_another_chat", [False, True])
def test_the_next_night_completes_a_killed_forget(world, fact, shared_with_another_chat):
    night(world)
    if shared_with_another_chat:
        published(world, chat="-200")
    for _ in crashes(world, lambda: world.group().forget(fact)):
        assert not night(world).alerts
        stays = [f"Team: {STANDUP}"] if world.group().facts() else [STANDUP] * shared_with_another_chat
        assert entries(world) == ["Kept", *stays]
        assert len(ledger.entries(world.site.promotion)) == len(stays)
        assert len(world.files_holding("Wednesday")) == (0 if world.database else len(stays))


def test_after_a_killed_edit_a_forget_leaves_neither_wording(world, fact):
    night(world)
    edit = partial(world.router.admin().promotions.edit, str(fact.id), "Sync is midweek", scope="telegram:-100")
    for _ in crashes(world, edit, fewest=2):
        assert entries(world) in (["Kept", f"Team: {STANDUP}"], ["Kept", "Team: Sync is midweek"])
        assert world.group().forget(fact).complete
        assert not night(world).alerts
        assert (entries(world), ledger.entries(world.site.promotion)) == (["Kept"], [])


def test_a_forget_at_any_step_of_a_running_night_wins(world, fact, monkeypatch):
    restore, runner = saving(world), threading.current_thread()
    after_forget = []
    for step in itertools.count():
        restore()
        steps = itertools.count()
        forget = threading.Thread(target=lambda: after_forget.append((world.group().forget(fact), entries(world))))

        def on_step(steps=steps, step=step, forget=forget):
            if threading.current_thread() is runner and next(steps) == step:
                forget.start()
                forget.join(0.1)  # longer only if it waits for a lock that the night holds

        with monkeypatch.context() as patch:
            stepping(world, patch.setattr, on_step)
            night(world)
        if forget.ident is None:
            break
        forget.join()
        assert not world.files_holding("Wednesday")
    assert [(done.complete, left) for done, left in after_forget] == [(True, ["Kept"])] * step
    assert {done.retracted for done, _ in after_forget} == {0, 1}


def test_two_nights_cannot_run_at_once(world, fact):
    with nightly_lock(world.site.promotion):
        result = world.cli("nightly")
    assert (result.code, entries(world)) == (1, ["Kept"])
    assert "Another nightly run is in progress" in result.err
