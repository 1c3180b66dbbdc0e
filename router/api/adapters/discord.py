"""Reading a message of discord.py."""

import re
from dataclasses import replace
from typing import Any

from ....scopes.caller import Caller
from ....scopes.errors import AccessError
from ...host.own_words import without_quotations
from .incoming import Incoming, expecting, mention_of, without_address

_MARKUP = re.compile(r"<(@[!&]?|#)([0-9]+)>|<a?(:\w+:)[0-9]+>")


def from_discord(message: object) -> Incoming | None:
    """Read a Discord message. Returns None for the bot's own, for Discord's notices, and for a link's preview.

    Args:
        message: discord.py's `Message`, or what it gives to `on_raw_message_edit` or `on_raw_message_delete`.
    """
    event: Any = message
    with expecting("a discord.py Message, RawMessageUpdateEvent or RawMessageDeleteEvent"):
        if not hasattr(event, "cached_message"):
            return _read(event)
        if hasattr(event, "data"):
            return _read(event.message) if event.message.edited_at else None
        return _read_deletion(event)


def _read(message: Any) -> Incoming | None:
    caller, me = _caller_of(message), (message.guild or message.channel).me
    if message.is_system() or message.author.id == me.id:
        return None
    # Discord offers the bot's role beside the bot, under the same name.
    role = message.guild and message.guild.self_role
    mention = f"<@!?{me.id}>" + (f"|<@&{role.id}>" if role else "")
    parent = message.reference and message.reference.resolved
    parent = parent if hasattr(parent, "content") and not message.message_snapshots else None  # it may be deleted
    written = "" if caller.author_is_bot else without_quotations(message.content)
    forwarded = (snapshot.content for snapshot in message.message_snapshots)
    called = caller.audience == "direct" or re.search(mention, written) or (parent and parent.author.id == me.id)
    return Incoming(
        caller=caller,
        message_id=str(message.id),
        kind="edited" if message.edited_at else "new",
        text=_readable("\n".join((without_address(message.content, mention), *forwarded)), message),
        words=_readable(without_address(written, mention), message) or None,
        quote=(parent and _readable(parent.content, parent)) or None,
        at=message.created_at.timestamp(),
        addressed=bool(called) and not caller.author_is_bot,
    )


def _read_deletion(event: Any) -> Incoming:
    """Read a deletion. Discord does not say whose message it was, so the author is known only from the cache."""
    if event.cached_message:
        caller = _caller_of(event.cached_message)
    else:
        caller = Caller(platform="discord", chat_id=event.channel_id, chat_type="group" if event.guild_id else "dm")
    return Incoming(caller=caller, message_id=str(event.message_id), kind="deleted")


def _caller_of(message: Any) -> Caller:
    channel, author = message.channel, message.author
    if channel.type is None:  # it could be a thread of a channel that has no memory
        raise AccessError("unknown_caller", "discord.py does not know this channel. Enable the guilds intent.")
    direct = channel.type.name == "private"
    caller = Caller(
        platform="discord",
        chat_id=channel.id,
        chat_type="dm" if direct else "group",
        author_id=author.id,
        author_name=author.display_name,
        author_is_bot=bool(author.bot or message.webhook_id),
        chat_name=author.display_name if direct else channel.name,
    )
    if message.guild:  # every server has its #general
        caller = replace(caller, chat_name=f"{message.guild.name} #{channel.name}")
    # A thread can be private, so it is a chat of its own.
    parent = getattr(channel, "parent_id", None)
    return replace(caller, chat_type="thread", parent_chat_id=str(parent)) if parent else caller


def _readable(text: str, message: Any) -> str:
    """Put names in place of the ids of people, roles, channels and emoji."""
    names = {user.id: mention_of(user.display_name) for user in message.mentions}
    names |= {role.id: mention_of(role.name) for role in message.role_mentions}
    names |= {channel.id: mention_of(channel.name, "#") for channel in message.channel_mentions}
    return _MARKUP.sub(lambda match: match[3] or names.get(int(match[2]), match[0]), text).strip()
