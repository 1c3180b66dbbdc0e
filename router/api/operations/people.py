"""`admin.people`: one person's data across all scopes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ....scopes.caller import Person
from ...admin.selectors import format_person, person_named, usage_error
from ...core import audit
from ...core.runtime import Runtime
from ...people import about, erasure, links
from ...people.erasure import ErasurePreview, Receipt
from .arguments import Plan, checked


@dataclass(frozen=True)
class PersonExport:
    """All that one person wrote, as the `document` to hand them. It is not `complete` if a store was unreadable."""

    person: str
    document: Mapping[str, Any] = field(repr=False)
    complete: bool


@dataclass(frozen=True)
class ErasePlan(Plan):
    """The person to erase, how many stores hold their data, and the counts of what would go."""

    person: str
    stores: int
    preview: ErasurePreview
    _person: Person = field(repr=False)


@dataclass(frozen=True)
class Linked:
    """The accounts that now read each other's private stores."""

    accounts: tuple[str, ...]


@dataclass(frozen=True)
class Unlinked:
    """An account, and how many others it was linked to."""

    person: str
    others: int


class People:
    """Export, erase, link and unlink people, who are named as PLATFORM:ID."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    @checked
    def export(self, person: str) -> PersonExport:
        """Collect all that the person wrote, in any scope, and nothing of anyone else's."""
        runtime = self._runtime()
        account = person_named(runtime, person)
        document = about.export(runtime, account)
        return PersonExport(format_person(account), document, complete=not document["unreadable_stores"])

    @checked
    def plan_erase(self, person: str) -> ErasePlan:
        """Count what erasing the person would remove."""
        runtime = self._runtime()
        account = person_named(runtime, person)
        preview = erasure.preview(runtime, account)
        return ErasePlan(format_person(account), preview.stores, preview, account)

    @checked
    def erase(self, plan: ErasePlan) -> Receipt:
        """Erase all that the person wrote, in every scope, with whatever they have written since the plan."""
        return erasure.erase_person(self._runtime(), plan._person)

    @checked
    def link(self, *people: str) -> Linked:
        """Let one person's accounts read each other's private stores."""
        runtime = self._runtime()
        accounts = {person_named(runtime, person) for person in people}
        if len(accounts) < 2:
            raise usage_error("Name at least two different accounts.")
        with runtime.registry.write() as registry:
            linked = tuple(map(format_person, links.link(registry, accounts)))
        audit.note_event(runtime, "link")
        return Linked(linked)

    @checked
    def unlink(self, person: str) -> Unlinked:
        """Take an account out of its link."""
        runtime = self._runtime()
        account = person_named(runtime, person)
        with runtime.registry.write() as registry:
            others = links.unlink(registry, account)
        audit.note_event(runtime, "unlink")
        return Unlinked(format_person(account), others)
