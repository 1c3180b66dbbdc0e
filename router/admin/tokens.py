"""What a lasting token stands for, and reading that from what the operator types."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import TypeAdapter

from ...scopes.caller import Caller
from ...scopes.platforms import rules_of
from ...scopes.reach import caller_in_private
from ...scopes.resolve import resolve
from ...scopes.scope import PROFILE
from ...scopes.selector import ANY, Selector, format_selector
from ..core.runtime import Runtime
from .selectors import parse_selector, scope_named, usage_error

Role = Literal["host", "client", "operator"]


@dataclass(frozen=True)
class TokenRecord:
    """A token's rights: a host's `selectors`, or a client's one `caller`. `match` is either, as it is shown."""

    role: Role
    name: str
    created_at: float
    match: tuple[str, ...] = ()
    selectors: tuple[Selector, ...] = ()
    caller: Caller | None = None


RECORD = TypeAdapter(TokenRecord)


def for_host(record: TokenRecord, match: Sequence[str]) -> TokenRecord:
    """Limit a host's token to these selectors. With none, it serves every chat."""
    texts = tuple(match) or (ANY,)
    selectors = tuple(map(parse_selector, texts))
    if any(selector.named not in {None, PROFILE} for selector in selectors):
        raise usage_error("A host speaks for chats and people. Name those, and their routes give the rooms and spaces.")
    return replace(record, match=texts, selectors=selectors)


def for_client(runtime: Runtime, record: TokenRecord, caller: Caller) -> TokenRecord:
    """Fix a client's token to this caller, or raise the reason why it has no memory."""
    home = resolve(caller, runtime.settings).home.scope
    return replace(record, match=(format_selector(home),), caller=caller)


def caller_named(runtime: Runtime, text: str, author: str | None) -> Caller:
    """Return a caller in the one chat that the selector names, or in the person's one-to-one chat."""
    scope = scope_named(runtime, text)
    if scope == PROFILE:
        return Caller(platform="cli", author_id=author)
    if scope.platform is None:
        raise usage_error("A client is a caller: name a chat, a person or `profile`. Routes give the rooms and spaces.")
    if scope.person and author not in {None, scope.person}:
        raise usage_error("That selector names its person already, so leave out the author.")
    caller, rules = replace(scope.place, author_id=scope.person or author), rules_of(scope.platform)
    if scope.kind == "chat" and caller.platform == "telegram" and not (scope.chat or "").startswith("-"):
        return caller_in_private(replace(caller, author_id=scope.chat))  # only a person's chat has a positive id
    if scope.kind != "person":
        return caller
    caller = caller_in_private(caller)
    if not rules.own_chat and resolve(caller, runtime.settings).home.scope.chat:
        mapping = json.dumps({"platform": scope.platform, "chat": "…"}, ensure_ascii=False)
        raise usage_error(f"The settings keep this person's memory by chat. Name their chat, as in {mapping}.")
    return caller
