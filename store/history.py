"""Pure functions that change a fact's history. Each returns a new fact."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import Any, Literal

from ..scopes.errors import InputError
from .fact import Fact, Status, Version, Vote, clamp


def change(fact: Fact, new: Version, trust: float) -> Fact:
    """Record a real change: `new` is true from now on, or from its `valid_from`. An ended fact resumes."""
    old = fact.latest
    _ensure_order(old.valid_from if fact.live else old.valid_to if old.exact_end else old.valid_from, new.valid_from)
    if fact.live:
        fact = _close(fact, "changed", new.recorded_at)
    fact = _append(fact, replace(new, replaces=old.number))
    return replace(_reset_for_new_text(fact, trust), keywords=())


def correct(fact: Fact, new: Version, trust: float) -> Fact:
    """Record a correction: `new` replaces the latest version, which was never true."""
    old = fact.latest
    start = new.valid_from or old.valid_from
    _ensure_order(start, old.valid_to)
    if before := _predecessor(fact):
        _ensure_order(before.valid_from, new.valid_from)
    writer = old if new.text == old.text else new  # fixing a date does not change the author
    corrected = replace(
        old,
        text=new.text,
        origin=new.origin or old.origin,
        by=writer.by,
        via=writer.via,
        recorded_at=new.recorded_at,
        valid_from=start,
        replaces=old.number,
    )
    fact = _append(_close(fact, "corrected", new.recorded_at), corrected)
    return fact if new.text == old.text else _reset_for_new_text(fact, trust)


def end(fact: Fact, now: float, today: date, valid_to: date | None) -> Fact:
    """Record that the fact is no longer true. Without `valid_to`, it is only known to have ended by today."""
    if not fact.live:
        raise InputError("ended", f"Fact {fact.id} has ended already. Use revert to undo that.")
    _ensure_order(fact.latest.valid_from, valid_to)
    return _close(fact, "ended", now, valid_to=valid_to or today, exact_end=valid_to is not None)


def merge_into(fact: Fact, target: int, now: float, today: date) -> Fact:
    """Close the fact as a merged copy of the fact `target`."""
    return replace(_close(fact, "merged", now, valid_to=today, exact_end=True), merged_into=target, merged_from=())


def revert(fact: Fact, now: float) -> Fact:
    """Undo the last end, change or correction. There is no redo."""
    last = fact.latest
    if not fact.live:
        return _reopen(fact, last, now)
    before = fact.history.numbered(last.replaces)
    if before is None:
        raise InputError("nothing_to_revert", f"Fact {fact.id} has no earlier version. Use end or forget.")
    fact = _close(fact, "corrected", now)
    if before.status == "ended":
        return fact
    if before.status == "changed":
        fact = replace(fact, keywords=())  # they were given for the text that is undone
    return _align_previous_end(
        _reset_for_new_text(_reopen(fact, before, now), fact.trust if before.trust is None else before.trust)
    )


def unmerge(fact: Fact, now: float) -> Fact:
    """Make a merged copy a live fact again."""
    return replace(_reopen(fact, fact.latest, now), merged_into=None)


def without(fact: Fact, numbers: Collection[int], now: float, today: date) -> Fact:
    """Return the fact without these versions. Removing the latest does not make the one before it true again."""
    kept = replace(fact, versions=tuple(version for version in fact.versions if version.number not in numbers))
    if fact.latest.number not in numbers:
        return kept
    status: Status = "ended" if fact.merged_into is None else "merged"
    closed = _close(kept, status, now, valid_to=kept.latest.valid_to or today)
    return replace(_reset_for_new_text(closed, fact.trust), keywords=(), tags="")


def without_votes(fact: Fact, votes: Collection[Vote]) -> Fact:
    """Return the fact as if these of its votes had not been cast."""
    if not votes:
        return fact
    return replace(
        fact,
        trust=clamp(fact.trust - sum(vote.moved for vote in votes)),
        helpful=max(0, fact.helpful - sum(vote.helpful for vote in votes)),
        votes=tuple(vote for vote in fact.votes if vote not in votes),
    )


def standing(version: Version, day: date) -> Literal["holds", "start unknown", "end inexact"] | None:
    """Return whether a version held on a day, or why that cannot be told. Its interval is [valid_from, valid_to)."""
    if version.status == "corrected" or day < (version.valid_from or day) or day >= (version.valid_to or date.max):
        return None
    if version.valid_from is None and day < version.recorded_on:
        return "start unknown"
    if version.valid_to and not version.exact_end and day > version.recorded_on:
        return "end inexact"
    return "holds"


def as_of(fact: Fact, day: date) -> list[tuple[Version, str]]:
    """Return the version that held on a day; failing that, each one that may have."""
    found = [(version, verdict) for version in fact.versions if (verdict := standing(version, day))]
    return [(version, str(verdict)) for version, verdict in found if verdict == "holds"][-1:] or list(found)


def _ensure_order(earlier: date | None, later: date | None) -> None:
    if earlier and later and later < earlier:
        raise InputError("bad_dates", f"The dates are out of order: {later} is before {earlier}. See history.")


def _replace_version(fact: Fact, version: Version) -> Fact:
    return replace(fact, versions=fact.history.putting(version))


def _close(fact: Fact, status: Status, now: float, **interval: Any) -> Fact:
    closed = replace(fact.latest, status=status, closed_at=now, trust=fact.trust, **interval)
    return replace(_replace_version(fact, closed), updated_at=now)


def _reopen(fact: Fact, version: Version, now: float) -> Fact:
    opened = replace(version, status="current", valid_to=None, exact_end=False, closed_at=None, trust=None)
    return replace(_replace_version(fact, opened), updated_at=now)


def _append(fact: Fact, version: Version) -> Fact:
    numbered = replace(version, number=fact.versions[-1].number + 1)
    return _align_previous_end(replace(fact, versions=fact.history.putting(numbered), updated_at=version.recorded_at))


def _predecessor(fact: Fact) -> Version | None:
    return next(islice(fact.history.held(), 1, None), None)


def _align_previous_end(fact: Fact) -> Fact:
    """Make a changed version end where the latest one starts."""
    before, start = _predecessor(fact), fact.latest.valid_from
    if before is None or before.status != "changed":
        return fact
    return _replace_version(
        fact, replace(before, valid_to=start or fact.latest.recorded_on, exact_end=start is not None)
    )


def _reset_for_new_text(fact: Fact, trust: float) -> Fact:
    """Reset the trust, counts, votes, confirmations, citations and refusal that belonged to the old text."""
    kept = None if fact.kept == "refused" else fact.kept
    return replace(fact, trust=trust, retrievals=0, helpful=0, votes=(), confirmations=(), citations=(), kept=kept)
