"""What an adapter makes of a platform's message, and the steps that all adapters share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

import regex

from ....scopes.caller import Caller
from ....scopes.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Incoming:
    """One message, or a change to one, in the terms that a `Session` takes.

    Attributes:
        caller: who wrote it, and where.
        message_id: the same for the message, its edits and its deletion.
        kind: "new" begins a turn. The others are for `edit_message` and `delete_message`.
        text: all that it says, forwarded and quoted text included, for the model and for `recall`.
        words: the part that its author wrote, or None. Only this is evidence or consent.
        quote: the text that it replies to.
        at: when it was first sent, in seconds since the epoch.
        addressed: a person wrote it to the bot: in a DM, with a mention or a command, or as a reply.
    """

    caller: Caller
    message_id: str
    kind: Literal["new", "edited", "deleted"] = "new"
    text: str = field(default="", repr=False)
    words: str | None = field(default=None, repr=False)
    quote: str | None = field(default=None, repr=False)
    at: float | None = None
    addressed: bool = False


@contextmanager
def expecting(what: str) -> Iterator[None]:
    """Turn a payload of the wrong shape into an InputError. Its cause is dropped, as that may quote the message."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError):
        raise InputError("bad_argument", f"This should be {what}.") from None


def without_address(text: str, mention: str | None) -> str:
    """Remove the pattern of the bot's mention from both ends, so that "@bot yes" is a yes and a code stands alone."""
    text = text.strip()
    if mention:
        text = re.sub(rf"(?i)\A(?:{mention})(?:\s*[,:]\s*|\s+|\Z)", "", text)
        text = re.sub(rf"(?i)(?<=\s)(?:{mention})\Z", "", text).rstrip().removesuffix(",")
    return text


def mention_of(name: str, sign: str = "@") -> str:
    """Spell a mention as one word. People choose their names, and must not put a sentence into another's words."""
    word = regex.search(r"\w[\w-]*", name)  # unlike `re`, it keeps a letter's marks
    return f"{sign}{word[0] if word else 'someone'}"
