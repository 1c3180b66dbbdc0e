"""Rules for whether a fact's words, found in a text, are about the same people, things and values."""

from itertools import pairwise

from .grammar import Role
from .match import PEOPLE, Match
from .parser import CONJUNCTIONS, SPEAKER, VALUES

_OWNING = frozenset({Role.OF, Role.OWNER})


def has_same_subject(match: Match) -> bool:
    """Return whether the text has the fact's subject.

    For a fact about Ann, that excludes "Ann's sister", "the wife of Ann" and the speaker addressing Ann. It also
    excludes "your office".
    """
    if match.subject not in match.picks:
        return True
    if match.grammar.head_final and match.inflected(Role.ME) and not match.claim.own and not match.of_speaker:
        return False
    people = [term for term in match.picks if term == match.subject or match.is_name(match.fact[term])]
    return not any(_stands_for_another(match, term) for term in people) and not _roles_are_swapped(match)


def is_replaced(match: Match, missing: list[int]) -> bool:
    """Return whether all that differs is a number, a date, or something that has one value at a time."""
    if not missing:
        return False
    if all(match.fact[term].roles & VALUES for term in missing):
        return _value_is_replaced(match, missing)
    replacements = match.between or match.after
    together = missing == list(range(missing[0], missing[-1] + 1))
    if not replacements or not together or missing[0] == match.subject or len(match.between) > len(missing) + 1:
        return False
    old, new = match.fact[missing[0]], match.tokens[replacements[0]]
    if old.prep != new.prep or (old.roles | new.roles) & (VALUES | PEOPLE | {Role.SINGLE}):
        return False
    verbs = [term for term in match.picks if Role.SINGLE in match.fact[term].roles]
    if any((verb < missing[0]) != match.grammar.head_final for verb in verbs):
        return not match.between or match.grammar.head_final
    # "The office is in Porto" and "Ann's manager is Bob" have one value; "Ann is Canadian" is one trait of many.
    described = len(match.picks) > 1 or not match.fact[match.subject].name
    return described and match.is_name(old) and match.is_name(new) and Role.PRESENT in old.links & new.links


def can_spare(match: Match, missing: list[int]) -> bool:
    """Return whether the missing terms may be omitted.

    A restatement may drop one plain word, such as a unit or an adjective, if it puts none in its place.
    """
    words = [match.fact[term] for term in missing]
    if not words:
        return True
    if sum(word.weight for word in words) > 1 or len(match.picks) < 3 or match.between:
        return False
    term, linked = missing[0], bool(words[0].links)
    if any(word.roles or word.name for word in words) or (term == match.subject and not linked):
        return False
    if (term < min(match.picks) and match.before) or (missing[-1] > max(match.picks) and match.after):
        return False
    modifies = linked and term + 1 in match.picks and not match.fact[term + 1].links
    return modifies or any(match.fact[other].roles & VALUES for other in match.picks)


def says_the_same(match: Match) -> bool:
    """Return whether the unmatched words leave the claim unchanged.

    Few may stand among the fact's words, and none that could take over one of their roles.
    """
    size = sum(match.fact[term].weight for term in match.picks)
    unmatched = [match.tokens[place] for place in match.between]
    if sum(token.weight for token in unmatched) > (0 if match.missing else (size - 1) // 2):
        return False
    if any(t.roles & PEOPLE or t.links & _OWNING or (match.is_name(t) and not t.prep) for t in unmatched):
        return False
    if any(match.tokens[place + 1].links & _OWNING for place in match.between):
        return False
    if _replaces_the_copula(match) or (size < 3 and _changes_relation(match)):
        return False
    return _values_agree(match) and _holds_together(match)


def is_part_of_another_claim(match: Match) -> bool:
    """Return whether the surrounding words change the claim: "move yoga to Mondays", "the garage rent is 90"."""
    opener, last = match.tokens[match.first], match.tokens[match.last]
    joined = [match.tokens[place] for place in match.after[:1] if place == match.last + 1]
    if match.is_name(last) and any(match.is_name(word) and not word.links for word in joined):
        return True  # Porto Alegre is not Porto
    before = [place for place in match.before if not match.tokens[place].roles & PEOPLE]
    habitual = any(Role.HABIT in token.links for token in match.tokens[match.start : match.end])
    if not before or opener.roles & SPEAKER:
        return False
    fact_has_copula = any(Role.PRESENT in term.links for term in match.fact)
    text_has_copula = any(Role.PRESENT in word.links for _, word in match.pairs())
    if fact_has_copula and not text_has_copula:  # another verb has taken the place of "is"
        return not habitual
    if before[-1] != match.first - 1 or opener.links or match.is_name(opener):
        return False
    # With no word between them, it qualifies the subject, unless both could stand alone: "yo yoga is on Mondays".
    return not text_has_copula or bool(match.tokens[before[-1]].links or match.fact[match.subject].links)


def _stands_for_another(match: Match, term: int) -> bool:
    place = match.picks[term]
    word, leads = match.tokens[place], term == match.subject
    for other in {max(place - 1, 0), min(place + 1, len(match.tokens) - 1)} - match.taken:
        neighbour = match.tokens[other]
        shared = other < place and term and match.fact[term - 1].text == neighbour.text  # "her office" in both
        if shared or neighbour.clause != word.clause:
            continue
        owning = match.tokens[max(other, place)].links & _OWNING - match.fact[term].links
        if Role.OTHER in neighbour.roles and (leads or owning):
            return True
        if leads and other < place and neighbour.roles & {Role.YOUR, Role.THEIR}:
            return True
        noun = neighbour.content and not neighbour.roles & (SPEAKER | VALUES | {Role.LIGHT, Role.QUIT})
        if leads and noun and (owning or (Role.MY in word.roles and other > place)):
            return True
    return False


def _roles_are_swapped(match: Match) -> bool:
    """Return whether subject and object are swapped.

    "Tom mentors Priya" swaps those of "Priya mentors Tom", and "Tom is mentored by Priya" does not.
    """
    subject, *terms = sorted(match.picks)
    own = match.picks[subject]
    if (
        not terms
        or match.fact[subject].prep
        or Role.BY in match.tokens[own].links
        or Role.BY in match.fact[terms[-1]].links
    ):
        return False
    names = [term for term in terms if match.is_name(match.fact[term])]
    for term in names or terms[-1:] * match.grammar.fixed_order:
        place = match.picks[term]
        crossed = any(place < match.picks[middle] < own for middle in terms if middle < term)
        recast = match.grammar.head_final and match.tokens[own].text != match.fact[subject].text
        if place < own and not match.tokens[place].prep and (crossed or recast):
            return True
    return False


def _value_is_replaced(match: Match, missing: list[int]) -> bool:
    kinds = {role for term in missing for role in match.fact[term].roles & VALUES}
    near = range(max(match.first - 1, match.start), min(match.last + len(missing) + 2, match.end))
    values = {place for place in near if match.tokens[place].roles & kinds} - match.taken
    # "The garage rent" is not "the rent".
    qualifiers = match.between + [place for place in match.before[-1:] if not match.tokens[place + 1].links]
    named = any(not match.tokens[place].roles & VALUES for place in match.taken)
    return bool(values) and named and values >= set(qualifiers) and not any(_is_label(match, t) for t in missing)


def _is_label(match: Match, term: int) -> bool:
    """Return whether a number is a name and not a value.

    Room 2 and room 3 are two rooms, not two opinions about one.
    """
    word = match.fact[term]
    if not match.grammar.labels or Role.NUMBER not in word.roles or word.links:
        return False
    if not 0 < term < len(match.fact) - 1 or match.fact[term - 1].roles & (VALUES | {Role.LIGHT}):
        return False
    following = match.fact[term + 1]
    return term - 1 == match.subject or Role.PRESENT in following.links or following.roles == {Role.LIGHT}


def _replaces_the_copula(match: Match) -> bool:
    """Return whether another verb replaces "is".

    Yara "is the new team lead" keeps it; "emailed the team lead" and "is meeting the team lead" do not.
    """
    return any(
        match.tokens[place].links or Role.PRESENT not in match.tokens[place - 1].links
        for term, place in match.picks.items()
        if Role.PRESENT in match.fact[term].links - match.tokens[place].links and place - 1 in match.between
    )


def _changes_relation(match: Match) -> bool:
    """Return whether the linking words change a two-word claim: Ravi "is a", "is at the" or "has a" dentist."""
    if not match.missing and match.has({Role.LIGHT}, match.first, match.last):
        return True
    term, word = match.fact[max(match.picks)], match.tokens[match.picks[max(match.picks)]]
    if term.roles & VALUES:
        return False
    if match.missing and Role.PRESENT in word.links and match.fact[match.subject].name:
        return True
    head = min(match.picks)
    demoted = match.tokens[match.picks[head]].prep and not match.fact[head].prep and not match.carried
    return bool(word.prep) != bool(term.prep) or bool(demoted and Role.PRESENT in term.links)


def _values_agree(match: Match) -> bool:
    """Check that no value has a competing one beside it ("from 2500 to 3000") or has moved ("3 cats and 2 dogs")."""
    in_order = [match.picks[term] for term in sorted(match.picks)]
    for term, place in match.picks.items():  # "over 90" and "at most 90" are not 90
        word = match.tokens[place]
        exact = Role.NUMBER in word.roles and Role.PRESENT in match.fact[term].links and not match.fact[term].prep
        if exact and ((word.prep and Role.PRESENT in word.links) or (place - 1 in match.between and not word.links)):
            return False
    for kind in VALUES:
        places = [place for place in in_order if kind in match.tokens[place].roles]
        others = [place for place in in_order if place not in places]
        if kind is Role.NUMBER and any(a > b for a, b in pairwise(places)) and others == sorted(others):
            return False
        sizes = {len(match.tokens[place].key) + step for place in places for step in (-1, 0, 1)}
        for rival in match.between + [place for place in match.after[:1] if place - 1 in places]:
            if kind in match.tokens[rival].roles and len(match.tokens[rival].key) in sizes:
                return False
    return True


def _holds_together(match: Match) -> bool:
    """Check that words spread over more clauses than the fact has do not belong to other claims."""
    if len({match.tokens[place].clause for place in match.taken if place >= match.first}) <= match.claim.width:
        return True
    if match.between or match.clauses[0].sentence != match.clauses[-1].sentence:
        return False
    if any(match.tokens[place].roles & VALUES for place in match.taken if place >= match.clauses[-1].start):
        return True
    subject = match.tokens[match.picks.get(match.subject, match.first)]
    alone = sum(match.tokens[place].clause == subject.clause for place in match.taken) == 1
    addressed = alone and match.fact[match.subject].name
    return not (match.before or match.after or addressed or match.clauses[0].closer in CONJUNCTIONS)
