"""Limits that keep one token or one chat from holding up the others. Each worker process has its own."""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from cachetools import LRUCache

from ...scopes.caller import Caller
from ...scopes.errors import InputError
from ..api.remote.bearers import Bearer

T = TypeVar("T")

_BURST_SECONDS = 5
_HOST_SHARE = 5  # a host speaks for many chats
_MOST_TOKENS = 20_000
_THREADS = 512  # made only when needed: nearly all of them would be waiting for a lock or a model
_THREADS_A_LANE = 4
_LONGEST_LANE = 128


class Pace:
    """A bucket of requests for each token. Use it only on the event loop."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(_MOST_TOKENS)

    def charge(self, bearer: Bearer) -> None:
        """Count one request, or raise `too_many`."""
        if not (rate := self._rate * (_HOST_SHARE if bearer.role == "host" else 1)):
            return
        now, most = time.monotonic(), rate * _BURST_SECONDS
        left, since = self._buckets.get(bearer.id, (most, now))
        left = min(most, left + (now - since) * rate)
        if left < 1:
            raise InputError("too_many", f"This token is over its limit of {rate} requests a second. Slow down.")
        self._buckets[bearer.id] = left - 1, now


@dataclass
class _Lane:
    threads: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_THREADS_A_LANE))
    length: int = 0


class Lanes:
    """Runs the library's calls in threads, of which each lane gets only a few. Its other calls wait without one."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, "bulkhead")
        self._lanes: dict[Hashable, _Lane] = {}

    async def run(self, name: Hashable, work: Callable[[], T]) -> T:
        """Return what the work gives, or raise `too_many` if the lane is full."""
        lane = self._lanes.get(name) or self._lanes.setdefault(name, _Lane())
        if lane.length >= _LONGEST_LANE:
            raise InputError("too_many", "Too many requests are waiting for this chat or job. Try again shortly.")
        lane.length += 1
        try:
            async with lane.threads:
                return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            lane.length -= 1
            if not lane.length:
                del self._lanes[name]


def lane_of(caller: Caller | None, kind: str) -> Hashable:
    """Return a chat's lane for one kind of call, so that the ends of its turns, which may be slow, delay no reply."""
    return caller and (caller.platform, caller.workspace, caller.chat_id, kind)
