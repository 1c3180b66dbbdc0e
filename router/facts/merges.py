"""Merging facts that say the same thing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...scopes.errors import InputError
from ...store import history
from ...store.entities import links
from ...store.fact import Fact
from ...store.speakers import are_of_two
from ..core.call import Call
from . import handles, trust
from .drafts import MOST_KEYWORDS, Draft, prepare
from .edits import editing, ensure_editable
from .handles import Handle


@dataclass(frozen=True)
class Merged:
    """The result of a merge. `already` are the ids that had been merged into the target before."""

    target: Fact
    ref: str
    copies: tuple[Fact, ...]  # as they were before
    already: tuple[int, ...]


def merge(
    call: Call, handle: Handle, sources: Sequence[Handle], keywords: Sequence[str] | None, expect: Mapping[int, int]
) -> Merged:
    """Merge the source facts into the target.

    The target keeps its text and trust, and gains the others' keywords, names and counts. There is no undo.
    """
    given = prepare(call, Draft(keywords=keywords), "merged").keywords or ()
    targets = {target.id: target for target in (handles.locate_for_edit(call, each) for each in sources)}
    with editing(call, handle, "merge") as (store, fact):
        if fact.id in targets:
            raise InputError("bad_argument", "`from` lists the facts to fold into fact_id, so not fact_id itself.")
        named = [handles.fetch(store, target) for target in targets.values()]
        copies = [copy for copy in named if copy.merged_into != fact.id]
        _ensure_unchanged([fact, *copies], expect)
        for one in (fact, *copies):
            ensure_editable(call, store, one)
            if not one.live:
                raise InputError("ended", f"Not merged: fact {one.id} has ended.")
            if are_of_two(store.scope, fact, one):
                raise InputError("bad_argument", f"Not merged: facts {fact.id} and {one.id} are about two people.")
            if one.id != fact.id and call.caller.context == "cron" and not _is_from_this_run(call, one):
                raise InputError("read_only", "Not merged: a scheduled job may fold only facts that it added itself.")
        call.charge_removals(store, len(copies))
        inherited = store.get_many(earlier for copy in copies for earlier in copy.merged_from)
        store.put(*(history.merge_into(copy, fact.id, store.now, call.runtime.day()) for copy in copies))
        store.put(*(replace(earlier, merged_into=fact.id) for earlier in inherited))  # so there are no chains
        merged = replace(_absorb(fact, copies, given), updated_at=store.now)
        merged = replace(merged, merged_from=(*fact.merged_from, *(copy.id for copy in (*copies, *inherited))))
        merged = links.link(store, merged, [name for copy in copies for name in copy.names])
        store.put(merged)
        already = tuple(copy.id for copy in named if copy.merged_into == fact.id)
        return Merged(merged, store.ref(merged), tuple(copies), already)


def _ensure_unchanged(facts: Sequence[Fact], expect: Mapping[int, int]) -> None:
    stale = {str(f.id): f.latest.number for f in facts if expect.get(f.id, f.latest.number) != f.latest.number}
    if stale:
        raise InputError("stale_ref", "Not merged: a fact has changed since. Read it again first.", changed_since=stale)


def _is_from_this_run(call: Call, fact: Fact) -> bool:
    by = fact.latest.by
    return bool(by and by.session_id and by.session_id == call.caller.session_id)


def _absorb(fact: Fact, copies: Sequence[Fact], given: Sequence[str]) -> Fact:
    keywords = dict.fromkeys((*given, *fact.keywords, *(word for copy in copies for word in copy.keywords)))
    # A yes to another wording is counted, but does not vouch for this one.
    gained = (replace(confirmation, heard=False) for copy in copies for confirmation in copy.confirmations)
    return replace(
        fact,
        keywords=tuple(keywords)[:MOST_KEYWORDS],
        retrievals=fact.retrievals + sum(copy.retrievals for copy in copies),
        helpful=fact.helpful + sum(copy.helpful for copy in copies),
        confirmations=trust.bounded((*fact.confirmations, *gained)),
        kept=min((each.kept for each in (fact, *copies) if each.kept), key="private".__ne__, default=None),
    )
