"""Built-in word data: languages, frequencies and word lists."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import regex

from ...scopes.forks import loaded_once
from ..digests.frequencies import UNLISTED
from ..digests.frequencies import frequencies as _frequencies
from .patterns import read_data

__all__ = ["LISTS", "UNLISTED", "Lists", "bare", "frequencies", "lists", "rarity"]

LISTS = Path(__file__).with_name("words.yaml")
frequencies = loaded_once(_frequencies)

# The marks that writers leave out: accents, and Arabic and Hebrew vowels. Indic vowel signs are letters.
_OPTIONAL = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u093c]")
_PLAIN = str.maketrans("ıłøđىیکة\u0901", "ilodييكه\u0902")


@dataclass(frozen=True)
class Lists:
    """One language's word lists from words.yaml."""

    stop: frozenset[str] = frozenset()
    me: frozenset[str] = frozenset()
    ask: frozenset[str] = frozenset()
    chat: frozenset[str] = frozenset()
    polite: frozenset[str] = frozenset()
    beginnings: frozenset[str] = frozenset()
    endings: frozenset[str] = frozenset()
    irregular: frozenset[str] = frozenset()
    persons: frozenset[str] = frozenset()
    related: frozenset[str] = frozenset()


@cache
def lists() -> dict[str, Lists]:
    """Return the word lists by language, case-folded, with and without accents."""
    found = {}
    for language, own in read_data(LISTS).items():
        given = own | {"stop": f"{own['stop']} {own['me']} {own['ask']}"}
        folded = {name: unicodedata.normalize("NFKC", listed).casefold() for name, listed in given.items()}
        sets = {name: frozenset(f"{listed} {bare(listed)}".split()) for name, listed in folded.items()}
        found[language] = Lists(**sets)
    return found


def rarity(zipf: float) -> float:
    """Return how informative a word with this Zipf frequency is."""
    return min(max(7.0 - zipf, 0.5), 7.0 - UNLISTED)


def bare(word: str) -> str:
    """Return the word without accents and other optional marks."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _OPTIONAL.sub("", unicodedata.normalize("NFD", word))).translate(_PLAIN)
