"""A process's connections to one database. The pool has no thread, and a failure to connect is raised at once."""

import os
import threading
from contextlib import suppress
from time import monotonic
from weakref import WeakValueDictionary

from ....scopes.errors import StoreError
from ....scopes.forks import fork_safe_lock
from .connection import Connection
from .errors import Lost

SIZE = 10
_LONGEST_WAIT = 30.0
_PAUSE = 5.0  # after the server was silent, so that one turn's many steps do not each wait for it

_pools: "WeakValueDictionary[str, Pool]" = WeakValueDictionary()
_pools_lock = fork_safe_lock()


class Pool:
    """Lends connections. A thread that has one never waits for another, so the pool cannot deadlock."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._idle: list[Connection] = []
        self._free = threading.Semaphore(SIZE)
        self._silent_until = 0.0

    @staticmethod
    def of(url: str) -> "Pool":
        """Return the pool that this process's users of the URL share."""
        with _pools_lock:
            return _pools.setdefault(url, Pool(url))

    def take(self, *, urgent: bool) -> Connection:
        """Lend a connection. An `urgent` borrower does not count against the pool's size."""
        if not (urgent or self._free.acquire(timeout=_LONGEST_WAIT)):
            raise StoreError("busy", "All connections to the database are in use. Try again.")
        try:
            if monotonic() < self._silent_until:
                raise Lost("it does not answer")
            with suppress(IndexError):
                while (connection := self._idle.pop()).was_dropped:
                    connection.close()
                return connection
            return Connection(self.url)
        except BaseException as error:
            self.note(error)
            if not urgent:
                self._free.release()
            raise

    def give_back(self, connection: Connection, *, urgent: bool) -> None:
        """Take a connection back. One that is broken or in a transaction is closed."""
        if connection.is_idle and len(self._idle) < SIZE:
            connection.reused = True
            self._idle.append(connection)
        else:
            connection.close()
        if not urgent:
            self._free.release()

    def note(self, error: BaseException) -> None:
        """Learn from a failure: when one connection is lost, the idle ones most likely are too."""
        if isinstance(error, Lost):
            self._idle.clear()
            if error.silent:
                self._silent_until = monotonic() + _PAUSE

    def _start_afresh(self) -> None:
        self._idle, self._free = [], threading.Semaphore(SIZE)


def _after_fork() -> None:
    for pool in _pools.values():
        pool._start_afresh()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
