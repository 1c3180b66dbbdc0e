"""Search for listed words and phrases in a text, in scripts with or without spaces.

A list is one string: spaces separate the entries, `_` is a space inside one, and a final `*` stands for any ending.

Stored digests are made with this module, so it is part of the file format: never change its results.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

_UNSPACED = "\u0e00-\u0e7f\u3005\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"(?:[^\W\d_{_UNSPACED}]|[\u0900-\u0963\u0981-\u09e3])"
_START = re.compile(rf"{_LETTER}+|(?<![\u0e40-\u0e44])[^\s\d]")  # a Thai vowel may stand before its consonant
_ENDING = re.compile(f"{_LETTER}*")
_INSIDE = re.compile(rf"(?<={_LETTER}){_LETTER}|[\u0e30-\u0e3a\u0e47-\u0e4e]")
_SPELLINGS = str.maketrans("İıЁёأإآىة’\u00a0\u202f", "iiееااايه'  ")
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")


def fold(text: str) -> str:
    """Lower-case the text and unify interchangeable letters. Every character keeps its position."""
    return text.lower() if text.isascii() else text.translate(_SPELLINGS).lower()


def unaccented(word: str) -> str:
    """Return the word without accents on Latin letters."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word))).replace("ł", "l")


def entries(listed: str) -> list[str]:
    """Split a phrase list into its folded entries."""
    return [entry.replace("_", " ") for entry in fold(listed).split()]


class Phrases(Generic[T]):
    """A table of phrases and their meanings.

    A later entry replaces an earlier one; each also matches without accents.
    """

    def __init__(self, meanings: Iterable[tuple[str, T]]) -> None:
        exact = dict(meanings)
        table = {
            spelling: meaning
            for phrase, meaning in exact.items()
            for spelling in (unaccented(phrase), unicodedata.normalize("NFKC", phrase))
        } | exact
        self._by_start: dict[str, list[tuple[str, bool, T]]] = {}
        for phrase in sorted(table, key=lambda phrase: (-len(phrase.rstrip("*")), len(phrase))):
            stem = phrase.rstrip("*")
            self._by_start.setdefault(stem[:3], []).append((stem, stem != phrase, table[phrase]))

    def find(self, folded: str) -> Iterator[tuple[int, int, T]]:
        """Yield (start, end, meaning) for each phrase from left to right.

        The longest wins where several begin together.
        """
        done = 0
        for word in _START.finditer(folded):
            if word.start() >= done and (found := self.at(folded, word.start())):
                done = found[0]
                yield word.start(), *found

    def at(self, folded: str, start: int) -> tuple[int, T] | None:
        """Return the end and the meaning of the longest phrase that begins at `start`."""
        for size in (3, 2, 1):
            for stem, open_ended, meaning in self._by_start.get(folded[start : start + size], ()):
                if not folded.startswith(stem, start):
                    continue
                end = start + len(stem)
                if open_ended and (ending := _ENDING.match(folded, end)):
                    return ending.end(), meaning
                if not _INSIDE.match(folded, end):
                    return end, meaning
        return None


class PhraseTables(Generic[T]):
    """Several tables that are searched independently, in one pass over a text."""

    def __init__(self, tables: Iterable[Phrases[T]]) -> None:
        self._by_start: dict[str, set[Phrases[T]]] = {}
        for table in tables:
            for start in table._by_start:
                self._by_start.setdefault(start, set()).add(table)

    def find(self, folded: str) -> Iterator[tuple[int, int, T]]:
        """Yield all that the tables' own `find` would, in no fixed order."""
        done: dict[Phrases[T], int] = {}
        for word in _START.finditer(folded):
            start = word.start()
            for table in {each for size in (3, 2, 1) for each in self._by_start.get(folded[start : start + size], ())}:
                if start >= done.get(table, 0) and (found := table.at(folded, start)):
                    done[table] = found[0]
                    yield start, *found
