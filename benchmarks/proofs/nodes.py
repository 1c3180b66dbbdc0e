"""Homes that share one database, as an operator sets them up: each with the same key and settings."""

import time
from pathlib import Path
from typing import Any

from hermes_bulkhead import BulkheadError, Router
from hermes_bulkhead.benchmarks.proofs.harness import configure
from hermes_bulkhead.scopes.files import data_folder, write_atomically
from hermes_bulkhead.scopes.keys import new_master

UNLIMITED = {"limits": {"writes_per_hour": 0, "forgets_per_hour": 0}, "prefetch_repeat_turns": 0}


def node(home: Path, url: str | None, **settings: object) -> Router:
    """Open a home. Those in one folder have one key."""
    if not (shared := home.parent / "master.key").exists():
        write_atomically(shared, new_master())
    if not (own := data_folder(home) / "master.key").exists():
        write_atomically(own, shared.read_bytes())
    configure(home, database_url=url, **settings)
    return Router.open(home)


def next_night(router: Router, patience: float) -> Any:
    """Run a night as soon as no other holds the lease, and return its report; or None after that many seconds."""
    end = time.monotonic() + patience
    while time.monotonic() < end:
        try:
            return router.admin().nightly()
        except BulkheadError as error:
            if error.code != "busy":
                raise
        time.sleep(0.05)
    return None
