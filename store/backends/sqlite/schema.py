"""The tables of a sealed file, and the steps that bring an older file up to date.

In the clear are only counts, ids of rows, times and keyed hashes. Every `body` is sealed.
"""

from collections.abc import Callable
from contextlib import closing
from functools import cache

from ..errors import damaged, refusal
from .database import Database, connect_in_memory

APPLICATION_ID = 0x424C4B48  # "BLKH"

META = frozenset({"key", "identity", "state", "index", "unsettled", "scrub", "reseal"})

_FORMAT_1 = (
    "CREATE TABLE meta (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID",
    "CREATE TABLE facts (id INTEGER PRIMARY KEY, live INTEGER NOT NULL, created INTEGER NOT NULL,"
    " updated INTEGER NOT NULL, body BLOB NOT NULL)",
    "CREATE INDEX facts_live ON facts (live, created)",
    # A keyed hash of each version's text finds duplicates.
    "CREATE TABLE texts (digest BLOB, fact INTEGER, PRIMARY KEY (digest, fact)) WITHOUT ROWID",
    "CREATE TABLE blocks (id INTEGER PRIMARY KEY, token BLOB NOT NULL, body BLOB NOT NULL)",
    # All else is a record on a shelf. Its owner, expiry and ties decide what erases it.
    "CREATE TABLE records (id INTEGER PRIMARY KEY AUTOINCREMENT, shelf TEXT NOT NULL, key BLOB NOT NULL,"
    " owner BLOB, expires REAL, body BLOB NOT NULL, UNIQUE (shelf, key))",
    "CREATE INDEX records_order ON records (shelf)",
    "CREATE INDEX records_owner ON records (owner) WHERE owner IS NOT NULL",
    "CREATE INDEX records_expiry ON records (expires) WHERE expires IS NOT NULL",
    "CREATE TABLE ties (record INTEGER REFERENCES records ON DELETE CASCADE, fact INTEGER,"
    " PRIMARY KEY (record, fact)) WITHOUT ROWID",
    "CREATE INDEX ties_fact ON ties (fact)",
)

# MIGRATIONS[0] turns format 1 into format 2, and so on. Add steps; never edit one that was released.
MIGRATIONS: list[Callable[[Database], None]] = [
    # Format 2 has the same tables. Its number keeps out older versions, which would publish what a chat kept to itself.
    lambda database: None,
]


def current_format() -> int:
    """Return the format that this version writes."""
    return 1 + len(MIGRATIONS)


def create_tables(database: Database) -> None:
    """Give an empty database the tables of the present format."""
    database.rows("PRAGMA page_size = 2048")  # most scopes are small, and each table and index takes a page
    for statement in (*_FORMAT_1, f"PRAGMA application_id = {APPLICATION_ID}", "PRAGMA user_version = 1"):
        database.connection.execute(statement)
    migrate(database)


def read_header(database: Database) -> None:
    """Read a file's format and meta values, and refuse a format that this version does not know."""
    database.format = database.value("PRAGMA user_version")
    if database.format > current_format():
        if database.value("PRAGMA application_id") != APPLICATION_ID:
            raise damaged(database.what)
        cause = f"has the newer format {database.format}. Upgrade Bulkhead to open it"
        raise refusal(database.what, "newer_format", cause)
    database.meta = dict(database.rows("SELECT name, value FROM meta"))
    if database.format < 1:
        raise damaged(database.what)


def ensure_expected(database: Database) -> None:
    """Check the names in the clear: a flipped bit in one could make a full store read as empty."""
    tables = database.format < current_format() or _statements(database) >= _expected(*MIGRATIONS)
    if not (tables and database.meta.keys() <= META):
        raise damaged(database.what)


def migrate(database: Database) -> None:
    """Run the missing steps inside the open transaction, which commits them together with the new number."""
    for step in MIGRATIONS[database.format - 1 :]:
        step(database)
        database.format += 1
        database.rows(f"PRAGMA user_version = {database.format}")


def _statements(database: Database) -> set[tuple[bytes]]:
    return set(database.rows("SELECT CAST(sql AS BLOB) FROM sqlite_master"))


@cache
def _expected(*migrations: object) -> set[tuple[bytes]]:
    with closing(connect_in_memory()) as connection:
        database = Database(connection, "")
        create_tables(database)
        return _statements(database)
