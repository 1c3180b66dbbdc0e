"""The frozen word lists, each read at its first use."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from .phrases import Phrases, entries


class Language(NamedTuple):
    """The word lists and patterns of one language."""

    name: str
    listed: Phrases[str]
    """What each phrase adds to a key: see first.yaml."""
    names: re.Pattern[str]
    """The listed words that are names when written with capitals."""
    filler: re.Pattern[str]
    negated: re.Pattern[str]
    """The words that carry a negation as an inflection."""


@cache
def read(name: str) -> Any:
    """Load one of this package's YAML files.

    Every scalar is left as text: `no` and `on` are words here.
    """
    path = Path(__file__).with_name(f"{name}.yaml")
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def by_heading(*tables: Mapping[str, str]) -> Phrases[str]:
    """Build a phrase table that maps each phrase to the heading it is listed under."""
    return Phrases((phrase, heading) for table in tables for heading in table for phrase in entries(table[heading]))


@cache
def language(name: str) -> Language:
    """Return the word lists and patterns of a language."""
    own = _own(name)
    weekdays = {f"=weekday{day}": names.replace("|", " ") for day, names in enumerate(own["weekdays"].split())}
    listed = by_heading(*(read("first")[other] for other in own["beside"].split()), own["words"] or {}, weekdays)
    patterns = (re.compile(own.get(kind, "(?!)"), re.VERBOSE) for kind in ("names", "filler", "negated"))
    return Language(name, listed, *patterns)


@cache
def letters() -> dict[str, re.Pattern[str]]:
    """Return a pattern of distinctive letters for each language that has one."""
    return {name: re.compile(own["letters"]) for name, own in read("first")["languages"].items() if "letters" in own}


@cache
def numbers(name: str) -> Phrases[str]:
    """Return a language's number words, with their values."""
    return by_heading(dict(number.replace("|", " ").split("=") for number in _own(name)["numbers"].split()))


@cache
def affixes(name: str, kind: str) -> frozenset[str]:
    """Return a language's affixes of one kind: "beginnings" or "endings"."""
    return frozenset(_own(name).get(kind, "").split())


@cache
def bases(name: str) -> dict[str, str]:
    """Return the base form of each irregular form that no stemmer handles."""
    groups = (group.split("/") for group in _own(name).get("irregular", "").split())
    return {form: base for base, *forms in groups for form in forms}


@cache
def months() -> Phrases[tuple[int, bool]]:
    """Return the month names, each with its month's number and whether it is an abbreviation."""
    return Phrases([*_months("short_months"), *_months("months")])


@cache
def period_words(table: str) -> Phrases[str]:
    """Return the words that mark a period of time, from the table "before_period" or "after_period"."""
    return by_heading({table: read("first")[table]})


@cache
def relative_days() -> Phrases[str]:
    """Return the relative time phrases, such as "tomorrow", each with its kind."""
    return by_heading(read("first")["relative"])


def _months(table: str) -> Iterator[tuple[str, tuple[int, bool]]]:
    for month, names in enumerate(read("first")[table].split(), 1):
        yield from ((name, (month, table == "short_months")) for name in entries(names.replace("|", " ")))


def _own(name: str) -> Any:
    return read("first")["languages"].get(name, {})
