"""Checks for mistakes that would otherwise be silently ignored: a repeated key, and a block in the wrong place.

These look at YAML's nodes, which still have every key and its line. An alias is followed once.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ...scopes.errors import SettingsError
from ...scopes.routing import Routing
from ...store.text.screen import one_line

Path = tuple[str, ...]
# The keys that decide who gets what. Hermes has none of these names at the top or under `memory`.
_ACCESS_KEYS = frozenset({*Routing.model_fields, "chat_stores", "guards", "limits", "key_file"})
_BLOCK = ("memory", "bulkhead")
_MOST_REPEATED = 100_000  # values that aliases add to those that are written out


def walk(node: Node | None, path: Path = (), seen: set[Node] | None = None) -> Iterator[tuple[Path, Node]]:
    """Yield every value with the keys that lead to it, in the file's order."""
    seen = set() if seen is None else seen
    if node is None or node in seen:
        return
    seen.add(node)
    yield path, node
    for key, value in node.value if isinstance(node, MappingNode) else ():
        yield from walk(value, (*path, _name(key)), seen)
    for item in node.value if isinstance(node, SequenceNode) else ():
        yield from walk(item, path, seen)


def child(node: Node | None, name: str) -> Node | None:
    """Return the value of a key in a mapping node, or None."""
    return next((value for key, value in _pairs(node) if _name(key) == name), None)


def refuse_expansion(root: Node | None) -> None:
    """Raise if aliases multiply the file's values. A few nested ones can stand for billions."""
    sizes: dict[Node, int] = {}

    def size(node: Node) -> int:
        if node not in sizes:
            sizes[node] = 1  # for an alias inside the value that it names
            items = node.value if isinstance(node, SequenceNode) else chain.from_iterable(_pairs(node))
            sizes[node] += sum(map(size, items))
        return sizes[node]

    if root is not None and size(root) - len(sizes) > _MOST_REPEATED:
        raise SettingsError(f"config.yaml's aliases repeat over {_MOST_REPEATED:,} values. Nest fewer of them.")


def refuse_repeats(root: Node | None) -> None:
    """Raise if `memory`, or a key under it, is repeated: YAML would keep only the last.

    Other keys are left to Hermes.
    """
    mappings = [[pair for pair in _pairs(root) if _name(pair[0]) == "memory"]]
    for pairs in mappings + [_pairs(node) for _, node in walk(child(root, "memory"))]:
        lines: dict[str, int] = {}
        for key, _ in pairs:
            if (name := _name(key)) in lines:
                raise SettingsError(
                    f"config.yaml has the key {one_line(name, 40)} twice, at lines {lines[name]} and {_line(key)}. "
                    "Only the last would count: join them."
                )
            lines[name] = _line(key)


def refuse_strays(root: Node | None) -> None:
    """Raise if a block is misspelt or wrongly indented. It would be ignored, and its `none` routes with it."""
    ours = {
        node for path, node in walk(child(root, "memory")) if [key for key in path if key != "<<"][:1] == ["bulkhead"]
    }
    for path, node in walk(root, seen=set(ours)):
        # What the block takes in through an alias may stand anywhere.
        for key in (key for key, value in _pairs(node) if value not in ours and (*path, _name(key)) != _BLOCK):
            name, beside = _name(key), path in {(), ("memory",)}
            where = one_line(".".join((*path, name)), 80)
            if name in _ACCESS_KEYS and (beside or any(map(_resembles_bulkhead, path)) or _holds_routes(node, name)):
                raise SettingsError(f"{where} (line {_line(key)} of config.yaml) belongs under memory.bulkhead.")
            if _resembles_bulkhead(name) and beside:
                raise SettingsError(
                    f"{where} (line {_line(key)} of config.yaml) is unknown (did you mean memory.bulkhead?). "
                    "Indent `bulkhead:` under `memory:`."
                )


def _holds_routes(node: Node, name: str) -> bool:
    """Return whether Bulkhead's routes were indented under another section. Hermes's own routes have no `scope`."""
    routes = child(node, name) if name == "routes" else None
    return isinstance(routes, SequenceNode) and any(child(r, "match") and child(r, "scope") for r in routes.value)


def _resembles_bulkhead(key: str) -> bool:
    return any(get_close_matches(part.lower(), ["bulkhead"], cutoff=0.8) for part in re.split("[-._]", key[:80]))


def _pairs(node: Node | None) -> list[tuple[Node, Node]]:
    return list(node.value) if isinstance(node, MappingNode) else []


def _name(key: Node) -> str:
    return str(key.value) if isinstance(key, ScalarNode) else "?"


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1
