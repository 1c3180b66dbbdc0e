"""Reading what a damaged file still yields."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ....scopes.errors import StoreError
from ..files import DamagedStore, WholeRecord
from . import schema
from .database import Database
from .images import WHOLE_RECORD

_MOST_MISSES = 1000


class DamagedSqliteStore(DamagedStore):
    """Reads a damaged file row by row. `DamagedStore` says what each method does."""

    def __init__(self, database: Database) -> None:
        database.rows("PRAGMA query_only = ON")
        database.rows("PRAGMA writable_schema = ON")  # has SQLite skip a table that it cannot parse
        schema.read_header(database)
        self.meta = database.meta
        self._database = database

    def facts(self) -> Iterator[tuple[int, bytes]]:
        return self._surviving("SELECT rowid, body FROM facts")

    def records(self) -> Iterator[WholeRecord]:
        return map(WholeRecord._make, self._surviving(WHOLE_RECORD))

    def ties(self) -> list[tuple[int, int]] | None:
        with suppress(StoreError):
            self._database.ensure_intact()
            return self._database.rows("SELECT record, fact FROM ties")
        return None

    def last_position(self) -> int:
        with suppress(StoreError):
            return self._database.value("SELECT CAST(seq AS INTEGER) FROM sqlite_sequence WHERE name = 'records'") or 0
        return 0

    def _surviving(self, select: str) -> Iterator[Any]:
        """Yield the rows that SQLite can still reach, stepping over those on broken pages."""
        after, misses = -1, 0
        while misses < _MOST_MISSES:
            try:
                rows = self._database.rows(f"{select} WHERE rowid > ? ORDER BY rowid LIMIT 1", (after,))
            except StoreError as error:
                if error.code != "damaged":
                    raise
                after, misses = after + 1, misses + 1
                continue
            if not rows:
                return
            yield rows[0]
            after, misses = max(rows[0][0], after + 1), 0
