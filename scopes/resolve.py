"""Resolution of a caller to the stores that it may use. The same settings and caller always give the same result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from .caller import Caller
from .errors import AccessError, SettingsError
from .platforms import PLATFORMS, UNLISTED, platform_named, rules_of
from .routing import Capture, ForgetBy, Mode, Route, Routing
from .scope import PROFILE, Grant, Scope


@dataclass(frozen=True)
class RouteRules:
    """The rules that routes set, apart from the choice of stores."""

    capture: Capture = "off"
    forget_by: ForgetBy = "anyone"
    retention_days: int = 0
    embeddings: bool = True
    rerank: bool = True


@dataclass(frozen=True)
class Access:
    """A caller's grants, policy and privileges."""

    home: Grant
    reads: tuple[Grant, ...] = ()
    policy: RouteRules = RouteRules()
    is_owner: bool = False  # an owner in any chat, or a local surface
    exempt: bool = False  # keeps the host's own memory and tools
    needs_ref: bool = False  # one transcript can mix home scopes, so a bare id is ambiguous
    mode: Mode | None = None  # the mode that chose the home; None for a room
    unknown: tuple[str, ...] = ()  # labels for stores that it might read, had it been possible to find out


def resolve(caller: Caller, routing: Routing) -> Access:
    """Return the caller's access, or raise an AccessError that says why it has no store."""
    route, rules = _match_routes(caller, routing)
    mode = route.scope if route and route.scope else routing.scope
    if route and route.room:
        home = Scope("room", name=route.room)
    elif mode == "none":
        raise _memory_disabled_error()
    else:
        home = home_under(mode, caller, routing)
    _require_explicit_route(caller, home, routing)

    reads = [Grant(Scope("space", name=name), label=name) for name in dict.fromkeys(route.read if route else ())]
    if home.kind == "thread" and not caller.is_one_to_one:
        reads.insert(0, Grant(replace(home, kind="chat", thread=None), label="chat"))
    writes = caller.context == "primary" or (caller.context == "cron" and routing.cron_writes)
    return Access(
        home=Grant(home, write=writes, audience=caller.audience),
        reads=tuple(reads),
        policy=_merge_policy(rules, routing),
        is_owner=_is_owner(caller, routing),
        exempt=is_exempt(caller, routing) or home == PROFILE,
        needs_ref=home.kind in {"member", "project"},
        mode=None if route and route.room else mode,
    )


def is_exempt(caller: Caller, routing: Routing) -> bool:
    """Return whether this is the operator: a local surface or an owner's one-to-one chat, with or without a store."""
    return _is_owner(caller, routing) and (caller.is_local or caller.is_one_to_one)


def policy_of(scope: Scope, routing: Routing) -> RouteRules:
    """Return the policy of a store when nobody is calling, as for scheduled work."""
    if scope.kind == "room":
        return _merge_policy([route for route in routing.routes if route.room == scope.name], routing)
    own_chat = rules_of(platform_named(scope.platform or "")).own_chat
    stand_in = Caller(
        platform=scope.platform or "cli",
        workspace=scope.workspace,
        chat_id=scope.chat or (own_chat and own_chat.format(scope.person)),
        thread_id=scope.thread,
        author_id=scope.person,
        one_to_one=scope.kind == "person",
    )
    return _merge_policy(
        [route for _, route in _rank_routes(stand_in, routing)] if scope.kind != "space" else [], routing
    )


def _is_owner(caller: Caller, routing: Routing) -> bool:
    listed = any(selector.is_person(caller.person) for selector in routing.owners)
    return caller.is_local or (listed and not _goes_by_nick(caller))


def _goes_by_nick(caller: Caller) -> bool:
    """Return whether the caller is known only by a nickname.

    A host that sets `one_to_one=True` has checked who holds it.
    """
    return rules_of(caller.platform).claims == "nicks" and not caller.one_to_one


def _rank_routes(caller: Caller, routing: Routing) -> list[tuple[int, Route]]:
    ranked = []
    for route in routing.routes:
        if fits := [len(selector.fixed) for selector in route.match if selector.matches(caller)]:
            ranked.append((max(fits), route))
    return sorted(ranked, key=lambda pair: -pair[0])


def _match_routes(caller: Caller, routing: Routing) -> tuple[Route | None, list[Route]]:
    """Return the route that chooses the stores, and the routes whose rules apply, narrowest first.

    For a thread, the rules of its channel's routes apply too.
    """
    if not caller.platform or not (caller.chat_id or caller.is_local):
        raise AccessError("unknown_caller", "Memory is disabled here: the host did not say which chat this is.")
    ranked = _rank_routes(caller, routing)
    routes = [route for _, route in ranked]
    places = [caller]
    if caller.parent_chat_id:
        places.append(replace(caller, chat_id=caller.parent_chat_id, thread_id=caller.chat_id))
    parent_routes = [pair for place in places[1:] for pair in _rank_routes(place, routing)]
    rules = [route for _, route in sorted(ranked + parent_routes, key=lambda pair: -pair[0])]
    disabled = (selector for route in routing.routes if route.scope == "none" for selector in route.match)
    if any(selector.may_match(place) for selector in disabled for place in places):
        raise _memory_disabled_error()
    _refuse_misspelt(caller, routing)
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        raise SettingsError("routes: two routes are a tie for this chat. Make one more specific, or join them.")
    return next(iter(routes), None), rules


def _refuse_misspelt(caller: Caller, routing: Routing) -> None:
    """Raise if a route misspells this caller's platform.

    Any name can be a library user's own platform, so a typo shows only when the intended chat calls.
    """
    for number, route in enumerate(routing.routes if caller.platform in PLATFORMS else ()):
        for selector in route.match:
            name = selector.fixed.get("platform") if rules_of(selector.platform) is UNLISTED else None
            if name and _is_typo(name, caller.platform) and replace(selector, platform=caller.platform).matches(caller):
                raise SettingsError(
                    f"routes.{number}.match names an unknown platform (did you mean {caller.platform}?)."
                )


def _is_typo(name: str, platform: str) -> bool:
    on_purpose = re.search(rf"^{platform}[\W\d_]|[\W\d_]{platform}$", name)  # such as telegram2, for a second bot
    return not on_purpose and SequenceMatcher(None, name, platform).ratio() >= 0.8


def _require_explicit_route(caller: Caller, home: Scope, routing: Routing) -> None:
    """Raise if callers can pick the id of their store, unless a route names the platform."""
    by_nick = _goes_by_nick(caller) and bool(home.person or (home.chat and caller.audience == "direct"))
    if (by_nick or rules_of(caller.platform).claims == "chats") and not any(
        selector.platform == caller.platform and selector.matches(caller)
        for route in routing.routes
        for selector in route.match
    ):
        why = "whoever takes a nick next would get its memory" if by_nick else "callers choose their own chat id"
        raise AccessError("not_routed", f"Memory is disabled here, because no route names {caller.platform}: {why}.")


def home_under(mode: Mode, caller: Caller, routing: Routing) -> Scope:
    """Return the caller's own scope in this mode, or raise AccessError if it has none."""
    if caller.is_local and mode == "project":
        if not caller.project:
            raise AccessError("no_project", "Memory is disabled here: scope is project, and this is no git repository.")
        return Scope("project", person=caller.author_id, name=caller.project)
    if caller.is_local or mode == "profile":
        return PROFILE
    chat = Scope("chat", caller.platform, caller.workspace, caller.chat_id)
    if mode == "thread" and caller.thread_id:
        return replace(chat, kind="thread", thread=caller.thread_id)
    if mode in {"chat", "thread"} or (mode != "user" and not caller.is_one_to_one):
        return chat
    if caller.person is None or (caller.author_is_bot and not caller.is_one_to_one):
        raise AccessError("unknown_author", "Memory is disabled here: it is kept per person, and the host named none.")
    if caller.is_one_to_one or (routing.private_in_groups and not caller.shared_transcript):
        return Scope.private(caller.person)
    return replace(chat, kind="member", person=caller.author_id)


def _merge_policy(routes: Sequence[Route], routing: Routing) -> RouteRules:
    """Merge the routes' rules.

    Each rule comes from the most specific route that sets it, so a narrower route cannot lift one by omission.
    """
    rules: dict[str, Any] = {"capture": routing.capture, "forget_by": routing.forget_by}
    for route in reversed(routes):
        for name in RouteRules.__dataclass_fields__:
            if (value := getattr(route, name)) is not None:
                rules[name] = value
    return RouteRules(**rules)


def _memory_disabled_error() -> AccessError:
    return AccessError("memory_off", "Memory is disabled in this chat: the operator set its scope to none.")
