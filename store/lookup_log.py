"""The optional log of what recall and search returned, and of how that turned out. It never affects ranking."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..scopes.caller import Person
from .claims.mentions import Mentions
from .records import RecordStore, RecordType
from .text.durations import DAY

KEPT_SECONDS = 30 * DAY
MOST_OUTCOMES = 10
_MOST_ATTEMPTS = 1000


@dataclass(frozen=True)
class Emitted:
    """One fact that a lookup returned, without its text."""

    fact_id: int
    version: int
    ref: str
    store: str = ""  # the label of another store
    score: float = 0.0
    why: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Attempt:
    """One logged recall or search, with the facts that it returned."""

    id: str
    kind: str
    at: float
    erasures: int  # the home store's count at the time
    emitted: tuple[Emitted, ...] = ()
    session: str | None = None
    person: Person | None = None

    @property
    def facts(self) -> list[int]:
        """Return the ids of the returned facts that are in this store."""
        return [emitted.fact_id for emitted in self.emitted if not emitted.store]


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """Feedback on how a logged lookup turned out."""

    event_id: str
    outcome: str
    reason: str | None = None
    correction: str | None = None
    task: str | None = None
    supersedes: str | None = None
    correction_refs: tuple[tuple[int, int], ...] = ()  # facts and their versions

    @property
    def texts(self) -> list[str]:
        """Return the outcome's free text: its correction and its task."""
        return list(filter(None, (self.correction, self.task)))


@dataclass(frozen=True)
class _Filed:
    key: str
    outcome: Outcome
    speaker: str | None = None  # who "I" is in its texts


ATTEMPTS = RecordType("attempt", Attempt)
_OUTCOMES = RecordType("outcome", _Filed)


def save(record_store: RecordStore, attempts: Sequence[Attempt]) -> None:
    """Log lookups, and delete the oldest beyond the limit."""
    records = record_store.records(ATTEMPTS)
    for attempt in attempts:
        records.put(attempt.id, attempt, facts=attempt.facts, owner=attempt.person, expires=attempt.at + KEPT_SECONDS)
    records.keep_last(_MOST_ATTEMPTS)


def outcomes(record_store: RecordStore, attempt: Attempt) -> list[Outcome]:
    """Return the outcomes recorded for a lookup."""
    return [filed.outcome for filed in map(record_store.records(_OUTCOMES).get, _keys(attempt)) if filed]


def record(
    record_store: RecordStore, attempt: Attempt, outcome: Outcome, by: Person | None, speaker: str | None
) -> bool:
    """Record an outcome of a lookup. Return False if the lookup has the maximum number already."""
    records = record_store.records(_OUTCOMES)
    key = next((key for key in _keys(attempt) if records.get(key) is None), None)
    if key is not None:
        facts = (*attempt.facts, *(fact_id for fact_id, _ in outcome.correction_refs))
        records.put(key, _Filed(key, outcome, speaker), facts=facts, owner=by, expires=attempt.at + KEPT_SECONDS)
        records.keep_last(_MOST_ATTEMPTS)
    return key is not None


def texts_by(record_store: RecordStore, person: Person) -> list[str]:
    """Return the free text of all outcomes that this person recorded."""
    return [text for filed in record_store.records(_OUTCOMES).owned_by(person) for text in filed.outcome.texts]


def drop_mentions(record_store: RecordStore, texts: Sequence[str]) -> None:
    """Delete each outcome that mentions one of these texts, even if it is not tied to their facts."""
    records = record_store.records(_OUTCOMES)
    mentions = Mentions(() if records.is_empty() else texts)
    for filed in records:
        if any(mentions.are_in(said, filed.speaker, loosely=True) for said in filed.outcome.texts):
            records.delete(filed.key)


def _keys(attempt: Attempt) -> list[str]:
    return [f"{attempt.id} {number}" for number in range(MOST_OUTCOMES)]
