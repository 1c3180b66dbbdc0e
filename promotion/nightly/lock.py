"""One night at a time, and what is known of the last one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ...scopes.errors import StoreError
from ...scopes.files import locked, os_errors_as_store_errors
from ...store.records import RecordType
from ..context import PromotionContext

_LOCK_WAIT = 0.1  # doctor takes the lock for a moment, to see whether a night holds it


@dataclass(frozen=True)
class LastNight:
    at: float
    told: tuple[str, ...] = ()  # the topics of its alerts


LAST_NIGHT = RecordType("night", LastNight)


@contextmanager
def nightly_lock(context: PromotionContext) -> Iterator[None]:
    """Keep every other night out. Forget does not take this lock."""
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(context.catalog.source.folder / "night.lock", timeout=_LOCK_WAIT))
        except StoreError as error:
            if error.code != "busy":
                raise
            raise StoreError("busy", "Another night is running. Try again when it has finished.") from None
        yield


@contextmanager
def running(context: PromotionContext) -> Iterator[None]:
    """Run as the only night, and leave a trace unless it comes to its end."""
    with nightly_lock(context):
        with os_errors_as_store_errors("the data folder"):
            _trace(context).touch(0o600)
        yield
        _trace(context).unlink(missing_ok=True)


def was_interrupted(context: PromotionContext) -> bool:
    if _trace(context).exists():
        with suppress(StoreError), nightly_lock(context):
            return _trace(context).exists()
    return False


def _trace(context: PromotionContext) -> Path:
    return context.catalog.source.folder / "night.running"
