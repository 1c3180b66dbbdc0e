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
    facts: int = 0
    merged: int = 0  # of those: kept as copies of a fact with the same text
    forgotten: int = 0  # left behind, because the new store has forgotten them
    problems: tuple[str, ...] = ()


def move(runtime: Runtime, old: Scope, new: Scope) -> Moved:
    with operations_lock(runtime):
        unfinished = {(each.old, each.new): each for each in pending(runtime)}
        this = unfinished.pop((old, new), None)
        if any({old, new} & set(ends) for ends in unfinished):
            raise InputError("busy", "An earlier move of that store is unfinished. Run `bulkhead doctor --fix` first.")
        if this is None:
            _ensure_possible(runtime, old, new)
            this = Move(secrets.token_hex(8), old, new)
            with runtime.registry.write() as registry:
                registry.records(MOVES).put(this.id, this)
        return finish(runtime, this)


def resume(runtime: Runtime, unfinished: Move) -> None:
    with operations_lock(runtime):
        if unfinished in pending(runtime):
            finish(runtime, unfinished)


def finish(runtime: Runtime, this: Move) -> Moved:
    """For a holder of the operations lock."""
    moved = Moved()
    for _ in range(_MOST_ROUNDS):  # a write that comes just after the deletion makes a new file
        if runtime.catalog.name(this.old):
            _carry(runtime, this, moved)
    _carry_set_aside(runtime, this)
    # An entry that still rests on the old store is of a fact that stayed behind.
    moved.problems = propagate(runtime, this.old).problems + propagate(runtime, this.new).problems
    with runtime.registry.write() as registry:
        registry.records(MOVES).put(this.id, replace(this, done=True))
    erasure.resume(runtime)  # one that is under way may have looked for these facts in the old place
    audit.note_event(runtime, "move", scope=this.new)
    return moved


def _ensure_possible(runtime: Runtime, old: Scope, new: Scope) -> None:
    if old == new:
        raise InputError("bad_argument", "Those are the same store.")
    with runtime.catalog.read(Grant(old)) as source:
        count = source.count()
        list(contents(source))  # damage must refuse the move now, and not leave it half begun
    with runtime.catalog.read(Grant(new)) as target:
        limits.ensure_room(target, runtime.settings.limits, count)


def _carry(runtime: Runtime, this: Move, moved: Moved) -> None:
    """The old store stays locked from the copy to its deletion, so every acknowledged write is in the copy."""
    with runtime.catalog.write(Grant(this.old, write=True), create=False) as source:
        with runtime.catalog.write(Grant(this.new, write=True)) as target:
            done = _absorb(runtime, source, target)
            refs = refs_after(source, target, done)
            copy_records(source, target, refs, done.ids)
            _carry_audit(source, target, done)
            target.mark_unsettled()
        follow_move(runtime.promotion, this.old, this.new, refs)
        with runtime.registry.write() as registry:
            shared_copies.follow_move(registry, this.old, this.new, refs, done.ids)
            optout.follow_move(registry, this.old, this.new)
            _rebind_jobs(registry, this.old, this.new)
            for fact in source.get_many(each.fact_id for each in done.skipped if each.reason == FORGOTTEN):
                log_erasure(registry, Erasure("fact", fact.uid, runtime.now))
            for person in source.records(MEMBERS):
                drop_presence(registry, person, this.old)
        runtime.catalog.unlink(source)
    follow_move(runtime.promotion, this.old, this.new, refs)  # a night may have promoted from it up to its deletion
    moved.facts += len(done.ids)
    moved.merged += done.merged
    moved.forgotten += sum(skipped.reason == FORGOTTEN for skipped in done.skipped)


def _absorb(runtime: Runtime, source: Store, target: Store) -> Ingested:
    """After a crash both stores had the facts for a while. A forget in either holds, and so does an edit."""
    unlogged = {*source.records(ERASED), *target.records(ERASED)}
    with runtime.registry.write() as registry:
        for uid in unlogged:
            log_erasure(registry, Erasure("fact", uid, runtime.now))
    erasure_replay.erase_logged(runtime, target)
    with runtime.registry.read() as registry:
        gone = {fact.uid for fact in source.facts(closed=True) if find_erasure(registry, "fact", fact.uid)}
    items = [item for item in contents(source) if not (isinstance(item, Fact) and item.uid in gone)]
    done = ingest(target, items, runtime.day(), journal_days=runtime.settings.chat_stores.journal_days)
    forks: list[Item] = [
        replace(fact, id=-1 - fact.id, uid=hashlib.sha256(source.ref(fact).encode()).hexdigest()[:16], merged_from=())
        for fact in source.get_many(done.ids)
        if fact.text not in {version.text for heir in target.get_many([done.ids[fact.id]]) for version in heir.versions}
    ]
    if forks:
        ingest(target, forks, runtime.day())
    return done


def refs_after(source: Store, target: Store, done: Ingested) -> dict[str, str]:
    """Each live fact's ref, and the one that it has now. A fact whose text differs there is no longer that fact."""
    refs = {}
    for fact in source.facts():
        heir = target.current(ref) if (ref := done.ref(target, fact.id)) else None
        if ref and heir and (heir.uid != fact.uid or heir.text == fact.text):
            refs[source.ref(fact)] = ref
    return refs


def _carry_set_aside(runtime: Runtime, this: Move) -> None:
    """A forget finds by their names the damaged files that it cannot reach, and says so."""
    if files := runtime.catalog.maintenance.files:
        files.move_kept(runtime.catalog.name_of(this.old), runtime.catalog.name_of(this.new))


def _carry_audit(source: Store, target: Store, done: Ingested) -> None:
    entries = target.records(audit.AUDIT)
    for position, entry in source.records(audit.AUDIT).scan():
        carried = replace(entry, facts=tuple(done.ids[each] for each in entry.facts if each in done.ids))
        entries.put(f"{source.name} {position} {entry.at}", carried, owner=entry.person)


def _rebind_jobs(registry: RecordStore, old: Scope, new: Scope) -> None:
    """A job that was made in the old chat keeps its memory."""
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


def cautions(settings: Settings, old: Scope, audience: Audience | None, new: Scope, *, merges: bool) -> list[str]:
    """What the operator should weigh first: a wider audience, and settings that the move leaves behind."""
    notes = []
    narrow = audience == "direct" or old.kind in {"person", "member", "thread", "profile", "project"}
    if new.kind in {"room", "space", "profile"} or (narrow and (old.kind, old.person) != (new.kind, new.person)):
        notes.append(f"This widens the audience: facts of a {old.kind} store become those of a {new.kind} store.")
    elif merges or audience == "direct":
        notes.append("This widens the audience, unless the new chat has the same members as the old.")
    was, will_be = (settings.chat_stores.promotes(scope, audience) for scope in (old, new))
    if will_be and not was:
        notes.append("The new store is promoted, so these facts can reach MEMORY.md, which every chat sees.")
    if was and not will_be:
        notes.append("Add the new store to promote_from, or nothing more is promoted from it.")
    named = {
        "routes": [selector for route in settings.routes for selector in route.match],
        "promote_from": [selector for listing in settings.chat_stores.promote_from for selector in listing.match],
        "preferences_from": settings.chat_stores.preferences_from,
        "owners": settings.owners,
    }
    if stale := [key for key, selectors in named.items() if any(_names(each, old, new) for each in selectors)]:
        notes.append(f"The settings still name the old id, under {' and '.join(stale)}. They are not changed.")
    return notes


def _names(selector: Selector, old: Scope, new: Scope) -> bool:
    def fits(scope: Scope) -> bool:
        return (selector.platform, selector.chat or selector.person) == (scope.platform, scope.chat or scope.person)

    return selector.named == old if selector.named else fits(old) and not fits(new)
