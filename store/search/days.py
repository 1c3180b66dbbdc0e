"""The days that a fact is about, and those that a question asks about, as spellings of index terms."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from ..digests.frequencies import SUPPORTED
from ..digests.phrases import Phrases, entries, fold
from ..text.dates import event_day, find_dates, pin_dates, weekday_names
from ..text.patterns import read_data

_WEEK, _WEEKEND, _OTHER = -1, -2, -3
_SATURDAY = 5
# "sat", "mon" and "mar" are other words too.
_SHORTEST_WEEKDAY = 5
_MOST_DATES = 8


def days_told(text: str, recorded: date) -> Iterator[str]:
    """Yield the days that a fact is about: a date, a day of every year, or a weekday."""
    folded = fold(pin_dates(text, recorded))
    dates = [named for named in find_dates(folded) if named.month and named.day][:_MOST_DATES]
    for named in dates:
        for day in range(named.day or 1, (named.last or named.day or 1) + 1):
            yield f"{named.year or ''}-{named.month}-{day}"
    if dates:
        return
    if once := _days_of_event(text, recorded):
        yield from (f"{day.year}-{day.month}-{day.day}" for day in once)
    else:
        yield from (f"weekday {period}" for _, _, period in _periods().find(folded) if period >= 0)


def days_asked(text: str, today: date, *, weekend: bool) -> list[str]:
    """Return every spelling of `days_told` that falls on a day which the question names."""
    folded = fold(pin_dates(text, today))
    spans = [named.span(named.year or today.year) for named in find_dates(folded) if named.month and named.day]
    days = [day for span in spans[:_MOST_DATES] if span for day in _between(*span)]
    if not days and weekend:
        saturday = today + timedelta(_SATURDAY - today.weekday())
        days = _between(saturday, saturday + timedelta(1))
    days = days or _days_of_event(text, today)
    if not days:
        weekdays = {period for _, _, period in _periods().find(folded) if period >= 0}
        days = [today + timedelta((weekday - today.weekday()) % 7) for weekday in weekdays]
    spelt = ((f"{d.year}-{d.month}-{d.day}", f"-{d.month}-{d.day}", f"weekday {d.weekday()}") for d in days)
    return list(dict.fromkeys(spelling for spellings in spelt for spelling in spellings))


def time_spans(text: str) -> list[tuple[int, int]]:
    """Return where the text names a date, a weekday or a period."""
    folded = fold(text)
    return [*((named.start, named.end) for named in find_dates(folded)), *(at[:2] for at in _periods().find(folded))]


def counts_from_today(text: str, recorded: date) -> bool:
    """Return whether the text may mean another time when it is read on another day, as "next Friday" does."""
    folded = fold(text)
    if pin_dates(text, recorded) != text:
        return True
    periods = [(end, period) for _, end, period in _periods().find(folded)]
    # English says with a plural that a weekday recurs.
    relative = any(period < 0 or not folded.endswith("days", 0, end) for end, period in periods)
    return relative and not any(named.year and named.day for named in find_dates(folded))


def _days_of_event(text: str, today: date) -> list[date]:
    """Return the days that "next Friday" or "next week" may mean. A recurring event has none."""
    periods = {period for _, _, period in _periods().find(fold(text))} - {_OTHER}
    if periods == {_WEEKEND}:
        saturday = today + timedelta(_SATURDAY - today.weekday())
        return _between(saturday, saturday + timedelta(1))
    periods -= {_WEEKEND}
    last = event_day(text, today) if periods else None
    if last is None:
        return []
    if periods == {_WEEK}:
        return _between(last - timedelta(6), last)
    # People disagree on which Friday is the next.
    sooner = last - timedelta(7)
    return [last, sooner] if sooner > today and _WEEK not in periods else [last]


def _between(first: date, last: date) -> list[date]:
    return [first + timedelta(offset) for offset in range((last - first).days + 1)]


@cache
def _periods() -> Phrases[int]:
    """Return a table of weekdays by their number, and of the other periods."""
    listed = read_data(Path(__file__).with_name("periods.yaml"))
    weekdays = (
        (name, day)
        for language in SUPPORTED
        for name, day in weekday_names(language)
        if len(name) >= _SHORTEST_WEEKDAY or not name.isascii()
    )
    kinds = {"week": _WEEK, "this_weekend": _WEEKEND, "other": _OTHER}
    periods = ((name, kind) for key, kind in kinds.items() for name in entries(listed[key]))
    return Phrases((*periods, *weekdays))
