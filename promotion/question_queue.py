"""The queue of questions in one file: a scope's for its chat, the registry for owners. It holds refs, never text."""

from dataclasses import dataclass
from typing import Literal

from ..store.records import Shelf, Shelves
from ..store.store import id_in
from .context import DAY

Kind = Literal["denied", "conflict", "inferred", "twins", "past", "stale", "entry", "crowded"]

# In order of urgency, with the days for which a question rests once it has been put.
REST_DAYS: dict[Kind, int] = {
    "denied": 14,
    "conflict": 30,
    "crowded": 14,
    "inferred": 30,
    "twins": 180,
    "past": 90,
    "stale": 90,
    "entry": 90,
}
_WAITS_DAYS = 30


@dataclass(frozen=True)
class Doubt:
    kind: Kind
    about: tuple[str, ...]  # refs; for owners, a file's name and an entry's keyed hash
    at: float

    @property
    def key(self) -> str:
        return " ".join((self.kind, *self.about))

    @property
    def for_owner(self) -> bool:
        return self.kind in {"entry", "crowded"}

    @property
    def facts(self) -> list[int]:
        return [] if self.for_owner else [id_in(ref) for ref in self.about]


WAITING = Shelf("question", Doubt)
ASKED = Shelf("asked", Doubt)  # `at` is when it was put
_LAST_ASKED = Shelf("last_asked", float)


def is_new(shelves: Shelves, doubt: Doubt) -> bool:
    asked = shelves.records(ASKED).get(doubt.key)
    resting = asked is not None and shelves.now - asked.at < REST_DAYS[doubt.kind] * DAY
    return not resting and shelves.records(WAITING).get(doubt.key) is None


def add(shelves: Shelves, doubt: Doubt) -> None:
    if is_new(shelves, doubt):
        shelves.records(WAITING).put(doubt.key, doubt, facts=doubt.facts, expires=shelves.now + _WAITS_DAYS * DAY)


def due(shelves: Shelves, days_between: int) -> list[Doubt]:
    """The questions that could be put now, the most urgent first."""
    waiting = list(shelves.records(WAITING))
    last = shelves.records(_LAST_ASKED).get("") if waiting else None
    if last is not None and abs(shelves.now - last) < days_between * DAY:
        return []
    return sorted(waiting, key=lambda doubt: list(REST_DAYS).index(doubt.kind))


def delivered(shelves: Shelves, key: str) -> None:
    if doubt := shelves.records(WAITING).get(key):
        shelves.records(WAITING).delete(key)
        note_asked(shelves, Doubt(doubt.kind, doubt.about, shelves.now))
        shelves.records(_LAST_ASKED).put("", shelves.now)


def note_asked(shelves: Shelves, doubt: Doubt) -> None:
    # A fact's record goes with the fact. An entry's has nothing to go with.
    expires = doubt.at + REST_DAYS[doubt.kind] * DAY if doubt.for_owner else None
    shelves.records(ASKED).put(doubt.key, doubt, facts=doubt.facts, expires=expires)
