"""Detection of facts about one of several: a visit, a measurement, a child. Another such fact does not deny them."""

import re

from .grammar import Role
from .match import Match
from .parser import VALUES

_YEAR = re.compile(r"(19|20)\d\d")


def is_one_of_several(match: Match, missing: list[int]) -> bool:
    """Return whether the fact is about one of several things or occasions.

    `missing` are the terms that the text replaces.
    """
    return _is_indefinite(match) or _is_of_another_time(match, missing)


def _is_indefinite(match: Match) -> bool:
    """Return whether a single-valued verb is said of "a son" rather than "the son": "Ann has a son called Max"."""
    fact = match.fact
    for verb in (term for term in match.picks if Role.SINGLE in fact[term].roles):
        nouns = [term for term in match.picks if term != verb and Role.LIGHT not in fact[term].roles]
        if verb - 1 in nouns and Role.SOME in fact[verb - 1].links:
            return True
        owns = (term for term in match.picks if fact[term].roles & {Role.LIGHT, Role.SINGLE} == {Role.LIGHT})
        if any(having < noun < verb for having in owns for noun in nouns):
            return True
    return False


def _is_of_another_time(match: Match, missing: list[int]) -> bool:
    """Return whether the dates differ, where the date says when something was so and is not itself the claim."""
    fact = match.fact
    times = [term for term in match.claim.terms if _is_time(match, term)]
    if not set(times) & set(missing) or any(Role.SINGLE in token.roles for token in fact):
        return False
    if Role.PRESENT in fact[times[0]].links or (times[0] and Role.PAST in fact[times[0] - 1].roles):
        return False  # "the wedding was in 2019"
    measured = any(
        Role.NUMBER in token.roles and term not in times and not token.prep
        for term, token in enumerate(fact)
        if term > match.subject + 1
    )
    return (measured and any(fact[term].dated for term in missing)) or _is_repeatable_past_action(match, missing)


def _is_repeatable_past_action(match: Match, missing: list[int]) -> bool:
    """Return whether the fact is a past action that can be repeated. "Was founded" and "ended" happen only once."""
    fact = match.fact
    words = [term for term in match.claim.terms if not fact[term].roles & VALUES]
    if len(words) < 3 and not any(match.is_name(fact[term]) for term in words[1:]):
        return False
    inflected = [term for term in words if Role.PAST in fact[term].endings and not match.is_name(fact[term])]
    has_auxiliary = any(Role.PAST in token.roles for token in fact)
    if match.grammar.fixed_order and inflected:
        return not (has_auxiliary and Role.PAST in fact[inflected[-1] - 1].roles) and inflected[0] != words[-1]
    if has_auxiliary or inflected:
        return True
    # Where verbs do not show their tense, only a year says that it is history.
    tense_unmarked = Role.PAST not in match.grammar.endings or not match.grammar.fixed_order
    return tense_unmarked and any(_YEAR.fullmatch(fact[term].key) for term in missing)


def _is_time(match: Match, term: int) -> bool:
    token = match.fact[term]
    # German puts a bare year where English would put an amount: "paid 2000".
    bare_year = not match.grammar.fixed_order and not token.links and bool(_YEAR.fullmatch(token.key))
    return token.dated or Role.WEEKDAY in token.roles or bare_year
