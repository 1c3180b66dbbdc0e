"""Cheap word-overlap tests that rule out nearly every pair of texts before the costly comparisons."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from ...store.claims.grammar import LANGUAGES
from ...store.digests.phrases import fold
from ...store.search.index import Index, largest
from ...store.search.terms import Kind, term
from ...store.text.dates import weekday_names
from ...store.text.numbers import find_numbers
from ...store.text.words import words

_FACT_SHARE = 0.5  # a lower one lets several times as many pairs through, and finds next to no more statements
_ENTRY_SHARE = 0.33  # entries are few, and a missed conflict is costly
_MAX_FACTS = 40
_LONGEST_NUMBER = 18
LONGEST_ENTRY = 10_000  # of an entry far over the host's limit, only the start is analysed


def stems_of(text: str) -> frozenset[str]:
    """Return the stems of a text's words, without stop words."""
    return frozenset(word.stem for word in words(text[:LONGEST_ENTRY]) if not word.stop)


def are_near(one: frozenset[str], other: frozenset[str], share: float = _ENTRY_SHARE) -> bool:
    """Return whether two texts have at least this share of the shorter one's stems in common."""
    return len(one & other) >= share * min(len(one), len(other))


def facts_near(index: Index, text: str, author: str | None = None, share: float = _FACT_SHARE) -> list[int]:
    """Return the ids of facts with enough of their words in the text, nearest first.

    The author's name counts too, as "I" stands for it.
    """
    found = [word for word in words(text) if not word.stop]
    said = {stem for word in found for stem in (word.stem, *word.variants, *_weekday_stems(word.text))}
    said.update(_number_spellings(text))
    joined = {term(Kind.VARIANT, word.stem) for word in found}  # "standup" for "stand-up"
    rows, shared = np.unique(index.find([*joined, *(term(Kind.STEM, stem) for stem in said)])[1], return_counts=True)
    if author and len(rows):
        named = index.find([term(Kind.STEM, stem) for stem in stems_of(author) - said])[1]
        shared = shared + np.isin(rows, named)
    shares = shared / np.maximum(index.facts["length"][rows], 1)
    best = largest(shares, _MAX_FACTS)
    ids: list[int] = index.facts["id"][rows[best[shares[best] >= share]]].tolist()
    return ids


def _number_spellings(text: str) -> Iterator[str]:
    """Yield other spellings of a text's numbers. The index has 25000 as one word, and 25,000 or 25 000 as two."""
    for number in find_numbers(fold(text), "en"):
        if number.value.isdecimal() and len(number.value) <= _LONGEST_NUMBER:
            yield from (number.value, *f"{int(number.value):,}".split(","))


def _weekday_stems(word: str) -> set[str]:
    """Return the stems of all the names of the weekday that a word names, in its language."""
    names = _weekday_synonyms().get(word, ())
    return {stem for name in names if len(alone := stems_of(name)) == 1 for stem in alone}


@cache
def _weekday_synonyms() -> dict[str, set[str]]:
    # They are stemmed only when they come up, or an English chat would load every language's analyser.
    found: dict[str, set[str]] = defaultdict(set)
    for language in LANGUAGES:
        names = list(weekday_names(language))
        for name, day in names:
            found[name].update(other for other, its_day in names if its_day == day)
    return dict(found)
