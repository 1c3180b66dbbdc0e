"""One thread's work on the server, on one connection at a time.

A thread that needed a second connection while it held one could starve a pool, ours or a pooler's. So whatever a
thread opens inside a write joins that write's transaction, and its readers share one snapshot. A write inside a read
ends the snapshot. Changes wait in a queue, and go with the next query or the commit.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Protocol

from ....scopes.errors import StoreError
from .connection import Connection, statement
from .errors import STALE, Lost, Refused, outcome_unknown
from .pool import Pool

_LONGEST_QUEUE = 2**20  # bytes
_NO_TABLES = {"3F000", "42883", "42P01"}  # SQLSTATEs


class Gate(Protocol):
    """Decides whether this node may use the database."""

    def revision(self, stale: str | None = None) -> str:
        """Return the revision of the cluster's row under which it may, or raise. `stale` is known to be outdated."""


@dataclass(eq=False)
class Snapshot:
    """One read-only transaction, and the rows of `stores` that it has read ahead. None says that there is no row."""

    heads: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Write:
    store: str | None
    mixed: bool = False  # an enclosing write has changed something meanwhile, which undoing this one would undo


class Session:
    """Runs statements, each for one store or for none. Without a gate it is for the gate's own work."""

    def __init__(self, pool: Pool, gate: Gate | None, *, urgent: bool = False) -> None:
        self.terms: list[str] = []  # of the leases that the thread holds; every write checks them
        self.snapshot: Snapshot | None = None  # the one that readers have now
        self.durable = False  # whether the present write is synced when it commits
        self._pool = pool
        self._gate = gate
        self._urgent = urgent
        self._connection: Connection | None = None
        self._queue: list[bytes] = []
        self._queued = 0
        self._store: str | None = None
        self._readers = 0
        self._awaits_reader = False
        self._points = count()
        self._writes: list[_Write] = []
        self._failure: StoreError | None = None

    def is_writing(self, store: str) -> bool:
        """Return whether the thread has that store open for writing."""
        return any(write.store == store for write in self._writes)

    def let_go(self) -> bool:
        """Give the connection back, which ends the snapshot, or return False if a write needs it."""
        if self._connection and not self._writes:
            self._end()
        return not self._connection

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Keep one snapshot for the block's queries, unless it is inside a write."""
        self._readers += 1
        try:
            yield
        finally:
            self._readers -= 1
            self._stop_reading()

    @contextmanager
    def reading_ahead(self) -> Iterator[None]:
        """Keep the snapshot of the block's first queries for its first reader, with whom it ends."""
        self._awaits_reader = True
        try:
            yield
        finally:
            self._stop_reading()

    @contextmanager
    def writing(self, store: str | None = None, *, durable: bool = True) -> Iterator[None]:
        """Make the block's changes all or none. They are committed with the outermost write."""
        with self._joining(store) if self._writes else self._committing(store, durable):
            self.durable |= durable
            yield

    def tell(self, store: str | None, sql: str, arguments: Sequence[object] = ()) -> None:
        """Queue a change, inside `writing`."""
        self._add(store, sql, arguments)
        if self._queued > _LONGEST_QUEUE:
            self._send()

    def ask(self, store: str | None, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        """Run what is queued and then a query, and return its rows."""
        self._add(store, sql, arguments)
        return self._send(commit=not (self._readers or self._writes or self._awaits_reader))

    def change(self, sql: str, arguments: Sequence[object] = (), *, durable: bool = True) -> list[Any]:
        """Make one change to a table that is no store's, in one round trip, and return its rows."""
        alone = not self._writes
        with self.writing(durable=durable):
            self._add(None, sql, arguments)
            return self._commit(durable) if alone else self._send()

    def _stop_reading(self) -> None:
        self._awaits_reader = False
        if not (self._readers or self._writes):
            self._end()

    @contextmanager
    def _committing(self, store: str | None, durable: bool) -> Iterator[None]:
        self._end()
        self._writes.append(_Write(store))
        self.durable = durable
        try:
            yield
            if self._connection or self._queue or self._failure:
                self._commit(self.durable)
        finally:
            self._writes.pop()
            self._end()

    @contextmanager
    def _joining(self, store: str | None) -> Iterator[None]:
        point = f"SAVEPOINT s{next(self._points)}"
        self._add(None, point)
        self._writes.append(write := _Write(store))
        try:
            yield
        except BaseException:
            if write.mixed:
                self._failure = self._failure or StoreError("io", "A part of this change failed, so none was made.")
            elif self._connection or not self._failure:
                self._undo(point)
            raise
        else:
            self._add(None, f"RELEASE {point}")
        finally:
            self._writes.pop()

    def _undo(self, point: str) -> None:
        self._failure = self._store = None
        self._add(None, f"ROLLBACK TO {point}; RELEASE {point}")
        with suppress(StoreError):  # the enclosing write has then failed too, and its next step raises
            self._send()

    def _add(self, store: str | None, sql: str, arguments: Sequence[object] = ()) -> None:
        if self._failure:
            raise self._failure
        if store and store != self._store:
            self._queue.append(statement("SET LOCAL bulkhead.store = %s", (store,)))
            self._store = store
        for outer, write in enumerate(self._writes[:-1]):
            if store and write.store == store and not sql.startswith("SELECT"):
                for inner in self._writes[outer + 1 :]:
                    inner.mixed = True
        self._queue.append(statement(sql, arguments))
        self._queued += len(self._queue[-1])

    def _commit(self, durable: bool) -> list[Any]:
        if not durable:
            self._add(None, "SET LOCAL synchronous_commit = off")
        return self._send(commit=True)

    def _send(self, *, commit: bool = False) -> list[Any]:
        if self._failure:
            raise self._failure
        batch, self._queue, self._queued = [*self._queue, *[b"COMMIT"] * commit], [], 0
        try:
            rows = self._run(batch, commit) if self._connection else self._begin(batch, commit)
        except StoreError as error:
            if self._writes:
                self._failure = error
            else:
                self._end()
            raise
        except BaseException:
            self._end()
            self._failure = Lost("the call was interrupted") if self._writes else None
            raise
        if commit:
            self._end()
        return rows

    def _begin(self, batch: list[bytes], commit: bool) -> list[Any]:
        """Start a transaction with this batch. Start again if the cluster's row or an idle connection was outdated."""
        writes, store, stale = bool(self._writes), self._store, None
        begin = b"BEGIN ISOLATION LEVEL " + (b"READ COMMITTED" if writes else b"REPEATABLE READ READ ONLY")
        while True:
            revision = self._gate and self._gate.revision(stale)
            enter = statement("SELECT bulkhead.enter(%s, %s::uuid[])", (revision, self.terms if writes else []))
            connection = self._connection = self._pool.take(urgent=self._urgent)
            self.snapshot, self._store = None if writes else Snapshot(), store
            try:
                return self._run([begin, *[enter] * bool(revision), *batch], commit)
            except Refused as error:
                if not revision or revision == stale or error.state not in {STALE, *_NO_TABLES}:
                    raise
                stale = revision
            except Lost as error:
                if error.silent or not connection.reused:
                    raise
            self._end()

    def _run(self, batch: list[bytes], commit: bool) -> list[Any]:
        assert self._connection
        decides = commit and bool(self._writes) and self.durable
        try:
            rows = self._connection.run(batch)
        except Lost as error:
            self._pool.note(error)
            if decides:
                raise outcome_unknown() from None
            raise
        if decides and self._connection.warned:  # the wait for a synchronous standby was cancelled
            raise outcome_unknown()
        return rows

    def _end(self) -> None:
        """Roll back what is not committed, and give the connection back."""
        connection, self._connection = self._connection, None
        self._queue, self._queued = [], 0
        self.snapshot = self._store = self._failure = None
        if connection:
            try:
                if connection.is_in_transaction:
                    with suppress(StoreError):
                        connection.run([b"ROLLBACK"])
            finally:
                self._pool.give_back(connection, urgent=self._urgent)
