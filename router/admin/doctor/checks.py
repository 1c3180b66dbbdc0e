"""`doctor`'s look at the data: keys, files, unfinished work and promotion."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ....promotion.nightly import checks as promotion
from ....promotion.policy import TARGETS
from ....promotion.publish.writer import reconcile
from ....scopes.errors import StoreError
from ....scopes.keys import KEY_VARIABLE, Keys
from ....store.text.durations import DAY
from ...core.runtime import Runtime
from ...host.homes import serves_hermes
from .. import jobs
from . import file_checks, key_checks, storage_checks
from .findings import FIX, Finding, warning

_LONGEST_WRITE = 120  # seconds; a younger draft or journal may belong to a write that is under way
_MISSED_NIGHTS = 2.5


def examine(runtime: Runtime) -> list[Finding]:
    """Run every check of the data, and return what is wrong."""
    found = [*_modes(runtime), *_leftovers(runtime)]
    refusal = storage_checks.refusal(runtime)
    if refusal and refusal.code == "database_unreachable":
        return [*found, refusal]
    found += storage_checks.examine(runtime)
    if refusal:
        return [*found, refusal]
    try:
        keys = runtime.catalog.keyring.load()
    except StoreError as error:
        return [*found, _unusable_key(runtime, error)]
    if keys is None:
        found.append(warning("no_key", "There is no key yet. The first write makes one.", "bulkhead setup"))
    else:
        found += [*_runs_of(jobs.ROTATION, runtime), *file_checks.examine(runtime, keys)]
    # Whatever keeps the registry or a shared file from being read is reported by another check.
    checks: tuple[Callable[[Runtime], Iterator[Finding]], ...] = (
        key_checks.examine,
        _unfinished,
        _promotion,
        _last_night,
    )
    for check in checks:
        with suppress(StoreError):
            found += check(runtime)
    return found


def _unusable_key(runtime: Runtime, error: StoreError) -> Finding:
    if error.code == "wrong_key" and any(_opens(name, runtime) for name in runtime.catalog.maintenance.names()):
        message = "naming.key is damaged: the master key opens the other files, but not that one."
        return Finding("naming_key", message, "bulkhead restore FILE, or copy naming.key from any backup of this home")
    if runtime.catalog.cluster:
        place = runtime.catalog.keyring.master_path or KEY_VARIABLE
        return Finding(error.code, str(error), f"copy the master key of a machine that works to {place}")
    return Finding(error.code, str(error), f"check key_file and {KEY_VARIABLE}, or bulkhead restore FILE")


def _opens(name: str, runtime: Runtime) -> bool:
    with suppress(StoreError):
        runtime.catalog.maintenance.whose(name, Keys(runtime.catalog.keyring.masters()))
        return True
    return False


def _modes(runtime: Runtime) -> Iterator[Finding]:
    keyring = runtime.catalog.keyring
    paths = [keyring.folder, *keyring.folder.rglob("*"), *filter(None, [keyring.key_file])]
    if loose := [path for path in paths if os.name == "posix" and path.suffix != ".lock" and _is_loose(path)]:
        shown = min(loose, key=lambda path: path != keyring.master_path)
        message = f"Other accounts have access to {len(loose)} file(s) or folder(s), such as {shown}."
        yield Finding("file_mode", message, fix=partial(_tighten, loose))


def _is_loose(path: Path) -> bool:
    with suppress(OSError):
        return bool(path.stat().st_mode & 0o077)
    return False


def _tighten(paths: list[Path]) -> None:
    for path in paths:
        path.chmod(path.stat().st_mode & 0o700)


def _leftovers(runtime: Runtime) -> Iterator[Finding]:
    folder, maintenance = runtime.catalog.keyring.folder, runtime.catalog.maintenance
    if drafts := [path for path in folder.rglob(".*.draft") if _is_old(path)]:
        yield warning("drafts", f"A crash left {len(drafts)} unfinished file(s).", fix=partial(_delete, drafts))
    for name, journal in maintenance.files.hot_journals().items() if maintenance.files else ():
        if _is_old(journal):
            message = f"A crash left {journal.name}, with which a backup tool can skip its file."
            yield warning("journal", message, fix=partial(maintenance.clear_journal, name))


def _is_old(path: Path) -> bool:
    with suppress(OSError):
        return time.time() - path.stat().st_mtime > _LONGEST_WRITE
    return False


def _delete(paths: list[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


def _unfinished(runtime: Runtime) -> Iterator[Finding]:
    for job in (jobs.RESTORE, jobs.MOVE, jobs.ERASURE):
        yield from _runs_of(job, runtime)


def _runs_of(job: jobs.Job, runtime: Runtime) -> Iterator[Finding]:
    for each in job.unfinished(runtime):
        yield Finding(job.code, each.message, f"{FIX}, or {each.otherwise}" if each.otherwise else FIX, each.finish)


def _promotion(runtime: Runtime) -> Iterator[Finding]:
    for problem in promotion.problems(runtime.promotion):
        finding = Finding(problem.code, problem.message, problem.remedy)
        if problem.code == "unfinished_apply":
            finding = replace(finding, fix=lambda: [reconcile(runtime.promotion, target) for target in TARGETS])
        yield replace(finding, level="warning") if problem.is_warning else finding


def _last_night(runtime: Runtime) -> Iterator[Finding]:
    last, remedy = promotion.last_night(runtime.promotion), "bulkhead nightly; its job runs only while the gateway does"
    if not serves_hermes(runtime.home):
        remedy = "run bulkhead nightly, or router.admin().nightly(), once a day"
    if last is None and runtime.catalog.names():
        yield warning("no_night", "There has been no nightly run yet.", remedy)
    elif last is not None and runtime.now - last > _MISSED_NIGHTS * DAY:
        yield Finding("old_night", f"The last nightly run was on {runtime.day(last)}.", remedy)
