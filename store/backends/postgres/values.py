"""Markers and slots, as rows. `Marker` and `Slots` say what each method does."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from ..slots import Slots
from .leases import leased
from .pool import Pool
from .session import Session


@dataclass(frozen=True)
class MarkerRow:
    """One row of the table `markers`."""

    session: Callable[[], Session]
    name: str

    @property
    def location(self) -> str:
        return f"the row {self.name} of bulkhead.markers"

    def exists(self) -> bool:
        return bool(self.session().ask(None, "SELECT 1 FROM bulkhead.markers WHERE name = %s", (self.name,)))

    def read(self) -> bytes | None:
        rows = self.session().ask(None, "SELECT content FROM bulkhead.markers WHERE name = %s", (self.name,))
        return rows[0][0] if rows else None

    def set(self, content: bytes = b"") -> None:
        sql = "INSERT INTO bulkhead.markers VALUES (%s, %s) ON CONFLICT (name) DO UPDATE SET content = excluded.content"
        self.session().change(sql, (self.name, content))

    def clear(self) -> None:
        self.session().change("DELETE FROM bulkhead.markers WHERE name = %s", (self.name,))


class SlotRows(Slots):
    """The rows of one kind in the table `slots`."""

    def __init__(self, session: Callable[[], Session], pool: Pool, kind: str, *, durable: bool) -> None:
        self._session = session
        self._pool = pool
        self._kind = kind
        self._durable = durable

    def keys(self, written_before: float | None = None) -> list[str]:
        sql = "SELECT key FROM bulkhead.slots WHERE kind = %s AND coalesce(written < to_timestamp(%s), true)"
        return sorted(row[0] for row in self._session().ask(None, sql, (self._kind, written_before)))

    def get(self, key: str) -> bytes | None:
        sql = "SELECT value FROM bulkhead.slots WHERE kind = %s AND key = %s"
        rows = self._session().ask(None, sql, (self._kind, key))
        return rows[0][0] if rows else None

    def put(self, key: str, value: bytes) -> None:
        self._session().change(
            "INSERT INTO bulkhead.slots VALUES (%s, %s, %s, clock_timestamp())"
            " ON CONFLICT (kind, key) DO UPDATE SET value = excluded.value, written = excluded.written",
            (self._kind, key, value),
            durable=self._durable,
        )

    def delete(self, key: str) -> None:
        sql = "DELETE FROM bulkhead.slots WHERE kind = %s AND key = %s"
        self._session().change(sql, (self._kind, key), durable=self._durable)

    def hold(self, key: str, timeout: float) -> AbstractContextManager[None]:
        busy = "Another call of this turn is still running. Try again."
        return leased(self._session(), self._pool, f"{self._kind}/{key}", timeout, busy)
