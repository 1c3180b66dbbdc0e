"""Selection of a shortlist from the postings, and measurement of what each fact on it shares with a search.

One cheap pass scores every fact that holds a term. All finer work is on the best few and their neighbours.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..text.durations import DAY
from .blocks import identity
from .index import Index, largest
from .query import Flags, Floats, Query, Role, Search

_Places = NDArray[np.intp]

# A word matched this well is a reason to return a fact; less only helps to order them.
REAL_MATCH = 0.5

_SHORTLIST = 30
_LARGE_SCOPE = 64
_NEAR_MATCH = 0.8
_RARITY_POWER = 0.8
_GRAMS = 0.5
_PHRASE = 0.3
# The weight of words outside the question, in a message that asks one.
_NON_QUESTION_WEIGHT = 0.4
# Facts are neighbours when recorded close in time in one session, at most this many facts apart.
_NEIGHBOUR_DISTANCE = 2
_NEIGHBOUR_SECONDS = 6 * 3600
_FADE = 0.85


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The best-scoring facts and their match data. The last axis of each array runs over the facts."""

    weights: Floats
    """For each word. Rare in the caller's scopes taken together, and rare in the language, weighs most."""
    facts: NDArray[np.void]
    sources: _Places
    allowed: Flags
    large: Flags
    """Whether the fact's scope is large enough to hold runs of facts on one topic."""
    held: Floats
    """For each role and each word, the shares of the terms that the fact holds."""
    weighed: Floats
    """For each role, the weights of the terms that the fact holds."""
    matched: Floats
    """For each word, how well the fact matches it, up to 1."""
    nearby: Floats
    """The same for the fact's neighbours."""
    links: list[Floats]
    """How close each fact is to the next on the list, and to the one after that."""
    dated: Flags
    """Whether the fact names a date that the search names, or was recorded about then."""
    own: Floats
    """How much the fact is about the asker, up to 1."""
    others: Flags
    """Whether the search says "I", and the fact is what somebody else said of themselves."""
    searched: int
    mean_length: float

    def neighbours(self, chosen: Flags) -> Floats:
        """Count each fact's chosen neighbours."""
        count = np.zeros(len(chosen))
        for step, link in enumerate(self.links, 1):
            count[step:] += chosen[:-step] & (link > 0)
            count[:-step] += chosen[step:] & (link > 0)
        return count


def shortlist(indexes: Sequence[Index], search: Search, query: Query) -> Shortlist | None:
    """Return the shortlist for a search, or None when no fact that the query allows holds any term."""
    found = [(source, index, *index.find(search.terms)) for source, index in enumerate(indexes) if len(index)]
    counts = np.bincount(np.concatenate([which for _, _, which, _ in found]), minlength=len(search.terms))
    searched = sum(map(len, indexes))
    weights, term_weights = _weigh(search, counts, searched)
    parts = []
    for source, index, which, rows in found:
        allowed = index.allowed(query.min_trust, query.label)
        for author in query.without_authors:
            allowed = allowed & (index.facts["author"] != identity(author))
        scores = np.where(allowed, np.bincount(rows, term_weights[which], len(index)), 0.0)
        chosen = _best_rows(index, scores, search, query)
        tallies = _tallies(search, term_weights, len(index), chosen, which, rows)
        parts.append((index.facts.take(chosen), np.full(len(chosen), source), chosen, allowed[chosen], *tallies))
    facts, sources, rows, allowed, held, weighed = (
        column[0] if len(column) == 1 else np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)
    )
    if not len(facts):
        return None
    # Naming the asker counts in full, as does their own "I". Their other facts may be about anybody.
    mine, of_author = _written_by(facts["author"], search, query), held[Role.FIRST_PERSON, 0] > 0
    # Whose "I" it is goes by the account, since anybody can take the asker's display name.
    others = of_author & ~mine & (facts["author"] != 0) & (query.asker != "")
    matched = np.where(held[: Role.NEAR].any(0), 1.0, np.minimum(held[Role.NEAR], _NEAR_MATCH))
    links = [_links(facts, sources, rows, step) for step in range(1, _NEIGHBOUR_DISTANCE + 1)]
    return Shortlist(
        weights=weights,
        facts=facts,
        sources=sources,
        allowed=allowed,
        large=np.array([len(index) >= _LARGE_SCOPE for index in indexes])[sources],
        held=held,
        weighed=weighed,
        matched=matched,
        nearby=beside(matched, links),
        links=links,
        dated=(held[Role.DATE, 0] + held[Role.AGENDA, 0] > 0) | _recorded_in(facts["at"], search),
        own=np.maximum((held[Role.ASKER, 0] > 0) & ~others, mine * (0.4 + 0.6 * of_author)),
        others=others,
        searched=searched,
        mean_length=max(sum(index.total_length for index in indexes) / searched, 1.0),
    )


def beside(values: Floats, links: list[Floats]) -> Floats:
    """Return for each fact the highest value among its neighbours, scaled by how close they are."""
    best = np.zeros(values.shape)
    for step, link in enumerate(links, 1):
        np.maximum(best[..., step:], values[..., :-step] * link, out=best[..., step:])
        np.maximum(best[..., :-step], values[..., step:] * link, out=best[..., :-step])
    return best


def standing(facts: NDArray[np.void], query: Query) -> tuple[Floats, Floats]:
    """Return the score factors for trust and for age. Each is 1 for a new fact with a trust of 0.5."""
    trust = 0.5 + facts["trust"]
    if query.half_life_days <= 0:
        return trust, np.ones(len(facts))
    half_lives = (query.now - facts["at"]) / max(DAY * query.half_life_days, 1)
    return trust, 0.5 ** np.clip(half_lives, 0, 200)


def _weigh(search: Search, counts: _Places, searched: int) -> tuple[Floats, Floats]:
    """Return the weight of each word, and of each term."""

    def idf(count: Floats | _Places) -> Floats:
        return np.log1p((searched - count + 0.5) / (count + 0.5))

    role, word = search.role, search.word
    word_rarity = (search.rarity / 3) ** _RARITY_POWER
    if asked := [place for clause in search.clauses if clause.asks for place in clause.places]:
        word_rarity *= np.where(np.bincount(asked, minlength=len(word_rarity)), 1.0, _NON_QUESTION_WEIGHT)
    holders = np.zeros(len(word_rarity))
    np.maximum.at(holders, word, counts * search.share * (role <= Role.NEAR))
    words = word_rarity * idf(holders)
    # A fact tends to hold all of a word's spellings, so they share its weight.
    spellings = np.maximum(np.bincount(word, (role < Role.NEAR) & (counts > 0)), 1)
    terms = np.where(role < Role.NEAR, (words / spellings)[word], 0.0)
    terms += idf(counts) * np.where(
        role == Role.NEAR, _GRAMS * word_rarity[word] * search.share, _PHRASE * (role == Role.PHRASE)
    )
    terms[(role == Role.DATE) | (role == Role.AGENDA)] = words.max()
    return words, terms


def _best_rows(index: Index, scores: Floats, search: Search, query: Query) -> _Places:
    """Return the rows that score best, with those around them, in order."""
    rows = np.flatnonzero(scores > 0)
    scores = scores[rows]
    size = max(_SHORTLIST, 2 * query.limit)
    if len(rows) > size:
        scores *= 0.5 + index.facts["trust"][rows]
        if search.spans:
            scores += 0.5 * scores.max() * _recorded_in(index.facts["at"][rows], search)
        if search.first_person:
            named = np.bincount(index.find(search.terms[search.role == Role.ASKER])[1], minlength=len(index))
            scores *= 1 + 0.5 * (named[rows] > 0) + 0.25 * _written_by(index.facts["author"][rows], search, query)
        if query.half_life_days > 0:
            scores *= standing(index.facts.take(rows), query)[1]
        rows = rows[largest(scores, size)]
    around = np.zeros(len(index) + 2 * _NEIGHBOUR_DISTANCE, bool)
    around[rows[:, None] + np.arange(2 * _NEIGHBOUR_DISTANCE + 1)] = True
    return np.flatnonzero(around[_NEIGHBOUR_DISTANCE:-_NEIGHBOUR_DISTANCE])


def _tallies(
    search: Search, weights: Floats, facts: int, chosen: _Places, which: _Places, rows: _Places
) -> tuple[Floats, Floats]:
    """Compute `Shortlist.held` and `Shortlist.weighed` for the chosen rows."""
    wanted = np.zeros(facts, bool)
    wanted[chosen] = True
    listed = np.flatnonzero(wanted[rows])
    which, column = which[listed], chosen.searchsorted(rows[listed])
    role, words, size = search.role[which], len(search.rarity), len(chosen)
    held = np.bincount(
        (role * words + search.word[which]) * size + column, search.share[which], Role.COUNT * words * size
    )
    weighed = np.bincount(role * size + column, weights[which], Role.COUNT * size)
    return np.asarray(held, float).reshape(Role.COUNT, words, size), np.asarray(weighed, float).reshape(
        Role.COUNT, size
    )


def _links(facts: NDArray[np.void], sources: _Places, rows: _Places, step: int) -> Floats:
    gap, session, at = rows[step:] - rows[:-step], facts["session"], facts["at"]
    together = (sources[step:] == sources[:-step]) & (gap <= _NEIGHBOUR_DISTANCE) & (session[step:] == session[:-step])
    together &= np.abs(at[step:] - at[:-step]) < _NEIGHBOUR_SECONDS
    return np.where(together, np.where(gap == 1, 1.0, _FADE), 0.0)


def _recorded_in(at: Floats, search: Search) -> Flags:
    inside = np.zeros(len(at), bool)
    for start, end in search.spans:
        inside |= (at >= start) & (at < end)
    return inside


def _written_by(authors: NDArray[np.uint32], search: Search, query: Query) -> Flags:
    written: Flags = (authors == identity(query.asker)) & (search.first_person and query.asker != "")
    return written
