"""The queue of pending questions: a store's for its chat, and the registry's for owners. It holds refs, never text."""

from dataclasses import dataclass, replace
from typing import Literal

from ..store.records import RecordStore, RecordType
from ..store.store import id_in
from ..store.text.durations import DAY

Kind = Literal["denied", "conflict", "inferred", "twins", "past", "stale", "entry", "crowded"]

# In order of urgency, with the days to wait before asking the same question again.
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
_EXPIRY_DAYS = 30


@dataclass(frozen=True)
class PendingQuestion:
    """A question about facts or a shared file, waiting to be asked or already asked."""

    kind: Kind
    about: tuple[str, ...]  # refs; for owners, a file's name and an entry's keyed hash
    at: float
    node: str = ""  # the machine whose file it is about, if there are several

    @property
    def key(self) -> str:
        """Return the key under which the question is stored."""
        return " ".join((self.kind, *self.about, *filter(None, [self.node])))

    @property
    def for_owner(self) -> bool:
        """Return whether the question is for an owner rather than a chat."""
        return self.kind in {"entry", "crowded"}

    @property
    def facts(self) -> list[int]:
        """Return the ids of the facts that the question is about."""
        return [] if self.for_owner else [id_in(ref) for ref in self.about]


WAITING = RecordType("question", PendingQuestion)
ASKED = RecordType("asked", PendingQuestion)  # `at` is when it was asked
_LAST_ASKED = RecordType("last_asked", float)


def is_new(record_store: RecordStore, doubt: PendingQuestion) -> bool:
    """Return whether the question is neither queued nor asked too recently to repeat."""
    asked = record_store.records(ASKED).get(doubt.key)
    resting = asked is not None and record_store.now - asked.at < REST_DAYS[doubt.kind] * DAY
    return not resting and record_store.records(WAITING).get(doubt.key) is None


def add(record_store: RecordStore, doubt: PendingQuestion) -> None:
    """Queue a question, unless it is already queued or was asked recently."""
    if is_new(record_store, doubt):
        record_store.records(WAITING).put(
            doubt.key, doubt, facts=doubt.facts, expires=record_store.now + _EXPIRY_DAYS * DAY
        )


def due(record_store: RecordStore, days_between: int) -> list[PendingQuestion]:
    """Return the questions that can be asked now, most urgent first."""
    waiting = list(record_store.records(WAITING))
    last = record_store.records(_LAST_ASKED).get("") if waiting else None
    if last is not None and abs(record_store.now - last) < days_between * DAY:
        return []
    return sorted(waiting, key=lambda doubt: list(REST_DAYS).index(doubt.kind))


def delivered(record_store: RecordStore, key: str) -> None:
    """Take a question off the queue and record that it was asked."""
    if doubt := record_store.records(WAITING).get(key):
        record_store.records(WAITING).delete(key)
        note_asked(record_store, replace(doubt, at=record_store.now))
        record_store.records(_LAST_ASKED).put("", record_store.now)


def note_asked(record_store: RecordStore, doubt: PendingQuestion) -> None:
    """Record that a question was asked, so that it is not repeated too soon."""
    # A record about a fact is deleted with the fact. One about an entry needs its own expiry.
    expires = doubt.at + REST_DAYS[doubt.kind] * DAY if doubt.for_owner else None
    record_store.records(ASKED).put(doubt.key, doubt, facts=doubt.facts, expires=expires)
