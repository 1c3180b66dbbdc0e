"""Stems, and the parts of compounds, for scripts that put spaces between words."""

import threading
from functools import cache

import Stemmer

from .lexicon import bare, frequencies, lists

_SNOWBALL = frozenset(
    "ar ca cs da de el en es fa fi fr hi hu id it lt nb nl pl pt ro ru sv ta tr".split()  # noqa: SIM905
)
_ALGORITHM = {"nb": "norwegian", "cs": "czech", "pl": "polish", "fa": "persian"}
# The languages that are stemmed by their lists of affixes.
_SHORTEST_STEM = {"ar": 2, "bn": 3, "tr": 4}
_COMPOUNDING = ("de", "nl")
_LINKS = ("", "s", "n", "en", "e", "es")
# A compound this common is a word of its own: a Hochzeit is not a kind of Zeit.
_LEXICALISED = 4.3

# A Snowball stemmer keeps its state in itself.
_STEMMING = threading.Lock()


def stem(word: str, language: str) -> str:
    """The stem of a lower-case word, read as a word of this language."""
    if language == "ko":
        return _korean(word)
    if language not in _SHORTEST_STEM:
        return snowball_stem(word, language)
    word, shortest = bare(word), _SHORTEST_STEM[language]
    starts = (size for size in range(len(word) - 2, 1, -1) if word[:size] in lists()[language].beginnings)
    word = word[next(starts, 0) :]
    while (shorter := _without_ending(word, language, shortest)) != word:
        word = shorter
    return word


def snowball_stem(word: str, language: str) -> str:
    """Snowball's opinion, or the bare word where it has none."""
    if language not in _SNOWBALL:
        return bare(word)
    with _STEMMING:
        found: str = _snowball(language).stemWord(_bases(language).get(word, word))
    # Cut to a letter or two, unrelated words would meet.
    return bare(found if len(found) > 2 or language in ("en", "hi") else word)


def compound_parts(word: str, language: str) -> tuple[str, ...]:
    """The words that a German or Dutch compound is made of; nothing for any other word."""
    if language not in _COMPOUNDING or len(word) < 7:
        return ()
    known = frequencies("LATIN").of
    whole = known(word).get(language, 0.0)
    # Short words turn up inside others by chance, so they count only in a word that is rare.
    shortest = 5 if whole >= _LEXICALISED else 3
    best, parts = max(whole, 3.0), list[str]()
    for cut in range(shortest, len(word) - shortest + 1):
        head = word[cut:]
        head_zipf = known(head).get(language, 0.0)
        if not head_zipf or head in lists()[language].stop:
            continue
        for first in (word[:cut].removesuffix(link) for link in _LINKS if word[:cut].endswith(link)):
            if len(first) < shortest or first in lists()[language].stop:
                continue
            # An unlisted first part may be a compound itself.
            first_zipf = known(first).get(language, 0.0) or (3.0 if len(first) > 7 and len(head) > 3 else 0.0)
            score = (first_zipf + head_zipf) / 2 - 0.4 * (min(len(first), len(head)) == 3)
            if first_zipf and score > best:
                best, parts = score, [first, head]
    return (*parts, *compound_parts(parts[0], language)) if parts and not known(parts[0]) else tuple(parts)


def _korean(word: str) -> str:
    """The longest known word that only particles and endings follow."""
    known, endings = frequencies("HANGUL").of, lists()["ko"].endings
    for cut in range(len(word), 0, -1):
        rest = word[cut:]
        ends = not rest or any(rest[:i] in endings and rest[i:] in endings for i in range(1, len(rest)))
        if (ends or rest in endings) and known(word[:cut]):
            # The list also holds a few words with their particle, which are rarer than the word alone.
            shorter = _without_ending(word[:cut], "ko", 2)
            common = known(shorter).get("ko", 0.0) > known(word[:cut])["ko"] + 0.7
            return shorter if common else word[:cut]
    return _without_ending(word, "ko", 2)


def _without_ending(word: str, language: str, shortest: int) -> str:
    endings = lists()[language].endings
    return next((word[:cut] for cut in range(shortest, len(word)) if word[cut:] in endings), word)


@cache
def _snowball(language: str) -> Stemmer.Stemmer:
    # No cache of its own: that would keep words after they are forgotten.
    return Stemmer.Stemmer(_ALGORITHM.get(language, language), 0)


@cache
def _bases(language: str) -> dict[str, str]:
    groups = [group.split("/") for group in lists()[language].irregular] if language in lists() else []
    return {form: base for base, *forms in groups for form in forms}
