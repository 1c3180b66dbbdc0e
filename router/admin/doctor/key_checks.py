"""`doctor`'s look at the master keys: unfinished rotations, overdue reseals, and old keys that should be gone."""

from collections.abc import Iterator

from ....scopes.keys import KEY_VARIABLE
from ...core.key_schedule import KeySchedule
from ...core.runtime import Runtime
from ..key_upkeep import holders_of_destroyed
from .findings import Finding, warning

_GRACE = 2  # days; a night may be missed


def examine(runtime: Runtime) -> Iterator[Finding]:
    """Check the keys against their schedule."""
    keyring, schedule = runtime.catalog.keyring, KeySchedule(runtime)
    if not runtime.catalog.cluster and keyring.master_path is None and keyring.is_rotating():
        yield warning("rotation", f"{KEY_VARIABLE} holds two keys.", "bulkhead keys rotate, then take the old one out")
    yield from _reseals(runtime, schedule)
    first = min(schedule.log.retired.values(), default=None)
    if schedule.days_past(first) > _GRACE:
        message = f"A retired key was due to be destroyed on {schedule.end_of(first)}."
        yield Finding("old_key", message, "bulkhead nightly")
    for name, which in holders_of_destroyed(schedule).items():
        remedy = f"run bulkhead doctor there; take it out of {KEY_VARIABLE} or a read-only key file yourself"
        yield warning("old_key", f"{name} had {which} when last used, past the time for old keys.", remedy)


def _reseals(runtime: Runtime, schedule: KeySchedule) -> Iterator[Finding]:
    since = schedule.log.since
    if schedule.days is None or since is None:  # without a night, `no_night` says so
        return
    obstacle = schedule.obstacle()
    if schedule.days_past(since) > _GRACE:
        catalog = runtime.catalog
        waiting = sum(summary.needs_reseal for summary in catalog.summaries())
        message = f"A rotation was due on {schedule.end_of(since)}. {waiting} store(s) wait for it to be resealed."
        yield Finding("overdue_reseal", f"{message} {obstacle or ''}".strip(), "bulkhead keys rotate")
    elif obstacle:
        message = f"The nightly run cannot replace the master key on {schedule.end_of(since)}. {obstacle}"
        yield warning("no_key_schedule", message, "do so by then, or set keep_old_keys_days: forever")
