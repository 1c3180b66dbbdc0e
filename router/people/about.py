"""Collecting what is stored about a person: for themselves in a chat, and in full for the operator."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from ...promotion.confirm.consent import CONSENTS
from ...promotion.publish.announcements import published_refs
from ...scopes.caller import Caller, Person
from ...scopes.errors import StoreError
from ...scopes.scope import Grant, Scope
from ...scopes.selector import format_selector
from ...store import lookup_log
from ...store.author_erasure import belongs_to
from ...store.entities.links import given_by
from ...store.fact import Fact
from ...store.journal import JOURNAL
from ...store.names import DISPLAY_NAMES
from ...store.store import Store, id_in
from ...store.text.names import names_in
from ..core.call import Call
from ..core.opt_outs import find_opt_out
from ..core.runtime import Runtime
from ..facts.queries import Hit
from . import consent, links, sharing
from .earlier_stores import WAIT
from .erasure import scopes_of


@dataclass(frozen=True)
class Known:
    """The facts and shares of one person that the current chat may show."""

    hits: list[Hit]
    shares: list[sharing.Shared]
    elsewhere: int | None  # only ever told in private
    public: set[str]  # the refs that every chat can see


def find_known(call: Call) -> Known:
    """Collect the facts about the caller in the stores that they can read, with their shares."""
    person, private = consent.require_person(call), call.caller.is_one_to_one
    with call.snapshots() as stores:
        hits = [
            Hit.of(grant, store, fact)
            for grant, store in stores
            if grant.scope.kind != "space"
            for fact in store.facts()
            if _concerns(call.caller, grant.scope, fact)
        ]
    known = Known(hits, [], None, set())
    try:
        scopes = [grant.scope for grant, _ in stores]
        public = call.runtime.registry.look(lambda opened: {ref for s in scopes for ref in published_refs(opened, s)})
        known = Known(hits, sharing.list_shares(call), None, public)
        return replace(known, elsewhere=_count_written_elsewhere(call, person)) if private else known
    except StoreError:
        call.progress.unreadable.append("registry")
        return known


def export(runtime: Runtime, person: Person) -> dict[str, Any]:
    """Return all that the person authored, in any scope, and nothing of anyone else's."""
    stores, (shares, unreadable) = [], sharing.shares_of(runtime, person)
    for scope in scopes_of(runtime, person):
        try:
            with runtime.catalog.snapshot(Grant(scope)) as store:
                stores.append(_export_authored(store, person))
        except StoreError:
            unreadable.add(scope)
    with runtime.registry.read() as registry:
        linked = [asdict(other) for other in links.linked(registry, person)]
    choice = find_opt_out(runtime, person)
    return {
        "person": asdict(person),
        "stores": [entry for entry in stores if any(kept for name, kept in entry.items() if name != "scope")],
        "shares": [{"with": format_selector(s.target), "text": copy.text, "at": s.at} for s, copy in shares],
        "links": linked,
        "opted_out": choice and ("everywhere" if choice.everywhere else list(choice.chats)),
        "unreadable_stores": len(unreadable),
    }


def _concerns(caller: Caller, scope: Scope, fact: Fact) -> bool:
    if scope.kind == "member" or (caller.is_one_to_one and scope.kind in {"person", "chat", "thread"}):
        return True
    if scope.kind == "person":  # open in a group, by `private_in_groups`
        by = fact.latest.by
        return by is not None and by.chat_id == caller.chat_id
    # A display name can be anything, but it only filters what this caller may read anyway.
    name = caller.author_name or ""
    names = {name, *name.split()[:1]} - {""}
    return fact.latest.author == caller.person or any(names_in(fact.text, name) for name in names)


def _count_written_elsewhere(call: Call, person: Person) -> int:
    total = 0
    for scope in set(scopes_of(call.runtime, person, WAIT)) - {call.access.home.scope}:
        try:
            with call.runtime.catalog.snapshot(Grant(scope)) as store:
                total += sum(fact.latest.author == person and not fact.is_shared_copy for fact in store.facts())
        except StoreError:
            call.progress.unreadable.append(sharing.A_CHAT)
    return total


def _export_authored(store: Store, person: Person) -> dict[str, Any]:
    whole = belongs_to(store.scope, person)
    facts = [fact for fact in store.facts(closed=True) if whole or person in fact.people]
    return {
        "scope": format_selector(store.scope),
        "facts": [entry for fact in facts if (entry := _export_versions(fact, person, whole))["versions"]],
        "messages": [{"at": m.at, "text": m.text} for m in store.records(JOURNAL).owned_by(person)],
        "confirmations": [{"fact_id": f.id, "at": c.at} for f in facts for c in f.confirmations if c.person == person],
        "votes": [
            {"fact_id": f.id, "at": v.at, "helpful": v.helpful} for f in facts for v in f.votes if v.person == person
        ],
        "consents": [{"fact_id": id_in(c.ref), "at": c.at} for c in store.records(CONSENTS).owned_by(person)],
        "display_names": [name.text for name in store.records(DISPLAY_NAMES).owned_by(person)],
        "names": given_by(store, person),
        "corrections": lookup_log.texts_by(store, person),
    }


def _export_versions(fact: Fact, person: Person, whole: bool) -> dict[str, Any]:
    fields = ("text", "status", "origin", "recorded_at", "valid_from", "valid_to")
    versions = [version for version in fact.versions if whole or version.author == person]
    return {"fact_id": fact.id, "versions": [{name: getattr(v, name) for name in fields} for v in versions]}
