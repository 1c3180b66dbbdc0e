"""Reading config.yaml. Whatever is wrong with it turns memory off: there is no falling back to defaults."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import yaml
from pydantic import BaseModel, ValidationError

from ..promotion.settings import HostSettings
from ..scopes.errors import SettingsError
from .settings import Settings
from .validation import explain


@dataclass(frozen=True)
class Config:
    settings: Settings
    host: HostSettings


class _HostMemory(BaseModel):
    memory_char_limit: int = HostSettings.memory_char_limit
    user_char_limit: int = HostSettings.user_char_limit
    write_approval: bool = False


def read_config(home: Path) -> bytes:
    try:
        return (home / "config.yaml").read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise SettingsError(f"config.yaml cannot be read: {error.strerror}.") from None


def parse_config(content: bytes, given: Mapping[str, object] | None = None) -> Config:
    """`given` takes the place of `memory.bulkhead`; the host's limits and time zone still come from the file."""
    document = _mapping(load_yaml(content), "config.yaml")
    memory = _mapping(document.get("memory"), "memory")
    ours = dict(given) if given is not None else _mapping(memory.get("bulkhead"), "memory.bulkhead")
    if given is None:
        _refuse_strays(memory)
    try:
        settings = Settings.model_validate(ours)
    except ValidationError as error:
        raise SettingsError(explain(error, Settings, "memory.bulkhead.")) from None
    try:
        limits = _HostMemory.model_validate({key: value for key, value in memory.items() if value is not None})
    except ValidationError as error:
        raise SettingsError(explain(error, _HostMemory, "memory.")) from None
    zone = _zone(os.environ.get("HERMES_TIMEZONE") or document.get("timezone"))
    return Config(settings, HostSettings(**dict(limits), timezone=zone, configured=bool(memory) or given is not None))


def load_yaml(content: bytes) -> object:
    try:
        return yaml.safe_load(content)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        # The parser's own message quotes the line, which may hold a credential.
        mark = getattr(error, "problem_mark", None)
        raise SettingsError("config.yaml is not valid YAML" + (f" at line {mark.line + 1}." if mark else ".")) from None


def _mapping(value: object, name: str) -> dict[Any, Any]:
    if value is not None and not isinstance(value, dict):
        raise SettingsError(f"{name} should be a mapping of keys to values.")
    return value or {}


def _refuse_strays(memory: Mapping[object, object]) -> None:
    """A block that is misspelt or indented too little would be ignored, and its `none` routes with it."""
    for key in map(str, memory):
        if key in {"routes", "scope", "chat_stores", "owners"}:
            raise SettingsError(f"memory.{key} belongs under memory.bulkhead.")
        if key != "bulkhead" and get_close_matches(key.lower(), ["bulkhead"], cutoff=0.8):
            raise SettingsError(f"memory.{key} is unknown (did you mean memory.bulkhead?).")


def _zone(name: object) -> ZoneInfo | None:
    try:
        return ZoneInfo(str(name).strip()) if name else None
    except (KeyError, ValueError, OSError):
        return None  # as Hermes does, so that both agree on what day it is
