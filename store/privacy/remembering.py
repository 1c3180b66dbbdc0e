"""Detection of a person's request that something be remembered."""

from functools import cache

import regex

from ..text.patterns import compiled, expand, plain
from .languages import data


def asks_to_remember(text: str) -> bool:
    """Return whether the text asks the bot to remember something, as "pls remember I'm vegan" does."""
    return bool(_request().search(" ".join(plain(text).replace("'", "").split())))


@cache
def _request() -> regex.Pattern[str]:
    lists = {name: plain(words) for name, words in data("remembering")["lists"].items()}
    return compiled(expand(data("remembering")["pattern"], {}, lists))
