"""What remains of a forgotten fact: its id, and keyed hashes that recognise its text but cannot yield it."""

import hmac
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from .claims.compare import claim_key
from .records import Shelf, Shelves
from .text.dates import unpin
from .text.normalise import normalise, normalise_as_holographic

# An algorithm names the spellings of a text that are hashed. Stored digests depend on these for ever.
ALGORITHMS: dict[str, Callable[[str], list[str]]] = {
    "bulkhead": lambda text: [
        f"text {normalise(unpin(text))}",
        *(f"claim {key}" for key in [claim_key(text)] if key),
    ],
    "holographic": lambda text: [normalise_as_holographic(form) for form in {text, unpin(text)}],
}


@dataclass(frozen=True)
class RingKey:
    algorithm: str
    key: str  # hex

    def digest(self, message: str) -> str:
        return hmac.digest(bytes.fromhex(self.key), message.encode(), "sha256").hex()

    def digests(self, text: str) -> list[str]:
        return [self.digest(spelling) for spelling in ALGORITHMS[self.algorithm](text)]


@dataclass(frozen=True)
class Tombstone:
    fact_id: int
    at: float
    digests: tuple[str, ...] = ()
    refs: tuple[str, ...] = ()
    erasure: int = 0  # the store's count of erasures once this one was done; tells a later turn from that one


RING = Shelf("ring", RingKey)
TOMBSTONES = Shelf("tombstone", Tombstone)
_BURIED = Shelf("buried", int)  # digest -> fact id


class Tombstones:
    def __init__(self, shelves: Shelves) -> None:
        self._shelves = shelves

    @cached_property
    def own_key(self) -> RingKey:
        return RingKey("bulkhead", self._shelves.database.subkey("tombstones").hex())

    @cached_property
    def ring(self) -> list[RingKey]:
        """Digests cannot be re-keyed, so tombstones that come from another file bring their key along."""
        return [self.own_key, *self._shelves.records(RING)]

    def add_key(self, key: RingKey) -> None:
        if key not in self.ring:
            self._shelves.records(RING).put(f"{key.algorithm} {key.key}", key)
            self.ring.append(key)

    def digests(self, texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted({digest for text in texts for digest in self.own_key.digests(text)}))

    def put(self, tombstone: Tombstone) -> None:
        if earlier := self.of(tombstone.fact_id):  # some of its versions were erased before
            tombstone = replace(tombstone, digests=tuple(sorted({*earlier.digests, *tombstone.digests})))
        self._shelves.records(TOMBSTONES).put(str(tombstone.fact_id), tombstone)
        for digest in tombstone.digests:
            self._shelves.records(_BURIED).put(digest, tombstone.fact_id)

    def of(self, fact_id: int) -> Tombstone | None:
        return self._shelves.records(TOMBSTONES).get(str(fact_id))

    def find(self, text: str) -> Tombstone | None:
        """The latest tombstone that covers this text."""
        buried = self._shelves.records(_BURIED)
        if buried.is_empty():
            return None
        ids = {buried.get(digest) for key in self.ring for digest in key.digests(text)}
        found = [tombstone for fact_id in ids if fact_id is not None and (tombstone := self.of(fact_id))]
        return max(found, key=lambda tombstone: tombstone.erasure, default=None)
