"""What a restore needs before any store: keys that fit, and a registry whose log can be replayed."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace

from ....promotion.publish import recovery
from ....scopes.caller import Person
from ....scopes.errors import StoreError
from ....scopes.files import reporting, write_atomically
from ....scopes.keys import Keys
from ....scopes.scope import Scope
from ....store.backends.sqlite import files
from ....store.records import Shelves
from ....store.registry import ERASURES, find_erasure, log_erasure
from ...core.opt_outs import OPT_OUTS
from ...core.pending_moves import MOVES
from ...core.runtime import Site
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


def is_empty(site: Site, backup: Archive) -> bool:
    """Whether the home has no past of its own: it may have been set up, and no more."""
    source = site.catalog.source
    if site.catalog.names() or any(source.folder.glob("damaged/*")):
        return False
    if not site.registry.path.exists():
        return True
    try:
        with site.registry.read() as registry:
            return source.ensure().naming != backup.naming and registry.records(ERASURES).is_empty()
    except StoreError:
        return False


def knows_erasures(site: Site, backup: Archive) -> bool:
    """Whether the home's log of erasures is the unbroken one of the home that the backup was made of."""
    source = site.catalog.source
    try:
        naming = keys.naming if (keys := source.load()) else None
    except StoreError:
        keys, naming = Keys(source.masters() or backup.own_masters, backup.naming), backup.naming
    sound = keys is not None and site.registry.path.exists() and not repair.fault_of(site.registry.path, keys)
    return sound and naming == backup.naming and not site.catalog.set_aside("registry")


def mend_keys(site: Site, backup: Archive) -> list[str]:
    """Put back a lost master key or naming.key, once the home's own files prove the backup's to be the right one."""
    source = site.catalog.source
    try:
        source.ensure()
    except StoreError as error:
        masters, paths = source.masters(), key_rotation.sealed_files(site)
        keys = Keys(masters or backup.own_masters, backup.naming)
        proof = [path for path in paths if path != site.registry.path] or paths
        if error.code not in {"key_missing", "wrong_key"} or not keys.masters:
            raise
        if proof and all(repair.fault_of(path, keys) for path in proof):
            raise
        with reporting("the key"):
            if source.naming_path.exists() and keys.unwrap(source.naming_path.read_bytes()) is None:
                files.set_aside(source.naming_path, source, site.now)
            with source.lock():
                write_atomically(source.naming_path, keys.wrap(keys.naming))
                if not masters:
                    source.save_masters(keys.masters)
        return ["The home's key was put back from the backup."]
    return []


def restore_registry(site: Site, backup: Archive, failed: dict[str, str], *, fresh: bool) -> list[str]:
    """Returns notes for the operator. If the backup's registry is unreadable, the stores can do without it."""
    source, path = site.catalog.source, site.registry.path
    if fresh:
        _take_naming(site, backup)
    keys = source.ensure()
    notes = [] if keys.naming == backup.naming else [_FOREIGN]
    if path.exists() and (fault := repair.fault_of(path, keys)):
        if fault.code != "damaged":
            raise fault
        notes.append(f"The registry was damaged. {repair.set_aside(site, path)}")
    lost = not fresh and not path.exists()
    for member in (member for member in backup.manifest.members if member.scope is None):
        with ExitStack() as stack:
            try:
                database = stack.enter_context(backup.open(member))
            except StoreError:
                failed["registry"] = "The backup's copy cannot be read, so its opt-outs, links and promotions stay out."
                continue
            theirs = Shelves(database, site.now)
            if not path.exists() and keys.naming == backup.naming:
                if lost:
                    theirs.records(LINKS).clear()
                with files.drafted(database, source) as new:
                    files.put_in_place(new, path, source)
            _add_revocations(site, theirs)
    if lost or site.catalog.set_aside("registry"):
        _reindex(site, keys)
        notes.append(_LOST)
    return notes


def _take_naming(site: Site, backup: Archive) -> None:
    """The backup's registry knows stores and people by their names under the backup's secret."""
    source = site.catalog.source
    with reporting("the key"), source.lock():
        keys = source.ensure()
        if keys.naming != backup.naming and not site.catalog.names():
            site.registry.path.unlink(missing_ok=True)
            write_atomically(source.naming_path, keys.wrap(backup.naming))


def _add_revocations(site: Site, theirs: Shelves) -> None:
    """The live registry rules. It only learns of erasures, moves and opt-outs that it cannot have seen."""
    with site.registry.write() as ours:
        for entry in theirs.records(ERASURES):
            if find_erasure(ours, entry.kind, entry.subject) is None:
                log_erasure(ours, entry)
        if files.lineage(ours.database) == files.lineage(theirs.database):
            return
        recovery.reclaim(site.shared, ours, theirs)
        for move in theirs.records(MOVES):
            if move.done and ours.records(MOVES).get(move.id) is None:
                ours.records(MOVES).put(move.id, move)
        for choice in theirs.records(OPT_OUTS):
            if ours.records(OPT_OUTS).get(choice.subject) is None:
                ours.records(OPT_OUTS).put(choice.subject, choice)


def carry_opt_outs(site: Site, backup: Archive, people: Iterable[Person]) -> None:
    """An opt-out names its person under the backup's secret. Where this home has another, name them anew."""
    keys, theirs = site.catalog.source.ensure(), Keys((), backup.naming)
    if keys.naming == theirs.naming:
        return
    with site.registry.write() as registry:
        choices = registry.records(OPT_OUTS)
        for scope in map(Scope.private, people):
            if (choice := choices.get(theirs.name(scope))) and not choices.get(keys.name(scope)):
                choices.put(keys.name(scope), replace(choice, subject=keys.name(scope)))


def _reindex(site: Site, keys: Keys) -> None:
    for name in site.catalog.names():
        with suppress(StoreError):  # a damaged one is dealt with in its turn
            repair.reenrol(site, site.catalog.tally(name, keys=keys).scope)
