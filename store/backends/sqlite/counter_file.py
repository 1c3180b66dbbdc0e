"""The file of a store's counters. It is apart from the database, which a write without a sync would put at risk."""

import os
from functools import lru_cache
from pathlib import Path

from ....scopes.files import read_if_present

STORES, _COUNTERS = "scopes", "counters"  # folders, side by side


def read(store: Path) -> bytes | None:
    """Return the counters of the store at this path, or None if there are none or they cannot be read."""
    try:
        return read_if_present(_path(store)) if store.parent.name == STORES else None
    except OSError:
        return None


def write(store: Path, content: bytes | None) -> bool:
    """Replace or remove a store's counters, and return whether that worked."""
    path = _path(store)
    try:
        if content is None:
            path.unlink(missing_ok=True)
            return True
        # In place: ext4 flushes a file that was emptied first, or renamed over another.
        with open(path, "r+b", buffering=0, opener=_open_or_create) as file:
            file.write(content)
            file.truncate()
        if not store.exists():  # deleted meanwhile, by somebody who could not see this file yet
            remove(store)
    except OSError:
        return False
    return True


def remove(store: Path) -> None:
    """Remove the counters of a store that has been deleted or replaced."""
    if store.parent.name == STORES:  # the registry has none
        write(store, None)


@lru_cache(256)
def _path(store: Path) -> Path:
    return store.parent.with_name(_COUNTERS) / store.stem


def _open_or_create(path: str, flags: int) -> int:
    try:
        return os.open(path, flags)
    except FileNotFoundError:
        Path(path).parent.mkdir(0o700, exist_ok=True)
        return os.open(path, flags | os.O_CREAT, 0o600)
