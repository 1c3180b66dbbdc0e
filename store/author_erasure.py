"""Erasure of what one person wrote in a store, keeping everything that others wrote."""

from collections import Counter
from dataclasses import replace
from datetime import date

from ..scopes.caller import Person
from ..scopes.scope import Scope
from . import history
from .entities import links
from .fact import Fact, Version
from .journal import JOURNAL
from .membership import MEMBERS
from .records import RecordType
from .store import Store
from .text.names import names_in
from .tombstones import Tombstone

OWN_CHAT = RecordType("own_chat", Person)  # in a DM's store that its person has used, but never written


def belongs_to(scope: Scope, person: Person) -> bool:
    """Return whether the whole store is this person's: their private store, or their member store in a group."""
    return scope.kind in {"person", "member"} and scope.place.account == person


def is_alone_in(store: Store, person: Person) -> bool:
    """Return whether nothing in a chat's store shows anybody else in that chat."""
    return store.state.audience != "group" and all(_is_same_person(person, member) for member in store.records(MEMBERS))


def is_own_chat(store: Store, person: Person) -> bool:
    """Return whether this chat store is the person's one-to-one chat. If so, all of it is theirs."""
    scope = store.scope
    dm = replace(scope.place, chat_type="dm", author_id=person.id)
    wrote = store.state.audience == "direct" and not store.records(MEMBERS).is_empty()
    proven = scope.chat is not None and dm.is_one_to_one and dm.person == person
    return proven and (wrote or store.records(OWN_CHAT).get(person.key) is not None) and is_alone_in(store, person)


def erase_author(store: Store, person: Person, today: date, *, everything: bool = False) -> Counter[str]:
    """Erase the person's versions, confirmations and records, and return their counts."""
    # The store's own record of the person has the spelling under which their records are filed.
    listed = [member for member in store.records(MEMBERS) if member == person]
    messages = {message.key for each in (person, *listed) for message in store.records(JOURNAL).owned_by(each)}
    counts = Counter(messages=store.records(JOURNAL).clear() if everything else len(messages))
    theirs = [
        fact
        for fact in store.facts(closed=True)
        if everything or person in fact.people or any(_is_written_by(person, version) for version in fact.versions)
    ]
    whole = {
        fact.id for fact in theirs if everything or all(_is_written_by(person, version) for version in fact.versions)
    }
    store.note_erasure()
    for fact in theirs:
        counts["versions"] += sum(everything or _is_written_by(person, version) for version in fact.versions)
        counts["confirmations"] += sum(confirmation.person == person for confirmation in fact.confirmations)
        if fact.id not in whole:
            _erase_contributions(store, fact, person, today)
    for fact in store.get_many(whole):
        # Others' facts that were merged into this one would go with it, so they stand alone again.
        others = store.get_many(set(fact.merged_from) - whole)
        store.put(*(history.unmerge(copy, store.now) for copy in others))
        store.put(replace(fact, merged_from=tuple(copy for copy in fact.merged_from if copy in whole)))
    counts["facts"] = len(store.erase(store.get_many(whole), mentions=False))
    links.disown(store, person)
    for each in (person, *listed):
        store.drop_owned(each)
    store.people.discard(person)
    return counts


def _is_same_person(person: Person, stored: Person) -> bool:
    return stored.id == person.id and (stored.platform, stored.workspace) in person.spellings


def _is_written_by(person: Person, version: Version) -> bool:
    """Return whether the person's account wrote this version.

    It compares accounts, so that the operator can also erase what an id shared by many people has written.
    """
    return version.by is not None and version.by.account == person


def _erase_contributions(store: Store, fact: Fact, person: Person, today: date) -> None:
    gone = [version for version in fact.versions if _is_written_by(person, version)]
    kept = history.without(fact, {version.number for version in gone}, store.now, today)
    kept = replace(kept, confirmations=tuple(c for c in kept.confirmations if c.person != person))
    if not gone:
        store.put(kept)
        return
    # Keywords, tags and names have no author, and may be from an erased version: only what the text gives stays.
    declared = tuple(name for name in kept.declared if names_in(kept.text, name))
    store.put(links.link(store, replace(kept, keywords=(), tags="", declared=declared)))
    digests = store.tombstones.digests(version.text for version in gone)
    store.add_tombstone(Tombstone(fact.id, store.now, digests, erasure=store.state.erasures))
    if fact.latest in gone:
        store.drop_about([fact.id], sparing=JOURNAL.name)  # the earlier authors' messages are theirs
    links.release(store, [fact])
