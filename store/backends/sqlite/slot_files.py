"""Slots as files, one for each key, so that no slot waits for another."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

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
        with locked(self._folder / f"{key}.lock", timeout):
            yield


def _open_or_create(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT, 0o600)
