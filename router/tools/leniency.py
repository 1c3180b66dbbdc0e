"""Reading a tool call as the model meant it: without placeholders, and with lists that it sent as text."""

import ast
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

_STRUCTURED = frozenset({"entities", "keywords", "tags", "from", "sources", "expect", "correction_refs"})
_CLEARABLE = frozenset({"tags", "keywords"})
_SELECTING = frozenset({"action", "fact_id", "fact_ref"})


def as_meant(arguments: Mapping[Any, object]) -> dict[Any, object]:
    """Return the arguments that the model meant to give.

    In strict mode a model must send every argument, and fills those that it has no use for with null, "", 0 or [].
    Only empty `tags` or `keywords`, and a `min_trust` of 0, can be meant, and only in a call that is not filled.
    """
    sent = {name: _unquote(value) if name in _STRUCTURED else value for name, value in arguments.items()}
    given = {name: value for name, value in sent.items() if not _is_empty(value)}
    empty = {name for name, value in sent.items() if value is not None and name not in given}
    if len(empty) == 1 or (empty == _CLEARABLE and given.keys() <= _SELECTING):
        given |= {name: [] for name in empty & _CLEARABLE}
    if "min_trust" in empty and sent["min_trust"] == 0 and empty <= {"min_trust", "offset", "explain"}:
        given["min_trust"] = sent["min_trust"]
    return given


def _unquote(value: object) -> object:
    """Parse a list or an object that came as text, in JSON's spelling or in Python's."""
    # Hermes wraps a string that it cannot parse in a list.
    text = value[0] if isinstance(value, list) and len(value) == 1 else value
    if isinstance(text, str) and text.lstrip().startswith(("[", "{")):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(text.strip())
    return value


def _is_empty(value: object, depth: int = 2) -> bool:
    """Return whether a value is a placeholder. A list of them, such as [""] or [{"message_id": 0}], is one too."""
    if depth and isinstance(value, list | dict):
        return all(_is_empty(each, depth - 1) for each in (value.values() if isinstance(value, dict) else value))
    return not (value.strip() if isinstance(value, str) else value)
