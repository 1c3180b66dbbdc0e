"""Ranking and the relevance filter with the built-in model, whose cosines are known and so can be held to numbers."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .query import Flags, Floats

# Closeness counts as much as the words at the default `embedding_weight`.
_TUNED_WEIGHT, _TUNED_COVERAGE = 0.3, 0.3
_TUNED_FACTS, _FEWEST_FACTS, _TUNED_WORDS, _MOST_WORDS = 200, 10, 5, 12
# In a longer message the model sees mostly what is not asked, so it cannot overrule the words.
_LONG_MESSAGE = 24
_WHOLE_MATCH = 0.66  # the word score of a fact that holds all of a message
_WEAK_MATCH = 0.5
_LARGE_SCOPE = 64
_NEARLY_AS_CLOSE = 0.08
_LEAST_IN_A_SEARCH = 0.6  # of what automatic recall needs


@dataclass(frozen=True)
class Constants:
    """The fitted numbers. `benchmarks/fit_gate.py` refits them."""

    threshold: float = 0.76
    """What closeness and the weighted word score must add up to."""
    word_weight: float = 0.73
    length_bonus: float = 0.19
    """A longer message says more than any one fact, so it needs less."""
    small_scope_penalty: float = 0.06
    """In a small scope the mean vector says little, so a shared name still counts as closeness."""
    unadmitted_penalty: float = 0.12
    """For a fact that the words alone would not recall."""
    alone: float = 0.455
    """The closeness that needs no words, among 200 facts. It rises with their number, as chance does."""
    shared_name_penalty: float = 0.2
    other_name_penalty: float = 0.27


FITTED = Constants()


@dataclass(frozen=True, eq=False)
class Candidates:
    """The facts that the words or the model found for a message."""

    words: Floats
    """Each fact's word score, from 0 up to nearly 1."""
    closeness: Floats
    """NaN for a fact that has no vector yet."""
    admitted: Flags
    """Whether the words alone would recall it."""
    searched: int
    asked_words: int


def scores(found: Candidates, weight: float) -> tuple[Floats, Floats]:
    """Return what the words and the meaning add to each fact's rank."""
    odds = found.words / (1 - found.words)
    words = odds / max(odds.max(initial=0), _WEAK_MATCH)
    # A fact that has no vector yet is taken to be as close as its words suggest.
    best = np.nan_to_num(found.closeness).max(initial=0)
    closeness = np.where(np.isnan(found.closeness), words * best, found.closeness)
    return (1 - weight) / (1 - _TUNED_WEIGHT) * words, max(weight, 1e-6) / _TUNED_WEIGHT * closeness


def is_close(found: Candidates, named: NDArray[np.int_], floor: float | None, fitted: Constants = FITTED) -> Flags:
    """Return which facts are close enough to be recalled with no word in common.

    `named` is 1 where a fact has a name that the message has, -1 where it lacks them all, and 0 if there is none. The
    model puts Peter's birthday close to Lena's, and also all that is said of Lena close together.
    """
    penalty = (named > 0) * fitted.shared_name_penalty + (named < 0) * fitted.other_name_penalty
    close: Flags = found.closeness - penalty >= (_chance(found, fitted) if floor is None else floor)
    return close


def admit(found: Candidates, close: Flags, min_coverage: float, fitted: Constants = FITTED) -> Flags:
    """Return a mask of the facts for automatic recall. It admits none unless one answers the message."""
    length = math.log(min(max(found.asked_words, 1), _MOST_WORDS) / _TUNED_WORDS)
    smallness = max(math.log10(_TUNED_FACTS / max(found.searched, 1)), 0)
    needed = fitted.threshold - fitted.length_bonus * length + fitted.small_scope_penalty * smallness
    evidence = found.closeness + fitted.word_weight * found.words - fitted.unadmitted_penalty * ~found.admitted
    matching = found.admitted if min_coverage > _TUNED_COVERAGE else found.words > 0
    certain = np.isnan(found.closeness) | (found.words >= _WHOLE_MATCH) | (found.asked_words > _LONG_MESSAGE)
    agreed = matching & (evidence >= needed * min(min_coverage / _TUNED_COVERAGE, 1.0))
    answers: Flags = close | agreed | (found.admitted & certain)
    if not answers.any():
        return answers
    # In a large scope the best answer is often not the right one, so more facts are admitted with it.
    as_close = found.closeness >= np.nan_to_num(found.closeness[answers], nan=1).max() - _NEARLY_AS_CLOSE
    kept: Flags = answers | found.admitted | ((found.searched >= _LARGE_SCOPE) & (matching | as_close))
    return kept


def is_related(found: Candidates, floor: float | None) -> Flags:
    """Return a mask of the facts for an explicit search."""
    least = _LEAST_IN_A_SEARCH * _chance(found, FITTED) if floor is None else floor
    related: Flags = (found.words > 0) | (found.closeness >= least)
    return related


def _chance(found: Candidates, fitted: Constants) -> float:
    return fitted.alone * math.sqrt(math.log(max(found.searched, _FEWEST_FACTS), _TUNED_FACTS))
