"""The lock that allows one move, backup, restore, repair or rotation at a time. It is taken before every other lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..core.runtime import Runtime


@contextmanager
def operations_lock(runtime: Runtime) -> Iterator[None]:
    """Hold the lock, and first delete what an earlier holder left half written."""
    with runtime.catalog.lock("operations"):
        if files := runtime.catalog.maintenance.files:
            files.drop_incoming()
        yield
