"""Deleting a whole store, with the copies that were made of its facts."""

from dataclasses import dataclass

from ...scopes.errors import StoreError
from ...scopes.scope import Grant, Scope
from ...store import kept_tombstones
from ...store.journal import JOURNAL
from ...store.membership import MEMBERS, drop_presence
from ...store.registry import Erasure, log_erasure
from ..core.propagation import Propagation, propagate
from ..core.runtime import Runtime


@dataclass(frozen=True)
class Destroyed:
    """The counts of what was deleted with a store, and the result of updating its outside copies."""

    facts: int
    versions: int
    messages: int
    propagated: Propagation


def destroy(runtime: Runtime, scope: Scope, *, add_tombstone: bool = False) -> Destroyed:
    """Empty a store as a forget would, then delete it. A crash in between leaves work that the next run finds.

    With `add_tombstone`, its tombstones outlast the file.
    """
    grant = Grant(scope, write=True)
    runtime.registry.wait_until_free()  # once the store is emptied, a rebuild could not tell what it had published
    with runtime.catalog.write(grant, create=False) as store:
        facts = list(store.facts(closed=True))
        messages = store.records(JOURNAL).clear()
        store.erase(facts, add_tombstone=add_tombstone, with_author=True)
        store.note_erasure()
    propagated = propagate(runtime, scope)
    if propagated.problems:
        raise StoreError("unsettled", f"The store is emptied, but not deleted yet: {propagated.problems[0]} Try again.")
    with runtime.catalog.write(grant, create=False) as store:
        if store.name:
            members = list(store.records(MEMBERS))
            with runtime.registry.write() as registry:
                log_erasure(registry, Erasure("store", store.name, store.now))
                if add_tombstone:
                    kept_tombstones.keep(registry, store)
            runtime.catalog.unlink(store)
            with runtime.registry.write() as registry:
                for person in members:
                    drop_presence(registry, person, scope)
    return Destroyed(len(facts), sum(len(fact.versions) for fact in facts), messages, propagated)
