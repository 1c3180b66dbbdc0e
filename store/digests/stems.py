"""The one stem of a word, in the language where that word is most common."""

import threading
import unicodedata
from functools import cache

import regex
import Stemmer

from . import lists
from .frequencies import SUPPORTED, frequencies

_SNOWBALL = frozenset(
    "ar ca cs da de el en es fa fi fr hi hu id it lt nb nl pl pt ro ru sv ta tr".split()  # noqa: SIM905
)
_ALGORITHM = {"nb": "norwegian", "cs": "czech", "pl": "polish", "fa": "persian"}
# The languages that are stemmed by their lists of affixes.
_SHORTEST_STEM = {"ar": 2, "bn": 3, "tr": 4}
# A script's most used language starts ahead.
_HEAD_START = 0.7
# The marks that writers leave out: accents, and Arabic and Hebrew vowels. Indic vowel signs are letters.
_OPTIONAL = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u093c]")
_PLAIN = str.maketrans("ıłøđىیکة\u0901", "ilodييكه\u0902")

# A Snowball stemmer keeps its state in itself.
_STEMMING = threading.Lock()


def stem(word: str) -> str:
    language = _language(word)
    word = lists.bases(language).get(word, word)
    if language == "ko":
        return _korean(word)
    if language in _SHORTEST_STEM:
        return _without_affixes(bare(word), language)
    if language not in _SNOWBALL:
        return bare(word)
    with _STEMMING:
        found: str = _snowball(language).stemWord(word)
    # Cut to a letter or two, unrelated words would meet.
    return bare(found if len(found) >= (1 if language in ("en", "hi") else 3) else word)


def bare(word: str) -> str:
    """The word as it is typed in a hurry, without accents."""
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
    """The longest known word that only particles and endings follow."""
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


@cache
def _snowball(language: str) -> Stemmer.Stemmer:
    # No cache of its own: that would keep words after they are forgotten.
    return Stemmer.Stemmer(_ALGORITHM.get(language, language), 0)
