"""Finding the fact that a caller names by id or ref, and checking their right to edit it."""

import re
from dataclasses import dataclass

from ...scopes.errors import AccessError, InputError
from ...scopes.scope import Grant
from ...store.fact import Fact
from ...store.store import Store
from ..core.call import Call

Handle = int | str  # 12, "#12", "handbook#12" or a fact_ref

_HANDLE = re.compile(r"(?:(?P<label>[\w.:-]{1,80})?#)?(?P<id>[0-9]{1,18})(?P<proof>_[0-9a-f]{12})?")


@dataclass(frozen=True)
class Target:
    """A fact as a caller named it."""

    grant: Grant
    id: int
    ref: str | None


def locate(call: Call, handle: Handle) -> Target:
    """Find which of the caller's own stores a handle points into. It can never name any other."""
    printable = isinstance(handle, str) or (isinstance(handle, int) and abs(handle) < 2**64)
    match = _HANDLE.fullmatch(str(handle).strip()) if printable else None
    if match is None:
        raise InputError("bad_argument", "fact_id should be a number from a recall line or a search, or a fact_ref.")
    fact_id, grants = int(match["id"]), (call.access.home, *call.access.reads)
    if not match["proof"]:
        named = [grant for grant in grants if grant.label == (match["label"] or "")]
        if not named:
            raise not_found(fact_id)
        return Target(named[0], fact_id, None)
    ref = f"{fact_id}{match['proof']}"
    for grant in grants:
        with call.tolerating(grant), call.reading(grant) as store:
            fact, tombstone = store.get(fact_id), store.tombstones.of(fact_id)
            refs = (store.ref(fact, version) for version in reversed(fact.versions)) if fact else ()
            if ref in refs or (tombstone and not fact and ref in tombstone.refs):
                return Target(grant, fact_id, ref)
    raise not_found(fact_id)


def locate_for_edit(call: Call, handle: Handle, *, forgetting: bool = False) -> Target:
    """Locate a fact in a store that the caller may change."""
    target = locate(call, handle)
    if target.grant.label and not (forgetting and target.grant.write):
        raise AccessError(
            "read_only", f"{target.grant.label}#{target.id} belongs to another store, which is read-only here."
        )
    if call.access.needs_ref and target.ref is None:
        raise InputError("needs_ref", "Ids are ambiguous in this conversation. Search, then pass the fact's fact_ref.")
    return target


def fetch(store: Store, target: Target) -> Fact:
    """Return the fact, provided that a ref still names its latest version."""
    fact = store.get(target.id)
    if fact is None:
        raise not_found(target.id)
    if target.ref and target.ref != store.ref(fact):
        raise InputError("stale_ref", f"Fact {fact.id} has changed since that fact_ref. Search again for the new one.")
    return fact


def may_edit_any(call: Call, store: Store) -> bool:
    """Return whether `forget_by` lets this caller edit or forget other people's facts in the store."""
    return call.access.policy.forget_by == "anyone" or call.access.is_owner or store.scope.kind == "person"


def may_edit(call: Call, store: Store, fact: Fact) -> bool:
    """Return whether `forget_by` lets this caller edit or forget the fact."""
    return may_edit_any(call, store) or (call.caller.person is not None and fact.latest.author == call.caller.person)


def ensure_may_edit(call: Call, store: Store, fact: Fact) -> None:
    """Raise unless this caller may edit or forget the fact."""
    if not may_edit(call, store, fact):
        raise AccessError("not_author", f"Here only its author or an owner may forget or edit fact {fact.id}.")


def not_found(fact_id: int) -> InputError:
    """Make the error for an id that the caller's stores do not have."""
    return InputError(
        "not_found", f"Fact {fact_id} was not found in this chat's memory. Use search or list to find its id."
    )
