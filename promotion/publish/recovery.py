"""The promoted entries, when the stores or the ledger behind them are lost or restored."""

from dataclasses import replace

from ...scopes.errors import StoreError
from ...store.records import Shelves
from .. import ledger, memory_file
from ..context import Shared, Target
from ..ledger import Entry, Source
from .retraction import stale_among
from .writer import readable_files


def reclaim(shared: Shared, registry: Shelves, older: Shelves) -> None:
    """Take over an older ledger's entries that are in the files still, so that forget reaches them again."""
    files, entries = readable_files(shared), registry.records(ledger.ENTRIES)
    known = {(entry.target, entry.line) for entry in entries}
    for entry in older.records(ledger.ENTRIES):
        if (entry.target, entry.line) not in known and entry.target in files and entry.found_in(files[entry.target]):
            marks = ledger.marks_of(registry, entry.body)
            entries.put(entry.id, replace(entry, sources=tuple(replace(each, marks=marks) for each in entry.sources)))


def unsupported(shared: Shared, name: str) -> int:
    """How many entries rest on a fact that this store does not have now."""
    keys = shared.catalog.source.ensure()

    def lost(entry: Entry) -> bool:
        return any(keys.name(each.scope) == name and not _stands(shared, each) for each in entry.standing)

    return sum(map(lost, ledger.entries(shared)))


def foreign(shared: Shared, target: Target) -> int:
    """How many entries of a shared file are not Bulkhead's."""
    file = memory_file.read(shared.path(target))
    ours = {entry.found_in(file) for entry in ledger.entries(shared) if entry.target == target}
    return sum(entry not in ours for entry in file.entries)


def _stands(shared: Shared, source: Source) -> bool:
    try:
        return not stale_among(shared, source.scope, [source])[0]
    except StoreError:
        return False
