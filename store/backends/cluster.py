"""The interface to a server that several machines share. Such a server also keeps deleted rows in its log."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Node:
    """One home that uses the server, as it last announced itself. A node announces itself only while it is in use."""

    name: str  # its host and folder
    keys: tuple[str, ...]  # the fingerprints of its master keys, in its own order
    settings: str  # the fingerprint of its settings
    idle: float  # seconds since the announcement
    skew: float  # seconds by which its clock was ahead of the server's


class Cluster(Protocol):
    """The nodes that share the stores."""

    def nodes(self) -> list[Node]:
        """Announce this node, and return all that are known."""
