"""Taking a damaged or misplaced file out of service, and rebuilding what can be. Nothing here deletes a file."""

from contextlib import suppress
from pathlib import Path

from ...promotion.publish import recovery
from ...scopes.caller import Person
from ...scopes.errors import StoreError
from ...scopes.keys import Keys
from ...scopes.scope import Grant, Scope
from ...store import backlog
from ...store.copies import Copy
from ...store.fact import Fact
from ...store.maintenance import NothingLeft, rightful_name
from ...store.membership import MEMBERS, PRESENCE
from ...store.registry import REGISTRY
from ...store.store import ERASED, Store
from ..core import audit, erasure_replay, pending_moves, shared_copies
from ..core.runtime import Runtime

# The record types whose records are never tied to a fact, or hold no text.
_UNTIED = frozenset(
    {"tombstone", "buried", "ring", "erased", "member", "audit", "entity tombstone", "ground", "opt_out"}
)
_FEWEST_SKIPPED = 1000
_UNTOUCHED = "It was left in place."


def known_scopes(runtime: Runtime) -> dict[str, Scope]:
    """Return, by store name, each scope in which the registry knows an author.

    A damaged store cannot report its own scope.
    """
    try:
        with runtime.registry.read() as registry:
            scopes = set(registry.records(PRESENCE))
    except StoreError:
        return {}
    keys = runtime.catalog.keyring.load()
    return {keys.name(scope): scope for scope in scopes} if keys else {}


def in_memory(runtime: Runtime, copy: Copy, scope: Scope) -> Store:
    """Return a copy as a store whose index is up to date."""
    store = copy.as_store(runtime.now, scope)
    if store.needs_reindex:
        store.rebuild_index()
    return store


def skip_ids(store: Store) -> None:
    """Leave a wide gap in the ids: those that a lost store gave out are unknown, and transcripts still hold them."""
    store.reserve(store.state.next_id + min(max(_FEWEST_SKIPPED, store.state.next_id), 1000 * _FEWEST_SKIPPED))


def salvage(runtime: Runtime, name: str, scope: Scope | None = None, *, even_if_lost: bool = True) -> str:
    """Set a damaged store aside, replace it with what can be read from it, and return a message on the outcome.

    `scope` is used if the store's own record of its scope is unreadable. Without `even_if_lost`, a scope's store that
    can be neither read nor kept as a file stays where it is.
    """
    maintenance, keys = runtime.catalog.maintenance, runtime.catalog.keyring.ensure()
    if not maintenance.exists(name):
        return _UNTOUCHED
    with maintenance.repairing(name, runtime.now) as take_out:
        fault = maintenance.fault_of(name, keys)
        if fault is None or fault.code != "damaged":
            return _UNTOUCHED
        try:
            with maintenance.salvaged(name, keys, scope, _UNTIED) as (repaired, facts):
                outcome = _rebuild(runtime, repaired, facts)
                successor = maintenance.image_of(repaired)
        except NothingLeft:
            if not (even_if_lost or maintenance.files or name == REGISTRY):
                return f"Nothing in it can be read. {_UNTOUCHED} Restore a backup, or destroy the store."
            outcome, successor = "Nothing in it could be read", None
        if name == REGISTRY:
            runtime.registry.standby.mark_lost()
        kept = _fate(take_out(successor))
    if name == REGISTRY:
        return f"{outcome}. {kept}."
    audit.note_event(runtime, "set_aside", scope=scope)
    message = f"{outcome}. {kept}; `bulkhead restore` brings back what a backup has."
    with suppress(StoreError):
        if unsupported := recovery.count_unsupported(runtime.promotion, name):
            exists = maintenance.exists(name)
            fate = "The next nightly run retracts them" if exists else "They stay until its chat stores something new"
            message += f" {unsupported} promoted entries rest on what was lost. {fate}, unless it is restored first."
    return message


def give_up_registry(runtime: Runtime) -> str:
    """Set aside a registry that no key opens, so that it can be rebuilt."""
    runtime.registry.standby.mark_lost()
    with runtime.catalog.maintenance.repairing(REGISTRY, runtime.now) as take_out:
        return f"{_fate(take_out(None))}."


def _fate(kept: Path | None) -> str:
    return f"The file is kept as {kept}" if kept else "Its unreadable rows are deleted"


def _rebuild(runtime: Runtime, repaired: Copy, facts: list[Fact]) -> str:
    if (scope := repaired.scope) is None:
        return "Its readable records were saved"
    store = in_memory(runtime, repaired, scope)
    for fact in facts:
        store.put(fact)
    store.rebuild_index()
    if not runtime.registry.is_lost():  # its rebuild needs this store first; `doctor` compares the two afterwards
        erasure_replay.erase_logged(runtime, store)
    if not repaired.has_state:
        skip_ids(store)
    for person in store.people:
        store.records(MEMBERS).put(person.key, person, owner=person)
    if not store.records(ERASED).is_empty():
        store.mark_unsettled()
    store.finish()
    return f"{store.count()} fact(s) were saved from it"


def put_back(runtime: Runtime, name: str) -> str:
    """Rename a misplaced store to its correct name. After a swap, also rename the store that has that name."""
    maintenance, keys = runtime.catalog.maintenance, runtime.catalog.keyring.ensure()
    if not maintenance.exists(name) or (correct_name := _correct_name(runtime, name, keys)) == name:
        return "It is back in its place."
    if not (files := maintenance.files):
        return f"{_UNTOUCHED} Its rows were edited in the database: undo that, or restore the database."
    if _is_gone_on_purpose(runtime, name, keys) or (
        maintenance.exists(correct_name) and _correct_name(runtime, correct_name, keys) == correct_name
    ):
        with files.frozen(name):
            kept = files.set_aside(name, runtime.now)
        return f"Its store has an intact file, or was erased or moved, so this copy is kept as {kept}."
    if maintenance.exists(correct_name):
        parked = f"parked-{correct_name}"
        files.rename(correct_name, parked)
        files.rename(name, correct_name)
        return put_back(runtime, parked)
    files.rename(name, correct_name)
    return "It is back in its place."


def _is_gone_on_purpose(runtime: Runtime, name: str, keys: Keys) -> bool:
    """Return whether this is a copy of a store that was erased or moved, and in which nobody has written since."""
    scope = runtime.catalog.maintenance.whose(name, keys)
    if scope is None or keys.name(scope) in known_scopes(runtime):
        return False
    with suppress(StoreError):  # the registry may be the other half of a swap
        with runtime.registry.read() as registry:
            destroyed = erasure_replay.Since(registry, keys, ()).destroyed(scope)
        return destroyed or any(move.done and move.old == scope for move in pending_moves.logged(runtime))
    return False


def _correct_name(runtime: Runtime, name: str, keys: Keys) -> str:
    return rightful_name(runtime.catalog.maintenance.whose(name, keys), keys)


def recorded_copies(runtime: Runtime) -> set[str]:
    """Return the uids of the shared copies that the registry knows."""
    with runtime.registry.read() as registry:
        return {share.id for shares in registry.records(shared_copies.SHARES) for share in shares}


def reattach_copies(runtime: Runtime, scope: Scope) -> None:
    """Record again each shared copy whose original is found. Withdraw the others, which no forget would reach."""
    with runtime.catalog.read(Grant(scope)) as store:
        shared = [fact for fact in store.facts(closed=True) if fact.is_shared_copy]
    recorded, orphans = recorded_copies(runtime), []
    for copy in (fact for fact in shared if fact.uid not in recorded):
        owner = copy.versions[0].author
        if owner and (found := _find_original(runtime, owner, copy.text)):
            share = shared_copies.Share(copy.uid, owner, *found, scope, copy.id, copy.created_at)
            with runtime.registry.write() as registry:
                shared_copies.save(registry, share.source, (*shared_copies.shares_from(registry, share.source), share))
            if _find_original(runtime, owner, copy.text) == found:  # or it was forgotten just before the record
                continue
        orphans.append(copy.id)
    with runtime.catalog.write(Grant(scope, write=True), create=False) as store:
        store.erase(store.get_many(orphans), add_tombstone=False)


def _find_original(runtime: Runtime, owner: Person, text: str) -> tuple[Scope, str] | None:
    for scope in dict.fromkeys((Scope.private(owner), *backlog.scopes_with(runtime.catalog, owner))):
        with suppress(StoreError), runtime.catalog.read(Grant(scope)) as store:
            for fact in store.with_text(text) if store.state.audience == "direct" else ():
                if fact.live and fact.text == text and not fact.is_shared_copy:
                    return scope, store.ref(fact)
    return None
