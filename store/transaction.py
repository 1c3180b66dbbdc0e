"""One store's rows together with its sealer, and the opening of a store by name."""

import math
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager

from ..scopes.caller import Person
from ..scopes.forks import delaying_forks
from ..scopes.keys import Keys
from ..scopes.scope import Scope
from . import resealing
from .backends.backend import Backend
from .backends.rows import Rows
from .counters import Counters
from .sealer import Sealer

REGISTRY_IDENTITY = b"registry"
_TIME = struct.Struct(">d")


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

    def needs_reseal(self, now: float) -> bool:
        """Return whether the sealing key may open something that was deleted, wherever a copy of that is left."""
        return self._reseal_from <= now or not self.sealer.has_sealing_key

    def flag_for_reseal(self, at: float = 0) -> None:
        """Have the next rotation, or the first from that time on, replace the sealing key. Only a reseal undoes it."""
        if at < self._reseal_from:
            self.rows.set_meta("reseal", _TIME.pack(at))

    @property
    def _reseal_from(self) -> float:
        flag = self.rows.meta.get("reseal")
        return math.inf if flag is None else _TIME.unpack(flag)[0] if len(flag) == _TIME.size else 0

    def is_wrapped_with(self, keys: Keys) -> bool:
        """Return whether the present master key wraps the store's keys."""
        return Keys(keys.masters[:1]).unwrap(self.rows.meta["key"]) is not None

    def rewrap(self, keys: Keys) -> None:
        """Wrap the store's keys with the present master key. Whatever they opened, that key now opens too."""
        self.rows.set_meta("key", self.sealer.wrap(keys))

    def reseal(self, keys: Keys) -> None:
        """Encrypt every row with a new sealing key, and wrap that with the present master key."""
        old, self.sealer = self.sealer, self.sealer.renewed()
        first_expiry = resealing.reseal(self.rows, old, self.sealer)
        self.rewrap(keys)
        self.rows.set_meta("reseal", None)
        self.flag_for_reseal(first_expiry)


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
