"""Adding stores to `promote_from` in config.yaml, and taking them out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from ...scopes.caller import Audience
from ...scopes.errors import AccessError, InputError, SettingsError
from ...scopes.resolve import resolve
from ...scopes.scope import Kind, Scope
from ...scopes.selector import ANY, Selector, format_selector
from ..config.editor import edit_config, section
from ..config.loader import parse_config, read_config
from ..core.runtime import Runtime
from .selectors import parsed, scope_named, usage_error


def selector_named(runtime: Runtime, text: str) -> Selector:
    """Return the selector that the settings need for a store or a wildcard. A label works too, and a name does not."""
    if ANY in text:
        return parsed(text, Selector.parse)
    scope = scope_named(runtime, text)
    if scope.kind == "project":
        raise usage_error("A project's store cannot be promoted.")
    return parsed(format_selector(scope), Selector.parse)


def spell(selector: Selector) -> str:
    """Return a selector as commands take it."""
    if selector.named:
        return format_selector(selector.named)
    fields = {name: value for name, value in asdict(selector).items() if name != "named"}
    kind: Kind = "person" if selector.is_private else "member" if selector.person else "chat"
    return format_selector(Scope(kind, **fields))


def allow(runtime: Runtime, selector: Selector) -> bool:
    """List the selector in `promote_from`, and return whether it was missing."""
    with _editing(runtime) as (runtime, config):
        if any(_is_same(selector, each) for item in runtime.settings.chat_stores.promote_from for each in item.match):
            return False
        stores = section(config, "memory", "bulkhead", "chat_stores")
        listed = stores.get("promote_from")
        if isinstance(listed, list) and listed and not _is_shared(listed):
            listed.append(_as_yaml(selector))
        else:
            others = listed if isinstance(listed, list) else [listed] if listed else []
            stores["promote_from"] = [*others, _as_yaml(selector)]
    return True


def disallow(runtime: Runtime, selector: Selector) -> bool:
    """Take the selector out of `promote_from` and `preferences_from`, and return whether it was in either."""
    with _editing(runtime) as (runtime, config):
        _ensure_no_wildcard(runtime, selector)
        if not any(_is_same(selector, each) for each in _listed(runtime)):
            return False
        stores = section(config, "memory", "bulkhead", "chat_stores")
        for key in ("promote_from", "preferences_from"):
            if stores.get(key):
                _remove(stores, key, lambda item: _is_same(selector, _read(item)))
    return True


def wildcards_over(runtime: Runtime, scope: Scope) -> tuple[str, ...]:
    """Return the wildcards in the settings that promote a store, as `disallow` takes them."""
    audience = _audience_of(runtime, scope) or "group"
    return tuple(dict.fromkeys(spell(it) for it in _listed(runtime) if not it.is_exact and it.selects(scope, audience)))


def count_other_machines(runtime: Runtime) -> int:
    """Return how many other nodes have used the database lately, and so must be given any change of the settings."""
    cluster = runtime.catalog.cluster
    return sum(node.is_live and node.name != cluster.name for node in cluster.nodes()) if cluster else 0


def list_warnings(runtime: Runtime, selector: Selector) -> list[str]:
    """Return what may surprise an operator who has just allowed this selector."""
    if not selector.is_exact:
        return ["This covers every group that it matches, also those that the bot joins later."]
    scope = selector.scope()
    if detours := list_detours(runtime, selector):
        return detours
    if not runtime.catalog.exists(scope):
        return ["There is no such store yet. If people have spoken there, compare the id with `bulkhead scopes list`."]
    audience = _audience_of(runtime, scope)
    if not runtime.promotion.targets(scope, audience):
        return ["A route turns memory off in that chat, so nothing is promoted from it."]
    if scope.person or audience == "direct":
        return ["That store is private. What is promoted from it reaches every chat."]
    return []


def list_detours(runtime: Runtime, selector: Selector) -> list[str]:
    """Return a warning if the settings lead the chat to another store, which its own selector does not reach."""
    if not selector.is_exact or (chat := selector.scope()).kind != "chat" or _audience_of(runtime, chat) == "direct":
        return []
    try:
        home = resolve(replace(chat.place, chat_type="group", author_id="member"), runtime.settings).home.scope
    except (AccessError, SettingsError):
        return []
    if home.kind in {"member", "person"}:
        return ["That chat has a store for each member, and this reaches none of them. Name each store by itself."]
    if home.kind in {"room", "profile"}:
        return [f"That chat keeps its memory in {format_selector(home)}, which this does not reach. Name that store."]
    return []


@contextmanager
def _editing(runtime: Runtime) -> Iterator[tuple[Runtime, CommentedMap]]:
    with runtime.catalog.lock("operations"):
        with edit_config(runtime.home) as config:
            yield runtime.refresh(), config  # it raises for a file that is cut short, which must not be accepted
        parse_config(read_config(runtime.home), accept=True)


def _is_same(given: Selector, listed: Selector) -> bool:
    """Return whether the settings' selector is this one, or another spelling of this one store."""
    if given.is_exact and listed.is_exact:
        return listed.selects(given.scope(), None)
    return given == listed


def _ensure_no_wildcard(runtime: Runtime, selector: Selector) -> None:
    if selector.is_exact and (found := wildcards_over(runtime, selector.scope())):
        raise InputError(
            "config_edit",
            f"Nothing was changed: {found[0]} would still promote that store. "
            "Disallow that selector, and allow the other chats one by one.",
        )


def _listed(runtime: Runtime) -> list[Selector]:
    settings = runtime.settings.chat_stores
    return [*(each for item in settings.promote_from for each in item.match), *settings.preferences_from]


def _audience_of(runtime: Runtime, scope: Scope) -> Audience | None:
    names = filter(None, [runtime.catalog.name(scope)])
    return next((each.audience for each in runtime.catalog.summaries(names)), None)


def _remove(parent: CommentedMap, key: str, unwanted: Callable[[object], bool]) -> None:
    """Remove selectors from a setting that is one item or a list. An item with a `match` goes with its last one."""

    def goes(item: object) -> bool:
        if isinstance(item, CommentedMap) and "match" in item:
            _remove(item, "match", unwanted)
            return not item["match"]
        return unwanted(item)

    value = parent[key]
    items = value if isinstance(value, list) else [value]
    gone = [index for index, item in enumerate(items) if goes(item)]
    if len(gone) == len(items):
        parent[key] = []
    elif gone and _is_shared(value):
        parent[key] = [item for index, item in enumerate(items) if index not in gone]
    else:
        for index in reversed(gone):
            del items[index]


def _is_shared(value: object) -> bool:
    """Return whether a list has an anchor. It is replaced then, so that the other settings that use it stay."""
    return isinstance(value, CommentedSeq) and bool(value.anchor.value)


def _read(item: object) -> Selector:
    """Parse a selector that the settings have accepted, from the editor's own types of text and numbers."""
    return Selector.parse({key: str(value) for key, value in item.items()} if isinstance(item, dict) else item)


def _as_yaml(selector: Selector) -> object:
    text = spell(selector)
    if not text.startswith("{"):
        return DoubleQuotedScalarString(text)
    fields = {name: value for name, value in asdict(selector).items() if value}
    mapping = CommentedMap((name, DoubleQuotedScalarString(value)) for name, value in fields.items())
    mapping.fa.set_flow_style()
    return mapping
