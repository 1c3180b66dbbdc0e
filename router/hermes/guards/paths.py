"""Which tool arguments and which replies name a file that holds other chats' data."""

import os
import re
import site
import sys
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

# By the argument's name rather than by tool, so that media, browser and MCP tools are covered too.
_PATH_ARGUMENT = re.compile(r"(?i)path|file(?!_content|_glob)|dir|folder|ur[li]|image|source|destination")
_PATCHED_FILE = re.compile(r"\*\*\*\s*\w+\s+File:(.+)")
_RANDOM_NAME = re.compile(r"[0-9a-f]{10}|(?=\d{0,7}[a-f])[0-9a-f]{8}")
# Hermes puts these files of its working folder into every chat's prompt.
_PROMPT_FILE = re.compile(r"(?i)(?:agents|claude|\.?hermes)\.md|\.cursor(?:rules)?")
WRITERS = frozenset({"write_file", "patch", "text_to_speech"})
# /proc holds the environment, and its links lead elsewhere in the shell that runs a file tool.
_PROCESSES = Path("/proc")


@dataclass(frozen=True)
class Fence:
    """The places that a chat may not touch."""

    homes: tuple[Path, ...]
    key_file: Path | None = None

    @classmethod
    def around(cls, home: Path, key_file: Path | None) -> Self:
        """Build the fence for a home, Hermes's root folder and the key file."""
        from hermes_constants import get_default_hermes_root

        return cls((home, get_default_hermes_root()), key_file)

    def covers(self, path: Path, *, writing: bool = False) -> bool:
        """Return whether the path is in a protected place, or is a folder that holds one."""
        real = _real(path)
        if any(_is_within(_real(part), _PROCESSES) for part in (path, *path.parents)):
            return True
        if writing and _controls_hermes(path, real):
            return True
        if self._is_handed_out(real, writing):
            return False
        # The data folder can be a link to another disk.
        data = [home / "plugin-data" / "bulkhead" for home in self.homes]
        places = map(_real, filter(None, (*self.homes, *data, self.key_file, *self._spills)))
        return any(_is_within(real, place) or _is_within(place, real) for place in places)

    def is_spill(self, path: Path) -> bool:
        """Return whether this is where Hermes puts a tool's oversized result."""
        return any(_is_within(_real(path), _real(folder)) for folder in self._spills)

    @property
    def _spills(self) -> list[Path]:
        temporary = [Path(folder, "hermes-results") for folder in ("/tmp", tempfile.gettempdir())]
        return [*temporary, *(home / "cache" / "spillover" for home in self.homes)]

    def _is_handed_out(self, real: Path, writing: bool) -> bool:
        """Return whether the path is a file that Hermes provides for a turn. Such names cannot be guessed or listed."""
        # A kanban worker's own folder, unless that is a way to the whole home.
        workspace = _real(Path(os.environ.get("HERMES_KANBAN_WORKSPACE") or "/"))
        if _is_within(real, workspace) and not any(_is_within(_real(home), workspace) for home in self.homes):
            return True
        if writing or not os.path.isfile(real):  # noqa: PTH113 (Path.is_file raises on text too long for a name)
            return False
        caches = [cache for home in self.homes for cache in (home / "cache", *home.glob("*_cache"))]
        attachment = _RANDOM_NAME.search(real.name) and any(_is_within(real, _real(cache)) for cache in caches)
        return bool(attachment) and not self.is_spill(real)


def named_paths(tool: str, args: Mapping[str, Any]) -> list[str]:
    """Return the local paths in a tool call, as written."""
    named = [text for name, value in args.items() if _PATH_ARGUMENT.search(name) for text in _iter_strings(value)]
    if tool == "search_files" and not args.get("path"):
        named.append(".")
    for header in _PATCHED_FILE.findall(str(args.get("patch", ""))):
        arrows = list(re.finditer("->", header))  # a move; either name may hold an arrow too
        named += [header, *(header[: at.start()] for at in arrows), *(header[at.end() :] for at in arrows)]
    return [path for text in named for path in _local_paths(text)]


def locate(paths: list[str], task_id: str) -> set[Path]:
    """Return every place that a tool could take these paths to mean."""
    from agent.runtime_cwd import resolve_agent_cwd
    from hermes_constants import get_subprocess_home
    from tools import file_tools

    bases = {resolve_agent_cwd()}
    if base_of := getattr(file_tools, "_resolve_base_dir", None):  # follows `cd` in the task's terminal
        bases.add(Path(base_of(task_id or "default")))
    expanded = {os.path.expanduser(path) for path in paths}  # noqa: PTH111
    if shell_home := get_subprocess_home():
        expanded |= {f"{shell_home}/{path[2:]}" for path in paths if path == "~" or path.startswith("~/")}
    return {base / path for base in bases for path in expanded}


def attachments(reply: str) -> list[Path]:
    """Return the files that the gateway would attach to a reply because the reply names them."""
    from gateway.platforms.base import BasePlatformAdapter as Adapter

    tagged, untagged = Adapter.extract_media(reply)
    # The gateway cuts tags and images out before it looks for bare paths, which can join two halves of one.
    rest = Adapter.extract_images(untagged)[1]
    named = [path for path, _ in tagged]
    for text in (rest, Adapter.strip_media_directives_for_display(rest)):
        named += Adapter.extract_local_files(text)[0]
    return [Path(path) for path in map(Adapter.validate_media_delivery_path, named) if path]


def _controls_hermes(path: Path, real: Path) -> bool:
    """Return whether Hermes would run this file, or put it into every prompt."""
    import hermes_constants

    code = (sys.prefix, sys.base_prefix, site.getusersitepackages(), Path(hermes_constants.__file__).parent)
    in_prompts = any(map(_PROMPT_FILE.fullmatch, (*path.parts, *real.parts)))
    return in_prompts or any(_is_within(real, _real(Path(folder))) for folder in code)


def _iter_strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _iter_strings(item)


def _local_paths(text: str) -> set[str]:
    bare = text.strip().removeprefix("view-source:")
    if bare.lower().startswith("file:"):
        return {unquote(urlsplit(bare).path), bare[len("file://") :]}
    # A file tool takes even a URL as a relative path, from which enough dots climb out.
    if not bare or (re.match(r"https?://|data:", bare) and ".." not in bare):
        return set()
    # Speech tools repeat their path in a result that the gateway scans for attachments.
    return {text, bare, *(part.strip() for part in bare.split("MEDIA:")[1:])}


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_within(path: Path, place: Path) -> bool:
    """Return whether a path is inside a place. It also compares inodes, since some file systems ignore letter case."""
    if path.is_relative_to(place):
        return True
    exists = os.path.exists
    return exists(place) and any(exists(part) and part.samefile(place) for part in (path, *path.parents))
