"""The handler of each guard: what it does with a tool call that reaches it."""

import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ....scopes.caller import Caller
from ....scopes.errors import AccessError, InputError, describe
from ...host.profiles import hermes_home
from ...host.state_db import open_transcripts
from ..bindings import Binding
from ..routers import SETUP, router_for
from . import coverage, paths, spills

if TYPE_CHECKING:
    from ...core.runtime import Runtime

logger = logging.getLogger("hermes_bulkhead")


@dataclass(frozen=True)
class Request:
    """One tool call, or one reply."""

    binding: Binding | None
    tool: str
    args: Mapping[str, Any]
    task_id: str = ""
    session_id: str = ""

    @property
    def bound(self) -> Binding:
        """Return the session's binding to its chat, or raise an AccessError if the chat is unknown."""
        if self.binding is None or not self.binding.caller.platform:
            raise AccessError(
                "unbound",
                f"Refused: Bulkhead does not know which chat this session serves. In a chat, `{SETUP}` fixes that.",
            )
        return self.binding

    @property
    def home(self) -> Path:
        """Return the binding's home, or Hermes's current home if there is no binding."""
        return self.binding.home if self.binding else hermes_home()

    @cached_property
    def runtime(self) -> "Runtime":
        """Return the runtime of the request's home."""
        return router_for(self.home).runtime()

    def is_free_of(self, guard: str) -> bool:
        """Return whether this guard is disabled, or the caller is exempt from it.

        A local surface is exempt even under broken settings, since that is where they get fixed.
        """
        if self.binding and self.binding.caller.is_local:
            return True
        settings = self.runtime.settings
        if not getattr(settings.guards, guard):
            return True
        from ....scopes.resolve import is_exempt, resolve

        with suppress(AccessError):
            return is_exempt(self.bound.caller, settings) or resolve(self.bound.caller, settings).exempt
        return False


class RealTool:
    """A wrapper that runs the host's tool. It records and re-raises the tool's errors, for the host to handle."""

    def __init__(self, next_call: Callable[[Any], Any]) -> None:
        self._next_call = next_call
        self.failure: Exception | None = None

    def __call__(self, args: Mapping[str, Any]) -> Any:
        """Call the tool, and remember an exception that it raises."""
        try:
            return self._next_call(args)
        except Exception as error:
            self.failure = error
            raise


Guard = Callable[[Request, RealTool], Any]


def _memory(request: Request, real: RealTool) -> str:
    from tools.skill_provenance import is_background_review

    from . import memory_tool

    coverage.ensure_none(coverage.idle_guards(request.runtime.settings.guards))
    review = bool(is_background_review())
    session = router_for(request.home).session(_review_caller(request)) if review else request.bound.session()
    return json.dumps(memory_tool.run(session.call("tool"), request.args, only_add=review), ensure_ascii=False)


def _review_caller(request: Request) -> Caller:
    """Return the caller for a background review, or refuse if the person opted out or was erased.

    A review captures from the whole transcript, which outlasts an erasure and has no single author if shared.
    """
    from ...core.opt_outs import has_objected

    caller = request.bound.caller
    with open_transcripts(request.home) as transcripts:
        conversation = transcripts.session(caller.session_id or "")
    if has_objected(request.runtime, caller, conversation.started_at if conversation else 0):
        raise AccessError("opted_out", "Nothing was saved: this person opted out, or was erased since this began.")
    return replace(caller, author_id=None, author_name=None) if caller.shared_transcript else caller


def _session_search(request: Request, real: RealTool) -> str:
    from . import session_search

    call = router_for(request.home).session(request.bound.caller).call("tool")
    with open_transcripts(request.home) as transcripts:
        reply = session_search.answer(call, transcripts, request.args)
    return json.dumps({"success": True, **reply}, ensure_ascii=False)


def own_jobs(request: Request, real: RealTool) -> str:
    """Run the cron tool, restricted to the caller's own jobs."""
    from . import cronjob

    return cronjob.confine(request.runtime, request.bound, request.args, real)


def any_job(request: Request, real: RealTool) -> Any:
    """Run the cron tool unrestricted, and still bind a new job to its caller so that it has that caller's memory."""
    result = real(request.args)
    try:
        from . import cronjob

        cronjob.bind_created(request.runtime, request.bound.caller, request.args, result)
    except Exception as error:
        logger.warning("Bulkhead: a scheduled job may have no memory. %s", describe(error))
    return result


def _skills(request: Request, real: RealTool) -> str:
    raise AccessError("shared_skills", "Refused: every chat can read skills, so only the operator changes them.")


def files(request: Request, real: RealTool) -> Any:
    """Run a file tool, unless it touches a protected path. A session may read its own saved tool results."""
    tool, args, fence = request.tool, request.args, fence_of(request)
    # The host hands these to grep without `--`.
    if tool == "search_files" and any(str(args.get(name)).startswith("-") for name in ("pattern", "path")):
        raise InputError("bad_argument", "Start a pattern with [-], or a path with ./, instead of a bare dash.")
    named = paths.locate(paths.named_paths(tool, args), request.task_id)
    writing = tool in paths.WRITERS
    fenced = [path for path in named if fence.covers(path, writing=writing)]

    def ensure_own_results() -> None:
        if not all(not writing and fence.is_spill(path) and spills.is_own(request.session_id, path) for path in fenced):
            raise AccessError(
                "protected_path",
                "Refused: that path is, or holds, Hermes's own data, which all chats share. "
                "Use a path in the working folder.",
            )

    ensure_own_results()
    result = real(args)
    ensure_own_results()  # another chat's call of the same name may have replaced the file meanwhile
    return result


def refused(request: Request, real: RealTool) -> str:
    """Refuse a tool whose data is common to all chats."""
    raise AccessError(
        "shared_state", "Refused: what this tool reaches is common to all chats, so it is the operator's."
    )


def unknown(request: Request, real: RealTool) -> str:
    """Refuse a tool that Bulkhead cannot confine to a chat."""
    raise AccessError("unknown_tool", "Refused: Bulkhead cannot confine this tool to a chat. It may need an upgrade.")


def fence_of(request: Request) -> paths.Fence:
    """Return the protected paths for the request's home and key file."""
    return paths.Fence.around(request.home, request.runtime.catalog.keyring.key_file)


GUARDS: dict[str, Guard] = {
    "memory": _memory,
    "session_search": _session_search,
    "cron": own_jobs,
    "skills": _skills,
    "files": files,
}
