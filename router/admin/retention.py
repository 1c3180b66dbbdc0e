"""The nightly run's maintenance: finishing interrupted work, and applying `retention_days`."""

from contextlib import suppress
from dataclasses import dataclass

from ...promotion.nightly.checks import last_night
from ...scopes.errors import BulkheadError
from ...scopes.resolve import policy_of
from ...scopes.scope import Grant
from ...store.catalog import StoreSummary
from ...store.records import RecordType
from ...store.text.durations import DAY
from ..core.propagation import propagate
from ..core.runtime import Runtime
from . import jobs

_LONGEST_GAP = 8 * DAY  # between two nightly runs
_HOLD = 7 * DAY


@dataclass(frozen=True)
class _ClockJump:
    """A nightly run that came so long after the one before that the clock may be wrong."""

    at: float


_LEAP = RecordType("clock_leap", _ClockJump)


def resume(runtime: Runtime) -> list[str]:
    """Finish what a crash interrupted. Return alerts, which name no chat, for what is unfinished or postponed."""
    alerts = []
    with suppress(BulkheadError):  # the run reports a registry that it cannot use, and `expire` then raises
        alerts += _note_leap(runtime)
    for job in (jobs.RESTORE, jobs.MOVE, jobs.ROTATION):
        try:
            finished, cause = not job.resume(runtime), ""
        except BulkheadError as error:
            finished, cause = False, f" {error}"
        if not finished:
            alerts.append(f"An interrupted {job.name} may be unfinished.{cause} Run `bulkhead doctor`.")
    return alerts


def _recent_leap(runtime: Runtime) -> _ClockJump | None:
    """Return the clock jump that suspends retention, if any. It ends once the clock is set back to before it."""
    last = last_night(runtime.promotion)
    if last is not None and runtime.now - last > _LONGEST_GAP:
        return _ClockJump(runtime.now)
    with runtime.registry.read() as registry:
        leap = registry.records(_LEAP).get("")
    return leap if leap and 0 <= runtime.now - leap.at < _HOLD else None


def _note_leap(runtime: Runtime) -> list[str]:
    if not (any(route.retention_days for route in runtime.settings.routes) and (leap := _recent_leap(runtime))):
        return []
    with runtime.registry.write() as registry:
        registry.records(_LEAP).put("", leap)
    return [
        f"The clock says {runtime.day()}, after a long gap between two nightly runs. If that is wrong, correct it: "
        f"retention_days erases nothing before {runtime.day(leap.at + _HOLD)}."
    ]


def expire(runtime: Runtime, summary: StoreSummary) -> int:
    """Erase the facts and messages older than the scope's retention period, and return how many facts were erased.

    They leave no tombstone, since nobody objected to them: a person may say them again.
    """
    days = policy_of(summary.scope, runtime.settings).retention_days
    if not days:
        return 0
    since = runtime.now - days * DAY
    journal_end = since + runtime.settings.chat_stores.journal_days * DAY
    facts_due, messages_due = runtime.catalog.overdue(summary.name, since, journal_end)
    if (facts_due or messages_due) and _recent_leap(runtime):
        return 0
    if messages_due:
        runtime.catalog.shorten_journal(summary.name, journal_end)
    if not facts_due:
        return 0
    with runtime.catalog.write(Grant(summary.scope, write=True), create=False) as store:
        gone = store.erase(list(store.facts(closed=True, idle_since=since)), add_tombstone=False)
    propagate(runtime, summary.scope)
    return len(gone)
