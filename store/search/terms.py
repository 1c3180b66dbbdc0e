"""Hashed terms, which are all that the index stores of a text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from zlib import crc32

import regex

from ..digests.phrases import fold
from ..digests.signs import SIGNED_WORD, signed
from ..text.dates import Named
from ..text.lexicon import bare
from ..text.segmentation import HAN
from ..text.words import Word, words

_SYLLABIC = regex.compile(r"([\p{Han}\p{Hangul}])|\p{Hiragana}")
# A flag is a pair of letters. Skin tones and joiners are left out.
EMOJI = regex.compile(r"\p{Regional_Indicator}{2}|(?![©®™])\p{Extended_Pictographic}")
_SIGN = regex.compile(r"[+#♯♭−\p{Regional_Indicator}\p{Extended_Pictographic}]|\w-(?!\w)")
_PREFIXES = {4: 0.3, 6: 0.35}


class Kind:
    """Where a term comes from. The same spelling is a different term in each kind.

    Each is the checksum of a first byte, to be continued. Small seeds would only flip bits in the first letter.
    """

    STEM, VARIANT, KEYWORD, ENTITY, SUBJECT, GRAM, PAIR, DATE, LABEL, MARK = (crc32(bytes([n])) for n in range(10))
    # A day that the fact is about; the account of a person that it is about; a word that it writes as a name; and one
    # whose capital proves nothing, as at the start of a sentence.
    DAY, ACCOUNT, NAME, CAPITAL = (crc32(bytes([n])) for n in range(10, 14))


# The mark of a fact that is about its author, as "I", "my" or "the user".
FIRST_PERSON = "me"


def term(kind: int, text: str) -> int:
    """Return the 32-bit hash of a spelling for one kind of term."""
    return crc32(text.encode(errors="surrogatepass"), kind)


def search_words(text: str) -> list[Word]:
    """Return a text's words as search sees them: C# and C++ are words of their own, and so is an emoji."""
    found = words(text)
    if not _SIGN.search(text):
        return found
    folded = fold(text)
    signs = {match.start(): signed(match[0]) for match in SIGNED_WORD.finditer(folded)}
    found = [
        Word(sign, sign, False, word.start, word.start + len(sign), parts=(word.stem,), language=word.language)
        if (sign := signs.get(word.start))
        else word
        for word in found
    ]
    pictures = (Word(match[0], match[0], False, *match.span()) for match in EMOJI.finditer(text))
    return sorted((*found, *pictures), key=lambda word: word.start)


def spellings(word: Word) -> tuple[str, ...]:
    """Return every spelling under which a stored word is indexed."""
    return (word.stem, *word.variants, *word.parts)


def grams(word: Word) -> dict[str, float]:
    """Return a word's n-grams, each with the share of a match that it is worth.

    In an alphabet they are anchored at the start, which joins a root's derivations and keeps Zeit out of Hochzeit.
    """
    stem = word.stem
    if syllabic := _SYLLABIC.match(stem):
        found = {stem[at : at + 2]: 0.6 / (len(stem) - 1) for at in range(min(len(stem) - 1, 12))}
        if syllabic[1]:
            found |= dict.fromkeys(stem[:12], 0.5 if HAN.fullmatch(stem) else 0.3 / len(stem))
        return found
    if any(map(str.isdigit, stem)):
        return {}
    plain = bare(word.text)
    return {plain[:size]: share for size, share in _PREFIXES.items() if size <= len(plain)}


def pairs(content: Sequence[Word]) -> Iterator[str]:
    """Yield each pair of adjacent content words, sorted so that their order does not matter."""
    return (" ".join(sorted((first.stem, second.stem))) for first, second in pairwise(content))


def calendar_days(dates: Iterable[Named], *, whole_months: bool) -> Iterator[str]:
    """Yield terms for dates without their years, which people tend to leave out."""
    for named in dates:
        if named.month and named.day:
            yield from (f"{named.month}-{day}" for day in range(named.day, (named.last or named.day) + 1))
        if named.month and (whole_months or not named.day):
            yield str(named.month)
