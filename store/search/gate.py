"""Whether a message asks for anything that a fact holds.

Words are weighed by their rarity in the language, not in the store, so three facts are judged like thousands.
"""

import numpy as np

from .match import REAL_MATCH, Shortlist
from .query import Flags, Floats, Role, Search

_THRESHOLD = 1.2
_TUNED_COVERAGE = 0.3
# At 1 the evidence would be the share of the clause matched; at 0, the amount matched.
_SHARE_POWER = 0.6
_LEAST_RARITY = 1.4
# What a word is worth when only a neighbour holds it, and a date's word when the fact is of that date.
_IN_NEIGHBOUR = 0.4
_OF_DATE = 0.6
# The rarity added for a fact about the clause's subject, or about the asker.
_ABOUT = 0.6
# Beside an answer may stand facts that cover this share of what it covers.
_COMPANY = 0.75


def admitted(found: Shortlist, search: Search, min_coverage: float) -> Flags:
    """The facts for automatic recall: none, unless one of them answers a clause of the message."""
    member = np.zeros((len(search.clauses), len(search.rarity)))
    for row, clause in enumerate(search.clauses):
        member[row, clause.places] = 1.0
    weight = member * np.maximum(search.rarity, _LEAST_RARITY)
    # Facts seldom spell out a date, so missing one costs less.
    asked = (weight @ (1 - 0.5 * search.date_words))[:, None]
    handicap = np.array([[clause.handicap] for clause in search.clauses])

    real = (member @ (found.matched >= REAL_MATCH) > 0) & found.allowed
    around = np.maximum(_IN_NEIGHBOUR * found.nearby, _OF_DATE * search.date_words[:, None] * found.dated)
    about = np.maximum(member @ found.held[Role.SUBJECT], found.own)
    evidence = (weight @ np.maximum(found.matched, around) + _ABOUT * about) / (asked + handicap) ** _SHARE_POWER
    coverage = np.minimum(weight @ found.matched / asked, 1.0)

    strictness = min(min_coverage / _TUNED_COVERAGE, 1.0)
    if min_coverage > _TUNED_COVERAGE:
        real &= coverage >= min_coverage - 1e-9
    answers = real & (evidence >= _threshold(found) * strictness)
    best = (coverage * real).max(1, keepdims=True)
    # In a large scope a vague answer is often not the right one, so it gets more company.
    floor = strictness * _COMPANY * np.where(found.large, best**3, best)
    keep = answers.any(1, keepdims=True) & real & ((coverage >= floor) | (answers & found.large))
    return np.asarray(keep.any(0))


def _threshold(found: Shortlist) -> Floats:
    """A long fact, and a fact among many, is likelier to match by accident."""
    crowd = (min(found.searched, 1000) / 250) ** 0.04
    threshold: Floats = _THRESHOLD * crowd * ((found.facts["length"] + 1) / 10) ** 0.1
    return threshold
