"""Loading of YAML word lists and patterns, and the plain spelling that they are matched against."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import regex
import yaml

# A letter of a script that puts spaces between words. A word ends anywhere but between two of them.
_LETTER = r"[a-zß-ɏа-џ\u0620-\u064a\u0900-\u0963\u0980-\u09e3]"
EDGE = rf"(?!(?<={_LETTER}){_LETTER})"


@cache
def compiled(pattern: str, flags: int = 0) -> regex.Pattern[str]:
    """Compile a pattern in verbose mode, so that spaces are only layout, and cache it."""
    return regex.compile(pattern, flags | regex.VERBOSE)


@cache
def read_data(path: Path) -> Any:
    """Load one of the package's YAML files, with every scalar left as text: `no` and `on` are words here."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def plain(text: str) -> str:
    """Remove case, width, accents, Arabic vowel signs and invisible characters."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", visible(text)).casefold()
    text = compiled(r"[\u0300-\u036f\u0640\u064b-\u065f\u0670]+").sub("", text)
    return unicodedata.normalize("NFC", text).replace("ı", "i").replace("ł", "l").replace("’", "'")


def visible(text: str) -> str:
    """Remove invisible characters, and truncate long runs of combining marks."""
    return without_piles(compiled(r"\p{Default_Ignorable_Code_Point}+").sub("", text))


def fold_width(text: str) -> str:
    """Spell full-width letters, ligatures and the like in their ordinary form, and keep their case."""
    return unicodedata.normalize("NFKC", text).replace("\u0e4d\u0e32", "\u0e33")  # NFKC splits a Thai vowel


def without_piles(text: str) -> str:
    """Truncate long runs of combining marks, which Unicode normalisation sorts in quadratic time."""
    return compiled(r"([\p{M}\uff9e\uff9f]{12}) [\p{M}\uff9e\uff9f]+").sub(r"\1", text)


def listed(words: str) -> list[str]:
    """Split a comma-separated list, in which an underscore between spaces stands for a comma."""
    return [word.strip().replace(" _ ", ", ") for word in words.split(",") if word.strip()]


def any_of(words: str) -> str:
    """Return a pattern that matches any of the listed words. Each must be whole, except at an end that has a star."""
    groups: dict[tuple[str, str], list[str]] = {}
    for word in sorted(listed(words), key=len, reverse=True):
        edges = ("" if word.startswith("*") else EDGE, "" if word.endswith("*") else EDGE)
        groups.setdefault(edges, []).append(regex.escape(word.strip("*")).replace("\\ ", r"\s"))
    options = [f"{start}(?:{'|'.join(group)}){end}" for (start, end), group in groups.items()]
    return f"(?:{'|'.join(options)})" if options else "(?!)"


def expand(pattern: str, parts: Mapping[str, str], lists: Mapping[str, str]) -> str:
    """Replace each `{name}` in a pattern with the part or word list of that name."""

    def fill(match: regex.Match[str]) -> str:
        name = match[1]
        return f"(?:{expand(parts[name], parts, lists)})" if name in parts else any_of(lists[name])

    return compiled(r"\{([a-z_]+)\}").sub(fill, pattern)
