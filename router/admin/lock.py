"""One move, backup, restore, repair or rotation at a time. It is taken before every other lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...scopes.files import locked, reporting
from ...store.backends.sqlite.files import DRAFT
from ..core.runtime import Site


@contextmanager
def operating(site: Site) -> Iterator[None]:
    folder = site.catalog.source.folder
    with locked(folder / "operations.lock"):
        with reporting("the data folder"):
            for leftover in folder.glob(f".{DRAFT}.*.draft"):  # only a holder of this lock writes one
                leftover.unlink()
        yield
