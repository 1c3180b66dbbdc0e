"""Rules for whether a text asserts a fact's words: as true now, in the speaker's own voice, and not negated."""

from datetime import date

from ..text.dates import event_day
from .grammar import Role
from .match import Match
from .parser import TENSES, UNREAL


def is_asserted(match: Match) -> bool:
    """Return whether the words are asserted.

    They must not be asked, quoted, doubted, wished, made conditional, taken back or placed in another time.
    """
    if any(clause.asked for clause in match.clauses) and not any(c.asked for c in match.claim.fact.clauses):
        return False
    if 2 * sum(word.quoted and not term.quoted for term, word in match.pairs()) >= len(match.picks):
        return False
    if _roles_around(match) & UNREAL - {Role.FALSE}:
        return False
    taken_back = any(Role.NOT in match.tokens[place].roles for place in match.clauses[-1].shadow)
    return not (taken_back and not _ends_in_negation(match)) and _tense_agrees(match)


def is_one_occasion(match: Match) -> bool:
    """Return whether the text is about a single occasion and the fact is not.

    "We open at nine tomorrow" does not say when we usually open.
    """
    first, last = match.tokens[max(match.first - 1, match.start)], match.tokens[min(match.last + 2, match.end - 1)]
    return is_dated(match.text.text[first.span[0] : last.span[1]]) and not is_dated(match.claim.fact.text)


def is_dated(text: str) -> bool:
    """Return whether the text describes a one-off event or deadline."""
    return event_day(text, date(2000, 1, 1)) is not None


def is_called_false(match: Match) -> bool:
    """Return whether the same clause calls the words false, as in "it's not true that Ann is vegan"."""
    return match.has({Role.FALSE}, match.start, match.end)


def is_disputed(match: Match) -> bool:
    """Return whether a neighbouring clause says "that's wrong". It may mean these words, or those that they correct."""
    return Role.FALSE in _roles_around(match)


def polarity_agrees(match: Match) -> bool | None:
    """Return whether the text and the fact agree in negation, compared for each clause of the fact.

    Return None when a negation is near but its scope is unclear.
    """
    agrees = True
    for number in {match.fact[term].clause for term in match.picks}:
        terms = [term for term in match.picks if match.fact[term].clause == number]
        places = [match.picks[term] for term in terms if match.picks[term] >= match.first]
        if not places:
            continue
        clause = match.claim.fact.clauses[number]
        fact_negated = any(Role.NOT in token.roles for token in match.fact[clause.start : clause.end])
        text_negated = _is_negated(match, min(places), max(places))
        if text_negated is None and not fact_negated:
            return None
        for term in terms:
            ours, theirs = (Role.NOT in token.endings for token in (match.fact[term], match.tokens[match.picks[term]]))
            fact_negated, text_negated = (
                fact_negated or (ours and not theirs),
                True if theirs and not ours else text_negated,
            )
        agrees &= fact_negated == (text_negated is not False)
    return agrees != match.has({Role.QUIT}, match.start, match.end)


def _roles_around(match: Match) -> set[Role]:
    places = {*range(match.start, match.end), *(place for clause in match.clauses for place in clause.shadow)}
    return {role for place in places - match.taken for role in match.tokens[place].roles}


def _ends_in_negation(match: Match) -> bool:
    """Return whether the fact itself ends in a negation, as in "Ann drinks tea, never", which retracts nothing."""
    return Role.NOT in match.fact[-1].roles and match.fact[-1].clause > match.fact[match.claim.terms[-1]].clause


def _tense_agrees(match: Match) -> bool:
    reach = match.end if match.grammar.head_final else match.last
    fact_tenses = {role for token in match.fact for role in token.roles & TENSES}
    moods = {
        role for token in match.tokens[max(match.before, default=match.start) : reach] for role in token.roles & TENSES
    }
    for term, word in match.pairs():
        # A word that only lost letters gained no ending; "is stored" is not in the past.
        if not term.text.startswith(word.text):
            moods |= word.endings - term.endings - ({Role.PAST} if Role.PRESENT in word.links else set())
    if match.grammar.head_final and match.after:
        moods |= match.tokens[match.after[0]].endings - {Role.PAST}
    if Role.PAST in fact_tenses - moods and any(
        Role.PRESENT in word.links - term.links for term, word in match.pairs()
    ):
        return False
    return not (moods & (TENSES | UNREAL)) - fact_tenses


def _is_negated(match: Match, first: int, last: int) -> bool | None:
    """Return whether the words from `first` to `last` are negated, or None if that is unclear.

    A negator counts when no unmatched word stands between it and them.
    """
    tokens, clauses, head_final = match.tokens, match.text.clauses, match.grammar.head_final
    start, end = clauses[tokens[first].clause].start, clauses[tokens[last].clause].end
    unmatched = match.strangers(start, end)
    before = max((place for place in unmatched if place < first), default=-1)
    after = min((place for place in unmatched if place > last), default=end)
    found: bool | None = False
    for place in range(start, end):
        suffixed = head_final and place > last and Role.NOT in tokens[place].endings
        if Role.NOT not in tokens[place].roles and not suffixed:
            continue
        if last < place < after < end and not head_final:
            continue  # "in Porto not Lisbon"
        if before < place <= after:
            return True
        if place < first or head_final or place == end - 1:
            found = None
    return found
