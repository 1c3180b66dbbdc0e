"""The caller of each running session. The provider records it at each turn, and guards trust nothing else."""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...scopes.caller import LOCAL_PLATFORMS, Caller
from ...store.text.durations import DAY
from ..host.chat_names import listed_name
from ..host.identity import UNKNOWN, Source, is_proven_local, project_of
from ..host.profiles import hermes_home, is_elsewhere
from .routers import router_for

if TYPE_CHECKING:
    from ..api.session import Session

_IDLE_SECONDS = DAY


@dataclass(frozen=True)
class Binding:
    """The home and caller that a running Hermes session belongs to."""

    home: Path
    caller: Caller
    source: Source = Source()  # noqa: RUF009
    # A weak reference, so that a person's words last only as long as the provider keeps their turn.
    turn: "Callable[[], Session | None]" = lambda: None

    def session(self) -> "Session":
        """Return the current turn's session, or a new one for this caller."""
        return self.turn() or router_for(self.home).session(self.caller)

    def below(self, session_id: str | None) -> "Binding":
        """Return the binding for a subagent of this session."""
        return Binding(self.home, replace(self.caller, context="subagent", session_id=session_id))


_lock = threading.Lock()
_running: OrderedDict[str, tuple[float, Binding]] = OrderedDict()
_this_turn: ContextVar[Binding | None] = ContextVar("bulkhead_turn", default=None)
_announced: ContextVar[str | None] = ContextVar("bulkhead_session", default=None)
_begun_locally: deque[str | None] = deque(maxlen=64)


def caller_of(home: Path, source: Source, session_id: str, arguments: Mapping[str, Any]) -> Caller:
    """Return the caller of a provider's session. Jobs and subagents get the caller they were bound to, or UNKNOWN."""
    context = arguments.get("agent_context", "primary")
    if context == "cron" or source.platform == "cron":
        return _job_caller(home, session_id) or UNKNOWN
    if context != "primary" or source.platform == "subagent":
        parent = find(arguments.get("parent_session_id") or session_id)
        return parent.below(session_id).caller if parent else UNKNOWN
    caller = source.caller(session_id)
    if caller.platform == "slack" and not caller.chat_name:
        caller = replace(caller, chat_name=listed_name(home, "slack", caller.chat_id))
    if not caller.is_local:
        return caller
    from agent.runtime_cwd import resolve_agent_cwd

    project = project_of(arguments.get("cwd") or resolve_agent_cwd())
    return replace(caller, project=project) if is_proven_local(source) else UNKNOWN


def bind(session_id: str | None, binding: Binding) -> None:
    """Record a session's binding, and drop those that have been idle for a day."""
    now = time.monotonic()
    with _lock:
        while _running and now - next(iter(_running.values()))[0] > _IDLE_SECONDS:
            _running.popitem(last=False)
        if session_id:
            _running[session_id] = (now, binding)
            _running.move_to_end(session_id)


def bind_turn(binding: Binding) -> None:
    """Bind the session and pin the binding to this turn's threads, since turns can overlap under one session id.

    API requests that open with the same text do, and so does a background review with the next speaker.
    """
    bind(binding.caller.session_id, binding)
    _this_turn.set(binding)


def find(session_id: str | None) -> Binding | None:
    """Return a session's binding, or None if its caller is not known."""
    if not session_id:
        return None
    pinned = _this_turn.get()
    if pinned and pinned.caller.session_id == session_id:
        return pinned
    with _lock:
        at, binding = _running.get(session_id, (0.0, None))
    # Clients choose the ids of API sessions, so two profiles may have the same.
    if binding and time.monotonic() - at <= _IDLE_SECONDS and not is_elsewhere(binding.home):
        return binding
    if pinned and pinned.caller.is_local and pinned.caller.context == "primary" and session_id in _begun_locally:
        return replace(pinned, caller=replace(pinned.caller, session_id=session_id))
    # Hermes 0.19 gives a job no provider.
    caller = _job_caller(hermes_home(), session_id) if session_id.startswith("cron_") else None
    return Binding(hermes_home(), caller) if caller else None


def _job_caller(home: Path, session_id: str) -> Caller | None:
    runtime = router_for(home).runtime()
    from ..host.saved_callers import of_run

    return of_run(runtime, session_id)


def inherit(parent_session_id: str | None = None, child_session_id: str | None = None, **_: Any) -> None:
    """Bind a subagent's session to its parent's caller. This is the `subagent_start` hook."""
    if parent := find(parent_session_id):
        bind(child_session_id, parent.below(child_session_id))


def note_session(session_id: str | None = None, platform: str = "", **_: Any) -> None:
    """Record the id of the session whose turn is starting.

    This is the `pre_llm_call` hook. After /new, a turn can begin before the provider is told of the new id.
    """
    _announced.set(session_id)
    # Hermes 0.22 calls this in a copy of the turn's context, where that is lost. Only local surfaces switch late.
    if platform in LOCAL_PLATFORMS and session_id not in _begun_locally:
        _begun_locally.append(session_id)


def announced_session() -> str | None:
    """Return and clear the session id that `note_session` recorded."""
    session_id = _announced.get()
    _announced.set(None)
    return session_id
