"""The words of a text in any mix of scripts."""

import unicodedata
from dataclasses import dataclass

import regex
import Stemmer

_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]|[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}]]+", regex.V1
)
_STOP = "a an and are at be do does for i in is it my of on s the to was what when where who you"


@dataclass(frozen=True)
class Word:
    text: str
    stem: str
    stop: bool
    start: int
    end: int


def words(text: str) -> list[Word]:
    found = []
    for match in _WORD.finditer(text):
        form = unicodedata.normalize("NFKC", match[0]).casefold()
        stem = Stemmer.Stemmer("english" if form.isascii() else "russian", 0).stemWord(form)
        found.append(Word(form, stem, form in _STOP.split(), *match.span()))
    return found
