"""Every argument of every tool, with its checks. None of them can name a store."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema

from ...scopes.errors import InputError
from ...scopes.selector import listed
from ...store.fact import CATEGORIES, Origin


def _reject_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _parse_handle(value: object) -> int | str:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise ValueError("should be a fact's id or its fact_ref")
    return value


def _parse_day(value: object) -> date:
    if not isinstance(value, str) or not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", value):
        raise ValueError("should be a date as YYYY-MM-DD")
    return date.fromisoformat(value)


Integer = Annotated[int, BeforeValidator(_reject_boolean)]
Number = Annotated[float, BeforeValidator(_reject_boolean)]
FactId = Annotated[int | str, PlainValidator(_parse_handle), WithJsonSchema({"type": "integer"})]
Day = Annotated[date, PlainValidator(_parse_day), WithJsonSchema({"type": "string"})]
Strings = Annotated[list[str], BeforeValidator(listed), Field(max_length=100)]
Tags = Annotated[str, BeforeValidator(lambda v: ", ".join(map(str, v)) if isinstance(v, list) else v)]


class Arguments(BaseModel):
    """The validated arguments of a tool call. Each action takes a subset of them."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    action: str
    content: str | None = None
    query: str | None = None
    fact_id: FactId | None = None
    fact_ref: str | None = None
    entity: str | None = None
    entities: Strings | None = None
    keywords: Strings | None = None
    tags: Tags | None = None
    category: Annotated[str, WithJsonSchema({"type": "string", "enum": list(CATEGORIES)})] | None = None
    origin: Origin | None = None
    valid_from: Day | None = None
    valid_to: Day | None = None
    as_of: Day | None = None
    copies: Annotated[list[FactId], BeforeValidator(listed), Field(min_length=1, max_length=20)] | None = Field(
        None, alias="from"
    )
    expect: Annotated[dict[int, Integer], WithJsonSchema({"type": "object"})] | None = None
    supersedes: FactId | None = None
    trust_delta: Number | None = None
    min_trust: Number | None = None
    limit: Integer | None = None
    offset: Annotated[Integer, Field(ge=0)] | None = None
    status: Literal["all", "established", "provisional"] | None = None
    dates: Literal["keep"] | None = None
    explain: bool | None = None
    sources: (
        Annotated[
            list[Any],
            BeforeValidator(listed),
            Field(max_length=20),
            WithJsonSchema(
                {
                    "type": "array",
                    "items": {
                        "type": "object",
                        "properties": {"session_id": {"type": "string"}, "message_id": {"type": "integer"}},
                    },
                }
            ),
        ]
        | None
    ) = None

    share_id: str | None = None
    everywhere: bool | None = None

    attempt_id: str | None = None
    event_id: str | None = None
    outcome: Literal["useful", "dead_end", "corrected", "unknown"] | None = None
    reason: (
        Literal["wrong_entity", "stale_version", "irrelevant", "missing_evidence", "answer_error", "other"] | None
    ) = None
    correction: Annotated[str, Field(max_length=400)] | None = None
    task: Annotated[str, Field(max_length=160)] | None = None
    correction_refs: (
        Annotated[
            list[dict[str, Integer]],
            Field(max_length=20),
            WithJsonSchema({"type": "array", "items": {"type": "object"}}),
        ]
        | None
    ) = None

    @property
    def handle(self) -> int | str:
        """Return the fact that `fact_ref` or `fact_id` names. Raises if they name different facts."""
        named = {
            str(each).rpartition("#")[2].partition("_")[0].strip() for each in (self.fact_id, self.fact_ref) if each
        }
        if len(named) > 1:
            raise InputError("bad_argument", "fact_id and fact_ref name different facts. Give one of them.")
        return self.fact_ref or (self.fact_id if self.fact_id is not None else "")

    def page_size(self, default: int = 10) -> int:
        """Return `limit`, or the default, kept between 1 and 100."""
        return min(100, max(1, default if self.limit is None else self.limit))
