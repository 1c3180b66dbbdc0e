"""One store's rows together with its sealer, and the opening of a store by name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from ..scopes.caller import Person
from ..scopes.forks import delaying_forks
from ..scopes.keys import Keys
from ..scopes.scope import Scope
from .backends.backend import Backend
from .backends.rows import Rows
from .counters import Counters
from .sealer import Sealer

REGISTRY_IDENTITY = b"registry"


class Transaction:
    """An open store's rows from the back end, together with the sealer that encrypts them."""

    def __init__(self, rows: Rows, sealer: Sealer, counters: Counters | None = None) -> None:
        self.rows = rows
        self.sealer = sealer
        self.people: set[Person] = set()  # who this transaction wrote something of
        self._counters = counters

    @property
    def counters(self) -> Counters:
        """Return the store's counters, which are read on first use."""
        if self._counters is None:
            self._counters = Counters(self.rows, self.sealer)
        return self._counters

    @property
    def identity(self) -> bytes:
        """Return whose store this is, whatever it is called: an encoded scope, or the registry's identity."""
        return self.sealer.unseal("identity", self.rows.meta.get("identity", b""))

    @property
    def scope(self) -> Scope | None:
        """Return the store's scope, or None for the registry."""
        return scope_of(self.identity)

    def raise_flag(self, name: str) -> None:
        """Flag work that must follow the commit. Each call writes a new token, so that calls can be told apart."""
        self.rows.set_meta(name, os.urandom(8))

    def rewrap(self, keys: Keys) -> None:
        """Wrap the store's key with the newest master key."""
        self.rows.set_meta("key", self.sealer.wrap(keys))


def scope_of(identity: bytes) -> Scope | None:
    """Decode a store's identity. The registry's is None."""
    return None if identity == REGISTRY_IDENTITY else Scope.decode(identity)


@contextmanager
def writing(backend: Backend, name: str, keys: Keys, what: str, wait: float | None = None) -> Iterator[Transaction]:
    """Open an existing store for writing. It commits when the block ends without an error."""
    with delaying_forks(), backend.open(name, what, write=True, wait=wait) as rows:
        yield Transaction(rows, Sealer.unlock(rows.meta, keys, what))


@contextmanager
def reading(
    backend: Backend, name: str, keys: Keys, what: str, wait: float | None = None, *, counting: bool = False
) -> Iterator[Transaction]:
    """Open an existing store to read it. One of an older format is migrated first, if these keys open it."""
    with delaying_forks(), backend.open(name, what, write=False, wait=wait, counting=counting) as rows:
        sealer = Sealer.unlock(rows.meta, keys, what)
        if not rows.outdated:
            yield Transaction(rows, sealer)
            return
    with writing(backend, name, keys, what, wait):
        pass
    with delaying_forks(), backend.open(name, what, write=False, wait=wait) as rows:
        yield Transaction(rows, Sealer.unlock(rows.meta, keys, what))
