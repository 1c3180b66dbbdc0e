"""Reading a text file, and naming a place in it."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from ...scopes.errors import InputError

_LINE_END = re.compile(r"\r*\n|\r")


@dataclass(frozen=True)
class Place:
    """A line of a file, or an item of a JSON array."""

    path: Path
    number: int
    unit: str = "line"

    def __str__(self) -> str:
        return f"{self.path.name} {self.unit} {self.number}"

    def error(self, problem: str) -> InputError:
        """Make the error for what cannot be imported from here."""
        message = f"Nothing was imported. {self.path}, {self.unit} {self.number}: {problem.rstrip('.')}."
        return InputError("bad_line", message, line=self.number)


def split_lines(path: Path, content: bytes) -> list[str]:
    """Return the lines of a file in UTF-8, UTF-16 or UTF-32, without marks or line ends."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        number = len(_LINE_END.split(error.object[: error.start].decode(error.encoding, "replace")))
        problem = f"it is not {error.encoding.upper()} text. Save the file as UTF-8 (in Excel, as CSV UTF-8)"
        raise bad_line(path, number, problem) from None
    # Files that were joined have a mark at the start of each, and DOS ended one with Ctrl-Z.
    lines = [line.lstrip("\ufeff") for line in _LINE_END.split(text.removesuffix("\x1a"))]
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise bad_line(path, number, "it is not UTF-8 text. Save the file as UTF-8")
    return lines


def bad_line(path: Path, number: int, problem: str) -> InputError:
    """Make the error for a line that cannot be imported."""
    return Place(path, number).error(problem)
