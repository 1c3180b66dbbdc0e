"""What all providers and guards of a process share: one Router for each home, with the host's model."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...scopes.errors import AccessError

if TYPE_CHECKING:
    from ..router import Router

TASK = "bulkhead"
SETUP = "hermes memory setup bulkhead"
_MODEL_SECONDS = 60.0


@cache
def router_for(home: Path) -> "Router":
    # Hermes loads the plugin before it installs the plugin's dependencies.
    try:
        from ..router import Router
    except ImportError as error:
        raise AccessError(
            "not_installed", f"Memory is off: {error.name} is not installed. The operator can run `{SETUP}`."
        ) from None
    return Router.open(home, model=partial(_ask, home))


def hermes_home() -> Path:
    from hermes_constants import get_hermes_home

    return Path(get_hermes_home())


def _ask(home: Path, messages: list[dict[str, str]]) -> str:
    from agent.auxiliary_client import call_llm
    from hermes_cli.config import cfg_get, load_config
    from hermes_constants import reset_hermes_home_override, set_hermes_home_override

    # The after-turn worker does not know which profile it works for.
    token = set_hermes_home_override(home)
    try:
        timeout = float(cfg_get(load_config(), "auxiliary", TASK, "timeout") or _MODEL_SECONDS)
        reply = call_llm(task=TASK, messages=messages, timeout=timeout)
    finally:
        reset_hermes_home_override(token)
    return str(reply.choices[0].message.content or "")
