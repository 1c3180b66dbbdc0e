"""Parsing of a message into a search: its distinct words, the terms that match each, and the dates that it names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

import numpy as np
from numpy.typing import NDArray

from ..digests.phrases import fold
from ..text.dates import Named, find_dates, named_spans, pin_dates
from ..text.durations import DAY
from ..text.lexicon import bare, rarity
from ..text.stems import related, stem
from ..text.words import Word, words
from .clauses import Clause, clauses, sentences
from .days import days_asked
from .index import Index
from .message import (
    Reliance,
    accounts,
    asks_for_agenda,
    names_weekend,
    own_words,
    reliance,
    topic_words,
    without_aspects,
    without_calls,
)
from .terms import FIRST_PERSON, Kind, calendar_days, grams, pairs, search_words, term
from .typos import corrected

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
_Probe = tuple[int, int, int, float]

# People ask at the start or at the end of a long paste, so its middle is left out.
_LONGEST_TEXT = 3000
_LONGEST_CONTEXT = 600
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
    context: str = ""
    """The message that `text` replies to or follows. It is read only if `text` is a follow-up."""
    today: date | None = None
    """The local day of `now`."""


class Role:
    """The ways in which a term can match a fact. The first three match the word itself.

    Plain integers, because numpy is slow with members of an enum.
    """

    WORD, KEYWORD, ENTITY, NEAR, SUBJECT, PHRASE, DATE, ASKER, FIRST_PERSON, AGENDA, COUNT = range(11)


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
    agenda: bool
    """Whether it asks what a day holds."""
    text: str
    """What is asked, for a model: without typos and calls of the bot, and after the message that it follows up."""


def read(query: Query, newest: float, indexes: Sequence[Index] = ()) -> Search | None:
    """Parse a query, or return None when there is nothing to search for.

    `newest` is when the last fact was recorded. Typos are corrected if there are `indexes` to look words up in.
    """
    message = without_calls(_shortened(query.text))
    needs = reliance(message) if query.context and query.gated else Reliance.NONE
    text, found = _parse(message, indexes)
    own = own_words(text, found)
    mentioned = accounts(text)
    context, earlier = "", list[Word]()
    if needs is not Reliance.NONE:
        context, earlier = _parse(without_calls(query.context[:_LONGEST_CONTEXT]), indexes)
    # An explicit search for "Will" or "The Who" has only function words to go on.
    content = [word for word in found if not word.stop] or ([] if query.gated else found)
    if len(content) > _MAX_WORDS:
        content = content[: _MAX_WORDS // 3] + content[-2 * _MAX_WORDS // 3 :]
    content += [word for word in earlier if not word.stop][: _MAX_WORDS // 3]
    distinct = list({word.stem: word for word in content}.values())
    stems = [word.stem for word in distinct]

    asked = _clauses(text, found, own, earlier, stems) if query.gated else []
    if needs is Reliance.FULL:
        topic = topic_words(own_words(context, earlier))
        asked += [replace(clause, asks=True) for clause in _clauses(context, earlier, topic, found, stems)]
    today = query.today or _day(query.now)
    agenda = _agenda(text, own, today)
    if not distinct or (query.gated and not asked and not agenda):
        return None

    written, named, spans = _dates(text, today, min(query.now, newest))
    first_person = any(word.me for word in found or earlier)
    probes = [probe for place, word in enumerate(distinct) for probe in _word_probes(place, word)]
    probes += _probes(Kind.PAIR, Role.PHRASE, dict.fromkeys(pairs(content)))
    probes += _probes(Kind.DATE, Role.DATE, calendar_days(named, whole_months=False))
    probes += _probes(Kind.DAY, Role.AGENDA, agenda)
    probes += (
        (term(Kind.ACCOUNT, mentioned[word.start]), Role.ENTITY, stems.index(word.stem), 1.0)
        for word in found
        if word.start in mentioned and word.stem in stems
    )
    if first_person:
        name = [word.stem for word in words(query.asker_name)[:1]]
        probes += (probe for kind in _WHOLE_WORD for probe in _probes(kind, Role.ASKER, name))
    probes += _probes(Kind.MARK, Role.FIRST_PERSON, [FIRST_PERSON] if first_person else [])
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
        agenda=bool(agenda),
        text=f"{context} {text}" if needs is Reliance.FULL else text,
    )


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_TEXT:
        return text
    return f"{text[: _LONGEST_TEXT // 3]}\n{text[-2 * _LONGEST_TEXT // 3 :]}"


def _parse(text: str, indexes: Sequence[Index]) -> tuple[str, list[Word]]:
    """Return the text without its typos, and its words."""
    found = search_words(text)
    mended = corrected(text, found, indexes) if indexes else text
    return mended, found if mended == text else search_words(mended)


def _clauses(text: str, found: list[Word], own: list[Word], others: list[Word], stems: list[str]) -> list[Clause]:
    """Return the clauses of the `own` words. The text's other words, and `others`, are optional in each."""
    own = without_aspects(own)
    starts = {word.start for word in own}
    beside = [word for word in found if word.start not in starts]
    asked = clauses(text, own, stems, [*beside, *others])
    # In "who is @priya?" the mention is all that there is to go on.
    if not asked and beside and any(word.asks for word in own) and not any(word.chat for word in own):
        return clauses(text, found, stems, others)
    return asked


def _agenda(text: str, own: list[Word], today: date) -> list[str]:
    """Return the days whose events the message asks for, in its last sentence or as a whole."""
    for part in (own, *sentences(text, own)[1:][-1:]):
        if asks_for_agenda(text, part):
            return days_asked(text[part[0].start : part[-1].end], today, weekend=names_weekend(part))
    return []


def _word_probes(place: int, word: Word) -> Iterator[_Probe]:
    spellings = (word.stem, *word.variants)
    if word.language == "en" and word.variants and (english := stem(word.text, "en")) != word.stem:
        # It was stemmed as a foreign word, which would make one name of Maria, Mario and Marla.
        spellings = tuple({english: None, bare(word.text): None})
    for spelling in spellings:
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


def _dates(text: str, today: date, newest: float) -> tuple[list[Named], list[Named], list[tuple[float, float]]]:
    """Return the written dates, the same plus relative ones ("yesterday"), and when their facts were recorded."""
    pinned = pin_dates(text, today)
    written = find_dates(fold(text))[:_MAX_DATES]
    named = written if pinned == text else find_dates(fold(pinned))[:_MAX_DATES]
    # "In May" is the last May of which there can be facts.
    spans = named_spans(pinned, _day(newest))[:_MAX_DATES] if named else []
    return (
        written,
        named,
        [(_midnight(first) + _RECORDED_FROM, _midnight(last) + _RECORDED_UNTIL) for first, last in spans],
    )


def _day(moment: float) -> date:
    return date(1970, 1, 1) + timedelta(seconds=moment)


def _midnight(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp()
