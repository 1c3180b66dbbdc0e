"""The trusted facts about who is asking, and what each platform's ids prove."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from .errors import AccessError

Context = Literal["primary", "cron", "subagent"]
Audience = Literal["group", "direct"]

LOCAL_PLATFORMS = frozenset({"cli", "tui", "desktop", "acp"})
_GLOBAL_IDS = frozenset({"telegram", "discord", "signal", "whatsapp"})
_GROUP_TYPES = frozenset({"group", "supergroup", "channel", "forum", "thread"})
_IDS = (
    "workspace",
    "chat_id",
    "chat_type",
    "thread_id",
    "parent_chat_id",
    "author_id",
    "session_id",
    "project",
)

# When a chat of type "dm" holds exactly one person. Elsewhere it may hold several.
_ONE_TO_ONE: dict[str, Callable[["Caller"], bool]] = {
    **dict.fromkeys(("discord", "signal", "whatsapp", "mattermost"), lambda caller: True),
    "telegram": lambda caller: caller.chat_id == caller.author_id,
    "slack": lambda caller: (caller.chat_id or "").startswith("D"),
}


def workspace_on(platform: str, workspace: str | None) -> str | None:
    """The workspace as part of an identity: dropped where ids are unique across the platform."""
    return None if platform in _GLOBAL_IDS else workspace


@dataclass(frozen=True)
class Person:
    """One account on one platform."""

    platform: str
    id: str
    workspace: str | None = None

    @property
    def key(self) -> str:
        return json.dumps([self.platform, self.workspace, self.id])


@dataclass(frozen=True, kw_only=True)
class Caller:
    """Who is asking, as the host knows it. Never fill a field from message text or model output.

    Args:
        platform: "telegram", "slack", your own name for one, or a local surface such as "cli".
        chat_type: "group", "channel", "dm" and so on.
        parent_chat_id: the channel above a thread that is a chat of its own, so that its routes' rules cover it.
        one_to_one: whether the chat holds only the author and the bot. Unset, the platform's rule decides.
        shared_transcript: several people's turns go to the model in one conversation.
        project: the repository that a local caller works in, for `scope: project`.
    """

    platform: str
    workspace: str | None = None
    chat_id: str | None = None
    chat_type: str | None = None
    thread_id: str | None = None
    parent_chat_id: str | None = None
    author_id: str | None = None
    author_name: str | None = None
    author_is_bot: bool = False
    session_id: str | None = None
    project: str | None = None
    context: Context = "primary"
    one_to_one: bool | None = None
    shared_transcript: bool = False

    def __post_init__(self) -> None:
        if self.context not in get_args(Context):
            raise AccessError("bad_caller", "Caller.context must be primary, cron or subagent.")
        if not isinstance(self.one_to_one, bool | None):
            raise AccessError("bad_caller", "Caller.one_to_one must be True, False or None.")
        values = {name: _identifier(name, getattr(self, name)) for name in _IDS}
        values["platform"] = platform = _identifier("platform", self.platform) or ""
        values["workspace"] = workspace_on(platform, values["workspace"])
        # Discord repeats a thread's id as its chat, and Telegram's General topic is the group itself.
        if (platform, values["thread_id"]) in {("discord", values["chat_id"]), ("telegram", "1")}:
            values["thread_id"] = None
        # A display name proves nothing, so it is tidied rather than refused.
        values["author_name"] = str(self.author_name or "")[:100].encode(errors="ignore").decode() or None
        for name, value in values.items():
            object.__setattr__(self, name, value)

    @property
    def person(self) -> Person | None:
        return Person(self.platform, self.author_id, self.workspace) if self.author_id else None

    @property
    def is_local(self) -> bool:
        return self.platform in LOCAL_PLATFORMS and self.chat_id is None

    @property
    def is_one_to_one(self) -> bool:
        if self.one_to_one is not None:
            return self.one_to_one
        rule = _ONE_TO_ONE.get(self.platform)
        return self.chat_type == "dm" and rule is not None and rule(self)

    @property
    def audience(self) -> Audience | None:
        """Whether this is known to be a group, or any kind of DM."""
        if self.is_one_to_one or self.chat_type in {"dm", "private"}:
            return "direct"
        return "group" if self.chat_type in _GROUP_TYPES else None


def _identifier(name: str, value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise AccessError("bad_caller", f"Caller.{name} must be a string or an integer.")
    text = str(value)
    if text.encode(errors="ignore").decode() != text:
        raise AccessError("bad_caller", f"Caller.{name} is not valid Unicode.")
    return text if text.strip() else None
