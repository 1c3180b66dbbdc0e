"""The hook that Hermes calls after it has installed the plugin's dependencies."""

from importlib import invalidate_caches
from pathlib import Path

from ..routers import SETUP


def finish_setup(home: Path) -> None:
    """Finish `hermes memory setup bulkhead`, once Hermes has installed the dependencies."""
    invalidate_caches()
    try:
        from .setup import run

        run(home)
    except ImportError as error:
        raise SystemExit(
            f"Bulkhead is not set up yet: this process cannot import {error.name}. Hermes 0.22 installs a plugin's "
            f"dependencies for its next start, so run `{SETUP}` once more."
        ) from None
