"""Reading the audit trail: who did what, where and when."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial

from ....scopes.selector import format_selector
from ...admin import inventory
from ...admin.selectors import format_person, person_named, scope_named
from ...core.audit import AuditEntry
from ...core.runtime import Runtime


@dataclass(frozen=True)
class AuditRecord:
    """One write, refusal or job. `refused` is the code of the refusal.

    The log holds ids and codes, never text. The names are looked up in the store, as they are now.
    """

    at: float
    action: str
    via: str
    person: str | None
    facts: tuple[int, ...]
    refused: str | None
    scope: str | None
    chat_name: str | None = field(default=None, repr=False)
    person_name: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class AuditPage:
    """A page of the audit trail.

    Attributes:
        next_offset: where the older entries start, or None if there are none.
        unreadable: the labels of the stores whose entries are missing, and "registry" if the registry's are.
    """

    entries: tuple[AuditRecord, ...]
    next_offset: int | None
    unreadable: tuple[str, ...]


def read_audit(
    runtime: Runtime,
    scope: str | None,
    person: str | None,
    action: str | None,
    *,
    refused: bool,
    since: date | None,
    limit: int | None,
    offset: int,
) -> AuditPage:
    """Filter the entries of the registry and of every store, and return one page of them."""
    where = None if scope is None else scope_named(runtime, scope)
    who = None if person is None else person_named(runtime, person)
    unreadable: list[str] = []
    wanted = (
        (entry.at, position, entry)
        for position, entry in enumerate(inventory.audit_trail(runtime, where, unreadable))
        if who in (None, entry.person)
        and action in (None, entry.action)
        and (entry.refused or not refused)
        and (since is None or runtime.day(entry.at) >= since)
    )
    end = None if limit is None else offset + limit
    newest = sorted(wanted, reverse=True) if end is None else heapq.nlargest(end + 1, wanted)
    entries = tuple(_to_records(runtime, (entry for _, _, entry in newest[offset:end])))
    return AuditPage(entries, end if end is not None and len(newest) > end else None, tuple(unreadable))


def _to_records(runtime: Runtime, entries: Iterable[AuditEntry]) -> Iterator[AuditRecord]:
    title_of, name_of = cache(partial(inventory.find_title, runtime)), cache(partial(inventory.find_name, runtime))
    for entry in entries:
        person, scope = entry.person, entry.scope
        yield AuditRecord(
            at=entry.at,
            action=entry.action,
            via=entry.via,
            person=format_person(person) if person else None,
            facts=entry.facts,
            refused=entry.refused,
            scope=format_selector(scope) if scope else None,
            chat_name=title_of(scope) if scope else None,
            person_name=name_of(scope, person) if scope and person else None,
        )
