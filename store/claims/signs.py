"""Comparison of the symbols, emoji and modal verbs of a fact with those of the words that match it."""

from itertools import groupby

from .grammar import Role
from .match import Match
from .parser import Reading


def signs_agree(match: Match) -> bool:
    """Return whether the fact and the matched text have the same symbols, modal verbs and emoji.

    Over 5 (">") is not under 5 or just 5, and "can" is not "must". A text may add other emoji, but not lack one.
    """
    fact, text, tokens = match.claim.fact, match.text, match.tokens
    # Signs beyond an unmatched word belong to that word.
    start = tokens[match.before[-1]].span[1] if match.before else match.clauses[0].span[0]
    end = tokens[match.after[0]].span[0] if match.after else match.clauses[-1].span[1]
    fact_signs, text_signs = _signs(fact, fact.clauses[0].span[0], fact.clauses[-1].span[1]), _signs(text, start, end)
    if text_signs[:1] == ["can"] != fact_signs[:1] and any(Role.NOT in token.roles for token in fact.tokens):
        del text_signs[0]  # "cannot" implies "does not"
    if fact_signs != text_signs:
        return False
    # An emoji ends a clause, so it stands in the gaps around one.
    start = tokens[match.start - 1].span[1] if match.start else 0
    end = tokens[match.end].span[0] if match.end < len(tokens) else len(text.text)
    wanted = {emoji for _, emoji in fact.emoji}
    shown = [emoji for at, emoji in text.emoji if start <= at < end and emoji in wanted]
    return shown == [emoji for _, emoji in fact.emoji]


def _signs(reading: Reading, start: int, end: int) -> list[str]:
    return [sign for sign, _ in groupby(sign for at, sign in reading.signs if start <= at < end)]
