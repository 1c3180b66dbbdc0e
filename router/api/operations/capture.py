"""Capturing on the operator's schedule, and its report."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...admin.capture_sweep import sweep_stores
from ...admin.selectors import scope_named
from ...core.runtime import Runtime

_COUNTS = (
    *("stores", "messages", "calls", "added", "inferred", "changed", "ended"),
    *("known", "unsupported", "refused", "over_cap", "skipped", "failed", "pending", "set_aside"),
)


@dataclass(frozen=True)
class CaptureReport:
    """What a pass of capture did. It holds no remembered text.

    Attributes:
        counts: every count that `bulkhead capture --json` prints, such as "added" and "pending".
        quiet: nothing needs the operator. A failure that the next pass may get past is an alert, but still quiet.
    """

    counts: Mapping[str, int]
    alerts: tuple[str, ...]
    quiet: bool


def run_capture(runtime: Runtime, scope: str | None, *, idle_minutes: int, retry: bool) -> CaptureReport:
    """Capture in one store or in all, and report the counts."""
    only = None if scope is None else scope_named(runtime, scope, existing=True)
    sweep = sweep_stores(runtime, only, idle=idle_minutes * 60, retry=retry)
    counts = {name: sweep.counts[name] for name in _COUNTS}
    alerts = [f"{stores} store(s): {problem}" for problem, stores in sweep.problems.items()]
    if counts["set_aside"]:
        alerts.append(
            f"{counts['set_aside']} message(s) are set aside. Check the model, then run `bulkhead capture --retry`."
        )
    quiet = not (sweep.needs_operator or (counts["failed"] and counts["set_aside"]))
    return CaptureReport(counts, tuple(alerts), quiet)
