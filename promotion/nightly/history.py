"""What the registry keeps of the nightly runs: when the last one finished, and the counts of the latest days."""

from dataclasses import dataclass, replace
from typing import Self

from ...store.records import RecordType
from ..report import Report

_DAYS_KEPT = 30


@dataclass(frozen=True)
class NightCounts:
    """One day's nightly runs. `added` and `retracted` count the entries of all of them; the rest is the last one's."""

    day: str  # as 2026-01-31
    stores: int
    facts: int
    added: int
    retracted: int
    alerts: int
    failed: bool


@dataclass(frozen=True)
class LastNight:
    """The record of when the last nightly run finished."""

    at: float = 0.0
    told: tuple[str, ...] = ()  # the topics of its alerts
    days: tuple[NightCounts, ...] = ()  # the oldest first

    def after(self, report: Report, now: float) -> Self:
        """Return the record once this run has finished too."""
        day = report.day.isoformat()
        earlier = [each for each in self.days if each.day == day]
        counts = NightCounts(
            day,
            stores=len(report.stores),
            facts=sum(store.facts or 0 for store in report.stores),
            added=report.added + sum(each.added for each in earlier),
            retracted=report.removed + sum(each.retracted for each in earlier),
            alerts=len(report.alerts),
            failed=report.failed,
        )
        days = (*(each for each in self.days if each.day != day), counts)
        return replace(self, at=now, told=tuple(report.topics), days=days[-_DAYS_KEPT:])


LAST_NIGHT = RecordType("night", LastNight)  # under "", and with several machines each one's own under its name
