"""Whether a fact and the words that match it have the same symbols, emoji and modal verbs."""

from itertools import groupby

from .grammar import Role
from .match import Match
from .parser import Reading


def signs_agree(match: Match) -> bool:
    """Over 5 (">") is not under 5 or just 5, and "can" is not "must". A text may add other emoji, but not lack one."""
    fact, text, tokens = match.claim.fact, match.text, match.tokens
    # Those beyond a stranger are that stranger's.
    start = tokens[match.before[-1]].span[1] if match.before else match.clauses[0].span[0]
    end = tokens[match.after[0]].span[0] if match.after else match.clauses[-1].span[1]
    told, said = _signs(fact, fact.clauses[0].span[0], fact.clauses[-1].span[1]), _signs(text, start, end)
    if said[:1] == ["can"] != told[:1] and any(Role.NOT in token.roles for token in fact.tokens):
        del said[0]  # whoever cannot, does not
    if told != said:
        return False
    # An emoji ends a clause, so it stands in the gaps around one.
    start = tokens[match.start - 1].span[1] if match.start else 0
    end = tokens[match.end].span[0] if match.end < len(tokens) else len(text.text)
    wanted = {emoji for _, emoji in fact.emoji}
    shown = [emoji for at, emoji in text.emoji if start <= at < end and emoji in wanted]
    return shown == [emoji for _, emoji in fact.emoji]


def _signs(reading: Reading, start: int, end: int) -> list[str]:
    return [sign for sign, _ in groupby(sign for at, sign in reading.signs if start <= at < end)]
