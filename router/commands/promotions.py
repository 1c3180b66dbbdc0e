"""`bulkhead promotions`: show what is published or held back and why, and overrule either."""

from collections.abc import Iterator
from dataclasses import asdict, astuple
from typing import Any

from ...scopes.errors import InputError
from ..api.operations.promotion_results import Promotion, Quote, Withdrawn
from .console import SCOPE_HELP, Commands, Run, command, group, named
from .models import add_model_options, open_with_judge

_MINUTE = "%Y-%m-%d %H:%M"
_NOTHING = "Nothing is published or waiting. Promote a chat with `bulkhead promotions allow SELECTOR`, or try --all."


def register(commands: Commands) -> None:
    """Add `promotions` and its actions."""
    actions = group(commands, "promotions", "Review and control what every chat sees.")
    listing = command(actions, "list", "List what is published, and what is held back.", list_promotions)
    which = listing.add_mutually_exclusive_group()
    which.add_argument("--all", action="store_true", help="also the facts that nobody has stated")
    which.add_argument("--pending", action="store_true", help="only the confirmed facts that you can approve")
    for parser in (
        command(actions, "allow", "Let a chat's confirmed facts reach every chat.", allow),
        command(actions, "disallow", "Stop promoting from a chat.", disallow),
    ):
        parser.add_argument("selector", metavar="SELECTOR", help=f"{SCOPE_HELP}; * stands for every group")
        parser.add_argument("--yes", "-y", action="store_true", help="accepted for scripts; it does not ask")
    filling = command(actions, "backfill", "Fill promoted chats' journals from Hermes's state.db.", fill, asks=True)
    on_one = [
        command(actions, "explain", "Show a fact's quotes, and each gate that it fails.", explain),
        approving := command(actions, "approve", "Publish facts that wait for your approval.", approve, asks=True),
        rejecting := command(actions, "reject", "Keep a fact's text out, and lower its trust.", reject, asks=True),
        editing := command(actions, "edit", "Reword a published entry. Its fact stays as it is.", edit),
        command(actions, "retract", "Take an entry out, and keep it out.", retract, asks=True),
    ]
    add_model_options(approving)
    approving.add_argument("--force", action="store_true", help="even if the chat has not confirmed them")
    rejecting.add_argument("--undo", action="store_true", help="undo a rejection, retraction or deletion by hand")
    for parser in on_one:
        many = "+" if parser is approving else None
        parser.add_argument("id", nargs=many, help="an id from `promotions list`, or with --scope a fact's number")
    editing.add_argument("text", nargs="+", help="the entry's new text")
    for parser in (listing, filling, *on_one):
        parser.add_argument("--scope", metavar="SELECTOR", help=SCOPE_HELP)


def list_promotions(run: Run) -> int:
    """Print the entries and the candidates."""
    args = run.args
    found = run.admin.promotions.list(args.scope or None, pending=args.pending, unstated=args.all)
    run.table(
        {"promotions": list(map(_as_json, found.promotions)), "alerts": found.alerts},
        ("id", "scope", "status", "text", "reason", "chat"),
        ((each.id, each.scope, each.status, each.text, each.reason, each.chat_name) for each in found.promotions),
        *(["Nothing waits for your approval."] if args.pending and not found.promotions else []),
        *([_NOTHING] if not (args.pending or found.promotions) else []),
        *found.alerts,
        below=(("scope", "chat"), ("reason",)),
    )
    return int(bool(found.alerts))


def allow(run: Run) -> None:
    """Add a chat to `promote_from`."""
    done = run.admin.promotions.allow(run.args.selector)
    chat = named(done.selector, done.chat_name)
    lines = [
        f"Allowed: {chat}",
        "What is confirmed there from now on can reach the shared memory, which every chat sees.",
    ]
    run.report(
        asdict(done),
        *(lines if done.changed else [f"Allowed already: {chat}"]),
        *(f"Warning: {warning}" for warning in done.warnings),
    )


def disallow(run: Run) -> None:
    """Take a chat out of `promote_from`."""
    done = run.admin.promotions.disallow(run.args.selector)
    chat = named(done.selector, done.chat_name)
    lines = [f"Disallowed: {chat}", "Its entries stay until the next nightly run. `bulkhead nightly` does it now."]
    run.report(
        asdict(done),
        *(lines if done.changed else [f"Not listed, so nothing was changed: {chat}"]),
        *(f"Warning: {warning}" for warning in done.warnings),
    )


def explain(run: Run) -> None:
    """Print a fact's status, the gates that it fails, and its quotes."""
    found = run.admin.promotions.explain(run.args.id, scope=run.args.scope)
    fact, days = found.promotion, list(map(str, found.rests_on_days))
    quotes = [asdict(quote) | {"at": run.when(quote.at, _MINUTE)} for quote in found.quotes]
    run.report(
        _as_json(fact) | {"missing": list(map(asdict, found.missing)), "quotes": quotes, "rests_on_days": days},
        f"{fact.id} in {named(fact.scope, fact.chat_name)}: {fact.text}",
        f"Status: {fact.status}. Score {fact.score:.2f}. Days: {fact.days}. Authors: {fact.authors}.",
        *([f"Its entry rests on what was said on {', '.join(days)}."] if days else []),
        *(f"Held by {hold.gate}: {hold.reason}." for hold in found.missing),
        *(_quote_line(run, quote) for quote in found.quotes),
    )


def approve(run: Run) -> int:
    """Publish facts. The refusal of a single id is an error; those of several are listed."""
    args = run.args
    done = open_with_judge(run).promotions.approve(*args.id, scope=args.scope, force=args.force)
    single, rows = len(set(args.id)) == 1, list(map(_as_json, done.approved))
    if single and done.refused:
        raise InputError(done.refused[0].code, done.refused[0].message)
    run.report(
        rows[0] if single else {"approved": rows, "refused": {each.id: each.message for each in done.refused}},
        *(
            f"Published in {run.title(row['target'])}{' (it is personal)' * row['personal']}: {row['text']}"
            for row in rows
        ),
        *(f"{each.id}: {each.message}" for each in done.refused),
    )
    return int(bool(done.refused))


def reject(run: Run) -> int:
    """Reject a fact, or with --undo take that back."""
    if run.args.undo:
        undone = run.admin.promotions.undo(run.args.id, scope=run.args.scope)
        run.report({"undone": undone}, "It may be promoted again." if undone else "It was not blocked.")
        return int(not undone)
    done = run.admin.promotions.reject(run.args.id, scope=run.args.scope)
    message = "Rejected. `promotions reject --undo` takes that back."
    run.report({"rejected": True, **asdict(done)}, message, *_entry_lines(done))
    return 0


def edit(run: Run) -> None:
    """Reword an entry."""
    line = run.admin.promotions.edit(run.args.id, " ".join(run.args.text), scope=run.args.scope)
    run.report({"text": line}, f"The entry now reads: {line}")


def retract(run: Run) -> None:
    """Take an entry out, after asking."""
    plan = run.admin.promotions.plan_retract(run.args.id, scope=run.args.scope)
    run.confirm(f"This takes an entry out of {run.title(plan.target)}, and keeps it out: {plan.text}")
    done = run.admin.promotions.retract(plan)
    run.report(asdict(done), *_entry_lines(done))


def fill(run: Run) -> None:
    """Fill journals, and print the counts for each store."""
    stores = run.admin.promotions.backfill(run.args.scope or None)
    run.table({"stores": list(map(asdict, stores))}, ("scope", "added", "known", "left out"), map(astuple, stores))


def _as_json(promotion: Promotion) -> dict[str, Any]:
    """Return a promotion as JSON data. An entry in a listing has no figures, so their keys are left out."""
    return {key: value for key, value in asdict(promotion).items() if value is not None or key == "target"}


def _quote_line(run: Run, quote: Quote) -> str:
    how = {"stated": "stated, by the rules", "near_miss": "near miss"}.get(quote.kind)
    notes = "; ".join(
        filter(None, [how or f"reported by the {quote.decided_by}", quote.judge and f"judge: {quote.judge}"])
    )
    return f"  {run.when(quote.at, _MINUTE)} {quote.author} {quote.stance}: {quote.text} ({notes})"


def _entry_lines(done: Withdrawn) -> Iterator[str]:
    if done.removed:
        yield "Its entry was taken out."
    if done.lost:
        yield "Its entry had been deleted or reworded by hand. A reworded copy may remain."
