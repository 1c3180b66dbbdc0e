"""A store in memory, as an SQLite image: the form in which every back end's stores are made, copied and checked."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache

from ..errors import damaged
from ..files import WholeRecord
from . import schema
from .database import Database, connect_in_memory, ensure_sqlite
from .rows import SqliteRows

WHOLE_RECORD = "SELECT rowid, shelf, CAST(key AS BLOB), owner, expires, body FROM records"


class Image(SqliteRows):
    """Holds a store's rows in memory, where they can also be gone through whole."""

    def all_facts(self) -> list[tuple[int, bytes, int, int, int]]:
        """Return each fact's id and body, whether it is live, and when it was created and updated."""
        return self.rows("SELECT id, body, live, created, updated FROM facts")

    def all_blocks(self) -> list[tuple[int, bytes]]:
        """Return each block's number and body."""
        return self.rows("SELECT id, body FROM blocks")

    def all_records(self) -> Iterator[WholeRecord]:
        """Yield every record, expired or not."""
        return map(WholeRecord._make, self.rows(WHOLE_RECORD))

    def all_texts(self) -> list[tuple[bytes, int]]:
        """Return each digest of a text, with its fact's id."""
        return self.rows("SELECT digest, fact FROM texts")

    def all_ties(self) -> list[tuple[str, bytes, int]]:
        """Return each tie's record type and key, and its fact's id."""
        return self.rows("SELECT shelf, key, fact FROM ties JOIN records ON record = id")

    def last_position(self) -> int:
        """Return the highest position that a record has had."""
        return self.value("SELECT seq FROM sqlite_sequence") or 0

    def add_whole(self, record: WholeRecord) -> None:
        """Add a record at the position that it had."""
        self.rows("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?)", record)

    def add_ties(self, ties: Iterable[tuple[int, int]], fact_ids: Collection[int]) -> None:
        """Tie records to facts, and delete each record that is tied to a fact other than these."""
        for position, fact_id in ties:
            if fact_id in fact_ids:
                self.rows("INSERT INTO ties SELECT id, ?2 FROM records WHERE id = ?1", (position, fact_id))
            else:
                self.rows("DELETE FROM records WHERE id = ?", (position,))

    def skip_positions(self, last: int) -> None:
        """Give new records only positions after this one."""
        if last > self.last_position():
            self.rows("DELETE FROM sqlite_sequence")
            self.rows("INSERT INTO sqlite_sequence VALUES ('records', ?)", (last,))


@contextmanager
def blank(what: str) -> Iterator[Image]:
    """Make an image with tables and no rows."""
    ensure_sqlite()
    with closing(connect_in_memory()) as connection:
        connection.deserialize(_empty(*schema.MIGRATIONS))
        image = Image(connection, what)
        image.rows("PRAGMA foreign_keys = ON")
        schema.read_header(image)
        yield image


@cache  # every call from a chat that has no store needs one
def _empty(*migrations: object) -> bytes:
    with closing(connect_in_memory()) as connection:
        schema.create_tables(Database(connection, ""))
        return connection.serialize()


@contextmanager
def opened(content: bytes, what: str) -> Iterator[Image]:
    """Open the bytes of an image, in the present format."""
    if not content:
        raise damaged(what)
    with closing(connect_in_memory()) as connection:
        connection.deserialize(content)
        image = Image(connection, what)
        image.rows("PRAGMA foreign_keys = ON")
        schema.read_header(image)
        schema.ensure_expected(image)
        schema.migrate(image)
        yield image
