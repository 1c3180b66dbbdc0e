"""`bulkhead`, and `hermes bulkhead`. Exit status: 0, 1 for a problem or a failure, 2 for wrong usage."""

import argparse
import json
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from ...scopes.errors import BulkheadError, describe
from ...store.text.screen import one_line
from .console import Run, UsageError, add_options

_GROUPS = (
    "demo",
    "setup",
    "doctor",
    "nightly",
    "scopes",
    "facts",
    "person",
    "promotions",
    "capture",
    "transfer",
    "backup",
    "keys",
    "audit",
)


def configure(parser: argparse.ArgumentParser) -> None:
    add_options(parser)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in _GROUPS:
        if find_spec(f".{name}", __package__):
            import_module(f".{name}", __package__).register(commands)


def run(args: argparse.Namespace) -> int:
    this = Run(args)
    try:
        return args.bulkhead_handler(this) or 0
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
    except BrokenPipeError:
        sys.stdout = None  # the reader left, as `head` does; there is nowhere to flush to
    except Exception as error:
        message = f"{error.strerror}: {error.filename or 'a file'}" if isinstance(error, OSError) else describe(error)
        if this.json:
            print(
                json.dumps(
                    {"error": message, "error_code": error.code if isinstance(error, BulkheadError) else "failed"}
                )
            )
        print(f"bulkhead: {one_line(message)}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    return 1


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="bulkhead", description="Long-term memory for a bot in many chats.")
    configure(parser)
    return run(parser.parse_args(argv))
