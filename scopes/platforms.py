"""Per-platform rules for what ids prove, as Hermes's adapters fill them in. An unlisted platform proves nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Test = Callable[[str, str], bool]  # of a chat's id and its sender's

POST = ";messageid="
# No handle, channel name or link: people know chats by those, and the host never does.
_ID = r"(?![@#])(?!.*://)\S+"
_NUMBER = r"-?[0-9]+"
_PHONE = rf"(?![0-9]{{7,}}$){_ID}"  # a long number has lost its +


def _always(chat: str, sender: str) -> bool:
    return True


def _never(chat: str, sender: str) -> bool:
    return False


def _chat_is_sender(chat: str, sender: str) -> bool:
    return chat == sender


def _is_shared_telegram_id(chat: str, sender: str) -> bool:
    """Return whether a Telegram sender id is shared.

    That covers posts from a linked channel, anonymous admins, people who write as a channel, and a channel itself.
    """
    return sender in {"777000", "1087968824", "136817688"} or sender.startswith("-")


def _is_imessage_chat_id(chat: str, sender: str) -> bool:
    """Return whether the sender id is a chat's id, which the adapters give when a message has no sender."""
    return re.fullmatch(r"chat[0-9]+|.*;[+-];.*", sender) is not None


def _whatsapp_number(name: str) -> str:
    return re.sub(r"^\+|@(s\.whatsapp\.net|c\.us|lid)$", "", name)


@dataclass(frozen=True)
class Platform:
    """One platform's rules.

    Attributes:
        alone: whether a chat of type "dm" holds only its sender and the bot.
        many: whether the sender's id stands for several people, or for none.
        own_chat: the id of a person's DM, where it follows from theirs.
        workspace: "ignored" where ids are unique without one; "needed" where they repeat; "prefix" where they
            repeat and the chat's id starts with it.
        claims: "chats" where callers choose their own chat id; "nicks" where anybody may take a free name.
        posts: a channel's chat id ends in the id of the post.
        chat, person, thread: the ids that a selector can hold. A thread of "" means that there are none.
        fold: gives all spellings of one id the same form, for selectors.
        brand: how its makers write the name, where that is not simply with a capital.
    """

    alone: Test = _never
    many: Test = _never
    own_chat: str | None = None
    workspace: Literal["ignored", "optional", "needed", "prefix"] = "optional"
    claims: Literal["chats", "nicks"] | None = None
    posts: bool = False
    chat: str = _ID
    person: str = _ID
    thread: str = _ID
    fold: Callable[[str], str] = str
    brand: str | None = None


UNLISTED = Platform(chat=".+", person=".+", thread=".+")
_SELF_NAMED = Platform(claims="chats", chat=".+", person=".+")

PLATFORMS: dict[str, Platform] = {
    "telegram": Platform(
        _chat_is_sender, _is_shared_telegram_id, "{}", "ignored", chat=_NUMBER, person=_NUMBER, thread=_NUMBER
    ),
    "discord": Platform(_always, workspace="ignored", chat=_NUMBER, person=_NUMBER, thread=_NUMBER),
    "slack": Platform(
        lambda chat, sender: chat.startswith("D"),
        lambda chat, sender: sender == "USLACKBOT",
        workspace="needed",
        chat=r"[A-Z][A-Z0-9_]*",
        person=r"[A-Z][A-Z0-9_]*",
    ),
    "signal": Platform(_always, workspace="ignored", chat=_PHONE, person=_PHONE, thread=""),
    "whatsapp": Platform(_always, workspace="ignored", fold=_whatsapp_number, brand="WhatsApp"),
    "whatsapp_cloud": Platform(_always, own_chat="{}", fold=_whatsapp_number),
    "mattermost": Platform(_always),
    # The adapter calls a room a DM by its size or because an account says so, and others can join it later.
    "matrix": Platform(chat=r"!\S+", person=r"@\S+:\S+", thread=r"\$\S+"),
    "buzz": Platform(),  # a channel becomes a "dm" when one message in it looks like one
    "feishu": Platform(_always),
    "dingtalk": Platform(_always, brand="DingTalk"),
    # Whatever is not marked as a group is a "dm", but only a group has an id of its own.
    "wecom": Platform(_chat_is_sender, own_chat="{}", brand="WeCom"),
    "wecom_callback": Platform(_always, workspace="prefix", thread=""),  # one gateway serves several companies
    "weixin": Platform(_always, own_chat="{}"),
    "qqbot": Platform(_always, own_chat="{}", brand="QQBot"),
    "yuanbao": Platform(_always, own_chat="direct:{}", thread="main"),
    # A group's member who withholds their id gets the group's.
    "line": Platform(_always, lambda chat, sender: sender == chat and chat.startswith(("C", "R")), "{}"),
    "sms": Platform(_always, own_chat="{}", chat=_PHONE, person=_PHONE),
    "email": Platform(_always, own_chat="{}", fold=str.lower),
    # On iMessage a chat of unknown type is a "dm". Only a true one has ";-;", or the bare address, as its id.
    "bluebubbles": Platform(
        lambda chat, sender: ";-;" in chat or chat == sender, _is_imessage_chat_id, person=_PHONE, brand="BlueBubbles"
    ),
    "photon": Platform(
        lambda chat, sender: chat.rpartition(";-;")[2] == sender,
        _is_imessage_chat_id,
        "any;-;{}",
        chat=_PHONE,
        person=_PHONE,
        fold=lambda name: name.removeprefix("any;-;"),
    ),
    "simplex": Platform(_always, own_chat="{}", thread="", brand="SimpleX"),
    "google_chat": Platform(_always),
    # A conversation of unknown type is a "dm" too. Only a personal one has an id that starts like this.
    "teams": Platform(lambda chat, sender: chat.startswith("a:"), posts=True, chat=r"(?!(19|a)$)" + _ID),
    "irc": Platform(claims="nicks", chat=r"[^\s@]+", fold=str.lower),
    "a2a": _SELF_NAMED,
    "api_server": _SELF_NAMED,
    "webhook": _SELF_NAMED,
    "msgraph_webhook": Platform(many=_always, claims="chats", thread=""),
    # The sender is the topic, the bridge or the service.
    "ntfy": Platform(many=_always),
    "raft": Platform(many=_always),
    "homeassistant": Platform(many=_always, brand="HomeAssistant"),
}
LOCAL_PLATFORMS = frozenset({"cli", "tui", "desktop", "acp"})


def rules_of(platform: str | None) -> Platform:
    """Return a platform's rules, or `UNLISTED` for an unknown platform."""
    return PLATFORMS.get(platform or "", UNLISTED)


def platform_named(spelling: str) -> str:
    """Return a known platform's name in lower case. Any other name is user-defined, and is returned unchanged."""
    name = spelling.strip().lower()
    return name if name in PLATFORMS or name in LOCAL_PLATFORMS else spelling


def usual_spellings(platform: str) -> list[str]:
    """Return the capitalisations of a platform's name under which a library user may have stored data."""
    known = PLATFORMS.get(platform)
    return list(dict.fromkeys((known.brand or platform.title(), platform.title(), platform.upper()))) if known else []


def split_post(platform: str | None, chat: str | None) -> tuple[str | None, str | None]:
    """Split a chat id into its channel and its post, if it has one."""
    channel, _, post = (chat or "").partition(POST)
    return (channel, post) if channel and post and rules_of(platform).posts else (chat, None)
