"""`bulkhead audit`: who did what, where and when."""

from datetime import date

from .console import SCOPE_HELP, Commands, Run, command, count

_COLUMNS = ("time", "scope", "person", "action", "via", "facts", "refused", "person_name", "chat_name")


def register(commands: Commands) -> None:
    """Add `audit`."""
    parser = command(commands, "audit", "Show the latest writes, refusals and operator's commands.", audit)
    parser.add_argument("--scope", metavar="SELECTOR", help=SCOPE_HELP)
    parser.add_argument("--person", metavar="PLATFORM:ID")
    parser.add_argument("--action", help="such as add or forget")
    parser.add_argument("--refused", action="store_true", help="only refusals")
    parser.add_argument("--since", type=day, metavar="YYYY-MM-DD")
    parser.add_argument("--limit", type=count, default=100, help="entries to show, newest first; 0 is all")
    parser.add_argument("--offset", type=count, default=0)


def day(text: str) -> date:
    """Parse a date. It is named for argparse's message: "invalid day value"."""
    return date.fromisoformat(text)


def audit(run: Run) -> int:
    """Print one page of the audit trail."""
    args = run.args
    page = run.admin.audit(
        args.scope or None,
        person=args.person or None,
        action=args.action,
        refused=args.refused,
        since=args.since,
        limit=args.limit or None,
        offset=args.offset,
    )
    entries = [vars(entry) | {"time": run.when(entry.at)} for entry in page.entries]
    cells = [entry | {"facts": " ".join(map(str, entry["facts"]))} for entry in entries]
    run.table(
        {"entries": entries, "unreadable": page.unreadable},
        (*_COLUMNS[:-2], "name", "chat"),
        [[cell[column] for column in _COLUMNS] for cell in cells],
        *(["No entry matches. Check --action against the list without it."] if args.action and not entries else []),
        *([f"There are older entries. Next: --offset {page.next_offset}."] if page.next_offset else []),
        *(f"{name} cannot be read, so its entries are missing. Run `bulkhead doctor`." for name in page.unreadable),
        spare=("via",),
        below=[("scope", "chat")],
    )
    return int(bool(page.unreadable))
