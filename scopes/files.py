"""Private folders, atomic writes and locks between processes."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from .errors import StoreError

DAMAGED = "damaged"  # the folder, in the data folder, of files that were set aside


@contextmanager
def os_errors_as_store_errors(what: str) -> Iterator[None]:
    """Turn a refusal by the operating system into an error that names its cause, and no path."""
    try:
        yield
    except OSError as error:
        raise StoreError("io", f"Cannot use {what}: {error.strerror or type(error).__name__}.") from error


def make_folder(folder: Path) -> None:
    """Create a private folder if it is missing, and sync its parent to disk."""
    if not folder.is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """Make a new, renamed or deleted name survive a power cut."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def draft(path: Path) -> Iterator[Path]:
    """Yield an empty private file beside `path`, which is removed unless the block renames it."""
    make_folder(path.parent)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".draft")
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def read_if_present(path: str | Path) -> bytes | None:
    """Read a whole file, or return None if there is none. It takes half as long as `Path.read_bytes`."""
    try:
        with io.FileIO(path) as file:
            return file.readall()
    except (FileNotFoundError, NotADirectoryError):
        return None


def fill(path: Path, content: bytes) -> None:
    """Write a file's content and sync it to disk."""
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file with a private one, so that a crash leaves the old content or the new."""
    with draft(path) as new:
        fill(new, content)
        new.replace(path)
    sync_folder(path.parent)


def keep_as_damaged(path: Path, data: Path, now: float) -> Path:
    """Keep a file as `damaged/NAME.TIME.damaged` in the data folder. The caller removes or replaces its old name."""
    folder = data / DAMAGED
    make_folder(folder)
    stamp = int(now)
    while (kept := folder / f"{path.stem}.{stamp}.damaged").exists():
        stamp += 1
    try:
        os.link(path, kept)
    except OSError:  # a file system without hard links
        path.replace(kept)
    sync_folder(folder)
    return kept


@contextmanager
def locked(path: Path, timeout: float = 30) -> Iterator[None]:
    """Hold a lock against every other thread and process. Not re-entrant; it ends with its process."""
    lock = FileLock(path, mode=0o600)
    with os_errors_as_store_errors(path.name):
        make_folder(path.parent)
        try:
            lock.acquire(timeout=timeout, poll_interval=0.005)
        except Timeout:
            raise StoreError("busy", f"Another process holds {path.name}. Try again.") from None
    try:
        yield
    finally:
        lock.release()


def data_folder(home: Path) -> Path:
    """Return Bulkhead's data folder in a home."""
    return home / "plugin-data" / "bulkhead"
