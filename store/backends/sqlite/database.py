"""A connection to one SQLite file, whose failures are StoreErrors.

Files use the DELETE journal and are opened anew for each call: one descriptor, none kept, and no WAL in
which forgotten rows could linger.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ....scopes.errors import StoreError
from ..errors import damaged, refusal
from .connection import FileConnection

READ_WAIT = 5.0
WRITE_WAIT = 20.0
_OLDEST_SQLITE = (3, 35)  # for RETURNING

_BUSY = ("busy", "is locked by another process. Try again")
_UNUSABLE = ("io", "cannot be read or written. Check its permissions and its disk")
_CAUSES = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_FULL: ("disk_full", "cannot grow: the disk is full"),
    **dict.fromkeys(
        (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_IOERR),
        _UNUSABLE,
    ),
}


class Database:
    """Runs statements on one connection, and keeps its meta values at hand. `path` is None for one in memory."""

    def __init__(self, connection: sqlite3.Connection, what: str, path: Path | None = None) -> None:
        self.connection = connection
        self.what = what
        self.path = path
        self.format = 1
        self.meta: dict[str, bytes] = {}

    def rows(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        """Run a statement, and return all its rows."""
        try:
            return self.connection.execute(sql, arguments).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            cause = _CAUSES.get((getattr(error, "sqlite_errorcode", None) or 0) & 0xFF)
            raise (refusal(self.what, *cause) if cause else damaged(self.what)) from None

    def value(self, sql: str, arguments: Sequence[object] = ()) -> Any:
        """Run a statement, and return its first value or None."""
        rows = self.rows(sql, arguments)
        return rows[0][0] if rows else None

    def set_meta(self, name: str, value: bytes | None) -> None:
        """Set a meta value, or delete it."""
        if value is None:
            self.rows("DELETE FROM meta WHERE name = ?", (name,))
            self.meta.pop(name, None)
        else:
            self.rows("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))
            self.meta[name] = value

    def lower_flag(self, name: str, token: bytes) -> None:
        """Delete a meta value, unless it was set again since it was `token`."""
        self.rows("DELETE FROM meta WHERE name = ? AND value = ?", (name, token))

    def ensure_intact(self) -> None:
        """Raise unless SQLite finds every page sound."""
        if self.value("PRAGMA integrity_check(1)") != "ok":
            raise damaged(self.what)

    def scrub(self) -> None:
        """Rewrite the file if it is flagged, since deleted ciphertext can survive in it and would still decrypt.

        On a failure the flag stays, and the next write or nightly run tries again.
        """
        if token := self.meta.get("scrub"):
            with suppress(StoreError):
                self.rows("PRAGMA temp_store = MEMORY")
                self.rows("PRAGMA busy_timeout = 25")  # keeps new readers out while the present ones finish
                self.rows("VACUUM")
                self.lower_flag("scrub", token)
                del self.meta["scrub"]


def ensure_sqlite() -> None:
    """Refuse an SQLite that is too old: it would fail on our statements, which would pass for damage."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE or not hasattr(sqlite3.Connection, "serialize"):
        raise StoreError(
            "old_sqlite",
            f"Bulkhead needs SQLite 3.35 or later, with serialize(), and this Python has {sqlite3.sqlite_version}. "
            "Run it on a Python with a newer SQLite. The files are unharmed.",
        )


def connect(path: Path, what: str, *, write: bool, wait: float | None = None) -> sqlite3.Connection:
    """Connect to a file, and never create one."""
    try:
        return FileConnection(path, wait or (WRITE_WAIT if write else READ_WAIT), queues=not wait)
    except (sqlite3.Error, OSError):
        raise refusal(what, *_UNUSABLE) from None


def connect_in_memory() -> sqlite3.Connection:
    """Connect to a new, empty database in memory."""
    return sqlite3.connect(":memory:", isolation_level=None)


def journal_of(path: Path) -> Path:
    """Return the path of a file's rollback journal."""
    return path.with_name(path.name + "-journal")
