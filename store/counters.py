"""What a turn counts, kept beside its store so that the turn need not sync the disk.

The counters are one sealed value with fact ids, numbers and a time. Every process reads them with the store, and
changes them under its write lock. A crash may lose or tear them, and they then start from nothing.
"""

import struct
from array import array
from bisect import bisect_left
from contextlib import suppress
from typing import NamedTuple

from ..scopes.errors import StoreError
from .backends.rows import Rows
from .sealer import Sealer

_HEAD = struct.Struct("<dq")
_PLACE = "counters"


class ScanPosition(NamedTuple):
    """The position of the daily scan for questions, which cycles through the store a page at a time."""

    at: float = 0.0
    after: int = -1


_NOTHING = _HEAD.pack(*ScanPosition())


class Counters:
    """The retrievals that a store's facts do not include yet, and the position of its daily scan."""

    def __init__(self, rows: Rows, sealer: Sealer) -> None:
        self._rows = rows
        self._sealer = sealer.fixed  # they are no part of the transaction that reseals
        self._saved = _NOTHING
        if sealed := rows.read_counters():
            with suppress(StoreError):
                self._saved = self._sealer.unseal(_PLACE, sealed)
        self.scan = ScanPosition(*_HEAD.unpack_from(self._saved))
        # Sorted arrays need no parsing, so a turn costs the same however many facts are waiting.
        numbers = array("I", self._saved[_HEAD.size :])
        self._ids, self._counts = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]

    def __len__(self) -> int:
        return len(self._ids)

    def of(self, fact_id: int) -> int:
        """Return the retrievals that wait to be added to a fact."""
        at = self._find(fact_id)
        return 0 if at is None else self._counts[at]

    def add(self, fact_id: int) -> None:
        """Count one retrieval."""
        if (at := self._find(fact_id)) is None:
            at = bisect_left(self._ids, fact_id)
            self._ids.insert(at, fact_id)
            self._counts.insert(at, 0)
        self._counts[at] += 1

    def drop(self, fact_id: int) -> None:
        """Remove a fact's count, because the fact includes it now or is erased."""
        if (at := self._find(fact_id)) is not None:
            del self._ids[at], self._counts[at]

    def take(self, most: int) -> dict[int, int]:
        """Remove up to that many facts' counts, and return them by id."""
        taken = dict(zip(self._ids[:most], self._counts[:most], strict=True))
        del self._ids[:most], self._counts[:most]
        return taken

    def save(self) -> bool:
        """Write any change, and return whether that worked."""
        plain = _HEAD.pack(*self.scan) + self._ids.tobytes() + self._counts.tobytes()
        if plain == self._saved:
            return True
        return self._rows.write_counters(None if plain == _NOTHING else self._sealer.seal(_PLACE, plain))

    def _find(self, fact_id: int) -> int | None:
        at = bisect_left(self._ids, fact_id)
        return at if at < len(self._ids) and self._ids[at] == fact_id else None
