"""Legacy stores that a chat may have from versions that read its ids less accurately. All functions are pure.

No file is renamed or merged, so each stays with the audience that it was written for, and whatever names it (a
route, the ledger, a share, a backup) stays true.
"""

from dataclasses import replace

from .caller import Caller, other_spellings
from .errors import AccessError
from .platforms import POST, rules_of
from .resolve import Access, home_under, resolve
from .routing import Mode, Routing
from .scope import Grant, Scope

# A DM on these has never been given a chat's store, unless the operator's mode said so.
_ALWAYS_PRIVATE = frozenset({"telegram", "discord", "slack", "signal", "whatsapp", "mattermost"})


def homes(caller: Caller, routing: Routing, access: Access) -> list[Scope]:
    """Return the resolved home and its other identities.

    The one that this very caller would have written comes first.
    """
    home = access.home.scope
    if access.mode is None or home.platform is None:
        return [home]
    as_given, *others = _identities(caller, routing, access.mode)
    return list(dict.fromkeys((*as_given, home, *(scope for scopes in others for scope in scopes))))


def also_read(caller: Caller, routing: Routing, access: Access) -> list[Grant]:
    """Return grants for stores that the caller used to read, and that cannot be its home in the current mode."""
    if not _has_legacy_ids(caller):
        return []
    writes: dict[Mode, bool] = {"chat": False} if access.mode == "thread" and caller.thread_id else {}
    if routing.scope not in {access.mode, "none", "profile"}:
        writes[routing.scope] = access.home.write  # its route may not have matched the ids as they were given
    return [
        Grant(scope, write)
        for mode, write in reversed(writes.items())
        for scope in _identities(caller, routing, mode)[0]
        if scope.chat
    ]


def at(scope: Scope, caller: Caller, routing: Routing) -> Access:
    """Resolve access for work that starts from a store, making that store the caller's home if it can be."""
    access = resolve(caller, routing)
    return (
        replace(access, home=replace(access.home, scope=scope)) if scope in homes(caller, routing, access) else access
    )


def chats(caller: Caller) -> list[tuple[str, str | None, str | None]]:
    """Return the (platform, workspace, id) of the caller's chat and its parent, in every stored spelling."""
    ids = [caller.chat_id, caller.parent_chat_id, *([_post_id(caller)] if _is_post(caller) else [])]
    own = (caller.platform, caller.workspace)
    return [(*spelling, chat) for spelling in (own, *other_spellings(*own, caller.spelt)) for chat in ids]


def _post_id(caller: Caller) -> str:
    return f"{caller.chat_id}{POST}{caller.thread_id}"


def _has_legacy_ids(caller: Caller) -> bool:
    return bool(caller.spelt) or _is_post(caller) or _had_chat_store(caller, caller.platform)


def _is_post(caller: Caller) -> bool:
    return rules_of(caller.platform).posts and caller.thread_id is not None


def _had_chat_store(caller: Caller, platform: str) -> bool:
    by_rule = caller.one_to_one is None and caller.is_one_to_one
    return by_rule and not (platform in _ALWAYS_PRIVATE and caller.chat_type == "dm")


def _identities(caller: Caller, routing: Routing, mode: Mode) -> list[list[Scope]]:
    """Return the homes under each spelling of the platform, beginning with the caller's own."""
    own = (caller.platform, caller.workspace)
    spellings = other_spellings(*own, caller.spelt)
    spellings.insert(int(bool(caller.spelt) or rules_of(caller.platform).workspace == "prefix"), own)
    try:
        home = home_under(mode, caller, routing)
    except AccessError:
        return [[]]
    in_a_chat = home
    if home.kind == "person" and caller.is_one_to_one:
        member = caller.author_id if mode == "user" else None
        in_a_chat = Scope("member" if member else "chat", chat=caller.chat_id, person=member)
    found = []
    for platform, workspace in spellings:
        scopes = [in_a_chat, home] if _had_chat_store(caller, platform) else [home]
        if _is_post(caller) and scopes[0].chat:
            post = replace(scopes[0], chat=_post_id(caller))
            scopes = [replace(post, kind="chat", thread=None), post, *scopes] if post.thread else [post, *scopes]
        found.append([replace(scope, platform=platform, workspace=workspace) for scope in scopes])
    return found
