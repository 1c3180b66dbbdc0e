"""One night at a time, and what is known of the last one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ...scopes.errors import StoreError
from ...scopes.files import locked, reporting
from ...store.records import Shelf
from ..context import Shared

_LOCK_WAIT = 0.1  # doctor takes the lock for a moment, to see whether a night holds it


@dataclass(frozen=True)
class LastNight:
    at: float
    told: tuple[str, ...] = ()  # the topics of its alerts


LAST_NIGHT = Shelf("night", LastNight)


@contextmanager
def alone(shared: Shared) -> Iterator[None]:
    """Keep every other night out. Forget does not take this lock."""
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(shared.catalog.source.folder / "night.lock", timeout=_LOCK_WAIT))
        except StoreError as error:
            if error.code != "busy":
                raise
            raise StoreError("busy", "Another night is running. Try again when it has finished.") from None
        yield


@contextmanager
def running(shared: Shared) -> Iterator[None]:
    """Run as the only night, and leave a trace unless it comes to its end."""
    with alone(shared):
        with reporting("the data folder"):
            _trace(shared).touch(0o600)
        yield
        _trace(shared).unlink(missing_ok=True)


def was_interrupted(shared: Shared) -> bool:
    if _trace(shared).exists():
        with suppress(StoreError), alone(shared):
            return _trace(shared).exists()
    return False


def _trace(shared: Shared) -> Path:
    return shared.catalog.source.folder / "night.running"
