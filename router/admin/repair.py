"""Taking a damaged or misplaced file out of service, and rebuilding what can be. Nothing here deletes a file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...promotion.publish import recovery
from ...scopes.caller import Person
from ...scopes.errors import StoreError
from ...scopes.keys import Keys
from ...scopes.scope import Grant, Scope
from ...store.backends.sqlite import files
from ...store.backends.sqlite.database import Database, reading
from ...store.indexes.cache import IndexCache
from ...store.membership import MEMBERS, PRESENCE, note_presence
from ...store.store import ERASED, Store
from ..core import audit, erasure_replay, pending_moves, shared_copies
from ..core.propagation import propagate
from ..core.runtime import Runtime

# The shelves whose records are never tied to a fact, or hold no text.
_UNTIED = frozenset({"tombstone", "buried", "ring", "erased", "member", "audit", "entity tombstone", "ground"})
_FEWEST_SKIPPED = 1000


def fault_of(path: Path, keys: Keys) -> StoreError | None:
    """Why a file cannot be relied on, after a look at each of its rows."""
    try:
        with checked(path, keys):
            return None
    except StoreError as error:
        return error


@contextmanager
def checked(path: Path, keys: Keys) -> Iterator[Database]:
    with files.opened(files.read_image(path, keys), keys) as copy:
        scope = files.scope_of(copy)
        if path.stem != (keys.name(scope) if scope else "registry"):
            raise copy.error("misplaced", "was swapped or renamed")
        yield copy


def known_scopes(runtime: Runtime) -> dict[str, Scope]:
    """Whose a file is that cannot say so itself: every scope in which the registry knows of an author, by name."""
    try:
        with runtime.registry.read() as registry:
            scopes = set(registry.records(PRESENCE))
    except StoreError:
        return {}
    keys = runtime.catalog.source.load()
    return {keys.name(scope): scope for scope in scopes} if keys else {}


def in_memory(runtime: Runtime, database: Database, scope: Scope) -> Store:
    store = Store(database, runtime.now, scope, "", IndexCache())
    if store.needs_reindex:
        store.rebuild_index()
    return store


def skip_ids(store: Store) -> None:
    """The ids that a lost file gave out are unknown, and transcripts still hold them: so leave a wide gap."""
    store.reserve(store.state.next_id + min(max(_FEWEST_SKIPPED, store.state.next_id), 1000 * _FEWEST_SKIPPED))


def set_aside(runtime: Runtime, path: Path, scope: Scope | None = None) -> str:
    """Put what a damaged file still yields in its place. `scope` says whose it is if it cannot tell any more."""
    source, keys = runtime.catalog.source, runtime.catalog.source.ensure()
    with files.frozen(path):
        fault = fault_of(path, keys)
        if fault is None or fault.code != "damaged":
            return "It was left in place."
        try:
            kept, outcome = _salvage(runtime, path, scope, keys)
        except _NothingLeft:
            kept, outcome = files.set_aside(path, source, runtime.now), "Nothing in it could be read"
    audit.note_event(runtime, "set_aside", scope=scope)
    said = f"{outcome}. The file is kept as {kept}; `bulkhead restore` brings back what a backup has."
    if path == runtime.registry.path:
        said += " Until then, links, opt-outs, jobs' memory and the sources of promoted entries may be missing."
    with suppress(StoreError):
        if unsupported := recovery.unsupported(runtime.promotion, path.stem):
            fate = "The next night retracts them" if path.exists() else "They stay until its chat stores something new"
            said += f" {unsupported} promoted entries rest on what was lost. {fate}, unless it is restored first."
    return said


class _NothingLeft(Exception):
    pass


def _salvage(runtime: Runtime, path: Path, scope: Scope | None, keys: Keys) -> tuple[Path, str]:
    try:
        with files.unchecked(path, keys) as broken, suppress(StoreError):
            scope = files.scope_of(broken)
    except StoreError as error:
        raise _NothingLeft if error.code == "damaged" else error from None
    if path.stem != (keys.name(scope) if scope else "registry"):
        raise _NothingLeft
    with files.salvaged(path, keys, scope.encode() if scope else files.REGISTRY, _UNTIED) as (sound, facts):
        outcome = "Its readable records were saved"
        if scope:
            knew_ids = "state" in sound.meta
            store = in_memory(runtime, sound, scope)
            for fact in facts:
                store.put(fact)
            store.rebuild_index()
            erasure_replay.erase_logged(runtime, store)
            if not knew_ids:
                skip_ids(store)
            for person in sound.people:
                store.records(MEMBERS).put(person.key, person, owner=person)
            if not store.records(ERASED).is_empty():
                sound.raise_flag("unsettled")
            store.finish()
            outcome = f"{store.count()} fact(s) were saved from it"
        with files.drafted(sound, runtime.catalog.source) as new:
            return files.set_aside(path, runtime.catalog.source, runtime.now, new), outcome


def put_back(runtime: Runtime, path: Path) -> str:
    """Give a file its own name again, and so too the one that has taken that name, as after a swap."""
    source, keys = runtime.catalog.source, runtime.catalog.source.ensure()
    if not path.exists() or (home := _rightful(runtime, path, keys)) == path:
        return "It is back in its place."
    if _is_gone_on_purpose(runtime, path, keys) or (home.exists() and _rightful(runtime, home, keys) == home):
        with files.frozen(path):
            kept = files.set_aside(path, source, runtime.now)
        return f"Its store has a sound file, or was erased or moved, so this copy is kept as {kept}."
    if home.exists():
        parked = runtime.catalog.path(f"parked-{home.stem}")
        files.put_in_place(home, parked, source)
        files.put_in_place(path, home, source)
        return put_back(runtime, parked)
    files.put_in_place(path, home, source)
    return "It is back in its place."


def _is_gone_on_purpose(runtime: Runtime, path: Path, keys: Keys) -> bool:
    """Whether this is a copy of a store that was erased or moved, and in which nobody has written since."""
    scope = _whose(path, keys)
    if scope is None or keys.name(scope) in known_scopes(runtime):
        return False
    with suppress(StoreError):  # the registry may be the other half of a swap
        with runtime.registry.read() as registry:
            destroyed = erasure_replay.Since(registry, keys, ()).destroyed(scope)
        return destroyed or any(move.done and move.old == scope for move in pending_moves.logged(runtime))
    return False


def _whose(path: Path, keys: Keys) -> Scope | None:
    with reading(path, keys, files.WHAT) as database:
        return files.scope_of(database)


def _rightful(runtime: Runtime, path: Path, keys: Keys) -> Path:
    scope = _whose(path, keys)
    return runtime.catalog.path(keys.name(scope)) if scope else runtime.registry.path


def reenrol(runtime: Runtime, scope: Scope) -> None:
    """Tell the registry again who has written in a store."""
    with runtime.catalog.write(Grant(scope, write=True), create=False) as store, runtime.registry.write() as registry:
        for person in store.records(MEMBERS):
            note_presence(registry, person, scope)


def recorded_copies(runtime: Runtime) -> set[str]:
    with runtime.registry.read() as registry:
        return {share.id for shares in registry.records(shared_copies.SHARES) for share in shares}


def reattach_copies(runtime: Runtime, scope: Scope) -> None:
    """Record again each shared copy whose original is found. Withdraw the others, which no forget would reach."""
    with runtime.catalog.write(Grant(scope, write=True), create=False) as store:
        recorded = recorded_copies(runtime)
        for copy in [fact for fact in store.facts(closed=True) if fact.is_shared_copy and fact.uid not in recorded]:
            owner = copy.versions[0].author
            if owner and (found := _original(runtime, owner, copy.text)):
                share = shared_copies.Share(copy.uid, owner, *found, scope, copy.id, copy.created_at)
                with runtime.registry.write() as registry:
                    shared_copies.save(
                        registry, share.source, (*shared_copies.shares_from(registry, share.source), share)
                    )
            else:
                store.erase([copy], add_tombstone=False)
    propagate(runtime, scope)


def _original(runtime: Runtime, owner: Person, text: str) -> tuple[Scope, str] | None:
    with runtime.registry.read() as registry:
        scopes = [Scope.private(owner), *registry.records(PRESENCE).owned_by(owner)]
    for scope in dict.fromkeys(scopes):
        with suppress(StoreError), runtime.catalog.read(Grant(scope)) as store:
            for fact in store.with_text(text) if store.state.audience == "direct" else ():
                if fact.live and fact.text == text and not fact.is_shared_copy:
                    return scope, store.ref(fact)
    return None
