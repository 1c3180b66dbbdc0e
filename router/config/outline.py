"""Telling a truncated config.yaml from one that was edited.

Most beginnings of a YAML file are valid YAML, with fewer rules. So the home keeps an outline of the last settings
that were in force, as hashes, and a file that may end early is compared with it.
"""

import hashlib
import logging
import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path

from pydantic import TypeAdapter
from yaml import MappingNode, Node, ScalarNode

from ...scopes.errors import SettingsError
from ...scopes.files import data_folder, write_atomically
from .layout import child, walk

logger = logging.getLogger("hermes_bulkhead")

# Settings whose loss gives nobody more than they had. Their hashes are marked.
_ENABLING = re.compile(
    r"bulkhead\.(capture|embeddings|rerank|experience|owners|private_in_groups|(prefetch|recall)_\w+"
    r"|chat_stores\.(preferences_from|promote_from(\.match|\.label)?))"
)
_SAFE_TO_LOSE = "~"


@dataclass(frozen=True)
class Outline:
    """A hashed summary of the `memory` section. The defaults stand for settings of which nothing more is known."""

    meaning: str = ""  # equal for files that give the same settings
    values: tuple[str, ...] = ()  # one for each value with its keys, in order
    closed: bool = True  # something in the file shows that the section has ended
    mid_line: bool = False
    mid_value: bool = False
    emptied: bool = False  # it ends in [] or {}

    @classmethod
    def of(cls, root: Node | None) -> "Outline":
        """Outline a parsed file."""
        memory = child(root, "memory")
        leaves = [(path, node.value) for path, node in walk(memory) if isinstance(node, ScalarNode) or not node.value]
        followed = memory is not None and root is not None and root.value[-1][1] is not memory
        bracketed = any(isinstance(node, MappingNode) and node.flow_style for node in (root, memory))
        return cls(
            values=tuple(_SAFE_TO_LOSE * bool(_ENABLING.fullmatch(".".join(leaf[0]))) + _hash(leaf) for leaf in leaves),
            closed=followed or bracketed,
            mid_line=root is not None and root.end_mark.column > 0,
            mid_value=not leaves or leaves[-1][1] == "",
            emptied=bool(leaves) and leaves[-1][1] == [],
        )

    def giving(self, *settings: object) -> "Outline":
        """Return the outline with `meaning` set to a hash of the parsed settings."""
        return replace(self, meaning=_hash(settings))

    def may_be_cut_from(self, last: "Outline") -> bool:
        """Return whether this may be the beginning of a file with stricter settings."""
        if self.closed or self.meaning == last.meaning or (self.emptied and self.values[-1] not in last.values):
            return False
        if last.closed or not last.values:
            return last.closed
        steps = SequenceMatcher(None, last.values, self.values, autojunk=False).get_opcodes()
        change, start, end, new_start, new_end = steps[-1]
        if change == "equal":
            return False
        if change == "delete" and not (self.mid_line or self.mid_value):
            return not all(value.startswith(_SAFE_TO_LOSE) for value in last.values[start:end])
        if change == "delete" or self.mid_value or (self.mid_line and (change == "replace" or not last.mid_line)):
            return True
        return len(steps) > 1 and new_end - new_start < end - start


_FORM = TypeAdapter(Outline)
_NAME = "settings.outline"
_SIGNS_OF_DATA = ("naming.key", "database")  # in files, and on a server
# Accepted, and not written before a chat is served: a dry run must leave every file as it is.
_unwritten: dict[Path, Outline] = {}


def ensure_whole(home: Path, outline: Outline, *, is_blank: bool, has_settings: bool) -> None:
    """Raise if the file may be truncated. Otherwise note its outline as that of the last settings in force."""
    path = data_folder(home) / _NAME
    last = _unwritten.get(home) or _read(path)
    # Data beside a blank file and no outline: it may be from before outlines were kept.
    if (
        outline.may_be_cut_from(last)
        if last
        else is_blank and any(path.with_name(it).exists() for it in _SIGNS_OF_DATA)
    ):
        raise SettingsError(
            "config.yaml is missing or empty, or ends early: it has lost its last settings or its last line break. "
            "If it is being saved, try again. If you meant it, run `bulkhead settings accept`."
        )
    # A shorter file with the same meaning may be on its way to being the longer one again.
    is_new = last is None or outline.closed or outline.meaning != last.meaning
    if is_new and outline != last and (last or has_settings or is_blank):
        _unwritten[home] = outline


def accept_outline(home: Path, outline: Outline) -> None:
    """Save this outline as that of the last settings in force, at the operator's request."""
    _unwritten.pop(home, None)
    write_atomically(data_folder(home) / _NAME, _FORM.dump_json(outline))


def keep_outline(home: Path) -> None:
    """Write any unsaved outline.

    It runs on each call from a chat, so other processes compare with the settings used.
    """
    if outline := _unwritten.pop(home, None):
        try:
            write_atomically(data_folder(home) / _NAME, _FORM.dump_json(outline))
        except OSError as error:
            logger.warning("Bulkhead: cannot write %s (%s). A cut config.yaml may go unnoticed.", _NAME, error.strerror)


def _read(path: Path) -> Outline | None:
    try:
        return _FORM.validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        return Outline()


def _hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
