"""A chat's name, for the adapters that give Hermes something else in its place."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path


def channel_above(thread_name: str | None) -> str | None:
    """Return the "Guild / #channel" of a Discord thread's name. The rest may be the start of somebody's message."""
    found = re.match(r"(.*? / #\S+) / ", thread_name or "")
    return found[1] if found else None


def listed_name(home: Path, platform: str, chat_id: str | None) -> str | None:
    """Look a chat up in the gateway's directory of channels. Hermes 0.19 names Slack's channels only there."""
    path = home / "channel_directory.json"
    with suppress(OSError):
        return _read_directory(path, path.stat().st_mtime_ns, platform).get(chat_id)
    return None


@lru_cache(8)
def _read_directory(path: Path, _saved: int, platform: str) -> dict[str | None, str]:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        channels = json.loads(path.read_bytes())["platforms"][platform]
        return {each["id"]: each["name"] for each in channels if each.get("name") not in (None, each["id"])}
    return {}
