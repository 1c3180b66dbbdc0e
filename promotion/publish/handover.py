"""Moving the promoted entries between the host's files and the ledger, when a home changes its back end.

Each entry records whether a file should hold it (`unfiled`), so every step can be repeated after a crash, and an entry
that was taken out is never mistaken for one that somebody deleted.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...scopes.errors import StoreError
from ...scopes.scope import Grant
from .. import ledger
from ..confirm import support
from ..context import PromotionContext
from ..ledger import LedgerEntry, LedgerSource
from ..memory_file import MemoryFile
from ..policy import TARGETS, Target
from ..shared import InFiles, shared_memory
from .writer import STORE_WAIT, finish, note_sightings


def take_out_of_files(context: PromotionContext) -> int:
    """Remove the entries from this home's files, for a move to a server, and return how many were there.

    An entry that somebody has deleted from its file stays deleted. Notes are not touched.
    """
    files, count = InFiles(context), 0
    for target in _targets(context):
        with ledger.lock(context), files.editing(target) as file:
            file = finish(context, target, file, files)
            note_sightings(context, target, file)
            entries = _entries(context, target)
            _mark(context, entries, unfiled=True)
            count += _remove(files, target, file, entries)
    return count


def put_back_in_files(context: PromotionContext) -> int:
    """Write the entries into this home's files, for a move from a server, and return how many were lacking.

    None is left out for want of room: the nightly run reports a file that is too full.
    """
    files, count = InFiles(context), 0
    for target in _targets(context):
        with ledger.lock(context), files.editing(target) as file:
            file = longer = finish(context, target, file, files)
            entries = [e for e in _entries(context, target) if e.unfiled or not shared_memory(context).in_files]
            for entry in sorted(entries, key=lambda entry: entry.at):
                if not (entry.missing or entry.found_in(longer)):
                    longer, count = longer.adding(entry.line), count + 1
            if longer != file:
                files.write(target, longer)
            _mark(context, entries, unfiled=False)
    return count


def adopt_strays(context: PromotionContext) -> None:
    """Bring the entries that a restore or an abandoned move left in the other place to where this home keeps them."""
    in_files, files = shared_memory(context).in_files, InFiles(context)
    if not any(entry.unfiled == in_files for entry in ledger.entries(context)):
        return
    if in_files:
        put_back_in_files(context)
        return
    for target in _targets(context):  # this need not be the machine that had them, so their absence says nothing
        with ledger.lock(context), files.editing(target) as file:
            strays = [entry for entry in _entries(context, target) if not entry.unfiled]
            _remove(files, target, file, strays)
            _mark(context, strays, unfiled=True)


def rewrite_entries(context: PromotionContext) -> int:
    """After a restore into an empty home, publish the entries that are still valid, and return their number.

    The backup may be of either back end. The nightly run would treat an entry that its file lacks as deleted by
    hand. One that no longer fits is left for it to promote again.
    """
    shared, files, written = shared_memory(context), InFiles(context), 0
    if not shared.in_files:
        adopt_strays(context)
    for target in _targets(context):
        with ledger.lock(context), files.editing(target) as file:
            file = finish(context, target, file, shared)
            for entry in _entries(context, target):
                entry = replace(entry, unfiled=not shared.in_files)
                if not (entry.missing or (shared.in_files and entry.found_in(file))):
                    ledger.save(context, [replace(entry, pending=True)])
                    longer = file.adding(entry.line)
                    if longer.size > context.limit(target) or not any(_is_valid(context, s) for s in entry.sources):
                        ledger.save(context, [replace(entry, sources=())], scrub=True)
                        continue
                    shared.write(target, file := longer)
                    written += 1
                ledger.save(context, [entry])
    return written


def _targets(context: PromotionContext) -> Iterator[Target]:
    return (target for target in TARGETS if _entries(context, target))


def _entries(context: PromotionContext, target: Target) -> list[LedgerEntry]:
    return [entry for entry in ledger.entries(context) if entry.target == target]


def _mark(context: PromotionContext, entries: list[LedgerEntry], *, unfiled: bool) -> None:
    ledger.save(context, (replace(entry, unfiled=unfiled) for entry in entries if entry.unfiled != unfiled))


def _remove(files: InFiles, target: Target, file: MemoryFile, entries: list[LedgerEntry]) -> int:
    lines = {line for entry in entries if not entry.missing and (line := entry.found_in(file))}
    for line in lines:
        file = file.without(line)
    if lines:
        files.write(target, file)
    return len(lines)


def _is_valid(context: PromotionContext, source: LedgerSource) -> bool:
    with suppress(StoreError), context.catalog.read(Grant(source.scope), STORE_WAIT) as store:
        return support.is_supported(store, source)
    return False
