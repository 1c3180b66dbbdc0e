"""A claim's key: the stems of its content words in order, with its numbers and negations."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from . import lists
from .dates import find_dates
from .frequencies import SUPPORTED, UNLISTED, frequencies
from .lists import Language
from .numbers import find_numbers
from .phrases import fold
from .words import stems

_UNWRITTEN = re.compile("[\u00ad\u0640\u064b-\u0652\u200b-\u200f\ufe0f]")
_LATIN_WORD = re.compile("[a-z\u00df-\u017f]+")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*[\w/]|(?<![\w.+-])[\w.+-]+@\w[\w.-]*\w")
_HAN = re.compile("[\u3400-\u9fff]")
_HALF_DAY = re.compile(r"(?<=\d) ?([ap])\.?m\b")
_IN_IDENTIFIER = re.compile(r"(?:(?<=[a-z#])(?<!\brp)|(?<=[a-z]-))\d")
_PAUSE = re.compile(
    r"""[!?؟。।\n]+ | \.++(?![a-z]{2,3}\b)\?* | [,;:()\[\]¿،؛、—–\U0001f300-\U0001faff]
      | (?<=\ )-(?=\ ) | (?<=[\u3041-\u9fff])\ (?=[\u3041-\u9fff])""",
    re.VERBOSE,
)
_LONGEST_WORD = 40


class Piece(NamedTuple):
    """A span of the text, with what it adds to the key and whether it negates."""

    start: int
    end: int
    key: str | None = None
    negates: bool = False


Finder = Callable[[str], Iterable[Piece]]


def plain(text: str) -> str:
    """Normalise character widths and spaces, and remove the marks that change no word."""
    text = unicodedata.normalize("NFKC", text).replace("\u0e4d\u0e32", "\u0e33")  # NFKC splits a Thai vowel
    return re.sub(r"[^\S\n]+", " ", _UNWRITTEN.sub("", text))


def pieces(text: str, early: Finder = lambda rest: (), late: Finder = lambda rest: ()) -> list[Piece]:
    """Split a text into pieces, in order.

    Each kind of piece is cut out of the plain text in turn, and the next kind is looked for in what is left.

    A later algorithm adds kinds of its own, before the listed words (`early`) or after them (`late`).
    """
    language, text = _likeliest(text), plain(text)
    rest = folded = fold(text)
    found: list[Piece] = []

    def cut(kind: Iterable[Piece]) -> None:
        nonlocal rest
        letters = list(rest)
        for piece in kind:
            found.append(piece)
            letters[piece.start : piece.end] = "\0" * (piece.end - piece.start)
        rest = "".join(letters)

    cut(Piece(*match.span(), match[0]) for match in _ADDRESS.finditer(rest))
    cut(_dates(rest))
    cut(early(rest))
    cut(each for each in _listed_and_numbers(rest, language) if not language.names.fullmatch(text, *each[:2]))
    cut(late(rest))
    cut(Piece(*match.span()) for match in _PAUSE.finditer(rest))
    cut(Piece(*match.span(), match[0]) for match in _HAN.finditer(rest))
    cut(Piece(*match.span()) for match in language.filler.finditer(folded))
    found += (Piece(start, end, stem, _is_negated(word, language)) for start, end, word, stem in stems(rest))
    return sorted(found, key=lambda piece: piece.start)


def key_of(found: Iterable[Piece]) -> str:
    """Join pieces into a key, which is empty when they have no content."""
    parts: list[str] = []
    content = False
    for piece in found:
        if piece.negates and parts[-1:] != ["not"]:
            parts.append("not")
        if piece.key is not None:
            parts.append(piece.key)
            content = True
    return " ".join(parts) if content else ""


def _likeliest(text: str) -> Language:
    summary: Counter[str] = Counter(en=7)  # English turns up in every language's list
    lower = text.replace("İ", "i").lower()
    for word in _LATIN_WORD.findall(lower):
        for name, zipf in frequencies("LATIN").of(word).items():
            summary[name] += round(10 * (zipf - UNLISTED))
    if not lower.isascii():
        for name, letters in lists.letters().items():
            summary[name] += 30 * len(letters.findall(lower))
    return lists.language(max(SUPPORTED, key=summary.__getitem__))


def _dates(text: str) -> Iterator[Piece]:
    for named in find_dates(text):
        parts = (named.month and f"month{named.month}", named.day, named.last, named.year)
        yield from (Piece(named.start, named.end, str(part)) for part in parts if part)


def _listed_and_numbers(text: str, language: Language) -> Iterator[Piece]:
    """Yield the listed phrases and the numbers, without overlaps.

    The longer wins: "no one" holds no number, and "a hundred and two" no conjunction.
    """
    halves = (Piece(*half.span(), f"{half[1]}m") for half in _HALF_DAY.finditer(text))
    numbers = (Piece(*each) for each in find_numbers(text, language.name) if not _IN_IDENTIFIER.match(text, each.start))
    done = 0
    for piece in sorted([*halves, *_listed(text, language), *numbers], key=lambda piece: (piece.start, -piece.end)):
        if piece.start >= done:
            done = piece.end
            yield piece


def _listed(text: str, language: Language) -> Iterator[Piece]:
    for start, end, kind in language.listed.find(text):
        word = text[start:end]
        if kind in ("skip", "not"):
            yield Piece(start, end, negates=kind == "not")
        elif kind in ("word", "not word"):
            stem = "" if _HAN.search(word) or " " in word else "".join(stem for *_, stem in stems(word))
            yield Piece(start, end, stem or word, kind == "not word" or _is_negated(word, language))
        else:
            yield Piece(start, end, kind.removeprefix("="))


def _is_negated(word: str, language: Language) -> bool:
    return len(word) <= _LONGEST_WORD and bool(language.negated.search(word))
