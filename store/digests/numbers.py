"""Finding the numbers in a text, each in a canonical spelling."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from . import lists

_DIGITS = re.compile(
    r"""(?P<code>\d++(?:\.\d++){2,}+(?<!\.\d{3})|0\d{2,}|\d{19,})
      | (?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?!\d)|[点點時](?P<cjk>\d\d?分?|半))
      | (?P<whole>(?!0)\d{1,3}(?P<gap>[ ,.'٬])\d{3}(?:(?P=gap)\d{3}){0,4}(?!\d)|\d\d?(?:,\d\d){1,5},\d{3}(?!\d)|\d+)
        (?:[.,٫](?P<part>\d{1,9})(?!\d))?
        (?:(?P<scale>k\b|[천만억])|(?:st|nd|rd|th|er|ème|º|ª|-?го|-?е|h)\b)?""",
    re.VERBOSE,
)
_SCALES = {"k": 1000, "천": 1000, "만": 10**4, "억": 10**8}
_JOINS = ("", " ", "-", " and ", " y ", " e ", " et ")


class Number(NamedTuple):
    """A number's span in the text, and its canonical spelling."""

    start: int
    end: int
    value: str


def find_numbers(folded: str, language: str) -> list[Number]:
    """Return the numbers of a folded text. Number words need the language: `once` is 11 only in Spanish."""
    spelled = ((start, end, Decimal(value)) for start, end, value in lists.numbers(language).find(folded))
    found: list[Number] = []
    run: list[Decimal] = []
    for start, end, value in sorted([*_in_digits(folded), *spelled], key=lambda piece: piece[0]):
        if found and start < found[-1].end:
            continue
        if isinstance(value, str):
            run = []
            found.append(Number(start, end, value))
            continue
        if run and _continues(run, value, folded[found[-1].end : start], folded[start].isdigit()):
            start = found.pop().start
        else:
            run = []
        run = _add(run, value)
        found.append(Number(start, end, f"{sum(run, Decimal()).normalize():f}"))
    return found


def _in_digits(folded: str) -> Iterator[tuple[int, int, Decimal | str]]:
    for match in _DIGITS.finditer(folded):
        if match["code"]:
            yield *match.span(), re.sub(r"\d", lambda digit: str(int(digit[0])), match["code"])
        elif match["hour"]:
            minute = match["minute"] or match["cjk"].rstrip("分").replace("半", "30")
            yield *match.span(), f"{(int(match['hour']) + Decimal(minute) / 100).normalize():f}"
        else:
            whole = re.sub(r"\D", "", match["whole"])
            yield *match.span(), Decimal(f"{whole}.{match['part'] or 0}") * _SCALES.get(match["scale"], 1)


def _is_scale(value: Decimal) -> bool:
    return value >= 10 and value == 10 ** value.adjusted()


def _continues(run: list[Decimal], value: Decimal, gap: str, in_digits: bool) -> bool:
    """Return whether `value` belongs to the number before it, as in "two hundred", "twenty five" and "2万5千"."""
    if gap not in _JOINS or (in_digits and gap):
        return False
    if _is_scale(value) and not in_digits and run[-1] < value and len(gap) < 2:
        return True
    return run[-1] >= 10 and value > 0 and run[-1] % 10 ** (value.adjusted() + 1) == 0


def _add(run: list[Decimal], value: Decimal) -> list[Decimal]:
    """Add a value to the parts of a number.

    A scale multiplies the smaller parts before it; anything else is one more part of the sum.
    """
    smaller = [part for part in run if part < value] if _is_scale(value) else []
    return [*run[: len(run) - len(smaller)], value * (sum(smaller) or 1)]
