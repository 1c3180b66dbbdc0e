"""Finding dates in a text, and removing the dates that were added after words such as "tomorrow"."""

import calendar
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from . import lists
from .numbers import find_numbers
from .phrases import fold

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
_PIN = re.compile(r" \(\d{4}-\d\d-\d\d\)")
_BUDDHIST_ERA = 543


class Named(NamedTuple):
    """A date as it is written, which may lack any part. `last` ends a range of days."""

    start: int
    end: int
    year: int | None
    month: int | None
    day: int | None
    last: int | None

    @property
    def plausible(self) -> bool:
        """Return whether the parts can form a real date from 1900 to 2199."""
        year, month = self.year or 2000, self.month or 12
        return (
            1900 <= year < 2200 and month <= 12 and (self.last or self.day or 1) <= calendar.monthrange(year, month)[1]
        )


def unpin(text: str) -> str:
    """Remove the dates in parentheses that were added after words such as "tomorrow"."""
    parts, done = [], 0
    for start, end, kind in lists.relative_days().find(fold(text)) if _PIN.search(text) else ():
        glued = text[start - 1 : start] in [*"/_@#=`-"]
        end += 2 * (fold(text[end : end + 2]) == "'s")
        if kind == "day" and not glued and (pin := _PIN.match(text, end)):
            parts.append(text[done:end])
            done = pin.end()
    return "".join([*parts, text[done:]])


def find_dates(folded: str) -> list[Named]:
    """Return the dates in a folded text, from left to right."""
    found = [*_by_month_name(folded)]
    if re.search(r"[\d月]", folded):
        found += [_from_parts(*m.span(), m.groupdict()) for form in _NUMERIC for m in form.finditer(folded)]
        years = (m for m in _LONE_YEAR.finditer(folded) if _is_period(folded, *m.span()))
        found += [_from_parts(*m.span(), m.groupdict()) for m in years]
    dates: list[Named] = []
    for named in sorted(found, key=lambda named: (named.start, -named.end)):
        if named.plausible and (not dates or named.start >= dates[-1].end):
            dates.append(named)
    return dates


def _by_month_name(folded: str) -> Iterator[Named]:
    for start, end, (month, short) in lists.months().find(folded):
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
    year, month, day, last = (_integer(parts.get(part)) for part in ("year", "month", "day", "last"))
    if month and day and month > 12 and parts.get("s") == "/":
        month, day = day, month
    if 0 in (year, month, day):
        month = 13  # no such date, where None would mean the whole month or year
    return Named(start, end, year - _BUDDHIST_ERA if year and year > 2400 else year, month, day, last)


def _integer(written: str | None) -> int | None:
    if written is None:
        return None
    return int(written if written.isdecimal() else find_numbers(written, "zh")[0].value)


def _is_period(folded: str, start: int, end: int) -> bool:
    before = folded[max(start - 12, 0) : start].rstrip(" -")
    if folded[start:end].endswith(("ta", "te", "da", "de", "ে")):  # a suffix that means "in"
        return True
    ends = [stop for _, stop, _ in lists.period_words("before_period").find(before)]
    return len(before) in ends or bool(lists.period_words("after_period").at(folded[end : end + 12].lstrip(), 0))
