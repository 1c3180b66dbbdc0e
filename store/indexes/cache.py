"""A cache, bounded in bytes, for the indexes and vectors of the most recently used stores."""

from collections import OrderedDict
from typing import Protocol

from ...scopes.forks import fork_safe_lock


class Cached(Protocol):
    """A value that the cache can hold."""

    @property
    def nbytes(self) -> int:
        """Return the value's size in memory, in bytes."""


class IndexCache:
    """An LRU cache of hashed terms and vectors, never text. Its users check each entry against the file before use."""

    def __init__(self) -> None:
        self.limit = 0
        self.nbytes = 0
        self._entries: OrderedDict[str, tuple[Cached, int]] = OrderedDict()
        self._lock = fork_safe_lock()

    def get(self, name: str) -> Cached | None:
        """Return a cached value and mark it as recently used, or return None."""
        with self._lock:
            if name not in self._entries:
                return None
            self._entries.move_to_end(name)
            return self._entries[name][0]

    def put(self, name: str, value: Cached | None) -> None:
        """Cache a value, or remove it if None. Evict the least recently used values to stay within the limit."""
        with self._lock:
            self.nbytes -= self._entries.pop(name, (None, 0))[1]
            if value is not None and (size := value.nbytes) <= self.limit:
                self._entries[name] = (value, size)
                self.nbytes += size
            while self.nbytes > self.limit and self._entries:
                self.nbytes -= self._entries.popitem(last=False)[1][1]

    def copy_for(self, store_name: str) -> "IndexCache":
        """Return a separate cache that starts with this store's index and vectors."""
        copy = IndexCache()
        copy.limit = self.limit
        for name in (store_name, f"{store_name} vectors"):
            copy.put(name, self.get(name))
        return copy

    def drop(self, store_name: str) -> None:
        """Remove a store's index and vectors from the cache."""
        self.put(store_name, None)
        self.put(f"{store_name} vectors", None)
