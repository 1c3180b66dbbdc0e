"""The guards around Hermes's own tools, which know nothing of chats.

Hermes runs the real tool when a guard raises, so whatever goes wrong in here ends in a refusal.
"""

import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...scopes.caller import Caller
from ...scopes.errors import AccessError, BulkheadError, InputError, describe
from ...store.transcripts import open_transcripts
from . import bindings, paths
from .bindings import Binding
from .runtime import SETUP, hermes_home, router_for

if TYPE_CHECKING:
    from ..site import Site

logger = logging.getLogger("hermes_bulkhead")

ENABLE = "hermes plugins enable bulkhead"
_PROBE = "bulkhead_guards"


@dataclass(frozen=True)
class Request:
    """One tool call, or one reply."""

    binding: Binding | None
    tool: str
    args: Mapping[str, Any]
    task_id: str = ""

    @property
    def bound(self) -> Binding:
        if self.binding is None or not self.binding.caller.platform:
            raise AccessError(
                "unbound",
                f"Refused: Bulkhead does not know which chat this session serves. In a chat, `{SETUP}` mends that.",
            )
        return self.binding

    @property
    def home(self) -> Path:
        return self.binding.home if self.binding else hermes_home()

    @cached_property
    def site(self) -> "Site":
        return router_for(self.home).site()

    def is_free_of(self, guard: str) -> bool:
        """A local surface is free even under broken settings: that is where they get mended."""
        if self.binding and self.binding.caller.is_local:
            return True
        settings = self.site.settings
        if not getattr(settings.guards, guard):
            return True
        from ...scopes.resolve import is_exempt, resolve

        with suppress(AccessError):
            return is_exempt(self.bound.caller, settings) or resolve(self.bound.caller, settings).exempt
        return False


class _RealTool:
    """Runs the host's tool. What that raises is the host's own to handle."""

    def __init__(self, next_call: Callable[[Any], Any]) -> None:
        self._next_call = next_call
        self.failure: Exception | None = None

    def __call__(self, args: Mapping[str, Any]) -> Any:
        try:
            return self._next_call(args)
        except Exception as error:
            self.failure = error
            raise


Guard = Callable[[Request, _RealTool], Any]


def are_loaded() -> bool:
    """Whether tool calls in this process really pass the guards."""
    from hermes_cli.middleware import run_tool_execution_middleware
    from hermes_cli.plugins import discover_plugins

    def answers() -> bool:
        return run_tool_execution_middleware(_PROBE, {}, lambda args: None) is True

    if not answers():
        discover_plugins()  # Hermes can load a provider before its plugins, as `hermes memory status` does
    return answers()


def guard_tool(**call: Any) -> Any:
    """The `tool_execution` middleware."""
    real = _RealTool(call["next_call"])
    try:
        tool, args = call["tool_name"], call["args"]
        if tool == _PROBE:
            return True
        name, guard = _GUARDS.get(tool, ("files", _files))
        if name == "files" and not paths.named_paths(tool, args):
            return real(args)
        # Calls that execute_code makes carry only a task id, which is the session's.
        task_id = call.get("task_id") or ""
        request = Request(bindings.find(call.get("session_id") or task_id), tool, args, task_id)
        if not request.is_free_of(name):
            return _audited(guard, request, real)
        return _any_job(request, real) if name == "cron" else real(args)
    except Exception as error:
        if error is real.failure:
            raise
        if not isinstance(error, AccessError | InputError):
            logger.warning("Bulkhead: a guard refused a call that it could not check. %s", describe(error))
        code = error.code if isinstance(error, BulkheadError) else "internal"
        return json.dumps({"success": False, "error": describe(error), "error_code": code})


def guard_reply(response_text: str = "", session_id: str = "", **_: Any) -> str | None:
    """The `transform_llm_output` hook. The gateway attaches any file whose path a reply holds."""
    try:
        if "/" not in response_text and "\\" not in response_text:
            return None
        request = Request(bindings.find(session_id), "", {})
        if request.binding and request.binding.caller.is_local:
            return None
        named = paths.attachments(response_text)
        if not named or request.is_free_of("files") or not any(map(_fence(request).covers, named)):
            return None
    except Exception as error:
        logger.warning("Bulkhead: a reply was withheld, since it could not be checked. %s", describe(error))
    return "That reply was withheld: it named a file that cannot be sent to this chat."


def _audited(guard: Guard, request: Request, real: _RealTool) -> Any:
    from .. import audit

    try:
        return guard(request, real)
    except AccessError as error:
        person = request.binding.caller.person if request.binding else None
        audit.note_event(request.site, request.tool, via="guard", person=person, refused=error.code)
        raise


def _memory(request: Request, real: _RealTool) -> str:
    from tools.skill_provenance import is_background_review

    from . import memory_tool

    review = bool(is_background_review())
    session = router_for(request.home).session(_reviewed(request)) if review else request.bound.session()
    return json.dumps(memory_tool.run(session.call("tool"), request.args, only_add=review), ensure_ascii=False)


def _reviewed(request: Request) -> Caller:
    """A review captures from the whole transcript, which outlasts an erasure and has no one author if shared."""
    from ..people.optout import is_left_out

    caller = request.bound.caller
    with open_transcripts(request.home) as transcripts:
        conversation = transcripts.session(caller.session_id or "")
    if is_left_out(request.site, caller, conversation.started_at if conversation else 0):
        raise AccessError("opted_out", "Nothing was saved: this person opted out, or was erased since this began.")
    return replace(caller, author_id=None, author_name=None) if caller.shared_transcript else caller


def _session_search(request: Request, real: _RealTool) -> str:
    from . import session_search

    caller = request.bound.caller
    with open_transcripts(request.home) as transcripts:
        sessions = session_search.visible(request.site, transcripts, caller)
        reply = session_search.answer(transcripts, sessions, caller.session_id, request.args)
    return json.dumps({"success": True, **reply}, ensure_ascii=False)


def _own_jobs(request: Request, real: _RealTool) -> str:
    from . import jobs

    return jobs.confined(request.site, request.bound, request.args, real)


def _any_job(request: Request, real: _RealTool) -> Any:
    """The job is as Hermes makes it. It is bound all the same, so that it has its caller's memory."""
    result = real(request.args)
    try:
        from . import jobs

        jobs.bind_created(request.site, request.bound.caller, request.args, result)
    except Exception as error:
        logger.warning("Bulkhead: a scheduled job may have no memory. %s", describe(error))
    return result


def _skills(request: Request, real: _RealTool) -> str:
    raise AccessError("shared_skills", "Refused: every chat can read skills, so only the operator changes them.")


def _files(request: Request, real: _RealTool) -> Any:
    tool, args, fence = request.tool, request.args, _fence(request)
    # The host hands these to grep without `--`.
    if tool == "search_files" and any(str(args.get(name)).startswith("-") for name in ("pattern", "path")):
        raise InputError("bad_argument", "Start a pattern with [-], or a path with ./, instead of a bare dash.")
    for path in paths.located(paths.named_paths(tool, args), request.task_id):
        if fence.covers(path, writing=tool in paths.WRITERS):
            raise AccessError(
                "protected_path",
                "Refused: that path is, or holds, Hermes's own data, which all chats share. "
                "Use a path in the working folder.",
            )
    return real(args)


def _fence(request: Request) -> paths.Fence:
    return paths.Fence.around(request.home, request.site.registry.source.key_file)


_GUARDS: dict[str, tuple[str, Guard]] = {
    "memory": ("memory", _memory),
    "session_search": ("session_search", _session_search),
    "cronjob": ("cron", _own_jobs),
    "skill_manage": ("skills", _skills),
}
