"""The log of stores that have moved, and what a forget must do while a move is unfinished."""

from dataclasses import dataclass

from ...scopes.errors import BulkheadError
from ...scopes.scope import Grant, Scope
from ...store.records import Shelf
from . import erasure_replay
from .propagation import settle
from .runtime import Site


@dataclass(frozen=True)
class Move:
    id: str
    old: Scope
    new: Scope
    done: bool = False


MOVES = Shelf("move", Move)  # kept for good: a restore sends older copies of a store after it


def logged(site: Site) -> list[Move]:
    with site.registry.read() as registry:
        return list(registry.records(MOVES))


def pending(site: Site) -> list[Move]:
    return [each for each in logged(site) if not each.done]


def follow_forget(site: Site, scope: Scope) -> tuple[str, ...]:
    """After a crash, both ends of a move can hold a fact. Erase it at the other end too, or say why not."""
    problems: list[str] = []
    try:
        for other in (
            each.new if each.old == scope else each.old for each in pending(site) if scope in (each.old, each.new)
        ):
            with site.catalog.write(Grant(other, write=True), create=False) as store:
                erasure_replay.erase_logged(site, store)
            problems += settle(site, other).problems
    except BulkheadError as error:
        problems.append(str(error))
    return tuple(problems)
