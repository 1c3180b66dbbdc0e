"""How common a word is in each language. Search reads the same tables, so that they are loaded once."""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgpack
import numpy as np

SUPPORTED = ("en", "es", "fr", "pt", "de", "it", "nl", "pl", "tr", "id", "ru", "ar", "hi", "bn", "zh", "ja", "ko", "th")
# Languages are grouped by script, so that a chat loads only the scripts it is written in. The most used is first.
_LANGUAGES = {
    "LATIN": "en es pt fr de it nl id tr pl ca cs da fi fil hu is lt lv nb ro sh sk sl sv vi",
    "CYRILLIC": "ru uk bg mk",
    "ARABIC": "ar fa ur",
    "DEVANAGARI": "hi",
    "BENGALI": "bn",
    "HANGUL": "ko",
    "GREEK": "el",
    "HEBREW": "he",
    "TAMIL": "ta",
    "CJK": "zh",
    "KANA": "ja",
}
# Frequencies are on the Zipf scale: the log10 of a word's uses in a billion words.
UNLISTED = 2.5
_LOWEST = 3.0
# Of a language without word lists, only enough is loaded to recognise it and its function words.
_LOWEST_WITHOUT_LISTS = 4.5


class Frequencies:
    """Word frequencies in the languages of one script, held as sorted hashes: a tenth the size of the words."""

    def __init__(self, languages: list[str]) -> None:
        self.languages = languages
        hashes, codes, zipfs = [np.empty(0, np.int64)], [np.empty(0, np.uint8)], [np.empty(0, np.uint16)]
        for code, language in enumerate(languages):
            listed = bands(language, _LOWEST if language in SUPPORTED else _LOWEST_WITHOUT_LISTS)
            hashes.append(np.array([hash(word) for band in listed for word in band], np.int64))
            codes.append(np.full(len(hashes[-1]), code, np.uint8))
            zipfs.append(np.repeat(900 - np.arange(len(listed), dtype=np.uint16), [len(b) for b in listed]))
        joined = np.concatenate(hashes)
        order = np.argsort(joined)
        self._hashes = joined[order]
        self._codes = np.concatenate(codes)[order]
        self._zipfs = np.concatenate(zipfs)[order]

    def of(self, word: str) -> dict[str, float]:
        """Return the word's frequency in each language that has it."""
        key = hash(word)
        start, end = self._hashes.searchsorted((key, key + 1)).tolist()
        found = sorted(zip(self._codes[start:end].tolist(), self._zipfs[start:end].tolist(), strict=True))
        return {self.languages[code]: zipf / 100 for code, zipf in found}


@cache
def frequencies(script: str) -> Frequencies:
    """Return the word frequencies for the languages of one script."""
    return Frequencies(_LANGUAGES.get(script, "").split())


def bands(language: str, lowest: float) -> list[list[str]]:
    """Read wordfreq's list, in bands of 0.01 Zipf down from 9.

    Read directly, because wordfreq's own reader is slow to import and keeps every list in memory.
    """
    package = find_spec("wordfreq")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("Bulkhead needs the wordfreq package", name="wordfreq")
    with gzip.open(Path(package.origin).with_name("data") / f"small_{language}.msgpack.gz") as file:
        stream = msgpack.Unpacker(file, read_size=1 << 15)
        count = stream.read_array_header() - 1
        stream.skip()  # the format's header
        return [stream.unpack() for _ in range(min(count, round((9 - lowest) * 100)))]
