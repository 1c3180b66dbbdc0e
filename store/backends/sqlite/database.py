"""A sealed SQLite file, open for one transaction.

Files use the DELETE journal and are opened anew for each call: one descriptor, none kept, and no WAL in
which forgotten rows could linger.
"""

import hmac
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from ....scopes.caller import Person
from ....scopes.errors import StoreError
from ....scopes.files import draft, fill, os_errors_as_store_errors, sync_folder
from ....scopes.keys import Keys, KeySource, derive, seal, unseal
from . import schema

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
_DAMAGED = ("damaged", "is damaged, and was left as it is. The operator can run `bulkhead doctor`")


class Database:
    """`what` names the file in errors, which chats get to see: so it is never a path or a store's name."""

    def __init__(self, connection: sqlite3.Connection, what: str) -> None:
        self.connection = connection
        self.what = what
        self.format = 1
        self.meta: dict[str, bytes] = {}
        self.people: set[Person] = set()  # who this transaction wrote something of
        self._key = b""

    def error(self, code: str, cause: str) -> StoreError:
        return StoreError(code, f"{self.what} {cause}.")

    def damaged(self) -> StoreError:
        return self.error(*_DAMAGED)

    def rows(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        try:
            return self.connection.execute(sql, arguments).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", None) or 0
            raise self.error(*_CAUSES.get(code & 0xFF, _DAMAGED)) from None

    def value(self, sql: str, arguments: Sequence[object] = ()) -> Any:
        rows = self.rows(sql, arguments)
        return rows[0][0] if rows else None

    def set_meta(self, name: str, value: bytes | None) -> None:
        if value is None:
            self.rows("DELETE FROM meta WHERE name = ?", (name,))
            self.meta.pop(name, None)
        else:
            self.rows("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))
            self.meta[name] = value

    def raise_flag(self, name: str) -> None:
        """Note work that must follow the commit. A fresh token each time tells a later raise from this one."""
        self.set_meta(name, os.urandom(8))

    def lower_flag(self, name: str, token: bytes) -> None:
        self.rows("DELETE FROM meta WHERE name = ? AND value = ?", (name, token))

    def seal(self, place: str, plain: bytes) -> bytes:
        return seal(self._cipher, plain, place.encode())

    def unseal(self, place: str, sealed: bytes) -> bytes:
        plain = unseal(self._cipher, sealed, place.encode())
        if plain is None:
            raise self.damaged()
        return plain

    def digest(self, purpose: str, text: str) -> bytes:
        """A keyed hash that stands in for a value in the clear. It means nothing in any other file."""
        return hmac.digest(self._lookup_key, f"{purpose}\0{text}".encode(), "sha256")[:16]

    def subkey(self, purpose: str) -> bytes:
        return derive(self._key, purpose)

    @cached_property
    def _cipher(self) -> AESGCM:
        return AESGCM(self.subkey("rows"))

    @cached_property
    def _lookup_key(self) -> bytes:
        return self.subkey("lookup")

    @property
    def identity(self) -> bytes:
        return self.unseal("identity", self.meta.get("identity", b""))

    @property
    def size(self) -> int:
        return int(self.value("PRAGMA page_count") * self.value("PRAGMA page_size"))

    def rewrap(self, keys: Keys) -> None:
        """Wrap this file's key with the newest master key."""
        self.set_meta("key", keys.wrap(self._key))

    def ensure_intact(self) -> None:
        if self.value("PRAGMA integrity_check(1)") != "ok":
            raise self.damaged()

    def unlock(self, keys: Keys) -> None:
        self.format = self.value("PRAGMA user_version")
        if self.format > schema.current_format():
            if self.value("PRAGMA application_id") != schema.APPLICATION_ID:
                raise self.damaged()
            raise self.error("newer_format", f"has the newer format {self.format}. Upgrade Bulkhead to open it")
        self.meta = dict(self.rows("SELECT name, value FROM meta"))
        if self.format < 1 or "key" not in self.meta:
            raise self.damaged()
        self._key = keys.unwrap(self.meta["key"]) or b""
        if not self._key:
            raise self.error("wrong_key", "was sealed with another master key, or its own key is damaged")

    def ensure_expected(self) -> None:
        """Names in the clear are not sealed, and a flipped bit in one could make a full store read as empty."""
        tables = self.format < schema.current_format() or _statements(self) >= _expected(*schema.MIGRATIONS)
        if not (tables and self.meta.keys() <= schema.META):
            raise self.damaged()

    def initialise(self, keys: Keys, identity: bytes) -> None:
        self.rows("PRAGMA page_size = 2048")  # most scopes are small, and each table and index takes a page
        schema.create_tables(self.connection)
        self._key = os.urandom(32)
        self.rewrap(keys)
        self.set_meta("identity", self.seal("identity", identity))
        schema.migrate(self)

    def scrub(self) -> None:
        """Rewrite the file, since deleted ciphertext can survive in it and would still decrypt.

        On a failure the flag stays, and the next write or night tries again.
        """
        if token := self.meta.get("scrub"):
            with suppress(StoreError):
                self.rows("PRAGMA temp_store = MEMORY")
                self.rows("VACUUM")
                self.lower_flag("scrub", token)
                del self.meta["scrub"]


def ensure_sqlite() -> None:
    """An older one fails on our statements, which would pass for damage."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE or not hasattr(sqlite3.Connection, "serialize"):
        raise StoreError(
            "old_sqlite",
            f"Bulkhead needs SQLite 3.35 or later, with serialize(), and this Python has {sqlite3.sqlite_version}. "
            "Run it on a Python with a newer SQLite. The files are unharmed.",
        )


@contextmanager
def transaction(
    path: Path, keys: Keys, what: str, *, write: bool, wait: float | None = None, counting: bool = False
) -> Iterator[Database]:
    """Open an existing file. A write commits when the block ends without an error; a read cannot write.

    `counting` is for one query on each of many files, and leaves out the safeguards that other readers need.
    """
    ensure_sqlite()
    try:
        connection = sqlite3.connect(
            f"{path.as_uri()}?mode=rw",
            uri=True,
            isolation_level=None,
            timeout=wait or (WRITE_WAIT if write else READ_WAIT),
        )
    except sqlite3.Error:
        raise StoreError(_UNUSABLE[0], f"{what} {_UNUSABLE[1]}.") from None
    with closing(connection):
        database = Database(connection, what)
        # EXTRA also syncs the folder: with this journal, a commit is the removal of a file.
        pragmas = ("secure_delete = ON", "synchronous = EXTRA", "foreign_keys = ON") if write else ("query_only = ON",)
        for pragma in () if counting else pragmas:
            database.rows(f"PRAGMA {pragma}")
        database.rows("BEGIN IMMEDIATE" if write else "BEGIN")
        database.unlock(keys)
        if not counting:
            database.ensure_expected()
        if write:
            schema.migrate(database)
        yield database
        if write:
            database.rows("COMMIT")
            database.scrub()


@contextmanager
def reading(
    path: Path, keys: Keys, what: str, wait: float | None = None, *, counting: bool = False
) -> Iterator[Database]:
    """Open an existing file to read it, migrating it first if it is of an older format."""
    with transaction(path, keys, what, write=False, wait=wait, counting=counting) as database:
        if database.format == schema.current_format():
            yield database
            return
    with transaction(path, keys, what, write=True, wait=wait):
        pass
    with transaction(path, keys, what, write=False, wait=wait) as database:
        yield database


@contextmanager
def blank(identity: bytes, what: str, keys: Keys | None = None) -> Iterator[Database]:
    """An empty database in memory. It stands in for a file that does not exist, so that reads create none."""
    ensure_sqlite()
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        database = Database(connection, what)
        database.initialise(keys or Keys((os.urandom(32),)), identity)
        yield database


def create(path: Path, source: KeySource, identity: bytes, what: str) -> None:
    """Put a complete empty file in place unless one is there. So a file without tables is always damage."""
    while not path.exists():
        keys = source.ensure()
        with os_errors_as_store_errors("the data folder"), blank(identity, what, keys) as database, draft(path) as new:
            fill(new, database.connection.serialize())
            with source.lock():
                # A rotation that began meanwhile would miss this file, so start again with its key.
                if not path.exists() and source.masters()[:1] == keys.masters[:1]:
                    journal_of(path).unlink(missing_ok=True)
                    new.replace(path)
            sync_folder(path.parent)


def _statements(database: Database) -> set[tuple[bytes]]:
    return set(database.rows("SELECT CAST(sql AS BLOB) FROM sqlite_master"))


@cache
def _expected(*migrations: object) -> set[tuple[bytes]]:
    with blank(b"", "") as database:
        return _statements(database)


def journal_of(path: Path) -> Path:
    return path.with_name(path.name + "-journal")
