"""Per-language grammar: how function words and endings affect a claim, read from the file named after the language.

A file lists words under the name of their `Role`, and may also have:

- `alike`: groups of forms and synonyms that stand for one another;
- `letters`: a pattern for letters that point to the language;
- `names`: a pattern for the listed words that are names when written with capitals;
- `filler`, `affixes`: patterns for what to drop from a text, and from a word to leave its root;
- `endings`: for a role, a pattern for the words that carry it as an inflection;
- the switches of `Grammar`.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..digests.phrases import Phrases, entries, unaccented
from ..text.dates import weekday_names
from ..text.lexicon import UNLISTED, frequencies
from ..text.memo import reusable
from ..text.patterns import fold_width, read_data

_LATIN = ("en", "es", "fr", "pt", "de", "it", "nl", "pl", "tr", "id")
LANGUAGES = (*_LATIN, "ru", "ar", "hi", "bn", "zh", "ja", "ko", "th")
_UNWRITTEN = re.compile("[\u00ad\u0640\u064b-\u0652\u200b-\u200f\ufe0f]")
_LATIN_WORD = re.compile("[a-z\u00df-\u017f]+")


class Role(StrEnum):
    """The function that a word has in a claim."""

    # Links: words that only join others.
    FILL = auto()
    HABIT = auto()  # a filler that tells a rule from one occasion: "every", "as usual"
    PREP = auto()
    OF = auto()  # stands before an owner
    OWNER = auto()  # stands after an owner
    BY = auto()
    PRESENT = auto()
    AND = auto()  # begins a clause in the same mood
    BUT = auto()  # begins a clause in its own mood
    ASK = auto()  # makes a question of a sentence that it begins
    SOME = auto()  # an indefinite article
    # Signs, which a fact and its restatement must agree in.
    CAN = auto()
    MUST = auto()
    PERCENT = auto()
    # Markers: they change a claim, but are not what it is about.
    NOT = auto()
    PAST = auto()
    FUTURE = auto()
    YOU = auto()
    YOUR = auto()
    THEY = auto()
    THEIR = auto()
    # Content, which a fact and its restatement must share.
    ME = auto()
    MY = auto()
    QUIT = auto()  # "gave up smoking"
    DOUBT = auto()  # wishes, guesses, hearsay, old times, jokes, question particles
    FORGET = auto()
    IF = auto()
    THEN = auto()  # ends its clause, like the Japanese "if"
    FALSE = auto()
    OTHER = auto()  # points to somebody or something else: "Ann's sister", "the old office", "after six"
    LIGHT = auto()  # can be left out: "the gym has a sauna", "a sauna at the gym"
    UNIT = auto()  # can be left out, but not exchanged: a currency, "pm"
    SINGLE = auto()  # has one value at a time: "lives in"
    LIKES = auto()
    PLAIN = auto()  # an ordinary word that happens to contain a listed one
    # Values, which come from the text and not from these files.
    NUMBER = auto()
    MONTH = auto()
    WEEKDAY = auto()


class Entry(NamedTuple):
    """The roles and meaning of a listed word."""

    roles: frozenset[Role]
    meaning: str
    """Shared by the words that stand for one another."""


@dataclass(frozen=True, eq=False)
class Grammar:
    """One language's word lists, patterns and word-order switches."""

    language: str
    listed: Phrases[Entry]
    names: re.Pattern[str]
    filler: re.Pattern[str]
    affixes: re.Pattern[str]
    endings: Mapping[Role, re.Pattern[str]]
    head_final: bool
    """The verb, and what negates it, come last."""
    fixed_order: bool
    """Only their order tells subject from object."""
    drops_subject: bool
    """A sentence with no subject is about the speaker."""
    inflects: bool
    """Names take case endings."""
    capital_nouns: bool
    labels: bool
    """A number straight after a noun names it ("room 2"), since a value would need a verb."""
    decompose: bool

    def inflection(self, word: str) -> tuple[str, frozenset[Role]]:
        """Return a word's root, and the roles that its ending suggests."""
        word = unicodedata.normalize("NFD", word) if self.decompose else word
        roles = frozenset(role for role, ending in self.endings.items() if ending.search(word))
        return unaccented(self.affixes.sub("", word)) or word, roles


def plain(text: str) -> str:
    """Fold widths and spaces, and remove the marks that change no word."""
    return re.sub(r"[^\S\n]+", " ", _UNWRITTEN.sub("", fold_width(text)))


@reusable
def score_languages(text: str) -> Counter[str]:
    """Score how well each language explains the words and letters of a text."""
    tally: Counter[str] = Counter(en=7)  # English turns up in every language's list
    lower = text.replace("İ", "i").lower()
    for word in _LATIN_WORD.findall(lower):
        for language, zipf in frequencies("LATIN").of(word).items():
            tally[language] += round(10 * (zipf - UNLISTED))
    if not lower.isascii():
        for language, letters in _letters().items():
            tally[language] += 30 * len(letters.findall(lower))
    return tally


def likeliest_language(tally: Counter[str]) -> Grammar:
    """Return the grammar of the language with the highest score."""
    return _grammar(max(LANGUAGES, key=tally.__getitem__))


@cache
def _grammar(language: str) -> Grammar:
    data = _data(language)
    listed = _listed("any" if language in _LATIN else "en")
    listed |= {name: Entry(frozenset({Role.WEEKDAY}), f"weekday{day}") for name, day in weekday_names(language)}
    switches = ("head_final", "fixed_order", "drops_subject", "inflects", "capital_nouns", "labels", "decompose")

    def pattern(source: str) -> re.Pattern[str]:
        return re.compile(unicodedata.normalize("NFD" if "decompose" in data else "NFC", source), re.VERBOSE)

    return Grammar(
        language,
        Phrases((listed | _listed(language)).items()),
        pattern(data.get("names", "(?!)")),
        pattern(data.get("filler", "(?!)")),
        pattern(data.get("affixes", "(?!)")),
        {Role(role): pattern(source) for role, source in data.get("endings", {}).items()},
        **{switch: switch in data for switch in switches},
    )


def _listed(language: str) -> dict[str, Entry]:
    data = _data(language)
    roles: dict[str, set[Role]] = defaultdict(set)
    for role in Role:
        for phrase in _entries(data.get(role, "")):
            roles[phrase].add(role)
    meanings = {phrase: group[0] for group in map(_entries, data.get("alike", ())) for phrase in group}
    return {phrase: Entry(frozenset(roles[phrase]), meanings.get(phrase, phrase)) for phrase in [*roles, *meanings]}


def _entries(listed: str) -> list[str]:
    return entries(plain(listed))


@cache
def _letters() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(_data(name)["letters"]) for name in LANGUAGES if "letters" in _data(name)}


@cache
def _data(language: str) -> dict[str, Any]:
    return dict(read_data(Path(__file__).with_name(f"{language}.yaml")))
