"""Erasing a fact and every copy that Bulkhead made of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...store.journal import JOURNAL
from ...store.speakers import without_others
from ..core.actor import Actor
from ..core.call import Call
from ..core.key_schedule import left_on_server
from ..core.pending_moves import follow_forget
from ..core.propagation import Propagation
from ..host import remains
from . import handles
from .handles import Handle, not_found
from .traces import Traces, with_copies


@dataclass(frozen=True)
class Forgotten:
    """The result of a forget.

    Attributes:
        versions: how many versions were erased; 0 if the fact was forgotten `already`.
        retracted: entries that were taken out of the shared memory.
        scrubbed: false while the file could not be rewritten yet; the next write or nightly run does it.
        complete: false if a copy could not be reached yet; `not_reached` says why.
        not_reached: where the text may still be, in sentences for the person who asked.
    """

    id: int
    versions: int
    already: bool
    merged_copies: tuple[int, ...]
    merged_into: int | None
    retracted: int
    shares_withdrawn: int
    scrubbed: bool
    complete: bool
    not_reached: tuple[str, ...]


def find_traces(call: Call, handle: Handle) -> Traces | None:
    """Search the journal for a fact that the caller may forget. Do it before any transaction, as it may take long."""
    target = handles.locate_for_edit(call, handle, forgetting=True)
    with call.reading(target.grant) as store:
        if store.records(JOURNAL).is_empty() or not store.get(target.id):
            return None
        fact = handles.fetch(store, target)
        handles.ensure_may_edit(call, store, fact)
        facts = with_copies(store, fact)
    traces = Traces(call, target.grant, facts)
    traces.find()
    return traces


def forget(call: Call, handle: Handle, found: Sequence[Traces] = ()) -> Forgotten:
    """Erase a fact, its history and its copies.

    Inside a caller's own transaction, the copies are erased when that commits: call `not_reached` afterwards,
    and pass what `find_traces` found before it.
    """
    if call.progress.store is None:
        found = list(filter(None, [find_traces(call, handle)]))
    target = handles.locate_for_edit(call, handle, forgetting=True)
    with call.writing("forget", grant=target.grant, create=False) as store:
        erased = []
        if store.get(target.id):
            fact = handles.fetch(store, target)
            handles.ensure_may_edit(call, store, fact)
            call.charge_removals(store, len(fact.merged_from))
            if not store.records(JOURNAL).is_empty():
                facts = with_copies(store, fact)
                known = next((traces for traces in found if traces.are_of(facts)), None)
                (known or Traces(call, target.grant, facts)).drop(store)
            erased = store.erase([fact])
        elif store.tombstones.of(target.id) is None:
            raise not_found(target.id)
        else:
            store.note_erasure()  # asking again finishes a forget that was cut short
        duplicates = {
            duplicate.id
            for fact in erased
            for version in fact.versions
            for duplicate in without_others(store.scope, store.with_text(version.text), version.text, version.by)
        }
        if call.turn and not call.actor.is_believed:
            store.records(JOURNAL).delete(call.turn.id)
    if call.turn:
        call.turn.forgot = [*(call.turn.forgot or ()), *(fact.text for fact in erased)]
    propagated = call.progress.propagated
    if call.progress.store is None:
        propagated = replace(
            propagated, problems=propagated.problems or follow_forget(call.runtime, target.grant.scope)
        )
    return Forgotten(
        id=target.id,
        versions=len(erased[0].versions) if erased else 0,
        already=not erased,
        merged_copies=tuple(copy.id for copy in erased[1:]),
        merged_into=erased[0].merged_into if erased else None,
        retracted=propagated.retraction.removed,
        shares_withdrawn=propagated.shares,
        scrubbed=not propagated.scrub_pending,
        complete=not propagated.problems,
        not_reached=(
            *(
                f"Fact {duplicate} has or once had the same text, and keeps it unless it is forgotten too."
                for duplicate in sorted(duplicates)
            ),
            *not_reached(call, propagated, store.name),
        ),
    )


def not_reached(call: Call, propagated: Propagation, *names: str) -> tuple[str, ...]:
    """Describe where erased text may remain. `names` are the stores that it was erased from."""
    library = call.actor is Actor.APPLICATION
    places = [*remains.in_host(call.runtime, library=library), "Backups made before now keep it."]
    if call.progress.store is None:  # nothing is deleted before the commit
        places += left_on_server(call.runtime)
    if propagated.retraction.kept:
        places.append("Its entry stays in the shared memory, because another chat also confirmed it.")
    if propagated.retraction.lost:
        places.append("Its entry in the shared memory was edited or removed by someone else: a copy may remain.")
    if any(call.runtime.catalog.set_aside(name) for name in names if name):
        places.append("A damaged file of this chat was set aside, and may hold it until the operator deletes that.")
    places += [
        f"Not finished: {problem} Ask again, or the next nightly run completes it." for problem in propagated.problems
    ]
    return tuple(places)
