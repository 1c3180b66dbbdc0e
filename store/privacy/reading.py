"""Tokenising of a fact, with each word tagged from the lists in people.yaml."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from ..digests.phrases import Phrases, PhraseTables, entries, fold
from ..text.memo import reusable
from ..text.patterns import compiled, fold_width, plain, visible
from ..text.words import Word, words
from .languages import LATIN, UNSPACED, data, language_of

_GRAMMAR = ("article", "in", "prep", "and", "is", "verb", "rule")
_SENTENCE_END = r"[!?;:\n。।؟] | \.\s"


@dataclass(eq=False)
class Token:
    """One word of a fact, with its context and tags."""

    word: Word
    shown: str
    """As written."""
    key: str
    """Without case or accents."""
    gap: str
    """What stands between it and the word before."""
    first: bool
    """It opens a sentence."""
    owner: bool = False
    """It has the possessive 's."""
    kinds: set[str] = field(default_factory=set)
    """The headings under which it, or a phrase that it is part of, is listed."""

    @property
    def capital(self) -> bool:
        """Return whether the word starts with a capital letter."""
        return self.shown[0].isupper()

    @property
    def joined(self) -> bool:
        """Return whether no punctuation separates the word from the one before."""
        return not self.first and self.gap.strip(" \"“”'’«»") in ("", "-", "_")

    def has(self, *kinds: str) -> bool:
        """Return whether the word is listed under any of these headings."""
        return not self.kinds.isdisjoint(kinds)


@dataclass(frozen=True)
class Reading:
    """A tokenised fact and its language."""

    text: str
    language: str
    tokens: list[Token]

    def after(self, index: int) -> Token | None:
        """Return the next word, or None if there is none or punctuation comes first."""
        return self.tokens[index + 1] if index + 1 < len(self.tokens) and self.tokens[index + 1].joined else None

    def before(self, index: int) -> Token | None:
        """Return the previous word, or None if there is none or punctuation comes between."""
        return self.tokens[index - 1] if self.tokens[index].joined else None

    def sentences(self) -> list[range]:
        """Return the range of token indices of each sentence."""
        starts = [index for index, token in enumerate(self.tokens) if token.first]
        return list(map(range, starts, [*starts[1:], len(self.tokens)]))


@reusable
def read(fact: str) -> Reading:
    """Split a fact into tokens, and mark each with the headings under which it is listed."""
    text = compiled(r"[^\S\n]+").sub(" ", fold_width(visible(fact)))
    language = language_of(text)
    tokens = _tokens(text, language)
    covering = {place: token for token in tokens for place in range(token.word.start, token.word.end)}
    for start, end, kinds in _lists(language).find(fold(text)):
        covered = {covering[place] for place in range(start, end) if place in covering}
        # One character of an unspaced script is part of too many words to count inside any.
        if end - start > 1 or all(len(token.shown) == 1 for token in covered):
            for token in covered:
                token.kinds |= kinds
    return Reading(text, language, tokens)


def is_unspaced(text: str) -> bool:
    """Return whether the text starts in a script that is written without spaces."""
    return not text.isascii() and bool(compiled(UNSPACED).match(text))


def _tokens(text: str, language: str) -> list[Token]:
    tokens: list[Token] = []
    done = 0
    for word in words(text):
        gap, shown, done = text[done : word.start], text[word.start : word.end], word.end
        if tokens and gap in ("'", "’") and (word.text == "s" or language == "tr"):
            tokens[-1].owner = word.text == "s" and not tokens[-1].word.stop
            continue
        shortened = tokens and gap == ". " and tokens[-1].key in data("names")["shortened"].split()
        first = not tokens or (not shortened and bool(compiled(_SENTENCE_END).search(gap)))
        tokens.append(Token(word, shown, plain(shown) or shown, " " if shortened else gap, first))
    return tokens


@cache
def _lists(language: str) -> PhraseTables[frozenset[str]]:
    """Return a separate phrase table for each heading, so that "is in" does not hide "in hospital"."""
    tables: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
    for source in ("any", language) if language in LATIN else ("any", "en", language):
        for heading, listed in data("people")[source].items():
            for entry in entries(fold_width(listed)):
                kinds = frozenset({heading, "affair"} if entry.startswith("!") else {heading})
                tables[heading] |= dict.fromkeys((entry.lstrip("!"), entry.lstrip("!").replace("'", "")), kinds)
    shields = dict.fromkeys(tables.pop("plain", ()), frozenset[str]())
    return PhraseTables(
        Phrases((table if heading in _GRAMMAR else shields | table).items()) for heading, table in tables.items()
    )
