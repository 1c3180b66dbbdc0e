"""The messages of a scope that wait for capture, and how soon the model may be asked again.

A message joins the queue only if capture was on when it was said, so an old or backfilled journal is never
read. It leaves in the transaction that stores its facts. No record here holds text.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from ...scopes.caller import Person
from ...store.journal import JOURNAL, Message
from ...store.records import RecordType
from ...store.state import State
from ...store.store import Store
from ...store.text.durations import DAY
from ..core.call import Call
from .grounding import speaker_of
from .rules import candidates

SET_ASIDE_AFTER = 3
_FIRST_RETRY_DELAY = 3600.0
_FIRST_PAUSE, _LONGEST_PAUSE = 120.0, 3600.0
_GROWTH = 4


@dataclass(frozen=True)
class QueueEntry:
    """A message that waits for capture, with its count of failed attempts."""

    key: str  # of the message in the journal
    at: float
    expires: float
    owner: Person | None = None
    failures: int = 0
    failed_at: float = 0.0
    erasures: int = 0  # the store's count when its turn began

    def predates_forget(self, state: State) -> bool:
        """Return whether it was said before a forget, and so may be the forgotten fact in other words."""
        return self.erasures < state.last_forget or self.at < state.forgot_at

    @property
    def is_set_aside(self) -> bool:
        """Return whether the message has failed often enough to be set aside."""
        return self.failures >= SET_ASIDE_AFTER

    def is_ready(self, now: float) -> bool:
        """Return whether to try the message now.

        One that was set aside is retried at times: the server may be at fault.
        """
        rest = _FIRST_RETRY_DELAY * _GROWTH ** (self.failures - SET_ASIDE_AFTER)
        return not self.is_set_aside or now >= self.failed_at + rest


@dataclass(frozen=True)
class RateState:
    """A store's rate-limit state for capture: the day's writes, and the model calls without a usable reply."""

    day: date | None = None
    written: int = 0  # on that day
    asked_at: float = 0.0
    unanswered: int = 0  # calls since the last usable reply, the one under way included

    def written_on(self, day: date) -> int:
        """Return how many facts capture wrote on that day."""
        return self.written if day == self.day else 0

    def is_paused(self, now: float) -> bool:
        """Return whether model calls are paused, after one that is under way, failed or died with its process."""
        pause = min(_FIRST_PAUSE * _GROWTH ** (min(self.unanswered, 10) - 1), _LONGEST_PAUSE)
        return self.unanswered > 0 and 0 <= now - self.asked_at < pause


QUEUE = RecordType("capture_queue", QueueEntry)
_PACE = RecordType("capture_pace", RateState)


def enqueue(call: Call, store: Store, message: Message) -> None:
    """Queue a message if capture is on for it. Call it in the transaction that journals a live message."""
    mode = call.access.policy.capture
    if mode == "model" or (mode == "rules" and candidates(message.text, speaker_of(message.by))):
        expires = message.at + call.settings.chat_stores.journal_days * DAY
        erasures = call.turn.erasures if call.turn else 0
        _put(store, QueueEntry(message.key, message.at, expires, message.by.person, erasures=erasures))


def pending(store: Store) -> int:
    """Return how many messages wait for their batch."""
    return sum(not entry.is_set_aside for entry in _waiting(store))


def set_aside(store: Store) -> int:
    """Return how many messages were in batches that kept failing."""
    return sum(entry.is_set_aside for entry in _waiting(store))


def _waiting(store: Store) -> Iterator[QueueEntry]:
    """Yield the queue's entries, except those whose message has been erased or predates a forget."""
    usable = (entry for entry in store.records(QUEUE) if not entry.predates_forget(store.state))
    return (entry for entry in usable if store.records(JOURNAL).get(entry.key))


def note_failure(store: Store, keys: Iterable[str]) -> None:
    """Count one more failed attempt for each of these messages."""
    for entry in filter(None, map(store.records(QUEUE).get, keys)):
        _put(store, replace(entry, failures=entry.failures + 1, failed_at=store.now))


def put_back(store: Store) -> None:
    """Make what was set aside pending again."""
    for entry in store.records(QUEUE):
        if entry.is_set_aside:
            _put(store, replace(entry, failures=0, failed_at=0.0))


def pace_of(store: Store) -> RateState:
    """Return the store's rate-limit state."""
    return store.records(_PACE).get("") or RateState()


def set_pace(store: Store, pace: RateState) -> None:
    """Save the store's rate-limit state."""
    store.records(_PACE).put("", pace)


def _put(store: Store, entry: QueueEntry) -> None:
    store.records(QUEUE).put(entry.key, entry, owner=entry.owner, expires=entry.expires)
