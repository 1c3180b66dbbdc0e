"""The overview: health, the last nights, the shared files, and what waits."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial

from .....scopes.errors import BulkheadError
from ....api.admin import Admin
from ....api.operations.doctor import Problem
from ....api.operations.kept_result import FEW_STORES, KeptResult
from ....api.operations.overview import Overview
from ....api.remote.sign_ins import Notice
from ....hermes.install import checks
from ..rendering import plural
from ..visit import Answer, Done, Page, Preview, View, Visit, done

_DAYS = 14
_NIGHT = (
    "It publishes the confirmed facts that need no approval, and retracts entries whose chat is no longer promoted.",
    "It erases the messages, and the facts under `retention_days`, that have expired.",
    "It goes by config.yaml. Do not run it for a bot that passes its own settings.",
)
_DAMAGED = "A damaged store's chat goes on with what can be saved. The rest is kept only if it is in a file."


@dataclass(frozen=True)
class _Health:
    """What takes a pass over every store. Each finding comes with its level."""

    findings: Sequence[tuple[str, Problem]]
    waiting: int
    at: float


def page_for(admin: Admin) -> Page:
    """Return the overview, with the place where it keeps a large home's last check."""
    health = KeptResult(partial(_examine, admin))
    views = {"fix": partial(_fix, health), "nightly": partial(_run_night, health)}
    return Page("overview", partial(_show, health), {"check": partial(_check, health)}, views)


def _show(health: KeptResult[_Health], visit: Visit) -> View:
    admin, stores, overview, nights = visit.admin, None, None, []
    with suppress(BulkheadError):  # the health check names the cause, and its fix
        stores = admin.scopes.list(limit=0, cached=True)
        overview = admin.overview()
        nights = _by_day(overview, datetime.now(admin.timezone).date())
    found = health.lately() if stores and stores.total > FEW_STORES else health.now()
    return View("overview", {"stores": stores, "overview": overview, "nights": nights, "health": found})


def _by_day(overview: Overview, today: date) -> list[tuple[date, object]]:
    """Return each of the last days with its counts, so that a night that never ran shows as a gap."""
    counts = {night.day: night for night in overview.nights}
    days = (today - timedelta(ago) for ago in reversed(range(_DAYS)))
    return [(day, counts.get(day.isoformat())) for day in days] if counts else []


def _examine(admin: Admin) -> _Health:
    found, waiting = admin.doctor(extra_check=checks.examine_if_used), 0
    with suppress(BulkheadError):
        waiting = len(admin.promotions.list(pending=True).promotions)
    findings = [*(("Problem", each) for each in found.problems), *(("Warning", each) for each in found.warnings)]
    return _Health(findings, waiting, time.time())


def _check(health: KeptResult[_Health], visit: Visit) -> Done:
    return done(f"Checked: {plural(len(health.now().findings), 'finding')}.")


def _fix(health: KeptResult[_Health], visit: Visit) -> Answer:
    found = [each.message for _, each in health.now().findings if each.fixable]
    effects = ["This repairs what is quoted above, as `bulkhead doctor --fix` does.", _DAMAGED]
    if not found:
        return done("Nothing is left that can be fixed from here.")
    if plan := visit.unconfirmed(Preview("Fix these?", "Fix", effects, found, destroys=False)):
        return plan
    fixed = visit.admin.doctor(fix=True, extra_check=checks.examine_if_used).fixed
    health.now()
    if not fixed:
        return done("Nothing could be fixed. Each finding says what to do.", good=False)
    return Done([Notice(f"Fixed: {each.message} {each.outcome}") for each in fixed])


def _run_night(health: KeptResult[_Health], visit: Visit) -> Answer:
    if plan := visit.unconfirmed(Preview("Run the night now?", "Run the night", _NIGHT, destroys=False)):
        return plan
    report = visit.admin.nightly()
    health.now()
    return done(*report.lines(), good=not report.failed)
