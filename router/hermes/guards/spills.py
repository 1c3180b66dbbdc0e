"""Tracking which session may read the file in which Hermes saved an oversized tool result.

The file is named after the call. Some models number their calls, so the name proves nothing. A session may read such a
file only if it holds what that session was given.
"""

import hashlib
import json
import threading
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

_SHORTEST, _LARGEST_FILE, _MOST_KEPT = 1000, 1 << 28, 10_000
_METADATA = b"\n\n<mcp-result-metadata>\n"

_lock = threading.Lock()
_given: OrderedDict[tuple[str, bytes], None] = OrderedDict()


def note(session_id: str, result: object) -> None:
    """Record the hash of a large tool result that a session was given."""
    if not (session_id and isinstance(result, str) and len(result) >= _SHORTEST):
        return
    texts = [result]
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        texts.append(json.loads(result)["result"] + "")  # of an MCP server's reply, Hermes saves the text
    with _lock:
        for text in texts:
            _given[key := (session_id, _digest(text.encode(errors="replace")))] = None
            _given.move_to_end(key)
        while len(_given) > _MOST_KEPT:
            _given.popitem(last=False)


def is_own(session_id: str, path: Path) -> bool:
    """Return whether the file holds a result that this session was given."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= _LARGEST_FILE:
            content = path.read_bytes()
            return any((session_id, _digest(part)) in _given for part in (content, content.rpartition(_METADATA)[0]))
    return False


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content.strip()).digest()
