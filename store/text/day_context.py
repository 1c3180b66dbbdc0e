"""Telling from its surroundings whether a word such as "tomorrow" means the day after it was written."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import regex

from .patterns import compiled, expand, plain, read_data

_REACH = 100  # characters on each side, so that a text costs time in proportion to its length


def counted_from_today(text: str, found: Iterable[tuple[int, int, int]]) -> Iterator[tuple[int, int, int]]:
    """Yield those of the (start, end, days) found, from left to right, that certainly count from today.

    The others are quoted, are part of a title or a command, are moved by a span of time, or hold on any day.
    """
    quotes, quote_end, quote_start = None, -1, 0
    for start, end, days in found:
        quotes = quotes or _pattern("quotation").finditer(text)
        while quote_end <= start:
            quote_start, quote_end = quote.span() if (quote := next(quotes, None)) else (len(text), len(text))
        if quote_start >= start and not _means_another_day(text, start, end):
            yield start, end, days


def _means_another_day(text: str, start: int, end: int) -> bool:
    before, after = (
        _pattern("pin").sub("", side) for side in (text[max(start - _REACH, 0) : start], text[end : end + _REACH])
    )
    word = text[start:end]
    if word[0].isupper() and not word.isupper() and _pattern("inside_sentence").match(before, len(before)):
        return True
    # The word itself is replaced by a mark, which the patterns start from.
    before, mark = plain(before), "\0's" if word[-2:] in {"'s", "’s"} else "\0"
    return bool(_pattern("another_day").match(before + mark + plain(after), len(before)))


@cache
def _pattern(name: str) -> regex.Pattern[str]:
    data = read_data(Path(__file__).with_name("day_context.yaml"))
    lists = {title: plain(words) for title, words in data["lists"].items()}
    return compiled(expand(data["parts"][name], data["parts"], lists))
