"""What it takes to confirm a fact, and what a published one rests on after its messages have expired."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from ..scopes.caller import Person
from ..scopes.scope import Scope
from ..store.journal import JOURNAL
from ..store.records import Shelf
from ..store.store import Store, id_in
from .evidence import OF_ONE_PERSON, Evidence
from .ledger import Source
from .settings import ChatStores
from .shared import Shared


@dataclass(frozen=True)
class Support:
    days: int
    authors: int

    @classmethod
    def of(cls, said: Iterable[tuple[Person | None, date]]) -> "Support":
        """Unknown authors count as one, and not as a second beside a known one, who may be the same person."""
        pairs = set(said)
        known = {person for person, _ in pairs if person}
        return cls(len({day for _, day in pairs}), len(known) or int(bool(pairs)))

    @classmethod
    def needed(cls, settings: ChatStores, scope: Scope) -> "Support":
        return cls(settings.min_days, 1 if scope.kind in OF_ONE_PERSON else settings.min_authors)

    def reaches(self, needed: "Support") -> bool:
        return self.days >= needed.days and self.authors >= needed.authors


@dataclass(frozen=True)
class Ground:
    """The latest days on which one person stated a published fact. It never expires, but goes when they are erased."""

    ref: str
    days: tuple[date, ...]
    person: Person | None = None


GROUNDS = Shelf("ground", Ground)


def grounds_of(store: Store, ref: str) -> list[Ground]:
    return [ground for ground in store.records(GROUNDS).about(id_in(ref)) if ground.ref == ref]


def new_grounds(shared: Shared, store: Store, ref: str, rows: Iterable[Evidence], days: int) -> list[Ground]:
    """The grounds that these statements add to or renew, if their messages are still there."""
    known = {ground.person: ground for ground in grounds_of(store, ref)}
    said = defaultdict(set, {person: set(ground.days) for person, ground in known.items()})
    for row in sorted(rows, key=lambda row: -row.at):
        day, theirs = shared.day(row.at), said[row.person]
        adds = day not in theirs and (len(theirs) < days or day > sorted(theirs)[-days])
        if adds and store.records(JOURNAL).get(row.message):
            theirs.add(day)
    grounds = (Ground(ref, tuple(sorted(theirs)[-days:]), person) for person, theirs in said.items() if theirs)
    return [ground for ground in grounds if ground != known.get(ground.person)]


def keep(store: Store, grounds: Iterable[Ground]) -> None:
    for ground in grounds:
        if store.current(ground.ref):
            key = f"{ground.ref} {ground.person.key if ground.person else ''}"
            store.records(GROUNDS).put(key, ground, facts=[id_in(ground.ref)], owner=ground.person)


def stands(store: Store, source: Source) -> bool:
    """Whether the version still holds, and those who remain had said enough to confirm it."""
    fact = store.current(source.ref)
    said = Support.of((ground.person, day) for ground in grounds_of(store, source.ref) for day in ground.days)
    return fact is not None and not fact.is_inference and said.reaches(Support(source.days, source.authors))
