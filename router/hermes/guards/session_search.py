"""Hermes's `session_search`, with its four modes and reply keys, over the sessions that one caller may see."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from ....scopes.caller import Caller
from ....scopes.errors import InputError
from ....scopes.resolve import resolve
from ....store.text.durations import DAY
from ...core.runtime import Runtime
from ...host.saved_callers import bound
from ...host.sessions import attribute, candidates, home_of
from ...host.state_db import HostSession, Message, Transcripts, search

Reply = dict[str, Any]
_HEAD, _TAIL, _BOOKEND, _WINDOW = 20, 10, 3, 5
_LONGEST_TEXT = 4000
_SECONDS = {"h": 3600, "d": DAY, "w": 7 * DAY}


def visible(runtime: Runtime, transcripts: Transcripts, caller: Caller) -> list[HostSession]:
    """Return the sessions of the caller's own store and of the chat that a thread reads."""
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
        session
        for session, theirs in attribute(sessions, saved)
        if home_of(theirs, runtime.settings) in scopes and (theirs.chat_id == caller.chat_id or not only_here)
    ]


def answer(
    transcripts: Transcripts, sessions: Sequence[HostSession], current: str | None, args: Mapping[str, Any], now: float
) -> Reply:
    """Answer a `session_search` call from these sessions, in the browse, discover, read or scroll mode."""
    wanted = str(args.get("session_id") or "").strip()
    if not wanted:
        limit = _parse_number(args, "limit", 3, most=10)
        others = _filter_sessions([each for each in sessions if each.id != current], args, now)
        if query := str(args.get("query") or "").strip():
            return _discover(transcripts, others, query, limit, args)
        return _browse(transcripts, others, limit)
    session = next((each for each in sessions if each.id == wanted), None)
    if session is None:
        raise InputError("not_found", "session_id not found. Call session_search without it to list sessions.")
    messages = list(transcripts.messages([session.id]))
    reply = {"session_id": session.id, "session_meta": _describe_session(session)}
    if args.get("around_message_id") is None:
        long = len(messages) > _HEAD + _TAIL
        shown = _format_messages(messages[:_HEAD] + messages[-_TAIL:] if long else messages)
        return {"mode": "read", **reply, "message_count": len(messages), "truncated": long, "messages": shown}
    anchor = next((each for each in messages if str(each.id) == str(args["around_message_id"])), None)
    if anchor is None:
        raise InputError("not_found", "around_message_id is not a message of that session.")
    return {"mode": "scroll", **reply, **_around(messages, anchor, _parse_number(args, "window", _WINDOW, most=20))}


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


def _browse(transcripts: Transcripts, sessions: Sequence[HostSession], limit: int) -> Reply:
    active = {session.id: transcripts.last_active(session.id) for session in sessions}
    results: list[Reply] = []
    for session in sorted(sessions, key=lambda session: -active[session.id]):
        if len(results) < limit and (messages := list(transcripts.messages([session.id]))):
            times = {"started_at": session.started_at, "last_active": active[session.id]}
            size = {"message_count": len(messages), "preview": messages[0].text[:60]}
            results.append({"session_id": session.id, **_describe_session(session), **times, **size})
    return {"mode": "browse", "results": results, "count": len(results)}


def _discover(
    transcripts: Transcripts, sessions: Sequence[HostSession], query: str, limit: int, args: Mapping[str, Any]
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
    titled = [each for each in messages if (by_id[each.session].title or "").casefold() == title]
    best: dict[str, tuple[Message, str]] = {}
    for hit in [(each, "Session title matched") for each in titled[: bool(title)]] + hits:
        best.setdefault(hit[0].session, hit)
    results = [
        _result(by_id[match.session], [each for each in messages if each.session == match.session], match, snippet)
        for match, snippet in list(best.values())[:limit]
    ]
    for result in results[1:] if args.get("detail") == "adaptive" else ():
        anchor = [each for each in result["messages"] if each.get("anchor")]
        result.update(messages=anchor, messages_before=0, messages_after=0, bookend_start=[], bookend_end=[])
    return {"mode": "discover", "query": query, "results": results, "count": len(results)}


def _result(session: HostSession, messages: list[Message], match: Message, snippet: str) -> Reply:
    at = messages.index(match)
    return {
        "session_id": session.id,
        **_describe_session(session),
        "matched_role": match.role,
        "match_message_id": match.id,
        "snippet": snippet,
        "bookend_start": _format_messages(messages[: max(at - _WINDOW, 0)][:_BOOKEND]),
        **_around(messages, match, _WINDOW),
        "bookend_end": _format_messages(messages[at + _WINDOW + 1 :][-_BOOKEND:]),
    }


def _around(messages: list[Message], anchor: Message, window: int) -> Reply:
    at = messages.index(anchor)
    before, after = messages[max(at - window, 0) : at], messages[at + 1 : at + 1 + window]
    shown = [*_format_messages(before), _format_messages([anchor])[0] | {"anchor": True}, *_format_messages(after)]
    return {"messages": shown, "messages_before": len(before), "messages_after": len(after)}


def _format_messages(messages: Sequence[Message]) -> list[Reply]:
    return [
        {"id": each.id, "role": each.role, "content": each.text[:_LONGEST_TEXT], "timestamp": each.at}
        for each in messages
    ]


def _describe_session(session: HostSession) -> Reply:
    when = datetime.fromtimestamp(session.started_at, UTC).isoformat(timespec="minutes")
    return {"when": when, "source": session.source, "title": session.title}


def _parse_number(args: Mapping[str, Any], name: str, default: int, most: int) -> int:
    try:
        return max(1, min(int(args[name]), most))
    except (KeyError, TypeError, ValueError, OverflowError):
        return default
