"""Which facts each conversation was shown lately. Kept in memory: losing it costs one repeated line."""

from collections import deque
from collections.abc import Iterable

from cachetools import FIFOCache

from ...scopes.forks import fork_safe_lock

_MOST_CONVERSATIONS = 2048


class RecentlyShown:
    """A thread-safe cache of the refs that each session was shown in its last few turns."""

    def __init__(self) -> None:
        self._turns: FIFOCache[str, deque[frozenset[str]]] = FIFOCache(_MOST_CONVERSATIONS)
        self._lock = fork_safe_lock()

    def recent(self, session_id: str | None) -> frozenset[str]:
        """Return the refs that the session was shown recently."""
        with self._lock:
            return frozenset().union(*self._turns.get(session_id or "", ()))

    def note(self, session_id: str | None, refs: Iterable[str], turns: int) -> None:
        """Record the refs shown in one turn. Without a session id there is no transcript to repeat a fact in."""
        if session_id:
            with self._lock:
                earlier = self._turns.pop(session_id, ())
                self._turns[session_id] = deque((*earlier, frozenset(refs)), maxlen=min(turns, 1000))

    def reset(self, session_id: str | None) -> None:
        """Clear what the session was shown, so that those facts can be recalled again."""
        with self._lock:
            self._turns.pop(session_id or "", None)
