"""The `chat_stores` settings, and the host's own settings that promotion obeys."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import tzinfo
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from ..scopes.caller import Audience, Caller
from ..scopes.routing import Section
from ..scopes.scope import Scope
from ..scopes.selector import Selector, Selectors, listed
from ..store.text.screen import one_line, screen

_ON = frozenset({"true", "yes", "on", "1"})

Count = Annotated[int, Field(ge=0)]
Days = Annotated[int, Field(ge=1, le=36500)]
Share = Annotated[float, Field(gt=0, le=1)]


def _check_label(label: str) -> str:
    if len(label) > 60 or label != one_line(label) or "§" in label or screen(label):
        raise ValueError("a label is one line of up to 60 plain characters, without §")
    return label


def _check_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except (re.error, RecursionError, OverflowError):
        raise ValueError("should be a regular expression") from None
    return pattern


def _as_listing(value: Any) -> Any:
    spelt_out = isinstance(value, Listing) or (isinstance(value, Mapping) and {"match", "label"} & set(value))
    return value if spelt_out else {"match": Selector.parse(value)}


def _check_thread(value: object) -> Selector:
    selector = Selector.parse(value)
    selector.ensure_ids()
    if selector.thread is None:
        raise ValueError("an excluded thread is PLATFORM:CHAT:THREAD")
    return selector


def _as_threads(value: object) -> object:
    """Return the setting as a list. Also accept hermes-dreaming's form, which maps a chat to its threads."""
    if not isinstance(value, Mapping) or "platform" in value:
        return listed(value)
    chats = [(str(chat) if ":" in str(chat) else f"*:{chat}", listed(threads)) for chat, threads in value.items()]
    return [f"{chat}:{thread}" for chat, threads in chats if isinstance(threads, list | tuple) for thread in threads]


class Listing(Section):
    """One item of `promote_from`: the selected stores, and the label for their entries."""

    match: Annotated[Selectors, Field(min_length=1)]
    label: Annotated[str, AfterValidator(_check_label)] = ""


class ChatStores(Section):
    """The `chat_stores` section of the settings."""

    read: bool = True
    promote_from: Annotated[tuple[Annotated[Listing, BeforeValidator(_as_listing)], ...], BeforeValidator(listed)] = ()
    preferences_from: Selectors = ()
    mode: Literal["auto", "review"] = "auto"
    personal: Literal["ask", "never", "promote"] = "ask"

    journal_days: Days = 60
    min_days: Days = 2
    min_authors: Annotated[int, Field(ge=1)] = 2
    excluded_threads: Annotated[
        tuple[Annotated[Selector, PlainValidator(_check_thread)], ...], BeforeValidator(_as_threads)
    ] = ()
    exclude_patterns: Annotated[
        tuple[Annotated[str, AfterValidator(_check_pattern)], ...], BeforeValidator(listed)
    ] = ()

    max_new_entries: Count = 3
    max_changes: Count = 6
    max_share: Share = 0.5
    reject_days: Days = 180

    stale_days: Days = 60
    pressure_share: Share = 0.85
    loss_share: Share = 0.25
    probes: Annotated[tuple[Annotated[str, Field(min_length=1)], ...], BeforeValidator(listed)] = ()
    questions: bool = True
    question_days: Days = 3

    def label_of(self, scope: Scope, audience: Audience | None) -> str | None:
        """Return the label under which `promote_from` lists a store: empty for none, and None if it is not listed."""
        found = [
            (-len(selector.fixed), number, listing.label)
            for number, listing in enumerate(self.promote_from)
            for selector in listing.match
            if selector.selects(scope, audience)
        ]
        return min(found)[2] if found else None

    def lists_preferences(self, scope: Scope) -> bool:
        """Return whether `preferences_from` selects this private or profile store."""
        personal = scope.kind in {"person", "profile"}
        return personal and any(selector.selects(scope, None) for selector in self.preferences_from)

    def is_private(self, scope: Scope) -> bool:
        """Return whether the store is one person's.

        Such a store is listed by its owner's name, and its facts are expected to be about them.
        """
        return scope.kind == "person" or self.lists_preferences(scope)

    def promotes(self, scope: Scope, audience: Audience | None) -> bool:
        """Return whether `promote_from` or `preferences_from` selects the store."""
        return self.label_of(scope, audience) is not None or self.lists_preferences(scope)

    def excludes(self, text: str, by: Caller) -> bool:
        """Return whether these words count neither for nor against any fact."""
        places = [by]
        if by.parent_chat_id:
            places.append(Caller(platform=by.platform, chat_id=by.parent_chat_id, thread_id=by.chat_id))
        return any(selector.matches(place) for selector in self.excluded_threads for place in places) or any(
            re.search(pattern, text, re.IGNORECASE) for pattern in self.exclude_patterns
        )


def switched_off(memory: Mapping[str, object]) -> frozenset[str]:
    """Return the shared files that the host's `memory` section leaves out of prompts. An unclear value means off."""
    switches = {"MEMORY.md": "memory_enabled", "USER.md": "user_profile_enabled"}
    return frozenset(name for name, key in switches.items() if str(memory.get(key, True)).strip().lower() not in _ON)


@dataclass(frozen=True)
class HostSettings:
    """The host's own settings that promotion obeys."""

    memory_char_limit: int = 2200
    user_char_limit: int = 1375
    write_approval: bool = False
    switched_off: frozenset[str] = frozenset()  # the shared files that it leaves out of prompts
    timezone: tzinfo | None = None  # None is the machine's
    configured: bool = True  # false when there were no settings to read, which is no reason to retract anything
