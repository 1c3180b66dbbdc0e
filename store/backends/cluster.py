"""The interface to a server that several machines share. Such a server also keeps deleted rows in its log."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Protocol

LIVE_FOR = 24 * 3600  # seconds
_ACTIVE_FOR = 600


@dataclass(frozen=True)
class Node:
    """One home that uses the server, as it last announced itself. A node announces itself only while it is in use."""

    name: str  # its host and folder
    keys: tuple[str, ...]  # the fingerprints of its master keys, in its own order
    settings: str  # the fingerprint of its settings
    idle: float  # seconds since the announcement
    skew: float  # seconds by which its clock was ahead of the server's
    changes_keys: bool = False  # whether Bulkhead can add and destroy its master keys

    @property
    def is_live(self) -> bool:
        """Return whether it was used within a day, so that a change of keys or settings must wait for it."""
        return self.idle < LIVE_FOR

    @property
    def is_active(self) -> bool:
        """Return whether it was used in the last minutes, and so is probably serving now."""
        return self.idle < _ACTIVE_FOR


@dataclass(frozen=True)
class Credentials:
    """The fingerprints of what a node has. Only `keys` is set unless they unwrap the naming secret."""

    keys: tuple[str, ...] = ()
    secret: str = ""  # of the naming secret
    settings: str = ""  # begins with `secret`
    changes_keys: bool = False


@dataclass(frozen=True)
class Flaw:
    """Something about the server that the operator should know. It has a `remedy` or a `fix`."""

    code: str
    message: str
    remedy: str = ""
    fix: Callable[[], object] | None = None
    is_warning: bool = False


class Applicant(Protocol):
    """What a server's back end needs to know of the home that uses it."""

    is_node: ClassVar[bool]  # if not, it is never announced, so no rotation waits for it

    @property
    def name(self) -> str:
        """Return the name by which the operator knows this node."""

    def joined(self) -> str | None:
        """Return the id of the database that holds the home's memory, if one does."""

    def ensure_belongs(self, joined: str | None, database: str | None) -> None:
        """Raise a StoreError if the home's memory is elsewhere. `database` is the id of one that is in use."""

    def join(self, database: str) -> None:
        """Record that the home's memory is in this database."""

    def credentials(self, naming: bytes | None) -> Credentials:
        """Return the home's fingerprints, given the database's wrapped naming secret."""


class Cluster(Protocol):
    """The nodes that share the stores."""

    @property
    def name(self) -> str:
        """Return this node's name."""

    def now(self) -> float:
        """Return the time on the server's clock, or on this machine's while the server has not been reached."""

    def nodes(self) -> list[Node]:
        """Announce this node, and return all that are known. It works even if this node's settings differ."""

    def adopt_settings(self) -> None:
        """Make this node's settings those that every node must have."""

    def wait_for_transactions(self) -> None:
        """Wait until every node's transactions that have begun are over, or raise `busy`."""

    def flaws(self) -> Iterator[Flaw]:
        """Yield what is wrong with the server, even if this node is refused."""
