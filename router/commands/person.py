"""`bulkhead person`: one person's data across all scopes."""

import json
from dataclasses import asdict

from ...scopes.caller import Person
from ...scopes.scope import Scope
from ...scopes.selector import format_selector
from ..core import audit
from ..people import about, erasure, links
from .console import Commands, Run, UsageError, command, group
from .selectors import person_named


def register(commands: Commands) -> None:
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
    data = about.export(run.runtime, person_named(run.runtime, run.args.person))
    print(json.dumps(data, default=str, indent=1))
    return int(data["unreadable_stores"] > 0)


def erase(run: Run) -> int:
    person = person_named(run.runtime, run.args.person)
    stores = sum(run.runtime.catalog.exists(scope) for scope in erasure.scopes_of(run.runtime, person))
    run.confirm(f"This erases all that {_spell(person)} wrote, in {stores} store(s), for good.")
    receipt = erasure.erase_person(run.runtime, person)
    run.report(asdict(receipt) | {"note": receipt.summary()}, receipt.summary())
    return int(receipt.unreached > 0)


def link(run: Run) -> None:
    accounts = {person_named(run.runtime, text) for text in (run.args.person, *run.args.others)}
    if len(accounts) < 2:
        raise UsageError("Name at least two different accounts.")
    with run.runtime.registry.write() as registry:
        linked = list(map(_spell, links.link(registry, accounts)))
    audit.note_event(run.runtime, "link")
    run.report({"linked": linked}, f"These accounts now read each other's private stores: {', '.join(linked)}")


def unlink(run: Run) -> None:
    person = person_named(run.runtime, run.args.person)
    with run.runtime.registry.write() as registry:
        others = links.unlink(registry, person)
    audit.note_event(run.runtime, "unlink")
    run.report({"unlinked": others}, f"{_spell(person)} was unlinked from {others} account(s).")


def _spell(person: Person) -> str:
    return format_selector(Scope.private(person)).removeprefix("person:")
