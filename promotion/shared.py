"""The shared memory: the owners' notes and the promoted entries. This module decides where the entries live.

On one machine they are lines of MEMORY.md and USER.md. Where machines share a server they are in the ledger alone,
since a retraction could not reach the file of a machine that is down.
"""

import socket
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import ClassVar, Protocol

from ..scopes.errors import StoreError
from ..store.text.durations import DAY
from . import ledger, memory_file
from .context import PromotionContext
from .ledger import LedgerEntry
from .memory_file import DELIMITER, MemoryFile
from .policy import TARGETS, Target

NODE_MEMORY = 90 * DAY  # how long the registry keeps what it knows of a machine's notes, after its last nightly run


class SharedMemory(Protocol):
    """What every chat sees under the name of MEMORY.md or USER.md, as the content of such a file."""

    in_files: ClassVar[bool]  # the host reads the entries by itself, and anybody may edit them there

    @property
    def node(self) -> str:
        """Return whose notes these are, or "" if no other machine has any."""

    def title(self, target: Target) -> str:
        """Return what to call it in a message."""

    def read(self, target: Target, entries: Sequence[LedgerEntry] | None = None) -> MemoryFile:
        """Return the notes and the entries, or raise a StoreError. A caller that has read the ledger passes it."""

    def promoted(self, target: Target, entries: Sequence[LedgerEntry]) -> list[str]:
        """Return the lines of those of the ledger's entries that are published, the oldest first."""

    def editing(self, target: Target) -> AbstractContextManager[MemoryFile]:
        """Yield the content, for a holder of the ledger's lock who is about to change entries."""

    def write(self, target: Target, file: MemoryFile) -> None:
        """Keep the changed content. The caller saves the ledger afterwards."""


@dataclass(frozen=True)
class InFiles:
    """The entries are lines of the host's files, among the notes."""

    context: PromotionContext
    in_files: ClassVar[bool] = True
    node = ""

    def title(self, target: Target) -> str:
        """Return the file's name."""
        return target

    def read(self, target: Target, entries: Sequence[LedgerEntry] | None = None) -> MemoryFile:
        """Read the file."""
        return memory_file.read(self.context.path(target))

    def promoted(self, target: Target, entries: Sequence[LedgerEntry]) -> list[str]:
        """Return the entries that the file has too."""
        ours = sorted((entry for entry in entries if entry.target == target and entry.standing), key=lambda e: e.at)
        file = self.read(target) if ours else MemoryFile()
        return [line for entry in ours if (line := entry.found_in(file))]

    def editing(self, target: Target) -> AbstractContextManager[MemoryFile]:
        """Lock the file against the host, and yield it."""
        return memory_file.editing(self.context.path(target))

    def write(self, target: Target, file: MemoryFile) -> None:
        """Replace the file."""
        memory_file.write(self.context.path(target), file)


@dataclass(frozen=True)
class InLedger:
    """The entries are the ledger's. The files hold only this machine's notes, and are never written."""

    context: PromotionContext
    in_files: ClassVar[bool] = False

    @property
    def node(self) -> str:
        """Return this home's host and folder."""
        return f"{socket.gethostname()} {self.context.home.resolve()}"

    def title(self, target: Target) -> str:
        """Return a name that is no file's."""
        return "the shared profile" if target == "USER.md" else "the shared memory"

    def read(self, target: Target, entries: Sequence[LedgerEntry] | None = None) -> MemoryFile:
        """Return this machine's notes, followed by the entries."""
        notes = memory_file.read(self.context.path(target))
        return _joined(notes, ledger.entries(self.context) if entries is None else entries, target)

    def promoted(self, target: Target, entries: Sequence[LedgerEntry]) -> list[str]:
        """Return the entries, whatever the files hold."""
        return [entry.line for entry in _published(entries, target)]

    @contextmanager
    def editing(self, target: Target) -> Iterator[MemoryFile]:
        """Yield the content. Notes that cannot be read do not hold up a retraction."""
        yield _joined(readable_notes(self.context, target), ledger.entries(self.context), target)

    def write(self, target: Target, file: MemoryFile) -> None:
        """Do nothing: saving the ledger is the whole change."""


def shared_memory(context: PromotionContext) -> SharedMemory:
    """Return the shared memory of this home."""
    return InFiles(context) if context.catalog.cluster is None else InLedger(context)


def readable_files(context: PromotionContext, entries: Sequence[LedgerEntry] | None = None) -> dict[Target, MemoryFile]:
    """Read both parts of the shared memory, leaving out any that cannot be read."""
    files = {}
    for target in TARGETS:
        with suppress(StoreError):  # the nightly run and doctor report it; here it only must not count as empty
            files[target] = shared_memory(context).read(target, entries)
    return files


def readable_notes(context: PromotionContext, target: Target) -> MemoryFile:
    """Return this machine's file, as empty if it cannot be read."""
    with suppress(StoreError):
        return memory_file.read(context.path(target))
    return MemoryFile()


def _published(entries: Sequence[LedgerEntry], target: Target) -> list[LedgerEntry]:
    """Return the entries that the ledger says are published, the oldest first, each as it is to be shown."""
    standing = (entry for entry in entries if entry.standing and not (entry.pending or entry.missing))
    return sorted((entry.finished for entry in standing if entry.target == target), key=lambda entry: entry.at)


def within_limit(lines: Sequence[str], notes: MemoryFile, limit: int) -> list[str]:
    """Return the lines that fit beside the notes, the first ones first. One that is a note too takes no more room."""
    fitting, size = [], notes.size
    for line in lines:
        longer = size if line in notes.entries else size + len(DELIMITER) * bool(size) + len(line)
        if longer <= max(limit, size):
            fitting.append(line)
            size = longer
    return fitting


def _joined(notes: MemoryFile, entries: Sequence[LedgerEntry], target: Target) -> MemoryFile:
    # A note with an entry's text says nothing about the entry: other machines lack it.
    ours = {entry.line for entry in entries if entry.target == target}
    lines = [note for note in notes.entries if note not in ours] + [each.line for each in _published(entries, target)]
    return MemoryFile(DELIMITER.join(dict.fromkeys(lines)))
