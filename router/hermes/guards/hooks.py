"""The guards around Hermes's own tools, which know nothing of chats.

Hermes runs the real tool when a guard raises, so whatever goes wrong in here ends in a refusal.
"""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ....scopes.errors import AccessError, BulkheadError, InputError, describe
from ...host.profiles import hermes_at, hermes_home
from .. import bindings
from . import coverage, paths, spills
from .handlers import GUARDS, Guard, RealTool, Request, any_job, fence_of, files, own_jobs, refused, unknown

if TYPE_CHECKING:
    from ...core.runtime import Runtime

logger = logging.getLogger("hermes_bulkhead")

ENABLE = "hermes plugins enable bulkhead"
_PROBE = "bulkhead_guards"


def problems(runtime: "Runtime") -> list[tuple[str, str]]:
    """Return a reason and a remedy for each way that tool calls in this process would bypass an enabled guard."""
    if not coverage.tool_guards(runtime.settings.guards):
        return []
    with hermes_at(runtime.home):  # each profile has its own plugins
        if idle := coverage.idle_guards(runtime.settings.guards):
            return idle
        return [] if are_loaded() else [("Bulkhead's guards are not loaded.", f"`{ENABLE}`, and restart the gateway")]


def are_loaded() -> bool:
    """Return whether tool calls in this process really pass the guards."""
    from hermes_cli.middleware import run_tool_execution_middleware
    from hermes_cli.plugins import discover_plugins

    def answers() -> bool:
        return run_tool_execution_middleware(_PROBE, {}, lambda args: None) is True

    if not answers():
        discover_plugins()  # Hermes can load a provider before its plugins, as `hermes memory status` does
    return answers()


def guard_tool(**call: Any) -> Any:
    """Run a tool call through its guard. This is the `tool_execution` middleware."""
    real = RealTool(call["next_call"])
    try:
        if call["tool_name"] == _PROBE:
            return True
        # Calls that execute_code makes carry only a task id, which is the session's.
        task_id = call.get("task_id") or ""
        session_id = call.get("session_id") or task_id
        result = _run_guarded(call["tool_name"], call["args"], task_id, session_id, real)
        spills.note(session_id, result)
        return result
    except Exception as error:
        if error is real.failure:
            raise
        if not isinstance(error, AccessError | InputError):
            logger.warning("Bulkhead: a guard refused a call that it could not check. %s", describe(error))
        code = error.code if isinstance(error, BulkheadError) else "internal"
        return json.dumps({"success": False, "error": describe(error), "error_code": code})


def guard_request(request: dict[str, Any], session_id: str = "", **_: Any) -> dict[str, Any] | None:
    """Return the request without what was forgotten, or None to leave it as it is.

    This is the `llm_request` middleware.
    """
    try:
        from . import conversation

        binding = None
        with suppress(BulkheadError):  # a job's caller is in the registry
            binding = bindings.find(session_id)
        if conversation.redact(binding.home if binding else hermes_home(), binding, request):
            return {"request": request, "source": "bulkhead"}
    except Exception as error:
        logger.warning("Bulkhead: a request could not be checked for forgotten facts. %s", describe(error))
    return None


def guard_reply(response_text: str = "", session_id: str = "", **_: Any) -> str | None:
    """Return a replacement for a reply that names a protected file, or None to leave the reply as it is.

    This is the `transform_llm_output` hook. The gateway attaches any file whose path a reply holds.
    """
    try:
        if "/" not in response_text and "\\" not in response_text:
            return None
        request = Request(bindings.find(session_id), "", {})
        if request.binding and request.binding.caller.is_local:
            return None
        named = paths.attachments(response_text)
        if not named or request.is_free_of("files") or not any(map(fence_of(request).covers, named)):
            return None
    except Exception as error:
        logger.warning("Bulkhead: a reply was withheld, since it could not be checked. %s", describe(error))
    return "That reply was withheld: it named a file that cannot be sent to this chat."


def _run_guarded(tool: str, args: Mapping[str, Any], task_id: str, session_id: str, real: RealTool) -> Any:
    try:
        name, standing = coverage.assess(tool)
    except Exception:  # the operator needs the tools to fix whatever this is
        if (binding := bindings.find(session_id)) and binding.caller.is_local:
            return real(args)
        raise
    if standing == "paths" and not paths.named_paths(tool, args):
        return real(args)
    request = Request(bindings.find(session_id), tool, args, task_id, session_id)
    if not request.is_free_of(name):
        guard = unknown if standing == "unknown" else refused if standing == "refused" else GUARDS[name]
        return _run_audited(guard, request, real)
    if (name, standing) == ("cron", "held"):
        return any_job(request, real)
    if standing in ("refused", "unknown") and not request.is_free_of("files"):
        return _run_audited(files, request, real)
    return real(args)


def _run_audited(guard: Guard, request: Request, real: RealTool) -> Any:
    from ...core import audit

    try:
        code = "job_refused" if guard is own_jobs else "unknown_argument"
        return guard(replace(request, args=coverage.known_arguments(request.tool, request.args, code)), real)
    except AccessError as error:
        person = request.binding.caller.person if request.binding else None
        audit.note_event(request.runtime, request.tool, via="guard", person=person, refused=error.code)
        raise
