"""The statements behind `Rows`, which says what each method does."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping

from ..errors import damaged
from ..rows import RecordRow, RowCounts, Rows
from ..where import Where
from . import counter_file, schema
from .database import Database


class SqliteRows(Database, Rows):
    """Reads and writes the rows of one file."""

    @property
    def outdated(self) -> bool:
        return self.format < schema.current_format()

    @property
    def size(self) -> int:
        return int(self.value("PRAGMA page_count") * self.value("PRAGMA page_size"))

    @property
    def changed(self) -> bool:
        return self.connection.total_changes > 0

    def read_counters(self) -> bytes | None:
        return counter_file.read(self.path) if self.path else None

    def write_counters(self, sealed: bytes | None) -> bool:
        return self.path is not None and counter_file.write(self.path, sealed)

    def tally(self, since: int, now: float, kinds: Collection[str]) -> RowCounts:
        each = ", EXISTS (SELECT 1 FROM records WHERE shelf = ?)" * len(kinds)
        [(facts, new, expired, *held)] = self.rows(
            "SELECT count(*), count(*) FILTER (WHERE created >= ?),"
            f" EXISTS (SELECT 1 FROM records WHERE expires <= ?){each} FROM facts WHERE live = 1",
            (since, now, *kinds),
        )
        return RowCounts(
            facts, new, frozenset(kind for kind, has in zip(kinds, held, strict=True) if has), bool(expired)
        )

    def export(self) -> bytes:
        # SQLite fills a last page that was cut short with zeros, and may find nothing wrong with it.
        if self.path and self.path.stat().st_size % self.value("PRAGMA page_size"):
            raise damaged(self.what)
        try:
            return self.connection.serialize()
        except sqlite3.Error:
            raise damaged(self.what) from None

    def prefetch_facts(self, fact_ids: Iterable[int]) -> None:
        pass  # there is no round trip to save

    def get_facts(self, fact_ids: Iterable[int]) -> dict[int, bytes]:
        sql = "SELECT body FROM facts WHERE id = ?"
        return {each: body for each in fact_ids if (body := self.value(sql, (each,))) is not None}

    def scan_facts(self, after: int, limit: int, *, closed: bool, idle_since: float | None) -> list[tuple[int, bytes]]:
        sql = "SELECT id, body FROM facts WHERE id > ? AND +live >= ? AND coalesce(updated < ?, 1) ORDER BY id LIMIT ?"
        return self.rows(sql, (after, not closed, idle_since, limit))

    def count_facts(self, *, closed: bool = False) -> int:
        return int(self.value("SELECT count(*) FROM facts" + ("" if closed else " WHERE live = 1")))

    def last_closed(self, limit: int) -> list[int]:
        sql = "SELECT id FROM facts WHERE live = 0 ORDER BY created DESC LIMIT ?"
        return [row[0] for row in self.rows(sql, (limit,))]

    def put_fact(self, fact_id: int, live: bool, created: int, updated: int, body: bytes) -> None:
        self.rows("INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?, ?)", (fact_id, live, created, updated, body))

    def delete_fact(self, fact_id: int) -> None:
        self.rows("DELETE FROM facts WHERE id = ?", (fact_id,))

    def facts_with(self, digest: bytes) -> list[int]:
        return [row[0] for row in self.rows("SELECT fact FROM texts WHERE digest = ?", (digest,))]

    def add_text(self, digest: bytes, fact_id: int) -> None:
        self.rows("INSERT OR IGNORE INTO texts VALUES (?, ?)", (digest, fact_id))

    def drop_text(self, digest: bytes, fact_id: int) -> None:
        self.rows("DELETE FROM texts WHERE digest = ? AND fact = ?", (digest, fact_id))

    def prefetch_blocks(self, known: Mapping[int, bytes]) -> None:
        pass

    def block_tokens(self) -> dict[int, bytes]:
        return dict(self.rows("SELECT id, token FROM blocks"))

    def get_blocks(self, numbers: Iterable[int]) -> Iterator[tuple[int, bytes]]:
        for number in numbers:
            if (body := self.value("SELECT body FROM blocks WHERE id = ?", (number,))) is not None:
                yield number, body

    def put_block(self, number: int, token: bytes, body: bytes) -> None:
        self.rows("INSERT OR REPLACE INTO blocks VALUES (?, ?, ?)", (number, token, body))

    def delete_blocks(self, numbers: Iterable[int] | None = None) -> None:
        if numbers is None:
            self.rows("DELETE FROM blocks")
        for number in numbers or ():
            self.rows("DELETE FROM blocks WHERE id = ?", (number,))

    def put_record(
        self, kind: str, key: bytes, body: bytes, *, owner: bytes | None, expires: float | None, facts: Iterable[int]
    ) -> None:
        position: int = self.value(
            "INSERT INTO records (shelf, key, owner, expires, body) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (shelf, key) DO UPDATE"
            " SET owner = excluded.owner, expires = excluded.expires, body = excluded.body RETURNING id",
            (kind, key, owner, expires, body),
        )
        self.rows("DELETE FROM ties WHERE record = ?", (position,))
        for fact_id in set(facts):
            self.rows("INSERT INTO ties VALUES (?, ?)", (position, fact_id))

    def update_record(self, kind: str, key: bytes, body: bytes) -> None:
        self.rows("UPDATE records SET body = ? WHERE shelf = ? AND key = ?", (body, kind, key))

    def tie(self, kind: str, key: bytes, fact_id: int) -> None:
        sql = "INSERT OR IGNORE INTO ties SELECT id, ? FROM records WHERE shelf = ? AND key = ?"
        self.rows(sql, (fact_id, kind, key))

    def ties(self, kind: str, key: bytes) -> list[int]:
        sql = "SELECT fact FROM ties JOIN records ON record = id WHERE shelf = ? AND key = ?"
        return [row[0] for row in self.rows(sql, (kind, key))]

    def select_records(
        self,
        kind: str,
        now: float,
        *,
        key: bytes | None = None,
        keys: Collection[bytes] | None = None,
        after: int | None = None,
        newest: int | None = None,
        fact: int | None = None,
        owners: Collection[bytes] | None = None,
        limit: int | None = None,
    ) -> list[RecordRow]:
        where = Where("shelf = ?", kind)
        if key is not None:
            where.add("key = ?", key)
        if keys is not None:
            marks = ", ".join("?" * len(keys))
            where.add(f"id IN (SELECT id FROM records WHERE shelf = ? AND key IN ({marks}))", kind, *keys)
        if after is not None:
            where.add("id > ?", after)
        if newest is not None:
            where.add("id IN (SELECT id FROM records WHERE shelf = ? ORDER BY id DESC LIMIT ?)", kind, newest)
        if fact is not None:
            where.add("id IN (SELECT record FROM ties WHERE fact = ?)", fact)
        if owners is not None:
            where.add(f"id IN (SELECT id FROM records WHERE {_owned(owners)})", *owners)
        return self.rows(
            f"SELECT id, coalesce(CAST(key AS BLOB), x''), body, expires FROM records WHERE {where.sql}"
            " AND coalesce(expires > ?, 1) ORDER BY id LIMIT ?",
            (*where.arguments, now, -1 if limit is None else limit),
        )

    def count_records(self, kind: str, now: float, after: int = 0) -> int:
        sql = "SELECT count(*) FROM records WHERE shelf = ? AND id > ? AND coalesce(expires > ?, 1)"
        return int(self.value(sql, (kind, after, now)))

    def has_expiring(self, kind: str, before: float) -> bool:
        return bool(self.value("SELECT 1 FROM records WHERE shelf = ? AND expires < ? LIMIT 1", (kind, before)))

    def delete_records(self, kind: str, *, key: bytes | None = None, expiring_before: float | None = None) -> int:
        where = Where("shelf = ?", kind)
        if key is not None:
            where.add("key = ?", key)
        if expiring_before is not None:
            where.add("expires < ?", expiring_before)
        return len(self.rows(f"DELETE FROM records WHERE {where.sql} RETURNING id", where.arguments))

    def trim_records(self, kind: str, keep: int) -> None:
        first_to_go = "SELECT id FROM records WHERE shelf = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2"
        self.rows(f"DELETE FROM records WHERE shelf = ?1 AND id <= ({first_to_go})", (kind, keep))

    def delete_expired(self, now: float) -> None:
        self.rows("DELETE FROM records WHERE expires <= ?", (now,))

    def delete_tied(self, fact_id: int, sparing: str = "") -> None:
        sql = "DELETE FROM records WHERE id IN (SELECT record FROM ties WHERE fact = ?) AND shelf != ?"
        self.rows(sql, (fact_id, sparing))

    def delete_owned(self, owners: Collection[bytes]) -> None:
        self.rows(f"DELETE FROM records WHERE {_owned(owners)}", tuple(owners))


def _owned(owners: Collection[bytes]) -> str:
    return f"owner IN ({', '.join('?' * len(owners))})"
