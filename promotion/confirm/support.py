"""The support needed to confirm a fact, and the records that back a published fact after its messages expire."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from ...scopes.caller import Person
from ...scopes.scope import Scope
from ...store.journal import JOURNAL
from ...store.records import RecordType
from ...store.store import Store, id_in
from ..ledger import LedgerSource
from ..policy import Policy
from ..settings import ChatStores
from .consent import consents_to
from .verdicts import OF_ONE_PERSON, Evidence

HOURS_APART = 8  # so that midnight does not make two days of one conversation


@dataclass(frozen=True)
class Support:
    """The number of distinct days and authors on which a fact was stated."""

    days: int
    authors: int

    @classmethod
    def of(cls, said: Iterable[tuple[Person | None, date, float | None]]) -> "Support":
        """Count days and authors from (person, local day, time if known) tuples.

        Unknown authors count as one, and not as a second beside a known one, who may be the same person.
        """
        moments = sorted(said, key=lambda moment: (moment[1], moment[2] or 0))
        days: list[tuple[date, float | None]] = []
        for _, day, at in moments:
            last_day, last_at = days[-1] if days else (None, None)
            if day != last_day and (at is None or last_at is None or at - last_at >= HOURS_APART * 3600):
                days.append((day, at))
        known = {person for person, _, _ in moments if person}
        return cls(len(days), len(known) or int(bool(moments)))

    @classmethod
    def needed(cls, settings: ChatStores, scope: Scope) -> "Support":
        """Return the support that the settings require in this scope."""
        return cls(settings.min_days, 1 if scope.kind in OF_ONE_PERSON else settings.min_authors)

    def reaches(self, needed: "Support") -> bool:
        """Return whether there are at least the needed days and authors."""
        return self.days >= needed.days and self.authors >= needed.authors


@dataclass(frozen=True)
class Ground:
    """The latest days on which one person stated a published fact.

    It never expires, but is deleted when they are erased.
    """

    ref: str
    days: tuple[date, ...]
    person: Person | None = None
    times: tuple[tuple[date, float], ...] = ()  # the first and the last statement of each day; format 1 has none

    @property
    def moments(self) -> list[tuple[Person | None, date, float | None]]:
        """Return the statements as (person, day, time) tuples for `Support.of`."""
        untimed = set(self.days) - {day for day, _ in self.times}
        return [*((self.person, day, at) for day, at in self.times), *((self.person, day, None) for day in untimed)]

    def adding(self, day: date, at: float, most_days: int) -> "Ground":
        """Return a copy with one more statement, keeping only the latest `most_days` days."""
        days = tuple(sorted({*self.days, day})[-most_days:])
        today = [at, *(time for other, time in self.times if other == day)]
        others = (pair for pair in self.times if pair[0] != day)
        timed = day not in self.days or len(today) > 1
        times = {*others, *([(day, min(today)), (day, max(today))] if timed else [])}
        return replace(self, days=days, times=tuple(sorted(pair for pair in times if pair[0] in days)))


GROUNDS = RecordType("ground", Ground)


def grounds_of(store: Store, ref: str) -> list[Ground]:
    """Return the saved grounds of one version of a fact."""
    return [ground for ground in store.records(GROUNDS).about(id_in(ref)) if ground.ref == ref]


def latest_statements(policy: Policy, rows: Iterable[Evidence], days: int) -> list[Evidence]:
    """Return the few statements that can become grounds: each person's first and last of their latest days."""
    said: defaultdict[Person | None, defaultdict[date, list[Evidence]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(rows, key=lambda row: row.at):
        said[row.person][policy.day(row.at)].append(row)
    latest = (of_a_day for own in said.values() for of_a_day in list(own.values())[-_days_kept(days) :])
    return [row for of_a_day in latest for row in (of_a_day[0], of_a_day[-1])]


def new_grounds(policy: Policy, store: Store, ref: str, rows: Iterable[Evidence], days: int) -> list[Ground]:
    """Return the grounds that these statements add to or renew, if their messages are still there."""
    known = {ground.person: ground for ground in grounds_of(store, ref)}
    grounds = dict(known)
    for row in sorted(rows, key=lambda row: -row.at):
        ground = grounds.get(row.person) or Ground(ref, (), row.person)
        longer = ground.adding(policy.day(row.at), row.at, _days_kept(days))
        if longer != ground and store.records(JOURNAL).get(row.message):
            grounds[row.person] = longer
    return [ground for ground in grounds.values() if ground != known.get(ground.person)]


def keep(store: Store, grounds: Iterable[Ground]) -> None:
    """Save the grounds whose facts are still current."""
    for ground in grounds:
        if store.current(ground.ref):
            key = f"{ground.ref} {ground.person.key if ground.person else ''}"
            store.records(GROUNDS).put(key, ground, facts=[id_in(ground.ref)], owner=ground.person)


def is_supported(store: Store, source: LedgerSource) -> bool:
    """Return whether a ledger source is still valid.

    The version must be current, its chat must allow publishing it, and the people who have not been erased must have
    confirmed it and consented.
    """
    fact = store.current(source.ref)
    if fact is None or fact.kept or len(consents_to(store, source.ref)) < source.consents:
        return False
    said = Support.of(moment for ground in grounds_of(store, source.ref) for moment in ground.moments)
    return source.forced or (not fact.is_inference and said.reaches(Support(source.days, source.authors)))


def _days_kept(needed: int) -> int:
    # Of any two days in a row one may be too close to count, so twice as many are kept as are needed.
    return 2 * max(needed, 1)
