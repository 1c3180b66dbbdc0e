"""Cheap tests of shared words, which spare the careful comparisons nearly every pair of texts."""

import numpy as np

from ..store.search.index import Index, largest
from ..store.search.terms import Kind, term
from ..store.text.words import words

_FACT_SHARE = 0.5  # a lower one lets several times as many pairs through, and finds next to no more statements
_ENTRY_SHARE = 0.33  # entries are few, and a missed conflict is costly
_MOST_FACTS = 40
LONGEST_ENTRY = 10_000  # of an entry far over the host's limit, only the start is analysed


def stems_of(text: str) -> frozenset[str]:
    return frozenset(word.stem for word in words(text[:LONGEST_ENTRY]) if not word.stop)


def are_near(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) >= _ENTRY_SHARE * min(len(one), len(other))


def facts_near(index: Index, text: str, author: str | None = None) -> list[int]:
    """The facts with enough of their words in the text, nearest first. "I" brings the author's name."""
    found = words(text)
    said = {stem for word in found if not word.stop for stem in (word.stem, *word.variants)}
    rows, shared = np.unique(index.find([term(Kind.STEM, stem) for stem in said])[1], return_counts=True)
    if author and len(rows):
        named = index.find([term(Kind.STEM, stem) for stem in stems_of(author) - said])[1]
        shared = shared + np.isin(rows, named)
    shares = shared / np.maximum(index.facts["length"][rows], 1)
    best = largest(shares, _MOST_FACTS)
    ids: list[int] = index.facts["id"][rows[best[shares[best] >= _FACT_SHARE]]].tolist()
    return ids
