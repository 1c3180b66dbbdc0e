"""Telling a home of Hermes's from one that only the library uses."""

from contextlib import suppress
from pathlib import Path

from ...scopes.errors import SettingsError
from ..config.loader import load_yaml, read_config
from .profiles import has_hermes


def serves_hermes(home: Path) -> bool:
    """Return whether Hermes may run in this home. It can belong to another Python, so its files count too."""
    return has_hermes() or has_traces_of_hermes(home)


def has_traces_of_hermes(home: Path) -> bool:
    """Return whether Hermes has run in this home, or was given a memory provider there."""
    if any((home / name).exists() for name in ("SOUL.md", "state.db")):
        return True
    with suppress(SettingsError):
        match load_yaml(read_config(home)):
            case {"memory": {"provider": _}}:
                return True
    return False
