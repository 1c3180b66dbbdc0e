"""The tombstones of a store whose file was deleted with its owner. They return if the scope is used again."""

from dataclasses import dataclass, replace

from ..scopes.errors import StoreError
from .records import RecordStore, RecordType
from .registry import Registry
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


def inherit(registry: Registry, store: Store) -> bool:
    """Add to a store the tombstones of its deleted predecessor.

    If the registry cannot tell just now, put the store in the backlog and return False.
    """
    try:
        remains = registry.look(lambda records: records.records(_REMAINS).get(store.name))
    except StoreError:
        registry.postpone(store.name)
        return False
    if remains and not set(remains.ring) <= set(store.tombstones.ring):
        for key in remains.ring:
            store.tombstones.add_key(key)
        is_new = store.state.next_id == 1  # if not, its own facts have taken the old ids
        for tombstone in remains.tombstones:
            store.add_tombstone(tombstone if is_new else replace(tombstone, fact_id=store.new_id()))
    return True
