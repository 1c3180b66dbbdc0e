"""People's own words, kept for a while in a scope that is promoted or captures."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..scopes.caller import Caller
from .claims.stance import mentions
from .records import Shelf, Shelves


@dataclass(frozen=True)
class Message:
    key: str  # its key on the shelf: the turn's id, or for a backfill something that repeats for the same row
    text: str
    at: float
    by: Caller


JOURNAL = Shelf("journal", Message)


def record(shelves: Shelves, message: Message, days: int) -> None:
    expires = message.at + days * 86400
    if expires > shelves.now:
        shelves.records(JOURNAL).put(message.key, message, owner=message.by.person, expires=expires)


def drop_mentions(shelves: Shelves, texts: Sequence[str]) -> None:
    """Remove each message that carries one of these texts, in whatever mood."""
    journal = shelves.records(JOURNAL)
    for message in journal:
        if any(mentions(text, message.text, message.by.author_name) for text in texts):
            journal.delete(message.key)
