"""Look-up of a fact's words in another text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..digests.phrases import unaccented
from ..digests.signs import needs_accents
from ..text.lexicon import frequencies
from .grammar import Grammar, Role
from .parser import SPEAKER, VALUES, Reading, Token

_TRIES = 4
# On the Zipf scale. A spelling that only comes from omitted accents is much rarer than the right one.
_AS_COMMON = 0.4
_MAX_CLAUSES, _MAX_PAIRS = 60, 600


class Haystack:
    """A parsed text, indexed so that many facts can be looked up in it."""

    def __init__(self, reading: Reading, author: Sequence[Token] = ()) -> None:
        self.reading = reading
        # "Ann's mum" is not Ann.
        related = any(Role.OTHER in token.roles or Role.OWNER in token.links for token in author[1:])
        self._author = [] if related else author
        self.known_author = bool(author)
        self._by_form: dict[str, list[int]] = defaultdict(list)
        self._by_start: dict[str, list[int]] = defaultdict(list)
        self._found: dict[object, list[int]] = {}  # or a word repeated in both texts would take quadratic time
        for place, token in enumerate(reading.tokens):
            for form in token.forms:
                self._by_form[form].append(place)
            if place and token.root and (previous := reading.tokens[place - 1]).root:
                self._by_form[previous.text + token.text] += [place - 1, place]
            if len(token.root) > 3:
                self._by_start[token.root[0]].append(place)

    def places(self, term: Token, exactly: bool = False) -> list[int]:
        """Return the token positions where the word occurs, in any form or slightly misspelt."""
        tokens, grammar = self.reading.tokens, self.reading.grammar
        if (key := (term.text, term.forms, term.roles, term.name, exactly)) not in self._found:
            found, strict = self._find_similar(term, exactly), self.reading.strict
            self._found[key] = [p for p in found if not (strict and _accents_differ(term, tokens[p], grammar))]
        return self._found[key]

    def _find_similar(self, term: Token, exactly: bool) -> list[int]:
        tokens, grammar = self.reading.tokens, self.reading.grammar
        found = {place for form in term.forms for place in self._by_form.get(form, ())}
        if term.name and not term.roles and not grammar.inflects and not grammar.capital_nouns:
            return sorted(place for place in found if _same_name(term, tokens[place]))
        if not found and not exactly and len(term.root) > 3:
            found = {p for p in self._by_start.get(term.root[0], ()) if _resembles(term, tokens[p], grammar)}
        return sorted(found)

    def spelled(self, form: str) -> list[int]:
        """Return the positions of the tokens that have exactly this form."""
        return self._by_form.get(form, [])

    def is_author(self, term: Token) -> bool:
        """Return whether the word is part of the author's name. A Korean given name is the end of the full name."""
        grammar = self.reading.grammar
        return not term.roles & VALUES and any(
            _same_name(term, part)
            or (grammar.inflects and (term.root == part.root or bool(term.prep and term.forms & part.forms)))
            or (grammar.decompose and len(part.text) > 1 and term.text.startswith(part.text[-2:]))
            for part in self._author
        )


@dataclass(frozen=True)
class Claim:
    """A fact's terms, and where each of them occurs in a haystack."""

    fact: Reading
    terms: list[int]
    """The places of the fact's content words."""
    places: dict[int, list[int]]
    own: frozenset[int]
    """The terms that name the haystack's author."""
    known_author: bool

    @classmethod
    def sought(cls, fact: Reading, haystack: Haystack, exactly: bool = False) -> "Claim":
        """Look up each of the fact's content words in the haystack."""
        tokens = fact.tokens
        terms = [place for place, token in enumerate(tokens) if token.content]
        own = set()
        for term in terms:
            if (tokens[term].name or term == terms[0] or term - 1 in own) and haystack.is_author(tokens[term]):
                own.add(term)
        places = {term: haystack.places(tokens[term], exactly) for term in terms}
        for left, right in pairwise(terms):  # "stand-up" as "standup"
            if tokens[left].root and not (places[left] and places[right]):
                joined = haystack.spelled(tokens[left].text + tokens[right].text)
                places[left], places[right] = places[left] or joined, places[right] or joined
        for term in own:
            places[term] = sorted({*places[term], *haystack.spelled("me")})
        return cls(fact, terms, places, frozenset(own), haystack.known_author)

    def alignments(self, text: Reading) -> Iterator[dict[int, int]]:
        """Yield ways to pair the terms with tokens, for each run of a few nearby clauses that has most of them."""
        # The work grows with the cube of the repeats, and nobody states a fact that way.
        if sum(map(len, self.places.values())) > _MAX_PAIRS:
            return
        by_clause: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for term, places in self.places.items():
            for place in places:
                by_clause[text.tokens[place].clause].append((term, place))
        if len(by_clause) > _MAX_CLAUSES:
            return
        seen = set()
        for first in sorted(by_clause):
            for width in {1, 2, 3, self.width, self.width + 1, self.width + 2}:
                if first + width - 1 not in by_clause:
                    continue
                near: dict[int, list[int]] = defaultdict(list)
                for clause in range(first, first + width):
                    for term, place in by_clause.get(clause, ()):
                        near[term].append(place)
                if 2 * len(near) + 2 * len(self.own) < len(self.terms) - 1:
                    continue
                anchor = min(near, key=lambda term: (len(near[term]), term))
                picks = min(
                    (_align_from_anchor(near, anchor, place, text) for place in near[anchor][:_TRIES]), key=_spread
                )
                if (key := tuple(sorted(picks.items()))) not in seen:
                    seen.add(key)
                    yield picks

    @property
    def width(self) -> int:
        """Return the number of clauses that the fact spans."""
        return self.fact.tokens[self.terms[-1]].clause - self.fact.tokens[self.terms[0]].clause + 1


def _align_from_anchor(near: dict[int, list[int]], anchor: int, start: int, text: Reading) -> dict[int, int]:
    """Starting from one pair, give each term the free token nearest to where the fact's order would put it."""
    picks, taken = {anchor: start}, {start}
    for step in (1, -1):
        last = start
        for term in sorted((term for term in near if (term - anchor) * step > 0), reverse=step < 0):
            free = [p for p in near[term] if p not in taken or text.tokens[p].roles & SPEAKER] or near[term]
            last = picks[term] = min((abs(place - last - step * 0.9), place) for place in free)[1]
            taken.add(last)
    return picks


def _spread(picks: dict[int, int]) -> int:
    return max(picks.values()) - min(picks.values())


def _same_name(a: Token, b: Token) -> bool:
    """Return whether two tokens are the same name. Stems are not used, as they would confuse Mario with Maria."""
    first, second = (unaccented(token.text).removesuffix("s") for token in (a, b))
    return first == second or _transposed(first, second)


def _accents_differ(a: Token, b: Token, grammar: Grammar) -> bool:
    """Return whether accents distinguish two words, as in año and ano, rather than just being omitted."""
    if a.text == b.text or len(a.text) != len(b.text) or (bare := unaccented(a.text)) != unaccented(b.text):
        return False
    if needs_accents(a.text) or needs_accents(b.text):
        return True
    marked = [{(at, char) for at, char in enumerate(token.text) if char != bare[at : at + 1]} for token in (a, b)]
    if marked[0] - marked[1] and marked[1] - marked[0]:
        return True  # hasty typing drops accents, but does not add different ones
    # An accent on the ending only inflects, and English drops those of its loanwords and names at will.
    if grammar.language == "en" or all(at >= len(bare) - 2 for at, _ in marked[0] ^ marked[1]):
        return False
    hasty, full = (a, b) if marked[0] < marked[1] else (b, a)
    zipfs = [frequencies("LATIN").of(token.text).get(grammar.language, 0.0) for token in (hasty, full)]
    name = (a.name or b.name) and not grammar.capital_nouns
    return all(zipfs) and not name and zipfs[0] > zipfs[1] - _AS_COMMON


def _resembles(a: Token, b: Token, grammar: Grammar) -> bool:
    """Return whether two words differ by a typo, or by an inflection that stemming missed.

    Short words must not match this way: "horse" is not "house".
    """
    first, second = sorted((unaccented(a.text), unaccented(b.text)), key=len)
    shared = _common_prefix_length(first, second)
    one_letter = first[shared + (len(first) == len(second)) :] == second[shared + 1 :]
    if _transposed(first, second) or (one_letter and len(second) > 7 and not a.name):
        return True
    shared = _common_prefix_length(a.root, b.root)
    return grammar.inflects and not grammar.decompose and shared > 3 and len(a.root) + len(b.root) - 2 * shared < 3


def _transposed(a: str, b: str) -> bool:
    at = _common_prefix_length(a, b)
    return len(a) > 4 and at > 0 and a == b[:at] + b[at : at + 2][::-1] + b[at + 2 :]


def _common_prefix_length(a: str, b: str) -> int:
    return next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
