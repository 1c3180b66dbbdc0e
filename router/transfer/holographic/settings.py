"""Carrying holographic's settings over to `memory.bulkhead`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ...config.editor import edit_config, section
from ...config.loader import load_yaml, read_config
from ...config.settings import Settings

_SHARED_KEYS = (
    *("auto_extract", "mirror_memory_writes", "experience", "experience_trace", "cron_writes", "absolute_dates"),
    *("default_trust", "min_trust_threshold", "temporal_decay_half_life"),
)
_SHARED_PREFIXES = ("embedding", "rerank", "prefetch_", "recall_", "hrr_")
_SERVERS = {"embeddings": "embedding_url", "rerank": "rerank_url"}


@dataclass(frozen=True)
class Carried:
    """The settings to copy, and the reason for each one that is skipped."""

    values: dict[str, Any]
    left: dict[str, str]  # key -> why


def block(home: Path, *path: str) -> Mapping[Any, Any]:
    """Return the mapping at a path of keys in config.yaml, or an empty one."""
    found = load_yaml(read_config(home))
    for key in path:
        found = found.get(key) if isinstance(found, dict) else None
    return found if isinstance(found, dict) else {}


def read_holographic_settings(home: Path) -> Mapping[Any, Any]:
    """Return holographic's settings from config.yaml."""
    return block(home, "plugins", "hermes-memory-store")


def plan(home: Path) -> Carried:
    """Choose the settings to copy, and give the reason for each that is left."""
    ours, values, left = block(home, "memory", "bulkhead"), {}, {}
    for key, value in (
        (str(key), value) for key, value in read_holographic_settings(home).items() if value not in (None, "")
    ):
        if key == "db_path" or ours.get(key) == value:
            continue
        if why := _skip_reason(key, value, ours):
            left[key] = why
        else:
            values[key] = value
    for switch, url in _SERVERS.items():
        # On without its address, it would send facts to the default server instead.
        if switch in values and url in left and url not in ours:
            del values[switch]
            left[switch] = f"its {url} could not be carried over"
    return Carried(values, left)


def apply(home: Path, carried: Carried) -> None:
    """Write the settings to config.yaml, except any that has been set there meanwhile."""
    if carried.values:
        with edit_config(home) as config:
            ours = section(config, "memory", "bulkhead")
            ours.update({key: value for key, value in carried.values.items() if ours.get(key) is None})


def _skip_reason(key: str, value: object, ours: Mapping[Any, Any]) -> str | None:
    if key == "scope":
        return "an import never changes who shares a memory; set memory.bulkhead.scope yourself"
    if key not in Settings.model_fields or not (key in _SHARED_KEYS or key.startswith(_SHARED_PREFIXES)):
        return "Bulkhead has no such setting"
    if ours.get(key) is not None or (key == "auto_extract" and "capture" in ours):
        return "memory.bulkhead sets this already"
    try:
        Settings.model_validate({**ours, key: value})
    except ValidationError:
        return "Bulkhead does not accept its value"
    return None
