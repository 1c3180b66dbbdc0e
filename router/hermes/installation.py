"""A Hermes home as its gateway would read it, seen from a command that may run elsewhere."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..config import load_yaml, read_config
from ..operations.environment import saved_variables

NAME = "bulkhead"
_PLACEHOLDERS = frozenset({"", ".", "auto", "cwd"})


def has_hermes() -> bool:
    return find_spec("hermes_constants") is not None


@contextmanager
def hermes_at(home: Path) -> Iterator[None]:
    """Point Hermes's modules at this home, whichever one they were imported under."""
    from hermes_constants import reset_hermes_home_override, set_hermes_home_override

    token = set_hermes_home_override(home)
    try:
        yield
    finally:
        reset_hermes_home_override(token)


@dataclass(frozen=True)
class Installation:
    home: Path

    @cached_property
    def config(self) -> Any:
        return load_yaml(read_config(self.home))

    @cached_property
    def variables(self) -> dict[str, str]:
        return saved_variables(self.home)

    def setting(self, *path: str) -> Any:
        return _dig(self.config, *path)

    def saved(self, file: str, key: str) -> Any:
        """One value of a JSON file of Hermes's, read without Hermes, which would create files."""
        try:
            return _dig(json.loads((self.home / file).read_bytes()), key)
        except (OSError, ValueError):
            return None

    def plugins(self, which: str) -> list[Any]:
        listed = self.setting("plugins", which)
        return listed if isinstance(listed, list) else []

    @property
    def plugin_folder(self) -> Path:
        return self.home / "plugins" / NAME

    @property
    def root(self) -> Path:
        """The folder that holds every profile."""
        return self.home.parent.parent if self.home.parent.name == "profiles" else self.home

    @property
    def backend(self) -> str:
        return str(self.setting("terminal", "backend") or self.variables.get("TERMINAL_ENV") or "local").lower()

    @property
    def working_folder(self) -> Path | None:
        """The folder that `@file:` in a message may read. None if none is set: then it is the bot's `~`."""
        known = {**os.environ, **self.variables}
        configured = re.sub(
            r"\$\{([^}]+)\}", lambda match: known.get(match[1], match[0]), str(self.setting("terminal", "cwd") or "")
        )
        legacy = self.variables.get("MESSAGING_CWD", "") if self.backend == "local" else ""
        for text in (configured, self.variables.get("TERMINAL_CWD", ""), legacy):
            if text.strip() not in _PLACEHOLDERS:
                return Path(os.path.expanduser(text))  # noqa: PTH111
        return None

    def exposes(self, folder: Path | None, key_file: Path | None) -> bool:
        """Whether `@file:` reaches Hermes's data or the key from there. A relative path could be anywhere."""
        if folder is None or not folder.is_absolute():
            return True
        folder = folder.resolve()
        guarded = [path.resolve() for path in (self.root, self.home / "plugin-data", key_file) if path]
        return any(path.is_relative_to(folder) or folder.is_relative_to(path) for path in guarded)


def _dig(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value
