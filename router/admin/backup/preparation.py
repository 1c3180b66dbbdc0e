"""What a restore needs before any store: keys that fit, and a registry whose log can be replayed."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace

from ....promotion.publish import recovery
from ....scopes.caller import Person
from ....scopes.errors import StoreError
from ....scopes.files import os_errors_as_store_errors, write_atomically
from ....scopes.keys import Keys
from ....scopes.scope import Scope
from ....store.backends.sqlite import files
from ....store.records import RecordStore
from ....store.registry import ERASURES, find_erasure, log_erasure
from ...core.opt_outs import OPT_OUTS
from ...core.pending_moves import MOVES
from ...core.runtime import Runtime
from ...people.links import LINKS
from .. import key_rotation, repair
from .archive import Archive

_LOST = (
    "The home's registry was lost or damaged, and it holds the log of what was erased: a store that is gone too may "
    "come back with what was erased from it. Links between accounts are not restored."
)
_FOREIGN = (
    "This home began anew after the backup. It gets the facts and their authors' opt-outs, "
    "but no links, shares or promotions."
)


def is_empty(runtime: Runtime, backup: Archive) -> bool:
    """Whether the home has no past of its own: it may have been set up, and no more."""
    source = runtime.catalog.source
    if runtime.catalog.names() or any(source.folder.glob("damaged/*")):
        return False
    if not runtime.registry.path.exists():
        return True
    try:
        with runtime.registry.read() as registry:
            return source.ensure().naming != backup.naming and registry.records(ERASURES).is_empty()
    except StoreError:
        return False


def knows_erasures(runtime: Runtime, backup: Archive) -> bool:
    """Whether the home's log of erasures is the unbroken one of the home that the backup was made of."""
    source = runtime.catalog.source
    try:
        naming = keys.naming if (keys := source.load()) else None
    except StoreError:
        keys, naming = Keys(source.masters() or backup.own_masters, backup.naming), backup.naming
    sound = keys is not None and runtime.registry.path.exists() and not repair.fault_of(runtime.registry.path, keys)
    return sound and naming == backup.naming and not runtime.catalog.set_aside("registry")


def mend_keys(runtime: Runtime, backup: Archive) -> list[str]:
    """Put back a lost master key or naming.key, once the home's own files prove the backup's to be the right one."""
    source = runtime.catalog.source
    try:
        source.ensure()
    except StoreError as error:
        masters, paths = source.masters(), key_rotation.sealed_files(runtime)
        keys = Keys(masters or backup.own_masters, backup.naming)
        proof = [path for path in paths if path != runtime.registry.path] or paths
        if error.code not in {"key_missing", "wrong_key"} or not keys.masters:
            raise
        if proof and all(repair.fault_of(path, keys) for path in proof):
            raise
        with os_errors_as_store_errors("the key"):
            if source.naming_path.exists() and keys.unwrap(source.naming_path.read_bytes()) is None:
                files.set_aside(source.naming_path, source, runtime.now)
            with source.lock():
                write_atomically(source.naming_path, keys.wrap(keys.naming))
                if not masters:
                    source.save_masters(keys.masters)
        return ["The home's key was put back from the backup."]
    return []


def restore_registry(runtime: Runtime, backup: Archive, failed: dict[str, str], *, fresh: bool) -> list[str]:
    """Returns notes for the operator. If the backup's registry is unreadable, the stores can do without it."""
    source, path = runtime.catalog.source, runtime.registry.path
    if fresh:
        _take_naming(runtime, backup)
    keys = source.ensure()
    notes = [] if keys.naming == backup.naming else [_FOREIGN]
    if path.exists() and (fault := repair.fault_of(path, keys)):
        if fault.code != "damaged":
            raise fault
        notes.append(f"The registry was damaged. {repair.set_aside(runtime, path)}")
    lost = not fresh and not path.exists()
    for member in (member for member in backup.manifest.members if member.scope is None):
        with ExitStack() as stack:
            try:
                database = stack.enter_context(backup.open(member))
            except StoreError:
                failed["registry"] = "The backup's copy cannot be read, so its opt-outs, links and promotions stay out."
                continue
            theirs = RecordStore(database, runtime.now)
            if not path.exists() and keys.naming == backup.naming:
                if lost:
                    theirs.records(LINKS).clear()
                with files.drafted(database, source) as new:
                    files.put_in_place(new, path, source)
            _add_revocations(runtime, theirs)
    if lost or runtime.catalog.set_aside("registry"):
        _reindex(runtime, keys)
        notes.append(_LOST)
    return notes


def _take_naming(runtime: Runtime, backup: Archive) -> None:
    """The backup's registry knows stores and people by their names under the backup's secret."""
    source = runtime.catalog.source
    with os_errors_as_store_errors("the key"), source.lock():
        keys = source.ensure()
        if keys.naming != backup.naming and not runtime.catalog.names():
            runtime.registry.path.unlink(missing_ok=True)
            write_atomically(source.naming_path, keys.wrap(backup.naming))


def _add_revocations(runtime: Runtime, theirs: RecordStore) -> None:
    """The live registry rules. It only learns of erasures, moves and opt-outs that it cannot have seen."""
    with runtime.registry.write() as ours:
        for entry in theirs.records(ERASURES):
            if find_erasure(ours, entry.kind, entry.subject) is None:
                log_erasure(ours, entry)
        if files.lineage(ours.database) == files.lineage(theirs.database):
            return
        recovery.reclaim(runtime.promotion, ours, theirs)
        for move in theirs.records(MOVES):
            if move.done and ours.records(MOVES).get(move.id) is None:
                ours.records(MOVES).put(move.id, move)
        for choice in theirs.records(OPT_OUTS):
            if ours.records(OPT_OUTS).get(choice.subject) is None:
                ours.records(OPT_OUTS).put(choice.subject, choice)


def carry_opt_outs(runtime: Runtime, backup: Archive, people: Iterable[Person]) -> None:
    """An opt-out names its person under the backup's secret. Where this home has another, name them anew."""
    keys, theirs = runtime.catalog.source.ensure(), Keys((), backup.naming)
    if keys.naming == theirs.naming:
        return
    with runtime.registry.write() as registry:
        choices = registry.records(OPT_OUTS)
        for scope in map(Scope.private, people):
            if (choice := choices.get(theirs.name(scope))) and not choices.get(keys.name(scope)):
                choices.put(keys.name(scope), replace(choice, subject=keys.name(scope)))


def _reindex(runtime: Runtime, keys: Keys) -> None:
    for name in runtime.catalog.names():
        with suppress(StoreError):  # a damaged one is dealt with in its turn
            repair.reenrol(runtime, runtime.catalog.summary(name, keys=keys).scope)
