"""From postings to a shortlist, and what each fact on it shares with a search.

One cheap pass scores every fact that holds a term. All finer work is on the best few and their neighbours.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .blocks import FACT, identity
from .index import Index, largest
from .query import Flags, Floats, Query, Search

# A word matched this well is a reason to return a fact; less only helps to order them.
REAL_MATCH = 0.5

_SHORTLIST = 40
_LARGE = 64
_NEAR_MATCH = 0.8
_RARITY_POWER = 0.8
_GRAMS = 0.5
_PHRASE = 0.3
# The weight of words outside the question, in a message that asks one.
_CHATTER = 0.4
# Facts are neighbours when recorded in one sitting, at most this many facts apart.
_REACH = 2
_SITTING_SECONDS = 6 * 3600
_FADE = 0.85


@dataclass(frozen=True, eq=False)
class Weights:
    """Rare in the caller's scopes taken together, and rare in the language, weighs most."""

    words: Floats
    grams: Floats
    """For each term, as is `phrase`."""
    phrase: Floats


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The last axis of each array runs over the facts."""

    weights: Weights
    facts: NDArray[np.void]
    sources: NDArray[np.intp]
    allowed: Flags
    large: Flags
    """Whether the fact's scope is large enough to hold runs of facts on one topic."""
    held: Floats
    """For each term, 1 where the fact holds it."""
    matched: Floats
    """For each word, how well the fact matches it, up to 1."""
    links: list[Floats]
    """How close each fact is to the next on the list, and to the one after that."""
    dated: Floats
    """1 where the fact names a date that the search names, or was recorded about then."""
    own: Floats
    """How much the fact is about the asker, up to 1."""
    searched: int
    mean_length: float

    def beside(self, values: Floats) -> Floats:
        """For each fact, the highest value among its neighbours."""
        best = np.zeros_like(values)
        for step, link in enumerate(self.links, 1):
            np.maximum(best[..., step:], values[..., :-step] * link, out=best[..., step:])
            np.maximum(best[..., :-step], values[..., step:] * link, out=best[..., :-step])
        return best

    def neighbours(self, chosen: Flags) -> Floats:
        """For each fact, how many of its neighbours are chosen."""
        count = np.zeros(len(chosen))
        for step, link in enumerate(self.links, 1):
            count[step:] += chosen[:-step] & (link > 0)
            count[:-step] += chosen[step:] & (link > 0)
        return count


def shortlist(indexes: Sequence[Index], search: Search, query: Query) -> Shortlist | None:
    """None when no fact holds any term."""
    found = [(source, index, *index.find(search.terms)) for source, index in enumerate(indexes) if len(index)]
    counts = np.zeros(len(search.terms))
    for _, _, which, _ in found:
        counts += np.bincount(which, minlength=len(counts))
    if not counts.any():
        return None
    searched = sum(map(len, indexes))
    weights, rough = _weigh(search, counts, searched)
    parts = []
    for source, index, which, rows in found:
        allowed = index.allowed(query.min_trust, query.label)
        chosen = _best_rows(
            index, np.where(allowed, np.bincount(rows, rough[which], len(index)), 0.0), search, query
        )
        held = _held(len(counts), len(index), chosen, which, rows)
        parts.append((index.facts.take(chosen), np.full(len(chosen), source), chosen, allowed[chosen], held))
    facts, sources, rows, allowed, held = (
        column[0] if len(column) == 1 else np.concatenate(column, axis=-1)
        for column in zip(*parts, strict=True)
    )
    if not len(facts):
        return None
    return Shortlist(
        weights=weights,
        facts=facts.astype(FACT, copy=False),
        sources=sources,
        allowed=allowed,
        large=np.array([len(index) >= _LARGE for index in indexes])[sources],
        held=held,
        matched=np.maximum(np.minimum(search.exact @ held, 1.0), np.minimum(search.near @ held, _NEAR_MATCH)),
        links=[_links(facts, sources, rows, step) for step in range(1, _REACH + 1)],
        dated=np.maximum(held[search.date].max(0, initial=0.0), _recorded_in(facts["at"], search)),
        own=_own(facts, held, search, query),
        searched=searched,
        mean_length=max(sum(index.total_length for index in indexes) / searched, 1.0),
    )


def standing(facts: NDArray[np.void], query: Query) -> tuple[Floats, Floats]:
    """The factors for trust and for age. Each is 1 for a new fact of middling trust."""
    trust = 0.5 + facts["trust"]
    if query.half_life_days <= 0:
        return trust, np.ones(len(facts))
    half_lives = (query.now - facts["at"]) / (86400 * query.half_life_days)
    return trust, 0.5 ** np.clip(half_lives, 0, 200)


def _weigh(search: Search, counts: Floats, searched: int) -> tuple[Weights, Floats]:
    """The weights, and for each term its part in the first pass."""

    def idf(count: Floats) -> Floats:
        return np.log1p((searched - count + 0.5) / (count + 0.5))

    telling = (search.rarity / 3) ** _RARITY_POWER
    if asked := [place for clause in search.clauses if clause.asks for place in clause.places]:
        telling *= np.where(np.bincount(asked, minlength=len(telling)), 1.0, _CHATTER)
    words = telling * idf((np.maximum(search.exact, search.near) * counts).max(1))
    term_idf = idf(counts)
    grams = _GRAMS * (telling @ search.near) * term_idf
    phrase = np.zeros(len(counts))
    phrase[search.phrase] = _PHRASE * term_idf[search.phrase]
    # A fact tends to hold all of a word's spellings, so they share its weight.
    spellings = search.exact * (counts > 0)
    rough = grams + phrase + (words / np.maximum(spellings.sum(1), 1)) @ spellings
    rough[search.date] += words.max()
    return Weights(words, grams, phrase), rough


def _best_rows(index: Index, scores: Floats, search: Search, query: Query) -> NDArray[np.intp]:
    """The rows that score best, with those around them, in order."""
    rows = np.flatnonzero(scores > 0)
    scores = scores[rows]
    size = max(_SHORTLIST, 2 * query.limit)
    if len(rows) > size:
        scores *= 0.5 + index.facts["trust"][rows]
        if search.spans:
            scores += 0.5 * scores.max() * _recorded_in(index.facts["at"][rows], search)
        if search.first_person:
            named = np.bincount(
                index.find([search.terms[at] for at in search.asker_name])[1], minlength=len(index)
            )
            scores *= 1 + 0.5 * (named[rows] > 0) + 0.25 * _written_by(index.facts["author"][rows], query)
        if query.half_life_days > 0:
            scores *= standing(index.facts.take(rows), query)[1]
        rows = rows[largest(scores, size)]
    around = np.zeros(len(index) + 2 * _REACH, bool)
    around[rows[:, None] + np.arange(2 * _REACH + 1)] = True
    return np.flatnonzero(around[_REACH:-_REACH])


def _held(
    terms: int, facts: int, chosen: NDArray[np.intp], which: NDArray[np.intp], rows: NDArray[np.intp]
) -> Floats:
    wanted = np.zeros(facts, bool)
    wanted[chosen] = True
    listed = np.flatnonzero(wanted[rows])
    held = np.zeros((terms, len(chosen)))
    held[which[listed], chosen.searchsorted(rows[listed])] = 1.0
    return held


def _links(facts: NDArray[np.void], sources: NDArray[np.intp], rows: NDArray[np.intp], step: int) -> Floats:
    gap, session, at = rows[step:] - rows[:-step], facts["session"], facts["at"]
    together = (sources[step:] == sources[:-step]) & (gap <= _REACH) & (session[step:] == session[:-step])
    together &= np.abs(at[step:] - at[:-step]) < _SITTING_SECONDS
    return np.where(together, np.where(gap == 1, 1.0, _FADE), 0.0)


def _recorded_in(at: Floats, search: Search) -> Flags:
    inside = np.zeros(len(at), bool)
    for start, end in search.spans:
        inside |= (at >= start) & (at < end)
    return inside


def _own(facts: NDArray[np.void], held: Floats, search: Search, query: Query) -> Floats:
    """Naming the asker counts in full, as does their own "I". Their other facts may be about anybody."""
    if not search.first_person:
        return np.zeros(len(facts))
    written = _written_by(facts["author"], query) * (0.4 + 0.6 * held[search.first_person[0]])
    own: Floats = np.maximum(held[search.asker_name].max(0, initial=0.0), written)
    return own


def _written_by(authors: NDArray[np.uint32], query: Query) -> Flags:
    written: Flags = (authors == identity(query.asker)) & bool(query.asker)
    return written
