"""One thread for the process's slow work that no turn waits for. It runs only while there is work."""

import atexit
import logging
import os
import threading
from collections.abc import Hashable, Iterator

from ...scopes.errors import describe
from ...scopes.forks import delaying_forks

logger = logging.getLogger("hermes_bulkhead")


class Worker:
    """Runs jobs a step at a time and in turn, so that a long job holds up no other. A job is a generator."""

    def __init__(self) -> None:
        self._reset()

    def _reset(self) -> None:
        self._jobs: dict[Hashable, Iterator[None]] = {}
        self._changed = threading.Condition()
        self._step = threading.RLock()
        self._door = threading.RLock()

    def submit(self, key: Hashable, job: Iterator[None]) -> None:
        """Start a job, unless one with this key is under way."""
        with self._changed:
            if not self._jobs:  # the thread cannot look for its job before this lock is released
                threading.Thread(target=self._run, name="bulkhead-meaning", daemon=True).start()
            self._jobs.setdefault(key, job)

    def wait(self, seconds: float | None = None) -> bool:
        """Wait until every job is done, and return whether that was in time."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._jobs, seconds)

    def pause(self) -> None:
        """Wait for the current step, and keep the next from starting."""
        with self._door:  # locks are not fair: without it the thread could take `_step` again and again
            self._step.acquire()

    def resume(self) -> None:
        """Let the next step start."""
        self._step.release()

    def _run(self) -> None:
        while True:
            with self._changed:
                key, job = next(iter(self._jobs.items()))
            self.pause()
            try:
                more = _advance(job)
            finally:
                self.resume()
            with self._changed:
                del self._jobs[key]
                if more:
                    self._jobs[key] = job
                elif not self._jobs:
                    self._changed.notify_all()
                    return


def _advance(job: Iterator[None]) -> bool:
    try:
        with delaying_forks():
            return next(job, False) is None
    except Exception as error:
        logger.warning("Bulkhead: search by meaning is postponed. %s", describe(error))
        return False


_WORKER = Worker()
_FIRST_USE = threading.Lock()


def worker() -> Worker:
    """Return the process's worker."""
    if _FIRST_USE.acquire(blocking=False):  # never released, so that this happens once
        atexit.register(_WORKER.pause)  # between two steps the thread has no store open
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=_WORKER._reset)  # a child has no thread, so it starts without jobs
    return _WORKER
