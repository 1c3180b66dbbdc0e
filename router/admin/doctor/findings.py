"""What a check reports."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

FIX = "bulkhead doctor --fix"


@dataclass(frozen=True)
class Finding:
    """A problem leaks, loses or blocks memory now. A warning is a choice or a state that the operator should know of.

    `fix` is what `--fix` may safely do. It can return a sentence on what came of it.
    """

    code: str
    message: str
    remedy: str = FIX
    fix: Callable[[], object] | None = None
    level: Literal["problem", "warning"] = "problem"


def warning(code: str, message: str, remedy: str = FIX, fix: Callable[[], object] | None = None) -> Finding:
    """Make a finding that does not fail the check."""
    return Finding(code, message, remedy, fix, "warning")
