"""`admin.keys`: the master key."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...admin import key_rotation
from ...core.key_schedule import KeySchedule
from ...core.runtime import Runtime
from .arguments import Plan, checked, stale_plan


@dataclass(frozen=True)
class RotatePlan(Plan):
    """What a rotation would change.

    Attributes:
        files: how many sealed files get the new key.
        key_file: the file that is replaced; None if the key is in `BULKHEAD_KEY`, which must hold "NEW,OLD".
        retired_file: where the old key is kept, sealed with the new one, for older backups. With a database it is
            None, and the old key stays among the others.
        keep_days: for how long the old key is kept, and with it older backups; None means for ever.
        has_new_key: whether the new key is one that a database's machines have already.
    """

    files: int
    key_file: Path | None
    retired_file: Path | None
    keep_days: int | None = None
    has_new_key: bool = False


@dataclass(frozen=True)
class AddedKey:
    """The file that has a new, unused key, and the machines that are `lacking` it."""

    key_file: Path | None
    lacking: tuple[str, ...]


@dataclass(frozen=True)
class Rotated:
    """How many files have the new key, and the cause for each that `failed`, by its name."""

    files: int
    failed: Mapping[str, str]

    @property
    def complete(self) -> bool:
        """Return whether every file has the new key. Until then both keys are needed."""
        return not self.failed


class Keys:
    """Replace the master key while the bot runs."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    @checked
    def add(self) -> AddedKey:
        """Put a new key in this machine's key file. A database rotates to it once every machine has it."""
        runtime = self._runtime()
        lacking = key_rotation.add_key(runtime)
        return AddedKey(runtime.catalog.keyring.master_path, tuple(lacking))

    @checked
    def plan_rotate(self) -> RotatePlan:
        """Check that the key can be rotated, and say what that would change."""
        return _plan(self._runtime())

    @checked
    def rotate(self, plan: RotatePlan) -> Rotated:
        """Wrap every file with a new master key, or finish the rotation that is under way."""
        runtime = self._runtime()
        if _plan(runtime).key_file != plan.key_file:
            raise stale_plan("The master key is no longer where it was")
        done = key_rotation.rotate(runtime)
        return Rotated(done.files, done.failed)


def _plan(runtime: Runtime) -> RotatePlan:
    key_rotation.ensure_possible(runtime)
    files = len(key_rotation.sealed_files(runtime))
    keyring, schedule = runtime.catalog.keyring, KeySchedule(runtime)
    if not runtime.catalog.cluster:
        return RotatePlan(files, keyring.master_path, keyring.retired_path, schedule.days)
    has_new_key = keyring.is_rotating() or bool(keyring.unused(schedule.log))
    return RotatePlan(files, keyring.master_path, None, schedule.days, has_new_key)
