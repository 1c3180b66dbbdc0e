"""Where the files are, and moving them as wholes.

A live file is never opened with `open()`: closing that would drop every SQLite lock that this process has on it.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import lru_cache
from pathlib import Path

from ....scopes.errors import StoreError
from ....scopes.files import (
    DAMAGED,
    draft,
    fill,
    keep_as_damaged,
    locked,
    make_folder,
    os_errors_as_store_errors,
    sync_folder,
)
from ..backend import REGISTRY, LockName
from ..files import DamagedStore, Files
from . import counter_file
from .database import Database, connect, journal_of
from .salvage import DamagedSqliteStore

FOLDER = "the data folder"  # in errors
_INCOMING = "incoming"


class SqliteFiles(Files):
    """Finds and moves the files of one data folder. `Files` says what its methods for repair do."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stores = folder / "scopes"

    def path(self, name: str) -> Path:
        """Return the path of a store's file."""
        return _path_in(self.folder if name == REGISTRY else self.stores, name)

    def names(self) -> list[str]:
        """Return the names of the files among the stores."""
        found = self.stores.iterdir() if self.stores.exists() else ()
        return sorted(_store_name(path.stem) for path in found if path.suffix == ".db")

    def lock_path(self, name: LockName) -> Path:
        """Return the path of a lock's file. That it exists says nothing of the lock."""
        return self.folder / f"{name}.lock"

    def lock(self, name: LockName, timeout: float = 30) -> AbstractContextManager[None]:
        """Hold a lock file. That of the keys is also held to give a file its name."""
        return locked(self.lock_path(name), timeout)

    @contextmanager
    def incoming(self, image: bytes) -> Iterator[Path]:
        """Write an image to the data's disk, as a file that is removed unless the block renames it."""
        with os_errors_as_store_errors(FOLDER), draft(self.folder / _INCOMING) as new:
            fill(new, image)
            yield new

    def put_in_place(self, new: Path, name: str) -> bool:
        """Give a finished file a store's name, or return False if a file has that name by now."""
        path = self.path(name)
        with os_errors_as_store_errors(FOLDER), self.lock("keys"):
            make_folder(path.parent)
            if path.exists():
                return False
            journal_of(path).unlink(missing_ok=True)
            counter_file.remove(path)
            new.replace(path)
            sync_folder(path.parent)
        return True

    @contextmanager
    def frozen(self, name: str) -> Iterator[None]:
        with closing(connect(self.path(name), "The file", write=True)) as connection:
            try:
                database = Database(connection, "The file")
                if database.value("PRAGMA page_count"):  # locking an empty file would begin to write it
                    database.rows("BEGIN IMMEDIATE")
            except StoreError as error:
                if error.code != "damaged":  # a file that is too damaged to lock cannot be written either
                    raise
            yield

    @contextmanager
    def wreck(self, name: str, what: str) -> Iterator[DamagedStore]:
        with closing(connect(self.path(name), what, write=True)) as connection:
            yield DamagedSqliteStore(Database(connection, what))

    def set_aside(self, name: str, now: float, successor: bytes | None = None) -> Path:
        path = self.path(name)
        with (
            self.incoming(successor) if successor else nullcontext() as new,
            os_errors_as_store_errors(FOLDER),
            self.lock("keys"),
        ):
            kept = keep_as_damaged(path, self.folder, now)
            with suppress(FileNotFoundError):
                journal_of(path).replace(journal_of(kept))
            if new:
                new.replace(path)
            else:
                path.unlink(missing_ok=True)
            counter_file.remove(path)
            sync_folder(path.parent)
        return kept

    def kept(self, name: str) -> list[Path]:
        return sorted((self.folder / DAMAGED).glob(f"{name}.*"))

    def all_kept(self) -> dict[Path, str]:
        return {path: path.name.partition(".")[0] for path in sorted((self.folder / DAMAGED).glob("*.damaged"))}

    def has_kept(self) -> bool:
        return any((self.folder / DAMAGED).glob("*"))

    def move_kept(self, old: str, new: str) -> None:
        with os_errors_as_store_errors(FOLDER):
            for kept in self.kept(old):
                kept.rename(kept.with_name(f"{new}.{kept.name}"))

    def rename(self, old: str, new: str) -> bool:
        renamed = self.put_in_place(self.path(old), new)
        if renamed:
            counter_file.remove(self.path(old))
        return renamed

    def hot_journals(self) -> dict[str, Path]:
        found = {_store_name(path.stem): path for path in self.stores.glob("*.db-journal")}
        registry = journal_of(self.path(REGISTRY))
        return found | ({REGISTRY: registry} if registry.exists() else {})

    def drop_orphan_journal(self, name: str) -> bool:
        with self.lock("keys"):
            if self.path(name).exists():  # only SQLite may remove the journal of a file that exists
                return False
            journal_of(self.path(name)).unlink(missing_ok=True)
        return True

    def drop_incoming(self) -> None:
        with os_errors_as_store_errors(FOLDER):
            for leftover in self.folder.glob(f".{_INCOMING}.*.draft"):
                leftover.unlink()

    def drop_leftovers(self) -> None:
        with os_errors_as_store_errors(FOLDER):
            for leftover in (*self.folder.rglob(".*.draft"), *self.hot_journals().values()):
                leftover.unlink(missing_ok=True)


@lru_cache(256)  # each call needs its store's path, and pathlib is slow
def _path_in(folder: Path, name: str) -> Path:
    return folder / f"{name}.db"


def _store_name(stem: str) -> str:
    """A stray `scopes/registry.db` must not be taken for the registry."""
    return f"./{stem}" if stem == REGISTRY else stem
