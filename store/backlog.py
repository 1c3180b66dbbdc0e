"""The backlog: stores that were written while the registry was not free, and that it has yet to learn from."""

from contextlib import suppress

from ..scopes.caller import Person
from ..scopes.errors import StoreError
from ..scopes.scope import Grant, Scope
from . import kept_tombstones
from .catalog import Catalog
from .membership import MEMBERS, PRESENCE, note_presence


def enrol(catalog: Catalog, scope: Scope) -> None:
    """Record a store's members in the registry. The store is not locked while the registry is awaited."""
    with catalog.write(Grant(scope, write=True), create=False) as store:  # waits for a write that is under way
        members = list(store.records(MEMBERS))
    if members:
        with catalog.registry.write() as registry:
            for person in members:
                note_presence(registry, person, scope)


def clear(catalog: Catalog) -> int:
    """Work the backlog off, and return how many of its stores could not be."""
    left = 0
    for name, marker in catalog.registry.backlog().items():
        token = marker.read()
        try:
            if not catalog.maintenance.exists(name):
                marker.clear()
                continue
            scope = catalog.summary(name).scope
            enrol(catalog, scope)
            with catalog.write(Grant(scope, write=True), create=False) as store:
                if (not scope.person or kept_tombstones.inherit(catalog.registry, store)) and marker.read() == token:
                    marker.clear()
        except StoreError:
            left += 1
    return left


def scopes_with(catalog: Catalog, person: Person, wait: float | None = None) -> list[Scope]:
    """Return the scopes that may hold a person's data: those that the registry lists, and those of the backlog."""
    waiting = list(catalog.registry.backlog())  # first, as a store leaves it only once the registry has its members
    with catalog.registry.read(wait) as registry:
        scopes = registry.records(PRESENCE).owned_by(person)
    for summary in catalog.summaries(waiting):
        with suppress(StoreError), catalog.read(Grant(summary.scope)) as store:
            scopes += [store.scope] if store.records(MEMBERS).owned_by(person) else []
    return list(dict.fromkeys(scopes))
