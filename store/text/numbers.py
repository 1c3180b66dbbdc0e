"""Parsing of numbers in any notation: `25 000`, `25,000`, `25k`, `twenty-five thousand`, `二万五千`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from ..digests.phrases import Phrases, entries
from .patterns import read_data

_DIGITS = re.compile(
    r"""(?P<code>\d++(?:\.\d++){2,}+(?<!\.\d{3})|0\d{2,}|\d{19,})
      | (?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?!\d)|[点點時](?P<cjk>\d\d?分?|半))
      | (?P<whole>(?!0)\d{1,3}(?P<gap>[ ,.'٬])\d{3}(?:(?P=gap)\d{3}){0,4}(?!\d)|\d\d?(?:,\d\d){1,5},\d{3}(?!\d)|\d+)
        (?:[.,٫](?P<part>\d{1,9})(?!\d))?
        (?:(?P<scale>k\b|[천만억])|(?:st|nd|rd|th|er|ème|º|ª|-?го|-?е|h)\b)?""",
    re.VERBOSE,
)
_SCALES = {"k": 1000, "천": 1000, "만": 10**4, "억": 10**8}
_MOST_PARTS = 16  # more than any real number has, and each further part is weighed against all of them
_JOINS = ("", " ", "-", " and ", " y ", " e ", " et ")


@dataclass(frozen=True)
class Number:
    """A number found in a text, with its position."""

    start: int
    end: int
    value: str
    """One spelling for each value. A time reads as a decimal, since people write both 9:15 and 9.15."""


def find_numbers(folded: str, language: str) -> list[Number]:
    """Return the numbers of a folded text. Number words need the language: `once` is 11 only in Spanish."""
    spelled = ((start, end, Decimal(value)) for start, end, value in _number_words(language).find(folded))
    found: list[Number] = []
    run: list[Decimal] = []
    for start, end, value in sorted([*_find_digit_numbers(folded), *spelled], key=lambda piece: piece[0]):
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
        run = _add_part(run, value)
        found.append(Number(start, end, f"{sum(run, Decimal()).normalize():f}"))
    return found


def _find_digit_numbers(folded: str) -> Iterator[tuple[int, int, Decimal | str]]:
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
    if len(run) >= _MOST_PARTS or gap not in _JOINS or (in_digits and gap):
        return False
    if _is_scale(value) and not in_digits and run[-1] < value and len(gap) < 2:
        return True
    return run[-1] >= 10 and value > 0 and run[-1] % 10 ** (value.adjusted() + 1) == 0


def _add_part(run: list[Decimal], value: Decimal) -> list[Decimal]:
    """Add a part to a number.

    A scale word multiplies the smaller parts before it; anything else is added to the sum.
    """
    smaller = [part for part in run if part < value] if _is_scale(value) else []
    return [*run[: len(run) - len(smaller)], value * (sum(smaller) or 1)]


@cache
def _number_words(language: str) -> Phrases[int]:
    listed = _data()[language]
    counted = [pair for row in ("units", "ordinals") for pair in enumerate(listed.get(row, "").split(), 1)]
    counted += [(10 * tens, names) for tens, names in enumerate(listed.get("tens", "").split(), 2)]
    counted += [(int(value), names) for value, names in listed["more"].items()]
    return Phrases((name, value) for value, names in counted for name in entries(names.replace("|", " ")))


@cache
def _data() -> dict[str, Any]:
    return dict(read_data(Path(__file__).with_name("numbers.yaml")))
