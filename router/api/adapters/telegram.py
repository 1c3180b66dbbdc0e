"""Reading an update of Telegram's Bot API."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ....scopes.caller import Caller
from .incoming import Incoming, expecting, without_address

Json = Mapping[str, Any]

# Business and guest messages are left out: their chat can have the id of another chat, with another audience.
_EDITS = ("edited_message", "edited_channel_post")
_MESSAGES = ("message", "channel_post", *_EDITS)
# What a person can send. Any other message is a notice, of which Telegram has many more kinds.
_CONTENT = (
    "text caption animation audio checklist contact dice document game location paid_media photo poll sticker story "
    "video video_note voice"
)
_QUOTATIONS = frozenset({"blockquote", "expandable_blockquote"})
_NOT_WRITTEN_HERE = ("forward_origin", "forward_date", "is_automatic_forward", "via_bot")


def from_telegram(update: object, *, bot: str | None = None) -> Incoming | None:
    """Read a Telegram update. Returns None unless it is a message, or an edit, in a chat that can have a memory.

    Args:
        update: python-telegram-bot's `Update`, or the Bot API's JSON as a mapping.
        bot: the bot's username. An `Update` that an application delivers knows it.
    """
    with expecting("a Telegram Update, or its JSON as a mapping"):
        data = _json_of(update)
        key = next((key for key in _MESSAGES if key in data), None)
        # All subscribers' private conversations with a channel are topics of one chat.
        if key is None or data[key]["chat"].get("is_direct_messages") or "direct_messages_topic" in data[key]:
            return None
        incoming = _read(data[key], (bot or _username_in(update) or "").removeprefix("@"), edited=key in _EDITS)
        return incoming if key in _EDITS or any(map(data[key].get, _CONTENT.split())) else None


def _json_of(update: Any) -> Json:
    data: Json = update if isinstance(update, Mapping) else update.to_dict()
    if "update_id" not in data:
        raise ValueError
    return data


def _username_in(update: Any) -> str | None:
    with suppress(AttributeError, RuntimeError):  # JSON, or an Update of no running bot
        return str(update.get_bot().username)
    return None


def _read(message: Json, bot: str, *, edited: bool) -> Incoming:
    caller, text = _caller_of(message), _text_of(message)
    entities = message.get("entities") or message.get("caption_entities") or []
    # Every message in a topic "replies" to the note that opened it.
    parent = message.get("reply_to_message") or {}
    parent = {} if "forum_topic_created" in parent else parent
    own = not (caller.author_is_bot or any(message.get(key) for key in _NOT_WRITTEN_HERE))
    words = _unquoted(text, entities) if own else ""
    answers_bot = bool(bot) and parent.get("from", {}).get("username", "").lower() == bot.lower()
    called = answers_bot or caller.audience == "direct" or (own and _calls(bot, text, entities))
    return Incoming(
        caller=caller,
        message_id=str(message["message_id"]),
        kind="edited" if edited else "new",
        text=_unaddressed(text, bot),
        words=_unaddressed(words, bot) or None,
        quote=message.get("quote", {}).get("text") or _text_of(parent) or None,
        at=float(message["date"]),
        addressed=called and not caller.author_is_bot,
    )


def _caller_of(message: Json) -> Caller:
    chat = message["chat"]
    # For an anonymous admin or a channel, `from` is a stand-in. The chat's own id counts as nobody.
    user = {} if "sender_chat" in message else message.get("from", {})
    return Caller(
        platform="telegram",
        chat_id=chat["id"],
        chat_type={"private": "dm", "supergroup": "group"}.get(chat["type"], chat["type"]),
        # Outside a forum, a chain of replies has a thread id too.
        thread_id=message.get("message_thread_id") if message.get("is_topic_message") else None,
        author_id=(user or message.get("sender_chat", {})).get("id"),
        author_name=_name_of(user),
        author_is_bot=bool(user.get("is_bot")),
        chat_name=chat.get("title") or _name_of(chat),
    )


def _name_of(user: Json) -> str:
    return " ".join(filter(None, (user.get("first_name"), user.get("last_name"))))


def _text_of(message: Json) -> str:
    text: str = message.get("text") or message.get("caption") or ""
    return text


def _cut(text: str, start: int, end: int | None = None) -> str:
    """Slice a text by Telegram's offsets, which count UTF-16 units."""
    return text.encode("utf-16-le", "replace")[2 * start : end and 2 * end].decode("utf-16-le", "replace")


def _unquoted(text: str, entities: list[Json]) -> str:
    parts, start = [], 0
    for entity in sorted(entities, key=lambda entity: entity["offset"]):
        if entity["type"] in _QUOTATIONS:
            parts.append(_cut(text, start, entity["offset"]))
            start = entity["offset"] + entity["length"]
    return "\n".join(filter(None, map(str.strip, (*parts, _cut(text, start)))))


def _calls(bot: str, text: str, entities: list[Json]) -> bool:
    """Return whether the text mentions the bot, or starts with a command that is not another bot's."""
    for entity in entities:
        if entity["type"] == "mention" or (entity["type"], entity["offset"]) == ("bot_command", 0):
            name = _cut(text, entity["offset"], entity["offset"] + entity["length"]).partition("@")[2]
            if name.lower() in {"", bot.lower()}:
                return True
    return False


def _unaddressed(text: str, bot: str) -> str:
    if not bot:
        return text.strip()
    mention = f"@{re.escape(bot)}"
    return without_address(re.sub(rf"(?i)\A(/\w+){mention}\b", r"\1", text), mention)
