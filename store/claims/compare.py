"""Comparison of two remembered texts: whether they make the same claim, or claims that cannot both hold."""

from dataclasses import dataclass

from ..digests.phrases import fold
from ..text.casing import differ_in_case
from ..text.dates import find_dates, pinned_only, unpin
from ..text.memo import reusable
from ..text.words import words
from .assertion_rules import is_dated
from .grammar import Role, likeliest_language, score_languages
from .lookup import Claim, Haystack
from .parser import SPEAKER, TENSES, UNREAL, VALUES, Reading, read
from .verdict import Stance, verdict


@dataclass(frozen=True)
class Likeness:
    """The result of comparing two texts."""

    overlap: float
    """The share of their content words that the two have in common, from 0 to 1."""
    same: bool
    """One claim in other words, with nothing added or substituted."""
    conflict: bool
    """One subject and matter, but the opposite polarity or another number, date or single value."""


def compare(a: str, b: str) -> Likeness:
    """Return how much two texts overlap, and whether they make the same claim or conflict."""
    # Two "tomorrow"s can be different days; but where only one is pinned, the word is all they share.
    plain = pinned_only if (unpin(a) != a) == (unpin(b) != b) or _has_date(unpin(a) + " " + unpin(b)) else unpin
    grammar = likeliest_language(score_languages(f"{a} {b}"))
    first, second = read(plain(a), grammar), read(plain(b), grammar)
    claims = Claim.sought(first, Haystack(second), True), Claim.sought(second, Haystack(first), True)
    found = [bool(claim.places[term]) for claim in claims for term in claim.terms]
    verdicts = {verdict(claims[0], second), verdict(claims[1], first)}
    whole = all(
        claim.places[term] or claim.fact.tokens[term].roles & (VALUES | {Role.LIGHT}) == {Role.LIGHT}
        for claim in claims
        for term in claim.terms
    )
    same = plain(a) == plain(b) or (whole and verdicts == {Stance.SUPPORTS} and not differ_in_case(a, b))
    return Likeness(sum(found) / max(len(found), 1), same, not same and Stance.DENIES in verdicts)


def is_preference(text: str) -> bool:
    """Return whether a text states a lasting taste or trait, rather than a passing wish or one occasion."""
    tokens = _read(text).tokens
    passing = UNREAL | TENSES | {Role.QUIT}
    liking = [token for token in tokens[1:] or tokens if Role.LIKES in token.roles and Role.PAST not in token.endings]
    return (
        bool(liking or (tokens and Role.LIKES in tokens[0].roles))
        and not any(token.roles & passing for token in tokens[: tokens.index(liking[0]) if liking else 0])
        and not is_dated(text)
    )


def is_about_its_author(fact: str, message: str) -> bool:
    """Return whether only the fact's author can restate it.

    That is so when the fact says "I", or says "the user" where the message does not.
    """
    selves = [token.text.split()[-1] for token in _read(fact).tokens if token.roles & SPEAKER]
    return bool(selves) and (any(word.me for word in words(fact)) or any(text not in fold(message) for text in selves))


def _has_date(text: str) -> bool:
    return any(named.day for named in find_dates(fold(text)))


@reusable
def _read(text: str) -> Reading:
    text = unpin(text)
    return read(text, likeliest_language(score_languages(text)))
