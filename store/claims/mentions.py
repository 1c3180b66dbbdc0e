"""Finding the messages that give away a fact, whether they state, deny, ask or quote it."""

import re
from collections.abc import Iterable

from ..digests.normalise import normalise
from ..text.prefilter import Cues
from .grammar import Role
from .lookup import Claim
from .parser import SPEAKER, UNREAL, VALUES, Reading
from .stance import is_overlong, look_up_facts

_SHORT_FACT_TERMS = 6
_SHARE, _LOOSE_SHARE = 0.75, 0.6
_SHARE_WITH_PRONOUN, _SHARE_WITH_LONG_NUMBER = 0.5, 0.3
_WORTH_READING = 0.4


class Mentions:
    """Tests many messages against the same texts. A cheap test rules out nearly every message first."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._cues = {text: Cues(text) for text in texts}

    def are_in(self, message: str, author: str | None = None, *, loosely: bool = False) -> bool:
        """Return whether the message carries most of one of the texts. `author` is the name that "I" stands for.

        `loosely` errs towards yes. It suits the words of people who gave the fact or asked to forget it.
        """
        signed = normalise(f"{author or ''} {message}")
        near = [text for text, cues in self._cues.items() if _is_worth_reading(cues, signed)]
        if not near or is_overlong(message):
            return bool(near)
        found = zip(near, look_up_facts(near, message, author, strict=False), strict=True)
        return any(
            normalise(text) == normalise(message) or _is_carried(claim, said, author, loosely)
            for text, (claim, said) in found
        )


def _is_worth_reading(cues: Cues, folded: str) -> bool:
    if (share := cues.share_in_folded(folded)) >= _WORTH_READING:
        return True
    return share > 0 and any(number in re.sub(r"\D", "", folded) for number in cues.long_numbers)


def _is_carried(claim: Claim, text: Reading, author: str | None, loosely: bool) -> bool:
    tokens = claim.fact.tokens
    terms = [term for term in claim.terms if Role.LIGHT not in tokens[term].roles] or claim.terms
    # Repeats of a word share one list of places, which is gone through once.
    found = set[int]().union(*{id(places): places for places in claim.places.values()}.values())
    rare = any(Role.NUMBER in text.tokens[place].roles and len(text.tokens[place].key) > 3 for place in found)
    # A fact such as "office" or "a" would take half the chat with it.
    if not terms or (len(claim.terms) == 1 and not (loosely or rare)):
        return False
    missing = [term for term in terms if not claim.places[term] and term not in claim.own]
    if not missing:
        return True
    values = {term for term in terms if tokens[term].roles & VALUES}
    if values and values <= set(missing) and len(terms) <= _SHORT_FACT_TERMS:
        return False  # in a short fact, the value is what there is to forget
    share = sum(bool(claim.places[term]) for term in terms) / len(terms)
    unnamed = missing == terms[: len(missing)] and _has_pronoun(text, author)
    usual = _LOOSE_SHARE if loosely else _SHARE
    if not found or share < (_SHARE_WITH_LONG_NUMBER if rare else _SHARE_WITH_PRONOUN if unnamed else usual):
        return False
    return not any(_is_about_another(claim, term, terms, text, found) for term in missing)


def _has_pronoun(text: Reading, author: str | None) -> bool:
    """Return whether a pronoun could stand for anyone, as "I" can when the author is unknown."""
    pronouns = {Role.THEY, Role.THEIR, Role.YOU, Role.YOUR} | (set() if author else SPEAKER)
    return any(token.roles & pronouns for token in text.tokens)


def _is_about_another(claim: Claim, term: int, terms: list[int], text: Reading, found: set[int]) -> bool:
    """Return whether another subject, object or value stands where the missing term would.

    Another verb may be a synonym.
    """
    word = claim.fact.tokens[term]
    object_ = terms[-2 if text.grammar.head_final and len(terms) > 2 else -1]
    if (
        term != terms[0]
        and not word.roles & VALUES
        and (len(terms) > _SHORT_FACT_TERMS or not (word.name or term == object_))
    ):
        return False
    known = [other for other in terms if claim.places[other]]
    neighbour = min(known, key=lambda other: abs(other - term), default=term)
    step = 1 if neighbour < term else -1
    for place in claim.places[neighbour]:
        candidate = place + step
        while 0 <= candidate < len(text.tokens) and (
            Role.LIGHT in text.tokens[candidate].roles or not text.tokens[candidate].content
        ):
            candidate += step
        if (
            not 0 <= candidate < len(text.tokens)
            or candidate in found
            or text.tokens[candidate].clause != text.tokens[place].clause
        ):
            return False
        roles = text.tokens[candidate].roles
        if roles & (UNREAL | {Role.QUIT}) or roles & VALUES != word.roles & VALUES:
            return False
        if roles & SPEAKER and not claim.known_author:
            return False
    return True
