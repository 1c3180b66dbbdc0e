"""Reading the entities and relations that the MCP memory server keeps."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..config.validation import explain
from .statements import Statement
from .textfile import Place


class _Entity(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=200)
    kind: str | None = Field(None, alias="entityType")
    observations: list[str] | None = None


class _Relation(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    source: str = Field(min_length=1, max_length=200, alias="from")
    target: str = Field(min_length=1, max_length=200, alias="to")
    kind: str = Field(min_length=1, alias="relationType")


def is_record(fields: Mapping[str, Any]) -> bool:
    """Return whether a JSON object is an entity or a relation of that server."""
    return bool(fields.keys() & {"observations", "entityType", "relationType"})


def statements(place: Place, fields: Mapping[str, Any]) -> Iterator[Statement]:
    """Yield a statement for a relation, or one for each observation of an entity."""
    model = _Relation if "relationType" in fields else _Entity
    try:
        record = model.model_validate(fields)
    except ValidationError as error:
        raise place.error(explain(error, model)) from None
    if isinstance(record, _Relation):
        source, target = _spaced(record.source), _spaced(record.target)
        verb = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", record.kind).lower()
        yield Statement(place, f"{source} {verb} {target}", names=(source, target))
    elif isinstance(record, _Entity):
        name, kind = _spaced(record.name), record.kind or ""
        # An entity with no observations still says what it is.
        for text in list(filter(None, record.observations or ())) or [kind or name]:
            yield replace(Statement(place, text, tags=kind).about(name), names=(name,))


def _spaced(name: str) -> str:
    """Spell John_Smith as people ask for him. An identifier such as user_service stays as it is."""
    return name.replace("_", " ") if name.istitle() else name
