"""Matching of words to members' display names, which may include surnames, underscores, digits and emoji."""

from collections import defaultdict
from collections.abc import Collection

from ..text.patterns import compiled, plain
from .languages import UNSPACED
from .nouns import forms
from .reading import Token

_PARTS = rf"{UNSPACED}+ | (?:(?!{UNSPACED})[\p{{L}}\p{{M}}])+"


class Roster:
    """An index of display names by their parts. It is built for each fact, so that no name outlives the call."""

    def __init__(self, members: Collection[str]) -> None:
        self.parts: dict[str, list[str]] = {}
        self.holders: dict[str, set[str]] = defaultdict(set)
        camel, split = compiled(r"(?<=\p{Ll}{3})(?=\p{Lu})"), compiled(_PARTS)
        for member in members:
            simple = member.istitle() and member.isascii() and member.replace(" ", "").isalpha()
            parts = member.lower().split() if simple else split.findall(plain(camel.sub(" ", member)))
            self.parts[member] = parts
            for part in {*parts, "".join(parts), plain(member)}:
                self.holders[part].add(member)
                if part.isascii():
                    continue
                if compiled(r"\p{Hangul}{3} | \p{Han}{3}").fullmatch(part):
                    self.holders[part[1:]].add(member)  # the given name, after a surname of one syllable
                elif compiled(r"\p{Han}{4}").fullmatch(part):
                    self.holders[part[:2]].add(member)  # a Japanese surname

    def called(self, token: Token, language: str) -> set[str]:
        """Return the display names that this word, or its base form, is a part of."""
        found = (self.holders.get(form) for form in forms(token, language) if len(form) > 1)
        return next(filter(None, found), set())
