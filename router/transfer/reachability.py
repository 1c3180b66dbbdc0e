"""Checking whether any chat would read a store under the present settings, and the remedy if not. It does no I/O."""

import shlex
from collections.abc import Sequence
from typing import Any

from ...scopes.caller import Caller
from ...scopes.routing import Routing
from ...scopes.scope import PROFILE, Scope
from ...scopes.selector import format_selector
from ..host.sessions import home_of

_MODES: dict[str, dict[str, Any]] = {
    "`scope: auto`": {"scope": "auto"},
    "`scope: chat`": {"scope": "chat"},
    "`scope: thread`": {"scope": "thread"},
    "`scope: user`": {"scope": "user"},
    "`scope: user` with `private_in_groups: true`": {"scope": "user", "private_in_groups": True},
}
_NUMBERED = frozenset({"telegram", "discord"})


def remedy(scope: Scope, witnesses: Sequence[Caller], routing: Routing) -> str | None:
    """Return how to make a chat reach the store, or None if one does. `witnesses` are callers that should."""
    routes = routing.routes
    if scope == PROFILE:
        if routing.scope == "profile" or any(route.scope == "profile" for route in routes):
            return None
        return "The terminal and other local surfaces do. For one memory that every chat shares, set `scope: profile`."
    if scope.kind == "space":
        return None if any(scope.name in route.read for route in routes) else f"Give a route `read: [{scope.name}]`."
    if scope.kind == "room":
        return None if any(scope.name == route.room for route in routes) else f"Give a route `room: {scope.name}`."
    if scope.kind == "project":
        return None if routing.scope == "project" else "Set `scope: project`."
    if scope.person and scope.platform in _NUMBERED and not scope.person.isdigit() and not witnesses:
        return (
            f"On {scope.platform} a person's id is a number, not a name. Hand the facts to their store: "
            f"`bulkhead scopes move {shlex.quote(format_selector(scope))} person:{scope.platform}:ID`."
        )
    callers = [caller for caller in witnesses if caller.chat_id] + [_example_caller(scope, witnesses)]
    homes = [home_of(caller, routing) for caller in callers]
    if scope in homes:
        return None
    fits = (name for name, mode in _MODES.items() if scope in (home_of(c, Routing(**mode)) for c in callers))
    advice = f"Set {next(fits, 'a scope that has such stores')}, for all chats or in a route for this one"
    if homes[-1] is None or homes[-1] == PROFILE:
        return f"{advice}."
    move = f"bulkhead scopes move {shlex.quote(format_selector(scope))} {shlex.quote(format_selector(homes[-1]))}"
    return f"{advice}; or hand its facts to the store that is read there now: `{move}`."


def _example_caller(scope: Scope, witnesses: Sequence[Caller]) -> Caller:
    if scope.kind != "person" and witnesses:
        return next((caller for caller in witnesses if caller.person), witnesses[0])
    # Ids of the kinds that the platforms' one-to-one rules accept.
    own_chat = scope.person if scope.platform == "telegram" else "D"
    telegram_dm = scope.platform == "telegram" and (scope.chat or "").isdigit()
    return Caller(
        platform=scope.platform or "",
        workspace=scope.workspace,
        chat_id=scope.chat or own_chat,
        chat_type="dm" if scope.kind == "person" or telegram_dm else "group",
        thread_id=scope.thread,
        author_id=scope.person or (scope.chat if telegram_dm else None),
    )
