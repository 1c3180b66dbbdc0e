"""Reading a message of Slack's Events API."""

import re
from collections.abc import Mapping
from typing import Any

from ....scopes.caller import Caller
from ....scopes.errors import AccessError
from ...host.own_words import without_quotations
from .incoming import Incoming, expecting, mention_of, without_address

Json = Mapping[str, Any]

# Other subtypes are Slack's own notices, such as "Ann has joined", under the id of the person whom they are about.
_WRITTEN = frozenset({None, "bot_message", "file_share", "me_message", "thread_broadcast"})
_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>|&(amp|lt|gt);")
_ESCAPED = {"amp": "&", "lt": "<", "gt": ">"}


def from_slack(event: Json, *, bot: str | None = None, names: Mapping[str, str] | None = None) -> Incoming | None:
    """Read a Slack event. Returns None unless it is a message that the bot did not write, an edit or a deletion.

    Args:
        event: the whole payload, which Bolt calls `body`. Its inner event does where that names the workspace.
        bot: the bot's user id. The whole payload has it.
        names: the names of people and channels by id, since Slack sends only ids.
    """
    with expecting("a payload of Slack's Events API, as a mapping"):
        body, event = (event, event["event"]) if "event" in event else ({}, event)
        if event["type"] not in {"message", "app_mention"}:
            return None
        grant = (body.get("authorizations") or [{}])[0]
        bot = bot or (grant.get("user_id") if grant.get("is_bot") else None)
        before = event.get("previous_message") or {}
        changed = event.get("subtype") == "message_changed"
        message = {**before, **event["message"]} if changed else event
        # A deleted message that has replies is changed into a tombstone.
        if message.get("subtype") in {"message_deleted", "tombstone"}:
            caller = _caller_of(body, grant, event, before, names or {})
            return Incoming(caller=caller, message_id=event.get("deleted_ts") or message["ts"], kind="deleted")
        unchanged = changed and message.get("text") == before.get("text")  # a link's preview, or a new reply
        if unchanged or message.get("subtype") not in _WRITTEN or (bot and message.get("user") == bot):
            return None
        return _read(event, message, _caller_of(body, grant, event, message, names or {}), bot, names or {})


def _read(event: Json, message: Json, caller: Caller, bot: str | None, names: Mapping[str, str]) -> Incoming:
    text, mention = message.get("text") or "", bot and rf"<@{re.escape(bot)}(?:\|[^<>]*)?>"
    written = "" if caller.author_is_bot else without_quotations(text)
    shared = [each.get("text") for each in message.get("attachments") or () if each.get("is_share")]
    called = caller.is_one_to_one or event["type"] == "app_mention"
    called = called or (mention and (re.search(mention, written) or message.get("parent_user_id") == bot))
    return Incoming(
        caller=caller,
        message_id=message["ts"],
        kind="new" if message is event and "edited" not in message else "edited",
        text=_readable("\n".join(filter(None, (without_address(text, mention), *shared))), names),
        words=_readable(without_address(written, mention), names) or None,
        quote=_readable(message.get("root", {}).get("text") or "", names) or None,
        at=float(message["ts"]),
        addressed=bool(called) and not caller.author_is_bot,
    )


def _caller_of(body: Json, grant: Json, event: Json, message: Json, names: Mapping[str, str]) -> Caller:
    channel, author, profile = event["channel"], message.get("user"), message.get("user_profile") or {}
    direct = channel.startswith("D") and event.get("channel_type") in {"im", "app_home", None}
    name = names.get(author or "") or profile.get("display_name") or profile.get("real_name")
    # With a person's token, an app also hears that person's DMs with other people.
    overheard = grant.get("is_bot") is False and event.get("channel_type") != "app_home"
    return Caller(
        platform="slack",
        workspace=_workspace_of(body, grant, message),
        chat_id=channel,
        chat_type="dm" if direct else "group",
        one_to_one=False if direct and overheard else None,
        # A thread's first message gets a thread_ts once it has a reply, and still belongs to the channel.
        thread_id=message.get("thread_ts") if message.get("thread_ts") != message.get("ts") else None,
        author_id=author or message.get("bot_id"),
        author_name=name or message.get("username"),
        author_is_bot="bot_id" in message or author == "USLACKBOT",
        chat_name=names.get(channel) or (name if direct and not overheard else None),
    )


def _workspace_of(body: Json, grant: Json, message: Json) -> str:
    """Return the workspace that the app is installed in. In a shared channel, the other team ids are the sender's."""
    stated = None if "user_team" in message else message.get("team")
    workspace: str | None = grant.get("team_id") or grant.get("enterprise_id") or body.get("team_id") or stated
    if not workspace:
        raise AccessError("unknown_caller", "This event does not name its workspace. Pass the whole payload (body).")
    return workspace


def _readable(text: str, names: Mapping[str, str]) -> str:
    """Undo Slack's markup for mentions and links, and its escapes."""

    def spell(match: re.Match[str]) -> str:
        target, label, escape = match.groups()
        if escape:
            return _ESCAPED[escape]
        if target[0] in "@#":
            name = names.get(target[1:]) or label
            return mention_of(name, target[0]) if name else f"<{target}>"
        if target[0] == "!":
            return _readable(label, {}) if label else f"@{target[1:]}"
        is_address = not label or target.partition(":")[2].removeprefix("//") == label
        return _readable((label or target) if is_address else f"{label} ({target})", {})

    return _MARKUP.sub(spell, text).strip()
