"""The trusted description of who is calling."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, get_args

from .errors import AccessError
from .platforms import LOCAL_PLATFORMS as LOCAL_PLATFORMS
from .platforms import platform_named, rules_of, split_post, usual_spellings

Context = Literal["primary", "cron", "subagent"]
Audience = Literal["group", "direct"]
Spelling = tuple[str, str | None]  # a platform and a workspace, as they may stand in stored data

_CONTEXTS = get_args(Context)
_DIRECT_TYPES = frozenset({"dm", "private"})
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


def workspace_on(platform: str, workspace: str | None) -> str | None:
    """Return the workspace as part of an identity, or None where ids are unique across the platform."""
    return None if rules_of(platform).workspace == "ignored" else workspace


def other_spellings(platform: str, workspace: str | None, given: Spelling | None) -> list[Spelling]:
    """Return the other (platform, workspace) spellings that stored data may use, beginning with the one given."""
    found = [given] if given else []
    if rules_of(platform).workspace == "prefix":
        found.append((platform, None))
    found += [(name, workspace) for name in usual_spellings(platform)]
    return [each for each in dict.fromkeys(found) if each != (platform, workspace)]


@dataclass(frozen=True)
class Person:
    """One account on one platform. Equality ignores how the platform was spelt."""

    platform: str
    id: str
    workspace: str | None = None

    def __post_init__(self) -> None:
        platform = platform_named(self.platform)
        given = (self.platform, self.workspace)
        vars(self).update(platform=platform, workspace=workspace_on(platform, self.workspace), _given=given)

    @property
    def key(self) -> str:
        """Return the string that identifies this account in stored records."""
        return json.dumps([self.platform, self.workspace, self.id])

    @property
    def spellings(self) -> list[Spelling]:
        """Return every (platform, workspace) spelling, the canonical one first.

        Keys are stored as hashes, which cannot be respelt, so look-ups try each.
        """
        others = other_spellings(self.platform, self.workspace, vars(self)["_given"])
        return [(self.platform, self.workspace), *others]

    @property
    def keys(self) -> list[str]:
        """Return the account's key under each spelling."""
        return [json.dumps([*spelling, self.id]) for spelling in self.spellings]


@dataclass(frozen=True, kw_only=True)
class Caller:
    """Who is asking, as the host knows it. Never fill a field from message text or model output.

    Args:
        platform: "telegram", "slack", your own name for one, or a local surface such as "cli".
        chat_type: "group", "channel", "dm" or "private", and so on.
        parent_chat_id: the channel above a thread that is a chat of its own, so that its routes' rules cover it.
        one_to_one: whether the chat holds only the author and the bot. Unset, the platform's rule decides.
        shared_transcript: several people's turns go to the model in one conversation.
        project: the repository that a local caller works in, for `scope: project`.
        chat_name: the chat's title, as a label for the operator. Like `author_name`, it selects nothing.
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
    # A store keeps its chat's name once. The callers in its facts and messages, which can travel, go without it.
    chat_name: str | None = field(default=None, compare=False, metadata={"exclude": True})
    # Set here, not by the host. It is a field so that copies and sealed records keep it.
    spelt: Spelling | None = field(default=None, compare=False, repr=False)

    if TYPE_CHECKING:
        # An id may be given as an integer, and is always read as a string.
        def __init__(
            self,
            *,
            platform: str,
            workspace: str | int | None = None,
            chat_id: str | int | None = None,
            chat_type: str | None = None,
            thread_id: str | int | None = None,
            parent_chat_id: str | int | None = None,
            author_id: str | int | None = None,
            author_name: str | None = None,
            author_is_bot: bool = False,
            session_id: str | int | None = None,
            project: str | None = None,
            context: Context = "primary",
            one_to_one: bool | None = None,
            shared_transcript: bool = False,
            chat_name: str | None = None,
            spelt: Spelling | None = None,
        ) -> None: ...

    def __post_init__(self) -> None:
        if self.context not in _CONTEXTS:
            raise AccessError("bad_caller", "Caller.context must be primary, cron or subagent.")
        if not isinstance(self.one_to_one, bool | None):
            raise AccessError("bad_caller", "Caller.one_to_one must be True, False or None.")
        # Each fact that is read makes a Caller, so this is on the path of every recall.
        fields = vars(self)
        values = {name: None if fields[name] is None else _validate_id(name, fields[name]) for name in _IDS}
        given = _validate_id("platform", self.platform) or ""
        values["platform"] = platform = platform_named(given)
        if given != platform or (self.spelt and platform_named(self.spelt[0]) != platform):
            object.__setattr__(self, "spelt", (given, values["workspace"]) if given != platform else None)
        values["workspace"] = workspace_on(platform, values["workspace"])
        if rules_of(platform).workspace == "prefix" and not values["workspace"]:
            values["workspace"] = (values["chat_id"] or "").rpartition(":")[0] or None
        channel, post = split_post(platform, values["chat_id"])
        if post and values["thread_id"] in {None, post}:
            values["chat_id"], values["thread_id"] = channel, post
        # Discord repeats a thread's id as its chat, and Telegram's General topic is the group itself.
        if (platform, values["thread_id"]) in {("discord", values["chat_id"]), ("telegram", "1")}:
            values["thread_id"] = None
        # A display name proves nothing, so it is tidied rather than refused.
        values["author_name"], values["chat_name"] = _tidy_name(self.author_name), _tidy_name(self.chat_name)
        fields.update(values)

    @property
    def account(self) -> Person | None:
        """Return the sender's account, even where its id stands for several people."""
        platform, workspace = self.spelt or (self.platform, self.workspace)
        return Person(platform, self.author_id, self.workspace or workspace) if self.author_id else None

    @property
    def person(self) -> Person | None:
        """Return the sender, or None if unknown or if the id stands for several people."""
        return None if self._has_shared_id else self.account

    @property
    def _has_shared_id(self) -> bool:
        return self.author_id is not None and rules_of(self.platform).many(self.chat_id or "", self.author_id)

    @property
    def is_local(self) -> bool:
        """Return whether the call comes from a local surface, such as the CLI."""
        return self.platform in LOCAL_PLATFORMS and self.chat_id is None

    @property
    def is_one_to_one(self) -> bool:
        """Return whether the chat is known to hold only the author and the bot."""
        if self.one_to_one is not None:
            return self.one_to_one
        alone = rules_of(self.platform).alone(self.chat_id or "", self.author_id or "")
        return alone and (self.chat_type or "").lower() in _DIRECT_TYPES and not self._has_shared_id

    @property
    def audience(self) -> Audience | None:
        """Return "group" for a known group, "direct" for any kind of DM, or None if unknown."""
        if self.is_one_to_one or (self.chat_type or "").lower() in _DIRECT_TYPES:
            return "direct"
        return "group" if self.chat_type in _GROUP_TYPES else None


def _tidy_name(name: object) -> str | None:
    return (str(name)[:100].encode(errors="ignore").decode() or None) if name else None


def _validate_id(name: str, value: object) -> str | None:
    if value is None:
        return None
    if type(value) is str and value.isascii():
        return value if value.strip() else None
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise AccessError("bad_caller", f"Caller.{name} must be a string or an integer.")
    text = str(value)
    if text.encode(errors="ignore").decode() != text:
        raise AccessError("bad_caller", f"Caller.{name} is not valid Unicode.")
    return text if text.strip() else None
