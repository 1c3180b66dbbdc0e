"""Operations that need one file per store: salvage, set aside, rename, and crash recovery."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol


class WholeRecord(NamedTuple):
    """A record with all its columns, as a check or a salvage reads it."""

    position: int
    kind: str
    key: bytes | None  # None only by damage
    owner: bytes | None
    expires: float | None
    body: bytes


class DamagedStore(Protocol):
    """A reader for what can still be reached in a damaged store. Nothing it returns is verified."""

    meta: dict[str, bytes]  # as in `Rows`

    def facts(self) -> Iterator[tuple[int, bytes]]:
        """Yield the id and body of each fact that can be reached."""

    def records(self) -> Iterator[WholeRecord]:
        """Yield each record that can be reached."""

    def ties(self) -> list[tuple[int, int]] | None:
        """Return each tie's record position and fact id, or None if some may be lost."""

    def last_position(self) -> int:
        """Return the highest position that a record has had, or 0 if that is lost."""


class Files(Protocol):
    """The interface for repairing store files. The paths that it returns are for showing to the operator."""

    def frozen(self, name: str) -> AbstractContextManager[None]:
        """Keep writers out of a store that may be damaged."""

    def wreck(self, name: str, what: str) -> AbstractContextManager[DamagedStore]:
        """Open a damaged store. Only its meta values need to be readable."""

    def set_aside(self, name: str, now: float, successor: bytes | None = None) -> Path:
        """Take a store out of service, and return where it is kept.

        `successor` is an image that replaces it with no gap.
        """

    def kept(self, name: str) -> list[Path]:
        """Return all that was set aside from one store, journals included."""

    def all_kept(self) -> dict[Path, str]:
        """Return each file that was set aside, with the name of its store."""

    def has_kept(self) -> bool:
        """Return whether anything at all was set aside."""

    def move_kept(self, old: str, new: str) -> None:
        """Reassign the files that were set aside from one store to another store."""

    def rename(self, old: str, new: str) -> bool:
        """Give a store another name, or return False if that is taken."""

    def hot_journals(self) -> dict[str, Path]:
        """Return the journals of writes that are under way or have crashed, by the store's name."""

    def drop_orphan_journal(self, name: str) -> bool:
        """Delete the journal of a store that is gone, or return False if the store exists."""

    def drop_incoming(self) -> None:
        """Delete what an interrupted `install` or `set_aside` left. For a holder of the operations lock."""

    def drop_leftovers(self) -> None:
        """Delete the drafts and journals of a folder that has no store any more."""
