"""Recovery of promoted entries when the stores or the ledger behind them are lost or restored."""

from dataclasses import replace
from functools import cache

from ...scopes.errors import StoreError
from ...store.records import RecordStore
from ...store.store import Store
from .. import ledger, memory_file
from ..confirm import support
from ..context import PromotionContext
from ..ledger import LedgerEntry, LedgerSource
from ..policy import Target
from ..shared import readable_files, shared_memory
from .retraction import stale_among


def reclaim(context: PromotionContext, registry: RecordStore, older: RecordStore) -> None:
    """Adopt an older ledger's entries that are still in the files, so that forget reaches them again."""
    if not shared_memory(context).in_files:  # one machine's note must not become every machine's entry
        return
    entries = registry.records(ledger.ENTRIES)
    files = readable_files(context, list(entries))
    known = {(entry.target, entry.line) for entry in entries}
    for entry in older.records(ledger.ENTRIES):
        if (entry.target, entry.line) not in known and entry.target in files and entry.found_in(files[entry.target]):
            marks = ledger.marks_of(registry, entry.body)
            sources = tuple(replace(each, marks=marks) for each in entry.sources)
            entries.put(entry.id, replace(entry, sources=sources, unfiled=False))


def count_unsupported(context: PromotionContext, name: str) -> int:
    """Count the entries that are based on a fact that this store no longer has."""
    name_of = cache(context.catalog.name_of)

    def lost(entry: LedgerEntry) -> bool:
        return any(name_of(each.scope) == name and not _is_valid(context, each) for each in entry.standing)

    return sum(map(lost, ledger.entries(context)))


def unsupported_refs(context: PromotionContext, store: Store) -> set[str]:
    """Return the refs of this open store's current facts that are published, and have lost their support."""
    sources = (source for entry in ledger.entries(context) for source in entry.standing if source.scope == store.scope)
    return {source.ref for source in sources if store.current(source.ref) and not support.is_supported(store, source)}


def foreign(context: PromotionContext, target: Target) -> int:
    """Count the entries of a shared file that Bulkhead did not write."""
    file = memory_file.read(context.path(target))
    ours = {entry.found_in(file) for entry in ledger.entries(context) if entry.target == target}
    return sum(entry not in ours for entry in file.entries)


def _is_valid(context: PromotionContext, source: LedgerSource) -> bool:
    try:
        return not stale_among(context, source.scope, [source])[0]
    except StoreError:
        return False
