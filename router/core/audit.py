"""The audit trail: who did what, where and when.

Entries hold ids and codes, never text, and only the latest are kept.
"""

import secrets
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


def note(store: Store, caller: Caller, via: str, action: str) -> None:
    """Record a write inside that write's transaction, so that it costs no commit and cannot be missed."""
    via = via if caller.context == "primary" else caller.context
    _append(store, AuditEntry(store.now, action, via, caller.person, tuple(store.touched)[:20]), KEPT_IN_A_STORE)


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
            with runtime.registry.write(wait=2) as registry:
                _append(
                    registry, AuditEntry(runtime.now, action, via, person, (), refused, scope), KEPT_IN_THE_REGISTRY
                )


def _owner_of(scope: Scope | None) -> Person | None:
    """Return the owner of a private store. An entry about that store names them, so it is erased with them."""
    return Person(scope.platform or "", scope.person, scope.workspace) if scope and scope.person else None


def _append(record_store: RecordStore, entry: AuditEntry, kept: int) -> None:
    entries = record_store.records(AUDIT)
    entries.put(secrets.token_hex(8), entry, owner=entry.person or _owner_of(entry.scope))
    entries.keep_last(kept)
