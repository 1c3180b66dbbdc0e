"""`admin.scopes`: operations on whole stores. Nothing here shows a fact."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import NonNegativeInt

from ....promotion.nightly.checks import readable_stores
from ....scopes.errors import InputError, StoreError
from ....scopes.scope import Grant, Scope
from ....scopes.selector import format_selector
from ...admin import inventory, locations, moves, promoted_chats, repair
from ...admin.lock import operations_lock
from ...admin.selectors import USAGE, no_such_store, scope_named
from ...core import audit, pending_moves
from ...core.key_schedule import left_on_server
from ...core.runtime import Runtime
from ...facts import store_deletion
from .arguments import Plan, checked
from .listing import KeptListing, Listing, Order
from .store_info import StoreDetails, StorePage


@dataclass(frozen=True)
class MovePlan(Plan):
    """What a move would do.

    Attributes:
        merges: the new store exists already.
        resumes: the facts have been carried over by a move that was interrupted, which only needs finishing.
        warnings: what to consider first, such as a wider audience.
    """

    old: str
    new: str
    facts: int
    merges: bool
    resumes: bool
    warnings: tuple[str, ...]
    _ends: tuple[Scope, Scope] = field(repr=False)


@dataclass(frozen=True)
class Moved:
    """What a move did.

    Attributes:
        merged: those of the `facts` whose text the new store had already.
        forgotten: facts that stayed behind, because the new store has forgotten them.
        problems: copies that could not be brought up to date yet.
    """

    facts: int
    merged: int
    forgotten: int
    problems: tuple[str, ...]


@dataclass(frozen=True)
class DestroyPlan(Plan):
    """The store that would be erased. `facts` is None if it cannot be read. `warnings` say what would remain."""

    scope: str
    facts: int | None
    _scope: Scope = field(repr=False)
    name: str | None = field(default=None, repr=False)
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Destroyed:
    """What was erased with a store. `set_aside` are its damaged files, which stay until the operator deletes them.

    `left_on_server` says in sentences what a database still holds, and until when.
    """

    facts: int
    messages: int
    retracted: int
    set_aside: tuple[Path, ...]
    left_on_server: tuple[str, ...] = ()


class Scopes:
    """List, show, move and destroy stores."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime
        self._kept = KeptListing(runtime)

    @checked
    def list(
        self,
        *,
        search: str = "",
        sort: Order = "facts",
        limit: NonNegativeInt | None = None,
        offset: NonNegativeInt = 0,
        cached: bool = False,
    ) -> StorePage:
        """List the stores with their counts, broken ones first. `search` is words of a name or a selector.

        `cached` is for paging through thousands: only the page's own stores are read, and in a large home the order,
        the matches and the totals may be a minute old.
        """
        if cached:
            return self._kept.page(search, sort, offset, limit)
        return Listing.read(self._runtime()).page(search, sort, offset, limit)[0]

    @checked
    def show(self, scope: str) -> StoreDetails:
        """Return one store's counts and rules."""
        runtime = self._runtime()
        store = scope_named(runtime, scope, existing=True)
        details: Mapping[str, Any] = inventory.read_details(runtime, store)
        review = runtime.settings.chat_stores.mode == "review"
        return StoreDetails(**details, wildcards=promoted_chats.wildcards_over(runtime, store), review=review)

    @checked
    def plan_move(self, old: str, new: str) -> MovePlan:
        """Return what moving a store to another id would do, with any warnings."""
        runtime = self._runtime()
        source, target = scope_named(runtime, old), scope_named(runtime, new)
        if target.platform == source.platform and target.workspace is None and not runtime.catalog.exists(target):
            target = replace(target, workspace=source.workspace)
        _ensure_movable(runtime, source, target)
        merges, resumes = runtime.catalog.exists(target), not runtime.catalog.exists(source)
        facts, warnings = (0, ()) if resumes else _preview_move(runtime, source, target, merges=merges)
        names = format_selector(source), format_selector(target)
        return MovePlan(*names, facts, merges, resumes, warnings, (source, target))

    @checked
    def move(self, plan: MovePlan) -> Moved:
        """Move the store, merging it with what is at the new id by now. This cannot be undone."""
        runtime = self._runtime()
        _ensure_movable(runtime, *plan._ends)
        moved = moves.move(runtime, *plan._ends)
        return Moved(moved.facts, moved.merged, moved.forgotten, moved.problems)

    @checked
    def plan_destroy(self, scope: str) -> DestroyPlan:
        """Find the store that would be erased, even if it is damaged, and count its facts."""
        runtime = self._runtime()
        target = _find_even_if_broken(runtime, scope)
        _ensure_destroyable(runtime, target)
        [row] = inventory.list_rows(runtime, [runtime.catalog.name_of(target)])
        warnings = []
        if staying := _count_parts(runtime, target):
            warnings.append(f"{staying} store(s) of that chat's threads or members remain. Destroy each by itself.")
        if row.error == "damaged" or locations.damaged_files(runtime, target):
            warnings.append("Its damaged file is set aside, and remains until you delete it.")
        return DestroyPlan(format_selector(target), row.facts, target, row.name, tuple(warnings))

    @checked
    def destroy(self, plan: DestroyPlan) -> Destroyed:
        """Erase the store and every copy of its facts, with whatever it has gained since the plan."""
        runtime, scope = self._runtime(), plan._scope
        with operations_lock(runtime):
            _ensure_destroyable(runtime, scope)
            if any(scope in (each.old, each.new) for each in pending_moves.pending(runtime)):
                raise InputError("busy", "A move of that store is unfinished. Run `bulkhead doctor --fix` first.")
            locations.set_aside_if_damaged(runtime, scope)
            with runtime.catalog.write(Grant(scope, write=True)):
                pass  # without a file, the erasure would not be logged, and a restore would undo it
            done = store_deletion.destroy(runtime, scope)
            runtime.registry.renew_standby()  # no file is left to tell a rebuild of this erasure
        audit.note_event(runtime, "destroy", scope=scope)
        kept = tuple(locations.damaged_files(runtime, scope))
        return Destroyed(done.facts, done.messages, done.propagated.retraction.removed, kept, left_on_server(runtime))


def _ensure_movable(runtime: Runtime, old: Scope, new: Scope) -> None:
    if runtime.catalog.exists(old):
        moves.ensure_distinct(old, new)
    elif not any((each.old, each.new) == (old, new) for each in pending_moves.pending(runtime)):
        raise no_such_store(old)


def _preview_move(runtime: Runtime, old: Scope, new: Scope, *, merges: bool) -> tuple[int, tuple[str, ...]]:
    summary = runtime.catalog.summary(runtime.catalog.name_of(old))
    warnings = moves.list_warnings(runtime.settings, old, summary.audience, new, merges=merges)
    if staying := _count_parts(runtime, old):
        warnings.append(f"{staying} store(s) of that chat's threads or members stay behind. Move each by itself.")
    return summary.facts, tuple(warnings)


def _count_parts(runtime: Runtime, chat: Scope) -> int:
    """Count the stores of a chat's threads and members."""
    others = (each.scope for each in readable_stores(runtime.promotion) if each.scope != chat)
    place = chat.platform, chat.workspace, chat.chat
    return sum((it.platform, it.workspace, it.chat) == place for it in others) if chat.kind == "chat" else 0


def _ensure_destroyable(runtime: Runtime, scope: Scope) -> None:
    """Check that the store is known. One whose file is lost or set aside may still have copies elsewhere."""
    has_file = runtime.catalog.exists(scope) or locations.damaged_files(runtime, scope)
    if not (has_file or scope in repair.known_scopes(runtime).values()):
        raise no_such_store(scope)


def _find_even_if_broken(runtime: Runtime, text: str) -> Scope:
    try:
        return scope_named(runtime, text)
    except (StoreError, InputError) as error:
        if error.code in {USAGE, "bad_argument"}:
            raise  # too little of a label must not select a store
        found = [scope for name, scope in repair.known_scopes(runtime).items() if name.startswith(text)]
        if len(found) != 1:
            raise
        return found[0]
