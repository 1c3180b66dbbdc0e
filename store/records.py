"""Typed, sealed records: the one way to keep anything that is not a fact.

A record says what erases it: forgetting any fact that it is tied to, erasing the person who owns it, or its
expiry. Code that keeps text on a shelf therefore needs no erasure code of its own.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from ..scopes.caller import Person
from .backends.sqlite.database import Database

T = TypeVar("T")
_PAGE = 500


@dataclass(frozen=True)
class RecordType(Generic[T]):
    """A kind of record. Fields at their default are not stored, so names and defaults are part of the format."""

    name: str
    kind: type[T]

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)

    def dump(self, value: T) -> bytes:
        return value if isinstance(value, bytes) else self._adapter.dump_json(value, exclude_defaults=True)

    def parse(self, plain: bytes) -> T:
        return plain if self.kind is bytes else self._adapter.validate_json(plain)  # type: ignore[return-value]

    def seal(self, database: Database, place: object, value: T) -> bytes:
        return database.seal(f"{self.name} {place}", self.dump(value))

    def unseal(self, database: Database, place: object, sealed: bytes) -> T:
        try:
            return self.parse(database.unseal(f"{self.name} {place}", sealed))
        except ValidationError:
            raise database.damaged() from None


class Records(Generic[T]):
    """One shelf of one open file. Keys are kept only as keyed hashes; expired records are never returned."""

    def __init__(self, database: Database, record_type: RecordType[T], now: float) -> None:
        self._database = database
        self._shelf = record_type
        self._now = now

    def get(self, key: str) -> T | None:
        found = self._select("key = ?", self._hash(key))
        return found[0][1] if found else None

    def expiry(self, key: str) -> float | None:
        """When a record will expire; None if it is not there, or never will."""
        sql = "SELECT expires FROM records WHERE shelf = ? AND key = ? AND expires > ?"
        expires: float | None = self._database.value(sql, (self._shelf.name, self._hash(key), self._now))
        return expires

    def put(
        self,
        key: str,
        value: T,
        *,
        facts: Iterable[int] = (),
        owner: Person | None = None,
        expires: float | None = None,
    ) -> int:
        """Add or replace a record, and return its position on the shelf, which a replacement keeps."""
        database, hashed = self._database, self._hash(key)
        position: int = database.value(
            "INSERT INTO records (shelf, key, owner, expires, body) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (shelf, key) DO UPDATE"
            " SET owner = excluded.owner, expires = excluded.expires, body = excluded.body RETURNING id",
            (
                self._shelf.name,
                hashed,
                owner and _owner(database, owner),
                expires,
                self._shelf.seal(database, hashed.hex(), value),
            ),
        )
        if owner:
            database.people.add(owner)
        database.rows("DELETE FROM ties WHERE record = ?", (position,))
        for fact_id in set(facts):
            database.rows("INSERT INTO ties VALUES (?, ?)", (position, fact_id))
        return position

    def update(self, key: str, value: T) -> None:
        """Replace a record's value, and leave its owner, ties and expiry."""
        hashed = self._hash(key)
        sealed = self._shelf.seal(self._database, hashed.hex(), value)
        self._database.rows(
            "UPDATE records SET body = ? WHERE shelf = ? AND key = ?", (sealed, self._shelf.name, hashed)
        )

    def ties(self, key: str) -> list[int]:
        sql = "SELECT fact FROM ties JOIN records ON record = id WHERE shelf = ? AND key = ?"
        return [row[0] for row in self._database.rows(sql, (self._shelf.name, self._hash(key)))]

    def last(self, count: int) -> list[T]:
        """The newest records, oldest first."""
        newest = "id IN (SELECT id FROM records WHERE shelf = ? ORDER BY id DESC LIMIT ?)"
        return [value for _, value in self._select(newest, self._shelf.name, count)]

    def tie(self, key: str, fact_id: int) -> None:
        """Let one more fact take this record along when it is forgotten."""
        self._database.rows(
            "INSERT OR IGNORE INTO ties SELECT id, ? FROM records WHERE shelf = ? AND key = ?",
            (fact_id, self._shelf.name, self._hash(key)),
        )

    def delete(self, key: str) -> bool:
        return self._delete("key = ?", self._hash(key)) > 0

    def clear(self) -> int:
        return self._delete("1")

    def keep_last(self, count: int) -> None:
        self._delete(
            "id <= (SELECT id FROM records WHERE shelf = ? ORDER BY id DESC LIMIT 1 OFFSET ?)",
            self._shelf.name,
            count,
        )

    def scan(self, after: int = 0) -> Iterator[tuple[int, T]]:
        """Positions and records, oldest first. A position is never reused, so it serves as a cursor."""
        while page := self._select("id > ?", after, limit=_PAGE):
            yield from page
            after = page[-1][0]

    def __iter__(self) -> Iterator[T]:
        return (value for _, value in self.scan())

    def is_empty(self) -> bool:
        return not self._select("1", limit=1)

    def count(self, after: int = 0) -> int:
        sql = "SELECT count(*) FROM records WHERE shelf = ? AND id > ? AND coalesce(expires > ?, 1)"
        return int(self._database.value(sql, (self._shelf.name, after, self._now)))

    def about(self, fact_id: int) -> list[T]:
        return [value for _, value in self._select("id IN (SELECT record FROM ties WHERE fact = ?)", fact_id)]

    def owned_by(self, person: Person) -> list[T]:
        owned, owners = _owned(self._database, person)
        found = self._select(f"id IN (SELECT id FROM records WHERE {owned})", *owners)
        return [value for _, value in found]

    def _hash(self, key: str) -> bytes:
        return self._database.digest(f"key {self._shelf.name}", key)

    def _select(self, where: str, *arguments: object, limit: int = -1) -> list[tuple[int, T]]:
        rows = self._database.rows(
            f"SELECT id, CAST(key AS BLOB), body FROM records WHERE shelf = ? AND {where}"
            " AND coalesce(expires > ?, 1) ORDER BY id LIMIT ?",
            (self._shelf.name, *arguments, self._now, limit),
        )
        return [(row[0], self._shelf.unseal(self._database, (row[1] or b"").hex(), row[2])) for row in rows]

    def _delete(self, where: str, *arguments: object) -> int:
        sql = f"DELETE FROM records WHERE shelf = ? AND {where} RETURNING id"
        return len(self._database.rows(sql, (self._shelf.name, *arguments)))


class RecordStore:
    """All the records of one open file: the registry as it is, and the base of a scope's store."""

    def __init__(self, database: Database, now: float) -> None:
        self.database = database
        self.now = now

    def records(self, record_type: RecordType[T]) -> Records[T]:
        return Records(self.database, record_type, self.now)

    def scrub(self) -> None:
        """Have the file rewritten after the commit. Call it whenever deleted text must leave no trace."""
        self.database.raise_flag("scrub")

    @property
    def scrub_pending(self) -> bool:
        """After the transaction: whether the rewrite is still to be done."""
        return "scrub" in self.database.meta

    def drop_expired(self) -> None:
        self.database.rows("DELETE FROM records WHERE expires <= ?", (self.now,))

    def drop_about(self, fact_ids: Collection[int], sparing: str = "") -> None:
        for fact_id in fact_ids:
            self.database.rows(
                "DELETE FROM records WHERE id IN (SELECT record FROM ties WHERE fact = ?) AND shelf != ?",
                (fact_id, sparing),
            )

    def drop_owned(self, person: Person) -> None:
        owned, owners = _owned(self.database, person)
        self.database.rows(f"DELETE FROM records WHERE {owned}", owners)
        self.scrub()


def _owner(database: Database, person: Person) -> bytes:
    return database.digest("owner", person.key)


def _owned(database: Database, person: Person) -> tuple[str, tuple[bytes, ...]]:
    owners = tuple(database.digest("owner", key) for key in person.keys)
    return f"owner IN ({', '.join('?' * len(owners))})", owners
