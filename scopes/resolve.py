"""From a caller to the stores that it may touch. Pure: the same settings and caller give the same answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from .caller import Caller
from .errors import AccessError, SettingsError
from .routing import Capture, ForgetBy, Mode, Route, Routing
from .scope import PROFILE, Grant, Scope

# Whoever calls these chooses their own chat id, so only a route that names the platform lets them in.
_SELF_NAMED = frozenset({"api_server", "webhook", "msgraph_webhook"})


@dataclass(frozen=True)
class Policy:
    """What the routes say beyond the choice of stores."""

    capture: Capture = "off"
    forget_by: ForgetBy = "anyone"
    retention_days: int = 0
    embeddings: bool = True
    rerank: bool = True


@dataclass(frozen=True)
class Access:
    home: Grant
    reads: tuple[Grant, ...] = ()
    policy: Policy = Policy()
    is_owner: bool = False  # an owner in any chat, or a local surface
    exempt: bool = False  # keeps the host's own memory and tools
    needs_ref: bool = False  # one transcript can mix home scopes, so a bare id is ambiguous


def resolve(caller: Caller, routing: Routing) -> Access:
    """The caller's stores, or an AccessError that says why there are none."""
    route, rules = _matching(caller, routing)
    mode = route.scope if route and route.scope else routing.scope
    if route and route.room:
        home = Scope("room", name=route.room)
    elif mode == "none":
        raise _switched_off()
    else:
        home = _home(caller, mode, routing)

    reads = [Grant(Scope("space", name=name), label=name) for name in dict.fromkeys(route.read if route else ())]
    if home.kind == "thread" and not caller.is_one_to_one:
        reads.insert(0, Grant(replace(home, kind="chat", thread=None), label="chat"))
    writes = caller.context == "primary" or (caller.context == "cron" and routing.cron_writes)
    return Access(
        home=Grant(home, write=writes, audience=caller.audience),
        reads=tuple(reads),
        policy=_policy(rules, routing),
        is_owner=_is_owner(caller, routing),
        exempt=is_exempt(caller, routing) or home == PROFILE,
        needs_ref=home.kind in {"member", "project"},
    )


def is_exempt(caller: Caller, routing: Routing) -> bool:
    """Whether this is the operator: a local surface or an owner's one-to-one chat, with or without a store."""
    return _is_owner(caller, routing) and (caller.is_local or caller.is_one_to_one)


def policy_of(scope: Scope, routing: Routing) -> Policy:
    """The policy of a store when nobody is calling, as for scheduled work."""
    if scope.kind == "room":
        return _policy([route for route in routing.routes if route.room == scope.name], routing)
    stand_in = Caller(
        platform=scope.platform or "cli",
        workspace=scope.workspace,
        # Only on Telegram does a person's id also name their DM.
        chat_id=scope.chat or (scope.person if scope.platform == "telegram" else None),
        thread_id=scope.thread,
        author_id=scope.person,
        one_to_one=scope.kind == "person",
    )
    return _policy([route for _, route in _ranked(stand_in, routing)] if scope.kind != "space" else [], routing)


def _is_owner(caller: Caller, routing: Routing) -> bool:
    return caller.is_local or any(selector.is_person(caller.person) for selector in routing.owners)


def _ranked(caller: Caller, routing: Routing) -> list[tuple[int, Route]]:
    ranked = []
    for route in routing.routes:
        if fits := [len(selector.fixed) for selector in route.match if selector.matches(caller)]:
            ranked.append((max(fits), route))
    return sorted(ranked, key=lambda pair: -pair[0])


def _matching(caller: Caller, routing: Routing) -> tuple[Route | None, list[Route]]:
    """The route that chooses the stores, and those whose rules apply (a thread's channel's too), narrowest first."""
    if not caller.platform or not (caller.chat_id or caller.is_local):
        raise AccessError("unknown_caller", "Memory is off here: the host did not say which chat this is.")
    ranked = _ranked(caller, routing)
    routes = [route for _, route in ranked]
    above = []
    if caller.parent_chat_id:
        above = _ranked(replace(caller, chat_id=caller.parent_chat_id, thread_id=caller.chat_id), routing)
    rules = [route for _, route in sorted(ranked + above, key=lambda pair: -pair[0])]
    if any(route.scope == "none" for route in rules):
        raise _switched_off()
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        raise SettingsError("routes: two routes are a tie for this chat. Make one more specific, or join them.")
    if caller.platform in _SELF_NAMED and not any(
        selector.platform == caller.platform and selector.matches(caller)
        for route in routes
        for selector in route.match
    ):
        raise AccessError("not_routed", "Memory is off for API and webhook callers until a route names them.")
    return next(iter(routes), None), rules


def _home(caller: Caller, mode: Mode, routing: Routing) -> Scope:
    if caller.is_local and mode == "project":
        if not caller.project:
            raise AccessError("no_project", "Memory is off here: scope is project, and this is no git repository.")
        return Scope("project", person=caller.author_id, name=caller.project)
    if caller.is_local or mode == "profile":
        return PROFILE
    chat = Scope("chat", caller.platform, caller.workspace, caller.chat_id)
    if mode == "thread" and caller.thread_id:
        return replace(chat, kind="thread", thread=caller.thread_id)
    if mode in {"chat", "thread"} or (mode != "user" and not caller.is_one_to_one):
        return chat
    if caller.person is None or (caller.author_is_bot and not caller.is_one_to_one):
        raise AccessError("unknown_author", "Memory is off here: it is kept per person, and the host named none.")
    if caller.is_one_to_one or (routing.private_in_groups and not caller.shared_transcript):
        return Scope.private(caller.person)
    return replace(chat, kind="member", person=caller.author_id)


def _policy(routes: Sequence[Route], routing: Routing) -> Policy:
    """Each rule comes from the most specific route that sets it, so a narrower route cannot lift one by omission."""
    rules: dict[str, Any] = {"capture": routing.capture, "forget_by": routing.forget_by}
    for route in reversed(routes):
        for name in Policy.__dataclass_fields__:
            if (value := getattr(route, name)) is not None:
                rules[name] = value
    return Policy(**rules)


def _switched_off() -> AccessError:
    return AccessError("memory_off", "Memory is off in this chat: the operator set its scope to none.")
