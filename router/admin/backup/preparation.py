"""What a restore needs before any store: keys that fit, and a registry whose log can be replayed."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace

from ....promotion.publish import recovery
from ....scopes.caller import Person
from ....scopes.errors import StoreError
from ....scopes.keys import Keys
from ....scopes.scope import Scope
from ....store.records import RecordStore
from ....store.registry import ERASURES, REGISTRY, find_erasure, log_erasure
from ...core.opt_outs import OPT_OUTS
from ...core.pending_moves import MOVES
from ...core.runtime import Runtime
from ...people.links import LINKS
from .. import repair
from .archive import Archive

_LOST = (
    "The home's registry was lost or damaged, and it holds the log of what was erased: a store that is gone too may "
    "come back with what was erased from it. Links between accounts are not restored."
)
_FOREIGN = (
    "This home was started again from empty after the backup. It gets the facts and their authors' opt-outs, "
    "but no links, shares or promotions."
)


def is_empty(runtime: Runtime, backup: Archive) -> bool:
    """Tell whether the home has no past of its own: it may have been set up, and no more."""
    files = runtime.catalog.maintenance.files
    if runtime.catalog.names() or (files and files.has_kept()):
        return False
    if not runtime.registry.exists():
        return True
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
    sound = keys is not None and runtime.registry.exists() and not catalog.maintenance.fault_of(REGISTRY, keys)
    return sound and naming == backup.naming and not catalog.set_aside(REGISTRY)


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


def restore_registry(runtime: Runtime, backup: Archive, failed: dict[str, str], *, fresh: bool) -> list[str]:
    """Bring back the registry, and return notes for the operator. If its copy is unreadable, the stores do without."""
    keyring, maintenance, registry = runtime.catalog.keyring, runtime.catalog.maintenance, runtime.registry
    if fresh:  # the backup's registry knows stores and people by their names under the backup's secret
        keyring.adopt_naming(backup.naming)
    keys = keyring.ensure()
    notes = [] if keys.naming == backup.naming else [_FOREIGN]
    if registry.exists() and (fault := maintenance.fault_of(REGISTRY, keys)):
        if fault.code != "damaged":
            raise fault
        notes.append(f"The registry was damaged. {repair.salvage(runtime, REGISTRY)}")
    lost = not fresh and not registry.exists()
    for member in (member for member in backup.manifest.members if member.scope is None):
        with ExitStack() as stack:
            try:
                copy = stack.enter_context(backup.open(member))
            except StoreError:
                failed["registry"] = "The backup's copy cannot be read, so its opt-outs, links and promotions stay out."
                continue
            theirs = copy.as_records(runtime.now)
            if not registry.exists() and keys.naming == backup.naming:
                if lost:
                    theirs.records(LINKS).clear()
                maintenance.install(REGISTRY, copy)
            _add_revocations(runtime, theirs)
    if lost or runtime.catalog.set_aside(REGISTRY):
        _reindex(runtime)
        notes.append(_LOST)
    return notes


def _add_revocations(runtime: Runtime, theirs: RecordStore) -> None:
    """The live registry rules. It only learns of erasures, moves and opt-outs that it cannot have seen."""
    with runtime.registry.write() as ours:
        for entry in theirs.records(ERASURES):
            if find_erasure(ours, entry.kind, entry.subject) is None:
                log_erasure(ours, entry)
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


def _reindex(runtime: Runtime) -> None:
    for summary in runtime.catalog.summaries():
        with suppress(StoreError):  # a damaged one is dealt with in its turn
            repair.record_members_again(runtime, summary.scope)
