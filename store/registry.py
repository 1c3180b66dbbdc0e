"""The one sealed file for what spans scopes: the ledger, bindings, links, shares and the log of erasures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from ..scopes.errors import StoreError
from ..scopes.keys import KeySource
from .backends.sqlite import database as files
from .backends.sqlite.database import Database
from .records import RecordStore, RecordType

_WHAT = "Bulkhead's registry"
_IDENTITY = b"registry"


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
    registry.records(ERASURES).put(f"{erasure.kind} {erasure.subject}", erasure)


def find_erasure(registry: RecordStore, kind: str, subject: str) -> Erasure | None:
    return registry.records(ERASURES).get(f"{kind} {subject}")


class Registry:
    """Every chat shares this file, so keep its transactions short and open no store inside one."""

    def __init__(self, source: KeySource, clock: Callable[[], float]) -> None:
        self.source = source
        self.path = source.folder / "registry.db"
        self._clock = clock

    @contextmanager
    def read(self, wait: float | None = None) -> Iterator[RecordStore]:
        keys = self.source.load()
        exists = keys and self.path.exists()
        with (
            files.reading(self.path, keys, _WHAT, wait)
            if keys and exists
            else files.blank(_IDENTITY, _WHAT) as database
        ):
            yield self._shelves(database)

    @contextmanager
    def write(self, wait: float | None = None) -> Iterator[RecordStore]:
        files.create(self.path, self.source, _IDENTITY, _WHAT)
        with files.transaction(self.path, self.source.ensure(), _WHAT, write=True, wait=wait) as database:
            record_store = self._shelves(database)
            record_store.drop_expired()
            yield record_store

    def _shelves(self, database: Database) -> RecordStore:
        if database.identity != _IDENTITY:
            raise StoreError("misplaced", f"{_WHAT} was replaced by another file. Run `bulkhead doctor`.")
        return RecordStore(database, self._clock())
