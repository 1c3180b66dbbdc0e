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
from ....api.operations.overview import Overview
from ....api.operations.recent import FEW_STORES, Recent
from ....api.remote.sign_ins import Notice
from ....hermes.install import checks
from ..rendering import plural
from ..visit import Done, Page, View, Visit, done

_DAYS = 14


@dataclass(frozen=True)
class _Health:
    """What takes a pass over every store. Each finding comes with its level."""

    findings: Sequence[tuple[str, Problem]]
    waiting: int
    at: float


def page_for(admin: Admin) -> Page:
    """Return the overview, with the place where it keeps a large home's last check."""
    health = Recent(partial(_examine, admin))
    actions = {"check": _check, "fix": _fix, "nightly": _run_night}
    return Page("overview", partial(_show, health), {name: partial(act, health) for name, act in actions.items()})


def _show(health: Recent[_Health], visit: Visit) -> View:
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


def _check(health: Recent[_Health], visit: Visit) -> Done:
    return done(f"Checked: {plural(len(health.now().findings), 'finding')}.")


def _fix(health: Recent[_Health], visit: Visit) -> Done:
    fixed = visit.admin.doctor(fix=True, extra_check=checks.examine_if_used).fixed
    health.now()
    if not fixed:
        return done("Nothing could be fixed. Each finding says what to do.", good=False)
    return Done([Notice(f"Fixed: {each.message} {each.outcome}") for each in fixed])


def _run_night(health: Recent[_Health], visit: Visit) -> Done:
    report = visit.admin.nightly()
    health.now()
    return done(*report.lines(), good=not report.failed)
