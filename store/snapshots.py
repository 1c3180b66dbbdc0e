"""A store copied into memory, for reads that go through all of it.

An open reader keeps every writer of its store from committing. With a snapshot they wait only for the copying.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from .backends.sqlite import images
from .store import Store
from .transaction import Transaction

_WHAT = "This memory store"


class Snapshot:
    """The state of a store at one moment. Take it while the store is open, and open it after that is closed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        store.finish()  # a store whose index was stale is open for writing, with the new one still in memory
        self._image = store.rows.export()
        self._counters = store.counters
        # A cache of its own, so that it cannot put back an index that a forget has evicted since.
        self._cache = store.cache.copy_for(store.name)

    @contextmanager
    def opened(self) -> Iterator[Store]:
        """Open the copy, once. Nothing that is written to it is kept."""
        live = self._store
        with images.opened(self._image, _WHAT) as rows:
            del self._image  # SQLite has its own copy now
            yield Store(Transaction(rows, live.sealer, self._counters), live.now, live.scope, live.name, self._cache)
