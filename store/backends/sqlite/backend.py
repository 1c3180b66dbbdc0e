"""The SQLite back end: a file for each store, a lock file for each lock, and a file for each marker."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ....scopes.files import (
    draft,
    fill,
    make_folder,
    os_errors_as_store_errors,
    read_if_present,
    sync_folder,
    write_atomically,
)
from ..backend import REGISTRY, Backend, LockName, Marker, MarkerName, Usage
from ..errors import Missing
from ..rows import Rows
from ..slots import Slots, SlotsName
from . import counter_file, schema
from .database import connect, ensure_sqlite, journal_of
from .files import FOLDER, SqliteFiles
from .rows import SqliteRows
from .slot_files import SlotFiles

# EXTRA also syncs the folder: with this journal, a commit is the removal of a file.
_WRITING = ("PRAGMA secure_delete = ON", "PRAGMA synchronous = EXTRA", "PRAGMA foreign_keys = ON")
_READING = ("PRAGMA query_only = ON",)


class SqliteBackend(Backend):
    """Keeps the stores of one data folder. `Backend` says what each method does."""

    def __init__(self, folder: Path) -> None:
        self._files = SqliteFiles(folder)

    @property
    def address(self) -> str:
        return str(self._files.folder)

    @property
    def files(self) -> SqliteFiles:
        return self._files

    @property
    def cluster(self) -> None:
        return None

    def check(self) -> None:
        ensure_sqlite()

    def has_data(self) -> bool:
        return self.exists(REGISTRY) or any(self._files.stores.glob("*.db"))

    def names(self) -> list[str]:
        with os_errors_as_store_errors(FOLDER):
            return self._files.names()

    def exists(self, name: str) -> bool:
        with os_errors_as_store_errors(FOLDER):
            return self._files.path(name).exists()

    def existing(self, names: Collection[str]) -> set[str]:
        return set(filter(self.exists, names))

    def location(self, name: str) -> str:
        return str(self._files.path(name))

    def usage(self, name: str) -> Usage:
        try:
            stat = self._files.path(name).stat()
        except OSError:
            return Usage()
        return Usage(stat.st_size, stat.st_mtime)

    @contextmanager
    def open(
        self, name: str, what: str, *, write: bool, wait: float | None = None, counting: bool = False
    ) -> Iterator[Rows]:
        ensure_sqlite()
        path = self._existing_path(name, what)
        with closing(connect(path, what, write=write, wait=wait)) as connection:
            rows = SqliteRows(connection, what, path)
            for pragma in () if counting else _WRITING if write else _READING:
                rows.rows(pragma)
            rows.rows("BEGIN IMMEDIATE" if write else "BEGIN")
            schema.read_header(rows)
            if not counting:
                schema.ensure_expected(rows)
            if write:
                schema.migrate(rows)
            yield rows
            if write:
                rows.rows("COMMIT")
                rows.scrub()

    @contextmanager
    def hold(self, name: str, what: str, wait: float) -> Iterator[Rows]:
        path = self._existing_path(name, what)
        # Even an empty commit would wait for the readers, and stall new ones.
        with closing(connect(path, what, write=True, wait=wait)) as connection:
            rows = SqliteRows(connection, what, path)
            rows.rows("BEGIN IMMEDIATE")
            schema.read_header(rows)
            yield rows

    def create(self, name: str, image: bytes, provided: Callable[[], bool]) -> None:
        # The file is complete before it has its name, so a file without tables is always damage.
        path = self._files.path(name)
        with os_errors_as_store_errors(FOLDER), draft(path) as new:
            fill(new, image)
            if name == REGISTRY:  # every forget takes this lock, and should need no new file when the disk is full
                self._files.lock_path("promotion").touch(0o600)
            with self.lock("keys"):
                if not path.exists() and provided():
                    journal_of(path).unlink(missing_ok=True)
                    new.replace(path)
            sync_folder(path.parent)

    def install(self, name: str, image: bytes) -> bool:
        with self._files.incoming(image) as new:
            return self._files.put_in_place(new, name)

    def drop(self, name: str) -> None:
        path = self._files.path(name)
        with os_errors_as_store_errors(FOLDER):
            path.unlink()
            counter_file.remove(path)
            sync_folder(path.parent)

    def lock(self, name: LockName, timeout: float = 30) -> AbstractContextManager[None]:
        return self._files.lock(name, timeout)

    def marker(self, name: MarkerName) -> Marker:
        return MarkerFile(self._files.folder / name)

    def slots(self, name: SlotsName) -> Slots:
        return SlotFiles(self._files.folder / name, synced=name == "tokens")

    def backlog_marker(self, name: str) -> Marker:
        return MarkerFile(self._files.folder / "backlog" / f"{name}.waiting")

    def backlog(self) -> list[str]:
        with os_errors_as_store_errors(FOLDER):
            return sorted(path.stem for path in (self._files.folder / "backlog").glob("*.waiting"))

    def _existing_path(self, name: str, what: str) -> Path:
        if not self.exists(name):
            raise Missing(what)
        return self._files.path(name)


@dataclass(frozen=True)
class MarkerFile:
    """A marker as a file. `Marker` says what each method does."""

    path: Path

    @property
    def location(self) -> str:
        return str(self.path)

    def exists(self) -> bool:
        return self.path.exists()

    def read(self) -> bytes | None:
        return read_if_present(self.path)

    def set(self, content: bytes = b"") -> None:
        with os_errors_as_store_errors(FOLDER):
            if content:
                write_atomically(self.path, content)
            else:  # it needs no draft, which a crash would leave behind
                make_folder(self.path.parent)
                self.path.touch(0o600)
                self.path.write_bytes(b"")

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)
