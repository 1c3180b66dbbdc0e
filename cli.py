"""`hermes bulkhead`. Hermes runs this file whenever it loads the plugin, so it imports nothing at first."""

import argparse
import sys


def register_cli(parser: argparse.ArgumentParser) -> None:
    """Add Bulkhead's commands to Hermes's parser."""
    try:
        from .router.commands import main

        main.configure(parser)
    except ImportError as error:
        # Hermes would swallow it, print its own help, exit with 0, and drop other plugins' commands.
        problem = f"bulkhead: {error}. Run `hermes memory setup bulkhead` to install its dependencies."
        parser.add_argument("bulkhead_arguments", nargs=argparse.REMAINDER)
        parser.set_defaults(func=lambda args: sys.exit(problem))
    else:
        # Hermes 0.19 drops a handler's return value.
        parser.set_defaults(func=lambda args: sys.exit(main.run(args)))
