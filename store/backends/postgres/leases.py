"""Locks as leases on the server's clock. They need no connection while they are held, and so work through a pooler.

A thread renews each lease. One that has run out can be taken over, and its holder's writes are refused from then on.
"""

import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from ....scopes.errors import StoreError
from .pool import Pool
from .session import Session

TERM = 10.0  # seconds; shorter than a forget waits for its lock, so a node that died only delays it
_PAUSE = 0.002, 0.05

_EXPIRY = "clock_timestamp() + make_interval(secs => %s)"
_TAKE = (
    "DELETE FROM bulkhead.leases WHERE name = (SELECT name FROM bulkhead.leases"
    " WHERE name = %s AND expires < clock_timestamp() FOR UPDATE SKIP LOCKED);"
    f"INSERT INTO bulkhead.leases VALUES (%s, %s, {_EXPIRY}) ON CONFLICT (name) DO NOTHING RETURNING 1"
)


@contextmanager
def leased(session: Session, pool: Pool, name: str, timeout: float, busy: str) -> Iterator[None]:
    """Hold a lease, or raise `busy` with that message."""
    term, began, released = str(uuid4()), time.monotonic(), threading.Event()
    # A lease that a crash of the server loses is one that was taken over, so none needs a sync.
    while not session.change(_TAKE, (name, name, term, TERM), durable=False):
        if (waited := time.monotonic() - began) >= timeout:
            raise StoreError("busy", busy)
        time.sleep(random.uniform(_PAUSE[0], min(_PAUSE[1], _PAUSE[0] + waited)))
    session.terms.append(term)
    try:
        threading.Thread(target=_renew, args=(pool, term, released), name="bulkhead-lease", daemon=True).start()
        yield
    finally:
        released.set()
        session.terms.remove(term)
        with suppress(StoreError):  # it then runs out
            session.change("DELETE FROM bulkhead.leases WHERE term = %s", (term,), durable=False)


def _renew(pool: Pool, term: str, released: threading.Event) -> None:
    session = Session(pool, None, urgent=True)
    while not released.wait(TERM / 4):
        with suppress(StoreError):
            sql = f"UPDATE bulkhead.leases SET expires = {_EXPIRY} WHERE term = %s"
            session.change(sql, (TERM, term), durable=False)
