"""The ledger: each entry that Bulkhead published, the facts behind it, and the texts that are barred."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Literal

from ..scopes.scope import Scope
from ..store.records import RecordStore, RecordType
from ..store.tombstones import Tombstones
from .context import PromotionContext
from .memory_file import MemoryFile
from .policy import Target


@dataclass(frozen=True)
class LedgerSource:
    """One fact version that an entry is based on."""

    scope: Scope
    ref: str
    at: float
    days: int  # what it took to confirm it then; stricter settings later do not retract it
    authors: int
    label: str = ""
    marks: tuple[str, ...] = ()  # keyed hashes of the fact's text, to bar it by
    moved_from: tuple[Scope, ...] = ()  # its chat's earlier ids, which `promote_from` may still name
    withdrawn: bool = False  # the file has not been updated yet
    consents: int = 0  # how many people's consent it needed, as a fact about them
    approved: bool = False  # by the operator
    forced: bool = False  # without the evidence


@dataclass(frozen=True)
class LedgerEntry:
    """An entry that Bulkhead published in a shared file, with the facts that it is based on."""

    id: str
    target: Target
    body: str
    at: float
    sources: tuple[LedgerSource, ...]
    label: str = ""
    pending: bool = False  # recorded, and perhaps not written yet
    missing: bool = False  # somebody else deleted or reworded it
    unfiled: bool = False  # it is served from the ledger, and no file should hold it

    @property
    def line(self) -> str:
        """Return the entry as it is written in the file, with its label."""
        return line_of(self.label, self.body)

    @property
    def standing(self) -> tuple[LedgerSource, ...]:
        """Return the sources that have not been withdrawn."""
        return tuple(source for source in self.sources if not source.withdrawn)

    @property
    def unfinished(self) -> bool:
        """Return whether a write or a withdrawal may not have reached the file yet."""
        return self.pending or self.standing != self.sources

    @property
    def is_expected(self) -> bool:
        """Return whether its file should hold it, so that its absence there is somebody else's doing."""
        return not (self.unfinished or self.unfiled)

    @property
    def finished(self) -> "LedgerEntry":
        """Return the entry without its withdrawn sources. It must not go on naming a chat that has taken it back."""
        labels = [source.label for source in self.standing]
        label = self.label if self.label in labels or not labels else labels[0]
        return replace(self, sources=self.standing, label=label, pending=False)

    def rests_on(self, scope: Scope, ref: str) -> bool:
        """Return whether this fact version is one of its sources."""
        return any((source.scope, source.ref) == (scope, ref) for source in self.sources)

    def found_in(self, file: MemoryFile) -> str | None:
        """Return the entry as the file has it, or None.

        After a crash, it may be under the label that it was about to get.
        """
        labels = [self.label, *(source.label for source in self.sources if self.unfinished)]
        return next((line for label in labels if (line := line_of(label, self.body)) in file.entries), None)


@dataclass(frozen=True)
class BlockedText:
    """A block that keeps a text out of the shared files, whichever chat confirms it. Only a rejection ever expires."""

    mark: str
    why: Literal["rejected", "retracted", "deleted"]
    at: float
    fact: str = ""  # the uid of the fact that a rejection took trust from
    trust_taken: float = 0.0


ENTRIES = RecordType("ledger", LedgerEntry)
BARS = RecordType("bar", BlockedText)
_RETRACTED = RecordType("retracted", float)  # when; the key is the entry's body, and so is kept only as a keyed hash


def line_of(label: str, body: str) -> str:
    """Format an entry as "label: body", or as the body alone if there is no label."""
    return f"{label}: {body}" if label else body


def lock(context: PromotionContext) -> AbstractContextManager[None]:
    """Hold the lock for one edit of the ledger and its file.

    Every forget takes this lock, so never wait for a store while holding it.
    """
    return context.catalog.lock("promotion")


def entries(context: PromotionContext) -> list[LedgerEntry]:
    """Return all ledger entries."""
    with context.catalog.registry.read() as registry:
        return list(registry.records(ENTRIES))


def save(context: PromotionContext, changed: Iterable[LedgerEntry], *, scrub: bool = False) -> None:
    """Save changed entries, and delete those with no source. With `scrub`, deleted text leaves no trace."""
    if changed := list(changed):
        with context.catalog.registry.write() as registry:
            for entry in changed:
                if entry.sources:
                    registry.records(ENTRIES).put(entry.id, entry)
                else:
                    registry.records(ENTRIES).delete(entry.id)
                    registry.records(_RETRACTED).put(entry.body, context.clock())
            if scrub:
                registry.scrub()


def was_retracted(registry: RecordStore, line: str) -> bool:
    """Return whether Bulkhead has taken this line out of a shared file, under any label."""
    bodies = dict.fromkeys(line.split(": ", parts)[-1] for parts in range(4))  # a label may hold a colon
    return any(registry.records(_RETRACTED).get(body) is not None for body in bodies)


def marks_of(registry: RecordStore, text: str) -> tuple[str, ...]:
    """Return the keyed hashes by which a text is barred.

    They use the registry's key, so they survive a move. They match other inflections, but no other number or name.
    """
    return Tombstones(registry).digests([text])


def bar(context: PromotionContext, marks: Iterable[str], why: Literal["retracted", "deleted"]) -> None:
    """Bar the texts with these hashes from the shared files."""
    with context.catalog.registry.write() as registry:
        for mark in marks:
            registry.records(BARS).put(mark, BlockedText(mark, why, context.clock()))
