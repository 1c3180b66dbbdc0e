"""Hermes's `session_search`, with its four modes and reply keys, over the sessions that one caller may see."""

import hashlib
import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from cachetools import LRUCache

from ....scopes.caller import Caller
from ....scopes.errors import InputError
from ....scopes.forks import fork_safe_lock
from ....scopes.resolve import resolve
from ....store.text.durations import DAY
from ...core.call import Call
from ...core.runtime import Runtime
from ...host.saved_callers import bound
from ...host.sessions import attribute, candidates, home_of
from ...host.state_db import HostSession, Message, Transcripts, open_transcripts, search
from ...recall.standing import Standing
from .hidden_messages import Hidden

Reply = dict[str, Any]
_HEAD, _TAIL, _BOOKEND, _WINDOW = 20, 10, 3, 5
_LONGEST_TEXT, _LONGEST_PREVIEW = 4000, 60
_SECONDS = {"h": 3600, "d": DAY, "w": 7 * DAY}
_MESSAGE_ID = re.compile(r'"(?:match_message_)?id": ([0-9]{1,19})')
_PREVIEW = re.compile(r'"preview": ("(?:[^"\\]|\\.)*")')

_lock = fork_safe_lock()
_stale: LRUCache[bytes, bool] = LRUCache(10_000)  # by the hash of a reply, until the next erasure


def visible(runtime: Runtime, transcripts: Transcripts, caller: Caller) -> list[tuple[HostSession, Caller]]:
    """Return the sessions of the caller's own store and of the chat that a thread reads, with their callers."""
    access = resolve(caller, runtime.settings)
    home = access.home.scope
    scopes = {home, *(grant.scope for grant in access.reads)}
    # With `private_in_groups` a private store is open in a group. Its owner's other conversations are not.
    only_here = home.kind == "person" and not caller.is_one_to_one
    sessions = candidates(transcripts, runtime.settings, home)
    saved = bound(runtime, sessions)
    # Hermes 0.22 records the chat of a background task, but not its workspace. The binding has both.
    sessions = [replace(session, chat_id=None) if session.id in saved else session for session in sessions]
    return [
        (session, theirs)
        for session, theirs in attribute(sessions, saved)
        if home_of(theirs, runtime.settings) in scopes and (theirs.chat_id == caller.chat_id or not only_here)
    ]


def answer(call: Call, transcripts: Transcripts, args: Mapping[str, Any]) -> Reply:
    """Answer a `session_search` call, in the browse, discover, read or scroll mode."""
    attributed = visible(call.runtime, transcripts, call.caller)
    sessions, hidden = [session for session, _ in attributed], Hidden(Standing(call), transcripts, attributed)
    wanted = str(args.get("session_id") or "").strip()
    if not wanted:
        limit = _parse_number(args, "limit", 3, most=10)
        others = [each for each in sessions if each.id != call.caller.session_id]
        others = _filter_sessions(others, args, call.runtime.now)
        if query := str(args.get("query") or "").strip():
            return _discover(transcripts, hidden, others, query, limit, args)
        return _browse(transcripts, hidden, others, limit)
    session = next((each for each in sessions if each.id == wanted), None)
    if session is None:
        raise InputError("not_found", "session_id not found. Call session_search without it to list sessions.")
    messages = list(transcripts.messages([session.id]))
    reply = {"session_id": session.id, "session_meta": _describe_session(session, hidden)}
    if args.get("around_message_id") is None:
        head = hidden.first(messages, _HEAD + _TAIL + 1)
        long = len(head) > _HEAD + _TAIL
        shown = _format_messages(head[:_HEAD] + hidden.last(messages, _TAIL) if long else head)
        count = len(messages) if long else len(head)
        return {"mode": "read", **reply, "message_count": count, "truncated": long, "messages": shown}
    anchor = next((each for each in messages if str(each.id) == str(args["around_message_id"])), None)
    if anchor is None or hidden.covers(anchor):
        raise InputError("not_found", "around_message_id is not a message of that session.")
    window = _parse_number(args, "window", _WINDOW, most=20)
    return {"mode": "scroll", **reply, **_around(hidden, messages, anchor, window)}


def shows_hidden(standing: Standing, reply: str) -> bool:
    """Return whether an earlier reply shows a message or a title that is hidden by now."""
    call = standing.call
    if call.access.exempt or not call.settings.guards.session_search:
        return False  # Hermes's own tool answered
    with standing:
        key = hashlib.blake2b(f"{standing.stamp}{reply!r}".encode(), digest_size=16).digest()
    with _lock:
        known = _stale.get(key)
    if known is None:
        with open_transcripts(call.runtime.home) as transcripts:
            attributed = visible(call.runtime, transcripts, call.caller)
            hidden = Hidden(Standing(call), transcripts, attributed)
            named = (session for session, _ in attributed if json.dumps(session.id, ensure_ascii=False) in reply)
            known = any(_is_shown(reply, session, hidden, transcripts) for session in named)
        with _lock:
            _stale[key] = known
    return known


def _is_shown(reply: str, session: HostSession, hidden: Hidden, transcripts: Transcripts) -> bool:
    """Return whether the reply's text has something hidden of this session. The host may have cut its JSON short."""
    ids = set(map(int, _MESSAGE_ID.findall(reply)))
    previews = set(_PREVIEW.findall(reply))
    shown = (
        each
        for each in transcripts.messages([session.id])
        if each.id in ids or json.dumps(each.text[:_LONGEST_PREVIEW], ensure_ascii=False) in previews
    )
    titled = session.title and f'"title": {json.dumps(session.title, ensure_ascii=False)}' in reply
    return any(map(hidden.covers, shown)) or bool(titled and hidden.title_of(session) is None)


def _filter_sessions(sessions: Sequence[HostSession], args: Mapping[str, Any], now: float) -> list[HostSession]:
    after, before = _parse_time(args, "after", now, -math.inf), _parse_time(args, "before", now, math.inf)
    left_out = args.get("exclude_session_ids") or []
    left_out = [str(each).strip() for each in (left_out if isinstance(left_out, list) else [left_out])]
    return [each for each in sessions if after <= each.started_at < before and each.id not in left_out]


def _parse_time(args: Mapping[str, Any], name: str, now: float, default: float) -> float:
    if not (text := str(args.get(name) or "").strip()):
        return default
    if ago := re.fullmatch(r"([0-9]{1,9})\s*([hdw])", text.lower()):
        return now - int(ago[1]) * _SECONDS[ago[2]]
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InputError("bad_argument", f"{name} should be an ISO date, or a span such as 24h, 7d or 2w.") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _browse(transcripts: Transcripts, hidden: Hidden, sessions: Sequence[HostSession], limit: int) -> Reply:
    active = {session.id: transcripts.last_active(session.id) for session in sessions}
    results: list[Reply] = []
    for session in sorted(sessions, key=lambda session: -active[session.id]):
        if len(results) < limit and (first := hidden.first(messages := list(transcripts.messages([session.id])), 1)):
            times = {"started_at": session.started_at, "last_active": active[session.id]}
            size = {"message_count": len(messages), "preview": first[0].text[:_LONGEST_PREVIEW]}
            results.append({"session_id": session.id, **_describe_session(session, hidden), **times, **size})
    return {"mode": "browse", "results": results, "count": len(results)}


def _discover(
    transcripts: Transcripts,
    hidden: Hidden,
    sessions: Sequence[HostSession],
    query: str,
    limit: int,
    args: Mapping[str, Any],
) -> Reply:
    by_id = {session.id: session for session in sessions}
    messages = list(transcripts.messages(by_id))
    roles = str(args.get("role_filter") or "user,assistant").replace(",", " ").split()
    if not {"user", "assistant"}.intersection(roles):
        raise InputError("bad_argument", "Only user and assistant messages can be searched here.")
    said = [message for message in messages if message.role in roles]
    hits = [(said[position], snippet) for position, snippet in search([each.text for each in said], query)]
    if args.get("sort") in ("newest", "oldest"):
        hits.sort(key=lambda hit: hit[0].at, reverse=args["sort"] == "newest")
    else:
        # A daily job repeats its words, and would crowd out what people said.
        hits.sort(key=lambda hit: by_id[hit[0].session].source == "cron")
    title = query.strip("`'\"").casefold()
    named = {each.id for each in sessions if title == (each.title or "").casefold() and hidden.title_of(each)}
    titled = hidden.first([each for each in messages if each.session in named], 1)
    best: dict[str, tuple[Message, str]] = {}
    for match, snippet in [(each, "Session title matched") for each in titled] + hits:
        if len(best) < limit and match.session not in best and not hidden.covers(match):
            best[match.session] = match, snippet
    results = [
        _result(hidden, by_id[session_id], [each for each in messages if each.session == session_id], *hit)
        for session_id, hit in best.items()
    ]
    for result in results[1:] if args.get("detail") == "adaptive" else ():
        anchor = [each for each in result["messages"] if each.get("anchor")]
        result.update(messages=anchor, messages_before=0, messages_after=0, bookend_start=[], bookend_end=[])
    return {"mode": "discover", "query": query, "results": results, "count": len(results)}


def _result(hidden: Hidden, session: HostSession, messages: list[Message], match: Message, snippet: str) -> Reply:
    around = _around(hidden, messages, match, _WINDOW)
    ids = [each.id for each in messages]
    start, end = ids.index(around["messages"][0]["id"]), ids.index(around["messages"][-1]["id"]) + 1
    return {
        "session_id": session.id,
        **_describe_session(session, hidden),
        "matched_role": match.role,
        "match_message_id": match.id,
        "snippet": snippet,
        "bookend_start": _format_messages(hidden.first(messages[:start], _BOOKEND)),
        **around,
        "bookend_end": _format_messages(hidden.last(messages[end:], _BOOKEND)),
    }


def _around(hidden: Hidden, messages: list[Message], anchor: Message, window: int) -> Reply:
    at = messages.index(anchor)
    before, after = hidden.last(messages[:at], window), hidden.first(messages[at + 1 :], window)
    shown = [*_format_messages(before), _format_messages([anchor])[0] | {"anchor": True}, *_format_messages(after)]
    return {"messages": shown, "messages_before": len(before), "messages_after": len(after)}


def _format_messages(messages: Sequence[Message]) -> list[Reply]:
    return [
        {"id": each.id, "role": each.role, "content": each.text[:_LONGEST_TEXT], "timestamp": each.at}
        for each in messages
    ]


def _describe_session(session: HostSession, hidden: Hidden) -> Reply:
    when = datetime.fromtimestamp(session.started_at, UTC).isoformat(timespec="minutes")
    return {"when": when, "source": session.source, "title": hidden.title_of(session)}


def _parse_number(args: Mapping[str, Any], name: str, default: int, most: int) -> int:
    try:
        return max(1, min(int(args[name]), most))
    except (KeyError, TypeError, ValueError, OverflowError):
        return default
