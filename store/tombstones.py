"""What remains of a forgotten fact: its id, and keyed hashes that recognise its text but cannot yield it."""

import hmac
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from .digests.algorithms import ALGORITHMS, OWN
from .digests.parts import parts, whole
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
    next_id: int = 0  # the store's next id then; tells a later fact from an earlier one
    lengths: tuple[int, ...] | None = None  # in words, of the parts among its digests; None if they are not known
    with_author: bool = False  # it went because its author was erased, and nobody asked to forget it


RING = RecordType("ring", RingKey)
TOMBSTONES = RecordType("tombstone", Tombstone)
_FACT_BY_DIGEST = RecordType("buried", int)  # digest -> fact id
_LENGTHS = RecordType("key_lengths", tuple[int, ...])  # of all the tombstones, so that only such parts are sought
_USUAL_LENGTHS = tuple(range(2, 11))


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

    def make(self, fact_id: int, texts: Sequence[str]) -> Tombstone:
        """Return a tombstone that blocks these texts, and any text that contains one."""
        algorithm = ALGORITHMS[self.own_key.algorithm]
        keys = [words for text in texts for key in algorithm.keys(text) if (words := whole(key))]
        digests = {*self.digests(texts), *(self.own_key.digest(algorithm.part + " ".join(key)) for key in keys)}
        lengths = tuple(sorted(set(map(len, keys))))
        return Tombstone(fact_id, self._record_store.now, tuple(sorted(digests)), lengths=lengths)

    def put(self, tombstone: Tombstone) -> None:
        """Save a tombstone, keeping the digests of any earlier one for the same fact."""
        if earlier := self.of(tombstone.fact_id):  # some of its versions were erased before
            digests, lengths = {*earlier.digests, *tombstone.digests}, {*_lengths_of(earlier), *_lengths_of(tombstone)}
            tombstone = replace(tombstone, digests=tuple(sorted(digests)), lengths=tuple(sorted(lengths)))
        self._record_store.records(_LENGTHS).put("", tuple(sorted({*self._lengths(), *_lengths_of(tombstone)})))
        self._record_store.records(TOMBSTONES).put(str(tombstone.fact_id), tombstone)
        for digest in tombstone.digests:
            self._record_store.records(_FACT_BY_DIGEST).put(digest, tombstone.fact_id)

    def of(self, fact_id: int) -> Tombstone | None:
        """Return a fact's tombstone, or None."""
        return self._record_store.records(TOMBSTONES).get(str(fact_id))

    def find(self, text: str) -> Tombstone | None:
        """Return the latest tombstone that covers this text."""
        return None if self._is_empty() else self._latest(candidates(self.ring, text))

    def find_within(self, text: str) -> Tombstone | None:
        """Return the latest tombstone that covers this text or a part of it."""
        if self._is_empty():
            return None
        digests, lengths = list(candidates(self.ring, text)), self._lengths()
        for name in {key.algorithm for key in self.ring}:
            algorithm = ALGORITHMS[name]
            keys = {key for each in in_both_chinese_scripts(text) for key in algorithm.keys(each)}
            sought = {algorithm.part + part for key in keys for part in parts(key, lengths)}
            digests += (key.digest(spelling) for key in self.ring if key.algorithm == name for spelling in sought)
        return self._latest(digests)

    def _is_empty(self) -> bool:
        return self._record_store.records(_FACT_BY_DIGEST).is_empty()

    def _latest(self, digests: Iterable[str]) -> Tombstone | None:
        ids = set(self._record_store.records(_FACT_BY_DIGEST).get_many(digests))
        found = [tombstone for fact_id in ids if (tombstone := self.of(fact_id))]
        return max(found, key=lambda tombstone: tombstone.erasure, default=None)

    def _lengths(self) -> tuple[int, ...]:
        known = self._record_store.records(_LENGTHS).get("")
        return known if known is not None else () if self._is_empty() else _USUAL_LENGTHS


def _lengths_of(tombstone: Tombstone) -> tuple[int, ...]:
    return _USUAL_LENGTHS if tombstone.lengths is None else tombstone.lengths
