"""`bulkhead person`: one person's data across all scopes."""

import json
from dataclasses import asdict

from .console import Commands, Run, command, group


def register(commands: Commands) -> None:
    """Add `person` and its actions."""
    person = group(commands, "person", "Export, erase, link and unlink a person.")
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
