"""An index of the scopes that hold a person's data, so that erasing a person opens only those.

Before each commit, the catalog enrols people in the registry or else puts the store in the backlog. So the two
together may name too many scopes but never too few. Each file lists its own members, from which the registry's side
can be rebuilt.
"""

from collections.abc import Iterable

from ..scopes.caller import Person
from ..scopes.errors import StoreError
from ..scopes.scope import Scope
from .records import RecordStore, RecordType
from .registry import NO_WAIT, Registry
from .store import Store

MEMBERS = RecordType("member", Person)  # in a scope's file
PRESENCE = RecordType("presence", Scope)  # in the registry, owned by the person


def record_members(store: Store, registry: Registry, people: Iterable[Person]) -> None:
    """Record these people as members, in the store and, if it is free, in the registry."""
    members = store.records(MEMBERS)
    new = [person for person in people if members.get(person.key) is None]
    for person in new:
        members.put(person.key, person, owner=person)
    try:
        if new:
            with registry.write(NO_WAIT) as record_store:
                for person in new:
                    note_presence(record_store, person, store.scope)
    except StoreError:
        registry.postpone(store.name)


def note_presence(registry: RecordStore, person: Person, scope: Scope) -> None:
    """Record in the registry that a scope holds data of this person."""
    registry.records(PRESENCE).put(_key(person.key, scope), scope, owner=person)


def drop_presence(registry: RecordStore, person: Person, scope: Scope) -> None:
    """Delete the registry's record that a scope holds data of this person."""
    for key in person.keys:
        registry.records(PRESENCE).delete(_key(key, scope))


def _key(person: str, scope: Scope) -> str:
    return person + scope.encode().decode()
