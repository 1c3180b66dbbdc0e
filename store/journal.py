"""The journal: people's messages, kept for a while in a scope that uses promotion or capture."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pydantic_core import from_json

from ..scopes.caller import Caller, Person
from .records import RecordStore, RecordType
from .text.durations import DAY


@dataclass(frozen=True)
class Message:
    """One person's message in the journal."""

    key: str  # its record key: the turn's id, or for a backfill something that repeats for the same row
    text: str
    at: float
    by: Caller
    confidential: bool = False  # its author asked for confidence, in it or just before


class Speaker(NamedTuple):
    """The part of a message's caller that a search needs."""

    author_id: str | None = None
    author_name: str | None = None


class Words(NamedTuple):
    """The part of a message that a search needs. It is read several times as fast as the whole."""

    key: str
    text: str
    by: Speaker


class _WordsType(RecordType[Words]):
    def parse(self, plain: bytes) -> Words:
        message = from_json(plain, cache_strings="keys")
        by = message["by"]
        return Words(message["key"], message["text"], Speaker(by.get("author_id"), by.get("author_name")))


JOURNAL = RecordType("journal", Message)
JOURNAL_WORDS = _WordsType("journal", Words)  # only for reading
_CLOSED = RecordType("journal_closed", int)  # by person, who is named only by a keyed hash


def record(record_store: RecordStore, message: Message, days: int, facts: Iterable[int] = ()) -> None:
    """Add a message to the journal, to expire `days` after it was sent.

    `facts` are those that were made from the message. Erasing one erases the message, however it was worded.
    """
    expires = message.at + days * DAY
    if expires > record_store.now:
        journal = record_store.records(JOURNAL)
        journal.put(
            message.key, message, facts={*facts, *journal.ties(message.key)}, owner=message.by.person, expires=expires
        )


def close_to(record_store: RecordStore, person: Person, erasures: int) -> None:
    """Keep out the words of this person's turns that began before the store had counted so many erasures."""
    record_store.records(_CLOSED).put(person.key, erasures, expires=record_store.now + DAY)


def is_closed_to(record_store: RecordStore, person: Person, erasures: int) -> bool:
    """Return whether the person opted out or was erased after a turn that began at this count of erasures."""
    return (record_store.records(_CLOSED).get(person.key) or 0) > erasures
