"""The writer of the shared memory.

Every edit writes the ledger, then the file, then the ledger again, so that `finish` can complete it after a crash.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...scopes.scope import Grant
from .. import ledger
from ..confirm import support
from ..confirm.candidates import Candidate, Hold
from ..context import PromotionContext
from ..ledger import LedgerEntry
from ..memory_file import MemoryFile
from ..policy import Target
from ..shared import SharedMemory, readable_files, shared_memory
from . import announcements
from .planner import Decision, PublishedState, place

STORE_WAIT = 0.2  # under the promotion lock, where every chat's forget would wait too


def publish(context: PromotionContext, candidate: Candidate) -> Decision:
    """Promote one fact, deciding again from the current state, under the lock that forget takes."""
    scope, target = candidate.store.scope, candidate.target or "MEMORY.md"
    with context.catalog.registry.read() as registry:
        published = candidate.ref in announcements.published_refs(registry, scope)
    with context.catalog.write(Grant(scope, write=True), create=False) as store:
        rows, days = candidate.statements, candidate.needed.days
        support.keep(store, support.new_grounds(context, store, candidate.ref, rows, days))
        if not published:
            announcements.expect(store, announcements.Announcement(candidate.ref, store.now))
    with context.catalog.registry.write():
        pass  # the marks of its text are keyed by the registry, which must exist by then
    shared = shared_memory(context)
    with ledger.lock(context), shared.editing(target) as file:
        file = finish(context, target, file, shared)
        state = PublishedState.read(context, {**readable_files(context), target: file})
        if entry := state.sources.get((scope, candidate.ref)):
            if candidate.approval and candidate.subjects and not any(each.approved for each in entry.sources):
                # It was published without anybody's consent, and the operator now vouches for it.
                entry = replace(entry, sources=tuple(replace(each, approved=True) for each in entry.sources))
                ledger.save(context, [entry])
                return Decision(candidate, "join", entry)
            return Decision(candidate, "hold", hold=Hold("published", "it is published already"))
        decision = place(context, state, candidate)
        if (entry := decision.entry) is None:
            return decision
        with context.catalog.read(Grant(scope), STORE_WAIT) as store:
            if not support.is_supported(store, entry.sources[-1]):
                return Decision(candidate, "hold", hold=Hold("changed", "it or its evidence has gone meanwhile"))
        marked = replace(entry.sources[-1], marks=tuple(state.keys[0].digests(candidate.fact.text)))
        entry = replace(entry, sources=(*entry.sources[:-1], marked))
        if decision.action == "add":
            entry = replace(entry, unfiled=not shared.in_files)
            ledger.save(context, [replace(entry, pending=True)])
            shared.write(target, file.adding(entry.line))
        ledger.save(context, [entry])
        return decision


def finish(context: PromotionContext, target: Target, file: MemoryFile, shared: SharedMemory) -> MemoryFile:
    """Complete any half-done edits, so that one file and the ledger agree. The caller must hold both locks."""
    before, done = file, []
    for entry in ledger.entries(context):
        if entry.target != target or not entry.unfinished:
            continue
        found = entry.found_in(file)
        unwritten = entry.pending and found is None  # the nightly run checks its facts again before it writes it
        done.append(finished := (replace(entry, sources=()) if unwritten else entry).finished)
        if found is not None:
            file = file.replacing(found, finished.line) if finished.sources else file.without(found)
    if file != before:
        shared.write(target, file)
    ledger.save(context, done, scrub=True)
    return file


def reconcile(context: PromotionContext, target: Target) -> list[LedgerEntry]:
    """Finish edits that a crash interrupted, and return the entries deleted or reworded since the last check."""
    if not any(entry.target == target for entry in ledger.entries(context)):
        return []
    shared = shared_memory(context)
    with ledger.lock(context), shared.editing(target) as file:
        return note_sightings(context, target, finish(context, target, file, shared))


def note_sightings(context: PromotionContext, target: Target, file: MemoryFile) -> list[LedgerEntry]:
    """Record which entries have left the file or returned. Bar and return the former. The caller holds both locks."""
    changed = list(sightings(ledger.entries(context), target, file))
    gone = [entry for entry in changed if entry.missing]
    if gone:
        ledger.bar(context, marks_in(gone), "deleted")
    ledger.save(context, changed)
    return gone


def sightings(entries: Sequence[LedgerEntry], target: Target, file: MemoryFile) -> Iterator[LedgerEntry]:
    """Yield the entries that have left the file or returned to it, with `missing` updated."""
    for entry in entries:
        if entry.target == target and entry.is_expected and entry.missing != (entry.found_in(file) is None):
            yield replace(entry, missing=not entry.missing)


def marks_in(entries: Sequence[LedgerEntry]) -> set[str]:
    """Return the keyed hashes of the facts behind these entries."""
    return {mark for entry in entries for source in entry.sources for mark in source.marks}
