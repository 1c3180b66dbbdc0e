"""The back end interface for whole stores, and the locks and markers that its users share."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Literal, Protocol

from .cluster import Cluster
from .files import Files
from .rows import Rows
from .slots import Slots, SlotsName

REGISTRY = "registry"  # the registry's name; every other store's is a keyed hash of its scope

LockName = Literal["operations", "night", "promotion", "keys", "schedule"]
MarkerName = Literal[
    "keys.sealed",
    "migration",
    "naming.key",
    "night.claimed",
    "night.running",
    "restore.json",
    "registry.serial",
    "standby.sealed",
]


@dataclass(frozen=True)
class Usage:
    """A store's size and the time of its last write."""

    size: int = 0
    changed: float = 0.0


class Marker(Protocol):
    """A value beside the stores that survives a crash, such as the flag that a job has begun.

    It needs no key, so whoever puts remembered text in it must seal that.
    """

    @property
    def location(self) -> str:
        """Return where the operator finds it."""

    def exists(self) -> bool:
        """Return whether it is set."""

    def read(self) -> bytes | None:
        """Return its content, or None if it is not set."""

    def set(self, content: bytes = b"") -> None:
        """Set the marker and write its content atomically."""

    def clear(self) -> None:
        """Remove the marker, if it is set."""


class Backend(Protocol):
    """Storage for encrypted stores, by name. It has no key and knows nothing of scopes.

    A store has one writer at a time, and a reader sees one committed state. A transaction on the registry or on a
    second store may be opened inside one on a store. Such an inner write may commit or fail with the outer one.
    """

    @property
    def address(self) -> str:
        """Return where the operator finds it, without any password."""

    @property
    def files(self) -> Files | None:
        """Return the file repair interface, or None if stores are not files."""

    @property
    def cluster(self) -> Cluster | None:
        """Return the nodes that share these stores, or None if they are one machine's."""

    def check(self) -> None:
        """Raise a StoreError if this back end cannot work here."""

    def has_data(self) -> bool:
        """Return whether there is a registry or any store."""

    def names(self) -> list[str]:
        """Return the names of all stores but the registry, in order."""

    def exists(self, name: str) -> bool:
        """Return whether a store of that name exists, even a damaged one."""

    def existing(self, names: Collection[str]) -> set[str]:
        """Return those of the names that a store has."""

    def reading_ahead(self) -> AbstractContextManager[None]:
        """Take note that the block will ask which stores exist and then read some, which may save round trips."""
        return nullcontext()

    def location(self, name: str) -> str:
        """Return where the operator finds a store. Never show it in a chat."""

    def usage(self, name: str) -> Usage:
        """Measure a store without opening it. One that is not there has zeros."""

    def usages(self, names: Collection[str]) -> dict[str, Usage]:
        """Return the `usage` of each of these stores. A server answers for all of them at once."""
        return {name: self.usage(name) for name in names}

    def open(
        self, name: str, what: str, *, write: bool, wait: float | None = None, counting: bool = False
    ) -> AbstractContextManager[Rows]:
        """Open a store, or raise Missing. A write commits when the block ends without an error; a read cannot write.

        `wait` is the seconds to wait for a writer before the error `busy`. `counting` is for one quick query, as
        a tally of each of many stores, and leaves out the safeguards that other readers need.
        """

    def hold(self, name: str, what: str, wait: float) -> AbstractContextManager[Rows]:
        """Open a store as its one writer, to change only its counters, or raise Missing. Nothing is synced."""

    def create(self, name: str, image: bytes, provided: Callable[[], bool]) -> None:
        """Add a store from an SQLite image, unless it exists or `provided`, asked under the keys lock, says no."""

    def install(self, name: str, image: bytes) -> bool:
        """Add a store from an SQLite image, or return False if it exists. For a holder of the operations lock."""

    def drop(self, name: str) -> None:
        """Delete a store. The caller may have it open for writing, if unchanged; waiting writers get an error."""

    def lock(self, name: LockName, timeout: float = 30) -> AbstractContextManager[None]:
        """Hold a lock against all other users of these stores, or raise `busy`. It ends with its holder."""

    def marker(self, name: MarkerName) -> Marker:
        """Return the marker of that name, set or not."""

    def slots(self, name: SlotsName) -> Slots:
        """Return the table of slots of that name."""

    def backlog_marker(self, name: str) -> Marker:
        """Return the marker that says that the registry has yet to learn from this store, set or not."""

    def backlog(self) -> list[str]:
        """Return the names of the stores whose backlog marker is set, in time that grows only with their number."""
