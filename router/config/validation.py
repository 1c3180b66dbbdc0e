"""Validation errors as one sentence that names each key and what it allows, and never a value."""

from datetime import datetime
from difflib import get_close_matches
from typing import get_args

from pydantic import BaseModel, ValidationError

from ...scopes.errors import InputError
from ...store.text.screen import one_line


def ensure(holds: bool, name: str, should_be: str) -> None:
    """Raise an InputError unless the condition holds.

    It is for the arguments of Router and Session, which accept more than their annotations say.
    """
    if not holds:
        raise InputError("bad_argument", f"{name} should be {should_be}.")


def seconds(moment: float | datetime, name: str) -> float:
    """Convert a datetime or a number to seconds since the epoch. `name` is used in the error message."""
    at = moment.timestamp() if isinstance(moment, datetime) else moment
    # The bound catches milliseconds, which would put a message on a day that no calendar has.
    ensure(isinstance(at, int | float) and 0 <= at < 2**33, name, "a datetime, or seconds since the epoch")
    return float(at)


def explain(error: ValidationError, model: type[BaseModel], prefix: str = "") -> str:
    """Describe up to three problems of a pydantic error, with suggestions for unknown keys."""
    problems = []
    found = error.errors(include_input=False, include_url=False)
    # A list whose only item is wrong is also reported as too short, which would mislead.
    for problem in ([p for p in found if p["type"] != "too_short"] or found)[:3]:
        path = problem["loc"]
        name = one_line(prefix + ".".join(map(str, path)), 80).rstrip(".")
        if problem["type"] in {"extra_forbidden", "invalid_key"}:
            known = [field.alias or key for key, field in _model_at(model, path[:-1]).model_fields.items()]
            near = get_close_matches(str(path[-1])[:80], known, n=1)
            guess = f" (did you mean {near[0]}?)" if near else ""
            problems.append(f"{name} is unknown{guess}. Allowed: {', '.join(known)}")
        else:
            cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
            if problem["type"].startswith("bool_"):
                cause = "should be true or false"
            problems.append(f"{name}: {cause}" if name else cause)
    return "; ".join(dict.fromkeys(problems)) + "."


def _model_at(model: type[BaseModel], path: tuple[int | str, ...]) -> type[BaseModel]:
    for step in path:
        if isinstance(step, str) and step in model.model_fields:
            model = _model_in(model.model_fields[step].annotation) or model
    return model


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
