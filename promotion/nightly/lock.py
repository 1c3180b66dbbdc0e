"""The lock that allows one nightly run at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from ...scopes.errors import StoreError
from ..context import PromotionContext

_LOCK_WAIT = 0.1  # doctor takes the lock for a moment, to see whether a run holds it


@contextmanager
def nightly_lock(context: PromotionContext) -> Iterator[None]:
    """Hold the lock that excludes other nightly runs. Forget does not take this lock."""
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
    """Hold the nightly lock, and set a marker that is cleared only if the run finishes."""
    with nightly_lock(context):
        marker = context.catalog.marker("night.running")
        marker.set()
        yield
        marker.clear()


def was_interrupted(context: PromotionContext) -> bool:
    """Return whether a nightly run left its marker set and is no longer running."""
    marker = context.catalog.marker("night.running")
    if marker.exists():
        with suppress(StoreError), nightly_lock(context):
            return marker.exists()
    return False
