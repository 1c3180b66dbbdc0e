"""`bulkhead`, and `hermes bulkhead`. Exit status: 0, 1 for a problem or a failure, 2 for wrong usage."""

import argparse
import io
import json
import re
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import NoReturn

from ...scopes.errors import BulkheadError, describe, describe_os_error
from ..api.printing import make_printable
from .console import USAGE, Run, add_options

# Each command's module and summary. The modules take a second to import, so only the one that is needed is.
_COMMANDS = {
    "demo": ("demo", "Play a short conversation in a temporary home. Your own is not touched."),
    "setup": ("setup", "Prepare a home. In Hermes, enable the provider, its guards and jobs."),
    "doctor": ("doctor", "Check the settings, the host, the key and every file."),
    "settings": ("settings", "Accept a config.yaml that looks cut short."),
    "nightly": ("nightly", "Count every store, promote confirmed facts, and check the shared memory."),
    "scopes": ("scopes", "List, show, move and destroy stores."),
    "facts": ("facts", "List, edit and forget a store's facts, and see why one is recalled."),
    "person": ("person", "List people, and export, erase, link or unlink one."),
    "promotions": ("promotions", "Review and control what every chat sees."),
    "capture": ("capture", "Capture what is pending in the scopes that went quiet."),
    "import": ("imports", "Bring facts in from an export, notes, a spreadsheet or another memory system."),
    "export": ("export", "Export one store, unencrypted."),
    "backup": ("backup", "Write all memory, or some stores, to one file."),
    "restore": ("backup", "Bring back what a backup has and the home lacks."),
    "serve": ("serve", "Serve memory over HTTP and MCP."),
    "tokens": ("tokens", "Create, list and revoke the server's tokens."),
    "keys": ("keys", "Manage the master key."),
    "storage": ("storage", "Move memory between SQLite and PostgreSQL."),
    "audit": ("audit", "Show the latest writes, refusals and operator's commands."),
}


def configure(parser: argparse.ArgumentParser, names: Iterable[str] = _COMMANDS) -> None:
    """Add the named commands, by default all, to a parser."""
    add_options(parser)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in dict.fromkeys(_COMMANDS[name][0] for name in names):
        import_module(f".{module}", __package__).register(commands)


def run(args: argparse.Namespace) -> int:
    """Run a parsed command, print any error, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the locale may lack a fact's characters
    invocation = Run(args)
    try:
        try:
            return args.bulkhead_handler(invocation) or 0
        finally:
            invocation.progress.clear()
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
    except BrokenPipeError:
        sys.stdout = None  # the reader left, as `head` does; there is nowhere to flush to
    except Exception as error:
        message = describe_os_error(error) if isinstance(error, OSError) else describe(error)
        code = error.code if isinstance(error, BulkheadError) else "failed"
        if invocation.json:
            print(json.dumps({"error": message, "error_code": code}))
        print(f"bulkhead: {make_printable(message)}", file=sys.stderr)
        return 2 if code == USAGE else 1
    return 1


def main(argv: Sequence[str] | None = None) -> int:
    """Parse and run one command line, and return the exit status."""
    parser = _parser()
    configure(parser, [_parse_command_name(argv)])
    return run(parser.parse_args(argv))


def _parse_command_name(argv: Sequence[str] | None) -> str:
    """Return the command's name. `--help`, and a missing or unknown command, exit here."""
    add_options(outline := _parser())
    commands = outline.add_subparsers(required=True, metavar="COMMAND", dest="command")
    for name, (_, summary) in _COMMANDS.items():
        commands.add_parser(name, help=summary, add_help=False)
    return str(outline.parse_known_args(argv)[0].command)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Leave out any URL that the message quotes, since it may hold a password."""
        super().error(re.sub(r"postgres\w*://\S+", "URL", message))


def _parser() -> argparse.ArgumentParser:
    return _Parser(prog="bulkhead", description="Long-term memory for a bot in many chats.")
