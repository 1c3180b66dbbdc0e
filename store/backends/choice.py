"""Which storage a data folder uses. A URL that was forgotten or mistyped must not pass for an empty memory."""

import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from ...scopes.errors import InputError, StoreError
from ...scopes.files import os_errors_as_store_errors, read_if_present, sync_folder, write_atomically
from . import fence
from .backend import Backend
from .cluster import Applicant, Credentials
from .sqlite.backend import SqliteBackend
from .sqlite.fenced import FencedBackend
from .sqlite.files import FOLDER

DATABASE_FILE = "database"  # in the data folder of a home that has used a database; it holds that database's id
_URL = "the URL (BULKHEAD_DATABASE_URL or `database_url`)"


def open_backend(folder: Path, url: str | None, credentials: Callable[[bytes | None], Credentials]) -> Backend:
    """Return the back end for a URL, or for None the folder's files. This touches neither."""
    return _OwnFiles(folder, _left_files) if url is None else open_database(url, _Home(folder, credentials))


def open_database(url: str, applicant: Applicant) -> Backend:
    """Return the back end for a URL, without connecting."""
    try:
        from .postgres.backend import PostgresBackend
    except ImportError:
        raise StoreError(
            "no_postgres_extra", "A database URL is set, but psycopg is missing. Install Bulkhead's `postgres` extra."
        ) from None
    return PostgresBackend(url, applicant)


def database_of(folder: Path) -> str | None:
    """Return the id of the database that holds this folder's memory, if one does."""
    with os_errors_as_store_errors(FOLDER):
        content = read_if_present(folder / DATABASE_FILE)
    return None if content is None else content.decode(errors="replace").strip()


def bind(folder: Path, database: str | None) -> None:
    """Record that the folder's memory is in this database, or for None in its own files."""
    with os_errors_as_store_errors(FOLDER):
        if database:
            write_atomically(folder / DATABASE_FILE, f"{database}\n".encode())
        else:
            (folder / DATABASE_FILE).unlink(missing_ok=True)
            sync_folder(folder)


class _OwnFiles(FencedBackend):
    def check(self) -> None:
        super().check()
        self.has_data()

    def has_data(self) -> bool:
        """It is asked before a key is made, and before a home without one reads as empty."""
        if database_of(self.files.folder) is not None:
            raise _left_files()
        return super().has_data()


@dataclass(frozen=True)
class _Home:
    is_node: ClassVar[bool] = True
    folder: Path
    _credentials: Callable[[bytes | None], Credentials]

    @property
    def name(self) -> str:
        return _node_name(self.folder)

    def credentials(self, naming: bytes | None) -> Credentials:
        fence.ensure_open(naming, _left_database)
        return self._credentials(naming)

    def joined(self) -> str | None:
        return database_of(self.folder)

    def ensure_belongs(self, joined: str | None, database: str | None) -> None:
        if joined is None and SqliteBackend(self.folder).has_data():
            raise _wrong_storage(
                f"is in its SQLite files, but a database is set. The operator can unset {_URL}, "
                "or move the memory with `bulkhead storage migrate`"
            )
        if joined not in {None, database}:
            raise _wrong_storage(
                f"is in another database than the one that is set. The operator can correct {_URL}, "
                f"or start anew by deleting the file `{DATABASE_FILE}` in the data folder"
            )

    def join(self, database: str) -> None:
        if self.joined() is None:
            with suppress(StoreError):  # a node may have a read-only disk, on which no store can be made either
                bind(self.folder, database)


@dataclass
class Visit:
    """A migration's standing at a database. It passes the fence, and neither has settings nor joins."""

    is_node: ClassVar[bool] = False
    folder: Path
    database: str | None = None  # its id, once it is in use

    @property
    def name(self) -> str:
        """Return the home's own name."""
        return _node_name(self.folder)

    def credentials(self, naming: bytes | None) -> Credentials:
        """Return no fingerprints, since nothing is compared with them."""
        return Credentials()

    def joined(self) -> str | None:
        """Return the home's own database."""
        return database_of(self.folder)

    def ensure_belongs(self, joined: str | None, database: str | None) -> None:
        """Refuse a database other than the one that holds the home's memory, if one does."""
        if joined not in {None, database}:
            raise InputError(
                "cannot_migrate",
                "This home's memory is in another database than that one. "
                "To change databases, use pg_dump, or migrate to sqlite first.",
            )
        self.database = database

    def join(self, database: str) -> None:
        """Do nothing: the migration binds the folder once its copy is proved."""


def _node_name(folder: Path) -> str:
    return ascii(f"{socket.gethostname()}:{folder}")[1:-1]


def _left_files() -> StoreError:
    return _wrong_storage(f"is in a database, but no URL is set. The operator can set {_URL}")


def _left_database() -> StoreError:
    return _wrong_storage(f"has moved out of the database, to one machine's files. There, unset {_URL}")


def _wrong_storage(cause: str) -> StoreError:
    return StoreError("wrong_storage", f"Memory is disabled: this home's memory {cause}.")
