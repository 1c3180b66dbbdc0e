"""Removal of entries from the shared memory when the facts behind them are no longer valid."""

from collections import Counter
from collections.abc import Collection
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

from ...scopes.errors import StoreError
from ...scopes.scope import Grant, Scope
from ...store.store import id_in
from .. import ledger
from ..confirm import support
from ..confirm.evidence import start_afresh
from ..context import PromotionContext
from ..ledger import LedgerEntry, LedgerSource
from ..policy import TARGETS
from ..shared import shared_memory
from .writer import finish, marks_in


@dataclass(frozen=True)
class Retraction:
    """The counts of entries that a retraction affected."""

    removed: int = 0  # entries taken out of the shared files
    kept: int = 0  # entries that lost this source but stay, as another chat also confirmed them
    lost: int = 0  # entries that were no longer in the file as written, so a reworded copy may remain


def retract_stale(context: PromotionContext, scope: Scope) -> Retraction:
    """Withdraw every ledger source in this scope that is no longer valid. Raises only BulkheadError."""
    if not context.catalog.has_data():  # nothing can have been promoted, and a home that holds nothing stays empty
        return Retraction()
    with ledger.lock(context):  # waits for a promotion that checked its fact just before this change
        sources = [source for entry in ledger.entries(context) for source in entry.sources if source.scope == scope]
    if not sources:
        return Retraction()
    stale, closed = stale_among(context, scope, sources)
    if closed:
        # A store that cannot be written must not keep the entry alive.
        with suppress(StoreError), context.catalog.write(Grant(scope, write=True), create=False) as store:
            for ref in closed:
                start_afresh(store, ref)
    return withdraw(context, {(scope, ref) for ref in stale})


def stale_among(
    context: PromotionContext, scope: Scope, sources: Collection[LedgerSource]
) -> tuple[list[str], list[str]]:
    """Return the refs that are no longer valid, and those of them whose fact was changed or ended, not erased."""
    with context.catalog.read(Grant(scope)) as store:
        stale = {source.ref for source in sources if source.withdrawn or not support.is_supported(store, source)}
        erased = {ref for ref in stale if store.get(id_in(ref)) is None}
        closed = [ref for ref in stale - erased if not store.current(ref)]
        kept = {ref for ref in stale if (fact := store.current(ref)) and fact.kept}
        merged = {ref for ref in closed if (fact := store.get(id_in(ref))) and fact.merged_into is not None}
    # A chat that has one claim in two wordings takes it back by forgetting, changing, ending or keeping either.
    taken_back = {*erased, *closed, *kept} - merged
    for entry in ledger.entries(context) if taken_back else ():
        if taken_back & (refs := {source.ref for source in entry.sources if source.scope == scope}):
            stale |= refs
    return sorted(stale), closed


def withdraw(context: PromotionContext, sources: Collection[tuple[Scope, str]]) -> Retraction:
    """Remove these sources from their entries. An entry is removed with its last source."""
    counts: Counter[str] = Counter()
    shared = shared_memory(context)
    with ledger.lock(context) if sources else nullcontext():
        for target in TARGETS if sources else ():
            entries = [entry for entry in ledger.entries(context) if entry.target == target]
            if not (entries := [e for e in entries if any((s.scope, s.ref) in sources for s in e.sources)]):
                continue
            with shared.editing(target) as file:
                marked = [_mark_withdrawn(entry, sources, entry.found_in(file) is not None) for entry in entries]
                if deleted := [entry for entry in marked if entry.missing and entry.standing]:
                    ledger.bar(context, marks_in(deleted), "deleted")
                ledger.save(context, marked)
                finish(context, target, file, shared)
            counts.update("lost" if entry.missing else "kept" if entry.standing else "removed" for entry in marked)
    return Retraction(**counts)


def _mark_withdrawn(entry: LedgerEntry, sources: Collection[tuple[Scope, str]], present: bool) -> LedgerEntry:
    # Half way through an edit of our own, its absence says nothing of what others did.
    missing = not present and (entry.missing or entry.is_expected)
    marked = (replace(each, withdrawn=True) if (each.scope, each.ref) in sources else each for each in entry.sources)
    return replace(entry, sources=tuple(marked), missing=missing)
