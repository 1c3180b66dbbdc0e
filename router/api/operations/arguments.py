"""What the operator's calls share: checks of their arguments and plans, and path handling."""

import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, Protocol, TypeVar, cast

from pydantic import ConfigDict, ValidationError, validate_call

from ....scopes.errors import InputError, StoreError, describe_os_error
from ...core.runtime import Runtime

FilePath = str | os.PathLike[str]
P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", bound="_Operations")

# Strict, or force="no" would publish a fact.
_STRICT = ConfigDict(strict=True, arbitrary_types_allowed=True)


@dataclass(frozen=True)
class Plan:
    """What a job would do. It can be run only in the home that it was made in."""

    _home: Path | None = field(default=None, kw_only=True, repr=False)


class _Operations(Protocol):
    _runtime: Callable[[], Runtime]


def checked(method: Callable[Concatenate[S, P], R]) -> Callable[Concatenate[S, P], R]:
    """Make a method one of the operator's calls: check its arguments and plans, and raise only BulkheadErrors."""

    @wraps(method)
    def call(self: S, /, *args: P.args, **kwargs: P.kwargs) -> R:
        _ensure_types(method, self, *args, **kwargs)
        for given in (*args, *kwargs.values()):
            if isinstance(given, Plan) and given._home != self._runtime().home.resolve():
                raise InputError("bad_argument", "That plan was made for another home, so nothing was done.")
        try:
            result = method(self, *args, **kwargs)
        except OSError as error:
            raise StoreError("io", describe_os_error(error)) from error
        return cast(R, replace(result, _home=self._runtime().home.resolve())) if isinstance(result, Plan) else result

    return call


def _ensure_types(method: Callable[..., object], /, *args: object, **kwargs: object) -> None:
    try:
        _validator(method)(*args, **kwargs)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        name = problem["loc"][0]
        if isinstance(name, int):  # a position; those past the last name are in *args
            spec = inspect.getfullargspec(method)
            name = spec.args[name] if name < len(spec.args) else spec.varargs or "Arguments"
        raise InputError("bad_argument", f"{name}: {problem['msg'].replace('Input should', 'should')}.") from None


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
