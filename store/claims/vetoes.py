"""Vetoes: the checks that rule out a message as agreement with a fact.

These checks do not find agreement: a model or an application reports that. They stop a report that the person's
own words do not support.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property

from ..privacy.personal import calls, leading_name
from ..privacy.replies import reply_in
from ..text.dates import unpin
from ..text.memo import reusable
from ..text.stems import related
from ..text.words import words
from .grammar import Grammar, Role, likeliest_language, plain, score_languages
from .lookup import Claim, Haystack
from .parser import SPEAKER, UNREAL, VALUES, Clause, Reading, Token, read
from .stance import Stance, own_words

_MAX_MESSAGE_LENGTH = 25_000
_MAX_LISTED = 3  # a question lists up to three facts, so "yes to 1 and 3" gives no other number
_COGNATE_PREFIX_LENGTH = 5
_COUNTED = (Role.NUMBER, Role.WEEKDAY, Role.MONTH)


class Veto(StrEnum):
    """A reason that a message is not agreement. The value is the text that the reporter is given."""

    NO_WORDS = "the host passed no words of the person's own in this turn"
    QUESTION = "their words are a question"
    DENIAL = "their words deny it"
    WISH = "their words are a wish, a guess, a joke or hearsay"
    QUOTE = "their words are a quote"
    OTHER_VALUE = "their words give another number or day"
    OTHER_PERSON = "they speak of themselves, and the fact is about somebody else"
    UNRELATED = "their words neither touch the fact nor say yes"
    NOT_IN_VIEW = "a bare yes counts only for a fact that was just stored, recalled, asked about or quoted here"


class Remark:
    """One message, analysed against one fact. `keywords` are further words that stand for the fact."""

    def __init__(self, fact: str, message: str, keywords: Sequence[str] = ()) -> None:
        fact, message = unpin(fact), unpin(own_words(message)) if len(message) <= _MAX_MESSAGE_LENGTH else ""
        self._fact_text, self._message, self.reply = fact, message, reply_in(message)
        fact_votes, message_votes = score_languages(fact), score_languages(message)
        self._fact = read(fact, likeliest_language(fact_votes))
        self._haystack = _haystack_of(self.reply.rest, likeliest_language(message_votes + message_votes + fact_votes))
        self._said = self._haystack.reading
        claim = Claim.sought(self._fact, self._haystack)
        self._terms = list({term.key: term for term in reversed(_content_words(self._fact))}.values())
        hints = _content_words(read(", ".join(keywords), self._fact.grammar))
        exact = {self._fact.tokens[term].span: places for term, places in claim.places.items()}
        self._places = [exact[term.span] or self._cognates(term) for term in self._terms]
        self._places += [self._haystack.places(hint) for hint in hints]
        self._touched = {place for places in self._places for place in places}

    @cached_property
    def shared(self) -> float:
        """Count the fact's words and keywords in the message. A lone Chinese character is half a word."""
        tokens = (self._said.tokens[place] for place in {places[0] for places in self._places if places})
        return sum(1 if token.text.isascii() else token.weight for token in tokens)

    @property
    def touches(self) -> bool:
        """Return whether the message has at least one of the fact's words or keywords."""
        return self.shared >= 1

    @property
    def shows_it(self) -> bool:
        """Return whether the message, as a quote or a question, would tell its reader which fact is meant."""
        return (
            self.touches
            and self.shared >= min(2, len(self._terms))
            and not (self._contradicts() or self._refuses(True))
        )

    @property
    def share(self) -> float:
        """Return `shared` as a share of the fact's words."""
        return self.shared / max(len(self._terms), 1)

    @property
    def unsaid(self) -> list[str]:
        """Return the fact's numbers, days and names that the message lacks."""
        opener = leading_name(self._fact_text)
        lacking = (term for term, places in zip(self._terms, self._places, strict=False) if not places)
        named = not self._fact.grammar.capital_nouns
        return [
            self._fact.text[slice(*term.span)]
            for term in lacking
            if term.roles.intersection(_COUNTED) or (term.name and (named if term.span[0] else opener is not None))
        ]

    def veto(self, stance: Stance, author: str | None, *, in_view: bool = False, new: bool = False) -> Veto | None:
        """Return why the message is not agreement by `author`, a display name, or None if it may be.

        `stance` is the rules' verdict, and `new` says that the fact's text was made from this message.
        """
        if stance is Stance.SUPPORTS:
            return None
        if stance is Stance.DENIES or self._contradicts() or self._refuses(new):
            return Veto.OTHER_VALUE if self._gives_another_value() else Veto.DENIAL
        if not self.touches:
            return self._veto_on_assent(in_view)
        counts = Counter(self._said.tokens[place].clause for place in self._touched)
        most = max(counts.values())
        closest = sorted(number for number in counts if counts[number] == most)
        # After a yes, a less closely matching clause can count: "can confirm, don't pay for parking, it's free".
        weighed = counts if self.reply.yes else closest
        vetoes = {number: self._veto_on(self._said.clauses[number], author) for number in weighed}
        return None if None in vetoes.values() else vetoes[closest[0]]

    @cached_property
    def _fact_roles(self) -> set[Role]:
        return {role for token in self._fact.tokens for role in token.roles | token.endings & {Role.NOT}}

    @cached_property
    def _by_key_and_start(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        """Return the positions of the message's tokens by their key, and of its words by their first letters."""
        by_key, by_start = defaultdict(list), defaultdict(list)
        for place, token in enumerate(self._said.tokens):
            by_key[token.key].append(place)
            if token.root and len(token.text) >= _COGNATE_PREFIX_LENGTH:
                by_start[token.text[:_COGNATE_PREFIX_LENGTH]].append(place)
        return by_key, by_start

    def _cognates(self, term: Token) -> list[int]:
        """Return the positions of related words: "allergies" for "allergic", "puppy" for "dog"."""
        if term.roles & VALUES:
            return []
        by_key, by_start = self._by_key_and_start
        kin = (place for key in related(term.key) for place in by_key.get(key, ()))
        return sorted({*kin, *by_start.get(term.text[:_COGNATE_PREFIX_LENGTH], ())})

    def _veto_on_assent(self, in_view: bool) -> Veto | None:
        clauses = self._said.clauses
        if not self.reply.yes:
            asks = any(clause.asked for clause in clauses) or self._message.rstrip().endswith(("?", "؟", "？"))
            return Veto.QUESTION if asks else Veto.UNRELATED
        # "Yes, I wish", "yeah but not any more". A question after the yes is another matter.
        for clause in (clause for clause in clauses[:1] if not clause.asked and not self.reply.no):
            tokens = self._said.tokens[clause.start : clause.end]
            # A negator that opens a remark of its own takes nothing back: "yep, no towel needed".
            remark = len(tokens) > 1 and Role.NOT in tokens[0].roles and not tokens[0].links and tokens[1].content
            if (roles := {role for token in tokens[remark:] for role in token.roles}) & {*UNREAL, Role.NOT}:
                return Veto.DENIAL if roles & {Role.NOT, Role.FALSE} else Veto.WISH
        return None if in_view else Veto.NOT_IN_VIEW

    def _veto_on(self, clause: Clause, author: str | None) -> Veto | None:
        tokens = self._said.tokens
        places = range(clause.start, clause.end)
        touched = [place for place in places if place in self._touched]
        if clause.asked:
            return Veto.QUESTION
        if all(tokens[place].quoted for place in touched) and not any(term.quoted for term in self._terms):
            return Veto.QUOTE
        # A doubt that follows the fact's words has another subject: "I have the keys for those who need them".
        reach = places if self._said.grammar.head_final else range(clause.start, touched[-1] + 2)
        number = tokens[clause.start].clause
        shadow = {place for place in clause.shadow if not self._is_an_aside(tokens[place].clause, number)}
        marks = {*reach, clause.end - 1} & {*places} | shadow
        roles = {role for place in marks - self._touched for role in tokens[place].roles} - self._fact_roles
        if roles & {Role.FALSE, Role.QUIT} or (
            Role.NOT in roles and not _is_double_negative(tokens[clause.start : clause.end])
        ):
            return Veto.DENIAL
        if roles & UNREAL:
            return Veto.WISH
        return Veto.OTHER_PERSON if self._is_about_the_wrong_person(tokens[clause.start : clause.end], author) else None

    def _is_an_aside(self, other: int, own: int) -> bool:
        """Return whether a clause is a condition that only says when the fact is useful: "if anyone needs them"."""
        clause = self._said.clauses[other]
        roles = {role for token in self._said.tokens[clause.start : clause.end] for role in token.roles}
        return Role.IF in roles and (other > own or Role.YOU in roles)

    def _is_about_the_wrong_person(self, clause: Sequence[Token], author: str | None) -> bool:
        roles = {role for token in clause for role in token.roles}
        if not author or not roles & SPEAKER or roles & {Role.THEY, Role.THEIR}:
            return False
        name = leading_name(self._fact_text)
        return name is not None and not (calls(author, self._fact_text) or calls(name, self._message))

    def _contradicts(self) -> bool:
        return self._gives_another_value() or self._negates_a_shared_word()

    def _refuses(self, new: bool) -> bool:
        """Return whether the message says no to this fact. "No, it's 10 now" says no to another, and states this one.

        A message with both a yes and a no answers several facts, and the reporter must tell them apart.
        """
        if not self.reply.no or self.reply.yes:
            return False
        if not self.touches:
            return True
        tokens = self._said.tokens
        opener = tokens[0]
        if 0 in self._touched and not opener.links and plain(self._message)[: opener.span[0]].rstrip()[-1:].isalpha():
            return True  # "yeah no rehearsal today"
        clauses = {tokens[place].clause for place in self._touched}
        spans = {tokens[place].span for place in self._touched}
        return not new and any(word.clause in clauses and word.span not in spans for word in _content_words(self._said))

    def _gives_another_value(self) -> bool:
        """Return whether the message lacks the fact's number, weekday or month, and has one of its own."""
        lacking = [term for term, places in zip(self._terms, self._places, strict=False) if not places]
        kinds = {kind for term in lacking for kind in _COUNTED if kind in term.roles}
        return any(
            token.roles & kinds and Role.LIGHT not in token.roles and not self._is_list_number(place)
            for place, token in enumerate(self._said.tokens)
            if place not in self._touched
        )

    def _is_list_number(self, place: int) -> bool:
        token = self._said.tokens[place]
        last = place + 1 == self._said.clauses[token.clause].end
        small = token.key in map(str, range(1, _MAX_LISTED + 1))
        return small and last and self.reply.yes and not self.touches and Role.PRESENT not in token.links

    def _negates_a_shared_word(self) -> bool:
        """Return whether only one side negates a shared word.

        Examples: "not on Tuesdays" for a fact that says Tuesdays, and "dogs are allowed" for one that says they are
        not.
        """
        ours, theirs = set(_negated_positions(self._fact)), set(_negated_positions(self._said))
        if not theirs and not _has_negation(self._said):
            return any(self._haystack.places(self._fact.tokens[place]) for place in ours)
        return not _has_negation(self._fact) and bool(theirs & self._touched)


@reusable
def _haystack_of(message: str, grammar: Grammar) -> Haystack:
    return Haystack(read(message, grammar))


def _content_words(reading: Reading) -> list[Token]:
    """Return the words that say what a text is about."""
    stop = _stop_word_starts(reading.text)
    slight = SPEAKER | UNREAL | {Role.LIGHT}
    return [
        token
        for token in reading.tokens
        if token.content and not token.roles & slight and (token.roles & VALUES or token.span[0] not in stop)
    ]


@reusable
def _stop_word_starts(text: str) -> frozenset[int]:
    return frozenset(word.start for word in words(text) if word.stop)


def _has_negation(reading: Reading) -> bool:
    return any(Role.NOT in token.roles | token.endings for token in reading.tokens)


def _negated_positions(reading: Reading) -> Iterator[int]:
    """Yield the positions of the words that are next to a negator, or are negated by their ending."""
    step = -1 if reading.grammar.head_final else 1
    for clause in reading.clauses:
        places = range(clause.start, clause.end)
        if clause.asked or _is_double_negative(reading.tokens[clause.start : clause.end]):
            continue
        for place in places:
            token = reading.tokens[place]
            if Role.NOT in token.endings:
                yield place
            elif Role.NOT in token.roles and place + step in places and reading.tokens[place + step].content:
                yield place + step


def _is_double_negative(tokens: Sequence[Token]) -> bool:
    """Return whether one negator is used twice, to make a rule: "no waiver, no climbing"."""
    negators = [place for place, token in enumerate(tokens) if Role.NOT in token.roles]
    if len(negators) != 2:
        return False
    first, second = negators
    return first == 0 and second > 1 and tokens[first].text == tokens[second].text
