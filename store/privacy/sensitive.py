"""Detection of details that are harmful if they spread, by pattern or by listed words that occur together."""

from functools import cache

import regex

from ..text.patterns import compiled, expand
from .languages import data
from .reading import Reading, Token

KINDS = ("contact", "address", "health", "money", "employment", "access code", "hiding place")


def sensitive_in(reading: Reading, about_person: bool) -> tuple[str, ...]:
    """Return the kinds of sensitive detail in the fact.

    Listed words for health, money and work count only in a fact about a person.
    """
    text = _shape("harmless").sub(" ", reading.text)
    found = {kind for kind in ("address", "money") if _shape(kind).search(text)}
    if _shape("contact").search(_shape("money").sub(" ", text)):
        found.add("contact")
    for tokens in _statements(reading):
        kinds = {kind for token in tokens for kind in token.kinds}
        if about_person:
            found |= kinds.intersection(KINDS)
        if _gives_access(tokens, kinds, reading.text[tokens[0].word.start : tokens[-1].word.end + 1]):
            found.add("access code")
        if "valuable" in kinds and "kept" in kinds:
            found.add("hiding place")
    return tuple(kind for kind in KINDS if kind in found)


def _statements(reading: Reading) -> list[list[Token]]:
    """Split the tokens into sentences, keeping a label and what follows its colon together."""
    found: list[list[Token]] = []
    for token in reading.tokens:
        if not found or (token.first and ":" not in token.gap):
            found.append([])
        found[-1].append(token)
    return found


def _gives_access(tokens: list[Token], kinds: set[str], text: str) -> bool:
    text = _shape("harmless").sub(" ", text)
    if kinds & {"password", "code", "lock"} and _shape("code").search(text):
        return True
    if "password" in kinds or {"code", "lock"} <= kinds:
        # A rule about passwords gives none away.
        return not any(token.has("rule", "duty") and not token.has("password") for token in tokens) or any(
            token.word.zipf < 3 for token in tokens
        )
    return "code" in kinds and bool(_shape("short_code").search(text))


@cache
def _shape(name: str) -> regex.Pattern[str]:
    return compiled(expand(data("shapes")[name], data("shapes"), {}))
