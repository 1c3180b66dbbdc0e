"""Turning rows of named fields, from JSON or from CSV, into statements."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, ValidationError, ValidationInfo

from ..config.validation import explain
from . import knowledge_graph
from .statements import Statement
from .textfile import Place
from .times import is_day_first, parse_time

# Each field, and what a row may call it, in order of preference.
_NAMES = {
    "content": ("content", "text", "memory", "fact"),
    "subject": ("subject", "entity", "person", "name"),
    "id": ("id", "factid"),
    "created_at": ("createdat",),
    "updated_at": ("updatedat",),
    "category": ("category",),
    "tags": ("tags", "categories"),
    "trust": ("trust", "trustscore"),
}
FIELDS = {name: known for known, names in _NAMES.items() for name in names}
_NO_VALUE = frozenset({"null", "none", "nan", "n/a", "na", "#n/a", "-", "\\n"})


def field_name(written: str) -> str:
    """Spell a field's name so that created_at, createdAt and "Created at" are the same."""
    return re.sub(r"[\W_]", "", written).lower()


@dataclass(frozen=True)
class Row:
    """One record of a file. `envelope` is the JSON object that held its array, if there was one."""

    place: Place
    fields: Mapping[str, Any]
    envelope: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def _given(self) -> dict[str, Any]:
        return {field_name(name): value for name, value in self.fields.items() if str(value).strip()}

    def get(self, name: str) -> Any:
        """Return a field's value under any of its names, or None if it is missing or blank."""
        values = (self._given.get(each) for each in _NAMES.get(name) or [field_name(name)])
        return next((value for value in values if value is not None), None)


def _parse_time(value: object, info: ValidationInfo) -> float:
    return parse_time(value, info.context)


def _parse_id(value: object) -> int | None:
    """Parse a numeric id. Any other id, such as a UUID, gives None and is replaced."""
    match = re.fullmatch(r"([0-9]{1,18})(\.0)?", str(value).strip())
    return int(match[1]) if match else None


def _parse_share(value: object) -> object:
    """Read 0,8 and 80% as 0.8."""
    if isinstance(value, str) and (match := re.fullmatch(r"([0-9]*[.,]?[0-9]+)\s?(%)?", value.strip())):
        return float(match[1].replace(",", ".")) / (100 if match[2] else 1)
    return value


def _join_tags(value: object) -> object:
    return ", ".join(value) if isinstance(value, list) and all(isinstance(tag, str) for tag in value) else value


class _Fields(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, allow_inf_nan=False)

    content: str = Field(min_length=1)
    subject: Annotated[str, BeforeValidator(lambda value: value if isinstance(value, str) else "")] = ""
    id: Annotated[int | None, PlainValidator(_parse_id)] = None
    created_at: Annotated[float | None, PlainValidator(_parse_time)] = None
    updated_at: Annotated[float | None, PlainValidator(_parse_time)] = None
    category: str = "general"
    tags: Annotated[str, BeforeValidator(_join_tags)] = ""
    trust: Annotated[float, BeforeValidator(_parse_share), Field(ge=0, le=1)] | None = None


def day_order(rows: Sequence[Row]) -> bool | None:
    """Return whether the rows' dates begin with the day, or None if they do not show it."""
    return is_day_first(row.get(name) for row in rows for name in ("created_at", "updated_at"))


def statements(rows: Sequence[Row], day_first: bool | None) -> Iterator[Statement]:
    """Validate the rows, and yield what they state."""
    for row in rows:
        if is_of_graph(row):
            yield from knowledge_graph.statements(row.place, row.fields)
            continue
        if row.get("content") is None:
            lost_header = ". If this is an export, its first line is missing" if row.get("type") else ""
            raise row.place.error(f'it has no "content" or "text"{lost_header}')
        given = {name: value for name in _NAMES if (value := row.get(name)) is not None}
        given = {k: v for k, v in given.items() if k == "content" or str(v).strip().lower() not in _NO_VALUE}
        try:
            read = _Fields.model_validate(given, context=day_first)
        except ValidationError as error:
            raise row.place.error(explain(error, _Fields)) from None
        yield Statement(
            row.place, read.content, read.id, read.created_at, read.updated_at, read.category, read.tags, read.trust
        ).about(read.subject)


def ignored_fields(rows: Sequence[Row]) -> set[str]:
    """Return the names of the rows' fields that are not imported."""
    names = {name for row in rows if not is_of_graph(row) for name in row.fields}
    return {name for name in names if field_name(name) not in FIELDS}


def is_of_graph(row: Row) -> bool:
    """Return whether the row is an entity or a relation of the MCP memory server."""
    return row.get("content") is None and knowledge_graph.is_record(row.fields)
