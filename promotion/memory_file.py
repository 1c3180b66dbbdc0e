"""Reading and editing of Hermes's MEMORY.md and USER.md.

An edit changes one entry and its delimiter, and no other byte.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..scopes.errors import StoreError
from ..scopes.files import draft, fill, locked, os_errors_as_store_errors, sync_folder

DELIMITER = "\n§\n"
_BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]+")
_HOST_WAIT = 5.0


@dataclass(frozen=True)
class MemoryFile:
    """The immutable content of a memory file.

    Bytes that are not UTF-8 are held as surrogates, and written back as they were.
    """

    content: str = ""

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        inside = False
        for line in _LINE.finditer(self.content, self._start):
            text = line[0].strip()
            if text == "§":
                inside = False
            elif text:
                spans.append((spans.pop()[0] if inside else line.start(), line.end()))
                inside = True
        return spans

    @property
    def _start(self) -> int:
        return int(self.content.startswith(_BOM))

    @cached_property
    def entries(self) -> list[str]:
        """Return the entries, with line endings normalised and invalid bytes replaced."""
        raw = (self.content[start:end].strip() for start, end in self._spans)
        return [re.sub(r"\r\n?", "\n", re.sub("[\ud800-\udfff]", "\ufffd", entry)) for entry in raw]

    @property
    def size(self) -> int:
        """Return the size in characters, as the host counts it against its limit."""
        return len(DELIMITER.join(self.entries))

    def adding(self, entry: str) -> "MemoryFile":
        """Return a copy with the entry appended."""
        # White space at the end stays at the end: beside a delimiter, the host would take it for drift.
        delimiter = DELIMITER.replace("\n", "\r\n") if "\r\n" in self.content else DELIMITER
        if self._spans:
            return self._splice(self._spans[-1][1], self._spans[-1][1], delimiter + entry)
        return self._splice(self._start, len(self.content), entry)

    def without(self, entry: str) -> "MemoryFile":
        """Return a copy with every occurrence of the entry removed."""
        file = self
        while entry in file.entries:
            spans, place = file._spans, file.entries.index(entry)
            start, end = spans[place]
            if place:
                start = spans[place - 1][1]
            elif len(spans) > 1:
                end = spans[1][0]
            file = file._splice(start, end, "")
        return file

    def replacing(self, entry: str, new: str) -> "MemoryFile":
        """Return a copy with the first occurrence of the entry replaced."""
        return self._splice(*self._spans[self.entries.index(entry)], new) if entry != new else self

    def _splice(self, start: int, end: int, text: str) -> "MemoryFile":
        return MemoryFile(self.content[:start] + text + self.content[end:])


def read(path: Path) -> MemoryFile:
    """Read a memory file. A missing file counts as empty; an unreadable one raises StoreError."""
    with os_errors_as_store_errors(path.name):
        try:
            content = path.read_bytes()
        except FileNotFoundError:
            return MemoryFile()
    if b"\0" in content or content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise StoreError("encoding", f"{path.name} is not UTF-8 text, and was left as it is. Save it as UTF-8.")
    return MemoryFile(content.decode(errors="surrogateescape"))


@contextmanager
def editing(path: Path) -> Iterator[MemoryFile]:
    """Take the lock that the host's own memory tool uses, and yield the file's content."""
    with locked(path.with_name(f"{path.name}.lock"), _HOST_WAIT):
        with os_errors_as_store_errors(path.name):
            real = _resolve_symlinks(path)
            for leftover in real.parent.glob(".*.draft"):  # left by a killed writer; may hold retracted text
                if leftover.name.startswith(f".{real.name}."):
                    leftover.unlink()
        yield read(path)


def write(path: Path, file: MemoryFile) -> None:
    """Replace the file atomically, keeping its mode and any symlink to it."""
    with os_errors_as_store_errors(path.name):
        real = _resolve_symlinks(path)
        with draft(real) as new:
            fill(new, file.content.encode(errors="surrogateescape"))
            if real.exists():
                shutil.copymode(real, new)
            new.replace(real)
        sync_folder(real.parent)


def _resolve_symlinks(path: Path) -> Path:
    try:
        return path.resolve()
    except RuntimeError:
        raise StoreError("io", f"Cannot use {path.name}: its symlinks form a loop.") from None
