"""One pass over the stores that captures the pending messages of idle chats."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from ...scopes.errors import BulkheadError
from ...scopes.scope import Grant, Scope
from ..capture import queue
from ..capture.run import batches
from ..core.call import Call
from ..core.runtime import Runtime
from ..llm.chat import ModelError

_BATCHES_A_SCOPE = 200
_FAILURES_IN_A_ROW = 3


@dataclass
class Sweep:
    """The running totals of one pass."""

    counts: Counter[str] = field(default_factory=Counter)
    problems: Counter[str] = field(default_factory=Counter)  # how many stores had each
    failures_in_a_row: int = 0
    needs_operator: bool = False


def sweep_stores(runtime: Runtime, only: Scope | None, *, idle: float, retry: bool) -> Sweep:
    """Run capture in each store that has been idle for `idle` seconds. An error in one store stops no other."""
    sweep, catalog = Sweep(), runtime.catalog

    def record_error(_: str, error: BulkheadError) -> None:
        sweep.problems[str(error)] += 1
        sweep.needs_operator = True

    names = runtime.track("Capturing", [catalog.name_of(only)] if only else catalog.names())
    for summary in catalog.summaries(names, on_error=record_error):
        try:
            if summary.has_journal:
                _sweep_store(runtime, summary.scope, sweep, idle=idle, retry=retry)
        except BulkheadError as error:
            record_error(summary.name, error)
    return sweep


def _sweep_store(runtime: Runtime, scope: Scope, sweep: Sweep, *, idle: float, retry: bool) -> None:
    with runtime.catalog.read(Grant(scope)) as store:
        entries = list(store.records(queue.QUEUE))
    if not entries:
        return
    if retry:
        with Call.of_operator(runtime, scope).writing(create=False) as store:
            queue.put_back(store)
    quiet = not 0 <= runtime.now - max(entry.at for entry in entries) < idle
    if (quiet or retry) and sweep.failures_in_a_row < _FAILURES_IN_A_ROW:
        _process_queue(runtime.refresh(), scope, sweep)
    with runtime.catalog.read(Grant(scope)) as store:
        sweep.counts.update(pending=queue.pending(store), set_aside=queue.set_aside(store))


def _process_queue(runtime: Runtime, scope: Scope, sweep: Sweep) -> None:
    sweep.counts["stores"] += 1
    try:
        for counts in islice(batches(runtime, scope, flush=True), _BATCHES_A_SCOPE):
            sweep.counts.update(counts)
            if counts["calls"]:
                sweep.failures_in_a_row = 0
    except ModelError as error:
        sweep.counts["failed"] += 1
        sweep.problems[str(error)] += 1
        sweep.failures_in_a_row += error.code != "no_model"
        sweep.needs_operator |= error.code == "no_model"
