"""The non-words that change a claim: signs, symbols, emoji, and the accents of some words.

Each pattern reads a plain, folded text.
"""

import re
from collections.abc import Iterator
from functools import cache

from . import lists
from .phrases import entries

_CASED = "a-zß-ɏα-ωа-џ"
_LETTERS = re.compile(f"[{_CASED}]+")
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"

# C++, F#, B+ and AB-, but not "tea+milk", "issue#12", "Ein- und Ausgang" or "I do- really".
SIGNED_WORD = re.compile(
    rf"""(?<![{_CASED}\d]) (?: [{_CASED}]++ (?:\+\++|[+\#♯♭](?![{_CASED}\d]))
      | (?:[{_CASED}]|ab|rh|iv|i{{2,3}}|a{{2,3}}|b{{2,3}}) [-−] (?![-{_CASED}\d>]) )""",
    re.VERBOSE,
)
# Before a number, where it is neither a hyphen ("pve-01") nor part of a range ("9-17", "3点-5点").
MINUS = re.compile(
    rf"(?:(?<![^\s(\[=:<>~≤≥,，、\"“«*`{_UNSPACED}])(?<!\d[\s,{_UNSPACED}])[-–]|(?<!\d)−)(?=[$£¥\u20a0-\u20c0]?\d)"
)
CURRENCY = re.compile("[$¢£¥৳฿\u20a0-\u20c0]")
# "=" and "→" only join words, as "is" and "to" do; "+" between words is "and".
_SYMBOL = re.compile(
    r"""(?P<none> <[@\#/:a-z][^<>\s]{0,200}> | ^[>\ ]+ | [-=]> | >[._]< )
      | [<>!]= | <- | [<>%‰٪±×÷¬←↑↓↔♭♮♯\u2200-\u2211\u2213-\u22ff]
      | (?<=\d)[+*^](?=\d) | (?<=\w)\+(?=\d) | (?<=\d)\+ | (?<=\d\ )[+*](?=\ \d)""",
    re.VERBOSE | re.MULTILINE,
)
_SPELLINGS = {"<=": "≤", ">=": "≥", "!=": "≠", "<-": "←", "٪": "%", "*": "×"}
# Fixed ranges, as Unicode's own classes grow. Skin tones are left out.
_EMOJI = re.compile("[\u2300-\u23ff\u25a0-\u266c\u2670-\u27bf\u2b00-\u2bff\U0001f000-\U0001f3fa\U0001f400-\U0001faff]")
_SMILEY = re.compile("[☹-☻✨🎉🙏\U0001f600-\U0001f644\U0001f910-\U0001f917\U0001f920-\U0001f92f\U0001f970-\U0001f97a]")


def signed(word: str) -> str:
    """Return the canonical spelling of a match of `SIGNED_WORD`."""
    return word.replace("−", "-").replace("♯", "#")


def symbols(folded: str) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and canonical spelling of each meaningful symbol."""
    for match in _SYMBOL.finditer(folded):
        if not match["none"]:
            yield *match.span(), _SPELLINGS.get(match[0], match[0])


def emoji(folded: str, awaited: set[int]) -> Iterator[tuple[int, str]]:
    """Yield each meaningful emoji with its position.

    A smiley only sets the tone, unless it stands for a word: "her mood is 😢".

    Args:
        awaited: where the linking words end, after which a word is due.
    """
    for match in _EMOJI.finditer(folded):
        at = match.start() - (folded[match.start() - 1 : match.start()] == " ")
        if not _SMILEY.match(match[0]) or at in awaited or folded[at - 1 : at] in (":", "="):
            yield match.start(), match[0]


def accented(folded: str) -> Iterator[str]:
    """Return the words that would be other words without their accents."""
    return filter(needs_accents, _LETTERS.findall(folded))


def needs_accents(word: str) -> bool:
    """Return whether the word would be another word without its accents."""
    return word in _accented()


@cache
def _accented() -> frozenset[str]:
    return frozenset(word for listed in lists.read("second")["accented"].values() for word in entries(listed))
