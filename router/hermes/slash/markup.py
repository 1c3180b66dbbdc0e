"""Writing a reply for a phone, in the Markdown that Hermes converts for each platform."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from ....scopes.errors import InputError
from ...api.printing import make_printable

T = TypeVar("T")

# These act even inside a code span: Slack's mentions, and Hermes's images and directives.
_LOOK_ALIKES = str.maketrans({"`": "'", "<": "‹", ">": "›", "[": "［", "]": "］"})
_PAGE_CHARS = 1500  # Discord's limit for a message is 2,000


def literal(text: str) -> str:
    """Show a text that somebody else chose, on one line, so that it cannot format, link, mention or attach a file."""
    line = make_printable(text).translate(_LOOK_ALIKES)
    line = re.sub(r"(?i)(media):", r"\1：", re.sub(r"(?<![\w+])@", "＠", line))
    return f"`{line or ' '}`"


def copyable(text: str) -> str:
    """Show an id or a command that the reader will copy. It is unchanged unless it could act as markup."""
    return literal(text) if re.search(r"(?i)[`<>\[\]]|media:", text) else f"`{make_printable(text)}`"


def sentence(message: str) -> str:
    """Show one of Bulkhead's own messages. Hermes would attach a file whose path stood in it bare."""
    return re.sub(r"(`[^`]+`)|\S*[/\\<\[@]\S*", lambda word: word[1] or literal(word[0]), make_printable(message))


def counted(number: int, noun: str) -> str:
    """Return "1 fact" or "2 facts"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def page(items: Sequence[T], show: Callable[[T], str], number: str, command: str, *, gap: str = "\n\n") -> str:
    """Return the page with this number, by default the first, and the command for the next. No item is cut."""
    pages: list[list[str]] = [[]]
    for text in map(show, items):
        if pages[-1] and sum(map(len, (*pages[-1], text))) > _PAGE_CHARS:
            pages.append([])
        pages[-1].append(text)
    if not re.fullmatch(r"[0-9]{0,6}", number) or not 1 <= (at := int(number or 1)) <= len(pages):
        raise InputError("usage", f"There is no such page. The last is {len(pages)}.")
    more = f" Next: `/bulkhead {command} {at + 1}`" if at < len(pages) else ""
    return gap.join(pages[at - 1]) + (f"\n\nPage {at} of {len(pages)}.{more}" if len(pages) > 1 else "")
