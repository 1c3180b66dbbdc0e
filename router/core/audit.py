"""The audit trail: who did what, where and when.

Entries hold ids and codes, never text, and only the latest are kept. What cannot be undone is kept apart from routine
entries, which any member can cause by the thousand.
"""

import heapq
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ...scopes.caller import Caller, Person
from ...scopes.errors import BulkheadError
from ...scopes.scope import Scope
from ...store.records import RecordStore, RecordType
from ...store.store import Store
from .runtime import Runtime

KEPT_IN_A_STORE = 500
KEPT_IN_THE_REGISTRY = 5000
KEPT_LASTING = 20_000
_REMOVALS = frozenset({"forget", "merge", "delete_entity"})
_CHAT_WAIT = 0.3  # a reply is waiting


@dataclass(frozen=True)
class AuditEntry:
    """One recorded write, refusal or operator's job."""

    at: float
    action: str
    via: str
    person: Person | None = None
    facts: tuple[int, ...] = ()
    refused: str | None = None  # the error's code
    scope: Scope | None = None  # set in the registry; a store's own entries need none


AUDIT = RecordType("audit", AuditEntry)
LASTING = RecordType("lasting_audit", AuditEntry)  # removals, and the operator's jobs


def entries_in(record_store: RecordStore) -> Iterator[AuditEntry]:
    """Yield all the entries of a store or of the registry, oldest first."""
    scans = (record_store.records(kind).scan() for kind in (AUDIT, LASTING))
    return (entry for _, entry in heapq.merge(*scans, key=lambda row: row[0]))


def note(store: Store, caller: Caller, via: str, action: str) -> None:
    """Record a write inside that write's transaction, so that it costs no commit and cannot be missed."""
    via = via if caller.context == "primary" else caller.context
    lasting, facts = action in _REMOVALS and bool(store.touched), tuple(store.touched)
    entry = AuditEntry(store.now, action, via, caller.person, facts[: 500 if lasting else 20])
    _append(store, entry, KEPT_IN_A_STORE, lasting=lasting)


def note_event(
    runtime: Runtime,
    action: str,
    *,
    via: str = "operator",
    person: Person | None = None,
    scope: Scope | None = None,
    refused: str | None = None,
) -> None:
    """Record what no store's transaction can: a refusal, or work on a whole store. It never fails its caller."""
    with suppress(BulkheadError):
        if runtime.catalog.has_data():  # a home that holds nothing stays empty
            record_event(runtime, AuditEntry(runtime.now, action, via, person, (), refused, scope))


def record_event(runtime: Runtime, entry: AuditEntry) -> None:
    """Record an event, or raise: for what must not happen unrecorded."""
    by_operator = entry.via == "operator"
    with runtime.registry.write(wait=2 if by_operator else _CHAT_WAIT) as registry:
        lasting = by_operator or (entry.action == "erase_person" and not entry.refused)
        _append(registry, entry, KEPT_IN_THE_REGISTRY, lasting=lasting)


def _owner_of(scope: Scope | None) -> Person | None:
    """Return the owner of a private store. An entry about that store names them, so it is erased with them."""
    return Person(scope.platform or "", scope.person, scope.workspace) if scope and scope.person else None


def _append(record_store: RecordStore, entry: AuditEntry, routine_kept: int, *, lasting: bool) -> None:
    entries = record_store.records(LASTING if lasting else AUDIT)
    entries.put(secrets.token_hex(8), entry, owner=entry.person or _owner_of(entry.scope))
    entries.keep_last(KEPT_LASTING if lasting else routine_kept)
