"""The verdict on whether a fact's words, found in a text, state it, deny it or merely resemble it."""

from enum import StrEnum

from .assertion_rules import is_asserted, is_called_false, is_disputed, is_one_occasion, polarity_agrees
from .grammar import Role
from .lookup import Claim
from .match import Match
from .parser import Reading
from .series import is_one_of_several
from .signs import signs_agree
from .subject_rules import can_spare, has_same_subject, is_part_of_another_claim, is_replaced, says_the_same


class Stance(StrEnum):
    """A text's position on a fact."""

    SUPPORTS = "supports"
    DENIES = "denies"
    UNRELATED = "unrelated"


def verdict(claim: Claim, text: Reading) -> Stance:
    """Return the text's stance on a claim. A denial anywhere in the text outweighs support elsewhere in it."""
    found = {_judge(Match(claim, text, picks)) for picks in claim.alignments(text)}
    return next((stance for stance in (Stance.DENIES, Stance.SUPPORTS) if stance in found), Stance.UNRELATED)


def _judge(match: Match) -> Stance:
    needed = [term for term in match.missing if Role.LIGHT not in match.fact[term].roles]
    if len(needed) > 3 or not has_same_subject(match) or not is_asserted(match) or _is_scattered(match):
        return Stance.UNRELATED
    agrees = polarity_agrees(match)
    if agrees is None:
        return Stance.UNRELATED
    if is_replaced(match, needed or match.missing):
        # Two denials, "not in Porto" and "not in Lisbon", can both hold.
        affirmed = agrees and not is_called_false(match) and all(Role.NOT not in t.roles for t in match.fact)
        return Stance.DENIES if affirmed and not is_one_of_several(match, match.missing) else Stance.UNRELATED
    if not can_spare(match, needed) or not says_the_same(match):
        return Stance.UNRELATED
    if is_called_false(match):
        return Stance.DENIES if agrees and not needed else Stance.UNRELATED
    if agrees:
        unsure = is_disputed(match) or is_part_of_another_claim(match) or is_one_occasion(match)
        return Stance.UNRELATED if unsure or not signs_agree(match) else Stance.SUPPORTS
    return Stance.UNRELATED if needed else Stance.DENIES


def _is_scattered(match: Match) -> bool:
    """Return whether one clause's words lie in several that each say something else of them."""
    clauses = {match.tokens[place].clause for place in match.taken}
    with_unmatched = {match.tokens[place].clause for place in (*match.between, *match.after)}
    return match.claim.width == 1 and not match.carried and len(clauses & with_unmatched) > 1
