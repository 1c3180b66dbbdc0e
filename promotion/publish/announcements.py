"""Announcements that tell a chat which of its facts were published. The records hold refs, never text."""

from contextlib import suppress
from dataclasses import dataclass

from ...scopes.errors import StoreError
from ...scopes.scope import Scope
from ...store.records import RecordStore, RecordType
from ...store.registry import NO_WAIT
from ...store.store import Store, id_in
from ..context import PromotionContext
from ..ledger import ENTRIES

_MAX_FACTS = 6
_MAX_PUBLISH_SECONDS = 3600


@dataclass(frozen=True)
class Announcement:
    """A pending announcement that a fact was published."""

    ref: str
    at: float


NEWS = RecordType("news", Announcement)


def expect(store: Store, news: Announcement) -> None:
    """Queue an announcement.

    Call this before the entry is written, so that a crash cannot lose the announcement. `due` checks the ledger.
    """
    if store.current(news.ref):
        store.records(NEWS).put(news.ref, news, facts=[id_in(news.ref)])


def due(context: PromotionContext, store: Store) -> tuple[list[str], list[str]]:
    """Return the refs to announce, and the refs whose entries were never written or have been removed."""
    if waiting := list(store.records(NEWS)):
        with suppress(StoreError), context.catalog.registry.read(NO_WAIT) as registry:
            published = published_refs(registry, store.scope)
            obsolete = [n.ref for n in waiting if n.ref not in published and store.now - n.at > _MAX_PUBLISH_SECONDS]
            return [n.ref for n in waiting if n.ref in published and store.current(n.ref)][:_MAX_FACTS], obsolete
    return [], []


def published_refs(registry: RecordStore, scope: Scope) -> set[str]:
    """Return the refs of a scope's facts that currently have a published entry."""
    entries = (entry for entry in registry.records(ENTRIES) if not (entry.missing or entry.pending))
    return {source.ref for entry in entries for source in entry.standing if source.scope == scope}
