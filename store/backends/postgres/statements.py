"""Running statements on one open store, and saving its head at the end."""

from collections.abc import Sequence
from typing import Any

import msgpack

from ..errors import refusal
from .head import Head, version_of
from .schema import FORMAT, NOW
from .session import Session

_MEASURED_EVERY = 8  # a store is measured again when this part of its size has been written


class OpenStore:
    """One store in a session. Each statement's first argument is the store's id, which row security checks too.

    A `steady` reader sees one committed state: outside the snapshot in which it opened, it checks the version.
    """

    def __init__(self, session: Session, store: str, what: str, head: Head, *, write: bool, steady: bool) -> None:
        self.what = what
        self.format = FORMAT
        self.meta = head.meta
        self._session = session
        self._store = store
        self._head = head
        self._write = write
        self._steady = steady
        self._snapshot = session.snapshot
        self._changed = self._counted = self._thinned = False
        self._written = 0

    @property
    def outdated(self) -> bool:
        return False  # an image is migrated as it is installed

    @property
    def size(self) -> int:
        return self._head.size + self._written

    @property
    def changed(self) -> bool:
        return self._changed

    def set_meta(self, name: str, value: bytes | None) -> None:
        self._note_change()
        if value is None:
            self.meta.pop(name, None)
        else:
            self.meta[name] = value

    def lower_flag(self, name: str, token: bytes) -> None:
        if self.meta.get(name) == token:
            self.set_meta(name, None)

    def read_counters(self) -> bytes | None:
        return self._head.counters

    def write_counters(self, sealed: bytes | None) -> bool:
        if self._write:
            self._head.counters, self._counted = sealed, True
        return self._write

    def save(self) -> None:
        """Queue the changes to the store's head. The commit follows."""
        head, store = self._head, self._store
        if self._counted:
            sql = "UPDATE bulkhead.stores SET counters = %s WHERE store = %s"
            self._session.tell(store, sql, (head.counters, store))
        if not self._changed:
            return
        scrubbed = self.meta.pop("scrub", None)  # no statement can purge the server's files; resealing does that
        unmeasured = head.unmeasured + self._written
        measure = scrubbed or unmeasured * _MEASURED_EVERY > head.size
        kinds = "%s::text[]"
        if self._thinned:
            used = "SELECT FROM bulkhead.records r WHERE r.store = stores.store AND r.kind = each"
            kinds = f"ARRAY(SELECT each FROM unnest({kinds}) each WHERE EXISTS ({used} OFFSET 0))"
        self._session.tell(
            store,
            f"UPDATE bulkhead.stores SET meta = %s, last_position = %s, kinds = {kinds}, expiry = %s, unmeasured = %s,"
            f" size = {'bulkhead.measure(store)' if measure else 'size'}, changed = {NOW} WHERE store = %s",
            (
                msgpack.packb(self.meta),
                head.last_position,
                sorted(head.kinds),
                head.expiry,
                0 if measure else unmeasured,
                store,
            ),
        )

    def _ask(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        rows = self._session.ask(self._store, sql, (self._store, *arguments))
        if self._steady and not (self._snapshot and self._snapshot is self._session.snapshot):
            if version_of(self._session, self._store) != self._head.changed:
                raise refusal(self.what, "busy", "changed while it was being read. Try again")
            self._snapshot = self._session.snapshot
        return rows

    def _tell(self, sql: str, arguments: Sequence[object] = (), written: int = 0) -> None:
        self._note_change()
        self._written += written
        self._session.tell(self._store, sql, (self._store, *arguments))

    def _note_change(self) -> None:
        self._ensure_writable()
        self._changed = True

    def _ensure_writable(self) -> None:
        if not self._write:
            raise refusal(self.what, "io", "is open only for reading")
