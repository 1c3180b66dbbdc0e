"""Backoff for servers that have failed."""

import re
from collections.abc import Callable, Hashable
from datetime import UTC
from email.utils import parsedate_to_datetime

from ...scopes.forks import fork_safe_lock

_FIRST, _LONGEST, _LONGEST_ASKED = 60.0, 900.0, 3600.0


class Pauses:
    """Tracks which servers are paused after a failure. Safe to share between threads."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = fork_safe_lock()
        self._pauses: dict[Hashable, tuple[float, float]] = {}  # start and length

    def left(self, server: Hashable) -> float:
        """Return the seconds until the server may be asked again."""
        start, length = self._pauses.get(server, (0.0, 0.0))
        passed = self._clock() - start
        return length - passed if 0 <= passed < length else 0.0

    def begin(self, server: Hashable, retry_after: str = "") -> None:
        """Pause a server for as long as it asks, or else for twice as long as the last time."""
        with self._lock:
            now, left = self._clock(), self.left(server)
            if (asked := _parse_retry_after(retry_after, now)) is not None:
                self._pauses[server] = (now, max(min(asked, _LONGEST_ASKED), left, 1.0))
            elif not left:  # requests that were under way together are one failure
                _, last = self._pauses.get(server, (0.0, 0.0))
                self._pauses[server] = (now, min(max(2 * last, _FIRST), _LONGEST))

    def end(self, server: Hashable) -> None:
        """Forget a server's failures, after it has answered."""
        with self._lock:
            self._pauses.pop(server, None)


def _parse_retry_after(retry_after: str, now: float) -> float | None:
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    try:
        until = parsedate_to_datetime(retry_after)
        return until.replace(tzinfo=until.tzinfo or UTC).timestamp() - now
    except (ValueError, OverflowError):
        return None
