"""Counts of a scope's messages that capture has not dealt with. `bulkhead capture --retry` takes both kinds."""

from ...store.store import Store
from .queue import waiting


def pending(store: Store) -> int:
    """Messages that wait for their batch."""
    return sum(not entry.is_set_aside for entry in waiting(store))


def set_aside(store: Store) -> int:
    """Messages whose batch kept failing."""
    return sum(entry.is_set_aside for entry in waiting(store))
