"""`bulkhead serve`: memory over HTTP and MCP."""

import argparse
import json
import os
import shlex
import sys
from dataclasses import fields, replace
from datetime import time

from ..server import process
from ..server.options import Options
from .console import Commands, Run, UsageError, command, count
from .models import add_model_options, router_with_model

_HANDOVER = "BULKHEAD_SERVE_ARGUMENTS"  # how the workers learn the command line


def register(commands: Commands) -> None:
    """Add `serve`."""
    parser = command(commands, "serve", "Serve memory over HTTP and MCP.", serve)
    add = parser.add_argument
    add("--host", default=Options.host, help="the address to listen on (default: %(default)s)")
    add("--port", type=count, default=Options.port, help="0 for any free one (default: %(default)s)")
    add("--workers", type=count, default=Options.workers, help="how many processes serve (default: %(default)s)")
    add("--nightly", type=_time_of_day, metavar="HH:MM", help="do the nightly run at this local time")
    add("--capture-minutes", type=count, default=0, metavar="N", help="capture in quiet chats this often")
    add(
        "--turn-seconds",
        type=count,
        default=Options.turn_seconds,
        metavar="N",
        help="a turn token's life (%(default)s)",
    )
    add("--rate", type=count, default=Options.rate, metavar="N", help="requests a second from a token (%(default)s)")
    add_model_options(parser)


def serve(run: Run) -> None:
    """Run the server until it is stopped, and say where it listens as soon as it does."""
    process.ensure_installed()
    if not (run.args.workers and run.args.turn_seconds):
        raise UsageError("--workers and --turn-seconds should be 1 or more.")
    options = Options(**{each.name: getattr(run.args, each.name) for each in fields(Options)})
    options = replace(options, port=process.free_port(options.host, options.port))
    run.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    router = router_with_model(run)
    lines = _announcement(run, options)
    handed = {name: getattr(run.args, name) for name in ("url", "model", "key_env", "workers", "turn_seconds", "rate")}
    os.environ[_HANDOVER] = json.dumps(handed | {"home": str(run.home)})

    def announce() -> None:
        run.report({"url": options.url, "home": run.home}, *lines)
        sys.stdout.flush()

    process.serve(router, options, f"{__name__}:{worker_app.__name__}", announce)


def worker_app() -> object:
    """Build the application in one of several workers."""
    args = argparse.Namespace(**json.loads(os.environ[_HANDOVER]))
    options = Options(workers=args.workers, turn_seconds=args.turn_seconds, rate=args.rate)
    return process.application(router_with_model(Run(args)), options)


def _announcement(run: Run, options: Options) -> list[str]:
    lines = [f"Bulkhead serves {run.home} at {options.url}, with MCP at {options.url}/mcp."]
    lines.append(f"The console, for an operator token, is at {options.url}/")
    if options.host not in {"127.0.0.1", "::1", "localhost"}:
        lines.append("Other machines can connect, and nothing is encrypted on the way. Put a TLS proxy in front.")
    if not run.admin.tokens.list():
        create = f"bulkhead{f' --home {shlex.quote(str(run.home))}' if hasattr(run.args, 'home') else ''} tokens create"
        lines += [
            "Every request needs a token, and there is none yet. In another terminal, make one:",
            f"  for a bot:          {create} --role host --match 'telegram:*'",
            f"  for an MCP client:  {create} --role client --match person:telegram:42",
            f"  for yourself:       {create} --role operator",
        ]
    return lines


def _time_of_day(text: str) -> time:
    try:
        return time.fromisoformat(text if text[1:2] != ":" else f"0{text}").replace(tzinfo=None)
    except ValueError:
        raise argparse.ArgumentTypeError("should be a time of day, such as 03:30") from None
