"""Citations of the host's transcripts. A fact with citations is valid only while the cited messages are."""

import hashlib
from collections.abc import Mapping, Sequence

from ...scopes.errors import InputError, StoreError
from ...scopes.scope import Scope
from ...store.fact import Citation, Fact
from ..core.call import Call
from ..host.saved_callers import bound
from ..host.sessions import attribute, home_of
from ..host.state_db import Transcripts, open_transcripts

_MOST_SOURCES = 10


def cite(call: Call, sources: Sequence[object]) -> tuple[Citation, ...]:
    """Check that each source is a message of the caller's own transcripts, and note what it says."""
    if len(sources) > _MOST_SOURCES:
        raise InputError("too_long", f"Not stored: give up to {_MOST_SOURCES} sources.")
    own = home_of(call.caller, call.settings)
    citations = []
    with open_transcripts(call.runtime.home) as transcripts:
        for session_id, message_id in dict.fromkeys(map(_parse, sources)):
            digest = _message_digest(transcripts, session_id, message_id)
            is_own = session_id == call.caller.session_id or _session_scope(call, transcripts, session_id) == own
            if not (digest and own and is_own):
                raise InputError(
                    "not_found",
                    "Not stored: a source is not a user or assistant message of this scope's own sessions. "
                    "Take session_id and message_id from session_search.",
                )
            citations.append(Citation(session_id, message_id, digest))
    return tuple(citations)


def is_valid(call: Call, fact: Fact) -> bool:
    """Return whether every cited message still says the same, in a session that has not moved to another scope."""
    # A session whose worktree is gone has no scope any more, and was checked when it was cited.
    homes = {None, home_of(fact.latest.by or call.caller, call.settings), call.access.home.scope}
    try:
        with open_transcripts(call.runtime.home) as transcripts:
            return all(
                _message_digest(transcripts, each.session, each.message) == each.digest
                and _session_scope(call, transcripts, each.session) in homes
                for each in fact.citations
            )
    except StoreError:
        call.progress.unreadable.append("transcript")
        return False


def _parse(source: object) -> tuple[str, int]:
    fields = source if isinstance(source, Mapping) else getattr(source, "__dict__", {})
    session_id, message_id = fields.get("session_id"), str(fields.get("message_id"))
    if not (isinstance(session_id, str) and message_id.isdecimal() and len(message_id) < 20):
        raise InputError("bad_argument", "Not stored: a source is {session_id: text, message_id: number}.")
    return session_id, int(message_id)


def _message_digest(transcripts: Transcripts, session_id: str, message_id: int) -> str | None:
    message = transcripts.message(session_id, message_id)
    return hashlib.sha256(f"{message.role}\n{message.text}".encode(errors="replace")).hexdigest() if message else None


def _session_scope(call: Call, transcripts: Transcripts, session_id: str) -> Scope | None:
    sessions = list(filter(None, [transcripts.session(session_id)]))
    callers = attribute(sessions, bound(call.runtime, sessions))
    return next((home_of(caller, call.settings) for _, caller in callers), None)
