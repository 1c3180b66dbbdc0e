"""`bulkhead capture`: capture the pending messages of idle scopes. It prints only counts."""

import json

from .console import SCOPE_HELP, Commands, Run, command, count
from .models import add_model_options, open_with_model


def register(commands: Commands) -> None:
    """Add `capture`."""
    parser = command(commands, "capture", "Capture what is pending in the scopes that went quiet.", capture)
    parser.add_argument("--scope", metavar="SELECTOR", help=f"only this store: {SCOPE_HELP}")
    parser.add_argument(
        "--idle", type=count, default=10, metavar="MINUTES", help="how long a chat must have been idle (default: 10)"
    )
    parser.add_argument("--retry", action="store_true", help="also take what was set aside, quiet or not")
    parser.add_argument("--cron", action="store_true", help="stay silent unless something needs the operator")
    add_model_options(parser)


def capture(run: Run) -> int:
    """Capture, and print the counts and alerts."""
    args = run.args
    done = open_with_model(run).capture(args.scope or None, idle_minutes=args.idle, retry=args.retry)
    if args.cron and done.quiet:
        print(json.dumps({"wakeAgent": False}))
        return 0
    shown = ", ".join(f"{name.replace('_', ' ')} {number}" for name, number in done.counts.items() if number)
    run.report({**done.counts, "alerts": done.alerts}, f"Capture: {shown or 'nothing to do'}.", *done.alerts)
    return int(bool(done.alerts) and not args.cron)
