"""One alignment of a fact's terms with the tokens of a text, and the words around it."""

from collections.abc import Iterator, Set

from .grammar import Role
from .lookup import Claim
from .parser import CONJUNCTIONS, SPEAKER, VALUES, Reading, Token

PEOPLE = SPEAKER | {Role.YOU, Role.YOUR, Role.OTHER}


class Match:
    """An alignment of a fact with a text.

    Terms are token positions in the fact, and `picks` maps each to its position in the text. The text's other content
    words are unmatched, and `strangers` lists them.
    """

    def __init__(self, claim: Claim, text: Reading, picks: dict[int, int]) -> None:
        self.claim, self.text, self.picks, self.grammar = claim, text, picks, text.grammar
        self.fact, self.tokens, self.subject = claim.fact.tokens, text.tokens, claim.terms[0]
        self.taken = set(picks.values())
        self.of_speaker = any(self.tokens[place].roles & SPEAKER for place in self.taken)
        self.first, self.last = min(self.taken), max(self.taken)
        carried_to = self._subject_is_carried_to()
        self.carried, self.first = carried_to is not None, carried_to or self.first
        self.clauses = text.clauses[self.tokens[self.first].clause : self.tokens[self.last].clause + 1]
        self.start, self.end = self.clauses[0].start, self.clauses[-1].end
        self.before = self.strangers(self.start, self.first)
        self.between = self.strangers(self.first, self.last)
        self.after = self.strangers(self.last, self.end)
        self.missing = [term for term in claim.terms if term not in picks and not self._is_implied(term)]

    def strangers(self, start: int, end: int) -> list[int]:
        """Return the positions in this range of unmatched words that could change the meaning."""
        harmless = {Role.QUIT, Role.FALSE, Role.LIGHT} | (SPEAKER if self.of_speaker else set())
        return [
            place
            for place, token in enumerate(self.tokens[start:end], start)
            if place not in self.taken and (token.content or token.roles & PEOPLE) and not token.roles & harmless
        ]

    def has(self, roles: Set[Role], start: int, end: int) -> bool:
        """Return whether an unmatched token in this range has any of these roles."""
        return any(self.tokens[place].roles & roles for place in range(start, end) if place not in self.taken)

    def pairs(self) -> Iterator[tuple[Token, Token]]:
        """Return each matched token of the fact, paired with its token in the text."""
        return ((self.fact[term], self.tokens[place]) for term, place in self.picks.items())

    def inflected(self, role: Role) -> bool:
        """Return whether a word has an ending that its counterpart in the fact lacks."""
        return any(role in word.endings - term.endings for term, word in self.pairs())

    def is_name(self, token: Token) -> bool:
        """Return whether the token's capital marks a name, which it cannot where all nouns are capitalised."""
        return token.name and not self.grammar.capital_nouns

    def _is_implied(self, term: int) -> bool:
        """Return whether a term that names the author may be omitted, because the verb or the language implies it."""
        if self.before or (term not in self.claim.own and not self.fact[term].roles & SPEAKER):
            return False
        opens = self.start == 0 and not self.has({Role.THEY}, 0, self.first)
        return self.inflected(Role.ME) or (self.grammar.drops_subject and opens)

    def _subject_is_carried_to(self) -> int | None:
        """Return where a later clause continues about an earlier subject, as in "ask Ann, she's vegan", or None."""
        head = self.text.clauses[self.tokens[self.first].clause]
        named = sorted(term for term, place in self.picks.items() if place < head.end)
        if len(named) == len(self.picks) or named != self.claim.terms[: len(named)]:
            return None
        if self.fact[named[-1]].clause != self.fact[self.claim.terms[len(named)]].clause:
            return None
        last = max(self.picks[term] for term in named)
        rest = min(place for place in self.taken if place >= head.end)
        number = self.tokens[rest].clause
        clause = self.text.clauses[number]
        if self.has({Role.OTHER}, last, clause.start) or self.strangers(clause.start, rest):
            return None
        if self.strangers(self.first, last):
            return None
        if Role.THEY in self.tokens[clause.start].links or self.has({Role.THEY, Role.THEIR}, clause.start, rest):
            others = (self.tokens[place] for place in self.strangers(head.start + 1, clause.start))
            return None if any(self.is_name(token) and not token.prep for token in others) else rest
        # With no pronoun: "Ann works remotely and lives in Porto".
        goes_on = self.text.clauses[number - 1].closer in CONJUNCTIONS or self.grammar.drops_subject
        leads = not self.strangers(head.start, self.first) and last + 1 < head.end
        verb = not (self.tokens[rest].prep or self.tokens[rest].roles & VALUES or self.inflected(Role.ME))
        return rest if goes_on and leads and head.sentence == clause.sentence and verb else None
