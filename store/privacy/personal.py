"""Detection of whom a fact is about and what sensitive details it holds. When unsure, a fact counts as personal."""

from collections.abc import Collection
from dataclasses import dataclass

from ..text.memo import reusable
from .mentions import Mention, mentions
from .reading import read
from .sensitive import sensitive_in
from .subjects import speaks_of_author, speaks_of_unnamed


@dataclass(frozen=True)
class Concern:
    """The ways in which a fact is personal. It is false if there are none."""

    members: frozenset[str] = frozenset()
    """Those of the given display names that the fact names."""
    author: bool = False
    """It speaks of "I", "my" or "the user"."""
    others: bool = False
    """It is, or may be, about a person who is none of those."""
    sensitive: tuple[str, ...] = ()
    """Of `sensitive.KINDS`, in that order."""

    def __bool__(self) -> bool:
        return bool(self.members or self.author or self.others or self.sensitive)


def concern_of(fact: str, members: Collection[str]) -> Concern:
    """Return what makes the fact personal, if anything does. `members` are display names as platforms give them."""
    reading = read(fact)
    named = mentions(reading, members)
    found = _members(named)
    author = speaks_of_author(reading)
    others = any(mention.stranger for mention in named) or speaks_of_unnamed(reading, named)
    return Concern(found, author, others, sensitive_in(reading, bool(found) or author or others))


@reusable
def leading_name(fact: str) -> str | None:
    """Return the person's name with which the fact begins, as written."""
    reading = read(fact)
    named = mentions(reading, ())
    opening = next((token for token in reading.tokens if not token.has("title")), None)
    if named and opening and named[0].start <= opening.word.start:
        name = reading.text[named[0].start : named[0].end]
        # A Korean particle is written as part of the word.
        return opening.word.stem if reading.language == "ko" and name.startswith(opening.word.stem) else name
    return None


@reusable
def calls(name: str, text: str) -> bool:
    """Return whether the text names someone with this display name."""
    return bool(_members(mentions(read(text), (name,))))


def _members(named: list[Mention]) -> frozenset[str]:
    return frozenset[str]().union(*{mention.members for mention in named})
