"""`admin.people`: one person's data across all scopes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import NonNegativeInt

from ....scopes.caller import Person
from ...admin.directory import Member, find_members
from ...admin.selectors import format_person, person_named, usage_error
from ...core import audit
from ...core.runtime import Runtime
from ...people import about, erasure, links
from ...people.erasure import ErasurePreview, Receipt
from .arguments import Plan, checked


@dataclass(frozen=True)
class PersonInfo:
    """One account of which `stores` stores hold something. `name` is its newest display name, and selects nothing."""

    id: str
    name: str | None = field(repr=False)
    stores: int


@dataclass(frozen=True)
class PersonDetails(PersonInfo):
    """One account, and the others that it is `linked` to. `unreadable` labels the stores that went uncounted."""

    linked: tuple[str, ...]
    unreadable: tuple[str, ...]


@dataclass(frozen=True)
class PersonPage:
    """A page of people. `total` counts all that match; `unreadable` labels the stores whose members may be missing."""

    people: tuple[PersonInfo, ...]
    total: int
    unreadable: tuple[str, ...]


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
    """List, export, erase, link and unlink people, who are named as PLATFORM:ID."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    @checked
    def list(self, *, search: str = "", limit: NonNegativeInt | None = None, offset: NonNegativeInt = 0) -> PersonPage:
        """List by name the people whose data is kept. `search` is a part of an id, or of their name in any chat."""
        unreadable: list[str] = []
        wanted = search.strip().casefold()
        people = [
            _to_person_info(person, member)
            for person, member in find_members(self._runtime(), unreadable).items()
            if any(wanted in text.casefold() for text in (format_person(person), *(n.text for n in member.names)))
        ]
        people.sort(key=lambda each: (each.name is None, (each.name or "").casefold(), each.id))
        return PersonPage(tuple(people[offset:][:limit]), len(people), tuple(unreadable))

    @checked
    def show(self, person: str) -> PersonDetails:
        """Return one person's name and links. Somebody of whom nothing is kept is in 0 stores."""
        runtime = self._runtime()
        account = person_named(runtime, person)
        names = filter(None, map(runtime.catalog.name, erasure.scopes_of(runtime, account)))
        unreadable: list[str] = []
        member = find_members(runtime, unreadable, names).get(account, Member())
        others = runtime.registry.look(lambda registry: links.linked(registry, account))
        linked = tuple(map(format_person, others))
        return PersonDetails(**vars(_to_person_info(account, member)), linked=linked, unreadable=tuple(unreadable))

    @checked
    def export(self, person: str) -> PersonExport:
        """Collect all that the person wrote, in any scope, and nothing of anyone else's."""
        runtime = self._runtime()
        account = person_named(runtime, person)
        document = about.export(runtime, account)
        audit.note_event(runtime, "export_person", person=account)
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


def _to_person_info(person: Person, member: Member) -> PersonInfo:
    newest = max(member.names, key=lambda name: name.at, default=None)
    return PersonInfo(format_person(person), newest.text if newest else None, member.stores)
