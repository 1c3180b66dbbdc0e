"""What all commands share: their options, their output, and asking before anything is destroyed.

`bulkhead --help` imports this file, so what is slow to import is imported where it is used.
"""

import argparse
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...scopes.errors import InputError
from ..api.printing import make_printable
from .progress import ProgressLine

if TYPE_CHECKING:
    from ..api.admin import Admin
    from ..api.router import Router
    from ..llm.chat import Model

Commands = Any  # argparse keeps the type of its subparsers private

USAGE = "usage"  # the code of a UsageError, and of Admin's errors for a selector or an id that is written wrong
SCOPE_HELP = (
    "PLATFORM:CHAT[:THREAD], person:PLATFORM:ID, profile, space:NAME, room:NAME, a {mapping}, or a store's label"
)


class UsageError(InputError):
    """An error in the command line. The exit status is 2."""

    def __init__(self, message: str) -> None:
        super().__init__(USAGE, message)


@dataclass
class Run:
    """One run of one command."""

    args: argparse.Namespace
    progress: ProgressLine = field(default_factory=ProgressLine)

    @property
    def home(self) -> Path:
        """Return the home that --home names, or else Hermes's."""
        from ..host.variables import default_home

        return Path(getattr(self.args, "home", None) or default_home()).expanduser().absolute()

    @property
    def json(self) -> bool:
        """Return whether --json was given."""
        return bool(getattr(self.args, "json", False))

    @cached_property
    def variables(self) -> dict[str, str]:
        """Read the variables that the home's bot has."""
        from ..host.variables import variables_of

        return variables_of(self.home)

    @cached_property
    def router(self) -> "Router":
        """Open the home, without a model."""
        return self.open()

    @cached_property
    def admin(self) -> "Admin":
        """Return the operator's API for the home, without a model."""
        return self.router.admin(progress=self.progress.show)

    @cached_property
    def timezone(self) -> tzinfo | None:
        """Read the home's time zone, once for all the rows of a table."""
        return self.admin.timezone

    def open(self, model: "Model | None" = None) -> "Router":
        """Open the home with the key that the bot has."""
        from ..api.router import Router

        if not self.home.is_dir():
            raise InputError(
                "no_home", f"There is no home at {self.home}. Pass --home or set HERMES_HOME, or make that folder."
            )
        return Router.open(self.home, model=model, secrets=self.variables)

    def when(self, at: float, pattern: str = "%Y-%m-%d %H:%M:%S") -> str:
        """Format a time in the home's time zone."""
        return datetime.fromtimestamp(at, self.timezone).strftime(pattern)

    def title(self, target: str) -> str:
        """Return what to call a part of the shared memory, which need not be a file here."""
        return self._titles.get(target, target)

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {file.name: file.title for file in self.admin.overview().files}

    def report(self, data: object, *lines: str) -> None:
        """Print `data` under --json, and else the lines."""
        if self.json:
            print(json.dumps(data, default=str, indent=1))
        else:
            for line in lines:
                self.say(line)

    def say(self, line: str) -> None:
        """Print a line with terminal control characters made harmless. Under --json it goes to stderr."""
        indent = " " * (len(line) - len(line.lstrip(" ")))
        print(indent + make_printable(line), file=sys.stderr if self.json else sys.stdout)

    def table(
        self,
        data: object,
        columns: Sequence[str],
        rows: Iterable[Sequence[object]],
        *footer: str,
        spare: Sequence[str] = (),
        below: Sequence[tuple[str, ...]] = (),
    ) -> None:
        """Print `data` under --json, and else a table whose cells are never read as markup.

        In a terminal it is fitted to the width, with `spare` and `below` as in `lay_out`.
        """
        from .tables import lay_out, wrap

        if self.json:
            self.report(data)
            return
        width = _terminal_width()
        texts = ([make_printable("" if cell is None else str(cell)) for cell in row] for row in rows)
        cells = [dict(zip(columns, row, strict=True)) for row in texts]
        for line in lay_out(columns, cells, width, spare, below):
            print(line)
        for line in map(make_printable, footer):
            print(*wrap(line, width) if width else [line], sep="\n")

    def confirm(self, *plan: str) -> None:
        """Show what would be done, and go on only after a yes or with --yes."""
        for line in plan:
            self.say(line)
        if getattr(self.args, "yes", False):
            return
        print("Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline() if sys.stdin else ""
        if not (answer.endswith("\n") and sys.stdin.isatty()):
            print(file=sys.stderr)  # no terminal has ended the line
        if answer.strip().lower() not in {"y", "yes"}:
            raise InputError("declined", "Nothing was done. Answer y, or pass --yes.")


def _terminal_width() -> int | None:
    """Return the width to fit tables to, or None for a pipe or a file unless COLUMNS is set."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() or os.environ.get("COLUMNS") else None


def named(id: str, name: str | None) -> str:
    """Return an id with its bearer's name, for a sentence."""
    return f"{id} ({name})" if name else id


def count(text: str) -> int:
    """Parse an argument that is a whole number, 0 or more."""
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise argparse.ArgumentTypeError("should be a whole number, 0 or more")
    return int(text)


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add --home and --json."""
    # Suppressed defaults let the options stand before or after a subcommand.
    parser.add_argument("--home", default=argparse.SUPPRESS, help="the home (default: $HERMES_HOME, else Hermes's)")
    parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")


def command(
    commands: Commands, name: str, summary: str, handler: Callable[[Run], int | None], *, asks: bool = False
) -> argparse.ArgumentParser:
    """Add a command. Its handler returns 1 when it found a problem. `asks` adds --yes."""
    parser: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    add_options(parser)
    if asks:
        parser.add_argument("--yes", "-y", action="store_true", help="do not ask first")
    parser.set_defaults(bulkhead_handler=handler)
    return parser


def group(commands: Commands, name: str, summary: str) -> Commands:
    """Add a command that has actions of its own."""
    parser = commands.add_parser(name, help=summary, description=summary)
    add_options(parser)
    return parser.add_subparsers(required=True, metavar="ACTION")
