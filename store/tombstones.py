"""What remains of a forgotten fact: its id, and keyed hashes that recognise its text but cannot yield it."""

import hmac
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from .digests.algorithms import ALGORITHMS, OWN
from .records import RecordStore, RecordType
from .text.segmentation import in_both_chinese_scripts


@dataclass(frozen=True)
class RingKey:
    """A key for tombstone digests, with the algorithm that it is used with."""

    algorithm: str
    key: str  # hex

    def digest(self, message: str) -> str:
        """Return the message's HMAC under this key, in hex."""
        return hmac.digest(bytes.fromhex(self.key), message.encode(), "sha256").hex()

    def digests(self, text: str) -> list[str]:
        """Return the digests to store in order to block this text."""
        return [self.digest(spelling) for spelling in ALGORITHMS[self.algorithm].stored(text)]


def candidates(keys: Sequence[RingKey], text: str) -> tuple[str, ...]:
    """Return every digest under these keys that would block this text."""
    texts = in_both_chinese_scripts(text)
    spellings = {
        name: dict.fromkeys(spelling for each in texts for spelling in ALGORITHMS[name].sought(each))
        for name in {key.algorithm for key in keys}
    }
    return tuple(key.digest(spelling) for key in keys for spelling in spellings[key.algorithm])


@dataclass(frozen=True)
class Tombstone:
    """The record of a forgotten fact, which stops its text from being stored again."""

    fact_id: int
    at: float
    digests: tuple[str, ...] = ()
    refs: tuple[str, ...] = ()
    erasure: int = 0  # the store's count of erasures once this one was done; tells a later turn from that one


RING = RecordType("ring", RingKey)
TOMBSTONES = RecordType("tombstone", Tombstone)
_FACT_BY_DIGEST = RecordType("buried", int)  # digest -> fact id


class Tombstones:
    """The tombstones of one open store, and the keys of their digests."""

    def __init__(self, record_store: RecordStore) -> None:
        self._record_store = record_store

    @cached_property
    def own_keys(self) -> tuple[RingKey, ...]:
        """Return the file's one secret, under each algorithm that it may have been used with."""
        secret = self._record_store.sealer.subkey("tombstones").hex()
        return tuple(RingKey(algorithm, secret) for algorithm in OWN)

    @property
    def own_key(self) -> RingKey:
        """Return the key of new digests."""
        return self.own_keys[0]

    @cached_property
    def ring(self) -> list[RingKey]:
        """Return all digest keys, the store's own first.

        Digests cannot be re-keyed, so tombstones that come from another file bring their key along.
        """
        return [*self.own_keys, *self._record_store.records(RING)]

    def add_key(self, key: RingKey) -> None:
        """Add another file's key to the ring, unless it is there already."""
        if key not in self.ring:
            self._record_store.records(RING).put(f"{key.algorithm} {key.key}", key)
            self.ring.append(key)

    def digests(self, texts: Iterable[str]) -> tuple[str, ...]:
        """Return the digests to store in order to block these texts. To look a text up, use `candidates`."""
        return tuple(sorted({digest for text in texts for digest in self.own_key.digests(text)}))

    def candidates(self, text: str) -> tuple[str, ...]:
        """Return every digest under the file's own key that would block this text, whichever algorithm made it."""
        return candidates(self.own_keys, text)

    def put(self, tombstone: Tombstone) -> None:
        """Save a tombstone, keeping the digests of any earlier one for the same fact."""
        if earlier := self.of(tombstone.fact_id):  # some of its versions were erased before
            tombstone = replace(tombstone, digests=tuple(sorted({*earlier.digests, *tombstone.digests})))
        self._record_store.records(TOMBSTONES).put(str(tombstone.fact_id), tombstone)
        for digest in tombstone.digests:
            self._record_store.records(_FACT_BY_DIGEST).put(digest, tombstone.fact_id)

    def of(self, fact_id: int) -> Tombstone | None:
        """Return a fact's tombstone, or None."""
        return self._record_store.records(TOMBSTONES).get(str(fact_id))

    def find(self, text: str) -> Tombstone | None:
        """Return the latest tombstone that covers this text."""
        fact_by_digest = self._record_store.records(_FACT_BY_DIGEST)
        if fact_by_digest.is_empty():
            return None
        ids = set(map(fact_by_digest.get, candidates(self.ring, text)))
        found = [tombstone for fact_id in ids if fact_id is not None and (tombstone := self.of(fact_id))]
        return max(found, key=lambda tombstone: tombstone.erasure, default=None)
