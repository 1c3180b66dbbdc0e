"""Snowball's stemmers. snowballstemmer hands the work to PyStemmer, which is far faster, where that is installed."""

import os
import threading
from functools import cache
from typing import Any

import snowballstemmer

# Part of the file format: stemming one more language would change its digests.
ALGORITHMS = {
    "ar": "arabic",
    "ca": "catalan",
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "fa": "persian",
    "fi": "finnish",
    "fr": "french",
    "hi": "hindi",
    "hu": "hungarian",
    "id": "indonesian",
    "it": "italian",
    "lt": "lithuanian",
    "nb": "norwegian",
    "nl": "dutch",
    "pl": "polish",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
    "ta": "tamil",
    "tr": "turkish",
}

# A stemmer keeps its state in itself.
_STEMMING = threading.Lock()
if hasattr(os, "register_at_fork"):  # a child must not inherit it held
    os.register_at_fork(before=_STEMMING.acquire, after_in_parent=_STEMMING.release, after_in_child=_STEMMING.release)


def stem(word: str, language: str, shortest: int) -> str:
    """Stem a word, or return it whole if its language has no stemmer or fewer than `shortest` letters would remain."""
    if language not in ALGORITHMS:
        return word
    with _STEMMING:
        stemmer = _stemmer(language)
        found: str = stemmer.stemWord(word)
        stemmer.stemWord("")  # It holds on to its last word.
    return found if len(found) >= shortest else word


@cache
def _stemmer(language: str) -> Any:
    stemmer = snowballstemmer.stemmer(ALGORITHMS[language])
    # PyStemmer's cache would keep words after they are forgotten.
    stemmer.maxCacheSize = 0
    return stemmer
