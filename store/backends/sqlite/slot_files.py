"""Slots as files, one for each key, so that no slot waits for another."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ....scopes.errors import StoreError
from ....scopes.files import (
    locked,
    make_folder,
    os_errors_as_store_errors,
    read_if_present,
    sync_folder,
    write_atomically,
)
from ..slots import Slots
from .files import FOLDER


class SlotFiles(Slots):
    """Keeps one table of slots in a folder. `Slots` says what each method does."""

    def __init__(self, folder: Path, *, synced: bool) -> None:
        self._folder = folder
        self._synced = synced

    def keys(self, written_before: float | None = None) -> list[str]:
        written: dict[str, float] = {}
        with os_errors_as_store_errors(FOLDER):
            for path in self._folder.glob("[0-9a-f]*"):
                with suppress(FileNotFoundError):
                    written[path.stem] = max(written.get(path.stem, 0), path.stat().st_mtime)
        return sorted(key for key, at in written.items() if written_before is None or at < written_before)

    def get(self, key: str) -> bytes | None:
        with os_errors_as_store_errors(FOLDER):
            return read_if_present(self._folder / key)

    def put(self, key: str, value: bytes) -> None:
        with os_errors_as_store_errors(FOLDER):
            if self._synced:
                write_atomically(self._folder / key, value)
                return
            make_folder(self._folder)
            # In place: ext4 flushes a file that was emptied first, or renamed over another.
            with open(self._folder / key, "r+b", opener=_open_or_create) as file:
                file.write(value)
                file.truncate()

    def delete(self, key: str) -> None:
        with os_errors_as_store_errors(FOLDER):
            (self._folder / key).unlink(missing_ok=True)
            with suppress(OSError):  # Windows keeps a file that is open, until a later sweep
                (self._folder / f"{key}.lock").unlink()
            if self._synced:
                sync_folder(self._folder)

    @contextmanager
    def hold(self, key: str, timeout: float) -> Iterator[None]:
        if sys.platform == "win32":
            with locked(self._folder / f"{key}.lock", timeout):
                yield
            return
        # The value's own file, which is never replaced. Making and deleting a lock file adds a tenth to a turn.
        with ExitStack() as stack:
            with os_errors_as_store_errors(FOLDER), suppress(FileNotFoundError):
                _lock(stack.enter_context((self._folder / key).open("rb", buffering=0)).fileno(), timeout)
            yield


def _lock(descriptor: int, timeout: float) -> None:
    import fcntl

    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(0.005)
    raise StoreError("busy", "Another call of this turn is still running. Try again.")


def _open_or_create(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT, 0o600)
