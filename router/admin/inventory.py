"""What the stores hold, in counts, and what was done in them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from ...scopes.errors import StoreError
from ...scopes.resolve import policy_of
from ...scopes.scope import Grant, Scope
from ...scopes.selector import spell
from ...store.journal import JOURNAL
from ...store.membership import MEMBERS
from ...store.tombstones import TOMBSTONES
from ..capture import queue
from ..core.audit import AUDIT, Entry
from ..core.runtime import Site
from .repair import known_scopes

LABEL = 12


@dataclass(frozen=True)
class Row:
    label: str
    scope: str | None = None
    kind: str | None = None
    facts: int | None = None
    bytes: int = 0
    changed: float = 0.0
    promoted: bool = False
    error: str | None = None


def rows(site: Site, names: Iterable[str]) -> list[Row]:
    keys, found = site.catalog.source.load(), []
    known: dict[str, Scope] | None = None
    for name in names:
        row = Row(name[:LABEL])
        with suppress(OSError):
            stat = site.catalog.path(name).stat()
            row = replace(row, bytes=stat.st_size, changed=stat.st_mtime)
        try:
            tally = site.catalog.tally(name, keys=keys)
        except StoreError as error:
            known = known_scopes(site) if known is None else known
            scope = known.get(name)
            row = replace(row, scope=spell(scope), kind=scope.kind) if scope else row
            found.append(replace(row, error=error.code))
            continue
        promoted = site.settings.chat_stores.promotes(tally.scope, tally.audience)
        found.append(
            replace(row, scope=spell(tally.scope), kind=tally.scope.kind, facts=tally.facts, promoted=promoted)
        )
    return found


def details(site: Site, scope: Scope) -> dict[str, object]:
    with site.catalog.read(Grant(scope)) as store:
        counts = {
            "audience": store.state.audience,
            "ended_or_merged": store.count(closed=True) - store.count(),
            "forgotten": store.records(TOMBSTONES).count(),
            "people": store.records(MEMBERS).count(),
            "journal_messages": store.records(JOURNAL).count(),
            "capture_pending": queue.pending(store),
            "capture_set_aside": queue.set_aside(store),
            "format": store.database.format,
            "file": str(site.catalog.path(store.name)),
            "files_set_aside": len(site.catalog.set_aside(store.name)),
        }
    return asdict(rows(site, [store.name])[0]) | counts | asdict(policy_of(scope, site.settings))


def audit_trail(site: Site, only: Scope | None, unreadable: list[str]) -> Iterator[Entry]:
    """The entries of the registry and of each store. A file that cannot be read is added to `unreadable`."""
    keys = site.catalog.source.load()
    try:
        with site.registry.read() as registry:
            events = list(registry.records(AUDIT))
        yield from (entry for entry in events if only in (None, entry.scope))
    except StoreError:
        unreadable.append("registry")
    for name in filter(None, [site.catalog.name(only)]) if only else site.catalog.names():
        try:
            scope = only or site.catalog.tally(name, keys=keys).scope
            with site.catalog.read(Grant(scope)) as store:
                entries = list(store.records(AUDIT))
            yield from (replace(entry, scope=scope) for entry in entries)
        except StoreError:
            unreadable.append(name[:LABEL])
