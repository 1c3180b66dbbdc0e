"""A result that is slow to make in a large home, for a page that must not wait for it."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

T = TypeVar("T")

FEW_STORES = 200  # up to here, reading every store takes only a moment
_REST = 20  # times as long as a refresh took, so that refreshing takes little from the chats


class KeptResult(Generic[T]):
    """Keeps a function's last result. Threads may share it."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._last: T | None = None
        self._made = self._due = -math.inf

    def now(self) -> T:
        """Make the result afresh."""
        with self._lock:
            began, result = time.monotonic(), None
            try:
                result = self._make()
            finally:
                self._last, self._made = result, time.monotonic()
                self._due = self._made + _REST * (self._made - began)
        return result

    def lately(self, most_seconds: float = math.inf) -> T | None:
        """Return the last result without waiting, unless it is too old, and renew it in the background when due."""
        if time.monotonic() - self._made > most_seconds:
            return None
        if time.monotonic() >= self._due:
            self._due = math.inf
            threading.Thread(target=self._renew, name="bulkhead-refresh", daemon=True).start()
        return self._last

    def _renew(self) -> None:
        with suppress(Exception):  # it leaves no result, and whoever asks for one now gets the error
            self.now()
