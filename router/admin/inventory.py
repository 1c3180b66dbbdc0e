"""What the stores hold, in counts, and what was done in them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from ...scopes.errors import StoreError
from ...scopes.resolve import policy_of
from ...scopes.scope import Grant, Scope
from ...scopes.selector import format_selector
from ...store.journal import JOURNAL
from ...store.membership import MEMBERS
from ...store.tombstones import TOMBSTONES
from ..capture import queue
from ..core.audit import AUDIT, AuditEntry
from ..core.runtime import Runtime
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


def rows(runtime: Runtime, names: Iterable[str]) -> list[Row]:
    keys, found = runtime.catalog.source.load(), []
    known: dict[str, Scope] | None = None
    for name in names:
        row = Row(name[:LABEL])
        with suppress(OSError):
            stat = runtime.catalog.path(name).stat()
            row = replace(row, bytes=stat.st_size, changed=stat.st_mtime)
        try:
            summary = runtime.catalog.summary(name, keys=keys)
        except StoreError as error:
            known = known_scopes(runtime) if known is None else known
            scope = known.get(name)
            row = replace(row, scope=format_selector(scope), kind=scope.kind) if scope else row
            found.append(replace(row, error=error.code))
            continue
        promoted = runtime.settings.chat_stores.promotes(summary.scope, summary.audience)
        found.append(
            replace(
                row,
                scope=format_selector(summary.scope),
                kind=summary.scope.kind,
                facts=summary.facts,
                promoted=promoted,
            )
        )
    return found


def details(runtime: Runtime, scope: Scope) -> dict[str, object]:
    with runtime.catalog.read(Grant(scope)) as store:
        counts = {
            "audience": store.state.audience,
            "ended_or_merged": store.count(closed=True) - store.count(),
            "forgotten": store.records(TOMBSTONES).count(),
            "people": store.records(MEMBERS).count(),
            "journal_messages": store.records(JOURNAL).count(),
            "capture_pending": queue.pending(store),
            "capture_set_aside": queue.set_aside(store),
            "format": store.database.format,
            "file": str(runtime.catalog.path(store.name)),
            "files_set_aside": len(runtime.catalog.set_aside(store.name)),
        }
    return asdict(rows(runtime, [store.name])[0]) | counts | asdict(policy_of(scope, runtime.settings))


def audit_trail(runtime: Runtime, only: Scope | None, unreadable: list[str]) -> Iterator[AuditEntry]:
    """The entries of the registry and of each store. A file that cannot be read is added to `unreadable`."""
    keys = runtime.catalog.source.load()
    try:
        with runtime.registry.read() as registry:
            events = list(registry.records(AUDIT))
        yield from (entry for entry in events if only in (None, entry.scope))
    except StoreError:
        unreadable.append("registry")
    for name in filter(None, [runtime.catalog.name(only)]) if only else runtime.catalog.names():
        try:
            scope = only or runtime.catalog.summary(name, keys=keys).scope
            with runtime.catalog.read(Grant(scope)) as store:
                entries = list(store.records(AUDIT))
            yield from (replace(entry, scope=scope) for entry in entries)
        except StoreError:
            unreadable.append(name[:LABEL])
