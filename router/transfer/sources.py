"""Opening a file for an import command, and refusing one that belongs to another command."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from ...scopes.errors import InputError
from . import csv_rows
from .textfile import split_lines

_DESCRIPTIONS = {
    "csv": "a table",
    "holographic": "a database",
    "jsonl": "JSON",
    "markdown": "notes",
    "mem0": "mem0's memories",
}
_BY_SUFFIX = {
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".md", ".markdown", ".txt"), "markdown"),
}
_DATABASE = b"SQLite format 3\0"
_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
_FENCE = re.compile(r"```(?:jsonl?|ndjson|[ct]sv|markdown|md|te?xt)?")
_MEM0 = re.compile(r'"memory"\s?:')
_JSON = re.compile(r'(?:\[\s*)?\{\s*["}]|\[\s*"(?:[^"\\]|\\.)*"\s*(?:,|\]\s*$)|\[\s*\]\s*$')


def read_for(path: Path, *accepted: str) -> tuple[str, list[str]]:
    """Return the file's format, which is one of those accepted, and its lines. A format is named by its command."""
    content = path.read_bytes()
    if content.startswith(_DATABASE):
        raise wrong_command(path, "holographic")
    if content.startswith(_OFFICE):
        raise InputError(
            "wrong_format",
            f"Nothing was imported: {path} is a workbook, a document or an archive. Save a sheet as CSV UTF-8 for "
            "`bulkhead import csv`, or a document as text for `bulkhead import markdown`.",
        )
    lines = _unfenced(split_lines(path, content))
    found = _format_of(path, lines, accepted)
    if found not in accepted:
        raise wrong_command(path, "mem0" if found == "jsonl" and any(map(_MEM0.search, lines)) else found)
    return found, lines


def ensure_not_text(path: Path) -> None:
    """Check that a file which is given as a database is not meant for another command."""
    if path.suffix.lower() in _BY_SUFFIX and path.is_file():
        with path.open("rb") as file:
            if file.read(len(_DATABASE)) != _DATABASE:
                read_for(path, "holographic")


def wrong_command(path: Path, command: str) -> InputError:
    """Make the error for a file that another command imports."""
    return InputError(
        "wrong_format",
        f"Nothing was imported: {path} seems to hold {_DESCRIPTIONS[command]}. "
        f"Use `bulkhead import {command} {shlex.quote(str(path))}`.",
    )


def _unfenced(lines: list[str]) -> list[str]:
    """Blank the code fence around a whole file, which is how a chat assistant hands one over."""
    filled = [line.strip() for line in lines if line.strip()]
    fences = [line for line in filled if line.startswith("```")]
    if len(fences) == 2 and _FENCE.fullmatch(filled[0]) and filled[-1] == "```":
        return ["" if line.strip() in fences else line for line in lines]
    return lines


def _format_of(path: Path, lines: Sequence[str], accepted: Sequence[str]) -> str:
    """Go by the content, then by the name. A file that shows neither is left to its reader's own errors."""
    text = "\n".join(lines).strip()
    if not text:
        return accepted[0]
    if _JSON.match(text):
        return "jsonl"
    named = _BY_SUFFIX.get(path.suffix.lower())
    header = csv_rows.find_header(lines)
    if header and (header.known > 1 or "csv" in accepted):
        return "csv"
    return named or accepted[0]
