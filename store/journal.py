"""People's own words, kept for a while in a scope that is promoted or captures."""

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
    key: str  # its key on the shelf: the turn's id, or for a backfill something that repeats for the same row
    text: str
    at: float
    by: Caller
    confidential: bool = False  # its author asked for confidence, in it or just before


JOURNAL = RecordType("journal", Message)


def record(record_store: RecordStore, message: Message, days: int, facts: Iterable[int] = ()) -> None:
    """`facts` are those that were made from the message. It goes with them, however they were worded."""
    expires = message.at + days * DAY
    if expires > record_store.now:
        record_store.records(JOURNAL).put(message.key, message, facts=facts, owner=message.by.person, expires=expires)


def drop_mentions(record_store: RecordStore, texts: Sequence[str]) -> None:
    """Remove each message that carries one of these texts, in whatever mood."""
    journal = record_store.records(JOURNAL)
    cues = {} if journal.is_empty() else {text: Cues(text) for text in texts}
    for message in journal:
        signed = f"{message.by.author_name or ''} {message.text}"
        near = (text for text in texts if cues[text].share_in(signed) >= _WORTH_READING)
        if any(mentions(text, message.text, message.by.author_name) for text in near):
            journal.delete(message.key)
