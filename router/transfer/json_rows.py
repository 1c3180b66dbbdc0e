"""Plain JSON rows, as other fact stores export them."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, ValidationError

from ..config.validation import explain
from .statements import Statement
from .textfile import bad_line

_YEAR_2200 = 7.26e9
_KNOWN = {"content", "text", "id", "fact_id", "created_at", "updated_at", "category", "tags", "trust", "trust_score"}


def _parse_time(value: object) -> float:
    text = str(value).strip()
    if re.fullmatch(r"[0-9]{9,19}(\.[0-9]+)?", text):
        seconds = float(text)
        while seconds > _YEAR_2200:  # milliseconds, microseconds or nanoseconds
            seconds /= 1000
        return seconds
    text = re.sub(r"^([0-9]{4})/([0-9]{2})/([0-9]{2})", r"\1-\2-\3", text)
    try:
        when = datetime.fromisoformat(re.sub(r"^([0-9]{2})\.([0-9]{2})\.([0-9]{4})", r"\3-\2-\1", text))
        if when.year > 1970:
            return when.replace(tzinfo=when.tzinfo or UTC).timestamp()
    except ValueError:
        pass
    raise ValueError("should be a time after 1970: ISO 8601, DD.MM.YYYY, or seconds since the epoch")


def _parse_id(value: object) -> int | None:
    """Parse a numeric id. Any other id, such as a UUID, gives None and is replaced."""
    match = re.fullmatch(r"([0-9]{1,18})(\.0)?", str(value).strip())
    return int(match[1]) if match else None


def _join_tags(value: object) -> object:
    return ", ".join(value) if isinstance(value, list) and all(isinstance(tag, str) for tag in value) else value


class _Row(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, allow_inf_nan=False)

    content: str = Field(min_length=1, validation_alias=AliasChoices("content", "text"))
    id: Annotated[int | None, PlainValidator(_parse_id)] = Field(None, validation_alias=AliasChoices("id", "fact_id"))
    created_at: Annotated[float | None, PlainValidator(_parse_time)] = None
    updated_at: Annotated[float | None, PlainValidator(_parse_time)] = None
    category: str = "general"
    tags: Annotated[str, BeforeValidator(_join_tags)] = ""
    trust: float | None = Field(None, ge=0, le=1, validation_alias=AliasChoices("trust", "trust_score"))


def parse_row(path: Path, number: int, fields: dict[str, Any]) -> Statement:
    """Validate one JSON row and convert it to a statement."""
    given = {name.strip().lower(): value for name, value in fields.items() if str(value).strip() and value is not None}
    if not given.keys() & {"content", "text"}:
        raise bad_line(path, number, 'it has no "content" or "text". If this is an export, its first line is missing')
    try:
        row = _Row.model_validate(given)
    except ValidationError as error:
        raise bad_line(path, number, explain(error, _Row)) from None
    return Statement(
        path, number, row.content, row.id, row.created_at, row.updated_at, row.category, row.tags, row.trust
    )


def ignored_fields(fields: dict[str, Any]) -> set[str]:
    """Return the names of the row's fields that are not imported."""
    return {name for name in fields if name.strip().lower() not in _KNOWN}
