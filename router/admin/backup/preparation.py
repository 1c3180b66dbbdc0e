"""What a restore needs before any store: keys that fit, and a registry whose log can be replayed."""

from collections.abc import Collection, Iterable
from contextlib import ExitStack
from dataclasses import replace

from ....promotion.publish import recovery
from ....scopes.caller import Person
from ....scopes.errors import StoreError
from ....scopes.keys import Keys
from ....scopes.scope import Scope
from ....store.records import RecordStore
from ....store.registry import ERASURES, REGISTRY
from ...core.opt_outs import OPT_OUTS
from ...core.pending_moves import MOVES
from ...core.runtime import Runtime
from .. import registry_rebuild, repair
from .archive import Archive
from .catching_up import CatchUp

LOST = (
    "The home's registry was lost or damaged, and it holds the log of what was erased: a store that is gone too may "
    "come back with what was erased from it."
)
_FOREIGN = (
    "The backup is another home's, or this one was started again from empty since. This home gets the facts and "
    "their authors' opt-outs, but no links, shares or promotions."
)


def is_empty(runtime: Runtime, backup: Archive) -> bool:
    """Tell whether the home has no past of its own: it may have been set up, and no more."""
    files = runtime.catalog.maintenance.files
    if runtime.catalog.names() or (files and files.has_kept()):
        return False
    if not runtime.registry.exists():
        return not runtime.registry.standby.exists()
    try:
        with runtime.registry.read() as registry:
            return runtime.catalog.keyring.ensure().naming != backup.naming and registry.records(ERASURES).is_empty()
    except StoreError:
        return False


def knows_erasures(runtime: Runtime, backup: Archive) -> bool:
    """Tell whether the home's log of erasures is the unbroken one of the home that the backup was made of."""
    catalog = runtime.catalog
    try:
        naming = keys.naming if (keys := catalog.keyring.load()) else None
    except StoreError:
        keys, naming = Keys(catalog.keyring.masters() or backup.own_masters, backup.naming), backup.naming
    if keys is None or not runtime.registry.exists():
        return False
    fault = catalog.maintenance.fault_of(REGISTRY, keys)
    sound = fault is None or fault.code not in {"damaged", "misplaced"}  # for a missing key, the restore is refused
    return sound and not runtime.registry.is_lost() and naming == backup.naming and not catalog.set_aside(REGISTRY)


def fix_keys(runtime: Runtime, backup: Archive) -> list[str]:
    """Put back a lost master key or naming.key, once the home's own stores prove the backup's to be the right one."""
    keyring, maintenance = runtime.catalog.keyring, runtime.catalog.maintenance
    try:
        keyring.ensure()
    except StoreError as error:
        keys = Keys(keyring.masters() or backup.own_masters, backup.naming)
        proof = runtime.catalog.names() or maintenance.names()
        if error.code not in {"key_missing", "wrong_key"} or not keys.masters:
            raise
        if proof and all(maintenance.fault_of(name, keys) for name in proof):
            advice = "The backup's key does not open this home either. Put back the home's newest key, or restore"
            raise StoreError(error.code, f"{error} {advice} into an empty home.") from None
        keyring.put_back(keys, runtime.now)
        return ["The home's key was put back from the backup."]
    return []


def clear_the_way(runtime: Runtime, backup: Archive, *, fresh: bool) -> list[str]:
    """Give an empty home the backup's names, set a damaged registry aside, and return notes for the operator."""
    keyring, maintenance = runtime.catalog.keyring, runtime.catalog.maintenance
    if fresh:  # the backup's registry knows stores and people by their names under the backup's secret
        keyring.adopt_naming(backup.naming)
    keys = keyring.ensure()
    notes = [] if keys.naming == backup.naming else [_FOREIGN]
    if runtime.registry.exists() and (fault := maintenance.fault_of(REGISTRY, keys)):
        if fault.code != "damaged":
            raise fault
        notes.append(f"The registry was damaged. {repair.salvage(runtime, REGISTRY)}")
    return notes


def restore_registry(runtime: Runtime, backup: Archive, failed: dict[str, str], *, lost: bool) -> int:
    """Bring back the registry if there is none, or else add to it. If its copy is unreadable, the stores do without.

    Return how many revocations the home had missed. One whose registry is `lost` lacks only the log of them.
    """
    replayed = 0
    for member in (member for member in backup.manifest.members if member.scope is None):
        with ExitStack() as stack:
            try:
                copy = stack.enter_context(backup.open(member))
            except StoreError:
                failed["registry"] = "The backup's copy cannot be read, so its opt-outs, links and promotions stay out."
                continue
            if not runtime.registry.exists() and runtime.catalog.keyring.ensure().naming == backup.naming:
                runtime.catalog.maintenance.install(REGISTRY, copy)
            theirs = copy.as_records(runtime.now)
            catch_up = CatchUp(runtime, theirs, backup.manifest)
            if not lost:
                catch_up.run()
            _add_revocations(runtime, theirs, sparing=catch_up.failed)
            replayed += catch_up.replayed
            failed |= catch_up.failed
    return replayed


def _add_revocations(runtime: Runtime, theirs: RecordStore, sparing: Collection[str]) -> None:
    """The live registry rules. It only learns of erasures, moves and opt-outs that it cannot have seen."""
    with runtime.registry.write() as ours:
        registry_rebuild.add_erasures(ours, theirs, sparing)
        if ours.is_copy_of(theirs):
            return
        recovery.reclaim(runtime.promotion, ours, theirs)
        for move in theirs.records(MOVES):
            if move.done and ours.records(MOVES).get(move.id) is None:
                ours.records(MOVES).put(move.id, move)
        for choice in theirs.records(OPT_OUTS):
            if ours.records(OPT_OUTS).get(choice.subject) is None:
                ours.records(OPT_OUTS).put(choice.subject, choice)


def carry_opt_outs(runtime: Runtime, backup: Archive, people: Iterable[Person]) -> None:
    """Name these people's opt-outs anew, if this home's naming secret is not the backup's."""
    keys, theirs = runtime.catalog.keyring.ensure(), Keys((), backup.naming)
    if keys.naming == theirs.naming:
        return
    with runtime.registry.write() as registry:
        choices = registry.records(OPT_OUTS)
        for scope in map(Scope.private, people):
            if (choice := choices.get(theirs.name(scope))) and not choices.get(keys.name(scope)):
                choices.put(keys.name(scope), replace(choice, subject=keys.name(scope)))
