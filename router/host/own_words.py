"""Extracting what the person wrote from the text that Hermes calls the user's turn.

Hermes escapes nothing, so quoted text can imitate any marker. A wrapper is therefore taken off only when its
end marker occurs once, and whatever still looks like the host's makes the whole turn unsure.
"""

import re

from ...scopes.caller import Caller

# How the host's wrappers start, and the marker after which the person's text goes on.
_Wrapper = tuple[tuple[str, ...], str]
_REPLY = ('[Replying to: "', '[Replying to your previous message: "'), '"]\n\n'
_TRIGGER = ("[Triggering message id: ",), " via the discord tools.]\n\n"
_WRAPPERS: tuple[_Wrapper, ...] = (
    _TRIGGER,  # Hermes 0.22 puts it before a reply's quote, and 0.19 after it
    _REPLY,
    _TRIGGER,
    (
        ("[Recent channel messages]", "[Context around the replied-to", "[Messages prefixed"),
        "\n\n[New message]\n",
    ),
    (("[Thread context ",), "\n[End of thread context]\n\n"),
    (("[Slack app context: ",), "]\n\n"),
    (("[The user sent an image~", "[The user attached an image. Here"), " ~]\n\n"),
)
# What the host appends: expanded references, link previews, and what somebody wrote during the turn.
_APPENDED = (
    "\n\n--- Context Warnings ---",
    "\n\n--- Attached Context ---",
    "\n\n[Slack Block Kit payload",
    "\n\n\N{PAPERCLIP} ",
    "\n\nUser correction during the turn:",
)
# The host's own turns that carry no bracket, or one that could pass for a name.
_HOST_PREFIXES = (
    "[kanban]",
    "[/learn]",
    "work kanban task ",
    "(The user sent a message with no text",
    "You've reached the maximum number of tool-calling",
    "You just executed tool calls but returned",
    "Continue from the compressed conversation",
)
_PROGRAMS = frozenset({"webhook", "msgraph_webhook", "homeassistant"})
_ANY_NAME = r"\[[^\n:\]]{1,240}\][ \n]"


def own_words(text: object, caller: Caller) -> str | None:
    """Return the author's own words in a turn, or None when there are none or it is not sure whose they are."""
    if caller.context != "primary" or caller.author_is_bot or caller.platform in _PROGRAMS:
        return None
    rest = _unwrap(text) if isinstance(text, str) else None
    if rest is None or rest.startswith(_HOST_PREFIXES):
        return None
    if name := re.match(_name_pattern(caller), rest):
        # Slack wraps the text before the gateway puts the name in front.
        rest = _unwrap(rest[name.end() :])
    if rest is None or rest.startswith(_HOST_PREFIXES):
        return None
    for marker in _APPENDED:
        rest = rest.partition(marker)[0]
    if re.search(r"(?m)^\s*\[|<\s*/?\s*memory-context", rest):
        return None
    return without_quotations(rest).strip() or None


def without_quotations(text: str) -> str:
    """Remove the lines that are quoted with `>`, and everything after `>>>`."""
    return re.sub(r"(?m)^[ \t]*(?:(?:>>>|(?:&gt;){3})(?s:.*)|(?:>|&gt;).*\n?)", "", text)


def quote_of(text: object) -> str | None:
    """Return the text of the message that a turn replies to, if the host says that it is a reply."""
    (openings, end), rest = _REPLY, _unwrap(text, (_TRIGGER,)) if isinstance(text, str) else None
    if not (rest and rest.startswith(openings) and rest.count(end) == 1):
        return None
    return rest.partition(end)[0].partition('"')[2]


def query_of(text: str) -> str:
    """Return the turn without its wrappers, for recall. It always guesses: a wrong guess only makes recall worse."""
    for name in (_ANY_NAME, ""):
        for openings, end in _WRAPPERS:
            text = text.rpartition(end)[2] if text.startswith(openings) else text
        text = re.sub(rf"\A{name}", "", text, count=1)
    for marker in _APPENDED:
        text = text.partition(marker)[0]
    return text


def context_of(text: str) -> str | None:
    """Return the quote that a turn replies to, for recall. Like `query_of`, it guesses through other wrappers."""
    openings, end = _REPLY
    head, found, _ = text.rpartition(end)
    starts = [at + len(opening) for opening in openings if (at := head.find(opening)) >= 0]
    return head[min(starts) :] if found and starts else None


def _unwrap(text: str, wrappers: tuple[_Wrapper, ...] = _WRAPPERS) -> str | None:
    for openings, end in wrappers:
        if text.startswith(openings):
            if text.count(end) != 1:
                return None
            text = text.partition(end)[2]
    return text


def _name_pattern(caller: Caller) -> str:
    """Return the pattern of the name prefix, which is removed and never trusted.

    With a known author it must be theirs.
    """
    if caller.author_id is None and caller.shared_transcript:
        return _ANY_NAME
    name = re.escape(" ".join((caller.author_name or "").split()))
    return rf"\[{name}(?: \| Slack user <@\w+>)?\] "
