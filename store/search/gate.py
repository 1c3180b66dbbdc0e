"""The relevance filter, which decides whether a message asks for anything that a fact holds.

Words are weighed by their rarity in the language, not in the store, so three facts are judged like thousands.
"""

import numpy as np

from .match import REAL_MATCH, Shortlist
from .query import Flags, Floats, Role, Search

_THRESHOLD = 1.2
_TUNED_COVERAGE = 0.3
# At 1 the evidence would be the share of the clause matched; at 0, the amount matched.
_SHARE_POWER = 0.6
_MIN_RARITY = 1.4
# What a word is worth when only a neighbour holds it, and a date's word when the fact is of that date.
_IN_NEIGHBOUR = 0.4
_OF_DATE = 0.6
# The rarity added for a fact about the clause's subject, or about the asker.
_SUBJECT_BONUS = 0.6
# Other facts are admitted with an answer if they reach this share of its coverage.
_RELATIVE_COVERAGE = 0.75


def admit(found: Shortlist, search: Search, min_coverage: float) -> Flags:
    """Return a mask of the facts for automatic recall. It admits none unless one answers a clause of the message."""
    member = np.zeros((len(search.clauses), len(search.rarity)))
    for row, clause in enumerate(search.clauses):
        member[row, clause.places] = 1.0
    weight = member * np.maximum(search.rarity, _MIN_RARITY)
    # Facts seldom spell out a date, so missing one costs less.
    asked = (weight @ (1 - 0.5 * search.date_words))[:, None]
    handicap = np.array([[clause.handicap] for clause in search.clauses])

    real = (member @ (found.matched >= REAL_MATCH) > 0) & found.allowed
    around = np.maximum(_IN_NEIGHBOUR * found.nearby, _OF_DATE * search.date_words[:, None] * found.dated)
    about = np.maximum(member @ found.held[Role.SUBJECT], found.own)
    evidence = (weight @ np.maximum(found.matched, around) + _SUBJECT_BONUS * about) / (
        asked + handicap
    ) ** _SHARE_POWER
    coverage = np.minimum(weight @ found.matched / asked, 1.0)

    strictness = min(min_coverage / _TUNED_COVERAGE, 1.0)
    if min_coverage > _TUNED_COVERAGE:
        real &= coverage >= min_coverage - 1e-9
    answers = real & (evidence >= _threshold(found) * strictness)
    best = (coverage * real).max(1, keepdims=True)
    # In a large scope a vague answer is often not the right one, so more facts are admitted with it.
    floor = strictness * _RELATIVE_COVERAGE * np.where(found.large, best**3, best)
    keep = answers.any(1, keepdims=True) & real & ((coverage >= floor) | (answers & found.large))
    return np.asarray(keep.any(0))


def _threshold(found: Shortlist) -> Floats:
    """Return each fact's evidence threshold. A long fact, or one among many, is likelier to match by accident."""
    size_factor = (min(found.searched, 1000) / 250) ** 0.04
    threshold: Floats = _THRESHOLD * size_factor * ((found.facts["length"] + 1) / 10) ** 0.1
    return threshold
