"""Closing a back end to everybody but a migration.

The fence stands in the place of the naming secret. Every call reads that first, in earlier releases too, and every
transaction on a server checks that it is unchanged. So an open back end pays nothing for it.
"""

from collections.abc import Callable

from ...scopes.errors import StoreError

MOVING = b"bulkhead: closed for a migration\n"  # the wrapped secret follows, if there is one
MOVED = b"bulkhead: moved to other storage\n"


def is_closed(naming: bytes | None) -> bool:
    """Return whether the content of the naming secret's place is a fence."""
    return naming is not None and naming.startswith((MOVING, MOVED))


def behind(naming: bytes | None) -> bytes | None:
    """Return the wrapped secret without any fence, or None if there is none."""
    return naming.removeprefix(MOVING).removeprefix(MOVED) or None if naming and is_closed(naming) else naming


def ensure_open(naming: bytes | None, moved: Callable[[], StoreError]) -> None:
    """Raise if there is a fence: `moved` if it is there for good."""
    if is_closed(naming):
        raise moved() if naming == MOVED else _moving()


def _moving() -> StoreError:
    return StoreError(
        "migrating",
        "Memory is unavailable while it moves to other storage. If that was interrupted, "
        "the operator can run `bulkhead storage migrate` again.",
    )
