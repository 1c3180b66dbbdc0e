"""`bulkhead scopes`: the stores as wholes. Nothing here shows a fact."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from rich.filesize import decimal

from ...scopes.errors import InputError, StoreError
from ...scopes.scope import Grant, Scope
from ...scopes.selector import format_selector
from ..admin import inventory, moves, repair
from ..admin.inventory import Row
from ..admin.lock import operations_lock
from ..core import audit, pending_moves
from ..facts.store_deletion import destroy
from .console import Commands, Run, command, count, group
from .selectors import SCOPE_HELP, no_such_store, readable, scope_named

_ORDERS: dict[str, Callable[[Row], Any]] = {
    "facts": lambda row: -(row.facts or 0),
    "size": lambda row: -row.bytes,
    "changed": lambda row: -row.changed,
    "scope": lambda row: row.scope or "",
}
_PAGE = 50
_FIELDS = {"embeddings": "embeddings allowed", "rerank": "rerank allowed"}  # a route's leave, whether or not set up


def register(commands: Commands) -> None:
    scopes = group(commands, "scopes", "List, show, move and destroy stores.")
    listing = command(scopes, "list", "List the stores, broken ones first.", list_stores)
    listing.add_argument("--sort", choices=_ORDERS, default="facts")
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
    args, order = run.args, _ORDERS[run.args.sort]
    rows = inventory.rows(run.runtime, run.runtime.catalog.names())
    rows.sort(key=lambda row: (not row.error, order(row), row.scope or ""))
    limit = args.limit if args.limit is not None else 0 if run.json else _PAGE
    page = rows[args.offset :][: limit or None]
    facts, broken = sum(row.facts or 0 for row in rows), sum(bool(row.error) for row in rows)
    footer = f"{len(page)} of {len(rows)} store(s); {facts} fact(s) in all."
    if args.offset + len(page) < len(rows):
        footer += f" Next: --offset {args.offset + len(page)}."
    if broken:
        footer += f" {broken} cannot be read: run `bulkhead doctor`."
    cells = [
        (r.label, r.scope, r.kind, r.facts, decimal(r.bytes), run.when(r.changed), r.error or "promoted" * r.promoted)
        for r in page
    ]
    data = {"scopes": list(map(asdict, page)), "total": len(rows), "facts": facts, "broken": broken}
    run.table(data, ("label", "scope", "kind", "facts", "size", "changed", "state"), cells, footer)
    return int(broken > 0)


def show(run: Run) -> None:
    data = inventory.details(run.runtime, scope_named(run.runtime, run.args.scope, existing=True))
    shown = data | {"changed": run.when(float(str(data["changed"])))}
    rows = [
        (_FIELDS.get(key, key.replace("_", " ")), ("no", "yes")[value] if isinstance(value, bool) else value)
        for key, value in shown.items()
        if value is not None
    ]
    run.table(data, ("field", "value"), rows)


def move(run: Run) -> int:
    runtime = run.runtime
    old, new = scope_named(runtime, run.args.old), scope_named(runtime, run.args.new)
    if new.platform == old.platform and new.workspace is None and not runtime.catalog.exists(new):
        new = replace(new, workspace=old.workspace)
    if name := runtime.catalog.name(old):
        summary, merges = runtime.catalog.summary(name), runtime.catalog.exists(new)
        cautions = moves.cautions(runtime.settings, old, summary.audience, new, merges=merges)
        if staying := sum(_is_part_of(each.scope, old) for each in readable(runtime)):
            cautions.append(f"{staying} store(s) of that chat's threads or members stay behind. Move each by itself.")
        into = "the existing store" if merges else "a new store"
        run.confirm(
            f"This moves {summary.facts} fact(s) from {format_selector(old)} into {into} {format_selector(new)}, "
            "and cannot be undone.",
            *(f"Warning: {caution}" for caution in cautions),
        )
    elif any((each.old, each.new) == (old, new) for each in pending_moves.pending(runtime)):
        cautions = []
    else:
        raise no_such_store(old)
    moved = moves.move(runtime, old, new)
    run.report(
        asdict(moved) | {"warnings": cautions},
        f"Moved {moved.facts} fact(s)" + (f"; {moved.merged} of them were there already." if moved.merged else "."),
        *([f"{moved.forgotten} had been forgotten in the new store, and stay forgotten."] if moved.forgotten else []),
        *moved.problems,
    )
    return int(bool(moved.problems))


def _is_part_of(scope: Scope, chat: Scope) -> bool:
    there = (scope.platform, scope.workspace, scope.chat) == (chat.platform, chat.workspace, chat.chat)
    return there and chat.kind == "chat" and scope != chat


def destroy_store(run: Run) -> None:
    runtime, scope = run.runtime, _even_if_broken(run, run.args.scope)
    keys = runtime.catalog.source.load()
    name = keys.name(scope) if keys else ""
    path = runtime.catalog.path(name)
    if not (keys and (path.exists() or runtime.catalog.set_aside(name) or name in repair.known_scopes(runtime))):
        raise no_such_store(scope)
    facts = inventory.rows(runtime, [name])[0].facts
    run.confirm(
        f"This erases {format_selector(scope)} for good: {'its' if facts is None else facts} fact(s) and every copy."
    )
    with operations_lock(runtime):
        if any(scope in (each.old, each.new) for each in pending_moves.pending(runtime)):
            raise InputError("busy", "A move of that store is unfinished. Run `bulkhead doctor --fix` first.")
        if path.exists():
            repair.set_aside(runtime, path, scope)  # only if it is damaged
        with runtime.catalog.write(Grant(scope, write=True)):
            pass  # without a file, the erasure would not be logged, and a restore would undo it
        done = destroy(runtime, scope)
    audit.note_event(runtime, "destroy", scope=scope)
    kept = list(map(str, runtime.catalog.set_aside(name)))
    retracted = done.propagated.retraction.removed
    run.report(
        {"facts": done.facts, "messages": done.messages, "retracted": retracted, "set_aside": kept},
        f"Destroyed {done.facts} fact(s) and {done.messages} message(s); {retracted} shared entries retracted.",
        "The host's transcripts and earlier backups still hold what was said.",
        *(f"So may this damaged file, until you delete it: {path}" for path in kept),
    )


def _even_if_broken(run: Run, text: str) -> Scope:
    try:
        return scope_named(run.runtime, text)
    except (StoreError, InputError):
        found = [scope for name, scope in repair.known_scopes(run.runtime).items() if name.startswith(text)]
        if len(found) != 1:
            raise
        return found[0]
