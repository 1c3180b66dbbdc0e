"""A node is killed or frozen in the middle of its night, and another takes over."""

import multiprocessing
import os
import signal
import time
from multiprocessing.connection import Connection
from pathlib import Path
from unittest.mock import patch

from hermes_bulkhead import BulkheadError, Router
from hermes_bulkhead.benchmarks.proofs.harness import Outcome, member
from hermes_bulkhead.benchmarks.proofs.nodes import next_night, node
from hermes_bulkhead.promotion.nightly.lock import nightly_lock
from hermes_bulkhead.store.backends.postgres import leases
from hermes_bulkhead.tests.postgres_server import Databases

EARLY, LATE = "The ladder is in the shed", "The kettle is on the stove"


def lease_holder(folder: Path, server: Databases, harm: signal.Signals, term: float = leases.TERM) -> Outcome:
    """While the holder lives it keeps the lease, for several terms. Once it has lost it, it writes nothing."""
    outcome, url = Outcome(), server.create_database()
    first, second = node(folder / "first", url), node(folder / "second", url)
    ours, theirs = multiprocessing.Pipe()
    holder = multiprocessing.get_context("fork").Process(target=_hold, args=(first.home, theirs, term))
    holder.start()
    theirs.close()
    try:
        ours.recv()
        outcome.failures += ["two nights ran at once"] * bool(next_night(second, 2 * term))
        os.kill(holder.pid, harm)
        start = time.monotonic()
        outcome.failures += ["the lease never ran out"] * (not next_night(second, 2 * term + 5))
        outcome.counts[f"seconds until another night ran after {harm.name}"] = round(time.monotonic() - start)
        if harm == signal.SIGSTOP:
            ours.send("go on")
            os.kill(holder.pid, signal.SIGCONT)
            if (said := ours.recv()) != ["lease_lost"] * 3:
                outcome.failures.append(f"the former holder's writes gave {said}")
        if (held := [fact.text for fact in second.session(member("-1")).facts()]) != [EARLY]:
            outcome.failures.append(f"the chat has {held}")
    finally:
        holder.kill()
        holder.join()
    return outcome


def _hold(home: Path, pipe: Connection, term: float) -> None:
    router, said = Router.open(home), []
    chat, catalog = router.session(member("-1")), router.site().catalog
    with patch.object(leases, "TERM", term), nightly_lock(router.site().promotion):
        chat.add(EARLY)
        pipe.send("holding")
        pipe.recv()
        for write in (lambda: chat.add(LATE), chat.me.opt_out, catalog.marker("night.running").set):
            try:
                said.append(write() and "done")
            except BulkheadError as error:
                said.append(error.code)
    pipe.send(said)
