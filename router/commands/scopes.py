"""`bulkhead scopes`: list, show, move and destroy whole stores. Nothing here shows a fact."""

from dataclasses import asdict
from typing import get_args

from rich.filesize import decimal

from ..api.operations.listing import Order
from ..api.operations.store_info import StoreInfo
from .console import SCOPE_HELP, Commands, Run, command, count, group, named

_PAGE = 50
_FIELDS = {"embeddings": "embeddings allowed", "rerank": "rerank allowed"}  # what a route allows, even if not set up


def register(commands: Commands) -> None:
    """Add `scopes` and its actions."""
    scopes = group(commands, "scopes", "List, show, move and destroy stores.")
    listing = command(scopes, "list", "List the stores, broken ones first.", list_stores)
    listing.add_argument("--search", default="", metavar="WORDS", help="only stores with these in their name or id")
    listing.add_argument("--sort", choices=get_args(Order), default="facts")
    listing.add_argument("--limit", type=count, help=f"rows to show; 0 is all (default: {_PAGE}, and all with --json)")
    listing.add_argument("--offset", type=count, default=0)
    showing = command(scopes, "show", "Show one store's counts and rules.", show)
    destroying = command(scopes, "destroy", "Erase a store and every copy of its facts.", destroy_store, asks=True)
    for parser in (showing, destroying):
        parser.add_argument("scope", metavar="SELECTOR", help=SCOPE_HELP)
    mover = command(scopes, "move", "Move a store to another id, merging it with what is there.", move, asks=True)
    mover.add_argument("old", metavar="OLD", help=SCOPE_HELP)
    mover.add_argument("new", metavar="NEW")


def list_stores(run: Run) -> int:
    """Print one page of the stores."""
    args = run.args
    limit = args.limit if args.limit is not None else 0 if run.json else _PAGE
    page = run.admin.scopes.list(search=args.search, sort=args.sort, limit=limit or None, offset=args.offset)
    footer = f"{len(page.stores)} of {page.matching} store(s); {page.facts} fact(s) in all."
    if (end := args.offset + len(page.stores)) < page.matching:
        footer += f" Next: --offset {end}."
    if page.broken:
        footer += f" {page.broken} cannot be read: run `bulkhead doctor`."
    data = {"scopes": list(map(asdict, page.stores)), "total": page.total, "facts": page.facts, "broken": page.broken}
    columns = ("label", "scope", "kind", "facts", "size", "changed", "state", "name")
    spare = [name for name in ("kind", "size", "changed") if name != args.sort]
    run.table(data, columns, (_cells(run, store) for store in page.stores), footer, spare=spare)
    return int(page.broken > 0)


def _cells(run: Run, store: StoreInfo) -> tuple[object, ...]:
    state = store.error or "promoted" * store.promoted
    changed, size = run.when(store.changed), decimal(store.bytes)
    return store.label, store.scope, store.kind, store.facts, size, changed, state, store.name


def show(run: Run) -> None:
    """Print one store's counts and rules."""
    store = run.admin.scopes.show(run.args.scope)
    worded = {"changed": run.when(store.changed), "wildcards": ", ".join(store.wildcards) or None}
    rows = [
        (_FIELDS.get(key, key.replace("_", " ")), ("no", "yes")[value] if isinstance(value, bool) else value)
        for key, value in (asdict(store) | worded).items()
        if value is not None
    ]
    run.table(asdict(store), ("field", "value"), rows)


def move(run: Run) -> int:
    """Move a store, after asking unless that only finishes an earlier move."""
    plan = run.admin.scopes.plan_move(run.args.old, run.args.new)
    if not plan.resumes:
        into = "the existing store" if plan.merges else "a new store"
        run.confirm(
            f"This moves {plan.facts} fact(s) from {plan.old} into {into} {plan.new}, and cannot be undone.",
            *(f"Warning: {warning}" for warning in plan.warnings),
        )
    moved = run.admin.scopes.move(plan)
    run.report(
        asdict(moved) | {"warnings": plan.warnings},
        f"Moved {moved.facts} fact(s)" + (f"; {moved.merged} of them were there already." if moved.merged else "."),
        *([f"{moved.forgotten} had been forgotten in the new store, and stay forgotten."] if moved.forgotten else []),
        *moved.problems,
    )
    return int(bool(moved.problems))


def destroy_store(run: Run) -> None:
    """Erase a store, after asking."""
    plan = run.admin.scopes.plan_destroy(run.args.scope)
    facts = "its" if plan.facts is None else plan.facts
    run.confirm(
        f"This erases {named(plan.scope, plan.name)} for good: {facts} fact(s) and every copy.",
        *(f"Warning: {warning}" for warning in plan.warnings),
    )
    done = run.admin.scopes.destroy(plan)
    run.report(
        asdict(done),
        f"Destroyed {done.facts} fact(s) and {done.messages} message(s); {done.retracted} shared entries retracted.",
        "The host's transcripts and earlier backups still hold what was said.",
        *(f"So may this damaged file, until you delete it: {path}" for path in done.set_aside),
        *done.left_on_server,
    )
