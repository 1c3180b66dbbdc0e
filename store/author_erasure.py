"""Erasure of what one person wrote in a store, keeping everything that others wrote."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from ..scopes.caller import Caller, Person
from ..scopes.scope import Scope
from . import history, journal
from .entities import links
from .fact import Fact, Version
from .journal import JOURNAL
from .membership import MEMBERS
from .names import TITLE
from .records import RecordType
from .store import Store
from .text.names import names_in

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


def count_author(store: Store, person: Person, heirs: Mapping[str, Caller], *, everything: bool) -> Counter[str]:
    """Count what `erase_author` would erase, and as `handed_over` the facts that would stay under an heir."""
    messages = {message.key for each in _spellings(store, person) for message in store.records(JOURNAL).owned_by(each)}
    counts = Counter(messages=store.records(JOURNAL).count() if everything else len(messages))
    for fact in _facts_of(store, person, everything):
        handed_over = store.ref(fact) in heirs
        versions = sum(everything or _is_written_by(person, version) for version in fact.versions) - handed_over
        counts.update(
            facts=int(versions == len(fact.versions)),
            versions=versions,
            handed_over=int(handed_over),
            confirmations=sum(confirmation.person == person for confirmation in fact.confirmations),
        )
    return counts


def erase_author(
    store: Store, person: Person, today: date, heirs: Mapping[str, Caller], *, everything: bool = False
) -> Counter[str]:
    """Erase the person's versions, confirmations and records, and return their counts.

    `heirs` gives, by ref, the members under whose name some of the person's facts stay.
    """
    counts, spellings = count_author(store, person, heirs, everything=everything), _spellings(store, person)
    if everything:
        store.records(JOURNAL).clear()
    store.note_erasure()
    journal.close_to(store, person, store.state.erasures)
    whole = set()
    for fact in _facts_of(store, person, everything):
        if heir := heirs.get(store.ref(fact)):
            _erase_contributions(store, _hand_over(store, fact, heir), person, today)
            links.release(store, [fact])
        elif everything or all(_is_written_by(person, version) for version in fact.versions):
            whole.add(fact.id)
        else:
            _erase_contributions(store, fact, person, today)
    for fact in store.get_many(whole):
        # Others' facts that were merged into this one would go with it, so they stand alone again.
        others = store.get_many(set(fact.merged_from) - whole)
        store.put(*(history.unmerge(copy, store.now) for copy in others))
        store.put(replace(fact, merged_from=tuple(copy for copy in fact.merged_from if copy in whole)))
    store.erase(store.get_many(whole), with_author=True)
    links.disown(store, person)
    for each in spellings:
        store.drop_owned(each)
    if store.state.audience != "group":  # a DM of several people is called after them all
        store.records(TITLE).clear()
    store.people.discard(person)
    return counts


def _spellings(store: Store, person: Person) -> list[Person]:
    """Return the person, also as the store's own record spells them, under which their records are filed."""
    return [person, *(member for member in store.records(MEMBERS) if member == person)]


def _facts_of(store: Store, person: Person, everything: bool) -> list[Fact]:
    return [
        fact
        for fact in store.facts(closed=True)
        if everything or person in fact.people or any(_is_written_by(person, version) for version in fact.versions)
    ]


def _hand_over(store: Store, fact: Fact, heir: Caller) -> Fact:
    """Return the fact with its current text as the heir's, and without what its author gave beside the text."""
    versions = tuple(replace(version, by=heir) if version is fact.latest else version for version in fact.versions)
    return _only_text(store, replace(fact, versions=versions, citations=()))


def _only_text(store: Store, fact: Fact) -> Fact:
    """Drop the keywords, tags and names that the text does not give. They may be the erased author's."""
    declared = tuple(name for name in fact.declared if names_in(fact.text, name))
    return links.link(store, replace(fact, keywords=(), tags="", declared=declared))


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
    kept = history.without_votes(kept, [vote for vote in kept.votes if vote.person == person])
    if not gone:
        store.put(kept)
        return
    store.put(_only_text(store, kept))
    tombstone = store.tombstones.make(fact.id, [version.text for version in gone])
    store.add_tombstone(replace(tombstone, erasure=store.state.erasures, with_author=True))
    if fact.latest in gone:
        store.drop_about([fact.id], sparing=JOURNAL.name)  # the earlier authors' messages are theirs
    links.release(store, [fact])
