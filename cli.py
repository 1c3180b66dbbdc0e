"""`hermes bulkhead`. Hermes runs this file whenever it loads the plugin, so it imports nothing at first."""

import argparse


def register_cli(parser: argparse.ArgumentParser) -> None:
    from .router.commands import main

    def run(args: argparse.Namespace) -> None:
        # Hermes 0.19 drops a handler's return value.
        raise SystemExit(main.run(args))

    main.configure(parser)
    parser.set_defaults(func=run)
