"""Reading JSON as rows of named fields, whether it is lines, an array, or an object that holds the array."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from .jsonl import read_objects
from .rows import Row
from .textfile import Place, bad_line

_WRAPPERS = ("results", "memories", "facts", "entities", "relations")
_SPACE = re.compile(r"\s*")


def is_line_by_line(lines: Iterable[str]) -> bool:
    """Return whether the first line is a whole object, as in JSON Lines."""
    first = next(filter(None, map(str.strip, lines)), "{}")
    return first.startswith("{") and first.endswith("}")


def read(path: Path, lines: Sequence[str]) -> Iterator[Row]:
    """Yield the file's rows. Those of an array are numbered as items, since an array may be all on one line."""
    items = count(1)
    for number, value in read_objects(path, lines) if is_line_by_line(lines) else _values(path, "\n".join(lines)):
        row = Row(Place(path, number), value if isinstance(value, dict) else {})
        wrapped = [] if row.get("content") or row.get("observations") else _lists_in(row)
        if isinstance(value, dict) and not wrapped:
            yield row
            continue
        for item in (item for listed in wrapped or [list(value)] for item in listed):
            place = Place(path, next(items), "item")
            if not isinstance(item, dict | str):
                raise place.error("it is neither a JSON object nor a string")
            yield Row(place, item if isinstance(item, dict) else {"content": item}, row.fields)


def _lists_in(row: Row) -> list[list[Any]]:
    # Beside mem0's results, the relations were derived from them, and name no user.
    names = _WRAPPERS[:1] if "results" in row.fields else _WRAPPERS
    return [row.fields[name] for name in names if isinstance(row.fields.get(name), list)]


def _values(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    """Yield each array or object with its first line. There may be several, such as the pages of an answer."""
    decoder, number, start, end = json.JSONDecoder(), 1, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        number, start = number + text.count("\n", start, space.end()), space.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise bad_line(path, error.lineno, f"it is not JSON ({error.msg}, at column {error.colno})") from None
        except (RecursionError, ValueError):
            raise bad_line(path, number, "it is nested too deeply, or holds too long a number") from None
        if not isinstance(value, dict | list):
            raise bad_line(path, number, "it is neither a JSON object nor an array")
        yield number, value
