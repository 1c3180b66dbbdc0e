"""`bulkhead audit`: who did what, where and when."""

import heapq
from datetime import date
from typing import Any

from ...scopes.scope import Scope
from ...scopes.selector import format_selector
from ..admin import inventory
from ..core.audit import AuditEntry
from .console import Commands, Run, command, count
from .selectors import SCOPE_HELP, person_named, scope_named

_COLUMNS = ("time", "scope", "person", "action", "via", "facts", "refused")


def register(commands: Commands) -> None:
    parser = command(commands, "audit", "Show the latest writes, refusals and operator's commands.", audit)
    parser.add_argument("--scope", metavar="SELECTOR", help=SCOPE_HELP)
    parser.add_argument("--person", metavar="PLATFORM:ID")
    parser.add_argument("--action", help="such as add or forget")
    parser.add_argument("--refused", action="store_true", help="only refusals")
    parser.add_argument("--since", type=day, metavar="YYYY-MM-DD")
    parser.add_argument("--limit", type=count, default=100, help="entries to show, newest first; 0 is all")
    parser.add_argument("--offset", type=count, default=0)


def day(text: str) -> date:
    """Named for argparse's message: "invalid day value"."""
    return date.fromisoformat(text)


def audit(run: Run) -> int:
    runtime, args = run.runtime, run.args
    scope = scope_named(runtime, args.scope) if args.scope else None
    person = person_named(runtime, args.person) if args.person else None
    unreadable: list[str] = []
    wanted = (
        (entry.at, position, entry)
        for position, entry in enumerate(inventory.audit_trail(runtime, scope, unreadable))
        if person in (None, entry.person)
        and args.action in (None, entry.action)
        and (entry.refused or not args.refused)
        and (args.since is None or runtime.day(entry.at) >= args.since)
    )
    end = args.offset + args.limit if args.limit else None
    newest = heapq.nlargest(end + 1, wanted) if end else sorted(wanted, reverse=True)
    entries = [_shown(run, entry) for _, _, entry in newest[args.offset : end]]
    cells = [entry | {"facts": " ".join(map(str, entry["facts"]))} for entry in entries]
    run.table(
        {"entries": entries, "unreadable": unreadable},
        _COLUMNS,
        [[cell[column] for column in _COLUMNS] for cell in cells],
        *([f"There are older entries. Next: --offset {end}."] if end and len(newest) > end else []),
        *(f"{name} cannot be read, so its entries are missing. Run `bulkhead doctor`." for name in unreadable),
    )
    return int(bool(unreadable))


def _shown(run: Run, entry: AuditEntry) -> dict[str, Any]:
    return vars(entry) | {
        "time": run.when(entry.at),
        "scope": entry.scope and format_selector(entry.scope),
        "person": entry.person and format_selector(Scope.private(entry.person)).removeprefix("person:"),
    }
