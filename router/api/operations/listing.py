"""Searching, sorting and paging the stores, read afresh or from a list that is kept in memory."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ....store.catalog import Usage
from ...admin import inventory
from ...core.runtime import Runtime
from .kept_result import FEW_STORES, KeptResult
from .store_info import StoreInfo, StorePage

Order = Literal["facts", "size", "changed", "scope", "name"]

_ORDERS: dict[Order, Callable[[StoreInfo], Any]] = {
    "facts": lambda store: -(store.facts or 0),
    "size": lambda store: -store.bytes,
    "changed": lambda store: -store.changed,
    "scope": lambda store: store.scope or "",
    "name": lambda store: (not store.name, (store.name or "").casefold()),
}
_OLDEST = 60.0  # seconds for which a large home's list is used
_CLOCK_STEP = 2.0  # a file system may give two writes within this long the same time


@dataclass(frozen=True)
class _Row:
    name: str  # the store's opaque one
    store: StoreInfo
    words: str = field(repr=False)  # what a search looks in
    read_at: float


class Listing:
    """Stores as they were at one moment, in every order."""

    def __init__(self, rows: Iterable[_Row]) -> None:
        self.rows = {row.name: row for row in rows}
        stores = [row.store for row in self.rows.values()]
        self._totals = len(stores), sum(each.facts or 0 for each in stores), sum(bool(each.error) for each in stores)
        self._sorted = {order: _sort(self.rows.values(), key) for order, key in _ORDERS.items()}

    @classmethod
    def read(cls, runtime: Runtime, known: Mapping[str, _Row] | None = None) -> "Listing":
        """Read every store, except those that have not changed since their `known` row."""
        rows = {name: known and known.get(name) for name in runtime.catalog.names()}
        usages = runtime.catalog.usages([name for name, row in rows.items() if row])
        kept = {name: row for name, row in rows.items() if row and _is_current(row, usages[name])}
        return cls([*kept.values(), *_read(runtime, [name for name in rows if name not in kept])])

    def page(self, search: str, order: Order, offset: int, limit: int | None) -> tuple[StorePage, Sequence[str]]:
        """Return a page of the stores whose name or id has every word of the search, and their opaque names."""
        found = self._sorted[order]
        for word in dict.fromkeys(search.casefold().split()):
            found = [row for row in found if word in row.words]
        rows = found[offset : None if limit is None else offset + limit]
        return StorePage(tuple(row.store for row in rows), *self._totals, len(found)), [row.name for row in rows]


class KeptListing:
    """The listing of one home, which reads a store again only when it has changed."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime
        self._known: Mapping[str, _Row] = {}
        self._kept = KeptResult(self._read)

    def page(self, search: str, order: Order, offset: int, limit: int | None) -> StorePage:
        """Return a page. In a large home its order and totals may be a minute old, but its own stores are read now."""
        listing = (len(self._known) > FEW_STORES and self._kept.lately(_OLDEST)) or self._kept.now()
        page, names = listing.page(search, order, offset, limit)
        rows = _read(self._runtime(), names)
        return replace(page, stores=tuple(row.store for row in rows if row.store.changed))  # the others are gone

    def _read(self) -> Listing:
        listing = Listing.read(self._runtime(), self._known)
        self._known = listing.rows
        return listing


def _read(runtime: Runtime, names: Sequence[str]) -> list[_Row]:
    now = time.time()
    stores = zip(names, (StoreInfo(**vars(row)) for row in inventory.list_rows(runtime, names)), strict=True)
    return [_Row(name, it, f"{it.name or ''} {it.scope or ''} {it.label}".casefold(), now) for name, it in stores]


def _is_current(row: _Row, usage: Usage) -> bool:
    store = row.store
    settled = not store.error and store.changed < row.read_at - _CLOCK_STEP
    return settled and (usage.size, usage.changed) == (store.bytes, store.changed)


def _sort(rows: Iterable[_Row], key: Callable[[StoreInfo], Any]) -> list[_Row]:
    return sorted(rows, key=lambda row: (not row.store.error, key(row.store), row.store.scope or "", row.name))
