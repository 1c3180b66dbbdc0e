"""The replies of model servers, checked before anything uses them."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, StrictInt, StrictStr, ValidationError, field_validator

from .http import RemoteError

_Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]

_NOT_JSON = "the server's reply is not the JSON that this kind of endpoint gives"
_NOT_NUMBERS = "the server's reply has something other than finite numbers"
_NOT_ONE_EACH = "the server's reply does not have exactly one entry for each text"
# What to say when a field is there, but holds the wrong thing.
_PROBLEMS: dict[int | str, str] = {
    "content": "the server's reply has no text",
    "embedding": _NOT_NUMBERS,
    "relevance_score": _NOT_NUMBERS,
    "index": _NOT_ONE_EACH,
}


class _Part(BaseModel):
    # A reply may quote what people said.
    model_config = ConfigDict(hide_input_in_errors=True, defer_build=True)


class _Item(_Part):
    # Servers built on protobuf leave out an index of 0.
    index: StrictInt = 0


class _Embedding(_Item):
    embedding: list[_Number] = Field(fail_fast=True)


class _Embeddings(_Part):
    data: list[_Embedding] = Field(fail_fast=True)


class _Score(_Item):
    relevance_score: _Number


class _Scores(_Part):
    results: list[_Score] = Field(fail_fast=True)


class _Message(_Part):
    content: StrictStr


class _Choice(_Part):
    message: _Message


class _Completion(_Part):
    choices: list[_Choice] = Field(min_length=1)

    @field_validator("choices", mode="before")
    @classmethod
    def _keep_first(cls, choices: Any) -> Any:
        return choices[:1] if isinstance(choices, list) else choices


_P = TypeVar("_P", bound=_Part)
_I = TypeVar("_I", bound=_Item)


def read_vectors(reply: bytes, count: int, dimensions: int | None) -> NDArray[np.float32]:
    """Read a row of unit length for each of `count` texts."""
    rows = [item.embedding for item in _sort_by_index(_parse(reply, _Embeddings).data, count)]
    if {len(row) for row in rows} != {dimensions or len(rows[0])}:
        raise RemoteError("the server's vectors differ in size from each other or from the size asked for")
    matrix = np.array(rows, np.float64)
    if not matrix.any(axis=1).all():
        raise RemoteError("the server's reply has an empty or zero vector")
    matrix /= np.abs(matrix).max(axis=1, keepdims=True)  # Squares of extreme values would overflow.
    unit: NDArray[np.float32] = (matrix / np.linalg.norm(matrix, axis=1, keepdims=True)).astype(np.float32)
    return unit


def read_scores(reply: bytes, count: int) -> list[float]:
    """Read a score for each of `count` documents, in the order in which they were sent."""
    return [item.relevance_score for item in _sort_by_index(_parse(reply, _Scores).results, count)]


def read_answer(reply: bytes) -> str:
    """Read the text of a chat model's first answer."""
    return _parse(reply, _Completion).choices[0].message.content


def _parse(reply: bytes, model: type[_P]) -> _P:
    try:
        # pydantic's own parser refuses half of a surrogate pair, with which an answer that was cut short may end.
        return model.model_validate(json.loads(reply))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        fields = () if first["type"] == "missing" else first["loc"]
        problem = next((_PROBLEMS[field] for field in fields if field in _PROBLEMS), _NOT_JSON)
    except (ValueError, RecursionError):
        problem = _NOT_JSON
    # Raised in a handler, the error would carry the reply along as its context.
    raise RemoteError(problem)


def _sort_by_index(items: Sequence[_I], count: int) -> list[_I]:
    ordered = sorted(items, key=lambda item: item.index)
    if [item.index for item in ordered] != list(range(count)):
        raise RemoteError(_NOT_ONE_EACH)
    return ordered
