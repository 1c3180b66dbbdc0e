"""The report of a nightly run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self

from ....promotion.report import Alert, Promoted, Report, Retracted, StoreCount


@dataclass(frozen=True)
class NightlyReport:
    """What a nightly run did, or in a dry run would do. Only `promotions` holds remembered text.

    Attributes:
        held: how many facts of promoted stores each gate holds back.
        care: counts of maintenance work, such as expired facts.
        judge: counts of the judge's work.
        usage: the `chars` and the `limit` of each shared file.
        quiet: nothing happened that the operator needs to hear of.
        failed: one of the alerts is a fault.
    """

    day: date
    dry_run: bool
    stores: tuple[StoreCount, ...]
    promotions: tuple[Promoted, ...]
    retractions: tuple[Retracted, ...]
    alerts: tuple[Alert, ...]
    held: Mapping[str, int]
    care: Mapping[str, int]
    judge: Mapping[str, int]
    usage: Mapping[str, Mapping[str, int]]
    quiet: bool
    failed: bool
    _report: Report = field(repr=False, compare=False)

    @classmethod
    def _of(cls, report: Report) -> Self:
        return cls(
            day=report.day,
            dry_run=report.dry_run,
            stores=tuple(report.stores),
            promotions=tuple(report.promotions),
            retractions=tuple(report.retractions),
            alerts=tuple(report.alerts),
            held=+report.held,
            care=+report.care,
            judge=+report.judge,
            usage={name: dict(use) for name, use in report.usage.items()},
            quiet=report.quiet,
            failed=report.failed,
            _report=report,
        )

    def lines(self) -> list[str]:
        """Describe the run in a few sentences, with counts and alerts but no remembered text."""
        return self._report.lines()

    def as_json(self) -> dict[str, Any]:
        """Return what `bulkhead nightly --json` prints."""
        return self._report.as_json()
