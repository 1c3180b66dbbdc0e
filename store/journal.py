"""The journal: people's messages, kept for a while in a scope that uses promotion or capture."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..scopes.caller import Caller
from .claims.stance import mentions
from .records import RecordStore, RecordType
from .text.durations import DAY
from .text.prefilter import Cues

_WORTH_READING = 0.25


@dataclass(frozen=True)
class Message:
    """One person's message in the journal."""

    key: str  # its record key: the turn's id, or for a backfill something that repeats for the same row
    text: str
    at: float
    by: Caller
    confidential: bool = False  # its author asked for confidence, in it or just before


JOURNAL = RecordType("journal", Message)


def record(record_store: RecordStore, message: Message, days: int, facts: Iterable[int] = ()) -> None:
    """Add a message to the journal, to expire `days` after it was sent.

    `facts` are those that were made from the message. Erasing one erases the message, however it was worded.
    """
    expires = message.at + days * DAY
    if expires > record_store.now:
        record_store.records(JOURNAL).put(message.key, message, facts=facts, owner=message.by.person, expires=expires)


def drop_mentions(record_store: RecordStore, texts: Sequence[str]) -> None:
    """Delete each message that mentions one of these texts, whether it states, denies or asks it."""
    journal = record_store.records(JOURNAL)
    cues = {} if journal.is_empty() else {text: Cues(text) for text in texts}
    for message in journal:
        signed = f"{message.by.author_name or ''} {message.text}"
        near = (text for text in texts if cues[text].share_in(signed) >= _WORTH_READING)
        if any(mentions(text, message.text, message.by.author_name) for text in near):
            journal.delete(message.key)
