"""Hermes's tool for scheduled jobs, confined: a chat sees its own jobs, and they can do no more than the chat can."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from ....scopes.caller import Caller
from ....scopes.errors import AccessError, InputError
from ...core.runtime import Runtime
from ...host import saved_callers
from ...host.identity import Source
from ...host.sessions import home_of
from ..bindings import Binding

Tool = Callable[[dict[str, Any]], Any]

_NO_MCP = "no_mcp"
_RUNS = frozenset({"run", "run_now", "trigger"})


def confine(runtime: Runtime, binding: Binding, args: Mapping[str, Any], tool: Tool) -> str:
    """Run the scheduled-jobs tool, restricted to the calling chat's own jobs."""
    caller, action = binding.caller, _action(args)
    if caller.context != "primary" or not binding.source.chat_id or caller.platform == "webhook":
        raise AccessError("no_chat", "Scheduled jobs can be managed only from a chat.")
    args = dict(args)
    if args.get("failure_deliver"):
        args["failure_deliver"] = _check_delivery(binding.source, args["failure_deliver"])
    if action == "create":
        return _create(runtime, binding, args, tool)
    own = _own_jobs(runtime, binding, unbound_too=action in {"list", "pause", "remove"})
    if action == "list":
        listed = [job for job in json.loads(tool(args)).get("jobs", ()) if job["job_id"] in own]
        return json.dumps({"success": True, "count": len(listed), "jobs": listed}, ensure_ascii=False)
    job_id = _resolve_job_id(own, str(args.get("job_id") or ""))
    if action == "update":
        if args.get("deliver") is not None:
            args["deliver"] = _check_delivery(binding.source, args["deliver"])
        if args.get("enabled_toolsets") is not None:
            args["enabled_toolsets"] = _choose_toolsets(caller, args["enabled_toolsets"])
    # Whoever rewrites a job, or adds to its prompt for one run, must not act as the member who made it.
    if action == "update" or (action in _RUNS and args.get("prompt")):
        _bind(runtime, job_id, caller)
    return str(tool(args | {"job_id": job_id}))


def bind_created(runtime: Runtime, caller: Caller, args: Mapping[str, Any], result: str) -> None:
    """Bind the job that a `create` call made to its caller."""
    if _action(args) == "create" and (job_id := json.loads(result).get("job_id")):
        _bind(runtime, job_id, caller)


def _create(runtime: Runtime, binding: Binding, args: dict[str, Any], tool: Tool) -> str:
    from cron.jobs import remove_job, update_job

    source = binding.source
    deliver = _check_delivery(source, args.get("deliver"))
    toolsets = _choose_toolsets(binding.caller, args.get("enabled_toolsets"))
    # It delivers nowhere until it is bound. Where Hermes knows no origin, "origin" means the operator's channel.
    later = {"deliver": deliver} | ({"failure_deliver": told} if (told := args.pop("failure_deliver", None)) else {})
    reply = json.loads(tool(args | {"deliver": "local", "enabled_toolsets": toolsets}))
    if job_id := reply.get("job_id"):
        origin = {name: getattr(source, name) for name in ("platform", "chat_id", "thread_id", "user_id", "scope_id")}
        try:
            _bind(runtime, job_id, binding.caller)
            update_job(job_id, {"origin": origin, **later})
        except Exception:
            remove_job(job_id)
            raise
        reply |= {"deliver": deliver, "job": reply["job"] | later, "message": "Job created."}
    return json.dumps(reply, ensure_ascii=False)


def _action(args: Mapping[str, Any]) -> str:
    return str(args.get("action") or "").strip().lower()


def _bind(runtime: Runtime, job_id: str, caller: Caller) -> None:
    from cron.jobs import list_jobs

    saved_callers.save_job(runtime, job_id, caller, lambda: {job["id"] for job in list_jobs(include_disabled=True)})


def _own_jobs(runtime: Runtime, binding: Binding, *, unbound_too: bool) -> dict[str, str]:
    """Return the chat's job names by id. It can also stop a job from before Bulkhead, or whose creator was erased."""
    from cron.jobs import list_jobs

    caller, bound = binding.caller, saved_callers.jobs(runtime)
    home = home_of(caller, runtime.settings)

    def is_own(job: Mapping[str, Any]) -> bool:
        if maker := bound.get(job["id"]):
            # Where members have stores of their own, so do their jobs.
            return _chat_key(maker) == _chat_key(caller) and home_of(maker, runtime.settings) == home
        here = Source.of(job["origin"]) if isinstance(job.get("origin"), dict) else Source()
        # Hermes's record has no workspace, so on Slack it proves nothing.
        made_here = (here.platform, here.chat_id) == (binding.source.platform, binding.source.chat_id)
        return unbound_too and made_here and caller.platform != "slack"

    return {job["id"]: str(job.get("name")) for job in list_jobs(include_disabled=True) if is_own(job)}


def _chat_key(caller: Caller) -> tuple[str | None, ...]:
    return caller.platform, caller.workspace, caller.chat_id


def _resolve_job_id(own: Mapping[str, str], reference: str) -> str:
    named = [job_id for job_id, name in own.items() if reference.casefold() == name.casefold()]
    named = [reference] if reference in own else named
    if len(named) != 1:
        raise InputError("not_found", "job_id names no single job of this chat. Use action='list' for their ids.")
    return named[0]


def _check_delivery(source: Source, wanted: object) -> str:
    here = f"{source.platform}:{source.chat_id}"
    if wanted == "local":
        return "local"
    if not wanted or wanted in ("origin", source.platform, here, f"{here}:{source.thread_id}"):
        return "origin"
    raise AccessError("job_refused", "A job made in a chat delivers only to that chat. Name no other.")


def _choose_toolsets(caller: Caller, wanted: object) -> list[str]:
    """Return the job's toolsets, always explicitly: without any it would get the cron platform's, including a shell."""
    from hermes_cli.config import load_config
    from hermes_cli.tools_config import _get_platform_tools, enabled_mcp_server_names

    config = load_config()
    allowed = set(_get_platform_tools(config, caller.platform))
    if not wanted:
        chosen = allowed & set(_get_platform_tools(config, "cron"))
    elif isinstance(wanted, list) and set(map(str, wanted)) <= allowed | {_NO_MCP}:
        chosen = set(map(str, wanted))
    else:
        raise AccessError("job_refused", f"A job can have only this chat's toolsets: {', '.join(sorted(allowed))}.")
    # Hermes gives every MCP server to a job that names none.
    return sorted(chosen if chosen & set(enabled_mcp_server_names(config)) else chosen | {_NO_MCP})
