"""Saying whose "I" a fact holds, wherever a model is shown the fact."""

import regex
from cachetools import LRUCache, cached

from ...scopes.caller import Caller
from ...scopes.forks import fork_safe_lock
from ...scopes.scope import Scope
from ...store.fact import Version
from ...store.privacy.speaker import is_about_author
from ...store.speakers import are_two_people, writer_of
from ...store.text.patterns import plain
from ...store.text.screen import one_line, screen
from .queries import Hit

_LONGEST_NAME = 40
# A display name is anybody's to choose, so it gets no punctuation with which to pass for a note of Bulkhead's.
_NOT_OF_A_NAME = regex.compile(r"[^\p{L}\p{M}\p{N}.'’_-]+")


def subject_of(hit: Hit, reader: Caller) -> str | None:
    """Return who the fact's "I" or "the user" is, in words for a model. None if it has none, or nobody else can be."""
    by = writer_of(hit.fact)
    if by and _needs_saying(hit.grant.scope, by, reader) and _is_about_author(hit):
        return _describe(hit.grant.scope, by, reader)
    return None


def subject_of_version(scope: Scope, version: Version, reader: Caller) -> str | None:
    """Return the same for one version of a fact."""
    by = version.by
    if by and _needs_saying(scope, by, reader) and is_about_author(version.text):
        return _describe(scope, by, reader)
    return None


def _needs_saying(scope: Scope, by: Caller, reader: Caller) -> bool:
    return reader.audience == "group" or are_two_people(scope, by, reader)


def _describe(scope: Scope, by: Caller, reader: Caller) -> str | None:
    name = _name_of(by)
    if not are_two_people(scope, by, reader):
        # Several members may read this line in one transcript, so it has the name even for the one who asked.
        return name or None
    if not name:
        return "another member, not the sender" if by.person else None
    if not by.person:
        return name
    return f"another member called {name}" if plain(name) == plain(_name_of(reader)) else f"{name}, not the sender"


def _name_of(caller: Caller) -> str:
    name = one_line(_NOT_OF_A_NAME.sub(" ", caller.author_name or "").strip(), _LONGEST_NAME)
    return "" if screen(name) else name


# A ref stands for one exact text, and holds none of it.
@cached(LRUCache(20_000), key=lambda hit: hit.ref, lock=fork_safe_lock())
def _is_about_author(hit: Hit) -> bool:
    return is_about_author(hit.fact.text)
