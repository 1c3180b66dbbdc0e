"""The relevance filter, which decides whether a message asks for anything that a fact holds.

Words are weighed by their rarity in the language, not in the store, so three facts are judged like thousands.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from .match import REAL_MATCH, Shortlist
from .query import Flags, Floats, Role, Search

_TUNED_COVERAGE = 0.3


@dataclass(frozen=True)
class Constants:
    """The gate's fitted numbers. `benchmarks/fit_gate.py` refits them."""

    threshold: float = 1.22
    share_power: float = 0.6
    """At 1 the evidence would be the share of the clause matched; at 0, the amount matched."""
    min_rarity: float = 1.4
    in_neighbour: float = 0.4
    """What a word is worth when only a neighbour holds it."""
    of_date: float = 0.6
    """What a date's word is worth when the fact is of that date."""
    subject_bonus: float = 0.6
    """The rarity added for a fact about the clause's subject, or about the asker."""
    relative_coverage: float = 0.75
    """Other facts are admitted with an answer if they reach this share of its coverage."""
    large_coverage: float = 0.3
    """The same in a large store, of the cube of its coverage."""
    size_power: float = 0.04
    """How fast the threshold rises with the number of facts."""
    length_power: float = 0.1
    """How fast it rises with the length of a fact."""


FITTED = Constants()
Stop = Literal["no_match", "coverage", "evidence", "better_answer", "other_author"]


@dataclass(frozen=True)
class Verdict:
    """What the gate made of one fact, in the clause that suits it best. `stop` is None if it is admitted."""

    stop: Stop | None
    evidence: float
    needed: float
    coverage: float


class _Weighing(NamedTuple):
    """The steps of a decision. `needed` is for each fact, and the others for each clause and fact."""

    matches: Flags
    real: Flags
    evidence: Floats
    needed: Floats
    coverage: Floats
    keep: Flags


def admit(found: Shortlist, search: Search, min_coverage: float, fitted: Constants = FITTED) -> Flags:
    """Return a mask of the facts for automatic recall: answers to a clause of the message, or the events of a day."""
    keep: Flags = (found.held[Role.AGENDA, 0] > 0) & found.allowed
    if search.clauses:
        keep |= _answers(found, search, min_coverage, fitted).keep.any(0)
    if search.first_person and (keep & (found.own == 1)).any():
        # Once the asker's own fact answers "I", what others said of themselves is noise, unless they are named too.
        keep &= ~found.others | found.held[Role.ENTITY].any(0)
    return keep


def explain(found: Shortlist, search: Search, min_coverage: float) -> list[Verdict | None]:
    """Return each fact's verdict. There is none for a message that only asks what a day holds."""
    if not search.clauses:
        return [None] * len(found.facts)
    admitted, steps = admit(found, search, min_coverage), _answers(found, search, min_coverage, FITTED)
    verdicts: list[Verdict | None] = []
    for fact, needed in enumerate(steps.needed.tolist()):
        ranks = (steps.evidence[:, fact], steps.matches[:, fact], steps.real[:, fact], steps.keep[:, fact])
        at = (np.lexsort(ranks)[-1], fact)
        failed: dict[Stop, object] = {
            "other_author": steps.keep[at],
            "no_match": not steps.matches[at],
            "coverage": not steps.real[at],
            "evidence": steps.evidence[at] < needed,
            "better_answer": True,
        }
        stop = None if admitted[fact] else next(name for name, fails in failed.items() if fails)
        verdicts.append(Verdict(stop, float(steps.evidence[at]), needed, float(steps.coverage[at])))
    return verdicts


def _answers(found: Shortlist, search: Search, min_coverage: float, fitted: Constants) -> _Weighing:
    """Find the facts that answer a clause, and those that cover nearly as much of it."""
    member, optional = np.zeros((2, len(search.clauses), len(search.rarity)))
    for row, clause in enumerate(search.clauses):
        member[row, clause.places] = optional[row, clause.optional] = 1.0
    rarity = np.maximum(search.rarity, fitted.min_rarity)
    weight = member * rarity
    extra = (optional * rarity) @ (found.matched == 1)
    # Facts seldom spell out a date, so missing one costs less.
    asked = (weight @ (1 - 0.5 * search.date_words))[:, None] + extra
    handicap = np.array([[clause.handicap] for clause in search.clauses])

    matches = real = (member @ (found.matched >= REAL_MATCH) > 0) & found.allowed
    around = np.maximum(fitted.in_neighbour * found.nearby, fitted.of_date * search.date_words[:, None] * found.dated)
    about = fitted.subject_bonus * np.maximum(member @ found.held[Role.SUBJECT], found.own)
    evidence = (weight @ np.maximum(found.matched, around) + extra + about) / (asked + handicap) ** fitted.share_power
    coverage = np.minimum((weight @ found.matched + extra) / asked, 1.0)

    strictness = min(min_coverage / _TUNED_COVERAGE, 1.0)
    if min_coverage > _TUNED_COVERAGE:
        real = matches & (coverage >= min_coverage - 1e-9)
    needed = _threshold(found, fitted) * strictness
    answers = real & (evidence >= needed)
    best = (coverage * real).max(1, keepdims=True)
    # In a large scope a vague answer is often not the right one, so more facts are admitted with it.
    floor = strictness * np.where(found.large, fitted.large_coverage * best**3, fitted.relative_coverage * best)
    keep = answers.any(1, keepdims=True) & real & ((coverage >= floor) | (answers & found.large))
    return _Weighing(matches, real, evidence, needed, coverage, keep)


def _threshold(found: Shortlist, fitted: Constants) -> Floats:
    """Return each fact's evidence threshold. A long fact, or one among many, is likelier to match by accident."""
    size_factor = (min(found.searched, 1000) / 250) ** fitted.size_power
    threshold: Floats = fitted.threshold * size_factor * ((found.facts["length"] + 1) / 10) ** fitted.length_power
    return threshold
