"""Moving a store to another scope, as when a chat's id changes, and merging it with what is there.

The move is logged first, the old file is deleted last, and each step between can be repeated.
"""

import hashlib
import secrets
from dataclasses import dataclass, replace

from ...promotion.publish.moves import copy_records, follow_move
from ...scopes.caller import Audience, Caller
from ...scopes.errors import InputError
from ...scopes.scope import Grant, Scope
from ...scopes.selector import Selector
from ...store import names
from ...store.fact import Fact
from ...store.ingestion import FORGOTTEN, Ingested, Item, contents, ingest
from ...store.membership import MEMBERS, drop_presence
from ...store.records import RecordStore
from ...store.registry import Erasure, find_erasure, log_erasure
from ...store.store import ERASED, Store
from ..config.settings import Settings
from ..core import audit, erasure_replay, limits, shared_copies
from ..core.pending_moves import MOVES, Move, pending
from ..core.propagation import propagate
from ..core.runtime import Runtime
from ..host.saved_callers import JOBS
from ..people import erasure, optout
from .lock import operations_lock

_MOST_ROUNDS = 3


@dataclass
class Moved:
    """The counts and problems that result from a move."""

    facts: int = 0
    merged: int = 0  # of those: kept as copies of a fact with the same text
    forgotten: int = 0  # left behind, because the new store has forgotten them
    problems: tuple[str, ...] = ()


def move(runtime: Runtime, old: Scope, new: Scope) -> Moved:
    """Move a store to another scope, or finish the same move if it was interrupted."""
    with operations_lock(runtime):
        unfinished = {(each.old, each.new): each for each in pending(runtime)}
        logged_move = unfinished.pop((old, new), None)
        if any({old, new} & set(ends) for ends in unfinished):
            raise InputError("busy", "An earlier move of that store is unfinished. Run `bulkhead doctor --fix` first.")
        if logged_move is None:
            _ensure_possible(runtime, old, new)
            logged_move = Move(secrets.token_hex(8), old, new)
            with runtime.registry.write() as registry:
                registry.records(MOVES).put(logged_move.id, logged_move)
        return finish(runtime, logged_move)


def resume(runtime: Runtime, unfinished: Move) -> None:
    """Finish an interrupted move, if it is still pending."""
    with operations_lock(runtime):
        if unfinished in pending(runtime):
            finish(runtime, unfinished)


def finish(runtime: Runtime, logged_move: Move) -> Moved:
    """Carry out a logged move. The caller must hold the operations lock."""
    moved = Moved()
    for _ in range(_MOST_ROUNDS):  # a write that comes just after the deletion makes a new file
        if runtime.catalog.name(logged_move.old):
            _move_store(runtime, logged_move, moved)
    _move_set_aside(runtime, logged_move)
    # An entry that still has a source in the old store belongs to a fact that was not moved.
    moved.problems = propagate(runtime, logged_move.old).problems + propagate(runtime, logged_move.new).problems
    with runtime.registry.write() as registry:
        registry.records(MOVES).put(logged_move.id, replace(logged_move, done=True))
    erasure.resume(runtime)  # one that is under way may have looked for these facts in the old place
    audit.note_event(runtime, "move", scope=logged_move.new)
    return moved


def ensure_distinct(old: Scope, new: Scope) -> None:
    """Refuse to move a store onto itself."""
    if old == new:
        raise InputError("bad_argument", "Those are the same store.")


def _ensure_possible(runtime: Runtime, old: Scope, new: Scope) -> None:
    ensure_distinct(old, new)
    with runtime.catalog.read(Grant(old)) as source:
        count = source.count()
        list(contents(source))  # damage must refuse the move now, and not leave it half begun
    with runtime.catalog.read(Grant(new)) as target:
        limits.ensure_room(target, runtime.settings.limits, count)


def _move_store(runtime: Runtime, logged_move: Move, moved: Moved) -> None:
    """Copy the old store into the new one, and delete it.

    The old store stays locked from the copy to its deletion, so every acknowledged write is in the copy.
    """
    with runtime.catalog.write(Grant(logged_move.old, write=True), create=False) as source:
        with runtime.catalog.write(Grant(logged_move.new, write=True)) as target:
            ingested = _merge_contents(runtime, source, target)
            refs = refs_after(source, target, ingested)
            copy_records(source, target, refs, ingested.ids)
            _copy_audit(source, target, ingested)
            names.copy(source, target)
            target.mark_unsettled()
        follow_move(runtime.promotion, logged_move.old, logged_move.new, refs)
        with runtime.registry.write() as registry:
            shared_copies.follow_move(registry, logged_move.old, logged_move.new, refs, ingested.ids)
            optout.follow_move(registry, logged_move.old, logged_move.new)
            _rebind_jobs(registry, logged_move.old, logged_move.new)
            for fact in source.get_many(each.fact_id for each in ingested.skipped if each.reason == FORGOTTEN):
                log_erasure(registry, Erasure("fact", fact.uid, runtime.now))
            for person in source.records(MEMBERS):
                drop_presence(registry, person, logged_move.old)
        runtime.catalog.unlink(source)
    follow_move(
        runtime.promotion, logged_move.old, logged_move.new, refs
    )  # a nightly run may have promoted from it meanwhile
    moved.facts += len(ingested.ids)
    moved.merged += ingested.merged
    moved.forgotten += sum(skipped.reason == FORGOTTEN for skipped in ingested.skipped)


def _merge_contents(runtime: Runtime, source: Store, target: Store) -> Ingested:
    """Add the source's contents to the target.

    After a crash, both stores had the facts for a while. A forget or an edit in either one is kept.
    """
    unlogged = {*source.records(ERASED), *target.records(ERASED)}
    with runtime.registry.write() as registry:
        for uid in unlogged:
            log_erasure(registry, Erasure("fact", uid, runtime.now))
    erasure_replay.erase_logged(runtime, target)
    with runtime.registry.read() as registry:
        gone = {fact.uid for fact in source.facts(closed=True) if find_erasure(registry, "fact", fact.uid)}
    items = [item for item in contents(source) if not (isinstance(item, Fact) and item.uid in gone)]
    ingested = ingest(target, items, runtime.day(), journal_days=runtime.settings.chat_stores.journal_days)
    forks: list[Item] = [
        replace(fact, id=-1 - fact.id, uid=hashlib.sha256(source.ref(fact).encode()).hexdigest()[:16], merged_from=())
        for fact in source.get_many(ingested.ids)
        if fact.text
        not in {
            version.text for moved_fact in target.get_many([ingested.ids[fact.id]]) for version in moved_fact.versions
        }
    ]
    if forks:
        ingest(target, forks, runtime.day())
    return ingested


def refs_after(source: Store, target: Store, ingested: Ingested) -> dict[str, str]:
    """Map each live fact's old ref to its new one. A fact whose text differs in the target is left out."""
    refs = {}
    for fact in source.facts():
        moved_fact = target.current(ref) if (ref := ingested.ref(target, fact.id)) else None
        if ref and moved_fact and (moved_fact.uid != fact.uid or moved_fact.text == fact.text):
            refs[source.ref(fact)] = ref
    return refs


def _move_set_aside(runtime: Runtime, logged_move: Move) -> None:
    """Reassign the old store's damaged files to the new one.

    A forget cannot reach these files, but finds them by name and reports them.
    """
    if files := runtime.catalog.maintenance.files:
        files.move_kept(runtime.catalog.name_of(logged_move.old), runtime.catalog.name_of(logged_move.new))


def _copy_audit(source: Store, target: Store, ingested: Ingested) -> None:
    for kind in (audit.AUDIT, audit.LASTING):
        for position, entry in source.records(kind).scan():
            carried = replace(entry, facts=tuple(ingested.ids[each] for each in entry.facts if each in ingested.ids))
            target.records(kind).put(f"{source.name} {position} {entry.at}", carried, owner=entry.person)


def _rebind_jobs(registry: RecordStore, old: Scope, new: Scope) -> None:
    """Point the scheduled jobs made in the old chat at the new one, so that they keep their memory."""
    for saved in list(registry.records(JOBS)) if old.chat and new.chat else ():
        if _is_in(saved.caller, old):
            thread = new.thread if old.thread or new.thread else saved.caller.thread_id
            caller = replace(saved.caller, platform=new.platform or "", workspace=new.workspace, chat_id=new.chat)
            caller = replace(caller, thread_id=thread)
            registry.records(JOBS).put(saved.id, replace(saved, caller=caller), owner=caller.person)


def _is_in(caller: Caller, scope: Scope) -> bool:
    there = scope.place
    same_chat = (caller.platform, caller.workspace, caller.chat_id) == (there.platform, there.workspace, there.chat_id)
    return same_chat and there.thread_id in (None, caller.thread_id) and scope.person in (None, caller.author_id)


def list_warnings(settings: Settings, old: Scope, audience: Audience | None, new: Scope, *, merges: bool) -> list[str]:
    """Return the warnings to show before a move: a wider audience, and settings that still name the old id."""
    notes = []
    narrow = audience == "direct" or old.kind in {"person", "member", "thread", "profile", "project"}
    if new.kind in {"room", "space", "profile"} or (narrow and (old.kind, old.person) != (new.kind, new.person)):
        other = "another" if old.kind == new.kind else "a"
        notes.append(f"This widens the audience: facts of a {old.kind} store become those of {other} {new.kind} store.")
    elif merges or audience == "direct":
        notes.append("This widens the audience, unless the new chat has the same members as the old.")
    was, will_be = (settings.chat_stores.promotes(scope, audience) for scope in (old, new))
    if will_be and not was:
        notes.append("The new store is promoted, so these facts can reach the shared memory, which every chat sees.")
    if was and not will_be:
        notes.append("Add the new store to promote_from, or nothing more is promoted from it.")
    named = {
        "routes": [selector for route in settings.routes for selector in route.match],
        "promote_from": [selector for listing in settings.chat_stores.promote_from for selector in listing.match],
        "preferences_from": settings.chat_stores.preferences_from,
        "owners": settings.owners,
    }
    if stale := [
        key for key, selectors in named.items() if any(_names_old_scope(each, old, new) for each in selectors)
    ]:
        notes.append(f"The settings still name the old id, under {' and '.join(stale)}. They are not changed.")
    return notes


def _names_old_scope(selector: Selector, old: Scope, new: Scope) -> bool:
    def fits(scope: Scope) -> bool:
        return (selector.platform, selector.chat or selector.person) == (scope.platform, scope.chat or scope.person)

    return selector.named == old if selector.named else fits(old) and not fits(new)
