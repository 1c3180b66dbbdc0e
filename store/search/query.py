"""A message, read as a search: its distinct words, the terms that match each, and the dates that it names."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

import numpy as np
from numpy.typing import NDArray

from ..text.dates import Named, find_dates, named_spans, pin_dates
from ..text.lexicon import rarity
from ..text.phrases import fold
from ..text.stems import related
from ..text.words import Word, words
from .clauses import Clause, clauses
from .terms import FIRST_PERSON, Kind, calendar_days, grams, pairs, term

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
_Cells = list[tuple[int, int, float]]

# People ask at the start or at the end of a long paste, so its middle is left out.
_LONGEST_TEXT = 3000
_MOST_WORDS = 96
_MOST_DATES = 8
_WHOLE_WORD = (Kind.STEM, Kind.VARIANT, Kind.KEYWORD, Kind.ENTITY)
_RELATED = 0.5
# People tell of a day in the week after it, and their time zone is unknown.
_TOLD_FROM, _TOLD_UNTIL = -1 * 86400, 8 * 86400


@dataclass(frozen=True)
class Query:
    text: str
    now: float
    limit: int = 5
    min_trust: float = 0.0
    label: str | None = None
    asker: str = ""
    """Compared with `Document.author`."""
    asker_name: str = ""
    """The first person in `text` prefers facts that name the asker or were written by them."""
    half_life_days: float = 0.0
    gated: bool = False
    """True for automatic recall, where the gate decides; an explicit search returns any real match."""
    min_coverage: float = 0.3
    """Higher is stricter, up to 1 for every word matched. Lower is looser, down to 0 for any real match."""


@dataclass(frozen=True, eq=False)
class Search:
    """The fields named for a signal are places in `terms`."""

    terms: list[int]
    exact: Floats
    """Words by terms: 1 where the term is the word itself."""
    near: Floats
    """Words by terms: the share of a match that a part, an n-gram or a related word is worth."""
    rarity: Floats
    date_words: Flags
    clauses: list[Clause]
    spans: list[tuple[float, float]]
    """When facts about the named dates would have been recorded."""
    phrase: list[int]
    date: list[int]
    subject: list[int]
    """One for each word, as are `keywords` and `entities`."""
    keywords: list[int]
    entities: list[int]
    asker_name: list[int]
    first_person: list[int]
    """Empty unless the message is in the first person."""


def read(query: Query) -> Search | None:
    """None when there is nothing to search for."""
    text = query.text
    if len(text) > _LONGEST_TEXT:
        text = f"{text[: _LONGEST_TEXT // 3]}\n{text[-2 * _LONGEST_TEXT // 3 :]}"
    found = words(text)
    # An explicit search for "Will" or "The Who" has only function words to go on.
    content = [word for word in found if not word.stop] or ([] if query.gated else found)
    if len(content) > _MOST_WORDS:
        content = content[: _MOST_WORDS // 3] + content[-2 * _MOST_WORDS // 3 :]
    distinct = list({word.stem: word for word in content}.values())
    stems = [word.stem for word in distinct]
    asked = clauses(text, found, stems) if query.gated else []
    if not (asked if query.gated else distinct):
        return None

    table = _Terms()
    exact, near = table.matching(distinct)
    written, named, spans = _dates(text, query.now)
    first_person = any(word.me for word in found)
    name = [word.stem for word in words(query.asker_name)[:1]] if first_person else []
    return Search(
        phrase=table.add([Kind.PAIR], dict.fromkeys(pairs(content))),
        date=table.add([Kind.DATE], calendar_days(named, whole_months=False)),
        subject=table.add([Kind.SUBJECT], stems),
        keywords=table.add([Kind.KEYWORD], stems),
        entities=table.add([Kind.ENTITY], stems),
        asker_name=table.add(_WHOLE_WORD, name),
        first_person=table.add([Kind.MARK], [FIRST_PERSON] if first_person else []),
        terms=list(table.places),
        exact=table.matrix(len(distinct), exact),
        near=table.matrix(len(distinct), near),
        rarity=np.array([rarity(word.zipf) for word in distinct]),
        date_words=np.array([any(day.start <= word.start < day.end for day in written) for word in distinct]),
        clauses=asked,
        spans=spans,
    )


class _Terms:
    """The distinct terms of a search, each with its place."""

    def __init__(self) -> None:
        self.places: dict[int, int] = {}

    def add(self, kinds: Iterable[Kind], spellings: Iterable[str]) -> list[int]:
        places = self.places
        return [places.setdefault(term(kind, text), len(places)) for text in spellings for kind in kinds]

    def matching(self, distinct: list[Word]) -> tuple[_Cells, _Cells]:
        """The terms that match each word exactly, and those that match it in part."""
        exact: _Cells = []
        near: _Cells = []
        for row, word in enumerate(distinct):
            exact += [(row, place, 1.0) for place in self.add(_WHOLE_WORD, (word.stem, *word.variants))]
            if word.parts:
                # One part of a compound is half a match, but pve-02 is less than half of pve-01.
                share = (0.8 if any(map(str.isdigit, word.stem)) else 1.0) / max(len(word.parts), 2)
                near += [(row, place, share) for place in self.add(_WHOLE_WORD[:2], word.parts[:8])]
            near += [(row, place, _RELATED) for place in self.add([Kind.STEM], related(word.stem))]
            shares = grams(word)
            near += zip([row] * len(shares), self.add([Kind.GRAM], shares), shares.values(), strict=True)
        return exact, near

    def matrix(self, rows: int, cells: _Cells) -> Floats:
        matrix = np.zeros((rows, len(self.places)))
        if cells:
            row, place, value = zip(*cells, strict=True)
            matrix[row, place] = value
        return matrix


def _dates(text: str, now: float) -> tuple[list[Named], list[Named], list[tuple[float, float]]]:
    """The dates written out, the same with "yesterday" and the like, and when facts about them were recorded."""
    today = datetime.fromtimestamp(now, UTC).date()
    pinned = pin_dates(text, today)
    written = find_dates(fold(text))[:_MOST_DATES]
    named = written if pinned == text else find_dates(fold(pinned))[:_MOST_DATES]
    spans = named_spans(pinned, today)[:_MOST_DATES] if named else []
    return (
        written,
        named,
        [(_midnight(first) + _TOLD_FROM, _midnight(last) + _TOLD_UNTIL) for first, last in spans],
    )


def _midnight(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp()
