"""Taking a file's lock, waiting for it, and not losing it.

Closing any descriptor of a file drops all of the process's locks on it. SQLite therefore puts off a close while another
connection has a lock, but it lets a thread take one between that check and the close. That thread then writes without
a lock. So here, closing a file and taking its first lock exclude each other.
"""

import random
import sqlite3
import threading
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from ....scopes.forks import fork_safe_lock

_SHORTEST_WAIT = 0.025
_LONGEST_QUEUE = 60.0
_PAUSE = 0.0005, 0.02  # between tries. SQLite's own pauses keep growing, so newcomers overtake who waited longest
_GATE_WAIT = 0.25  # only a rewrite of the file holds a gate for longer

_gates: "WeakValueDictionary[tuple[int, int], threading.Lock]" = WeakValueDictionary()  # by device and inode
_gates_lock = fork_safe_lock()


class FileConnection(sqlite3.Connection):
    """A connection to an existing file, whose statements wait for its lock for `wait` seconds.

    If it `queues`, it waits on while the file keeps changing: the store is then crowded, and not stuck.
    """

    def __init__(self, path: Path, wait: float, *, queues: bool) -> None:
        file = path.stat()
        with _gates_lock:
            self._gate = _gates.setdefault((file.st_dev, file.st_ino), threading.Lock())
        self._path, self._wait, self._queues = path, max(wait, _SHORTEST_WAIT), queues
        self._has_lock = False
        super().__init__(_uri_of(path), uri=True, isolation_level=None, timeout=0)

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        """Run a statement. After a plain BEGIN, the first one must be one that reads the file."""
        began = time.monotonic()
        while True:
            try:
                if self._has_lock and self.in_transaction:
                    return super().execute(sql, parameters)
                return self._execute_in_gate(sql, parameters)
            except sqlite3.OperationalError as error:
                if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY or self._gives_up(began):
                    raise
            time.sleep(random.uniform(_PAUSE[0], min(_PAUSE[1], _PAUSE[0] + time.monotonic() - began)))

    def close(self) -> None:
        """Roll back what is not committed, and close the file."""
        with suppress(sqlite3.Error):
            self.rollback()  # first, since the gate's holder may be waiting for this connection's lock
        with self._gate:
            super().close()

    def _execute_in_gate(self, sql: str, parameters: Any) -> sqlite3.Cursor:
        if not self._gate.acquire(timeout=_GATE_WAIT):
            busy = sqlite3.OperationalError("database is locked")
            busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise busy
        try:
            cursor = super().execute(sql, parameters)
        finally:
            self._gate.release()
        self._has_lock = self.in_transaction and sql != "BEGIN"
        return cursor

    def _gives_up(self, began: float) -> bool:
        waited = time.monotonic() - began
        if self._queues and self._wait <= waited < _LONGEST_QUEUE:
            with suppress(OSError):
                return abs(time.time() - self._path.stat().st_mtime) >= self._wait
        return waited >= self._wait


@lru_cache(256)
def _uri_of(path: Path) -> str:
    return f"{path.as_uri()}?mode=rw"
