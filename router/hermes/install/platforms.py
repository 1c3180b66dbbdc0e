"""The chat platforms that a home has set up, and what Hermes offers the model on each. Call these under `hermes_at`."""

from collections.abc import Mapping

from ....scopes.caller import LOCAL_PLATFORMS
from .installation import Installation

_CREDENTIALS = ("BOT_TOKEN", "ACCESS_TOKEN", "TOKEN", "ACCOUNT", "ADDRESS", "APP_ID", "CLIENT_ID", "ALLOWED_USERS")
_EXTRA_VARIABLES = {"sms": ("TWILIO_ACCOUNT_SID",)}


def in_use(place: Installation) -> list[str]:
    """Return the chat platforms that the gateway has served, or that are set up."""
    found = _platforms_from_variables(place.variables)
    sections = (place.setting("platforms"), place.setting("gateway", "platforms"), place.setting("platform_toolsets"))
    switched_off = set()
    for listed in (*sections, place.saved("gateway_state.json", "platforms")):
        for name, entry in listed.items() if isinstance(listed, dict) else ():
            if entry != [f"hermes-{name}"]:  # sample settings list every platform with its default toolset
                found.add(str(name))
            if isinstance(entry, dict) and entry.get("enabled") is False:
                switched_off.add(str(name))
    return sorted(found - switched_off - LOCAL_PLATFORMS - {"cron"})


def offer(place: Installation, platform: str) -> tuple[set[str], set[str]]:
    """Return a platform's toolsets and tools.

    An MCP server stands in for its tools, which it names only once it runs.
    """
    from hermes_cli.tools_config import _get_platform_tools, enabled_mcp_server_names
    from toolsets import resolve_toolset

    config = place.config or {}
    toolsets = set(_get_platform_tools(config, platform))
    servers = toolsets & set(enabled_mcp_server_names(config))
    tools = {tool for toolset in toolsets - servers for tool in resolve_toolset(toolset)}
    return toolsets, tools | {f"those of the MCP server {name}" for name in servers}


def _platforms_from_variables(variables: Mapping[str, str]) -> set[str]:
    """Return the platforms that these environment variables set up.

    Most platforms are plugins, which Hermes's own list lacks. Each of those names the variables that it needs.
    """
    from gateway.platform_registry import platform_registry
    from hermes_cli.platforms import PLATFORMS

    prefixes = {"_".join(name.lower().split("_")[:words]) for name in variables for words in (1, 2)}
    # Asking for a plugin loads it, so only those are asked for that a variable is named after.
    entries = filter(None, map(platform_registry.get, sorted(prefixes - PLATFORMS.keys())))
    needs = dict.fromkeys(PLATFORMS, ()) | {entry.name: entry.required_env for entry in entries} | _EXTRA_VARIABLES
    return {
        name
        for name, needed in needs.items()
        if any(variable in variables for variable in (*needed, *(f"{name.upper()}_{end}" for end in _CREDENTIALS)))
        or variables.get(f"{name.upper()}_ENABLED", "").lower() in ("true", "1")
    }
