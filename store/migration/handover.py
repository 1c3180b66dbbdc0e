"""Handing all memory over from one back end to another, so that at no moment do both take writes.

The steps, each of which can be repeated: copy while the source serves; close it; copy what changed meanwhile; record
the proof; empty the source; open the target. Before the proof is recorded the source is whole, and there is a way back.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import Literal

from ...scopes.errors import InputError, StoreError
from ...scopes.keys import Keys, derive
from ..backends import fence
from ..backends.backend import Backend
from ..backends.migration_record import Progress, Stage, progress_of, record
from . import mirror
from .ends import End
from .mirror import Mirror, Track

Status = Literal["new", "begun", "proved", "done"]
_LOCK_WAIT = 15.0  # longer than the lease of a run that was killed


class Handover:
    """One migration, in whatever state an earlier run left it."""

    def __init__(self, source: End, target: End) -> None:
        self.source, self.target = source, target

    def status(self) -> Status:
        """Return how far the migration is, or raise why it cannot be made. This changes no memory."""
        ours, theirs = progress_of(self.source.backend), progress_of(self.target.backend)
        together = ours is not None and theirs is not None and ours.id == theirs.id
        if theirs is None and (ours is None or ours.stage == "retired") and self._is_settled(ours):
            return "done"
        if ours and ours.stage in {"proved", "retired"}:
            if together and theirs and theirs.stage == "filled":
                return "proved"
            raise _refusal(f"The memory of {self.source.label} has gone to {ours.other_end}.")
        if ours and ours.stage in {"filling", "filled"}:
            raise _refusal(f"A migration from {ours.other_end} is unfinished. Finish or cancel that one first.")
        if ours and not together and ours.other_end != self.target.label:
            raise _refusal(f"A migration to {ours.other_end} is unfinished. Finish or cancel that one first.")
        if not (together or self._holds_our_copy()):
            self._ensure_vacant()
        return "begun" if ours else "new"

    def run(self, track: Track, before_opening: Callable[[], object]) -> None:
        """Do all that is left. `before_opening` is called while neither end takes writes, and may be called again."""
        self.status()  # taking a lock is a write
        with self._alone():
            if (status := self.status()) == "done":
                return
            if status != "proved":
                self._copy(track)
            if self.target.is_closed:
                self.target.make_home()
                self._retire(track)
                before_opening()
                self.target.open()
            record(self.target.backend, None)

    def cancel(self, track: Track) -> StoreError | None:
        """Put the source back into service and delete the copy. Return the error if the copy could not be reached."""
        with self.source.backend.lock("operations", _LOCK_WAIT):
            ours = progress_of(self.source.backend)
            if ours and ours.stage in {"filling", "filled"}:
                raise _refusal(f"The unfinished migration is to {self.source.label}. Name that as the target.")
            if ours and ours.stage != "copying":
                raise _refusal("That migration is past the point where it can be cancelled. Finish it, then go back.")
            if ours:
                self.source.open()
            found, trouble = False, None
            try:
                found = self._delete_copy(track, ours)
            except StoreError as error:
                if not ours:
                    raise
                trouble = error
            if not (found or (ours and ours.other_end == self.target.label)):
                other = f" One to {ours.other_end} is." if ours else ""
                raise _refusal(f"No migration to {self.target.label} is unfinished.{other}")
            record(self.source.backend, None)
        return trouble

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with ExitStack() as stack:
            stack.enter_context(self.source.backend.lock("night", _LOCK_WAIT))
            for end in (self.source, self.target):
                stack.enter_context(end.backend.lock("operations", _LOCK_WAIT))
            yield

    def _copy(self, track: Track) -> None:
        source, target = self.source, self.target
        keys = source.keys.ensure()
        self._claim(keys)
        copier = Mirror(source.backend, target.backend, keys)
        _ensure_sound(copier.copy_stores(track, "Copying and verifying", last=False))
        try:
            source.close()
            _ensure_sound(copier.copy_stores(track, "Copying what changed", last=True))
            copier.copy_the_rest()
            target.naming.set(fence.MOVING + keys.wrap(keys.naming))
            _advance(target.backend, "filled")
        except BaseException:
            with suppress(StoreError):
                source.open()
            raise
        _advance(source.backend, "proved")

    def _claim(self, keys: Keys) -> None:
        """Mark both ends, so that the target serves nobody and the source serves on."""
        source, target = self.source, self.target
        earlier, theirs = progress_of(source.backend), progress_of(target.backend)
        ours = Progress(earlier.id if earlier else secrets.token_hex(8), "copying", target.label, _home_of(keys))
        source.open()
        record(source.backend, ours)
        if theirs and theirs.stage != "retired":
            theirs = theirs.before
        else:
            target.close()
            if target.backend.has_data():  # a bot began to use it since it was found vacant
                target.open()
                record(source.backend, None)
                raise self._taken()
        record(target.backend, replace(ours, stage="filling", other_end=source.label, before=theirs))
        target.naming.set(fence.MOVING)

    def _retire(self, track: Track) -> None:
        # The secret is replaced and not deleted, or a bot that still looks here would start an empty memory.
        self.source.naming.set(fence.MOVED)
        mirror.empty(self.source.backend, track, "Emptying the source")
        _advance(self.source.backend, "retired")

    def _delete_copy(self, track: Track, ours: Progress | None) -> bool:
        target = self.target
        theirs = progress_of(target.backend)
        if ours and target.is_closed and (theirs is None or theirs.stage == "retired"):  # closed, and not yet claimed
            target.naming.set(fence.MOVED) if theirs else target.open()
        if not (theirs and ((ours and ours.id == theirs.id) or self._holds_our_copy())):
            return False
        with target.backend.lock("operations", _LOCK_WAIT):
            mirror.empty(target.backend, track, "Deleting the copy")
            target.naming.set(fence.MOVED) if theirs.before else target.naming.clear()
            record(target.backend, theirs.before)
        return True

    def _holds_our_copy(self) -> bool:
        """Return whether the target has an unproved copy of this home, as a cancel that could not reach it leaves."""
        theirs = progress_of(self.target.backend)
        keys = self.source.keys.load() if theirs and theirs.stage == "filling" else None
        return bool(keys and theirs and theirs.home == _home_of(keys))

    def _is_settled(self, retired: Progress | None) -> bool:
        """Return whether the target serves this home already."""
        if retired is None:
            return self.target.is_home
        keys = self.target.keys.load()
        return keys is not None and _home_of(keys) == retired.home

    def _ensure_vacant(self) -> None:
        target = self.target.backend
        theirs, naming = progress_of(target), self.target.keys.naming.read()
        if target.has_data() or target.slots("tokens").keys() or (theirs and theirs.stage != "retired"):
            raise self._taken()
        if naming and Keys(self.source.keys.masters()).unwrap(naming) is None:
            raise self._taken()

    def _taken(self) -> InputError:
        return InputError(
            "target_in_use",
            f"There is other memory in {self.target.label}, which was left as it is. Give an empty target. "
            "A further machine needs no migration. To merge two homes, back one up with no URL set, "
            "and restore that onto the other.",
        )


def _home_of(keys: Keys) -> str:
    return derive(keys.naming, "migration")[:8].hex()


def _advance(backend: Backend, stage: Stage) -> None:
    if progress := progress_of(backend):
        record(backend, replace(progress, stage=stage))


def _ensure_sound(faults: dict[str, StoreError]) -> None:
    if faults:
        name, fault = next(iter(faults.items()))
        raise StoreError(
            "unreadable",
            f"{len(faults)} store(s) cannot be copied, such as {name[:12]} ({fault.code}). "
            "The source still serves. Run `bulkhead doctor --fix`, then migrate again.",
        )


def _refusal(message: str) -> InputError:
    return InputError("cannot_migrate", message)
