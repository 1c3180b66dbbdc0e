"""Restoring a backup: it adds what the home has lost, and takes nothing away that was written since.

Each store is checked and brought up to date with the live erasure log in memory, before anyone can see it.
"""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ....promotion.publish import recovery
from ....promotion.publish.handover import rewrite_entries
from ....promotion.publish.moves import copy_records, follow_move
from ....scopes.errors import BulkheadError, InputError, StoreError
from ....scopes.keys import Keys
from ....scopes.scope import Grant, Scope
from ....store.catalog import Marker
from ....store.copies import Copy
from ....store.fact import Fact
from ....store.ingestion import contents, ingest
from ....store.journal import JOURNAL
from ....store.membership import MEMBERS, note_presence
from ....store.records import RecordStore
from ....store.store import ERASED, Store
from ...core import audit, erasure_replay, pending_moves, shared_copies
from ...core.propagation import propagate
from ...core.runtime import Runtime
from ...people import erasure
from .. import moves, registry_rebuild, repair
from ..lock import operations_lock
from . import archive, preparation
from .archive import Archive, Member


@dataclass
class Restored:
    """Reports what a restore brought back, and what it kept out."""

    stores: int = 0  # put back whole
    merged: int = 0  # the home had them, and keeps all that it has
    facts: int = 0  # that the home lacked
    withheld: int = 0  # facts that were erased since the backup
    destroyed: int = 0  # stores that were destroyed since
    replayed: int = 0  # revocations that the backup knew and the home had missed
    notes: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # the cause, by file


def marker(runtime: Runtime) -> Marker:
    """Return the marker that is set from the start of a restore to its end."""
    return runtime.catalog.marker("restore.json")


def keys_at_hand(runtime: Runtime, given: Sequence[bytes] = ()) -> tuple[bytes, ...]:
    """Return every master key that may open a backup: those given, the home's, and its earlier ones."""
    keyring = runtime.catalog.keyring
    return (*given, *keyring.masters(), *keyring.retired())


def select(backup: Archive, only: Collection[str]) -> list[Member]:
    """Return the backup's stores whose names there begin with one of `only`, or all."""
    keys = Keys((), backup.naming)
    stores = [(keys.name(member.scope), member) for member in backup.manifest.members if member.scope]
    if any(sum(name.startswith(wanted) for name, _ in stores) != 1 for wanted in only):
        raise InputError("not_found", "The backup has no such store.")
    return [member for name, member in stores if not only or name.startswith(tuple(only))]


def restore(runtime: Runtime, backup: Archive, only: Sequence[str] = ()) -> Restored:
    """Add to the home what the backup has and it lacks, from these stores or all."""
    done, members = Restored(), select(backup, only)
    with operations_lock(runtime):
        earlier = _unfinished(runtime)
        this = {"backup": str(backup.path), "made_at": backup.manifest.made_at, "only": list(only)}
        fresh = preparation.is_empty(runtime, backup) or earlier == this | {"fresh": True}
        done.notes += preparation.fix_keys(runtime, backup)
        marker(runtime).set(json.dumps(this | {"fresh": fresh}).encode())
        done.notes += preparation.clear_the_way(runtime, backup, fresh=fresh)
        # A lost registry is finished last, from the stores as they are once they are restored.
        home, lost = runtime, runtime.registry.is_lost()
        from_copy = lost and registry_rebuild.begin(home)
        runtime = registry_rebuild.with_lost_registry(home) if lost else home
        done.replayed = preparation.restore_registry(runtime, backup, done.failed, lost=lost)
        finished = [
            move for move in pending_moves.logged(runtime) if move.done and move.id not in backup.manifest.known
        ]
        work = _Work(runtime, backup, done, fresh)
        # Stores that others were moved into go first, so that their tombstones judge what follows.
        routes = sorted(((_route(member.scope, finished), member) for member in members if member.scope), key=_hops)
        for route, member in runtime.track("Restoring", routes):
            work.attempt(route[0], partial(work.store, member, route))
        for move in pending_moves.pending(runtime):
            work.attempt(move.old, partial(moves.finish, runtime, move))
        if lost:
            runtime = home
            done.notes.append(f"{preparation.LOST} {registry_rebuild.finish(home, from_copy=from_copy)}")
        if fresh and not work.retry:
            rewrite_entries(runtime.promotion)
        for scope in work.changed:
            propagated = propagate(runtime, scope)
            done.failed |= {work.keys.name(scope): problem for problem in propagated.problems}
            if removed := propagated.retraction.removed:
                done.notes.append(f"{removed} promoted entries were retracted, as their chat no longer confirms them.")
        erasure.resume(runtime)
        if not work.retry:
            marker(runtime).clear()
    audit.note_event(runtime, "restore")
    return done


def resume(runtime: Runtime) -> Restored | None:
    """Do an interrupted restore again, provided that its backup is still where it was."""
    with operations_lock(runtime):
        unfinished = _unfinished(runtime)
    if not unfinished:
        return None
    with archive.read(Path(unfinished["backup"]), keys_at_hand(runtime)) as backup:
        if backup.manifest.made_at != unfinished["made_at"]:
            raise InputError("bad_backup", "Its backup has been replaced by another.")
        return restore(runtime, backup, unfinished["only"])


def _unfinished(runtime: Runtime) -> dict[str, Any]:
    try:
        return dict(json.loads(marker(runtime).read() or b"{}"))
    except (ValueError, TypeError):
        return {}


def _route(scope: Scope, finished: Sequence[pending_moves.Move]) -> list[Scope]:
    route = [scope]
    for move in finished:
        if move.old == route[-1]:
            route.append(move.new)
    return route


def _hops(pair: tuple[list[Scope], Member]) -> int:
    return len(pair[0])


class _Work:
    def __init__(self, runtime: Runtime, backup: Archive, done: Restored, fresh: bool) -> None:
        self.runtime, self.backup, self.done, self.fresh = runtime, backup, done, fresh
        self.keys = runtime.catalog.keyring.ensure()
        self.changed: dict[Scope, None] = {}
        self.retry = False  # something failed for a cause that may pass, so the restore stays unfinished

    def attempt(self, scope: Scope, work: Callable[[], object]) -> None:
        """One store's trouble stays in that store."""
        try:
            work()
        except BulkheadError as error:
            self.done.failed[self.keys.name(scope)] = str(error)
            self.retry |= error.code in {"disk_full", "io", "busy"}

    def store(self, member: Member, route: list[Scope]) -> None:
        scope, target = route[0], route[-1]
        with self.backup.open(member) as opened:
            if opened.scope != scope:
                raise StoreError("bad_backup", "The backup holds another store under this one's name.")
            copy = repair.in_memory(self.runtime, opened, scope)
            if not self._announce(copy, route):
                self.done.destroyed += 1
                return
            preparation.carry_opt_outs(self.runtime, self.backup, copy.records(MEMBERS))
            self._clear_the_way(target)
            if not self.fresh:
                # Messages may mention what was stored and forgotten since, and no log can tell.
                copy.records(JOURNAL).clear()
            if scope != target or not self._put_back(opened, copy):
                self._merge(copy, route)
        self.changed[target] = None

    def _since(self, registry: RecordStore) -> erasure_replay.Since:
        return erasure_replay.Since(registry, self.keys, self.backup.manifest.known)

    def _announce(self, copy: Store, route: list[Scope]) -> bool:
        """Say who is in the store before it appears, so that an erasure from now on looks there."""
        with self.runtime.registry.write() as registry:
            since = self._since(registry)
            if any(map(since.destroyed, route)):
                return False
            for person in copy.records(MEMBERS):
                if not since.erased(person):
                    note_presence(registry, person, route[-1])
        return True

    def _clear_the_way(self, scope: Scope) -> None:
        maintenance, name = self.runtime.catalog.maintenance, self.keys.name(scope)
        if maintenance.exists(name) and (fault := maintenance.fault_of(name, self.keys)):
            if fault.code not in {"damaged", "misplaced"}:
                raise fault
            if fault.code == "misplaced":
                repair.put_back(self.runtime, name)
            else:
                repair.salvage(self.runtime, name, scope)
                fate = "Its file was set aside" if maintenance.files else "Its unreadable rows were deleted"
                self.done.notes.append(f"The store {name[:12]} was damaged. {fate}.")

    def _put_back(self, opened: Copy, copy: Store) -> bool:
        """Every erasure is logged before it looks for the store, so under the registry's lock none can slip by."""
        runtime, name = self.runtime, self.keys.name(copy.scope)
        if runtime.catalog.maintenance.exists(name):
            return False
        with runtime.registry.write() as registry:
            since = self._since(registry)
            if since.destroyed(copy.scope):
                self.done.destroyed += 1
                return True
            self.done.withheld += erasure_replay.replay(runtime, copy, since)
            repair.skip_ids(copy)
            if not self.fresh:
                copy.note_erasure()  # so that no backfill brings those messages back either
            copy.finish()
            if not runtime.catalog.maintenance.install(name, opened):
                return False
        self.done.stores += 1
        self.done.facts += copy.count()
        return True

    def _merge(self, copy: Store, route: list[Scope]) -> None:
        """Under the live store's lock: a forget comes before it and is seen, or after it and finds the fact."""
        runtime = self.runtime
        with runtime.catalog.write(Grant(route[-1], write=True)) as live:
            with runtime.registry.read() as registry:
                since = self._since(registry)
                if any(map(since.destroyed, route)):
                    return
                self.done.withheld += erasure_replay.replay(runtime, copy, since, set(live.records(ERASED)))
            before = live.count()
            related = copy.is_copy_of(live)
            if related:
                _refill(live, copy)
            # A shared copy's record names its id, so under another id it could not be withdrawn.
            items = [item for item in contents(copy) if not (isinstance(item, Fact) and item.is_shared_copy)]
            taken = ingest(live, items, runtime.day(), journal_days=runtime.settings.chat_stores.journal_days)
            refs = moves.refs_after(copy, live, taken) if not related and copy.scope == live.scope else {}
            # Damage may also have taken the records that a published entry rests on.
            lost = recovery.unsupported_refs(runtime.promotion, live) if related else ()
            copy_records(copy, live, refs | {ref: ref for ref in lost}, taken.ids)
            self.done.facts += max(0, live.count() - before)
        self.done.merged += 1
        if refs:
            follow_move(runtime.promotion, copy.scope, copy.scope, refs)
            with runtime.registry.write() as registry:
                shared_copies.follow_move(registry, copy.scope, copy.scope, refs, {})


def _refill(live: Store, copy: Store) -> None:
    """Facts that damage took out of this very file get their own ids again, so that refs to them hold."""
    present = {fact.uid for fact in live.facts(closed=True)}
    for fact in sorted(copy.facts(closed=True), key=lambda fact: fact.merged_into is not None):
        if fact.uid in present or live.get(fact.id) or live.tombstones.of(fact.id):
            continue
        orphan = fact.merged_into is not None and not live.get(fact.merged_into)
        said_again = fact.live and any(twin.live for twin in live.with_text(fact.text))
        if not (orphan or said_again or any(live.tombstones.find(version.text) for version in fact.versions)):
            live.put(fact)
