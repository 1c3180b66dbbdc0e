"""Store listings with counts, and the audit trail across stores."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from ...scopes.caller import Person
from ...scopes.errors import StoreError
from ...scopes.resolve import policy_of
from ...scopes.scope import Grant, Scope
from ...scopes.selector import format_selector
from ...store.journal import JOURNAL
from ...store.membership import MEMBERS
from ...store.names import DISPLAY_NAMES
from ...store.tombstones import TOMBSTONES
from ..capture import queue
from ..core.audit import AuditEntry, entries_in
from ..core.runtime import Runtime
from .repair import known_scopes

LABEL = 12


@dataclass(frozen=True)
class Row:
    """One store in a listing."""

    label: str
    scope: str | None = None
    kind: str | None = None
    facts: int | None = None
    bytes: int = 0
    changed: float = 0.0
    promoted: bool = False
    error: str | None = None
    name: str | None = None


def list_rows(runtime: Runtime, names: Iterable[str]) -> list[Row]:
    """Describe these stores. One that cannot be read gets its error's code, and its scope if the registry has it."""
    names, errors = list(names), dict[str, StoreError]()
    usages = runtime.catalog.usages(names)  # first, so that a row is never older than its time says
    tracked = runtime.track("Counting stores", names)
    summaries = {
        each.name: each for each in runtime.catalog.summaries(tracked, titled=True, on_error=errors.__setitem__)
    }
    known, found = known_scopes(runtime) if errors else {}, []
    for name in names:
        usage, summary = usages[name], summaries.get(name)
        row = Row(name[:LABEL], bytes=usage.size, changed=usage.changed)
        if scope := summary.scope if summary else known.get(name):
            row = replace(row, scope=format_selector(scope), kind=scope.kind)
        if summary:
            promoted = runtime.settings.chat_stores.promotes(summary.scope, summary.audience)
            found.append(replace(row, facts=summary.facts, promoted=promoted, name=summary.title))
        else:
            found.append(replace(row, error=errors[name].code))
    return found


def find_title(runtime: Runtime, scope: Scope) -> str | None:
    """Return the name of a store's chat or person, or None if it has none or cannot be read."""
    names = filter(None, [runtime.catalog.name(scope)])
    return next((summary.title for summary in runtime.catalog.summaries(names, titled=True)), None)


def find_name(runtime: Runtime, scope: Scope, person: Person) -> str | None:
    """Return a person's display name in a store, or None if they have none there or it cannot be read."""
    with suppress(StoreError), runtime.catalog.read(Grant(scope)) as store:
        return name.text if (name := store.records(DISPLAY_NAMES).get(person.key)) else None
    return None


def read_details(runtime: Runtime, scope: Scope) -> dict[str, object]:
    """Describe one store in full, in counts and settings."""
    with runtime.catalog.read(Grant(scope)) as store:
        counts = {
            "audience": store.state.audience,
            "ended_or_merged": store.count(closed=True) - store.count(),
            "forgotten": store.records(TOMBSTONES).count(),
            "people": store.records(MEMBERS).count(),
            "journal_messages": store.records(JOURNAL).count(),
            "capture_pending": queue.pending(store),
            "capture_set_aside": queue.set_aside(store),
            "format": store.format,
            "file": runtime.catalog.location(store.name),
            "files_set_aside": len(runtime.catalog.set_aside(store.name)),
        }
    return asdict(list_rows(runtime, [store.name])[0]) | counts | asdict(policy_of(scope, runtime.settings))


def audit_trail(runtime: Runtime, only: Scope | None, unreadable: list[str]) -> Iterator[AuditEntry]:
    """Yield the entries of the registry and of each store. One that cannot be read is added to `unreadable`."""
    catalog = runtime.catalog
    catalog.has_data()  # a key that is unusable raises, as that affects every store
    try:
        with runtime.registry.read() as registry:
            events = list(entries_in(registry))
        yield from (entry for entry in events if only in (None, entry.scope))
    except StoreError:
        unreadable.append("registry")
    names = filter(None, [catalog.name(only)]) if only else runtime.track("Reading the audit log", catalog.names())
    for summary in catalog.summaries(names, on_error=lambda name, _: unreadable.append(name[:LABEL])):
        try:
            with catalog.read(Grant(summary.scope)) as store:
                entries = list(entries_in(store))
            yield from (replace(entry, scope=summary.scope) for entry in entries)
        except StoreError:
            unreadable.append(summary.name[:LABEL])
