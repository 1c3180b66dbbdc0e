"""The row interface that every back end provides for one store.

Every body is ciphertext, and every digest, key and owner is a keyed hash. In the clear are only ids, times, the
names of record types, and whether a fact is live.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

# A record's position, key, body and expiry.
RecordRow = tuple[int, bytes, bytes, float | None]


@dataclass(frozen=True)
class RowCounts:
    """What a store holds, counted without a key."""

    facts: int  # the live ones
    new: int
    kinds: frozenset[str]  # of those asked for, the record types that have a record
    has_expired: bool


class Rows(Protocol):
    """The rows of one store, read and written in one transaction. Every failure is a StoreError."""

    what: str  # names the store in errors
    format: int
    meta: dict[str, bytes]  # the wrapped key, sealed identity and state, and flags; readable after the transaction

    @property
    def outdated(self) -> bool:
        """Return whether the store is of an older format, which opening it for writing brings up to date."""

    @property
    def size(self) -> int:
        """Return the bytes that the store takes."""

    @property
    def changed(self) -> bool:
        """Return whether this transaction has written a row."""

    def set_meta(self, name: str, value: bytes | None) -> None:
        """Set a value, or delete it. Setting `scrub` has the back end purge deleted rows after the commit."""

    def lower_flag(self, name: str, token: bytes) -> None:
        """Delete a value, unless it was set again since it was `token`."""

    def tally(self, since: int, now: float, kinds: Collection[str]) -> RowCounts:
        """Count the live facts and those created from `since` on, and look for records."""

    def export(self) -> bytes:
        """Return the whole store as an SQLite image."""

    def read_counters(self) -> bytes | None:
        """Return what `write_counters` last left. After a crash it may be older, torn or gone."""

    def write_counters(self, sealed: bytes | None) -> bool:
        """Replace or remove a value that is cheap to lose, at once and without a sync. Return whether that worked.

        It is no part of the transaction or of an export, and goes when the store is deleted or replaced.
        """

    # Facts

    def prefetch_facts(self, fact_ids: Iterable[int]) -> None:
        """Take note that these facts will be asked for one by one, which may save round trips."""

    def get_facts(self, fact_ids: Iterable[int]) -> dict[int, bytes]:
        """Return the bodies of those that exist, by id."""

    def scan_facts(self, after: int, limit: int, *, closed: bool, idle_since: float | None) -> list[tuple[int, bytes]]:
        """Return ids and bodies in order of id: live ones unless `closed`, and not updated from `idle_since` on."""

    def count_facts(self, *, closed: bool = False) -> int:
        """Count the live facts, or with `closed` all."""

    def last_closed(self, limit: int) -> list[int]:
        """Return the ids of facts that are not live, the last created first."""

    def put_fact(self, fact_id: int, live: bool, created: int, updated: int, body: bytes) -> None:
        """Add or replace a fact."""

    def delete_fact(self, fact_id: int) -> None:
        """Delete a fact, but neither its texts nor the records tied to it."""

    def facts_with(self, digest: bytes) -> list[int]:
        """Return the ids of the facts that have a text with this digest, in order."""

    def add_text(self, digest: bytes, fact_id: int) -> None:
        """Index a fact under a digest, unless it is already."""

    def drop_text(self, digest: bytes, fact_id: int) -> None:
        """Remove a fact from the index entry of a digest."""

    # Blocks of the search index

    def prefetch_blocks(self, known: Mapping[int, bytes]) -> None:
        """Take note that the tokens will be asked for, then the blocks with others than these, and maybe the count."""

    def block_tokens(self) -> dict[int, bytes]:
        """Return each block's token, by its number."""

    def get_blocks(self, numbers: Iterable[int]) -> Iterator[tuple[int, bytes]]:
        """Yield the number and body of those that exist."""

    def put_block(self, number: int, token: bytes, body: bytes) -> None:
        """Add or replace a block."""

    def delete_blocks(self, numbers: Iterable[int] | None = None) -> None:
        """Delete these blocks, or all."""

    # Records

    def put_record(
        self, kind: str, key: bytes, body: bytes, *, owner: bytes | None, expires: float | None, facts: Iterable[int]
    ) -> None:
        """Add or replace a record with its ties.

        A replacement keeps its position. A new record's is higher than any that the store has had.
        """

    def update_record(self, kind: str, key: bytes, body: bytes) -> None:
        """Replace the body of a record, if it exists."""

    def tie(self, kind: str, key: bytes, fact_id: int) -> None:
        """Tie a record, if it exists, to one more fact."""

    def ties(self, kind: str, key: bytes) -> list[int]:
        """Return the ids of the facts that a record is tied to, in order."""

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
        """Return the unexpired records that meet every condition given, in order of position.

        `newest` keeps to that many last positions, expired or not. `fact` asks for a tie.
        `keys` may be several hundred.
        """

    def count_records(self, kind: str, now: float, after: int = 0) -> int:
        """Count the unexpired records after a position."""

    def has_expiring(self, kind: str, before: float) -> bool:
        """Return whether any record expires, or has expired, before that time."""

    def delete_records(self, kind: str, *, key: bytes | None = None, expiring_before: float | None = None) -> int:
        """Delete the records of one type that meet every condition given, and return how many."""

    def trim_records(self, kind: str, keep: int) -> None:
        """Delete all but that many last records of one type."""

    def delete_expired(self, now: float) -> None:
        """Delete the records of every type whose expiry has come."""

    def delete_tied(self, fact_id: int, sparing: str = "") -> None:
        """Delete the records that are tied to a fact, except those of the type `sparing`."""

    def delete_owned(self, owners: Collection[bytes]) -> None:
        """Delete the records of every type that have one of these owners."""
