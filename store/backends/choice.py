"""Which storage a data folder uses. A URL that was forgotten or mistyped must not pass for an empty memory."""

import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...scopes.errors import StoreError
from ...scopes.files import os_errors_as_store_errors, read_if_present, write_atomically
from .backend import Backend
from .cluster import Credentials
from .sqlite.backend import SqliteBackend
from .sqlite.files import FOLDER

DATABASE_FILE = "database"  # in the data folder of a home that has used a database; it holds that database's id


def open_backend(folder: Path, url: str | None, credentials: Callable[[bytes | None], Credentials]) -> Backend:
    """Return the back end for a URL, or for None the folder's files. This touches neither."""
    if url is None:
        return _OwnFiles(folder)
    try:
        from .postgres.backend import PostgresBackend
    except ImportError:
        raise StoreError(
            "no_postgres_extra", "A database URL is set, but psycopg is missing. Install Bulkhead's `postgres` extra."
        ) from None
    return PostgresBackend(url, _Home(folder, credentials))


def database_of(folder: Path) -> str | None:
    """Return the id of the database that holds this folder's memory, if one does."""
    with os_errors_as_store_errors(FOLDER):
        content = read_if_present(folder / DATABASE_FILE)
    return None if content is None else content.decode(errors="replace").strip()


class _OwnFiles(SqliteBackend):
    def has_data(self) -> bool:
        """It is asked before a key is made, and before a home without one reads as empty."""
        if database_of(self.files.folder) is not None:
            raise _wrong_storage("is in a database, but no URL is set. The operator can set `database_url` again")
        return super().has_data()


@dataclass(frozen=True)
class _Home:
    folder: Path
    _credentials: Callable[[bytes | None], Credentials]

    @property
    def name(self) -> str:
        return ascii(f"{socket.gethostname()}:{self.folder}")[1:-1]

    def credentials(self, naming: bytes | None) -> Credentials:
        return self._credentials(naming)

    def ensure_belongs(self, database: str | None) -> None:
        own = database_of(self.folder)
        if own is None and SqliteBackend(self.folder).has_data():
            raise _wrong_storage(
                "is still in its SQLite files. The operator can run `bulkhead storage migrate`, or unset `database_url`"
            )
        if own not in {None, database}:
            raise _wrong_storage(
                "is in another database than the one that is set. The operator can correct `database_url`, "
                f"or start anew by deleting the file `{DATABASE_FILE}` in the data folder"
            )

    def join(self, database: str) -> None:
        if database_of(self.folder) is None:
            with suppress(OSError):  # a node may have a read-only disk, on which no store can be made either
                write_atomically(self.folder / DATABASE_FILE, f"{database}\n".encode())


def _wrong_storage(cause: str) -> StoreError:
    return StoreError("wrong_storage", f"Memory is disabled: this home's memory {cause}.")
