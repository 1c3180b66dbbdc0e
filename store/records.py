"""Typed, sealed records: the one way to keep anything that is not a fact.

A record says what erases it: forgetting any fact that it is tied to, erasing the person who owns it, or its
expiry. Code that keeps text in records therefore needs no erasure code of its own.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from ..scopes.caller import Person
from .backends.rows import RecordRow
from .sealer import Sealer
from .transaction import Transaction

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
        """Serialise a value."""
        return value if isinstance(value, bytes) else self._adapter.dump_json(value, exclude_defaults=True)

    def parse(self, plain: bytes) -> T:
        """Read a serialised value."""
        return plain if self.kind is bytes else self._adapter.validate_json(plain)  # type: ignore[return-value]

    def seal(self, sealer: Sealer, place: object, value: T) -> bytes:
        """Encrypt a value so that it opens only as this type, in that place."""
        return sealer.seal(f"{self.name} {place}", self.dump(value))

    def unseal(self, sealer: Sealer, place: object, sealed: bytes) -> T:
        """Decrypt and parse a value, or raise `damaged`."""
        try:
            return self.parse(sealer.unseal(f"{self.name} {place}", sealed))
        except ValidationError:
            raise sealer.damaged() from None


class Records(Generic[T]):
    """Reads and writes one type of record in one open store. Keys are kept as keyed hashes; the expired are hidden."""

    def __init__(self, transaction: Transaction, record_type: RecordType[T], now: float) -> None:
        self._rows = transaction.rows
        self._transaction = transaction
        self._people = transaction.people
        self._type = record_type
        self._kind = record_type.name
        self._now = now

    @property
    def _sealer(self) -> Sealer:
        return self._transaction.sealer

    def get(self, key: str) -> T | None:
        """Return a record, or None."""
        found = self._rows.select_records(self._kind, self._now, key=self._hash(key))
        return self._unseal(found[0]) if found else None

    def get_many(self, keys: Iterable[str]) -> list[T]:
        """Return the records that any of these keys has, in no particular order."""
        hashed = list(set(map(self._hash, keys)))
        pages = (hashed[start : start + _PAGE] for start in range(0, len(hashed), _PAGE))
        return [
            self._unseal(row) for page in pages for row in self._rows.select_records(self._kind, self._now, keys=page)
        ]

    def expiry(self, key: str) -> float | None:
        """Return when a record will expire; None if it is not there, or never will."""
        found = self._rows.select_records(self._kind, self._now, key=self._hash(key))
        return found[0][3] if found else None

    def put(
        self,
        key: str,
        value: T,
        *,
        facts: Iterable[int] = (),
        owner: Person | None = None,
        expires: float | None = None,
    ) -> None:
        """Add or replace a record. A replacement keeps its position."""
        hashed = self._hash(key)
        sealed = self._type.seal(self._sealer, hashed.hex(), value)
        owned = self._sealer.digest("owner", owner.key) if owner else None
        self._rows.put_record(self._kind, hashed, sealed, owner=owned, expires=expires, facts=facts)
        if expires is not None:  # now, so that deleting the expired need not ask whether there were any
            self._transaction.flag_for_reseal(expires)
        if owner:
            self._people.add(owner)

    def update(self, key: str, value: T) -> None:
        """Replace a record's value, and leave its owner, ties and expiry."""
        hashed = self._hash(key)
        self._rows.update_record(self._kind, hashed, self._type.seal(self._sealer, hashed.hex(), value))

    def ties(self, key: str) -> list[int]:
        """Return the ids of the facts that a record is tied to."""
        return self._rows.ties(self._kind, self._hash(key))

    def last(self, count: int) -> list[T]:
        """Return the newest records, oldest first."""
        return list(map(self._unseal, self._rows.select_records(self._kind, self._now, newest=count)))

    def last_positions(self, count: int) -> list[int]:
        """Return the positions of the newest records, without opening them."""
        return [row[0] for row in self._rows.select_records(self._kind, self._now, newest=count)]

    def tie(self, key: str, fact_id: int) -> None:
        """Tie a record to one more fact, so that forgetting that fact deletes the record."""
        self._rows.tie(self._kind, self._hash(key), fact_id)

    def delete(self, key: str) -> bool:
        """Delete a record, and tell whether there was one."""
        return self._rows.delete_records(self._kind, key=self._hash(key)) > 0

    def clear(self) -> int:
        """Delete all records of this type, and return how many."""
        return self._rows.delete_records(self._kind)

    def keep_last(self, count: int) -> None:
        """Delete all but the newest records."""
        self._rows.trim_records(self._kind, count)

    def scan(self, after: int = 0) -> Iterator[tuple[int, T]]:
        """Yield positions and records, oldest first. A position is never reused, so it serves as a cursor."""
        while page := self._rows.select_records(self._kind, self._now, after=after, limit=_PAGE):
            yield from [(row[0], self._unseal(row)) for row in page]
            if len(page) < _PAGE:
                return
            after = page[-1][0]

    def __iter__(self) -> Iterator[T]:
        return (value for _, value in self.scan())

    def is_empty(self) -> bool:
        """Return whether there is no record. Damage in the first one raises."""
        return not list(map(self._unseal, self._rows.select_records(self._kind, self._now, limit=1)))

    def count(self, after: int = 0) -> int:
        """Count the records after a position."""
        return self._rows.count_records(self._kind, self._now, after)

    def about(self, fact_id: int) -> list[T]:
        """Return the records that are tied to a fact."""
        return list(map(self._unseal, self._rows.select_records(self._kind, self._now, fact=fact_id)))

    def owned_by(self, person: Person) -> list[T]:
        """Return a person's records, under any spelling of their id."""
        found = self._rows.select_records(self._kind, self._now, owners=_owners(self._sealer, person))
        return list(map(self._unseal, found))

    def _hash(self, key: str) -> bytes:
        return self._sealer.digest(f"key {self._kind}", key)

    def _unseal(self, row: RecordRow) -> T:
        return self._type.unseal(self._sealer, row[1].hex(), row[2])


class RecordStore:
    """All the records of one open store. The registry uses it directly, and a scope's store extends it.

    `rows` and `sealer` are for this package alone.
    """

    def __init__(self, transaction: Transaction, now: float) -> None:
        self._transaction = transaction
        self.rows = transaction.rows
        self.people = transaction.people  # who this transaction wrote something of
        self.now = now

    @property
    def sealer(self) -> Sealer:
        """Return the store's sealer, which a reseal replaces."""
        return self._transaction.sealer

    def records(self, record_type: RecordType[T]) -> Records[T]:
        """Return the records of one type."""
        return Records(self._transaction, record_type, self.now)

    def digest(self, purpose: str, text: str) -> bytes:
        """Return a keyed hash of a text, which means nothing in any other store."""
        return self.sealer.digest(purpose, text)

    def is_copy_of(self, other: "RecordStore") -> bool:
        """Return whether both descend from one store, so that their ids and refs mean the same."""
        return self.digest("lineage", "") == other.digest("lineage", "")

    @property
    def size(self) -> int:
        """Return the bytes that the store takes."""
        return self.rows.size

    @property
    def format(self) -> int:
        """Return the number of the store's format."""
        return self.rows.format

    def scrub(self) -> None:
        """Have the store rewritten now and resealed later. Call it whenever deleted text must leave no trace."""
        self._transaction.raise_flag("scrub")
        self._transaction.flag_for_reseal()

    @property
    def scrub_pending(self) -> bool:
        """Return whether the rewrite is still to be done. It also works after the transaction."""
        return "scrub" in self.rows.meta

    def drop_expired(self) -> None:
        """Delete the records whose expiry has come."""
        self.rows.delete_expired(self.now)

    def drop_about(self, fact_ids: Collection[int], sparing: str = "") -> None:
        """Delete the records that are tied to any of these facts, except those of the type `sparing`."""
        for fact_id in fact_ids:
            self.rows.delete_tied(fact_id, sparing)

    def drop_owned(self, person: Person) -> None:
        """Erase a person's records."""
        self.rows.delete_owned(_owners(self.sealer, person))
        self.scrub()


def _owners(sealer: Sealer, person: Person) -> tuple[bytes, ...]:
    return tuple(sealer.digest("owner", key) for key in person.keys)
