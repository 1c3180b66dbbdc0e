"""What all providers and guards of a process share: one Router for each home, with the host's model and secrets."""

import os
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...scopes.errors import AccessError
from ..host import profiles
from . import auxiliary

if TYPE_CHECKING:
    from ..api.router import Router

SETUP = "hermes memory setup bulkhead"


@cache
def router_for(home: Path) -> "Router":
    """Return the process's shared Router for a home. Raises an AccessError if a dependency is not installed."""
    # Hermes loads the plugin before it installs the plugin's dependencies.
    try:
        from ..api.router import Router
    except ImportError as error:
        raise AccessError(
            "not_installed", f"Memory is disabled: {error.name} is not installed. The operator can run `{SETUP}`."
        ) from None
    return Router.open(home, model=partial(ask_model, home), secrets=partial(profiles.secret, home))


def ask_model(home: Path, messages: list[dict[str, str]], variables: Mapping[str, str] | None = None) -> str:
    """Ask Hermes's model, with this profile's settings and keys. A command passes the variables that it found."""
    from ..host.variables import variables_of

    if not profiles.keeps_profiles_apart():
        given = variables or ({} if profiles.started_for(home) else variables_of(home))
        if not (profiles.started_for(home) and given.items() <= os.environ.items()):
            return auxiliary.ask_in_subprocess(home, given, messages)
    with profiles.acting_for(home, variables):
        return auxiliary.ask(messages)
