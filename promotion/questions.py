"""To be written."""

from dataclasses import dataclass

from ..scopes.caller import Caller
from ..scopes.scope import Grant
from ..store.store import Store
from .shared import Shared


@dataclass(frozen=True)
class Question:
    key: str
    prompt: str  # ready for the recall block


def next_question(shared: Shared, store: Store, caller: Caller) -> Question | None:
    """On recall's path, with the home store open for reading: about 0.1 ms when there is none."""
    return None


def mark_delivered(shared: Shared, store: Store, question: Question) -> None:
    """After the turn that showed it, inside a write transaction."""


def review_scope(shared: Shared, grant: Grant, caller: Caller, words: str | None) -> None:
    """After each turn, with no store open: work out this scope's questions. Creates no file; mostly a no-op."""
