"""The tombstones of a store whose file was deleted with its owner. They return if the scope is used again."""

from dataclasses import dataclass, replace

from .records import RecordStore, RecordType
from .store import Store
from .tombstones import TOMBSTONES, RingKey, Tombstone


@dataclass(frozen=True)
class _KeptTombstones:
    ring: tuple[RingKey, ...]
    tombstones: tuple[Tombstone, ...]


_REMAINS = RecordType("remains", _KeptTombstones)  # in the registry, under the store's opaque name


def keep(registry: RecordStore, store: Store) -> None:
    """Save a store's tombstones and their keys in the registry, before its file is deleted."""
    # The next file counts its erasures from nothing, and makes refs of its own.
    if tombstones := tuple(replace(each, erasure=0, refs=()) for each in store.records(TOMBSTONES)):
        registry.records(_REMAINS).put(store.name, _KeptTombstones(tuple(store.tombstones.ring), tombstones))


def inherit(registry: RecordStore, store: Store) -> None:
    """Add to a new store the tombstones that were saved from its deleted predecessor."""
    if remains := registry.records(_REMAINS).get(store.name):
        for key in remains.ring:
            store.tombstones.add_key(key)
        for tombstone in remains.tombstones:
            store.add_tombstone(tombstone)
