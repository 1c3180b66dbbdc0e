"""What each chat was last asking about, so that recall can answer a follow-up such as "and where?"."""

import time
import weakref
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from ...scopes.caller import Caller
from ...scopes.forks import fork_safe_lock

_KEPT_SECONDS = 30 * 60
_LONGEST = 600


@dataclass(frozen=True)
class Topic:
    """The last message of a chat that had a subject of its own."""

    text: str
    at: float


# Each member of a group may have a provider of their own, and one follows up another's question. The references are
# weak, so that a message lasts only as long as a provider keeps it, beside the transcript that Hermes holds it in.
_topics: weakref.WeakValueDictionary[Hashable, Topic] = weakref.WeakValueDictionary()
_lock = fork_safe_lock()


def advance(home: Path | None, caller: Caller, message: str, quote: str | None) -> tuple[str, Topic | None]:
    """Return the context of a new message, and the chat's topic after it. The topic lasts while the caller keeps it."""
    from ...store.search.message import sets_topic  # the provider must load while a dependency is missing

    key, now, is_new = _conversation_of(home, caller), time.monotonic(), sets_topic(message)
    with _lock:
        topic = _topics.get(key)
        context = quote or (topic.text if topic and now - topic.at < _KEPT_SECONDS else "")
        if not (text := message if is_new else context):
            return "", None
        topic = _topics[key] = Topic(text[:_LONGEST], now if is_new or quote or not topic else topic.at)
    return context, topic


def _conversation_of(home: Path | None, caller: Caller) -> Hashable:
    """Return a key that only those share who can read each other's messages."""
    place = (home, caller.platform, caller.workspace, caller.chat_id, caller.thread_id)
    is_open = caller.audience == "group" and caller.chat_id and caller.context == "primary"
    return place if is_open else (*place, caller.author_id, caller.session_id)
