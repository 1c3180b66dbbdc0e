"""One nightly run at a time, and what is known of the last one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from ...scopes.errors import StoreError
from ...store.records import RecordType
from ..context import PromotionContext

_LOCK_WAIT = 0.1  # doctor takes the lock for a moment, to see whether a run holds it


@dataclass(frozen=True)
class LastNight:
    """Records when the last nightly run finished."""

    at: float
    told: tuple[str, ...] = ()  # the topics of its alerts


LAST_NIGHT = RecordType("night", LastNight)


@contextmanager
def nightly_lock(context: PromotionContext) -> Iterator[None]:
    """Keep every other nightly run out. Forget does not take this lock."""
    with ExitStack() as stack:
        try:
            stack.enter_context(context.catalog.lock("night", timeout=_LOCK_WAIT))
        except StoreError as error:
            if error.code != "busy":
                raise
            raise StoreError("busy", "Another nightly run is in progress. Try again when it has finished.") from None
        yield


@contextmanager
def running(context: PromotionContext) -> Iterator[None]:
    """Run as the only nightly run, and leave a trace unless it comes to its end."""
    with nightly_lock(context):
        trace = context.catalog.marker("night.running")
        trace.set()
        yield
        trace.clear()


def was_interrupted(context: PromotionContext) -> bool:
    """Tell whether a nightly run has left its trace and is no longer running."""
    trace = context.catalog.marker("night.running")
    if trace.exists():
        with suppress(StoreError), nightly_lock(context):
            return trace.exists()
    return False
