"""Converting holographic's rows to a Fact, fixing what its older releases left inconsistent. It does no I/O."""

import hashlib
import json
import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Any, get_args

from ....scopes.caller import Caller
from ....store.fact import Fact, Origin, Status, Version

_KEYWORDS = "\nkeywords: "
_STATUSES, _ORIGINS = get_args(Status), get_args(Origin)


class Row(dict[str, Any]):
    """A database row. A column that the file's schema version lacks reads as None."""

    def __missing__(self, column: str) -> None:
        return None


@dataclass(frozen=True)
class Converter:
    """The converter of one holographic file's rows to facts."""

    label: str  # tells this file's facts from the same ones in another chat's file
    now: float
    day: Callable[[float], date]

    def fact(self, fact_id: int, row: Row | None, history: Sequence[tuple[Row, Caller | None]]) -> Fact | None:
        """Build a fact from its row and history, or return None if it has no text. Only a current fact has a `row`."""
        history = [(each, by) for each, by in history if to_text(each["content"])]
        numbers = {each["version_id"]: number for number, (each, _) in enumerate(history, 1)}
        versions = [self._version(n, each, by, numbers) for n, (each, by) in enumerate(history, 1)]
        times = [time for version in versions for time in (version.recorded_at, version.closed_at or 0)]
        updated = max(times, default=self.now)
        if row is not None and to_text(row["content"]):
            created = self.moment(row["created_at"], min(filter(None, times), default=self.now))
            updated = self.moment(row["updated_at"], max(times, default=created))
            versions = self._reconcile(versions, row, updated)
            # A fact's age is its first version's. `recorded_on` keeps the day on which that text surely held.
            if versions[0].via == "legacy":
                versions[0] = replace(versions[0], recorded_at=min(created, versions[0].recorded_at))
        elif not versions:
            return None
        # The text is part of it, so that two files that merely number their facts alike do not collide.
        uid = hashlib.sha256(json.dumps([self.label, fact_id, versions[0].text]).encode()).hexdigest()[:16]
        fact = Fact(id=fact_id, uid=uid, versions=tuple(versions), trust=0, updated_at=updated)
        last = history[fact.latest.number - 1][0] if row is None else row
        tags, keywords = _tags_and_keywords(to_text(last["tags"]))
        trust = _parse_trust(last["trust_score"])
        return replace(
            fact,
            trust=0.5 if trust is None else trust,
            category=sys.intern(to_text(last["category"]) or "general"),
            tags=tags,
            keywords=keywords,
            retrievals=to_count(last["retrieval_count"]),
            helpful=to_count(last["helpful_count"]),
        )

    def moment(self, value: object, otherwise: float) -> float:
        """Parse a stored time as seconds since the epoch, or return `otherwise` if it is not valid."""
        try:
            when = datetime.fromisoformat(to_text(value))
            at = when.replace(tzinfo=when.tzinfo or UTC).timestamp()
        except ValueError:
            at = value if isinstance(value, int | float) and value < self.now else 0
        return at if 0 < at < 2**33 else otherwise

    def _version(self, number: int, row: Row, by: Caller | None, numbers: dict[object, int]) -> Version:
        at, ends = self.moment(row["recorded_at"], self.now), _parse_date(row["valid_to"])
        return Version(
            number=number,
            text=to_text(row["content"]),
            recorded_at=at,
            recorded_on=_parse_date(row["recorded_on"]) or self.day(at),
            status=sys.intern(row["status"]) if row["status"] in _STATUSES else "ended",  # type: ignore[arg-type]
            origin=row["src_origin"] if row["src_origin"] in _ORIGINS else None,
            by=by,
            via=sys.intern(to_text(row["src_via"]) or "legacy"),
            valid_from=_parse_date(row["valid_from"]),
            valid_to=ends,
            exact_end=bool(ends and row["valid_to_exact"]),
            closed_at=self.moment(row["closed_at"], 0) or None,
            replaces=numbers.get(row["supersedes"]) if row["supersedes"] else None,
            trust=_parse_trust(row["trust_score"]) if row["status"] != "current" else None,
        )

    def _reconcile(self, versions: list[Version], row: Row, at: float) -> list[Version]:
        """Make the history agree with the row, which a release without history may have added or edited since."""
        text, day = to_text(row["content"]), self.day(at)
        held = [version for version in versions if version.status != "corrected"][-1:]
        if held and (held[0].status, held[0].text) == ("current", text):
            return versions
        closed = [
            replace(v, status="changed", closed_at=at, valid_to=max(day, v.recorded_on), exact_end=False)
            if v.status == "current"
            else v
            for v in versions
        ]
        replaces = held[0].number if held else None
        new = Version(number=len(closed) + 1, text=text, recorded_at=at, recorded_on=day, via="legacy")
        return [*closed, replace(new, replaces=replaces)]


def to_text(value: object) -> str:
    """Convert a column's value to stripped text. SQLite lets any column hold any type."""
    return (value.decode(errors="replace") if isinstance(value, bytes) else "" if value is None else str(value)).strip()


def to_count(value: object) -> int:
    """Convert a column's value to a whole number, or to 0 if it is not one."""
    text = to_text(value)
    return int(text) if text.isdecimal() and len(text) < 20 else 0


def _parse_trust(value: object) -> float | None:
    return min(1.0, max(0.0, value)) if isinstance(value, int | float) and math.isfinite(value) else None


def _parse_date(value: object) -> date | None:
    try:
        return date.fromisoformat(to_text(value)[:10]) if value else None
    except ValueError:
        return None


def _tags_and_keywords(column: str) -> tuple[str, tuple[str, ...]]:
    tags, found, keywords = f"\n{column}".rpartition(_KEYWORDS)
    if not found:
        return column, ()
    return tags.strip(), tuple(dict.fromkeys(filter(None, map(str.strip, keywords.split(",")))))
