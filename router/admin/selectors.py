"""Parsing the store selectors and person ids that the operator types."""

import re
from collections.abc import Callable
from dataclasses import replace

import yaml

from ...promotion.nightly.checks import readable_stores
from ...scopes.caller import Person
from ...scopes.errors import InputError
from ...scopes.platforms import rules_of
from ...scopes.scope import Scope
from ...scopes.selector import Selector, format_selector, parse_person
from ..core.runtime import Runtime
from ..people.erasure import scopes_of
from . import locations

USAGE = "usage"  # the code of an error in how something is written; a command exits with 2 for it


def scope_named(runtime: Runtime, text: str, *, existing: bool = False) -> Scope:
    """Find the one store that a selector or a label means. A workspace may be left out where only one fits."""
    if is_label(text):
        found = [runtime.catalog.summary(name).scope for name in runtime.catalog.names() if name.startswith(text)]
        if len(found) != 1:
            raise InputError("not_found", "That label matches no store, or several. See `bulkhead scopes list`.")
        return found[0]
    selector = parsed(text, Selector.literal)
    # A store keeps the spelling that it was made under, which the settings may not allow.
    if not (selector.is_exact and _is_known(runtime, selector.scope())):
        selector = parsed(text, Selector.parse)
    if not selector.is_exact:
        raise usage_error("This needs a selector that names one store, without *.")
    scope = selector.scope()
    if not runtime.catalog.exists(scope) and _lacks_workspace(selector):
        stores = readable_stores(runtime.promotion)
        found = [store.scope for store in stores if selector.selects(store.scope, store.audience)]
        if len(found) > 1:
            raise usage_error(f"Several workspaces have that id. Name one of: {', '.join(map(format_selector, found))}")
        scope = found[0] if found else scope
    if existing and not runtime.catalog.exists(scope):
        raise no_such_store(scope)
    return scope


def _is_known(runtime: Runtime, scope: Scope) -> bool:
    return runtime.catalog.exists(scope) or bool(locations.damaged_files(runtime, scope))


def _lacks_workspace(selector: Selector) -> bool:
    return selector.workspace is None and rules_of(selector.platform).workspace in {"needed", "prefix"}


def usage_error(message: str) -> InputError:
    """Make the error for a selector or an id that is malformed or ambiguous."""
    return InputError(USAGE, message)


def no_such_store(scope: Scope) -> InputError:
    """Make the error for a scope that has no store."""
    return InputError("not_found", f"There is no store {format_selector(scope)}. See `bulkhead scopes list`.")


def is_label(text: str) -> bool:
    """Return whether the text is the start of a store's opaque name."""
    return re.fullmatch(r"[0-9a-f]{8,32}", text) is not None


def format_person(person: Person) -> str:
    """Format an account in the form that `person_named` parses."""
    return format_selector(Scope.private(person)).removeprefix("person:")


def person_named(runtime: Runtime, text: str) -> Person:
    """Find the account that PLATFORM:ID or a mapping means. A workspace may be left out where only one is in use."""
    selector = parsed(text, lambda value: parse_person(value, Selector.literal))
    given = Person(selector.platform or "", selector.person or "", selector.workspace)
    if not runtime.catalog.existing(scopes_of(runtime, given)):
        parsed(text, parse_person)  # a handle would be erased or linked to no effect
    if not _lacks_workspace(replace(selector, platform=given.platform)):
        return given
    chats = (summary.scope.place for summary in readable_stores(runtime.promotion))
    workspaces = {chat.workspace for chat in chats if chat.platform == given.platform}
    if len(workspaces) > 1:
        mapping = f"{{platform: {given.platform}, workspace: …, person: …}}"
        raise usage_error(f"Several {given.platform.title()} workspaces are in use. Write {mapping}.")
    return replace(given, workspace=next(iter(workspaces), None))


def parse_selector(text: str) -> Selector:
    """Parse a selector that may have wildcards, as the settings would."""
    return parsed(text, Selector.parse)


def parsed(text: str, parse: Callable[[object], Selector]) -> Selector:
    """Parse a selector in its short form or as a mapping, or raise a usage error."""
    try:
        return parse(yaml.load(text, yaml.BaseLoader) if text.startswith("{") else text)
    except yaml.YAMLError:
        raise usage_error('A mapping is written like {platform: slack, workspace: T1, chat: "C1"}.') from None
    except ValueError as error:
        raise usage_error(f"Wrong selector: {error}.") from None
