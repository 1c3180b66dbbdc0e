"""Sealed files as wholes: copying one, checking every row, saving what a damaged one still yields, swapping one.

A live file is never opened with `open()`: closing that would drop every SQLite lock that this process has on it.
"""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ....scopes.errors import StoreError
from ....scopes.files import draft, fill, make_folder, os_errors_as_store_errors, sync_folder
from ....scopes.keys import Keys, KeySource
from ....scopes.scope import Scope
from ...fact import Fact
from ...journal import JOURNAL
from ...store import FACTS, read_state
from . import database as files
from . import schema
from .database import Database

WHAT = "The file"
DRAFT = "incoming"
REGISTRY = b"registry"
_RECORD = "SELECT rowid, shelf, CAST(key AS BLOB), owner, expires, body FROM records"
_MOST_MISSES = 1000


def read_image(path: Path, keys: Keys) -> bytes:
    """The bytes of one committed state. Writers wait only while the pages are copied."""
    with files.reading(path, keys, WHAT) as live:
        # SQLite fills a last page that was cut short with zeros, and may find nothing wrong with it.
        if path.stat().st_size % live.value("PRAGMA page_size"):
            raise live.damaged()
        try:
            return live.connection.serialize()
        except sqlite3.Error:
            raise live.damaged() from None


@contextmanager
def opened(content: bytes, keys: Keys) -> Iterator[Database]:
    """A file's bytes as a database in memory, in the present format and with every row checked."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        copy = Database(connection, WHAT)
        if not content:
            raise copy.damaged()
        connection.deserialize(content)
        copy.rows("PRAGMA foreign_keys = ON")
        copy.unlock(keys)
        copy.ensure_expected()
        schema.migrate(copy)
        _verify(copy)
        yield copy


def image(copy: Database) -> bytes:
    """The bytes of a snapshot, without anything that was deleted and awaits a rewrite."""
    copy.scrub()
    return copy.connection.serialize()


def scope_of(database: Database) -> Scope | None:
    """Whose file this is, whatever it is called. None for the registry."""
    return None if database.identity == REGISTRY else Scope.decode(database.identity)


def _verify(database: Database) -> None:
    """Raise unless the pages are sound and every sealed row opens in its place."""
    database.ensure_intact()
    read_state(database)
    for fact_id, body, *clear in database.rows("SELECT id, body, live, created, updated FROM facts"):
        fact = FACTS.unseal(database, fact_id, body)
        if clear != [fact.live, int(fact.created_at), int(fact.updated_at)]:
            raise database.damaged()
    for number, body in database.rows("SELECT id, body FROM blocks"):
        database.unseal(f"block {number}", body)
    for row in database.rows(_RECORD):
        _open_record(database, row)


def lineage(database: Database) -> bytes:
    """Equal for a file and its copies, whose ids and refs therefore mean the same."""
    return database.digest("lineage", "")


def has_idle(database: Database, since: float) -> bool:
    return bool(database.value("SELECT 1 FROM facts WHERE updated < ? LIMIT 1", (since,)))


def journal_ends_by(database: Database, when: float) -> bool:
    return bool(database.value("SELECT 1 FROM records WHERE shelf = ? AND expires < ? LIMIT 1", (JOURNAL.name, when)))


def drop_journal_ending_by(database: Database, when: float) -> None:
    database.rows("DELETE FROM records WHERE shelf = ? AND expires < ?", (JOURNAL.name, when))
    database.raise_flag("scrub")


@contextmanager
def unchecked(path: Path, keys: Keys) -> Iterator[Database]:
    """A file of which nothing is asked but that its key opens."""
    with closing(_connect(path)) as connection:
        database = Database(connection, WHAT)
        database.rows("PRAGMA query_only = ON")
        database.rows("PRAGMA writable_schema = ON")  # has SQLite skip a table that it cannot parse
        database.unlock(keys)
        yield database


@contextmanager
def salvaged(path: Path, keys: Keys, identity: bytes, untied: Collection[str]) -> Iterator[tuple[Database, list[Fact]]]:
    """A sound database in memory with the damaged file's key and readable records, and the facts to put in it.

    A record that lost its ties would outlive a forget. So if the pages are unsound, only `untied` shelves are kept.
    """
    with unchecked(path, keys) as broken, files.blank(identity, WHAT, keys) as made:
        made.set_meta("key", broken.meta["key"])
        sound = Database(made.connection, WHAT)
        sound.unlock(keys)
        sound.rows("PRAGMA foreign_keys = ON")
        sound.set_meta("identity", sound.seal("identity", identity))
        with suppress(StoreError, KeyError):
            read_state(broken)
            sound.set_meta("state", broken.meta["state"])
        ties = None
        with suppress(StoreError):
            broken.ensure_intact()
            ties = broken.rows("SELECT record, fact FROM ties")
        for row in _surviving(broken, _RECORD):
            with suppress(StoreError):
                _open_record(broken, row)
                if ties is not None or identity == REGISTRY or row[1] in untied:
                    sound.rows("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?)", row)
        for tie in ties or ():
            sound.rows("INSERT INTO ties SELECT id, ?2 FROM records WHERE id = ?1", tie)
        facts = []
        for fact_id, body in _surviving(broken, "SELECT rowid, body FROM facts"):
            with suppress(StoreError):
                facts.append(FACTS.unseal(broken, fact_id, body))
        sound.rows("CREATE TEMP TABLE kept (fact INTEGER PRIMARY KEY)")
        for fact in facts:
            sound.rows("INSERT OR IGNORE INTO kept VALUES (?)", (fact.id,))
        sound.rows("DELETE FROM records WHERE id IN (SELECT record FROM ties WHERE fact NOT IN kept)")
        # Positions on a shelf serve as cursors, so those of lost records are not given out again.
        with suppress(StoreError):
            last = broken.value("SELECT seq FROM sqlite_sequence WHERE name = 'records'")
            sound.rows("UPDATE sqlite_sequence SET seq = max(seq, CAST(? AS INTEGER))", (last or 0,))
        sound.raise_flag("scrub")
        yield sound, facts


@contextmanager
def drafted(database: Database, source: KeySource) -> Iterator[Path]:
    """A database in memory as a file on the data's disk, wrapped with the present key."""
    database.rewrap(Keys(source.masters()))
    with os_errors_as_store_errors("the data folder"), draft(source.folder / DRAFT) as new:
        fill(new, image(database))
        yield new


def put_in_place(new: Path, path: Path, source: KeySource) -> bool:
    """Give a finished file its name, unless a file has that name by now."""
    with os_errors_as_store_errors("the data folder"), source.lock():
        make_folder(path.parent)
        if path.exists():
            return False
        files.journal_of(path).unlink(missing_ok=True)
        new.replace(path)
        sync_folder(path.parent)
    return True


def set_aside(path: Path, source: KeySource, now: float, successor: Path | None = None) -> Path:
    """Move a file to `damaged/`. With a successor, its name is never without a file."""
    folder = source.folder / "damaged"
    with os_errors_as_store_errors("the data folder"), source.lock():
        make_folder(folder)
        stamp = int(now)
        while (kept := folder / f"{path.stem}.{stamp}.damaged").exists():
            stamp += 1
        try:
            os.link(path, kept)
        except OSError:  # a file system without hard links
            path.replace(kept)
        sync_folder(folder)
        with suppress(FileNotFoundError):
            files.journal_of(path).replace(files.journal_of(kept))
        if successor:
            successor.replace(path)
        else:
            path.unlink(missing_ok=True)
        sync_folder(path.parent)
    return kept


@contextmanager
def frozen(path: Path) -> Iterator[None]:
    """Keep writers out of a file that may be damaged. One that cannot be locked cannot be written either."""
    with closing(_connect(path)) as connection:
        try:
            database = Database(connection, WHAT)
            if database.value("PRAGMA page_count"):  # locking an empty file would begin to write it
                database.rows("BEGIN IMMEDIATE")
        except StoreError as error:
            if error.code != "damaged":
                raise
        yield


def _connect(path: Path) -> sqlite3.Connection:
    try:
        return sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=files.WRITE_WAIT)
    except sqlite3.Error:
        raise StoreError("io", f"{WHAT} cannot be opened. Check its permissions and its disk.") from None


def _open_record(database: Database, row: Any) -> None:
    database.unseal(f"{row[1]} {(row[2] or b'').hex()}", row[5])


def _surviving(database: Database, select: str) -> Iterator[Any]:
    """The rows that SQLite can still reach, stepping over those on broken pages."""
    after, misses = -1, 0
    while misses < _MOST_MISSES:
        try:
            rows = database.rows(f"{select} WHERE rowid > ? ORDER BY rowid LIMIT 1", (after,))
        except StoreError as error:
            if error.code != "damaged":
                raise
            after, misses = after + 1, misses + 1
            continue
        if not rows:
            return
        yield rows[0]
        after, misses = max(rows[0][0], after + 1), 0
