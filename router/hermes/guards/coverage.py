"""Which guard covers which tool, checked against the tools that the host has registered."""

import os
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, Literal

from ....scopes.errors import AccessError

# `held` by the guard's own code, `refused` outright, `unknown` in the guard's toolset, or checked for `paths` alone.
Standing = Literal["held", "refused", "unknown", "paths"]
APART = (
    "With plugins.isolation: host, Bulkhead runs apart from the tools and the chats that it has to guard.",
    "hermes config set plugins.isolation in_process",
)


@cache
def _table() -> Any:
    import yaml  # Hermes loads the plugin before it installs the plugin's dependencies

    return yaml.safe_load(Path(__file__).with_name("assessed.yaml").read_bytes())


def assess(tool: str) -> tuple[str, Standing]:
    """Return the name of the tool's guard, and how that guard treats it."""
    from tools.registry import registry
    from toolsets import TOOLSETS

    for name, patterns in _table()["refused"].items():
        if any(fnmatchcase(tool, pattern) for pattern in patterns):
            return name, "refused"
    for name, guard in _table()["guards"].items():
        if tool in guard["holds"]:
            return name, "held"
        if tool in guard.get("reads", ()):
            return "files", "held"
    registered = registry.get_toolset_for_tool(tool)
    for name, guard in _table()["guards"].items():
        if registered == guard["toolset"] or tool in TOOLSETS.get(guard["toolset"], {}).get("tools", ()):
            return name, "unknown"
    return "files", "paths"


def known_arguments(tool: str, args: Mapping[str, Any], code: str = "unknown_argument") -> Mapping[str, Any]:
    """Return the call's arguments, or raise if it has one that the guard does not know."""
    lists = (guard.get(kind, {}).get(tool) for guard in _table()["guards"].values() for kind in ("holds", "reads"))
    known = next(filter(None, lists), None)
    return args if known is None else keep_known(known, args, code)


def keep_known(known: Iterable[str], args: Mapping[str, Any], code: str = "unknown_argument") -> dict[str, Any]:
    """Return the known arguments, and raise if any other has a value.

    Some models send every argument, with empty values. Those are left out, so that the host takes its default.
    """
    kept = {name: args[name] for name in known if name in args}
    if refused := sorted(str(name)[:40] for name, value in args.items() if value and name not in kept):
        raise AccessError(code, f"Refused: in a chat, this tool cannot take {', '.join(refused[:9])}. Leave that out.")
    return kept


def tool_guards(switches: Iterable[tuple[str, bool]]) -> list[str]:
    """Return the enabled guards that keep chats apart. Chats get no memory while one of these cannot run."""
    return [name for name, enabled in switches if enabled and name != "conversation"]


def idle_guards(switches: Iterable[tuple[str, bool]]) -> list[tuple[str, str]]:
    """Return a reason and a remedy for each guard that is enabled but has nothing to guard."""
    from toolsets import TOOLSETS

    on = tool_guards(switches)
    if on and os.getenv("HERMES_PLUGIN_HOST_PROCESS") == "1":
        return [APART]
    found = []
    for name in filter(_table()["guards"].__contains__, on):
        guard = _table()["guards"][name]
        toolset = guard["toolset"]
        tools = _registered(toolset, guard["holds"])
        if (tools or toolset in TOOLSETS) and not tools & guard["holds"].keys():
            has = ", ".join(sorted(tools)) or "no tool"
            reason = f"The {name} guard has no tool to guard: this Hermes's {toolset} toolset has {has}."
            remedy = f"upgrade Bulkhead; or disable the {toolset} toolset on every chat platform, then guards.{name}"
            found.append((reason, remedy))
    return found


def format_problems(problems: Iterable[tuple[str, str]]) -> str:
    """Format reasons and remedies as one message."""
    return " ".join(f"{reason} The operator's remedy: {remedy}." for reason, remedy in problems)


def ensure_none(problems: list[tuple[str, str]]) -> None:
    """Raise an AccessError that disables memory if there is any problem with the guards."""
    if problems:
        raise AccessError("unguarded", f"Memory is disabled. {format_problems(problems)}")


def unassessed(tools: Iterable[str]) -> list[str]:
    """Return the tools that are not listed in assessed.yaml."""
    known = {*_table()["shells"], *(tool for row in _table()["others"] for tool in row)}
    return sorted(tool for tool in set(tools) - known if assess(tool)[1] in ("unknown", "paths"))


def _registered(toolset: str, expected: Iterable[str]) -> set[str]:
    from tools.registry import registry

    if set(registry.get_tool_names_for_toolset(toolset)).isdisjoint(expected):
        _load_tools()
    return set(registry.get_tool_names_for_toolset(toolset))


@cache
def _load_tools() -> None:
    """Load Hermes's built-in tools. A gateway has done this already, but a command has not."""
    from tools.registry import discover_builtin_tools

    discover_builtin_tools()
