"""A store's row in the table `stores`: what a writer locks, and what spares most calls a round trip."""

import random
import time
from dataclasses import dataclass
from typing import Any, Self

import msgpack

from ..errors import Missing, damaged, refusal
from .schema import ALL
from .session import Session

WRITE_WAIT = 20.0
_SHORTEST_WAIT = 0.025
_LONGEST_QUEUE = 60.0
_PAUSE = 0.001, 0.02

_COLUMNS = "meta, counters, last_position, kinds, expiry, size, unmeasured, changed"
_SELECT = f"SELECT {_COLUMNS} FROM bulkhead.stores WHERE store = %s"


@dataclass
class Head:
    """The values of a store's row."""

    meta: dict[str, bytes]
    counters: bytes | None
    last_position: int
    kinds: set[str]  # the record types that may have a record
    expiry: float | None  # no record expires before this
    size: int  # when it was last measured
    unmeasured: int  # bytes written since
    changed: float  # serves as the store's version

    @classmethod
    def read(cls, session: Session, store: str, what: str) -> Self:
        """Read the row, or raise Missing."""
        known = session.snapshot.heads if session.snapshot else {}
        row = known[store] if store in known else next(iter(session.ask(store, _SELECT, (store,))), None)
        if row is None:
            raise Missing(what)
        return cls._parse(row, what)

    @classmethod
    def lock(cls, session: Session, store: str, what: str) -> Self | None:
        """Lock and read the row, or return None if it is locked or missing."""
        rows = session.ask(store, f"{_SELECT} FOR UPDATE SKIP LOCKED", (store,))
        return cls._parse(rows[0], what) if rows else None

    @classmethod
    def _parse(cls, row: Any, what: str) -> Self:
        packed, counters, position, kinds, *rest = row
        try:
            meta = dict(msgpack.unpackb(packed))
        except (ValueError, TypeError):
            raise damaged(what) from None
        return cls(meta, counters, position, set(kinds), *rest)


class Waiting:
    """A writer's wait for a store. It has no connection meanwhile, so one stuck store cannot use up a pool.

    Without `wait`, it waits on while the store keeps changing: the store is then crowded, and not stuck.
    """

    def __init__(self, what: str, wait: float | None) -> None:
        self._what = what
        self._wait = max(wait or WRITE_WAIT, _SHORTEST_WAIT)
        self._queues = not wait
        self._began = self._moved = time.monotonic()
        self._version: float | None = None

    def pause(self, version: float | None) -> None:
        """Sleep before the next try, or raise. `version` is the store's, or None if it does not exist."""
        now = time.monotonic()
        if version is None:
            gone = refusal(self._what, "io", "was deleted or moved while this call waited for it")
            raise Missing(self._what) if self._version is None else gone
        if self._queues and version != self._version:
            self._moved = now
        self._version = version
        if now - self._moved >= self._wait or now - self._began >= max(self._wait, _LONGEST_QUEUE):
            raise refusal(self._what, "busy", "is locked by another process. Try again")
        time.sleep(random.uniform(_PAUSE[0], min(_PAUSE[1], _PAUSE[0] + now - self._began)))


def read_ahead(session: Session, stores: list[str]) -> set[str]:
    """Return those of the stores that exist, and keep their rows for the snapshot's readers."""
    sql = f"SELECT store::text, {_COLUMNS} FROM bulkhead.stores WHERE store = ANY(%s::uuid[])"
    found = {store.replace("-", ""): row for store, *row in session.ask(ALL, sql, (stores,))}
    if session.snapshot:
        session.snapshot.heads |= dict.fromkeys(stores) | found
    return set(found)


def version_of(session: Session, store: str) -> float | None:
    """Return when a store last changed, or None if it does not exist."""
    rows = session.ask(store, "SELECT changed FROM bulkhead.stores WHERE store = %s", (store,))
    return rows[0][0] if rows else None
