"""Attributing the sessions in Hermes's state.db to callers, and reading what people said in them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ...scopes import earlier
from ...scopes.caller import LOCAL_PLATFORMS, Caller
from ...scopes.errors import BulkheadError
from ...scopes.resolve import resolve
from ...scopes.routing import Routing
from ...scopes.scope import Scope
from .identity import Source, project_of
from .own_words import own_words
from .state_db import HostSession, Transcripts, open_transcripts


def read_spoken(home: Path, routing: Routing, scope: Scope, since: float) -> Iterator[tuple[Caller, str, float]]:
    """Yield people's own words in a scope's sessions, oldest first. The author is named only where it is proven."""
    with open_transcripts(home) as transcripts:
        callers = {
            session.id: caller
            for session, caller in attribute(candidates(transcripts, routing, scope), {})
            if _is_home(scope, caller, routing)
        }
        said = [
            (callers[message.session], words, message.at)
            for message in transcripts.messages(callers, since)
            if message.role == "user" and (words := own_words(message.text, callers[message.session]))
        ]
    yield from sorted(said, key=lambda each: each[2])


def candidates(transcripts: Transcripts, routing: Routing, scope: Scope) -> list[HostSession]:
    """Return the sessions that could belong to a scope. This is only a prefilter: routing decides."""
    ids = [scope.chat or scope.person] if scope.platform else []
    if scope.kind == "room":
        matches = [selector for route in routing.routes if route.room == scope.name for selector in route.match]
        exact = all(selector.platform not in {"whatsapp", "webhook"} for selector in matches)
        ids = [selector.chat or selector.person for selector in matches] if exact else []
    if scope.platform == "whatsapp":
        from gateway.whatsapp_identity import expand_whatsapp_aliases

        ids += expand_whatsapp_aliases(ids[0])
    return transcripts.sessions([name for name in ids if name])


def attribute(sessions: Sequence[HostSession], bound: Mapping[str, Caller]) -> Iterator[tuple[HostSession, Caller]]:
    """Yield each session that has a caller, with that caller. `bound` has those for which state.db names no chat."""
    opened = {session.chat_id: session.origin for session in sessions if session.origin.get("auto_thread_created")}
    project = cache(project_of)
    for session in sessions:
        if session.chat_id:
            yield session, _chat_caller(session, _session_source(session).with_origin(opened.get(session.chat_id, {})))
        elif caller := bound.get(session.id):
            yield session, caller
        elif session.source in LOCAL_PLATFORMS:
            who = Caller(platform=session.source, author_id=session.user_id, session_id=session.id)
            yield session, replace(who, project=project(session.cwd))


def home_of(caller: Caller, routing: Routing) -> Scope | None:
    """Return the scope of the caller's own store, or None if they have no memory."""
    try:
        return resolve(caller, routing).home.scope
    except BulkheadError:
        return None


def _is_home(scope: Scope, caller: Caller, routing: Routing) -> bool:
    try:
        return earlier.at(scope, caller, routing).home.scope == scope
    except BulkheadError:
        return False


def _session_source(session: HostSession) -> Source:
    opener = session.origin if session.origin.get("user_id") == session.user_id else {}
    return Source(
        platform=session.source,
        chat_id=session.chat_id,
        chat_type=session.chat_type,
        thread_id=session.thread_id,
        user_id=session.user_id,
        user_id_alt=opener.get("user_id_alt"),
        gateway_session_key=session.session_key or "unknown",
    ).with_origin(session.origin)


def _chat_caller(session: HostSession, source: Source) -> Caller:
    # Messages have no author, and the user of a shared session is only one of the people in it.
    caller = source.caller(session.id)
    return replace(caller, author_id=None) if caller.shared_transcript else caller
