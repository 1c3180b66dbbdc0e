"""A Hermes home as its gateway would read it, seen from a command that may run elsewhere."""

import json
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ...config.loader import load_yaml, read_config
from ...host.variables import root_of, saved_variables

NAME = "bulkhead"
_PLACEHOLDERS = frozenset({"", ".", "auto", "cwd"})


@dataclass(frozen=True)
class Installation:
    """The configuration and files of one Hermes home."""

    home: Path

    @cached_property
    def config(self) -> Any:
        """Return the parsed config.yaml."""
        return load_yaml(read_config(self.home))

    @cached_property
    def variables(self) -> dict[str, str]:
        """Return the environment variables that are saved for the home."""
        return saved_variables(self.home)

    def setting(self, *path: str) -> Any:
        """Return the value at a path of keys in config.yaml, or None."""
        return _get_nested(self.config, *path)

    def saved(self, file: str, key: str) -> Any:
        """Read one value from a JSON file of Hermes's, without using Hermes, which would create files."""
        try:
            return _get_nested(json.loads((self.home / file).read_bytes()), key)
        except (OSError, ValueError):
            return None

    def plugins(self, which: str) -> list[Any]:
        """Return one of the lists under `plugins` in config.yaml, such as "enabled"."""
        listed = self.setting("plugins", which)
        return listed if isinstance(listed, list) else []

    @property
    def plugin_folder(self) -> Path:
        """Return the folder in which Bulkhead is installed as a plugin."""
        return self.home / "plugins" / NAME

    @property
    def root(self) -> Path:
        """Return the folder that holds every profile."""
        return root_of(self.home)

    @property
    def backend(self) -> str:
        """Return the name of the terminal backend, "local" by default."""
        return str(self.setting("terminal", "backend") or self.variables.get("TERMINAL_ENV") or "local").lower()

    @property
    def working_folder(self) -> Path | None:
        """Return the folder that `@file:` in a message may read. None if none is set: then it is the bot's `~`."""
        configured = self._expanded(self.setting("terminal", "cwd"))
        legacy = self.variables.get("MESSAGING_CWD", "") if self.backend == "local" else ""
        for text in (configured, self.variables.get("TERMINAL_CWD", ""), legacy):
            if text.strip() not in _PLACEHOLDERS:
                return Path(os.path.expanduser(text))  # noqa: PTH111
        return None

    @property
    def attaches_any_file(self) -> bool:
        """Return whether the gateway attaches a reply's file from outside its caches and `attachable` folders."""
        strict, recent = (self.setting("gateway", key) for key in ("strict", "trust_recent_files"))
        return not strict or recent is None or bool(recent)

    @property
    def attachable(self) -> list[Path]:
        """Return the folders from which the gateway is allowed to attach files."""
        listed = self.setting("gateway", "media_delivery_allow_dirs") or self.variables.get("HERMES_MEDIA_ALLOW_DIRS")
        text = self._expanded(",".join(map(str, listed)) if isinstance(listed, list) else listed)
        folders = (Path(os.path.expanduser(part.strip())) for part in re.split(f"[,{os.pathsep}]", text))  # noqa: PTH111
        return [folder for folder in folders if folder.is_absolute()]

    def has_admins(self, platform: str) -> bool:
        """Return whether slash commands there are limited to named people, in DMs and in groups."""
        blocks = [self.setting(*path, platform) for path in ((), ("platforms",), ("gateway", "platforms"))]
        return all(
            any(_get_nested(block, key) or _get_nested(block, "extra", key) for block in blocks)
            for key in ("allow_admin_from", "group_allow_admin_from")
        )

    def _expanded(self, value: object) -> str:
        def known(match: re.Match[str]) -> str:
            return self.variables.get(match[1]) or os.getenv(match[1], match[0])

        return re.sub(r"\$\{([^}]+)\}", known, str(value or ""))

    def exposes(self, folder: Path | None, key_file: Path | None) -> bool:
        """Return whether `@file:` reaches Hermes's data or the key from there. A relative path could be anywhere."""
        if folder is None or not folder.is_absolute():
            return True
        folder = folder.resolve()
        guarded = [path.resolve() for path in (self.root, self.home / "plugin-data", key_file) if path]
        return any(path.is_relative_to(folder) or folder.is_relative_to(path) for path in guarded)


def _get_nested(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value
