"""The jobs that a crash can leave unfinished, behind one interface for `doctor` and the nightly run to resume them.

Each keeps its record where it can be read when it is needed: a move and an erasure in the registry, a restore in a
marker, as it may have to replace the registry, and a rotation in the key file or the log of keys.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ...scopes.selector import format_selector
from ..core import pending_moves
from ..core.runtime import Runtime
from ..people import erasure
from . import key_rotation, moves
from .backup import restoration


@dataclass(frozen=True)
class Unfinished:
    """One unfinished run of a job."""

    message: str  # for the operator, as it may name a chat
    finish: Callable[[], int]  # does the rest, and returns how many parts are still left
    otherwise: str = ""  # what the operator can do if that fails


@dataclass(frozen=True)
class Job:
    """A kind of job, with the function that finds its unfinished runs."""

    code: str
    name: str
    unfinished: Callable[[Runtime], Iterator[Unfinished]]

    def resume(self, runtime: Runtime) -> int:
        """Finish every unfinished run, and return how many parts are still left."""
        return sum(each.finish() for each in self.unfinished(runtime))


def _restores(runtime: Runtime) -> Iterator[Unfinished]:
    def finish() -> int:
        done = restoration.resume(runtime)
        return len(done.failed) if done else 0

    if (marker := restoration.marker(runtime)).exists():
        otherwise = f"the restore again; if its backup is lost, delete {marker.location}"
        yield Unfinished("A restore is unfinished.", finish, otherwise)


def _moves(runtime: Runtime) -> Iterator[Unfinished]:
    def finish(move: pending_moves.Move) -> int:
        moves.resume(runtime, move)
        return 0

    for move in pending_moves.pending(runtime):
        message = f"The move of {format_selector(move.old)} to {format_selector(move.new)} is unfinished."
        yield Unfinished(message, partial(finish, move))


def _rotations(runtime: Runtime) -> Iterator[Unfinished]:
    def finish() -> int:
        return len(key_rotation.rotate(runtime, begin=False).failed)

    # On one machine, only the operator knows whether the running bot has been given a key from the environment.
    catalog = runtime.catalog
    if (catalog.cluster or catalog.keyring.master_path) and catalog.has_data() and catalog.keyring.is_rotating():
        yield Unfinished("A key rotation is unfinished.", finish)


def _erasures(runtime: Runtime) -> Iterator[Unfinished]:
    def finish() -> int:
        return sum(bool(receipt.unreached) for receipt in erasure.resume(runtime))

    if people := erasure.pending(runtime):
        yield Unfinished(f"The erasure of {len(people)} person(s) is unfinished.", finish)


RESTORE = Job("restore", "restore", _restores)
MOVE = Job("move", "move", _moves)
ROTATION = Job("rotation", "key rotation", _rotations)
ERASURE = Job("erasure", "erasure", _erasures)
