"""The one sealed store for what spans scopes: the ledger, bindings, links, shares and the log of erasures.

A registry that was lost is refused until it is rebuilt, and so is never taken for that of a new home.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Literal, TypeVar

from ..scopes.errors import StoreError
from ..scopes.keys import Keys, KeySource
from . import blanks
from .backends.backend import REGISTRY, Backend, Marker, Usage
from .backends.errors import Missing
from .records import Records, RecordStore, RecordType
from .standby import SERIAL, Serial, Standby, serial_in
from .transaction import REGISTRY_IDENTITY, Transaction, reading, writing

__all__ = ["ERASURES", "LOST", "NO_WAIT", "REGISTRY", "Erasure", "Registry", "find_erasure", "log_erasure"]

T = TypeVar("T")
LOST = "registry_lost"
NO_WAIT = 0.005
PATIENCE = 2.0  # seconds in which nobody commits, after which the registry counts as stuck
_LONGEST_QUEUE = 20.0
_WHAT = "Bulkhead's registry"

# A write to any other record type renews the standby copy, so a new type is safe without a word here.
_DISPENSABLE = frozenset(
    {"audit", "lasting_audit", "consent", "consent_miss", "session", "seen", "question", "asked", "last_asked"}
)
# These count as changes, and are too frequent to copy each time. The stores repeat the first two.
_FREQUENT = frozenset({"presence", "erasure", "speakers", "speaker_store"})

_found_empty: dict[tuple[str, str], Usage] = {}  # by the registry's location and the record type


@dataclass(frozen=True)
class Erasure:
    """An entry of the log that restore and import replay, so that nothing erased returns. It holds no text.

    The subject is a fact's uid, a store's name, or for a person `Keys.name` of their private scope.
    """

    kind: Literal["fact", "store", "person"]
    subject: str
    at: float


ERASURES = RecordType("erasure", Erasure)


def log_erasure(registry: RecordStore, erasure: Erasure) -> None:
    """Add an erasure to the log."""
    registry.records(ERASURES).put(f"{erasure.kind} {erasure.subject}", erasure)


def find_erasure(registry: RecordStore, kind: str, subject: str) -> Erasure | None:
    """Return the logged erasure of a subject, or None."""
    return registry.records(ERASURES).get(f"{kind} {subject}")


class _Watched(RecordStore):
    """An open registry that notes which record types were used."""

    def __init__(self, transaction: Transaction, now: float) -> None:
        if transaction.identity != REGISTRY_IDENTITY:
            raise StoreError("misplaced", f"{_WHAT} was replaced by another file. Run `bulkhead doctor`.")
        super().__init__(transaction, now)
        self.serial = serial_in(RecordStore(transaction, now))
        self.used: set[str] = set()

    def records(self, record_type: RecordType[T]) -> Records[T]:
        self.used.add(record_type.name)
        return super().records(record_type)


class Registry:
    """Opens the store that every chat shares. Keep its transactions short, and open no other store inside one.

    A chat uses `look` to read it, and calls `wait_until_free` before it writes.
    """

    def __init__(
        self, backend: Backend, source: KeySource, clock: Callable[[], float], *, rebuilding: bool = False
    ) -> None:
        self.standby = Standby(backend)
        self._backend = backend
        self._source = source
        self._clock = clock
        self._rebuilding = rebuilding  # it is then opened although it is lost, and stays lost to everybody else

    def exists(self) -> bool:
        """Return whether the registry was ever written, and is still there."""
        return self._backend.exists(REGISTRY)

    def is_lost(self) -> bool:
        """Return whether the registry waits to be rebuilt. One that is only locked or damaged does not."""
        try:
            with self.read():
                return False
        except StoreError as error:
            return error.code == LOST

    @contextmanager
    def read(self, wait: float | None = None) -> Iterator[RecordStore]:
        """Open the registry to read it. That of a new home reads as empty."""
        keys = self._source.load()
        expected = self._expected(keys) if keys else None
        if keys and expected is None and self._backend.has_data():
            with suppress(StoreError):  # an earlier version kept no serial and no copy
                self.renew_standby(NO_WAIT)
            expected = self._expected(keys)
        with (
            reading(self._backend, REGISTRY, keys, _WHAT, wait)
            if keys and self.exists()
            else blanks.blank(REGISTRY_IDENTITY, _WHAT) as transaction
        ):
            yield self._checked(transaction, keys, expected)

    @contextmanager
    def write(self, wait: float | None = None) -> Iterator[RecordStore]:
        """Open the registry for one transaction. A new home's is created."""
        expected = self._expected(self._source.ensure())
        blanks.create(self._backend, REGISTRY, self._source, REGISTRY_IDENTITY, _WHAT)
        with writing(self._backend, REGISTRY, keys := self._source.ensure(), _WHAT, wait) as transaction:
            registry = self._checked(transaction, keys, expected)
            registry.drop_expired()
            yield registry
            serial = None if self._rebuilding else self._advance(registry, keys)
        if serial:
            with suppress(StoreError):  # the change is committed, and a serial that lags only notices less
                self.standby.expect(serial)

    def look(self, find: Callable[[RecordStore], T]) -> T:
        """Look something up without waiting: in the registry, or else in its standby copy.

        The copy may lack the latest of the frequent and the dispensable records. Raises if neither can be read.
        """
        try:
            with self.read(NO_WAIT) as registry:
                return find(registry)
        except StoreError:
            with suppress(StoreError), self.standby.opened(self._source.ensure(), self._clock()) as copy:
                if copy:
                    return find(copy.as_records(self._clock()))
            raise

    def get(self, record_type: RecordType[T], key: str) -> T | None:
        """Look up a record that most keys lack, as `look` does. On a server, a miss skips the check for loss."""
        if self._backend.cluster and (keys := self._source.load()):
            with suppress(Missing), reading(self._backend, REGISTRY, keys, _WHAT, counting=True) as transaction:
                if RecordStore(transaction, self._clock()).records(record_type).get(key) is None:
                    return None
        return self.look(lambda registry: registry.records(record_type).get(key))

    def seems_without(self, record_type: RecordType[T]) -> bool:
        """Return whether there is no such record to be had without waiting. It is for records that can wait.

        The registry is opened only if it has changed since this process last found none.
        """
        key, usage = (self._backend.location(REGISTRY), record_type.name), self._backend.usage(REGISTRY)
        if _found_empty.get(key) != usage:
            with suppress(StoreError), self.read(NO_WAIT) as registry:
                if not registry.records(record_type).is_empty():
                    return False
                _found_empty[key] = usage
        return True

    def wait_until_free(self, patience: float = PATIENCE) -> None:
        """Wait for as long as other writers make progress. Raise if the registry is stuck, damaged or lost."""
        deadline = monotonic() + _LONGEST_QUEUE
        while self._source.load():
            before = self._backend.usage(REGISTRY)
            try:
                with self.write(patience):
                    return
            except StoreError as error:
                if error.code != "busy" or self._backend.usage(REGISTRY) == before or monotonic() > deadline:
                    raise

    def renew_standby(self, wait: float | None = None) -> None:
        """Bring the standby copy up to date with everything, under the newest master key."""
        with self.write(wait) as registry:
            registry.records(SERIAL)

    def prepare(self) -> None:
        """On a server, make a new home's registry before its first store.

        Inside that store's write it would wait for the keys lock, whose holder may be waiting for the connection.
        """
        if self._backend.cluster and self.standby.expected() is None:
            with suppress(StoreError):  # a chat does not depend on the registry
                self.renew_standby()

    def backlog(self) -> dict[str, Marker]:
        """Return the markers of the stores that the registry has yet to learn from, by the store's name."""
        return {name: self._backend.backlog_marker(name) for name in self._backend.backlog()}

    def postpone(self, name: str) -> None:
        """Put a store in the backlog. Each call writes a new token, so that calls can be told apart."""
        self._backend.backlog_marker(name).set(os.urandom(8))

    def rebuilding(self) -> "Registry":
        """Return a way to open the registry although it is lost, for the job that rebuilds it."""
        return Registry(self._backend, self._source, self._clock, rebuilding=True)

    def replace_with(self, image: bytes) -> None:
        """Put an image in the place of a lost registry. For a holder of the operations lock."""
        if self.exists():
            self._backend.drop(REGISTRY)
        self._backend.install(REGISTRY, image)

    def finish_rebuild(self) -> None:
        """Put the rebuilt registry back into service."""
        with self.write() as registry:
            number = max(serial_in(registry).number, (self.standby.expected() or Serial()).number) + 1
            registry.records(SERIAL).put("", Serial(number, number))
            self.standby.save(registry, self._source.ensure())
        self.standby.expect(Serial(number, number))

    def _advance(self, registry: _Watched, keys: Keys) -> Serial | None:
        """Count a change that matters, and copy it before its commit, while no other writer can come between."""
        used, before = registry.used - _DISPENSABLE, registry.serial
        if not (used or registry.scrub_pending):
            return None
        copy = self.standby.is_kept and (used - _FREQUENT or registry.scrub_pending or not self.standby.exists())
        serial = Serial(before.number + 1, before.number + 1 if copy else before.copied)
        registry.records(SERIAL).put("", serial)
        if copy:
            self.standby.save(registry, keys)
        return serial

    def _expected(self, keys: Keys) -> Serial | None:
        """Return the serial that the registry must have. It is read first, so a commit in between cannot mislead."""
        if self._rebuilding:
            return Serial()
        expected = self.standby.expected()
        if expected and expected.lost:
            raise _lost_error()
        if not self.exists():
            if expected:
                raise _lost_error()
            self._ensure_unused(keys, ("member", "ground"))
        return expected

    def _checked(self, transaction: Transaction, keys: Keys | None, expected: Serial | None) -> _Watched:
        registry = _Watched(transaction, self._clock())
        if expected and registry.serial.number < expected.number:
            raise _lost_error()
        if keys and not (expected or registry.serial.number or registry.rows.count_records("presence", registry.now)):
            self._ensure_unused(keys, ("member",))
        return registry

    def _ensure_unused(self, keys: Keys, kinds: tuple[str, ...]) -> None:
        """Without a serial, as in format 1, only the stores' records show that there was a registry."""
        used = self.standby.exists() and not self.exists()
        for name in self._backend.names():
            if used:
                break
            with suppress(StoreError), reading(self._backend, name, keys, _WHAT, NO_WAIT, counting=True) as store:
                used = bool(store.rows.tally(0, 0, kinds).kinds) and not self._backend.backlog_marker(name).exists()
        if used and self.standby.expected() is None:  # or another process has just made the home's first write
            with suppress(StoreError):
                self.standby.mark_lost()
            raise _lost_error()


def _lost_error() -> StoreError:
    return StoreError(
        LOST, f"{_WHAT} is missing or out of date. The operator can rebuild it with `bulkhead doctor --fix`."
    )
