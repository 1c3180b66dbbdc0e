"""Links between one person's accounts on several platforms. Their files are never merged, so unlinking is exact."""

from collections.abc import Collection
from dataclasses import replace

from ...scopes.caller import Caller, Person
from ...scopes.errors import StoreError
from ...scopes.resolve import Access
from ...scopes.scope import Grant, Scope
from ...store.records import RecordStore, RecordType
from ..core.runtime import Runtime
from .earlier_stores import add_read_grants, choose_home

LINKS = RecordType("link", tuple[Person, ...])  # each account -> the others


def linked(registry: RecordStore, person: Person) -> tuple[Person, ...]:
    """Return the other accounts that this one is linked to."""
    return registry.records(LINKS).get(person.key) or ()


def link(registry: RecordStore, accounts: Collection[Person]) -> list[Person]:
    """Join these accounts, and those that they are linked to. Returns them all."""
    everyone = {other for account in accounts for other in (account, *linked(registry, account))}
    return _save(registry, everyone)


def unlink(registry: RecordStore, person: Person) -> int:
    """Take one account out, and return how many it was linked to. They stay linked to each other."""
    others = linked(registry, person)
    _save(registry, [person])
    return len(_save(registry, others))


def with_links(runtime: Runtime, caller: Caller, access: Access) -> Access:
    """Extend the caller's rights beyond the settings, to the chat's earlier stores and to linked accounts.

    In a one-to-one chat, the private stores of the person's other accounts can be read and forgotten from.
    """
    private = access.home.scope.kind == "person" and caller.is_one_to_one
    access = choose_home(runtime, caller, access)
    if not (private and (person := caller.person)):
        return access
    try:
        others = runtime.registry.get(LINKS, person.key) or ()
    except StoreError:
        return replace(access, unknown=("linked",))  # the person's own store does not depend on the registry
    return add_read_grants(access, (Grant(Scope.private(other), access.home.write, other.platform) for other in others))


def _save(registry: RecordStore, accounts: Collection[Person]) -> list[Person]:
    ordered = sorted(accounts, key=lambda person: person.key)
    for account in ordered:
        if others := tuple(other for other in ordered if other != account):
            registry.records(LINKS).put(account.key, others, owner=account)
        else:
            registry.records(LINKS).delete(account.key)
    return ordered
