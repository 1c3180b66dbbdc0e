"""Language detection, and loading of the files that hold each language's lists."""

from collections import Counter
from pathlib import Path
from typing import Any

from ..text.lexicon import UNLISTED, frequencies
from ..text.patterns import compiled, read_data

LATIN = ("en", "es", "fr", "pt", "de", "it", "nl", "pl", "tr", "id")
# Kana comes before Han, since Japanese is written in both.
_SCRIPTS = {
    "ja": r"[\p{Hiragana}\p{Katakana}]",
    "zh": r"\p{Han}",
    "ko": r"\p{Hangul}",
    "th": r"\p{Thai}",
    "hi": r"\p{Devanagari}",
    "bn": r"\p{Bengali}",
    "ar": r"\p{Arabic}",
    "ru": r"\p{Cyrillic}",
}
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}]"
# English turns up in every language's list, so it wins a close vote.
_HEAD_START = 0.7


def language_of(text: str) -> str:
    """Return the text's language, by its script or, for Latin script, by word frequencies."""
    if not text.isascii():
        latin = len(compiled(r"\p{Latin}+").findall(text))
        for language, script in _SCRIPTS.items():
            # One foreign name does not change the language of a sentence.
            if len(compiled(script).findall(text)) * (3 if language == "ja" else 1) > latin:
                return language
    votes: Counter[str] = Counter()
    for word in compiled(r"\p{Latin}+").findall(text.replace("İ", "i").casefold()):
        votes.update({name: round(100 * (zipf - UNLISTED)) for name, zipf in frequencies("LATIN").of(word).items()})
    votes["en"] += round(100 * _HEAD_START)
    return max(LATIN, key=votes.__getitem__)


def data(name: str) -> Any:
    """Load one of this package's YAML files by name."""
    return read_data(Path(__file__).with_name(f"{name}.yaml"))
