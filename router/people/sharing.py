"""Sharing one private fact with one group: asked for in private, completed by its code in the group."""

from dataclasses import dataclass, replace

from ...scopes.caller import Person
from ...scopes.errors import AccessError, InputError, StoreError
from ...scopes.scope import Grant, Scope
from ...scopes.selector import format_selector
from ...store.entities import links
from ...store.fact import Fact, new_uid
from ...store.store import id_in
from ...store.text.screen import one_line
from ..core import audit, limits, shared_copies
from ..core.actor import Actor
from ..core.call import Call
from ..core.propagation import withdraw_share
from ..core.runtime import Runtime
from ..core.shared_copies import SHARES, Share
from ..facts import handles
from ..facts.drafts import Draft, ensure_safe, initial_trust, version_of
from ..facts.handles import Handle
from . import consent

A_CHAT = "chat"  # the label of an unreadable store that the caller has no grant for
CANNOT_UNSAY = "It is no longer recalled there, but what was said or shown in that chat cannot be unsaid."
_REACH = {
    "room": "this chat and the chats that share its memory",
    "thread": "this thread",
    "member": "their own turns in this chat, where each member has a memory of their own,",
}


@dataclass(frozen=True)
class Shared:
    """One private fact that its owner shared with one group."""

    id: str
    fact_id: int
    text: str
    chat: str


def request(call: Call, handle: Handle) -> str:
    """Check that a private fact can be shared, and return the consent code that shares it."""
    consent.require_private_chat(call)
    if call.access.home.scope.kind in {"room", "profile"}:
        raise AccessError(
            "not_private", "This chat's memory is not a private store, so there is nothing to share from."
        )
    target = handles.locate_for_edit(call, handle)
    with call.reading() as store:
        fact = handles.fetch(store, target)
        ref = store.ref(fact)
    if not fact.live:
        raise InputError("ended", f"Fact {fact.id} has ended or was merged, so it cannot be shared.")
    ensure_safe(fact.text, "shared")
    return consent.issue(call, "share", ref)


def complete(call: Call, granted: consent.Request) -> str:
    """Copy the fact of a redeemed code into this group's store, and return the outcome for the model."""
    home, source, ref = call.access.home.scope, granted.scope, granted.ref
    if home.kind in {"profile", "person", "project"} or source is None or ref is None:
        raise AccessError("not_a_group", "This chat has no store of its own to share a fact with.")
    original = _read_original(call.runtime, source, ref)
    call = replace(call, actor=Actor.PERSON, via="share")
    with call.runtime.registry.read() as registry:
        earlier = [s for s in shared_copies.shares_from(registry, source) if (s.ref, s.target) == (ref, home)]
    with call.writing() as store:
        if any(shared_copies.copy_in(store, share) for share in earlier):
            return "That fact is shared with this chat already."
        limits.ensure_room(store, call.settings.limits)
        share = Share(new_uid(), consent.require_person(call), source, ref, home, store.new_id(), store.now)
    # The record comes before the copy, and the chat's store is not locked while the registry is awaited.
    with call.runtime.registry.write() as registry:
        shared_copies.save(registry, source, (*shared_copies.shares_from(registry, source), share))
    with call.writing("share") as store:
        # A forget from now on finds the record and waits for this transaction; one before now is caught here.
        _read_original(call.runtime, source, ref)
        if store.get(share.copy):  # the store was destroyed and begun again in between
            raise StoreError("busy", "This chat's memory changed meanwhile. Ask for a new code.")
        # Only the text crosses: not its history, keywords or declared names.
        draft = Draft(origin=original.latest.origin)
        versions = (version_of(call, draft, original.text),)
        copy = Fact(
            id=share.copy, uid=share.id, versions=versions, trust=initial_trust(call, draft), updated_at=store.now
        )
        store.put(links.link(store, copy))
    reach = _REACH.get(home.kind, "this chat")
    return f"Their private fact is now shared with {reach} as #{copy.id} (data): {one_line(copy.text)}"


def shares_of(runtime: Runtime, person: Person) -> tuple[list[tuple[Share, Fact]], set[Scope]]:
    """Return the person's shares whose copies exist, with those copies, and the stores that could not be read."""
    found, unreadable = [], set()
    for share in _recorded_shares(runtime, person):
        try:
            with runtime.catalog.read(Grant(share.target)) as store:
                found += [(share, copy) for copy in [shared_copies.copy_in(store, share)] if copy]
        except StoreError:
            unreadable.add(share.target)
    return found, unreadable


def list_shares(call: Call) -> list[Shared]:
    """List the caller's shares. In a group, list only what was shared with that group."""
    found, unreadable = shares_of(call.runtime, consent.require_person(call))
    if unreadable and (call.caller.is_one_to_one or call.access.home.scope in unreadable):
        call.progress.unreadable.append(A_CHAT)
    return [
        Shared(share.id, id_in(share.ref), copy.text, format_selector(share.target))
        for share, copy in found
        if call.caller.is_one_to_one or share.target == call.access.home.scope
    ]


def revoke(call: Call, share_id: str) -> None:
    """Revoke one of the caller's shares and remove its copy."""
    person = consent.require_person(call)
    owned = [share for share in _recorded_shares(call.runtime, person) if share.id == share_id]
    if not owned:
        raise InputError("not_found", "This person has no share with that share_id. List them with `shares`.")
    withdraw_share(call.runtime, owned[0])
    audit.note_event(call.runtime, "unshare", via=call.via, person=person, scope=owned[0].target)


def _recorded_shares(runtime: Runtime, person: Person) -> list[Share]:
    groups = runtime.registry.look(lambda registry: registry.records(SHARES).owned_by(person))
    return [share for group in groups for share in group]


def _read_original(runtime: Runtime, source: Scope, ref: str) -> Fact:
    with runtime.catalog.read(Grant(source)) as store:
        fact = store.current(ref)
    if fact is None:
        raise InputError("stale_ref", "The fact was changed or forgotten after the code was issued.")
    return fact
