"""Reading a spreadsheet's CSV as rows of named fields."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .rows import FIELDS, Row, field_name
from .textfile import Place, bad_line

_DELIMITERS = ",;\t|"
_TITLE_LINES = 20


class Header(NamedTuple):
    """The line that names the columns: its position, and how many of its columns there are and are known."""

    at: int
    columns: int
    known: int


def find_header(lines: Sequence[str], column: str = "content") -> Header | None:
    """Return the first line that names this column. A title may stand above it."""
    for at, line in enumerate(lines[:_TITLE_LINES]):
        fields = [FIELDS.get(field_name(cell)) for cell in re.split(f"[{_DELIMITERS}]", line)]
        # A Markdown table or heading may have the same words.
        if column in fields and not line.lstrip().startswith(("|", "#", "-", "*")):
            return Header(at, len(fields), len(set(fields) - {None}))
    return None


def read(path: Path, lines: Sequence[str], *, any_columns: bool = False) -> Iterator[Row]:
    """Yield the rows below the header. Empty rows, and the header where it is repeated, are left out.

    With `any_columns`, a sheet that has subjects needs no column of text: the other columns describe them.
    """
    of_texts = find_header(lines)
    header = of_texts or (find_header(lines, "subject") if any_columns else None)
    if header is None or not (of_texts or header.columns > header.known):
        if not any(map(str.strip, lines)):
            return
        otherwise = ', or "subject" above the names of the people or things that the rows describe' * any_columns
        raise bad_line(path, 1, f'no column is named "content". Write that above the facts{otherwise}')
    records = _records(path, lines, header)
    _, titles = next(records)
    names = [field_name(title) for title in titles]
    if len(known := [name for name in names if name in FIELDS]) > len(set(known)):
        raise bad_line(path, header.at + 1, "two columns have the same name")
    for place, cells in records:
        if any(cells[len(titles) :]):
            raise place.error("it has more cells than the header. Put a text that holds the separator in quotes")
        if any(cells) and cells != titles:
            filled = [(title, cell) for title, cell in zip(titles, cells, strict=False) if cell]
            if fields := filled if of_texts else _described(filled):
                yield Row(place, {title or "(unnamed)": cell for title, cell in fields})


def _described(cells: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Make a row's text from its own columns, as in "Role: Cox; Seat: 9". A row with none of them says nothing."""
    kept = [(title, cell) for title, cell in cells if field_name(title) in {*FIELDS, "userid"}]
    text = "; ".join(f"{title}: {cell}" if title else cell for title, cell in cells if (title, cell) not in kept)
    return [*kept, ("content", text)] if text else []


def _records(path: Path, lines: Sequence[str], header: Header) -> Iterator[tuple[Place, list[str]]]:
    start = header.at + 1
    try:
        # With one column there is no separator, and a comma is part of the text.
        delimiter = csv.Sniffer().sniff(lines[header.at], _DELIMITERS).delimiter if header.columns > 1 else "\x1f"
        ended = (f"{line.rstrip(' ')}\n" for line in lines[header.at :])
        reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
        for cells in reader:
            yield Place(path, start), [cell.strip() for cell in cells]
            start = header.at + reader.line_num + 1
    except csv.Error as error:
        raise bad_line(path, start, f"it is not valid CSV ({error}). Check its quotation marks") from None
