"""The log of stores that have moved, and what a forget must do while a move is unfinished."""

from dataclasses import dataclass

from ...scopes.errors import BulkheadError
from ...scopes.scope import Grant, Scope
from ...store.records import RecordType
from . import erasure_replay
from .propagation import propagate
from .runtime import Runtime


@dataclass(frozen=True)
class Move:
    """The registry's record of one store's move to another scope."""

    id: str
    old: Scope
    new: Scope
    done: bool = False


MOVES = RecordType("move", Move)  # never deleted: a restore redirects older copies of a moved store


def logged(runtime: Runtime) -> list[Move]:
    """Return every recorded move."""
    with runtime.registry.read() as registry:
        return list(registry.records(MOVES))


def pending(runtime: Runtime) -> list[Move]:
    """Return the moves that are not finished."""
    return [each for each in logged(runtime) if not each.done]


def follow_forget(runtime: Runtime, scope: Scope) -> tuple[str, ...]:
    """Repeat a forget at the other end of any unfinished move, and return the errors.

    After a crash, both ends of a move can hold the fact.
    """
    problems: list[str] = []
    try:
        for other in (
            each.new if each.old == scope else each.old for each in pending(runtime) if scope in (each.old, each.new)
        ):
            with runtime.catalog.write(Grant(other, write=True), create=False) as store:
                erasure_replay.erase_logged(runtime, store)
            problems += propagate(runtime, other).problems
    except BulkheadError as error:
        problems.append(str(error))
    return tuple(problems)
