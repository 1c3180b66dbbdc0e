"""Whether a fact speaks of its own author, as "I", "my" or "the user", or by leaving its subject out."""

from collections.abc import Sequence
from functools import cache

import regex

from ..digests.phrases import Phrases, entries, fold
from ..text.memo import reusable
from ..text.words import Word, words
from .languages import data
from .reading import read
from .subjects import NOTE_OPENINGS, is_note_on_somebody, speaks_of_author

# A title or a quotation has a speaker of its own, and the I of "World War I" is a number.
_NOT_THE_AUTHOR = regex.compile(
    r""" "[^"]{1,200}" | [“„«「][^“”„«»「」]{1,200}[”“»」]
       | (?<=\b(?:Phase|Part|Level|Grade|Class|Type|Division|War|Volume|Chapter|Stage|Room|Group)\ )I\b""",
    regex.VERBOSE,
)


def is_about_author(fact: str, found: Sequence[Word] | None = None) -> bool:
    """Return whether the fact says something of whoever wrote it. `found` are its words, if they are at hand."""
    # Few facts have such a word at all, and the full reading is slow.
    cued = any(anywhere or start == 0 for start, _, anywhere in _cues().find(fold(fact)))
    return (cued or any(word.me for word in found or words(fact))) and _speaks_of_author(fact)


@reusable
def _speaks_of_author(fact: str) -> bool:
    reading = read(_NOT_THE_AUTHOR.sub("…", fact))
    return speaks_of_author(reading) or (reading.language == "en" and is_note_on_somebody(reading))


@cache
def _cues() -> Phrases[bool]:
    """Return the words that may point to the author, and whether they do so anywhere or only at the start."""
    people = data("people")
    users = [(word, True) for listed in people.values() for word in entries(listed.get("user", ""))]
    english = ((kind, word) for kind, listed in people["en"].items() for word in entries(listed))
    openings = (word.lstrip("!") for kind, word in english if kind in NOTE_OPENINGS or word.startswith("!"))
    return Phrases((*users, *((word, False) for word in openings)))
