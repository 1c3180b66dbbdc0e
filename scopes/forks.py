"""Making `os.fork` safe while other threads use Bulkhead.

A child has only the thread that forked. It inherits the locks of the others, SQLite's record of file locks among them,
and nothing would ever release those. So a fork waits until no other thread has a store open or holds one of our locks.
"""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar
from weakref import WeakSet

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_WAIT = 70.0  # longer than a call waits for a busy store


class _Gate:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.inside = Counter[int]()  # by thread, since a thread may open one store while it has another open
        self.forking = 0
        self.hooked = False
        self.locks = WeakSet[threading.Lock]()
        self.taken: list[threading.Lock] = []

    def hook(self) -> None:
        if not self.hooked and hasattr(os, "register_at_fork"):
            self.hooked = True
            os.register_at_fork(before=self.close, after_in_parent=self.reopen, after_in_child=self.reset)

    def close(self) -> None:
        own = {threading.get_ident()}
        self.changed.acquire()
        self.forking += 1
        self.changed.wait_for(lambda: self.inside.keys() <= own, _LONGEST_WAIT)
        self.taken = [lock for lock in list(self.locks) if lock.acquire(timeout=_LONGEST_WAIT)]

    def reopen(self) -> None:
        while self.taken:
            self.taken.pop().release()
        self.forking -= 1
        self.changed.notify_all()
        self.changed.release()

    def reset(self) -> None:
        self.reopen()
        own = threading.get_ident()
        self.changed, self.forking = threading.Condition(), 0
        self.inside = Counter({thread: depth for thread, depth in self.inside.items() if thread == own})


_gate = _Gate()


@contextmanager
def delaying_forks() -> Iterator[None]:
    """Make other threads' forks wait until the block ends."""
    thread = threading.get_ident()
    with _gate.changed:
        _gate.hook()
        _gate.changed.wait_for(lambda: thread in _gate.inside or not _gate.forking)
        _gate.inside[thread] += 1
    try:
        yield
    finally:
        with _gate.changed:
            _gate.inside -= Counter([thread])
            _gate.changed.notify_all()


def fork_safe_lock() -> threading.Lock:
    """Return a lock that no child inherits held. Whoever holds it must open no store and take no other such lock."""
    lock = threading.Lock()
    with _gate.changed:
        _gate.locks.add(lock)
    return lock


def loaded_once(load: Callable[P, T]) -> Callable[P, T]:
    """Cache a slow load of data. Threads that need it together wait for one load, where `cache` has each do its own."""
    loaded: dict[object, T] = {}
    lock = fork_safe_lock()

    @wraps(load)
    def get(*args: P.args, **kwargs: P.kwargs) -> T:
        if (key := (args, *kwargs.items())) not in loaded:
            with lock:
                if key not in loaded:
                    loaded[key] = load(*args, **kwargs)
        return loaded[key]

    return get
