"""One move, backup, restore, repair or rotation at a time. It is taken before every other lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...scopes.files import locked, os_errors_as_store_errors
from ...store.backends.sqlite.files import DRAFT
from ..core.runtime import Runtime


@contextmanager
def operations_lock(runtime: Runtime) -> Iterator[None]:
    folder = runtime.catalog.source.folder
    with locked(folder / "operations.lock"):
        with os_errors_as_store_errors("the data folder"):
            for leftover in folder.glob(f".{DRAFT}.*.draft"):  # only a holder of this lock writes one
                leftover.unlink()
        yield
