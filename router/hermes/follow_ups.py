"""What each chat said last, so that recall can answer a follow-up such as "and where?"."""

import time
import weakref
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from ...scopes.caller import Caller
from ...scopes.forks import fork_safe_lock

_KEPT_SECONDS = 30 * 60
_MOST_MESSAGES, _LONGEST = 6, 600


@dataclass(frozen=True)
class Recent:
    """The starts of a chat's last messages and of what they quoted, oldest first, each with its time."""

    messages: tuple[tuple[float, str], ...] = ()


# Each member of a group may have a provider of their own, and one follows up another's question. The references are
# weak, so that a message lasts only as long as a provider keeps it, beside the transcript that Hermes holds it in.
_recent: weakref.WeakValueDictionary[Hashable, Recent] = weakref.WeakValueDictionary()
_lock = fork_safe_lock()


def advance(home: Path | None, caller: Caller, message: str, quote: str | None) -> tuple[str, Recent]:
    """Note a new message. Return its context, and the chat's last messages, which last while the caller keeps them.

    The context is the quote, or else the last message that had a subject of its own.
    """
    # Imported here, since the provider must load while a dependency is missing.
    from ...store.search.message import Reliance, reliance, sets_topic

    key, now = _conversation_of(home, caller), time.monotonic()
    with _lock:
        earlier = [(at, text) for at, text in _recent.get(key, Recent()).messages if now - at < _KEPT_SECONDS]
        added = [(now, text[:_LONGEST]) for text in (quote, message) if text]
        recent = _recent[key] = Recent((*earlier, *added)[-_MOST_MESSAGES:])
    if not (quote or earlier) or reliance(message) is Reliance.NONE:
        return "", recent
    return quote or next((text for _, text in reversed(earlier) if sets_topic(text)), ""), recent


def _conversation_of(home: Path | None, caller: Caller) -> Hashable:
    """Return a key that only those share who can read each other's messages."""
    place = (home, caller.platform, caller.workspace, caller.chat_id, caller.thread_id)
    is_open = caller.audience == "group" and caller.chat_id and caller.context == "primary"
    return place if is_open else (*place, caller.author_id, caller.session_id)
