"""Parsing of the dates in a text, in any of the supported languages."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

from ..digests.phrases import Phrases, entries, fold
from .day_context import counted_from_today
from .numbers import find_numbers
from .patterns import read_data

_YEAR = r"(?P<year>\d{4})(?![.,:]?\d)"
_HAN = "[一二三四五六七八九十]{1,3}"
_ORDINAL = r"(?:st|nd|rd|th|er|º|-?го|-?е|e|ই|শে|লা|রা|ঠা)?"
_NUMERIC = [
    re.compile(pattern)
    for pattern in (
        r"(?<![\d.])(?P<year>\d{4})(?P<s>[-/.])(?P<month>\d\d?)(?P=s)(?P<day>\d\d?)(?!\.?\d)",
        rf"(?<![\d.])(?P<day>\d\d?)(?P<s>[-/.])(?P<month>\d\d?)(?P=s){_YEAR}",
        rf"(?:{_YEAR} ?[年년] ?|(?<!\d))(?P<month>\d\d?|{_HAN}) ?[月월](?!曜)"
        rf"(?: ?(?P<day>\d\d?|{_HAN}) ?[日号號일](?:[-–~〜到至](?P<last>\d\d?)[日号號일])?)?",
    )
]
_DAY_BEFORE = re.compile(
    rf"(?<![\d.,:])(?P<day>\d\d?){_ORDINAL}(?:\.? ?[-–] ?(?P<last>\d\d?){_ORDINAL})?\.? ?(?:of |de )?$"
)
_DAY_AFTER = re.compile(
    rf"\.? (?:the )?(?P<day>\d\d?){_ORDINAL}(?:(?: ?[-–] ?| to )(?P<last>\d\d?){_ORDINAL})?\b(?![.:]\d)"
)
_YEAR_AFTER = re.compile(rf"\.?,? ?(?:del? |of |[พค]\.ศ\. ?)?{_YEAR}")
_LONE_YEAR = re.compile(rf"(?<![\d.,#-]){_YEAR}")
_VERB_MAY = re.compile(r"may (?:be|have|not|also|well|need)\b")
_PIN = re.compile(r" \((\d{4}-\d\d-\d\d)\)")
_BUDDHIST_ERA = 543
_RECENT = timedelta(90)


@dataclass(frozen=True)
class Named:
    """A date as it is written, which may lack any part. `last` ends a range of days."""

    start: int
    end: int
    year: int | None = None
    month: int | None = None
    day: int | None = None
    last: int | None = None

    def span(self, year: int) -> tuple[date, date] | None:
        """Return the first and last day that this date covers in `year`, or None if there is no such date."""
        first, last = self.month or 1, self.month or 12
        try:
            end = self.last or self.day or calendar.monthrange(year, last)[1]
            return date(year, first, min(self.day or 1, end)), date(year, last, end)
        except ValueError:
            return None

    def spans(self, years: range) -> list[tuple[date, date]]:
        """Return the date's span in its own year, or else in each of `years` in which it exists."""
        return [span for year in ([self.year] if self.year else years) if (span := self.span(year))]


def named_spans(text: str, today: date) -> list[tuple[date, date]]:
    """Return the first and last day of each day, month and year named.

    Without a year, the latest that has begun is used.
    """
    found = []
    for named in find_dates(fold(text)):
        spans = named.spans(range(today.year - 8, today.year + 1))
        found += [span for span in spans if named.year or span[0] <= today][-1:]
    return list(dict.fromkeys(found))


def pin_dates(text: str, today: date) -> str:
    """Write the date after each word such as "tomorrow", so that the text stays true. In doubt it writes none."""
    parts, done = [], 0
    for _, end, days in counted_from_today(text, _relative_days(text)):
        if not _PIN.match(text, end):
            parts += [text[done:end], f" ({today + timedelta(days)})"]
            done = end
    return "".join([*parts, text[done:]])


def unpin(text: str) -> str:
    """Return the text without what `pin_dates` added."""
    return _without_pins(text, keep_words=True)


def pinned_only(text: str) -> str:
    """Return the text with each pinned date replacing its relative word."""
    return _without_pins(text, keep_words=False)


def event_day(text: str, stored: date) -> date | None:
    """Return the last day of a one-off event or deadline in a text stored on `stored`, or None for a lasting fact."""
    folded = fold(pin_dates(text, stored))
    cues = {cue for _, _, cue in _cues().find(re.sub(r"\d+", "#", folded))}
    occasion = "occasion" in cues
    if "recurs" in cues or ("lasts" in cues and not occasion):
        return None
    if "begins" in cues and "ends" not in cues and not occasion:
        return None
    days = []
    dates = [named for named in find_dates(folded) if named.month]
    for named in dates:
        ends = [end for _, end in named.spans(range(stored.year - 1, stored.year + 9))]
        recent = [end for end in ends if end >= stored - _RECENT]
        # Without a word that marks an event, a date long past is history and a whole month is too vague.
        if ends and (
            occasion or (named.day and (recent or "meeting" in cues or _PIN.search(folded))) or "ends" in cues
        ):
            days.append((recent or ends)[0])
    return max(days if dates else _days_by_week(folded, stored, occasion), default=None)


def find_dates(folded: str) -> list[Named]:
    """Return the dates in a folded text, from left to right."""
    found = [*_find_by_month_name(folded)]
    if re.search(r"[\d月]", folded):
        found += [_from_parts(*m.span(), m.groupdict()) for form in _NUMERIC for m in form.finditer(folded)]
        years = (m for m in _LONE_YEAR.finditer(folded) if _is_period(folded, *m.span()))
        found += [_from_parts(*m.span(), m.groupdict()) for m in years]
    dates: list[Named] = []
    for named in sorted(found, key=lambda named: (named.start, -named.end)):
        plausible = 1900 <= (named.year or 2000) < 2200 and named.span(named.year or 2000)
        if plausible and (not dates or named.start >= dates[-1].end):
            dates.append(named)
    return dates


def weekday_names(language: str) -> Iterator[tuple[str, int]]:
    """Yield each weekday name of the language, short ones too, with its number (Monday is 0)."""
    for table in ("short_weekdays", "weekdays"):
        yield from _weekdays_in(_data()[table].get(language, ""))


def _find_by_month_name(folded: str) -> Iterator[Named]:
    for start, end, (month, short) in _months().find(folded):
        if _VERB_MAY.match(folded, start):
            continue
        parts: dict[str, Any] = {"month": str(month)}
        if day := _DAY_BEFORE.search(folded, max(start - 20, 0), start) or _DAY_AFTER.match(folded, end):
            start, end, parts = min(start, day.start()), max(end, day.end()), parts | day.groupdict()
        if year := _YEAR_AFTER.match(folded, end):
            end, parts = year.end(), parts | year.groupdict()
        if day or year or (not short and _is_period(folded, start, end)):
            yield _from_parts(start, end, parts)


def _from_parts(start: int, end: int, parts: dict[str, Any]) -> Named:
    year, month, day, last = (_parse_integer(parts.get(part)) for part in ("year", "month", "day", "last"))
    if month and day and month > 12 and parts.get("s") == "/":
        month, day = day, month
    if 0 in (year, month, day):
        month = 13  # no such date, where None would mean the whole month or year
    return Named(start, end, year - _BUDDHIST_ERA if year and year > 2400 else year, month, day, last)


def _parse_integer(written: str | None) -> int | None:
    if written is None:
        return None
    return int(written if written.isdecimal() else find_numbers(written, "zh")[0].value)


def _is_period(folded: str, start: int, end: int) -> bool:
    before = folded[max(start - 12, 0) : start].rstrip(" -")
    if folded[start:end].endswith(("ta", "te", "da", "de", "ে")):  # a suffix that means "in"
        return True
    ends = [stop for _, stop, _ in _phrases_in_table("before_period").find(before)]
    return len(before) in ends or bool(_phrases_in_table("after_period").at(folded[end : end + 12].lstrip(), 0))


def _days_by_week(folded: str, stored: date, occasion: bool) -> Iterator[date]:
    """Yield the dates meant by phrases like "next Friday" and "next week".

    Of two readings the later is used, so nothing expires early.
    """
    monday = stored - timedelta(stored.weekday())
    cues = [*_cues().find(folded)]
    ending, starting = {end: cue for _, end, cue in cues}, {start: cue for start, _, cue in cues}
    weekdays = [*_weekdays().find(folded)]
    for start, end, weekday in weekdays or [(start, end, 6) for start, end, cue in cues if cue == "week"]:
        near = {ending.get(start - gap) for gap in (0, 1, 2)} | {starting.get(end + gap) for gap in (0, 1)}
        if "last" in near:
            yield stored - timedelta((stored.weekday() - weekday - 1) % 7 + 1)
        elif "next" in near or ("week" in near and "next" in starting.values()):
            yield monday + timedelta(7 + weekday)
        elif "this" in near or (occasion and weekdays) or ("ends" in near and len(weekdays) == 1):
            yield stored + timedelta((weekday - stored.weekday()) % 7)


def _relative_days(text: str) -> Iterator[tuple[int, int, int]]:
    for start, end, days in _relative_day_phrases().find(fold(text)):
        # Part of an address, a file name or an identifier is not prose, and must stay as it is.
        glued = re.match(r"[\d_/@=]|\(\)|[-.][A-Za-z]", text[end : end + 2]) or text[start - 1 : start] in [*"/_@#=`-"]
        if days != "none" and not glued:
            yield start, end + 2 * (fold(text[end : end + 2]) == "'s"), int(days)


def _without_pins(text: str, keep_words: bool) -> str:
    parts, done = [], 0
    for start, end, _ in _relative_days(text) if _PIN.search(text) else ():
        if pin := _PIN.match(text, end):
            parts.append(text[done:end] if keep_words else f"{text[done:start]} {pin[1]} ")
            done = pin.end()
    return "".join([*parts, text[done:]])


def _weekdays_in(listed: str) -> Iterator[tuple[str, int]]:
    return ((name, day) for day, names in enumerate(listed.split()) for name in entries(names.replace("|", " ")))


@cache
def _data() -> dict[str, Any]:
    return dict(read_data(Path(__file__).with_name("dates.yaml")))


@cache
def _months() -> Phrases[tuple[int, bool]]:
    return Phrases(
        (name, (month, table == "short_months"))
        for table in ("short_months", "months")
        for month, names in enumerate(_data()[table], 1)
        for name in entries(names)
    )


@cache
def _weekdays() -> Phrases[int]:
    return Phrases(pair for listed in _data()["weekdays"].values() for pair in _weekdays_in(listed))


@cache
def _phrases_in_table(table: str) -> Phrases[str]:
    return Phrases((phrase, table) for phrase in entries(_data()[table]))


@cache
def _relative_day_phrases() -> Phrases[str]:
    return _phrases_by_heading("relative")


@cache
def _cues() -> Phrases[str]:
    return _phrases_by_heading("events")


def _phrases_by_heading(table: str) -> Phrases[str]:
    return Phrases((phrase, heading) for heading, listed in _data()[table].items() for phrase in entries(listed))
