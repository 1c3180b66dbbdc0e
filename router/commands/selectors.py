"""Stores and people, as the operator names them on the command line."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import yaml

from ...scopes.caller import Person
from ...scopes.errors import InputError, StoreError
from ...scopes.platforms import rules_of
from ...scopes.scope import Scope
from ...scopes.selector import Selector, format_selector, parse_person
from ...store.catalog import StoreSummary
from ..core.runtime import Runtime
from ..people.erasure import scopes_of
from .console import UsageError

SCOPE_HELP = (
    "PLATFORM:CHAT[:THREAD], person:PLATFORM:ID, profile, space:NAME, room:NAME, a {mapping}, or a store's label"
)


def scope_named(runtime: Runtime, text: str, *, existing: bool = False) -> Scope:
    """The one store that a selector or a label means. A workspace may be left out where only one fits."""
    if is_label(text):
        found = [runtime.catalog.summary(name).scope for name in runtime.catalog.names() if name.startswith(text)]
        if len(found) != 1:
            raise InputError("not_found", "No one store has that label. See `bulkhead scopes list`.")
        return found[0]
    selector = _parsed(text, Selector.literal)
    # A store keeps the spelling that it was made under, which the settings may not allow.
    if not (selector.is_exact and _is_known(runtime, selector.scope())):
        selector = _parsed(text, Selector.parse)
    if not selector.is_exact:
        raise UsageError("This needs a selector that names one store, without *.")
    scope = selector.scope()
    if not runtime.catalog.exists(scope) and _lacks_workspace(selector):
        found = [summary.scope for summary in readable(runtime) if selector.selects(summary.scope, summary.audience)]
        if len(found) > 1:
            raise UsageError(f"Several workspaces have that id. Name one of: {', '.join(map(format_selector, found))}")
        scope = found[0] if found else scope
    if existing and not runtime.catalog.exists(scope):
        raise no_such_store(scope)
    return scope


def _is_known(runtime: Runtime, scope: Scope) -> bool:
    keys = runtime.catalog.source.load()
    return bool(keys and (runtime.catalog.name(scope) or runtime.catalog.set_aside(keys.name(scope))))


def _lacks_workspace(selector: Selector) -> bool:
    return selector.workspace is None and rules_of(selector.platform).workspace in {"needed", "prefix"}


def no_such_store(scope: Scope) -> InputError:
    return InputError("not_found", f"There is no store {format_selector(scope)}. See `bulkhead scopes list`.")


def is_label(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{8,32}", text) is not None


def person_named(runtime: Runtime, text: str) -> Person:
    selector = _parsed(text, lambda value: parse_person(value, Selector.literal))
    given = Person(selector.platform or "", selector.person or "", selector.workspace)
    if not runtime.catalog.existing(scopes_of(runtime, given)):
        _parsed(text, parse_person)  # a handle would be erased or linked to no effect
    if not _lacks_workspace(replace(selector, platform=given.platform)):
        return given
    chats = (summary.scope.place for summary in readable(runtime))
    workspaces = {chat.workspace for chat in chats if chat.platform == given.platform}
    if len(workspaces) > 1:
        mapping = f"{{platform: {given.platform}, workspace: …, person: …}}"
        raise UsageError(f"Several {given.platform.title()} workspaces are in use. Write {mapping}.")
    return replace(given, workspace=next(iter(workspaces), None))


def _parsed(text: str, parse: Callable[[object], Selector]) -> Selector:
    try:
        return parse(yaml.load(text, yaml.BaseLoader) if text.startswith("{") else text)
    except yaml.YAMLError:
        raise UsageError('A mapping is written like {platform: slack, workspace: T1, chat: "C1"}.') from None
    except ValueError as error:
        raise UsageError(f"Wrong selector: {error}.") from None


def readable(runtime: Runtime) -> Iterator[StoreSummary]:
    keys = runtime.catalog.source.load()
    for name in runtime.catalog.names():
        try:
            yield runtime.catalog.summary(name, keys=keys)
        except StoreError:
            continue  # it cannot be the one that is worked on, and doctor reports it
