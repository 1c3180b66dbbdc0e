"""Empty stores, used in place of a missing store and as the start of a new one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ..scopes.keys import Keys, KeySource
from .backends.backend import Backend
from .backends.sqlite import images
from .sealer import Sealer
from .transaction import Transaction


@contextmanager
def blank(identity: bytes, what: str, keys: Keys | None = None) -> Iterator[Transaction]:
    """Make an empty store in memory, so that reading one that does not exist creates none."""
    with images.blank(what) as rows:
        transaction = Transaction(rows, Sealer.generate(what))
        transaction.rewrap(keys or Keys((os.urandom(32),)))
        rows.set_meta("identity", transaction.sealer.seal("identity", identity))
        yield transaction


def create(backend: Backend, name: str, source: KeySource, identity: bytes, what: str) -> None:
    """Add an empty store unless it exists."""
    while not backend.exists(name):
        keys = source.ensure()
        with blank(identity, what, keys) as transaction:
            # A rotation that began meanwhile would miss this store, so start again with its key.
            backend.create(name, transaction.rows.export(), partial(_are_newest, keys, source))


def _are_newest(keys: Keys, source: KeySource) -> bool:
    return source.ensure().masters[:1] == keys.masters[:1]
