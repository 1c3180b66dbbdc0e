"""The one sealed store for what spans scopes: the ledger, bindings, links, shares and the log of erasures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from ..scopes.errors import StoreError
from ..scopes.keys import KeySource
from . import blanks
from .backends.backend import REGISTRY, Backend
from .records import RecordStore, RecordType
from .transaction import REGISTRY_IDENTITY, Transaction, reading, writing

__all__ = ["ERASURES", "REGISTRY", "Erasure", "Registry", "find_erasure", "log_erasure"]

_WHAT = "Bulkhead's registry"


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


class Registry:
    """Opens the store that every chat shares. Keep its transactions short, and open no other store inside one."""

    def __init__(self, backend: Backend, source: KeySource, clock: Callable[[], float]) -> None:
        self._backend = backend
        self._source = source
        self._clock = clock

    def exists(self) -> bool:
        """Return whether the registry was ever written, and is still there."""
        return self._backend.exists(REGISTRY)

    @contextmanager
    def read(self, wait: float | None = None) -> Iterator[RecordStore]:
        """Open the registry to read it. One that does not exist reads as empty."""
        keys = self._source.load()
        with (
            reading(self._backend, REGISTRY, keys, _WHAT, wait)
            if keys and self.exists()
            else blanks.blank(REGISTRY_IDENTITY, _WHAT) as transaction
        ):
            yield self._records(transaction)

    @contextmanager
    def write(self, wait: float | None = None) -> Iterator[RecordStore]:
        """Open the registry for one transaction, creating it if need be."""
        blanks.create(self._backend, REGISTRY, self._source, REGISTRY_IDENTITY, _WHAT)
        with writing(self._backend, REGISTRY, self._source.ensure(), _WHAT, wait) as transaction:
            record_store = self._records(transaction)
            record_store.drop_expired()
            yield record_store

    def _records(self, transaction: Transaction) -> RecordStore:
        if transaction.identity != REGISTRY_IDENTITY:
            raise StoreError("misplaced", f"{_WHAT} was replaced by another file. Run `bulkhead doctor`.")
        return RecordStore(transaction, self._clock())
