"""Reading config.yaml. Any error in it disables memory: there is no falling back to defaults."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import yaml
from pydantic import BaseModel, ValidationError

from ...promotion.settings import HostSettings, switched_off
from ...scopes.errors import SettingsError
from .layout import refuse_expansion, refuse_repeats, refuse_strays
from .outline import Outline, accept_outline, ensure_whole
from .settings import Settings
from .validation import explain


@dataclass(frozen=True)
class Config:
    """The parsed config.yaml: Bulkhead's settings and the host's."""

    settings: Settings
    host: HostSettings

    def shared(self) -> str:
        """Return what all machines of one database must have in common, as a text to compare."""
        # A machine without `write_approval` would publish what the others hold for review.
        return self.settings.shared() + " write_approval" * self.host.write_approval


class _HostMemory(BaseModel):
    memory_char_limit: int = HostSettings.memory_char_limit
    user_char_limit: int = HostSettings.user_char_limit
    write_approval: bool = False


class _ConfigBytes(bytes):
    """The file's content, with its home. It differs from an earlier reading once the file has been saved again."""

    home: Path
    saved: int | None = None  # None when there is no file
    __hash__ = bytes.__hash__

    def __eq__(self, other: object) -> bool:
        return bytes.__eq__(self, other) is True and self.saved == getattr(other, "saved", self.saved)

    def __ne__(self, other: object) -> bool:
        return not self == other


class _NonCanonicalInt(int):
    """A number that does not print as it was written, such as +49 or 017. As an id it would name somebody else."""


class _Loader(yaml.SafeLoader):
    def construct_number(self, node: yaml.ScalarNode) -> int:
        number: int = self.construct_yaml_int(node)
        return number if str(number) == node.value else _NonCanonicalInt(number)


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_number)


def read_config(home: Path) -> bytes:
    """Read the bytes of a home's config.yaml. A missing file reads as empty."""
    try:
        with io.FileIO(f"{home}{os.sep}config.yaml") as file:  # pathlib would double the cost, on every call
            content = _ConfigBytes(file.read())
            content.saved = os.fstat(file.fileno()).st_mtime_ns
    except FileNotFoundError:
        content = _ConfigBytes()
    except OSError as error:
        raise SettingsError(f"config.yaml cannot be read: {error.strerror}.") from None
    content.home = home
    return content


def parse_config(content: bytes, given: Mapping[str, object] | None = None, *, accept: bool = False) -> Config:
    """Parse and validate the content of config.yaml.

    `given` takes the place of `memory.bulkhead`; the host's limits still come from the file. Content from
    `read_config` is also compared with its home's last settings, and then recorded as those. With `accept`, it is
    recorded even if it looks truncated.
    """
    with _translate_yaml_errors():
        loader = _Loader(content)
        root = loader.get_single_node()
        refuse_expansion(root)
        if given is None:
            refuse_repeats(root)
            refuse_strays(root)
        # Before the values are built, which rewrites the nodes.
        outline = Outline.of(root)
        document = _mapping(root and loader.construct_document(root), "config.yaml")
    memory = _mapping(document.get("memory"), "memory")
    ours = dict(given) if given is not None else _mapping(memory.get("bulkhead"), "memory.bulkhead")
    try:
        settings = Settings.model_validate(ours)
    except ValidationError as error:
        raise SettingsError(explain(error, Settings, "memory.bulkhead.")) from None
    try:
        limits = _HostMemory.model_validate({key: value for key, value in memory.items() if value is not None})
    except ValidationError as error:
        raise SettingsError(explain(error, _HostMemory, "memory.")) from None
    if accept and isinstance(content, _ConfigBytes):
        accept_outline(content.home, outline.giving(settings, limits))
    elif given is None and isinstance(content, _ConfigBytes):
        is_blank = content.saved is not None and not document
        has_settings = bool(ours) or limits.write_approval
        ensure_whole(content.home, outline.giving(settings, limits), is_blank=is_blank, has_settings=has_settings)
    zone = settings.timezone or _parse_timezone(document.get("timezone"))
    off, configured = switched_off(memory), bool(memory) or given is not None
    return Config(settings, HostSettings(**dict(limits), switched_off=off, timezone=zone, configured=configured))


def load_yaml(content: bytes) -> object:
    """Parse YAML, raising a SettingsError that does not quote the file if it is invalid."""
    with _translate_yaml_errors():
        refuse_expansion(yaml.compose(content, yaml.SafeLoader))
        return yaml.safe_load(content)


@contextmanager
def _translate_yaml_errors() -> Iterator[None]:
    try:
        yield
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        # The parser's own message quotes the line, which may hold a credential.
        mark = getattr(error, "problem_mark", None)
        raise SettingsError("config.yaml is not valid YAML" + (f" at line {mark.line + 1}." if mark else ".")) from None


def _mapping(value: object, name: str) -> dict[Any, Any]:
    if value is not None and not isinstance(value, dict):
        raise SettingsError(f"{name} should be a mapping of keys to values.")
    return value or {}


def _parse_timezone(name: object) -> ZoneInfo | None:
    try:
        return ZoneInfo(name.strip()) if name and isinstance(name, str) else None
    except (KeyError, ValueError, OSError):
        return None  # as Hermes does, so that both agree on what day it is
