"""Whether a fact speaks of its own author, as "I", "my" or "the user"."""

from collections.abc import Sequence
from functools import cache

import regex

from ..digests.phrases import Phrases, entries, fold
from ..text.memo import reusable
from ..text.words import Word, words
from .languages import data
from .reading import read
from .subjects import speaks_of_author

# A title or a quotation has a speaker of its own, and the I of "World War I" is a number.
_NOT_THE_AUTHOR = regex.compile(
    r""" "[^"]{1,200}" | [“„«「][^“”„«»「」]{1,200}[”“»」]
       | (?<=\b(?:Phase|Part|Level|Grade|Class|Type|Division|War|Volume|Chapter|Stage|Room|Group)\ )I\b""",
    regex.VERBOSE,
)


def is_about_author(fact: str, found: Sequence[Word] | None = None) -> bool:
    """Return whether the fact says something of whoever wrote it. `found` are its words, if they are at hand."""
    # Few facts have such a word at all, and the full reading is slow.
    if not (any(word.me for word in found or words(fact)) or any(_user_words().find(fold(fact)))):
        return False
    return _speaks_of_author(fact)


@reusable
def _speaks_of_author(fact: str) -> bool:
    return speaks_of_author(read(_NOT_THE_AUTHOR.sub("…", fact)))


@cache
def _user_words() -> Phrases[None]:
    return Phrases((word, None) for listed in data("people").values() for word in entries(listed.get("user", "")))
