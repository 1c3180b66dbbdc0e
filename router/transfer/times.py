"""Reading the times in imported rows, as programs and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from ...store.digests.phrases import fold
from ...store.text.dates import find_dates

_YEAR_2200 = 7.26e9
_LONGEST = 80
_NUMERIC = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)\b")
_SPREADSHEET = re.compile(r"^(\d\d?)[- ]([^\W\d]+)[- ](?:20)?(\d\d)\b")  # 01-Feb-26
_CLOCK = re.compile(
    r"(?:[ ,t]*(?:at )?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))? ?(?:(?P<half>[ap])\.?m\.?)?)?"
    r" ?\(?(?:z|utc|gmt)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?\)?"
)


def is_day_first(values: Iterable[object]) -> bool | None:
    """Return whether a file's dates, such as 01/02/2026, begin with the day. None if they do not show it."""
    found = [match for value in values if (match := _NUMERIC.match(str(value).strip())) and match[2] != "."]
    shown = {int(match[1]) > 12 for match in found if max(int(match[1]), int(match[3])) > 12}
    return shown.pop() if len(shown) == 1 else None


def parse_time(value: object, day_first: bool | None) -> float:
    """Return a time in seconds since the epoch. One without a zone is in UTC. Raises ValueError with the cause."""
    text = " ".join(str(value).split())
    if re.fullmatch(r"[0-9]{9,19}(\.[0-9]+)?", text):
        seconds = float(text)
        while seconds > _YEAR_2200:  # milliseconds, microseconds or nanoseconds
            seconds /= 1000
        return seconds
    when = None
    if len(text) <= _LONGEST:
        try:
            when = datetime.fromisoformat(text)
        except ValueError:
            when = _parse_written(fold(text), day_first)
    if when is None or when.year <= 1970:
        raise ValueError("should be a date after 1970, such as 2026-02-01 or 1 Feb 2026, or seconds since the epoch")
    return when.replace(tzinfo=when.tzinfo or UTC).timestamp()


def _parse_written(text: str, day_first: bool | None) -> datetime | None:
    if numeric := _NUMERIC.match(text):
        first, second, end = int(numeric[1]), int(numeric[3]), numeric.end()
        if numeric[2] == "." or max(first, second) > 12 or first == second:
            day_first = numeric[2] == "." or first > 12
        elif day_first is None:
            raise ValueError(f"is {numeric[0]}, in which the day or the month may come first. Write it as YYYY-MM-DD")
        day, month = (first, second) if day_first else (second, first)
        year = int(numeric[4].rjust(4, "0")) + 2000 * (len(numeric[4]) == 2)
    else:
        text = _SPREADSHEET.sub(r"\1 \2 20\3", text)
        named = next(iter(find_dates(text)), None)
        if not (named and named.year and named.month and named.day) or re.search(r"\d", text[: named.start]):
            return None
        year, month, day, end = named.year, named.month, named.day, named.end
    with suppress(ValueError, OverflowError):
        return _at_clock(date(year, month, day), text[end:])
    return None


def _at_clock(day: date, text: str) -> datetime | None:
    if not (clock := _CLOCK.fullmatch(text)):
        return None
    hour = int(clock["hour"] or 0)
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    offset = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    when = datetime(day.year, day.month, day.day, hour, int(clock["minute"] or 0), tzinfo=UTC)
    return when + timedelta(seconds=float(clock["second"] or 0)) + (offset if clock["sign"] == "-" else -offset)
