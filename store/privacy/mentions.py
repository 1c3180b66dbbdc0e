"""Detection of the people that a fact names, and which members they are.

A proper noun counts as a person unless its use shows otherwise.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..text.lexicon import UNLISTED
from ..text.patterns import compiled, expand, plain
from .languages import data
from .nouns import is_given_name, is_known_thing, is_ordinary, is_twofold, is_verb
from .reading import Reading, Token, is_unspaced
from .roster import Roster

_LONGEST_NAME = 6
# Frequency lists hold the names of the famous too, but below this.
_KNOWN_WORD_ZIPF = 3.7


class Mention(NamedTuple):
    """The span of a person's name in a text, and the members that it may refer to."""

    start: int
    end: int
    members: frozenset[str] = frozenset()
    stranger: bool = False
    """It may be somebody who is not a member."""


def mentions(reading: Reading, members: Collection[str]) -> list[Mention]:
    """Return every mention of a person by name, from left to right."""
    roster = Roster(members)
    found = list(_unspaced_members(reading, roster))
    taken = {place for mention in found for place in range(mention.start, mention.end)}
    found += [each for each in _find_spaced_names(reading, roster) if each.start not in taken]
    ends = {place: mention.end for mention in found for place in range(mention.start, mention.end)}
    for each, doubtful in _find_names_by_shape(reading):
        # 李明华 is not the member 李明.
        if each.start not in ends or (doubtful and each.end > ends[each.start]):
            found.append(each)
    return sorted(found)


def _find_spaced_names(reading: Reading, roster: Roster) -> Iterator[Mention]:
    tokens = reading.tokens
    known: dict[tuple[str, ...], tuple[frozenset[str], bool]] = {}
    last_end, last_was_person = -3, False
    for start, end in _name_runs(reading, roster):
        run = tokens[start : end + 1]
        holders = [roster.called(token, reading.language) for token in run]
        in_full = len(run) > 1 and not holders[0].isdisjoint(holders[-1])
        # In "Slack, Zulip and Tuple" and in "Tom and Fern" the first tells what the others are.
        paired = last_end == start - 2 and tokens[start - 1].has("and")
        among_things = (paired or last_end == start - 1) and not run[0].first and not last_was_person
        beside_person = paired and last_was_person and run[0].capital and not is_known_thing(run[0], reading.language)
        person = in_full or beside_person or _is_person(reading, start, end, any(holders), among_things)
        if person:
            keys = tuple(token.key for token in run)
            if keys not in known:
                known[keys] = _identify_members(run, holders, roster)
            yield Mention(run[0].word.start, run[-1].word.end, *known[keys])
        if person or (run[0].capital and not run[0].first and not run[-1].has("time")):
            last_end, last_was_person = end, person


def _name_runs(reading: Reading, roster: Roster) -> Iterator[tuple[int, int]]:
    """Yield the first and last token index of each run of words that may be one name."""
    language, tokens = reading.language, reading.tokens

    # An unknown word where a subject stands, as in "he says okafor is leaving".
    subjects = {token for last, token in pairwise(tokens) if last.has("clause") and token.word.zipf == UNLISTED}

    titled = {token for last, token in pairwise(tokens) if last.has("title") and token.capital and token.joined}

    def proper(token: Token) -> bool:
        if is_unspaced(token.shown) or token.has("title") or token.word.me:
            return False
        if roster.called(token, language) or is_given_name(token, language) or token in titled:
            return True
        if (
            not (token.first or token.capital or token in subjects)
            or token.shown.lower() == token.shown.upper()
            or token.has("article")
        ):
            return False
        if len(token.key) == 1 or (token.gap == "-" and not token.first):
            return False
        unmarked = token.first or not token.capital or language == "de" or reading.text.isupper()
        return is_twofold(token) or not (unmarked and is_ordinary(token, language))

    def continues(token: Token, last: Token) -> bool:
        if not token.joined or last.owner or token.has("time"):
            return False
        if token.gap in ("-", "_", "'", "’"):
            return last.capital or token.gap == "_"
        if token.capital:
            return last.capital and (proper(token) or token.has("place"))
        return not last.capital and not last.word.stop and proper(token) and not is_ordinary(token, language)

    index = 0
    while index < len(tokens):
        start = index
        if proper(tokens[index]):
            while index + 1 < min(len(tokens), start + _LONGEST_NAME) and continues(tokens[index + 1], tokens[index]):
                index += 1
            yield start, index
        index += 1


def _is_person(reading: Reading, start: int, end: int, member: bool, among_things: bool) -> bool:
    language, run = reading.language, reading.tokens[start : end + 1]
    head, before, after = run[0], reading.before(start), reading.after(end)
    if before and before.has("title"):
        return True
    given = is_given_name(head, language)
    ordinary = all(is_ordinary(token, language) for token in run)
    if not (head.first or language in ("en", "de")) and head.capital and head.word.zipf < _KNOWN_WORD_ZIPF:
        ordinary = False
    acts = run[-1].owner or bool(after and is_verb(reading, end + 1))
    # "Victoria Park" is a place, but "Anna Park lives here".
    placed = (len(run) > 1 and run[-1].has("place") and run[-1].gap != "-") or bool(
        after and after.has("place") and not acts
    )
    if (before and before.has("named_place")) or head.has("named_place"):
        return False
    if placed and not (given and acts and not before and not (after and after.has("serves"))):
        return False
    # Portuguese puts an article before people too.
    determined = bool(before and before.has("article")) and (language != "pt" or ordinary)
    located = bool(before and before.has("in") and not before.has("agent"))
    if given or (member and not ordinary):
        return acts or not (located and (is_known_thing(head, language) or not (member or head.key.isascii())))
    if not head.capital and not member:
        return acts and not is_known_thing(head, language) and not _has_thing_predicate(reading, end)
    if not head.capital:
        # A member's name that is also a word: "will is away", "ask dev".
        handed = bool(before and before.has("agent") and (not after or after.has("prep", "and")))
        return not determined and (run[-1].owner or handed or (acts and (not before or before.has("and"))))
    if member or is_twofold(head):
        if determined or (head.has("time") and not acts) or (located and not run[-1].owner):
            return False
        if not head.first:
            return True
        return not _has_thing_predicate(reading, end) and (
            acts or len(run) > 1 or not after or after.has("and") or language != "en"
        )
    # An acronym or a product's spelling, unless it is what acts: "DarkLord99 was kicked", "TJ has the van".
    shaped = any(compiled(r"\d | \p{Ll}\p{Lu} | ^\p{Lu}+s?$").search(token.shown) for token in run)
    if shaped and not reading.text.isupper() and not compiled(r"Ma?c\p{Lu}").search(run[-1].shown):
        addressed = bool(before and before.has("agent") and not head.shown.isupper())
        if not (acts or addressed) or compiled(r"\p{Lu}{3,}s?").fullmatch(head.shown):
            return False
    if any(is_known_thing(token, language) for token in run if token.gap != "_") or _has_thing_predicate(reading, end):
        return False
    # One person is not plural: "Lifejackets are in the shed".
    if head.first and len(run) == 1 and head.key.endswith("s") and after and after.key in ("are", "were"):
        return False
    if determined and head.key.endswith("s") and before and before.first and after and after.has("plural"):
        return head.word.zipf < _KNOWN_WORD_ZIPF  # a family: "The Hendersons are away"
    if determined or among_things or (before and before.has("naming")) or (located and not run[-1].owner):
        return False
    if language == "de" and _follows_determiner(reading, start):
        return False
    if ordinary:
        # Capitals make a name of a word where it acts or is addressed: "paid to Baker".
        return not head.first and (run[-1].owner or bool(before and before.has("agent")) or acts)
    return acts or language != "en" or not _is_modifier(reading, start, end)


def _is_modifier(reading: Reading, start: int, end: int) -> bool:
    """Return whether the name only modifies a noun: "the new Tekton pipeline", "Zumba classes start at six"."""
    noun = reading.after(end)
    if not noun or noun.word.stop or noun.has("affair"):
        return False
    verb = reading.after(end + 1)
    return bool(verb and verb.has("verb", "plural", "rule", "serves")) or _follows_determiner(reading, start)


def _has_thing_predicate(reading: Reading, end: int) -> bool:
    """Return whether the next word is said only of things: "opens at", "is hosted"."""
    after = reading.after(end)
    return bool(after and after.has("serves"))


def _follows_determiner(reading: Reading, start: int) -> bool:
    """Return whether an article and an adjective stand before it."""
    before = reading.before(start)
    further = reading.before(start - 1) if before else None
    return bool(before and further and not (before.capital or before.word.stop) and further.has("article", "in"))


def _identify_members(run: list[Token], holders: list[set[str]], roster: Roster) -> tuple[frozenset[str], bool]:
    """Return the members that most of the words fit, and whether it may be somebody else.

    A word that fits none of them suggests a namesake: "Tom Baker".
    """
    scores: dict[str, int] = defaultdict(int)
    for fitting in holders:
        for member in fitting:
            scores[member] += 1
    most = max(scores.values(), default=0)
    members = frozenset(member for member, score in scores.items() if score == most)
    initials = {part for member in members for part in roster.parts[member] if len(part) == 1}
    unexplained = any(
        fitting.isdisjoint(members) and token.key[0] not in initials
        for token, fitting in zip(run, holders, strict=True)
    )
    return members, unexplained


def _unspaced_members(reading: Reading, roster: Roster) -> Iterator[Mention]:
    """Yield members' names in scripts without spaces, where a name may begin and end at any word."""
    tokens, index = reading.tokens, 0
    while index < len(tokens):
        start = index
        if is_unspaced(tokens[start].shown):
            for end in range(min(len(tokens), start + _LONGEST_NAME), start, -1):
                span = tokens[start].word.start, tokens[end - 1].word.end
                if holders := roster.holders.get(plain(reading.text[span[0] : span[1]])):
                    yield Mention(*span, frozenset(holders))
                    index = end - 1
                    break
        index += 1


def _find_names_by_shape(reading: Reading) -> Iterator[tuple[Mention, bool]]:
    """Yield names in scripts without capitals: beside an honorific, or made of a surname and no known word."""
    shapes = data("names")["shapes"]
    if reading.language not in shapes:
        return
    starts = {token.word.start: token for token in reading.tokens}
    for match in compiled(expand(shapes[reading.language], data("names")["parts"], {})).finditer(reading.text):
        token = starts.get(match.start("name"))
        doubtful = match.groupdict().get("doubtful") is not None
        if token and not (doubtful and len(token.shown) > 1 and (token.word.zipf >= _KNOWN_WORD_ZIPF or token.kinds)):
            yield Mention(*match.span("name"), stranger=True), doubtful
