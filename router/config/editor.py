"""Editing config.yaml while preserving its comments, order, quoting and indentation."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.util import load_yaml_guess_indent

from ...scopes.errors import InputError
from ...scopes.files import draft, fill, os_errors_as_store_errors, sync_folder
from .comments import carry_over, without_comments
from .loader import load_yaml, parse_config, read_config

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be", b"": "utf-8"}


class _Yaml11Resolver(VersionedResolver):
    """A resolver for YAML 1.1, which Hermes and Bulkhead read: a bare `off` is false and a bare `12:30` a number."""

    @property
    def processing_version(self) -> Any:
        return (1, 1)

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        # PyYAML parts from the standard here: to it, a bare `y` or `n` is text.
        return self.DEFAULT_SCALAR_TAG if value in ("y", "Y", "n", "N") else tag


@contextmanager
def edit_config(home: Path) -> Iterator[CommentedMap]:
    """Yield config.yaml as a mapping to edit in place. It is written only if it changed and its settings are valid."""
    before = read_config(home)
    mark = next(mark for mark in _MARKS if before.startswith(mark))
    empty = load_yaml(before) is None
    text = before.removeprefix(mark).decode(_MARKS[mark])
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n")
    editor, document = _open("" if empty else text)
    untouched = _dump(editor, document)
    yield document
    edited = _dump(editor, document)
    if edited == untouched:
        return
    edited = carry_over(text, untouched, edited)
    if empty:  # a file of comments alone has no node for them to hang on
        edited = "".join(f"{line}\n" for line in text.splitlines() if line.lstrip().startswith("#")) + edited
    elif yaml.safe_load(untouched) != yaml.safe_load(text):
        raise _manual_edit_error("writing it back would alter a value")
    after = mark + edited.replace("\n", newline).encode(_MARKS[mark])
    parse_config(after)
    if read_config(home) != before:
        raise InputError("busy", "config.yaml was changed by something else meanwhile. Run the command again.")
    _replace((home / "config.yaml").resolve(), after)


def section(mapping: CommentedMap, *path: str) -> CommentedMap:
    """Return the mapping at a path of keys, creating it if it is missing or empty."""
    for key in path:
        if mapping.get(key) is None:
            mapping[key] = CommentedMap()
        mapping = mapping[key]
        if not isinstance(mapping, dict):
            raise _manual_edit_error(f"{key} is not a mapping of keys to values")
    return mapping


def _open(text: str) -> tuple[YAML, CommentedMap]:
    editor = YAML()
    editor.Resolver = _Yaml11Resolver
    editor.preserve_quotes = True
    editor.width = 2**20
    try:
        document = editor.load(text) if text else CommentedMap()
        _, indent, offset = load_yaml_guess_indent(without_comments(text), yaml=editor)  # comments mislead it
    except YAMLError:
        raise _manual_edit_error("it repeats a key, or uses YAML that cannot be written back") from None
    if not isinstance(document, CommentedMap):
        raise _manual_edit_error("it is not a mapping of keys to values")
    keys = (line for line in text.splitlines() if line.startswith(" ") and line.strip()[:1] not in ("", "#", "-"))
    step = min((len(line) - len(line.lstrip()) for line in keys), default=2)
    editor.indent(mapping=step, sequence=indent if offset is not None else 4, offset=2 if offset is None else offset)
    editor.explicit_start = text.startswith("---")
    editor.explicit_end = "..." in text.splitlines()
    # By default a null is written back as nothing at all.
    if ": null" in text:
        editor.Representer = type("Representer", (editor.Representer,), {})
        editor.Representer.add_representer(type(None), _represent_null)
    return editor, document


def _represent_null(representer: Any, _: None) -> Any:
    return representer.represent_scalar("tag:yaml.org,2002:null", "null")


def _dump(editor: YAML, document: CommentedMap) -> str:
    out = io.StringIO()
    editor.dump(document, out)
    return out.getvalue()


def _replace(path: Path, content: bytes) -> None:
    with os_errors_as_store_errors("config.yaml"):
        with draft(path) as new:
            fill(new, content)
            with suppress(FileNotFoundError):
                old = path.stat()
                new.chmod(old.st_mode)
                if os.name == "posix":
                    with suppress(PermissionError):  # when run as root, the bot's own account must keep its file
                        os.chown(new, old.st_uid, old.st_gid)
            new.replace(path)
        sync_folder(path.parent)


def _manual_edit_error(cause: str) -> InputError:
    return InputError("config_edit", f"config.yaml was left as it is, because {cause}. Edit it by hand.")
