"""The registry is deleted, cut, bit-flipped, replaced by an older copy or locked, and `doctor` mends it.

Meanwhile chats go on, and an unruly member tries to spoil one.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random

from hermes_bulkhead import Router
from hermes_bulkhead.benchmarks.proofs import sample, unruly
from hermes_bulkhead.benchmarks.proofs.damage import ensure_held, flip, truncate
from hermes_bulkhead.benchmarks.proofs.harness import Outcome, deadline, member
from hermes_bulkhead.benchmarks.proofs.interruptions import Bench, Broken
from hermes_bulkhead.benchmarks.proofs.sample import AT_FIRST, SCENARIOS, Refused
from hermes_bulkhead.store.journal import JOURNAL

HARMS = ("deleted", "cut", "older", "flipped", "locked")
_OPTED_OUT = member("-1", "3")


@contextmanager
def harmed(home: Path, harm: str, random: Random, older: bytes, *, standby: bool) -> Iterator[None]:
    """Harm the registry, and without `standby` delete its standby copy. Only a lock ends with the block."""
    path = home / "plugin-data" / "bulkhead" / "registry.db"
    if not standby:
        path.with_name("standby.sealed").unlink()
    if harm == "locked":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            yield
        return
    if harm == "deleted":
        path.unlink()
    elif harm == "older":
        path.write_bytes(older)
    else:
        (truncate if harm == "cut" else flip)(random, path, path)
    yield


def registry_faults(bench: Bench, count: int) -> Outcome:
    outcome, home = Outcome(), bench.folder / "home"
    for number in range(count):
        harm, standby = HARMS[number % len(HARMS)], number % 2 == 0
        name = f"registry {harm}, {'with' if standby else 'without'} its standby"
        sample.copy(bench.base, home)
        try:
            with deadline(90):
                outcome.counts[f"{name}: {_live_through(bench, home, harm, standby)}"] += 1
        except Exception as error:
            outcome.failures.append(f"{name}, case {number}: {error!r}"[:600])
    return outcome


def _live_through(bench: Bench, home: Path, harm: str, standby: bool) -> str:
    random, held = bench.random, AT_FIRST
    older = (home / "plugin-data" / "bulkhead" / "registry.db").read_bytes()
    Router.open(home).session(_OPTED_OUT).me.opt_out()
    now, later = random.sample(SCENARIOS["forget"].steps[:2], 2)
    with harmed(home, harm, random, older, standby=standby):
        for step in SCENARIOS["add"].steps:
            step.run(home)
            held = step.after(held)
        _let_a_member_run_wild(home, random)
        held = now.after(held)
        with suppress(Refused):
            now.run(home)
            ensure_held(home, held, "after a forget that said it was complete")
        if harm != "flipped":  # a look-up cannot tell a flipped key from an absent record; `doctor` and the night can
            _ensure_left_out(home)
        if harm not in {"flipped", "locked"} and not Router.open(home).admin().nightly().failed:
            raise Broken("the night reported nothing")
    diagnosis = Router.open(home).admin().doctor(fix=True)
    if [problem.code for problem in diagnosis.problems] == ["newer_format"]:
        return "refused as a newer format"
    if diagnosis.problems:
        raise Broken(f"doctor left {diagnosis.problems}")
    ensure_held(home, held, "after the mending")
    _ensure_left_out(home)
    later.run(home)
    sample.command(home, "person", "erase", "telegram:4", "-y")  # who joined during the fault
    ensure_held(home, later.after(held) - SCENARIOS["add"].steps[1].gains, "after a later forget and erasure")
    return "mended" if diagnosis.fixed else "no harm"


def _let_a_member_run_wild(home: Path, random: Random) -> None:
    """All that the others hold, and their entries, must outlast it."""
    chat = Router.open(home, {**sample.SETTINGS, "forget_by": "author"}).session(member("-1", "5"))
    fact = random.choice(chat.facts())
    unruly.tidy_up(chat, random, unruly.rampage(chat, random, fact.ref, fact.text))


def _ensure_left_out(home: Path) -> None:
    session = Router.open(home).session(_OPTED_OUT)
    session.observe("good morning, everybody")
    with session.call().reading() as store:
        if store.records(JOURNAL).owned_by(_OPTED_OUT.person):
            raise Broken("an opt-out lapsed")
