"""The SQLite back end as everybody but a migration uses it: behind the fence.

A migration closes the fence, and then takes each store's lock. So a writer looks once it has that lock, or, where
there is none, after its write and before it answers.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ....scopes.errors import StoreError
from ....scopes.files import os_errors_as_store_errors
from .. import fence
from ..backend import Marker, MarkerName
from ..rows import Rows
from ..slots import Slots, SlotsName
from .backend import MarkerFile, SqliteBackend
from .files import FOLDER
from .slot_files import SlotFiles


class FencedBackend(SqliteBackend):
    """Refuses every write that a migration might not carry over. `moved` makes the error for a folder that is left."""

    def __init__(self, folder: Path, moved: Callable[[], StoreError]) -> None:
        super().__init__(folder)
        self._naming = _Naming(folder / "naming.key", moved)

    def check(self) -> None:
        super().check()
        self._ensure_open()

    @contextmanager
    def open(
        self, name: str, what: str, *, write: bool, wait: float | None = None, counting: bool = False
    ) -> Iterator[Rows]:
        with super().open(name, what, write=write, wait=wait, counting=counting) as rows:
            if write:
                self._ensure_open()
            yield rows

    def create(self, name: str, image: bytes, provided: Callable[[], bool]) -> None:
        def if_open() -> bool:
            self._ensure_open()
            return provided()

        super().create(name, image, if_open)

    def marker(self, name: MarkerName) -> Marker:
        return self._naming if name == "naming.key" else super().marker(name)

    def slots(self, name: SlotsName) -> Slots:
        return _Tokens(self.files.folder / name, self._ensure_open) if name == "tokens" else super().slots(name)

    def _ensure_open(self) -> None:
        with os_errors_as_store_errors(FOLDER):
            self._naming.read()


@dataclass(frozen=True)
class _Naming(MarkerFile):
    moved: Callable[[], StoreError]

    def read(self) -> bytes | None:
        content = super().read()
        fence.ensure_open(content, self.moved)
        return content


class _Tokens(SlotFiles):
    def __init__(self, folder: Path, ensure_open: Callable[[], None]) -> None:
        super().__init__(folder, synced=True)
        self._ensure_open = ensure_open

    def put(self, key: str, value: bytes) -> None:
        super().put(key, value)
        self._ensure_open()

    def delete(self, key: str) -> None:
        super().delete(key)
        self._ensure_open()
