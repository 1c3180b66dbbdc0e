"""A message's stance on a fact: whether it states it, denies it, or is unrelated."""

import re
from collections.abc import Iterator, Sequence

from ..digests.phrases import fold
from ..text.dates import unpin
from .grammar import Role, likeliest_language, plain, score_languages
from .lookup import Claim, Haystack
from .parser import SPEAKER, UNREAL, VALUES, Reading, read
from .verdict import Stance, verdict

__all__ = ["Stance", "mentions", "own_words", "stance", "stances"]

_REPLY = re.compile(r'\A\s*\[Replying to[^"\n]{0,80}"(?:.*"\](?=\n\n)|.*?"\]|.*)', re.DOTALL)
_VOICE = re.compile(r'\[The user sent a voice message[^"\]]{0,60}"([^\]]*)"\]')
_SHORT_FACT_TERMS = 6
_MAX_MESSAGE_LENGTH = 25_000


def stance(fact: str, message: str, author: str | None = None) -> Stance:
    """Return a message's stance on one fact.

    `author` is the display name that "I" stands for. Quoted text counts neither for nor against.
    """
    return stances([fact], message, author)[0]


def stances(facts: Sequence[str], message: str, author: str | None = None) -> list[Stance]:
    """Return the stance of one message on each fact. The message is read once for each language among them."""
    if _is_overlong(message):
        return [Stance.UNRELATED] * len(facts)
    return [verdict(claim, text) for claim, text in _look_up_facts(facts, own_words(message), author)]


def mentions(fact: str, message: str, author: str | None = None) -> bool:
    """Return whether the message carries the fact's content in any mood, even quoted. When unsure, return True."""
    if _is_overlong(message):
        return True
    ((claim, text),) = _look_up_facts([fact], message, author, strict=False)
    tokens = claim.fact.tokens
    terms = [term for term in claim.terms if Role.LIGHT not in tokens[term].roles] or claim.terms
    if not terms:
        return fold(fact).strip() in fold(message) and bool(fact.strip())
    missing = [term for term in terms if not claim.places[term] and term not in claim.own]
    if not missing:
        return True
    values = {term for term in terms if tokens[term].roles & VALUES}
    if values and values <= set(missing) and len(terms) <= _SHORT_FACT_TERMS:
        return False  # in a short fact, the value is what there is to forget
    found = {place for places in claim.places.values() for place in places}
    share = sum(bool(claim.places[term]) for term in terms) / len(terms)
    unnamed = missing == terms[: len(missing)] and _has_pronoun(text, author)
    rare = any(Role.NUMBER in text.tokens[place].roles and len(text.tokens[place].key) > 3 for place in found)
    if not found or share < (0.3 if rare else 0.5 if unnamed else 0.6):
        return False
    return not any(_is_about_another(claim, term, terms, text, found) for term in missing)


def _is_overlong(message: str) -> bool:
    # One ligature can unfold into eighteen letters.
    return len(message) > _MAX_MESSAGE_LENGTH or len(plain(message)) > _MAX_MESSAGE_LENGTH


def own_words(message: str) -> str:
    """Return the message without the host's quote in front of it, and with a voice message as its transcript."""
    return _VOICE.sub(r"\1", _REPLY.sub("", message))


def _look_up_facts(
    facts: Sequence[str], message: str, author: str | None, strict: bool = True
) -> Iterator[tuple[Claim, Reading]]:
    message = unpin(message)
    message_votes = score_languages(message)
    haystacks: dict[str, Haystack] = {}
    for fact in map(unpin, facts):
        fact_votes = score_languages(fact)
        grammar = likeliest_language(message_votes + fact_votes + fact_votes)
        if grammar.language not in haystacks:
            name = read(author, grammar).tokens if author else []
            haystacks[grammar.language] = Haystack(read(message, grammar, strict), name)
        haystack = haystacks[grammar.language]
        yield Claim.sought(read(fact, grammar, strict), haystack), haystack.reading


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
