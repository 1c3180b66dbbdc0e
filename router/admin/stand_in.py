"""A caller that stands in for a member of a store's chat, so that the operator can see what the chat would."""

from dataclasses import replace

from ...scopes.caller import Caller, Person
from ...scopes.errors import AccessError, SettingsError
from ...scopes.platforms import rules_of
from ...scopes.resolve import resolve
from ...scopes.scope import Grant, Scope
from ...store.names import DISPLAY_NAMES
from ..core.call import Call
from ..core.runtime import Runtime
from ..people.links import with_links


def call_in(runtime: Runtime, scope: Scope, person: Person | None) -> tuple[Call, str | None]:
    """Return a call that reads what the store's chat reads, and writes nothing.

    If the settings do not lead that chat to this store, it reads the store alone, and a warning comes with it.
    """
    call = Call.of_operator(runtime, scope)
    person = person or scope.place.account
    with call.reading() as store:
        name = store.records(DISPLAY_NAMES).get(person.key) if person else None
        direct = scope.kind == "person" or store.state.audience == "direct"
    author_id, author_name = person.id if person else None, name.text if name else None
    access, warning = call.access, None
    caller = Caller(platform=person.platform, workspace=person.workspace) if person else call.caller
    for place in _places(runtime, scope):
        here = replace(place, chat_type="dm" if direct else "group", author_id=author_id)
        here = replace(here, one_to_one=True) if scope.kind == "person" else here
        try:
            found = with_links(runtime, here, resolve(here, runtime.settings))
        except (AccessError, SettingsError) as error:
            warning = f"Nothing is recalled in that chat. {error}"
            continue
        if found.home.scope == scope:
            access, warning = found, None
            # A room's member may be on another platform than the chat that was tried.
            caller = here if person is None or person.platform == here.platform else caller
            break
        warning = "The present settings lead that chat to another store, so nothing of this one may be recalled there."
    read_only = replace(access, home=Grant(scope), reads=tuple(replace(each, write=False) for each in access.reads))
    caller = replace(caller, author_id=author_id, author_name=author_name)
    return replace(call, caller=caller, access=read_only), warning


def _places(runtime: Runtime, scope: Scope) -> list[Caller]:
    """Return chats that may use the store."""
    if scope.kind == "room":
        named = (each for route in runtime.settings.routes if route.room == scope.name for each in route.match)
        return [selector.scope().place for selector in named if selector.is_exact and selector.chat]
    if scope.kind == "person":
        own_chat = rules_of(scope.place.platform).own_chat or "{}"
        return [replace(scope.place, chat_id=own_chat.format(scope.person))]
    return [scope.place] if scope.chat else []
