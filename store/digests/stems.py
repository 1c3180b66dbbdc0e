"""Stemming of a word in the language where that word is most common."""

import unicodedata

import regex

from . import lists, snowball
from .frequencies import SUPPORTED, frequencies

# The languages that are stemmed by their lists of affixes.
_SHORTEST_STEM = {"ar": 2, "bn": 3, "tr": 4}
# A script's most used language starts ahead.
_HEAD_START = 0.7
# The marks that writers leave out: accents, and Arabic and Hebrew vowels. Indic vowel signs are letters.
_OPTIONAL = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u093c]")
_PLAIN = str.maketrans("ıłøđىیکة\u0901", "ilodييكه\u0902")


def stem(word: str) -> str:
    """Stem a lower-case word."""
    language = _language(word)
    word = lists.bases(language).get(word, word)
    if language == "ko":
        return _korean(word)
    if language in _SHORTEST_STEM:
        return _without_affixes(bare(word), language)
    # Stems of one or two letters would make unrelated words match.
    return bare(snowball.stem(word, language, 1 if language in ("en", "hi") else 3))


def bare(word: str) -> str:
    """Remove the accents and other marks that writers leave out."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _OPTIONAL.sub("", unicodedata.normalize("NFD", word))).translate(_PLAIN)


def _language(word: str) -> str:
    table = frequencies(unicodedata.name(word[0], "").partition(" ")[0])
    # An unlisted word is usually an inflection or a compound of a listed one.
    starts = (table.of(word[:size]) for size in range(len(word) - 1, 3, -1))
    zipfs = table.of(word) or next(filter(None, starts), {})
    first = next(iter(table.languages), "")
    likely = [name for name in zipfs if name in SUPPORTED] or zipfs
    return max(likely, key=lambda name: zipfs[name] + _HEAD_START * (name == first), default=first)


def _without_affixes(word: str, language: str) -> str:
    starts = (size for size in range(len(word) - 2, 1, -1) if word[:size] in lists.affixes(language, "beginnings"))
    word = word[next(starts, 0) :]
    while (shorter := _without_ending(word, language, _SHORTEST_STEM[language])) != word:
        word = shorter
    return word


def _korean(word: str) -> str:
    """Return the longest known word that only particles and endings follow."""
    known, endings = frequencies("HANGUL").of, lists.affixes("ko", "endings")
    cuts = {len(word)}
    for _ in range(3):
        cuts |= {cut for end in cuts for cut in range(1, end) if word[cut:end] in endings}
    for cut in sorted(cuts, reverse=True):
        if zipf := known(word[:cut]).get("ko"):
            # The list also holds some words with their particle, which are rarer than the word alone.
            shorter = _without_ending(word[:cut], "ko", 2)
            return shorter if known(shorter).get("ko", 0.0) > zipf + 0.7 else word[:cut]
    return word[: min((cut for cut in cuts if cut > 1), default=len(word))]


def _without_ending(word: str, language: str, shortest: int) -> str:
    endings = lists.affixes(language, "endings")
    return next((word[:cut] for cut in range(shortest, len(word)) if word[cut:] in endings), word)
