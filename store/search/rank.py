"""Ranking of facts across all the scopes that a caller reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .gate import admit
from .index import Index
from .match import REAL_MATCH, Shortlist, beside, shortlist, standing
from .query import Flags, Floats, Query, Role, Search, read

__all__ = ["Query", "Ranked", "rank"]

# BM25's length normalisation; facts are short, so it is mild.
_LENGTH = 0.15
# What each signal adds, where the best fact's own words add up to 1.
_TAG = 0.15
_NEIGHBOUR = 0.4
_CONTEXT = 0.8
_DATE = 0.8
# These two add a share of all the rest.
_SUBJECT = 0.35
_ASKER = 0.6
# A match this good can carry its neighbours into an explicit search.
_STRONG = 0.4


@dataclass(frozen=True)
class Ranked:
    """One search result."""

    source: int
    """The position in `indexes`."""
    fact_id: int
    score: float
    """Between 0 and 1."""
    why: Mapping[str, float]
    """What each signal adds to the score or takes from it."""


def rank(indexes: Sequence[Index], query: Query) -> list[Ranked]:
    """Return the best facts, best first. On a tie the earlier source wins, and then the later fact."""
    if (examined := examine(indexes, query)) is None:
        return []
    search, found = examined
    passed = admit(found, search, query.min_coverage) if query.gated else None
    if passed is not None and not passed.any():
        return []
    signals, lexical, unit = _signals(found)
    wanted = _matching(found, lexical) if passed is None else passed
    relevance = sum(signals.values(), np.zeros(len(lexical)))
    trust, age = standing(found.facts, query)
    totals = relevance * trust * age
    signals |= {"trust": relevance * (trust - 1), "age": relevance * trust * (age - 1)}

    places = np.flatnonzero(wanted & found.allowed & (totals > 0))
    # Rounded, so that the order of additions cannot decide a tie.
    ordered = np.lexsort((-places, found.sources[places], -totals[places].astype(np.float32)))
    best = places[ordered[: query.limit]]
    # A fact that matches the whole search scores about 0.7.
    scale = 1 / (totals[best] + unit)
    contributions = (np.array([*signals.values()])[:, best] * scale).T.tolist()
    rows = zip(
        found.sources[best].tolist(),
        found.facts["id"][best].tolist(),
        (totals[best] * scale).tolist(),
        contributions,
        strict=True,
    )
    return [
        Ranked(source, fact_id, score, {name: part for name, part in zip(signals, why, strict=True) if part})
        for source, fact_id, score, why in rows
    ]


def examine(indexes: Sequence[Index], query: Query) -> tuple[Search, Shortlist] | None:
    """Return the parsed query and the facts that may answer it, or None if there are none."""
    latest = [float(index.facts["at"][-1]) for index in indexes if len(index)]
    search = read(query, max(latest), indexes) if latest and query.limit > 0 else None
    found = shortlist(indexes, search, query) if search else None
    return (search, found) if search and found else None


def relevance_of(found: Shortlist) -> Floats:
    """Return each fact's score before trust and age, and before the gate."""
    return sum(_signals(found)[0].values(), np.zeros(len(found.facts)))


def _signals(found: Shortlist) -> tuple[dict[str, Floats], Floats, float]:
    """Return each signal, the sum of those from the fact's own words, and the weight of the whole search."""
    held, weighed = found.held, found.weighed
    brevity = 1 / (1 - _LENGTH + _LENGTH * found.facts["length"] / found.mean_length)
    own = np.array([found.weights @ found.matched, weighed[Role.NEAR], weighed[Role.PHRASE]]) * brevity
    # The facts of a day may share no word with the question.
    top = float(own.sum(0).max()) or float(found.weights.sum())
    own /= top
    lexical = own.sum(0)
    words = found.weights / top
    signals = {
        "words": own[0],
        "partial": own[1],
        "phrase": own[2],
        "keywords": _TAG * words @ np.minimum(held[Role.KEYWORD], 1),
        "entities": _TAG * words @ np.minimum(held[Role.ENTITY], 1),
        "date": _DATE * found.dated,
        "neighbour": _NEIGHBOUR * beside(lexical, found.links),
        "context": _CONTEXT * words @ np.maximum(found.matched, found.nearby),
    }
    so_far = sum(signals.values())
    signals["subject"] = _SUBJECT * so_far * held[Role.SUBJECT].max(0)
    signals["asker"] = _ASKER * so_far * found.own
    return signals, lexical, float(words.sum())


def _matching(found: Shortlist, lexical: Floats) -> Flags:
    """Return the mask for an explicit search: real matches, facts that name the date, and those amid strong ones."""
    best = found.matched.max(0)
    real: Flags = (best >= REAL_MATCH) | (found.held[Role.DATE, 0] > 0) | (found.held[Role.AGENDA, 0] > 0)
    if len(found.weights) > 1:
        real |= found.large & (found.neighbours(real & (lexical >= _STRONG)) + (best > 0) >= 2)
    return real
