"""The types of the action table, from which schemas, argument checks and the reference page are generated."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..core.call import Call
from .arguments import Arguments

Reply = dict[str, Any]


@dataclass(frozen=True)
class Action:
    """One action of a tool. `needs` and `takes` are the required and the optional arguments, separated by spaces."""

    name: str
    run: Callable[[Call, Arguments], Reply]
    needs: str = ""
    takes: str = ""
    writes: bool = False
    offered: Callable[[Call], bool] = lambda call: True

    @property
    def arguments(self) -> list[str]:
        """Return the names of the required arguments, then the optional ones."""
        return f"{self.needs} {self.takes}".split()

    @property
    def usage(self) -> str:
        """Return a sentence that lists the action's arguments, for error messages."""
        return f"{self.name} takes: {', '.join(self.arguments) or 'no arguments'}."


@dataclass(frozen=True)
class Tool:
    """One of the model's tools, with its actions."""

    name: str
    description: str
    actions: tuple[Action, ...]
