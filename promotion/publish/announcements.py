"""Telling a chat which of its facts were published. The records hold refs, never text."""

from contextlib import suppress
from dataclasses import dataclass

from ...scopes.errors import StoreError
from ...scopes.scope import Scope
from ...store.records import RecordStore, RecordType
from ...store.store import Store, id_in
from ..context import PromotionContext
from ..ledger import ENTRIES

_MOST_FACTS = 6
_REGISTRY_WAIT = 0.2  # the news can wait for another turn; the reply cannot
_LONGEST_PUBLISHING = 3600


@dataclass(frozen=True)
class News:
    ref: str
    at: float


NEWS = RecordType("news", News)


def expect(store: Store, news: News) -> None:
    """Call it before the entry is written, so that no crash leaves a chat untold. `due` checks the ledger."""
    if store.current(news.ref):
        store.records(NEWS).put(news.ref, news, facts=[id_in(news.ref)])


def due(context: PromotionContext, store: Store) -> tuple[list[str], list[str]]:
    """The refs that are published and not yet told, and those whose entries never came or have gone again."""
    if waiting := list(store.records(NEWS)):
        with suppress(StoreError), context.catalog.registry.read(_REGISTRY_WAIT) as registry:
            public = published_refs(registry, store.scope)
            void = [n.ref for n in waiting if n.ref not in public and store.now - n.at > _LONGEST_PUBLISHING]
            return [n.ref for n in waiting if n.ref in public and store.current(n.ref)][:_MOST_FACTS], void
    return [], []


def published_refs(registry: RecordStore, scope: Scope) -> set[str]:
    entries = (entry for entry in registry.records(ENTRIES) if not (entry.missing or entry.pending))
    return {source.ref for entry in entries for source in entry.standing if source.scope == scope}
