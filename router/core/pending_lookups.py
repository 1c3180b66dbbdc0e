"""A buffer of recall and search results. They wait here until the turn ends, since recall does not write."""

from collections.abc import Collection

from cachetools import FIFOCache

from ...scopes.forks import fork_safe_lock
from ...scopes.scope import Scope
from ...store.lookup_log import Attempt

_MOST_WAITING = 2048


class PendingLookups:
    """The attempts that are not saved yet. Losing one costs a line of a log."""

    def __init__(self) -> None:
        self._waiting: FIFOCache[str, tuple[Scope, Attempt]] = FIFOCache(_MOST_WAITING)
        self._lock = fork_safe_lock()

    def add(self, scope: Scope, attempt: Attempt) -> None:
        """Buffer an attempt. If the buffer is full, the oldest is dropped."""
        with self._lock:
            self._waiting[attempt.id] = scope, attempt

    def of(self, scope: Scope) -> list[Attempt]:
        """Return the buffered attempts of one scope."""
        with self._lock:
            return [attempt for home, attempt in self._waiting.values() if home == scope]

    def discard(self, attempts: Collection[Attempt]) -> None:
        """Remove these attempts from the buffer."""
        with self._lock:
            for attempt in attempts:
                self._waiting.pop(attempt.id, None)
