"""What one person wrote in a store, and taking it out while all that others wrote stays."""

from collections import Counter
from dataclasses import replace
from datetime import date

from ..scopes.caller import Person
from ..scopes.scope import Scope
from . import entities, history
from .fact import Fact
from .journal import JOURNAL
from .store import Store
from .text.names import names_in
from .tombstones import Tombstone


def belongs_to(scope: Scope, person: Person) -> bool:
    """Whether the whole store is this person's: their private store, or theirs as a member of a group."""
    whose = (scope.platform, scope.person, scope.workspace)
    return scope.kind in {"person", "member"} and whose == (person.platform, person.id, person.workspace)


def erase_author(store: Store, person: Person, today: date) -> Counter[str]:
    """Erase the person's versions, confirmations and records, and return their counts."""
    counts = Counter(messages=len(store.records(JOURNAL).owned_by(person)))
    theirs = [fact for fact in store.facts(closed=True) if person in fact.people]
    whole = {fact.id for fact in theirs if all(version.author == person for version in fact.versions)}
    store.note_erasure()
    for fact in theirs:
        counts["versions"] += sum(version.author == person for version in fact.versions)
        counts["confirmations"] += sum(confirmation.person == person for confirmation in fact.confirmations)
        if fact.id not in whole:
            _trim(store, fact, person, today)
    for fact in store.get_many(whole):
        # Others' facts that were merged into this one would go with it, so they stand alone again.
        others = store.get_many(set(fact.merged_from) - whole)
        store.put(*(history.unmerge(copy, store.now) for copy in others))
        store.put(replace(fact, merged_from=tuple(copy for copy in fact.merged_from if copy in whole)))
    counts["facts"] = len(store.erase(store.get_many(whole), mentions=False))
    entities.disown(store, person)
    store.drop_owned(person)
    store.database.people.discard(person)
    return counts


def _trim(store: Store, fact: Fact, person: Person, today: date) -> None:
    gone = [version for version in fact.versions if version.author == person]
    kept = history.without(fact, {version.number for version in gone}, store.now, today)
    kept = replace(kept, confirmations=tuple(c for c in kept.confirmations if c.person != person))
    if not gone:
        store.put(kept)
        return
    # Keywords, tags and names have no author, and may be from an erased version: only what the text gives stays.
    declared = tuple(name for name in kept.declared if names_in(kept.text, name))
    store.put(entities.link(store, replace(kept, keywords=(), tags="", declared=declared)))
    digests = store.tombstones.digests(version.text for version in gone)
    store.bury(Tombstone(fact.id, store.now, digests, erasure=store.state.erasures))
    if fact.latest in gone:
        store.drop_about([fact.id], sparing=JOURNAL.name)  # the earlier authors' messages are theirs
    entities.release(store, [fact])
