"""The shape of the table of actions, from which schemas, argument checks and the reference page all follow."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..core.call import Call
from .arguments import Arguments

Reply = dict[str, Any]


@dataclass(frozen=True)
class Action:
    """`needs` and `takes` are the required and the optional arguments, separated by spaces."""

    name: str
    run: Callable[[Call, Arguments], Reply]
    needs: str = ""
    takes: str = ""
    writes: bool = False
    offered: Callable[[Call], bool] = lambda call: True

    @property
    def arguments(self) -> list[str]:
        return f"{self.needs} {self.takes}".split()

    @property
    def usage(self) -> str:
        return f"{self.name} takes: {', '.join(self.arguments) or 'no arguments'}."


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    actions: tuple[Action, ...]
