"""Exporting a whole store as JSON lines, and reading it back. Files of this format must stay readable for ever."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import from_json

from ...scopes.errors import BulkheadError, InputError
from ...scopes.files import write_atomically
from ...scopes.scope import Scope
from ...store.digests.algorithms import ALGORITHMS
from ...store.entities.links import Entity
from ...store.fact import Fact
from ...store.ingestion import DeletedEntity, Item, Standing, contents, named_by
from ...store.store import Store
from ...store.text.names import name_key
from ...store.tombstones import RingKey, Tombstone
from ..config.validation import explain
from .textfile import bad_line

FORMAT = 2
_READABLE = range(1, FORMAT + 1)
_OPENING = b'{"type": "bulkhead"'
_TYPES: dict[str, type] = {
    "store": Standing,
    "key": RingKey,
    "tombstone": Tombstone,
    "deleted_entity": DeletedEntity,
    "entity": Entity,
    "fact": Fact,
}
_NAMES = {kind: name for name, kind in _TYPES.items()}
# JSON leaves these raw, but they would steer a terminal or end a line in some readers.
_CONTROL_CHARACTERS = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]")
_LATEST_TIME = 2**33

Line = tuple[int, dict[str, Any]]


@dataclass(frozen=True)
class _Header:
    format: int
    scope: Scope


def export(store: Store) -> Iterator[bytes]:
    """Yield a store's export, line by line.

    The journal is left out, as it is not memory. So are shared copies, which could not be withdrawn from an export.
    """
    yield _line("bulkhead", _dump(_Header(FORMAT, store.scope)))
    for item in _drop_shared_copies(list(contents(store))):
        if type(item) in _NAMES:
            yield _line(_NAMES[type(item)], _dump(item))
    yield _line("end", {})


def write(path: Path, lines: Iterable[bytes]) -> None:
    """Write an export to a file. Only an earlier export is replaced, so that a mistyped path destroys no other file."""
    if path.is_file():
        with path.open("rb") as file:
            replaceable = file.read(len(_OPENING)) in {b"", _OPENING}
    else:
        replaceable = not path.exists()
    if not replaceable:
        raise InputError("exists", f"Nothing was written: {path} exists, and is not an export. Choose another name.")
    write_atomically(path.resolve(), b"".join(lines))


def read_objects(path: Path, lines: Iterable[str]) -> Iterator[Line]:
    """Yield each non-blank line's number and JSON object. Raises on a line that is not one."""
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                fields = from_json(line.strip(), allow_inf_nan=False)
            except ValueError as error:
                cause = re.sub(r"at line \d+ ", "at ", str(error))
                raise bad_line(path, number, f"it is not JSON ({cause}). Each line holds one whole object") from None
            if not isinstance(fields, dict):
                raise bad_line(path, number, "it is not a JSON object. Each line holds one whole object")
            yield number, fields


def is_header(fields: dict[str, Any]) -> bool:
    """Return whether a line is the header of a Bulkhead export."""
    return fields.get("type") == "bulkhead"


def read(path: Path, header: Line, rest: Iterable[Line]) -> tuple[Scope, list[Item]]:
    """Parse an export, and return the scope that it was made from and its content."""
    number, fields = header
    if fields.get("format") not in _READABLE:
        raise bad_line(path, number, f"this export is not of format {FORMAT} or an earlier one. Upgrade Bulkhead")
    scope, ended = _parse(path, header, _Header).scope, False
    items: list[Item] = []
    taken = set[object]()
    for number, fields in rest:
        name = str(fields.get("type"))
        if ended or name not in {*_TYPES, "end"}:
            raise bad_line(path, number, "it follows the export's end" if ended else 'its "type" is unknown')
        if not (ended := name == "end"):
            items.append(item := _parse(path, (number, fields), _TYPES[name]))
            if problem := _find_problem(item, taken):
                raise bad_line(path, number, problem)
    if not ended:
        raise bad_line(path, number, 'the export is cut short here: it has no line of the type "end"')
    return scope, items


def _drop_shared_copies(items: list[Item]) -> Iterator[Item]:
    """Yield the items without the shared copies, and without the names and aliases that only those gave."""
    facts = [item for item in items if isinstance(item, Fact)]
    lent = {name_key(name) for fact in facts if fact.is_shared_copy for name in fact.names}
    doubtful = []
    for item in items:
        if isinstance(item, Entity) and lent.intersection(item.keys):
            doubtful.append(item)
        elif not (isinstance(item, Fact) and item.is_shared_copy):
            yield item
    yield from named_by([fact for fact in facts if not fact.is_shared_copy], doubtful) if doubtful else ()


def _parse(path: Path, line: Line, kind: type) -> Any:
    try:
        return _adapter(kind).validate_python(line[1])
    except ValidationError as error:
        raise bad_line(path, line[0], explain(error, BaseModel)) from None
    except BulkheadError as error:
        raise bad_line(path, line[0], str(error)) from None


def _find_problem(item: Item, taken: set[object]) -> str | None:
    """Return why an item is invalid for a store although its types are valid, or None."""
    if isinstance(item, RingKey) and not (item.algorithm in ALGORITHMS and re.fullmatch("([0-9a-fA-F]{2})+", item.key)):
        return "its algorithm is unknown, or its key is not hexadecimal"
    if isinstance(item, Tombstone | Standing):
        at = item.at if isinstance(item, Tombstone) else item.erased_at
        return None if math.isfinite(at) else "its time is not a number"
    if not isinstance(item, Fact):
        return None
    if item.id < 0 or not item.uid or taken & {item.id, item.uid}:
        return "its id or uid is not valid, or is that of an earlier line"
    taken |= {item.id, item.uid}
    versions = item.versions
    if not versions or not all(version.text.strip() for version in versions):
        return "it has no versions, or one without text"
    if any(one.number >= after.number for one, after in pairwise(versions)):
        return "its versions are not in order of their numbers"
    if any(version.status == "current" and version is not item.latest for version in versions):
        return "only the last version that held can be current"
    if item.merged_into is not None and (item.live or item.merged_into == item.id):
        return "a merged copy is not current, and is merged into another fact"
    times = (item.updated_at, *(at for version in versions for at in (version.recorded_at, version.closed_at or 1)))
    if not all(
        0 < at < _LATEST_TIME for at in (*times, *(c.at for c in item.confirmations), *(v.at for v in item.votes))
    ):
        return "its times should be seconds since the epoch"
    trusts = (item.trust, *(version.trust or 0 for version in versions), *(abs(v.moved) for v in item.votes))
    return None if all(0 <= trust <= 1 for trust in trusts) else "trust should be from 0 to 1"


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: object) -> Any:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json", exclude_defaults=True)


def _line(name: str, fields: dict[str, Any]) -> bytes:
    text = json.dumps({"type": name, **fields}, ensure_ascii=False)
    return _CONTROL_CHARACTERS.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode() + b"\n"
