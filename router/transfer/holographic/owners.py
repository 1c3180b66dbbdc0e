"""Finding the owner of a holographic file. No file records it, so its name is derived again from recorded ids."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from ....scopes.caller import Audience, Caller
from ....scopes.errors import InputError
from ....scopes.routing import Routing
from ....scopes.scope import Scope
from ...host.identity import Source
from ...host.profiles import hermes_at
from ...host.sessions import home_of
from ...host.state_db import HostSession, open_transcripts
from .database import Sighting

CHATS, USERS = "holographic-chats", "holographic-users"
NO_WORKSPACE = "Its Slack workspace is not on record. Pass --workspace."

# Names that can be read backwards: nothing in them was replaced, and no part of them holds the separator.
_PLAIN = re.compile(r"(?P<platform>(?!unknown-)[a-z_]+)-(?P<id>-?[A-Za-z0-9.]+)(?:-t(?P<thread>[0-9.]+))?")
_NO_DASH_IN_IDS = frozenset({"telegram", "discord", "slack"})


@dataclass(frozen=True)
class Place:
    """The store that imported facts go to, with its audience."""

    scope: Scope
    audience: Audience | None = None
    witnesses: tuple[Caller, ...] = ()  # callers who had these facts


class Identities:
    """Turns recorded ids into the Caller that the same turn would be today, with what state.db adds to them."""

    def __init__(self, home: Path, workspace: str | None = None) -> None:
        self._home, self._workspace = home, workspace
        with open_transcripts(home) as transcripts:
            self._sessions = {session.id: session for session in transcripts.sessions() if session.chat_id}
        self._by_file: defaultdict[tuple[str, str], set[Sighting]] = defaultdict(set)
        self._known: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for session in self._sessions.values():
            self._learn(session)

    def caller(self, seen: Sighting) -> Caller | None:
        """Return the Caller for a recorded source, or None if its platform is unknown."""
        session = self._sessions.get(seen.session_id)
        platform = seen.platform or (session.source if session else "")
        if not platform:
            return None
        chat, user, kind = seen.chat_id, seen.user_id, seen.chat_type or self._only("type", platform, seen.chat_id)
        if platform == "telegram" and not kind and re.fullmatch("-?[0-9]+", chat):
            kind = "group" if chat.startswith("-") else "dm"
        if (platform, kind) == ("telegram", "dm"):
            user = user or chat
        workspaces = self._known.get(("workspace", platform, chat)) or self._known.get(("workspace", platform, user))
        recorded = session.origin.get("scope_id") if session and session.source == platform else None
        source = Source(
            platform=platform,
            chat_id=chat or None,
            chat_type=kind or None,
            thread_id=seen.thread_id or None,
            user_id=user or None,
            user_id_alt=self._only("alt", platform, user),
            user_name=seen.user_name,
            gateway_session_key=session.session_key if session else None,
            scope_id=recorded or (min(workspaces) if workspaces and len(workspaces) == 1 else self._workspace),
            parent_chat_id=self._only("parent", platform, chat),
            auto_thread_created=bool(self._only("opened", platform, chat)),
        )
        try:
            # Hermes looks for WhatsApp's aliases in its own home, which --home may not be.
            with hermes_at(self._home) if source.platform == "whatsapp" else nullcontext():
                return source.caller(seen.session_id or None)
        except ImportError:
            raise _unclear_error(
                "Only Hermes can match WhatsApp's ids. Run `hermes bulkhead import holographic`."
            ) from None

    def place(self, path: Path, sightings: Sequence[Sighting], routing: Routing) -> Place:
        """Return the store for a per-chat or per-user file, or raise an InputError that says why that is unclear."""
        folder, name = path.parent.name, path.stem
        named = [seen for seen in sightings if _file_names(folder, seen)]
        if any(name not in _file_names(folder, seen) for seen in named):
            raise _unclear_error("It holds facts of a chat or person that its name does not stand for.")
        named = named or [*self._by_file.get((folder, name), ())] or _parse_file_name(folder, name)
        if not named:
            raise _unclear_error("Neither its facts nor Hermes's sessions say whose it is, and its name is ambiguous.")
        callers = [(seen, caller) for seen in named if (caller := self.caller(seen))]
        witnesses = tuple(dict.fromkeys(replace(caller, session_id=None) for _, caller in callers))
        if any(caller.platform == "slack" and not caller.workspace for caller in witnesses):
            raise _unclear_error(NO_WORKSPACE)
        if folder == USERS:
            scopes = {Scope.private(caller.person) for caller in witnesses if caller.person}
        else:
            scopes = {_chat_scope(caller, seen, name) for seen, caller in callers}
        if len(scopes) != 1:
            raise _unclear_error("Several chats, people or workspaces share its name.")
        if folder == USERS:
            return Place(scopes.pop(), "direct", witnesses)
        return Place(_private_scope(witnesses, routing) or scopes.pop(), audience_of(witnesses), witnesses)

    def _learn(self, session: HostSession) -> None:
        platform, chat, user, origin = session.source, session.chat_id or "", session.user_id or "", session.origin
        seen = Sighting(platform, session.chat_type or "", chat, session.thread_id or "", session.id, user)
        for folder in (CHATS, USERS):
            for name in _file_names(folder, seen):
                self._by_file[folder, name].add(seen)
        for what, whose, value in (
            ("type", chat, session.chat_type),
            ("workspace", chat, origin.get("scope_id")),
            ("workspace", user, origin.get("scope_id")),
            ("alt", origin.get("user_id"), origin.get("user_id_alt")),
            ("parent", chat, origin.get("parent_chat_id")),
            ("opened", chat, origin.get("auto_thread_created")),
        ):
            if whose and value:
                self._known[what, platform, str(whose)].add(str(value))

    def _only(self, *key: str) -> str | None:
        values = self._known.get(key, set())
        return min(values) if len(values) == 1 else None


def audience_of(callers: Sequence[Caller]) -> Audience | None:
    """Return "direct" if any caller's audience is direct, else "group" if any is a group, else None."""
    audiences = {caller.audience for caller in callers}
    return "direct" if "direct" in audiences else "group" if "group" in audiences else None


def file_name(*parts: str) -> str:
    """Return holographic's name for the file of a platform's chat, thread or user."""
    key = "-".join(parts)
    safe = re.sub(r"[^A-Za-z0-9_.-]", "_", key)[:60]
    return key if safe == key else f"{safe}-{hashlib.sha256(key.encode()).hexdigest()[:10]}"


def _file_names(folder: str, seen: Sighting) -> list[str]:
    """Return the files that this turn may have written to; a chat's own comes first."""
    whose = seen.user_id if folder == USERS else seen.chat_id
    threads = [(f"t{seen.thread_id}",)] if folder == CHATS and seen.thread_id else []
    return [file_name(seen.platform, whose, *more) for more in [(), *threads]] if whose else []


def _parse_file_name(folder: str, name: str) -> list[Sighting]:
    match = _PLAIN.fullmatch(name)
    if not match or (match["thread"] and (folder == USERS or match["platform"] not in _NO_DASH_IN_IDS)):
        return []
    if folder == USERS:
        return [Sighting(match["platform"], user_id=match["id"])]
    return [Sighting(match["platform"], chat_id=match["id"], thread_id=match["thread"] or "")]


def _chat_scope(caller: Caller, seen: Sighting, name: str) -> Scope:
    """Return the chat or thread scope of a file.

    A thread's file stays the thread's, as does that of a Discord thread which now belongs to its channel.
    """
    chat = Scope("chat", caller.platform, caller.workspace, caller.chat_id)
    of_a_thread = name != _file_names(CHATS, seen)[0] or caller.thread_id == seen.chat_id
    return replace(chat, kind="thread", thread=caller.thread_id) if of_a_thread and caller.thread_id else chat


def _private_scope(witnesses: Sequence[Caller], routing: Routing) -> Scope | None:
    """Return the private store, if the chat is proven to hold one person and the settings give it no chat store."""
    named = [caller for caller in witnesses if caller.person]
    people = {caller.person for caller in named if caller.person}
    if len(people) != 1 or not all(caller.is_one_to_one for caller in named):
        return None
    home = home_of(named[0], routing)
    # With private_in_groups, a private store would bring what was said in a DM into groups.
    return None if routing.private_in_groups or (home and home.chat) else Scope.private(people.pop())


def _unclear_error(reason: str) -> InputError:
    return InputError("unclear", reason)
