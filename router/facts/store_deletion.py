"""Deleting a whole store, with the copies that were made of its facts."""

from dataclasses import dataclass

from ...scopes.errors import StoreError
from ...scopes.scope import Grant, Scope
from ...store import kept_tombstones
from ...store.journal import JOURNAL
from ...store.membership import MEMBERS, drop_presence
from ...store.registry import Erasure, log_erasure
from ..core.propagation import Settled, settle
from ..core.runtime import Site


@dataclass(frozen=True)
class Destroyed:
    facts: int
    versions: int
    messages: int
    settled: Settled


def destroy(site: Site, scope: Scope, *, bury: bool = False) -> Destroyed:
    """Empty the store as a forget would, so that a crash leaves work that the next run finds; then delete it.

    With `bury`, its tombstones outlast the file.
    """
    grant = Grant(scope, write=True)
    with site.catalog.write(grant, create=False) as store:
        facts = list(store.facts(closed=True))
        messages = store.records(JOURNAL).clear()
        store.erase(facts, bury=bury, mentions=False)
        store.note_erasure()
    settled = settle(site, scope)
    if settled.problems:
        raise StoreError("unsettled", f"The store is emptied, but not deleted yet: {settled.problems[0]} Try again.")
    with site.catalog.write(grant, create=False) as store:
        if store.name:
            members = list(store.records(MEMBERS))
            with site.registry.write() as registry:
                log_erasure(registry, Erasure("store", store.name, store.now))
                if bury:
                    kept_tombstones.keep(registry, store)
            site.catalog.unlink(store)
            with site.registry.write() as registry:
                for person in members:
                    drop_presence(registry, person, scope)
    return Destroyed(len(facts), sum(len(fact.versions) for fact in facts), messages, settled)
