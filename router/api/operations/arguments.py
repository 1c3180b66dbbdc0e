"""Checks of the arguments that several of the operator's calls take."""

import os
from collections.abc import Sequence
from pathlib import Path

from ....scopes.errors import InputError
from ...config.validation import ensure

FilePath = str | os.PathLike[str]


def expand_path(given: FilePath) -> Path:
    """Return the absolute path, with `~` expanded."""
    ensure(isinstance(given, str | os.PathLike), "A path", "text or a Path")
    return Path(given).expanduser().absolute()


def normalise_path(given: FilePath) -> Path:
    """Return the absolute path without any `..`, but with its links as they were written."""
    return Path(os.path.normpath(expand_path(given)))


def ensure_count(value: object, name: str) -> None:
    """Refuse anything but a whole number, 0 or more."""
    ensure(isinstance(value, int) and value >= 0, name, "a whole number, 0 or more")


def ensure_page(limit: int | None, offset: int) -> None:
    """Check that the limit and the offset are whole numbers, 0 or more. A limit of None means no limit."""
    ensure_count(0 if limit is None else limit, "limit")
    ensure_count(offset, "offset")


def ensure_texts(values: Sequence[str], name: str) -> None:
    """Check that the value is a list of strings. A single string is refused, as it would be read letter by letter."""
    is_list = isinstance(values, Sequence) and not isinstance(values, str)
    ensure(is_list and all(isinstance(value, str) for value in values), name, "a list of strings")


def ensure_plan(plan: object, kind: type) -> None:
    """Check that `plan` is the type of plan that this job takes."""
    ensure(isinstance(plan, kind), "plan", f"the {kind.__name__} that planning this job returned")


def stale_plan(change: str) -> InputError:
    """Make the error for a plan that no longer describes what its job would do."""
    return InputError("stale_plan", f"{change}, so nothing was done. Try again.")
