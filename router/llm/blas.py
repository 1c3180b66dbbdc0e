"""Keeping numpy's BLAS to one thread while the model runs.

Its threads spin while they wait for each other, hundreds of times for one text. On a busy machine that made a text take
five times as long, and on an idle one they gain little, since the time goes into reading the weights.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ...scopes.forks import delaying_forks, fork_safe_lock


class OneThread:
    """A limit for the whole process, which holds for as long as any thread is inside `limit`."""

    def __init__(self) -> None:
        from threadpoolctl import ThreadpoolController

        self._blas = ThreadpoolController().select(user_api="blas")
        self._lock, self._inside, self._restore = fork_safe_lock(), 0, ExitStack()

    @contextmanager
    def limit(self) -> Iterator[None]:
        """Run a block under the limit. The last thread to leave restores the host's own setting."""
        with delaying_forks():
            with self._lock:
                if not self._inside:
                    self._restore.enter_context(self._blas.limit(limits=1))
                self._inside += 1
            try:
                yield
            finally:
                with self._lock:
                    self._inside -= 1
                    if not self._inside:
                        self._restore.close()
