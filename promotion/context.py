"""The policy, files and stores that promotion works on."""

from dataclasses import dataclass
from pathlib import Path

from ..store.catalog import Catalog
from .policy import Policy


@dataclass(frozen=True)
class PromotionContext(Policy):
    """A Policy plus the catalog and home folder, for code that reads or writes.

    Code that only decides takes the Policy.
    """

    catalog: Catalog
    home: Path

    def path(self, name: str) -> Path:
        """Return the path of one of the shared files."""
        return self.home / "memories" / name
