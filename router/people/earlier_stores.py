"""Choosing a chat's home among the stores that it may have. A chat that has a store keeps it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count

from ...scopes import earlier
from ...scopes.caller import Caller
from ...scopes.errors import AccessError, StoreError
from ...scopes.resolve import Access
from ...scopes.scope import Grant, Scope
from ...store.author_erasure import OWN_CHAT, is_alone_in
from ...store.membership import MEMBERS
from ..core.runtime import Runtime

WAIT = 0.5


def choose_home(runtime: Runtime, caller: Caller, access: Access) -> Access:
    """Adjust the resolved rights to the stores that exist.

    The caller can also read, and forget from, any further store of the chat.
    """
    resolved = access.home.scope
    homes, others = earlier.homes(caller, runtime.settings, access), earlier.also_read(caller, runtime.settings, access)
    if homes == [resolved] and not others:
        return access
    writes = dict.fromkeys(homes, access.home.write)
    for grant in others:
        writes.setdefault(grant.scope, grant.write)
    existing = runtime.catalog.existing(writes)
    if set(existing) <= {resolved}:
        return access
    choices = [scope for scope in existing if scope in homes] or [resolved]
    # One that only the operator has filled must not displace the one that the chat has been using.
    home = next((scope for scope in choices[:-1] if _was_used(runtime, scope)), choices[-1])
    access = replace(access, home=replace(access.home, scope=home))
    for scope in existing:
        if resolved.kind == "person" and caller.is_one_to_one and scope.chat:
            _claim(runtime, caller, scope)
    read = {home, *(grant.scope for grant in access.reads)}
    further = (Grant(scope, writes[scope], _label(scope, resolved)) for scope in existing if scope not in read)
    return add_read_grants(access, further)


def add_read_grants(access: Access, grants: Iterable[Grant]) -> Access:
    """Return the rights with these stores added for reading, each under a unique label."""
    reads = list(access.reads)
    for new in grants:
        labels = (new.label + (str(number) if number > 1 else "") for number in count(1))
        reads.append(replace(new, label=next(each for each in labels if all(each != old.label for old in reads))))
    return replace(access, reads=tuple(reads))


def _label(scope: Scope, resolved: Scope) -> str:
    return "earlier" if scope != resolved else "private" if scope.kind == "person" else "chat"


def _was_used(runtime: Runtime, scope: Scope) -> bool:
    try:
        with runtime.catalog.read(Grant(scope), WAIT) as store:
            return store.state.audience is not None
    except StoreError:
        return True  # its trouble is then reported, and not passed over


def _claim(runtime: Runtime, caller: Caller, scope: Scope) -> None:
    """Check that only the caller has written in a DM's chat store, and record it so that their erasure finds it."""
    person = caller.person
    with runtime.catalog.read(Grant(scope)) as store:
        if person is None or not is_alone_in(store, person):
            raise AccessError(
                "unknown_caller",
                "Memory is disabled here: the host calls this chat one-to-one, but others have written in it. "
                "The operator can give it a route with `scope: chat`.",
            )
        unlisted = store.count() and store.records(MEMBERS).get(person.key) is None
    if unlisted:  # as after an import, whose facts have no author
        with suppress(StoreError), runtime.catalog.write(Grant(scope, write=True), create=False, wait=WAIT) as store:
            store.records(OWN_CHAT).put(person.key, person, owner=person)
