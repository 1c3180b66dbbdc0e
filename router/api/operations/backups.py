"""`admin.backups`: writing memory to one backup file, and restoring from it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from ....scopes.errors import InputError
from ....scopes.keys import Keys, parse_masters
from ....scopes.scope import Scope
from ....scopes.selector import format_selector
from ...admin import locations
from ...admin.backup import archive, preparation, restoration
from ...admin.selectors import is_label, no_such_store, scope_named, usage_error
from ...core.key_schedule import days_for_old_keys
from ...core.runtime import Runtime
from .arguments import FilePath, Plan, checked, expand_path, stale_plan


@dataclass(frozen=True)
class BackupPlan(Plan):
    """Where a backup would go, whether it `replaces` a file there, and its `scopes`; none means all memory."""

    file: Path
    replaces: bool
    scopes: tuple[str, ...]
    _scopes: tuple[Scope, ...] = field(repr=False)
    erasures: bool = False


@dataclass(frozen=True)
class Backup:
    """A backup that was written.

    Attributes:
        file: where it is. An incomplete backup is put beside the file that it would have replaced.
        holds_key: it holds the master key, so whoever has it can read every store of this home.
        left_out: the cause for each store that could not be read, by its name.
        keep_days: how long after the next rotation its key is destroyed; None means never.
    """

    file: Path
    stores: int
    holds_key: bool
    left_out: Mapping[str, str]
    keep_days: int | None = None


@dataclass(frozen=True)
class RestorePlan(Plan):
    """What a restore would read. Unless the home `knows_erasures`, what was erased after `made_at` may come back."""

    file: Path
    made_at: float
    stores: int
    knows_erasures: bool
    _names: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class Restored:
    """What a restore brought back.

    Attributes:
        stores: stores that were restored whole; `merged` counts those that the home still had.
        facts: restored facts that the home lacked.
        withheld: facts that stay out, as they were erased since; `destroyed` counts such stores.
        failed: the cause for each store that was not restored in full, by its name.
        replayed: erasures and revocations that the backup knew, and that a rewound home had missed.
    """

    stores: int
    merged: int
    facts: int
    withheld: int
    destroyed: int
    notes: tuple[str, ...]
    failed: Mapping[str, str]
    replayed: int = 0


class Backups:
    """Write and restore backups, while the bot runs."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    @checked
    def plan_write(self, file: FilePath, *, scopes: Sequence[str] = (), erasures: bool = False) -> BackupPlan:
        """Check where a backup would go: of all memory, of some stores, or only of the log of `erasures`."""
        if scopes and erasures:
            raise usage_error("The log of erasures is one for the whole home, so name no store.")
        runtime, target = self._runtime(), expand_path(file).resolve()
        _ensure_writable(runtime, target)
        only = tuple(scope_named(runtime, scope, existing=True) for scope in scopes)
        return BackupPlan(target, target.exists(), tuple(map(format_selector, only)), only, erasures)

    @checked
    def write(self, plan: BackupPlan) -> Backup:
        """Write the backup. A file that has appeared in its place since the plan is not replaced."""
        runtime = self._runtime()
        _ensure_writable(runtime, plan.file)
        if plan.file.exists() and not plan.replaces:
            raise stale_plan(f"{plan.file} has appeared meanwhile")
        for scope in plan._scopes:
            if not runtime.catalog.exists(scope):
                raise no_such_store(scope)
        incomplete = restoration.marker(runtime).exists()
        saved = archive.write(runtime, plan.file, plan._scopes, incomplete=incomplete, log_only=plan.erasures)
        return Backup(saved.file, saved.stores, saved.holds_key, saved.left_out, days_for_old_keys(runtime))

    @checked
    def plan_restore(self, file: FilePath, *, scopes: Sequence[str] = (), old_key: bytes | None = None) -> RestorePlan:
        """Open a backup and say what it holds. `old_key` is the master key that it was made with, if that is gone."""
        runtime, path = self._runtime(), expand_path(file)
        with _open(runtime, path, old_key) as backup:
            naming = Keys((), backup.naming)
            names = tuple(text if is_label(text) else naming.name(scope_named(runtime, text)) for text in scopes)
            stores = len(restoration.select(backup, names))
            knows_erasures = preparation.knows_erasures(runtime, backup)
            return RestorePlan(path, backup.manifest.made_at, stores, knows_erasures, names)

    @checked
    def restore(self, plan: RestorePlan, *, old_key: bytes | None = None) -> Restored:
        """Bring back what the backup has and the home lacks. A plan holds no key, so give `old_key` again."""
        runtime = self._runtime()
        with _open(runtime, plan.file, old_key) as backup:
            if backup.manifest.made_at != plan.made_at:
                raise stale_plan("The backup has been replaced by another")
            if plan.knows_erasures and not preparation.knows_erasures(runtime, backup):
                raise stale_plan("The home no longer knows what was erased since the backup")
            done = restoration.restore(runtime, backup, plan._names)
        return Restored(
            done.stores,
            done.merged,
            done.facts,
            done.withheld,
            done.destroyed,
            tuple(done.notes),
            done.failed,
            done.replayed,
        )


def _ensure_writable(runtime: Runtime, target: Path) -> None:
    if locations.is_reserved(runtime, target):
        raise InputError("bad_argument", "A backup cannot go into the data folder, or over the key.")
    if target.exists() and not target.is_file():
        raise InputError("bad_argument", f"{target} is not a plain file. Name the file to write.")


def _open(runtime: Runtime, path: Path, old_key: bytes | None) -> AbstractContextManager[archive.Archive]:
    given = () if old_key is None else parse_masters(old_key)
    return archive.read(path, restoration.keys_at_hand(runtime, given))
