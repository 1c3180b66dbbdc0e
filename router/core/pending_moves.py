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
    id: str
    old: Scope
    new: Scope
    done: bool = False


MOVES = RecordType("move", Move)  # kept for good: a restore sends older copies of a store after it


def logged(runtime: Runtime) -> list[Move]:
    with runtime.registry.read() as registry:
        return list(registry.records(MOVES))


def pending(runtime: Runtime) -> list[Move]:
    return [each for each in logged(runtime) if not each.done]


def follow_forget(runtime: Runtime, scope: Scope) -> tuple[str, ...]:
    """After a crash, both ends of a move can hold a fact. Erase it at the other end too, or say why not."""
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
