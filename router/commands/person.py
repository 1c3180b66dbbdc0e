"""`bulkhead person`: one person's data across all scopes."""

import json
from dataclasses import asdict

from .console import Commands, Run, command, count, group

_PAGE = 50


def register(commands: Commands) -> None:
    """Add `person` and its actions."""
    person = group(commands, "person", "List people, and export, erase, link or unlink one.")
    listing = command(person, "list", "List the people whose data is kept.", list_people)
    listing.add_argument("--search", default="", metavar="TEXT", help="a part of a name or an id")
    listing.add_argument("--limit", type=count, help=f"rows to show; 0 is all (default: {_PAGE}, and all with --json)")
    listing.add_argument("--offset", type=count, default=0)
    linking = command(person, "link", "Let one person's accounts read each other's private stores.", link)
    for parser in (
        command(person, "export", "Print all that the person wrote, as JSON.", export),
        command(person, "erase", "Erase all that the person wrote, in every scope.", erase, asks=True),
        command(person, "unlink", "Take an account out of its link.", unlink),
        linking,
    ):
        parser.add_argument("person", metavar="PLATFORM:ID")
    linking.add_argument("others", nargs="+", metavar="PLATFORM:ID")
    linking.add_argument("--yes", "-y", action="store_true", help="accepted for scripts; link does not ask")


def list_people(run: Run) -> int:
    """Print one page of the people."""
    args = run.args
    limit = args.limit if args.limit is not None else 0 if run.json else _PAGE
    page = run.admin.people.list(search=args.search, limit=limit or None, offset=args.offset)
    end = args.offset + len(page.people)
    run.table(
        asdict(page),
        ("person", "stores", "name"),
        ((each.id, each.stores, each.name) for each in page.people),
        f"{len(page.people)} of {page.total} people." + f" Next: --offset {end}." * (end < page.total),
        *(f"{name} cannot be read, so its members may be missing. Run `bulkhead doctor`." for name in page.unreadable),
    )
    return int(bool(page.unreadable))


def export(run: Run) -> int:
    """Print all that the person wrote, as JSON."""
    found = run.admin.people.export(run.args.person)
    print(json.dumps(found.document, default=str, indent=1))
    return int(not found.complete)


def erase(run: Run) -> int:
    """Erase the person, after asking, and print the receipt."""
    plan = run.admin.people.plan_erase(run.args.person)
    run.confirm(f"Erasing all that {plan.person} wrote. {plan.preview.summary()}")
    receipt = run.admin.people.erase(plan)
    run.report(asdict(receipt) | {"note": receipt.summary()}, receipt.summary())
    return int(receipt.unreached > 0)


def link(run: Run) -> None:
    """Link accounts, and print all that are in the link."""
    linked = run.admin.people.link(run.args.person, *run.args.others).accounts
    run.report({"linked": linked}, f"These accounts now read each other's private stores: {', '.join(linked)}")


def unlink(run: Run) -> None:
    """Take an account out of its link."""
    done = run.admin.people.unlink(run.args.person)
    run.report({"unlinked": done.others}, f"{done.person} was unlinked from {done.others} account(s).")
