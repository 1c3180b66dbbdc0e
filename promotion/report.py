"""The report of a nightly run. Its lines hold only counts, as they go to the diary and the scheduled job's output."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any

from ..scopes.errors import BulkheadError, describe

_MAX_ALERTS = 12
_WORDING = {
    "unagreed": "nobody has agreed",
    "min_days": "waiting for another day",
    "min_authors": "waiting for another person",
    "max_share": "over their share",
}


@dataclass(frozen=True)
class Alert:
    """A problem to tell the owner about. A `fault` is sent on every nightly run until it is fixed."""

    code: str
    message: str
    fault: bool = False


@dataclass(frozen=True)
class StoreCount:
    """The counts for one store. If it cannot be opened, only the label and the error code are set."""

    label: str
    kind: str | None = None
    promoted: bool | None = None
    facts: int | None = None
    new: int | None = None
    error: str | None = None


@dataclass(frozen=True)
class Promoted:
    """A fact that the run published."""

    id: str
    target: str
    action: str  # "add", or "join" for a further source of an entry
    text: str


@dataclass(frozen=True)
class Retracted:
    """A source that the run withdrew from an entry."""

    store: str
    reason: str  # "delisted", "destroyed" or "changed"
    outcome: str  # "removed", "kept" or "lost", as in Retraction


@dataclass
class Report:
    """The results of one nightly run."""

    day: date
    dry_run: bool = False
    stores: list[StoreCount] = field(default_factory=list)
    promotions: list[Promoted] = field(default_factory=list)
    retractions: list[Retracted] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)
    held: Counter[str] = field(default_factory=Counter)  # facts of promoted stores, by the gate that holds them
    unagreed: Counter[str] = field(default_factory=Counter)  # those of them that at most one person has said
    care: Counter[str] = field(default_factory=Counter)
    judge: Counter[str] = field(default_factory=Counter)
    usage: dict[str, dict[str, int]] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)  # what to call the keys of `usage`
    quiet: bool = False
    topics: set[str] = field(default_factory=set)  # of the alerts; one that the last run also had is not new

    @property
    def failed(self) -> bool:
        """Return whether any alert is a fault."""
        return any(alert.fault for alert in self.alerts)

    @property
    def added(self) -> int:
        """Return how many entries the run wrote."""
        return sum(each.action == "add" for each in self.promotions)

    @property
    def removed(self) -> int:
        """Return how many entries the run took out."""
        return sum(each.outcome == "removed" for each in self.retractions)

    def alert(self, code: str, message: str, *, fault: bool = False, about: Iterable[str] | None = None) -> None:
        """Add an alert. Its topics (`about`, or else the message) decide whether it is new since the last run."""
        self.alerts.append(Alert(code, message, fault))
        self.topics.update(f"{code} {topic}" for topic in ([message] if about is None else about))

    @contextmanager
    def alert_on_error(self, what: str) -> Iterator[None]:
        """Turn an exception into an alert, so that the nightly run continues."""
        try:
            yield
        except Exception as error:
            self.fault(what, error)

    def fault(self, what: str, error: Exception) -> None:
        """Add a fault alert for an exception, without quoting stored text."""
        code = error.code if isinstance(error, BulkheadError) else "internal"
        self.alert(code, f"{what}: {describe(error)}", fault=True)

    def as_json(self) -> dict[str, Any]:
        """Return the report as a JSON-serialisable dict."""
        lists = {name: list(map(asdict, getattr(self, name))) for name in ("promotions", "retractions", "alerts")}
        stores = [{k: v for k, v in vars(store).items() if k != "error" or v} for store in self.stores]
        counts = {name: dict(+getattr(self, name)) for name in ("held", "care", "judge")}
        flags = {"dry_run": self.dry_run, "quiet": self.quiet}
        return {"day": self.day.isoformat(), **flags, "stores": stores, **lists, **counts, "usage": self.usage}

    def lines(self) -> list[str]:
        """Return the report as lines of text."""
        stores, added, removed = self.stores, self.added, self.removed
        lines = [
            f"Stores: {len(stores)}, of which {sum(bool(store.promoted) for store in stores)} promoted. "
            f"Facts: {sum(store.facts or 0 for store in stores)}, "
            f"of which {sum(store.new or 0 for store in stores)} new.",
            f"Entries added: {added}. Retracted: {removed}. "
            f"Sources added: {len(self.promotions) - added}, withdrawn: {len(self.retractions) - removed}.",
            _format_counts("Held back", self.held - self.unagreed + Counter(unagreed=self.unagreed.total())),
            _format_counts("Care", self.care),
            _format_counts("Judge", self.judge),
            " ".join(_format_usage(self.titles.get(name, name), use) for name, use in self.usage.items()),
            *(f"Alert: {alert.message}" for alert in self.alerts[:_MAX_ALERTS]),
        ]
        if len(self.alerts) > _MAX_ALERTS:
            lines.append(f"And {len(self.alerts) - _MAX_ALERTS} more alerts: see `bulkhead doctor`.")
        return list(filter(None, lines))


def _format_usage(title: str, use: dict[str, int]) -> str:
    return f"{title[0].upper()}{title[1:]}: {use['chars']} of {use['limit']} characters."


def _format_counts(title: str, counts: Counter[str]) -> str:
    parts = [f"{_WORDING.get(name, name.replace('_', ' '))} {count}" for name, count in sorted(counts.items()) if count]
    return f"{title}: {', '.join(parts)}." if parts else ""
