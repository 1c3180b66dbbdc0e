"""Laying a table out in a terminal's width, without ever breaking an id.

Only the last column wraps. Members' text belongs there, where odd widths and right-to-left writing disturb no other.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from rich.cells import cell_len, chop_cells

_GAP = "  "
_GOOD_ROOM, _LEAST_ROOM = 24, 12  # for the last column
_LONG_CELL = 30
_UNLIMITED = 2**20
# A selector's mapping and a quoted command have spaces, and are each one word here.
_WORD = re.compile(r'\{".*?"\}\S*|`bulkhead [^`]{1,60}`\S*|\S+')

Row = dict[str, str]


def lay_out(
    columns: Sequence[str],
    rows: Sequence[Row],
    width: int | None,
    spare: Sequence[str],
    below: Sequence[tuple[str, ...]],
) -> Iterator[str]:
    """Yield a table's lines. Without a width, each row is one line with every column.

    Args:
        spare: the columns to leave out where room is short, the least needed first.
        below: groups of columns that each get a line under the row. An id that is too long goes there too.
    """
    if width is not None:
        columns = [name for name in columns if name not in chain(*below) and any(row[name] for row in rows)]
    if not columns:
        return
    *fixed, last = columns
    widths = {name: _widest(name, rows, _UNLIMITED) for name in fixed}
    if width is not None:
        _narrow(widths, rows, width, last, spare)
    margin = next(iter(widths.values()), 0) + len(_GAP)
    yield from _row_lines(widths, last, {name: name for name in columns}, width or _UNLIMITED)
    for row in rows:
        moved = [row[name] for name, room in widths.items() if cell_len(row[name]) > room]
        if moved and moved[0] is row[columns[0]]:  # the first cell opens its row
            yield from wrap(moved.pop(0), width or _UNLIMITED)
        yield from _row_lines(widths, last, row, width or _UNLIMITED)
        notes = [" ".join(filter(None, map(row.get, group))) for group in below if width]
        for note in filter(None, (*moved, *notes)):
            yield from wrap(note, width or _UNLIMITED, " " * margin)


def wrap(text: str, width: int, start: str = "") -> Iterator[str]:
    """Yield `start` and the text, and the lines that the text goes on in, indented as far."""
    indent = " " * cell_len(start)
    room, line, used = max(width - len(indent), 1), start, 0
    for word in chain.from_iterable(_pieces(word, room, width) for word in _WORD.findall(text)):
        size = cell_len(word)
        if used and used + 1 + size > room:
            yield line
            line, used = indent, 0
        if size > room:  # an id, which starts further left instead
            yield from [line.rstrip()] if line.strip() else []
            line = " " * max(width - size, 0)
        line += " " * bool(used) + word
        used += bool(used) + size
    yield line.rstrip()


def _pieces(word: str, room: int, width: int) -> list[str]:
    """Return a word whole if it fits, or may be an id or a path. Some languages have no spaces to wrap at."""
    size = cell_len(word)
    if " " in word and size > width:  # a mapping still works with line breaks between its fields
        return [piece for part in word.split() for piece in _pieces(part, room, width)]
    may_be_id = " " in word or (word.isascii() and re.search(r'[:/\\"]', word) and not ("://" in word and size > width))
    return [word] if may_be_id or size <= room else chop_cells(word, room)


def _row_lines(widths: dict[str, int], last: str, row: Row, width: int) -> Iterator[str]:
    cells = ((row[name] if cell_len(row[name]) <= room else "", room) for name, room in widths.items())
    return wrap(row[last], width, "".join(cell + " " * (room - cell_len(cell)) + _GAP for cell, room in cells))


def _narrow(widths: dict[str, int], rows: Sequence[Row], width: int, last: str, spare: Collection[str]) -> None:
    """Make room for the last column. Very long cells go first, then the spare columns, then the longest cells left."""
    wanted = _widest(last, rows, _UNLIMITED)

    def lacks(room: int) -> bool:
        return sum(widths.values()) + len(_GAP) * len(widths) + min(room, wanted) > width

    if lacks(_GOOD_ROOM):
        widths.update({name: _widest(name, rows, _LONG_CELL) for name in widths})
    for name in spare:
        if lacks(_GOOD_ROOM):
            widths.pop(name, None)
    while lacks(_LEAST_ROOM) and (reducible := [name for name, size in widths.items() if size > len(name)]):
        name = max(reducible, key=widths.__getitem__)
        widths[name] = _widest(name, rows, widths[name] - 1)


def _widest(name: str, rows: Sequence[Row], most: int) -> int:
    return max([len(name), *(size for row in rows if (size := cell_len(row[name])) <= most)])
