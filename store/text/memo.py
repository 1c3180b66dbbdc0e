"""Reuse of text analysis within one piece of work. Results hold remembered text, so they are dropped when it ends."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache

P = ParamSpec("P")
R = TypeVar("R")

_MOST_RESULTS = 4096
_results: ContextVar[LRUCache[Hashable, Any] | None] = ContextVar("results", default=None)


@contextmanager
def reusing_analysis() -> Iterator[None]:
    """Let `reusable` functions keep their latest results until the block ends."""
    token = _results.set(LRUCache(_MOST_RESULTS))
    try:
        yield
    finally:
        _results.reset(token)


def reusable(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a pure function whose result its callers never change. Outside `reusing_analysis`, nothing is kept."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        if (results := _results.get()) is None:
            return function(*args, **kwargs)
        key = (function, args, tuple(kwargs.items()))
        if key not in results:
            results[key] = function(*args, **kwargs)
        return cast(R, results[key])

    return call
