"""One ranking over all the scopes that a caller reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .gate import admitted
from .index import Index
from .match import REAL_MATCH, Shortlist, shortlist, standing
from .query import Flags, Floats, Query, Search, read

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
    source: int
    """The position in `indexes`."""
    fact_id: int
    score: float
    """Between 0 and 1."""
    why: Mapping[str, float]
    """What each signal adds to the score or takes from it."""


def rank(indexes: Sequence[Index], query: Query) -> list[Ranked]:
    """The best facts, best first. On a tie the earlier source wins, and then the later fact."""
    search = read(query) if query.limit > 0 and any(indexes) else None
    found = shortlist(indexes, search, query) if search else None
    if search is None or found is None:
        return []
    if query.gated:
        wanted = admitted(found, search, query.min_coverage)
        if not wanted.any():
            return []
    signals, lexical, unit = _signals(found, search)
    if not query.gated:
        wanted = _matching(found, search, lexical)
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
    whys = (np.array([*signals.values()])[:, best] * scale).T.tolist()
    rows = zip(
        found.sources[best].tolist(),
        found.facts["id"][best].tolist(),
        (totals[best] * scale).tolist(),
        whys,
        strict=True,
    )
    return [
        Ranked(source, fact_id, score, {name: part for name, part in zip(signals, why, strict=True) if part})
        for source, fact_id, score, why in rows
    ]


def _signals(found: Shortlist, search: Search) -> tuple[dict[str, Floats], Floats, float]:
    """Each signal; the sum of those from the fact's own words; and the weight of the whole search."""
    weights, held = found.weights, found.held
    brevity = 1 / (1 - _LENGTH + _LENGTH * found.facts["length"] / found.mean_length)
    own = np.array([weights.words @ found.matched, weights.grams @ held, weights.phrase @ held]) * brevity
    top = max(float(own.sum(0).max()), 1e-9)
    own /= top
    lexical = own.sum(0)
    words = weights.words / top
    signals = {
        "words": own[0],
        "n-grams": own[1],
        "phrase": own[2],
        "keywords": _TAG * words @ held[search.keywords],
        "entities": _TAG * words @ held[search.entities],
        "date": _DATE * found.dated,
        "neighbour": _NEIGHBOUR * found.beside(lexical),
        "context": _CONTEXT * words @ np.maximum(found.matched, found.beside(found.matched)),
    }
    so_far = sum(signals.values())
    signals["subject"] = _SUBJECT * so_far * held[search.subject].max(0)
    signals["asker"] = _ASKER * so_far * found.own
    return signals, lexical, float(words.sum())


def _matching(found: Shortlist, search: Search, lexical: Floats) -> Flags:
    """An explicit search: real matches, facts that name the date, and facts in the midst of strong matches."""
    best = found.matched.max(0)
    real: Flags = (best >= REAL_MATCH) | found.held[search.date].any(0)
    if len(search.rarity) > 1:
        real |= found.large & (found.neighbours(real & (lexical >= _STRONG)) + (best > 0) >= 2)
    return real
