"""Checks of the arguments that several of the operator's calls take."""

import inspect
import os
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from pydantic import ConfigDict, ValidationError, validate_call

from ....scopes.errors import InputError

FilePath = str | os.PathLike[str]
P = ParamSpec("P")
R = TypeVar("R")

# Strict, or force="no" would publish a fact.
_STRICT = ConfigDict(strict=True, arbitrary_types_allowed=True)


def checked(method: Callable[P, R]) -> Callable[P, R]:
    """Refuse arguments that do not fit the method's annotations, with an error that names the argument."""

    @wraps(method)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            _validator(method)(*args, **kwargs)
        except ValidationError as error:
            problem = error.errors(include_input=False)[0]
            name = problem["loc"][0]
            if isinstance(name, int):  # a position; those past the last name are in *args
                spec = inspect.getfullargspec(method)
                name = spec.args[name] if name < len(spec.args) else spec.varargs or "Arguments"
            raise InputError("bad_argument", f"{name}: {problem['msg'].replace('Input should', 'should')}.") from None
        return method(*args, **kwargs)

    return call


@cache
def _validator(method: Callable[..., object]) -> Callable[..., object]:
    """Return a function that only validates, so that an error inside the method is never taken for the caller's."""
    return validate_call(config=_STRICT)(wraps(method)(lambda *_, **__: None))


def expand_path(given: FilePath) -> Path:
    """Return the absolute path, with `~` expanded."""
    return Path(given).expanduser().absolute()


def normalise_path(given: FilePath) -> Path:
    """Return the absolute path without any `..`, but with its links as they were written."""
    return Path(os.path.normpath(expand_path(given)))


def stale_plan(change: str) -> InputError:
    """Make the error for a plan that no longer describes what its job would do."""
    return InputError("stale_plan", f"{change}, so nothing was done. Try again.")
