"""Parsing of a message into a search: its distinct words, the terms that match each, and the dates that it names."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

import numpy as np
from numpy.typing import NDArray

from ..digests.phrases import fold
from ..text.dates import Named, find_dates, named_spans, pin_dates
from ..text.durations import DAY
from ..text.lexicon import rarity
from ..text.stems import related
from ..text.words import Word, words
from .clauses import Clause, clauses
from .terms import FIRST_PERSON, Kind, calendar_days, grams, pairs, term

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
_Probe = tuple[int, int, int, float]

# People ask at the start or at the end of a long paste, so its middle is left out.
_LONGEST_TEXT = 3000
_MAX_WORDS = 96
_MAX_DATES = 8
_RELATED = 0.5
# People mention a day during the week after it, and their time zone is unknown.
_RECORDED_FROM, _RECORDED_UNTIL = -1 * DAY, 8 * DAY


@dataclass(frozen=True)
class Query:
    """The text to search for, with filters and ranking options."""

    text: str
    now: float
    limit: int = 5
    min_trust: float = 0.0
    label: str | None = None
    without_authors: tuple[str, ...] = ()
    """Facts whose `Document.author` is one of these are left out."""
    asker: str = ""
    """Compared with `Document.author`."""
    asker_name: str = ""
    """The first person in `text` prefers facts that name the asker or were written by them."""
    half_life_days: float = 0.0
    gated: bool = False
    """True for automatic recall, where the gate decides; an explicit search returns any real match."""
    min_coverage: float = 0.3
    """Higher is stricter, up to 1 for every word matched. Lower is looser, down to 0 for any real match."""


class Role:
    """The ways in which a term can match a fact. The first three match the word itself.

    Plain integers, because numpy is slow with members of an enum.
    """

    WORD, KEYWORD, ENTITY, NEAR, SUBJECT, PHRASE, DATE, ASKER, FIRST_PERSON, COUNT = range(10)


_WHOLE_WORD = {Kind.STEM: Role.WORD, Kind.VARIANT: Role.WORD, Kind.KEYWORD: Role.KEYWORD, Kind.ENTITY: Role.ENTITY}


@dataclass(frozen=True, eq=False)
class Search:
    """A parsed query, as arrays of index terms and their weights."""

    terms: NDArray[np.uint32]
    role: NDArray[np.intp]
    """For each term, as are `word` and `share`."""
    word: NDArray[np.intp]
    """The word that the term stands for; 0 for roles that belong to the whole message."""
    share: Floats
    """How much of a match the term is worth."""
    rarity: Floats
    """For each distinct word, as is `date_words`."""
    date_words: Flags
    clauses: list[Clause]
    spans: list[tuple[float, float]]
    """When facts about the named dates would have been recorded."""
    first_person: bool


def read(query: Query, newest: float) -> Search | None:
    """Parse a query, or return None when there is nothing to search for.

    `newest` is when the last fact was recorded.
    """
    text = query.text
    if len(text) > _LONGEST_TEXT:
        text = f"{text[: _LONGEST_TEXT // 3]}\n{text[-2 * _LONGEST_TEXT // 3 :]}"
    found = words(text)
    # An explicit search for "Will" or "The Who" has only function words to go on.
    content = [word for word in found if not word.stop] or ([] if query.gated else found)
    if len(content) > _MAX_WORDS:
        content = content[: _MAX_WORDS // 3] + content[-2 * _MAX_WORDS // 3 :]
    distinct = list({word.stem: word for word in content}.values())
    stems = [word.stem for word in distinct]
    asked = clauses(text, found, stems) if query.gated else []
    if not (asked if query.gated else distinct):
        return None

    written, named, spans = _dates(text, query.now, newest)
    first_person = any(word.me for word in found)
    probes = [probe for place, word in enumerate(distinct) for probe in _word_probes(place, word)]
    probes += _probes(Kind.PAIR, Role.PHRASE, dict.fromkeys(pairs(content)))
    probes += _probes(Kind.DATE, Role.DATE, calendar_days(named, whole_months=False))
    if first_person:
        name = [word.stem for word in words(query.asker_name)[:1]]
        probes += (probe for kind in _WHOLE_WORD for probe in _probes(kind, Role.ASKER, name))
        probes += _probes(Kind.MARK, Role.FIRST_PERSON, [FIRST_PERSON])
    terms, roles, places, shares = zip(*probes, strict=True)
    return Search(
        terms=np.array(terms, np.uint32),
        role=np.array(roles, np.intp),
        word=np.array(places, np.intp),
        share=np.array(shares),
        rarity=np.array([rarity(word.zipf) for word in distinct]),
        date_words=np.array([any(day.start <= word.start < day.end for day in written) for word in distinct]),
        clauses=asked,
        spans=spans,
        first_person=first_person,
    )


def _word_probes(place: int, word: Word) -> Iterator[_Probe]:
    for spelling in (word.stem, *word.variants):
        for kind, role in _WHOLE_WORD.items():
            yield term(kind, spelling), role, place, 1.0
    yield term(Kind.SUBJECT, word.stem), Role.SUBJECT, place, 1.0
    for part in word.parts[:8]:
        # One part of a compound is half a match, but pve-02 is less than half of pve-01.
        share = (0.8 if any(map(str.isdigit, word.stem)) else 1.0) / max(len(word.parts), 2)
        yield from ((term(kind, part), Role.NEAR, place, share) for kind in (Kind.STEM, Kind.VARIANT))
    for other in related(word.stem):
        yield term(Kind.STEM, other), Role.NEAR, place, _RELATED
    for gram, share in grams(word).items():
        yield term(Kind.GRAM, gram), Role.NEAR, place, share


def _probes(kind: int, role: int, spellings: Iterable[str]) -> list[_Probe]:
    return [(term(kind, spelling), role, 0, 1.0) for spelling in spellings]


def _dates(text: str, now: float, newest: float) -> tuple[list[Named], list[Named], list[tuple[float, float]]]:
    """Return the written dates, the same plus relative ones ("yesterday"), and when their facts were recorded."""
    pinned = pin_dates(text, _day(now))
    written = find_dates(fold(text))[:_MAX_DATES]
    named = written if pinned == text else find_dates(fold(pinned))[:_MAX_DATES]
    # "In May" is the last May of which there can be facts.
    spans = named_spans(pinned, _day(min(now, newest)))[:_MAX_DATES] if named else []
    return (
        written,
        named,
        [(_midnight(first) + _RECORDED_FROM, _midnight(last) + _RECORDED_UNTIL) for first, last in spans],
    )


def _day(moment: float) -> date:
    return date(1970, 1, 1) + timedelta(seconds=moment)


def _midnight(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp()
