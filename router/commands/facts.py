"""`bulkhead facts`: list, edit and forget the facts of one store, and see why one is recalled."""

from collections.abc import Sequence
from dataclasses import asdict

from ..api.operations.fact_results import AddedFact, FactVersion, StoredFact
from ..api.operations.facts import CATEGORIES
from ..api.operations.recall_results import RecallCandidate
from ..tools.replies import format_time, present
from .console import SCOPE_HELP, Commands, Run, command, group

_DAY = "%Y-%m-%d"
_ID_HELP = "its id in `facts list`, or its fact_ref"


def register(commands: Commands) -> None:
    """Add `facts` and its actions."""
    facts = group(commands, "facts", "List, edit and forget a store's facts, and see why one is recalled.")
    adding = command(facts, "add", "Store a fact, for instance in a read-only space.", add)
    adding.add_argument("text")
    adding.add_argument("--category", choices=CATEGORIES)
    adding.add_argument("--keyword", action="append", help="may be repeated")
    searching = command(facts, "search", "Find facts.", search)
    searching.add_argument("query")
    searching.add_argument("--limit", type=int, default=10)
    listing = command(facts, "list", "List the facts, by trust.", list_facts)
    listing.add_argument("--limit", type=int)
    listing.add_argument("--offset", type=int, default=0)
    erasing = command(facts, "forget", "Erase a fact and every copy of it.", forget, asks=True)
    editing = command(facts, "edit", "Give a fact a new text. The old one stays in its history.", edit)
    tracing = command(facts, "history", "Show every text that a fact has had, and who wrote it.", history)
    for parser in (erasing, editing, tracing):
        parser.add_argument("fact_id", help=_ID_HELP)
    editing.add_argument("text")
    asking = command(facts, "why", "Show what a message would recall, and what stops the other facts.", why)
    asking.add_argument("message")
    asking.add_argument("--person", metavar="PLATFORM:ID", help='who says it, which matters for "I" and "my"')
    asking.add_argument("--context", default="", metavar="TEXT", help="the message that it replies to or follows")
    for parser in (adding, searching, listing, erasing, editing, tracing, asking):
        parser.add_argument("--scope", required=True, metavar="SELECTOR", help=SCOPE_HELP)


def add(run: Run) -> int:
    """Store a fact, and print its id."""
    args = run.args
    added = run.admin.facts.add(args.scope, args.text, category=args.category, keywords=args.keyword)
    messages = {
        "added": "Stored as",
        "exists": "Stored already as",
        "past_version": "Not stored: it is an earlier text of",
    }
    _report_write(run, added, f"{messages[added.status]} fact {added.id}.")
    return int(added.status == "past_version")


def edit(run: Run) -> None:
    """Give a fact a new text."""
    edited = run.admin.facts.edit(run.args.scope, run.args.fact_id, run.args.text)
    messages = {
        "changed": "Changed fact {}. Its old text stays in its history.",
        "resumed": "Fact {} had ended, and holds again with this text.",
        "unchanged": "Fact {} says that already.",
        "exists": "Fact {} says that already, so the one that you named is ended.",
    }
    _report_write(run, edited, messages[edited.status].format(edited.id))


def history(run: Run) -> None:
    """Print a fact's versions, oldest first."""
    found = run.admin.facts.history(run.args.scope, run.args.fact_id)
    forgotten = found.forgotten_at is not None
    data = {"fact_id": found.id, "fact_ref": found.ref, "forgotten": forgotten, "merged_into": found.merged_into}
    data |= present(forgotten_at=format_time(found.forgotten_at))
    versions = [
        {"version": each.number, "content": each.text, "recorded_at": format_time(each.recorded_at)}
        | {name: getattr(each, name) for name in ("status", "valid_from", "valid_to", "author", "author_name", "via")}
        for each in found.versions
    ]
    if found.forgotten_at is not None:
        run.report(data | {"versions": []}, f"Fact {found.id} was forgotten on {run.when(found.forgotten_at, _DAY)}.")
        return
    run.table(
        data | {"versions": versions},
        ("version", "recorded", "status", "text", "author", "name"),
        ((v.number, run.when(v.recorded_at), v.status, v.text, *_author_cells(v)) for v in found.versions),
        *([f"It was merged into fact {found.merged_into}."] if found.merged_into else []),
        below=[("author", "name")],
    )


def why(run: Run) -> None:
    """Print the facts that a message would recall, and those that it would miss."""
    args = run.args
    found = run.admin.facts.why(args.scope, args.message, person=args.person, context=args.context)
    candidates = [
        _as_json(each.fact) | {"recalled": each.recalled} | {k: v for k, v in vars(each).items() if k != "fact"}
        for each in found.candidates
    ]
    run.table(
        {"lines": found.lines, "candidates": candidates, "notes": found.notes},
        ("id", "outcome", "score", "fact", "reason", "filter", "signals"),
        map(_why_cells, found.candidates),
        f"{len(found.lines)} fact(s) would be recalled.",
        *found.notes,
        below=[("reason",), ("filter",), ("signals",)],
    )


def search(run: Run) -> None:
    """Print the facts that match."""
    _show(run, "results", run.admin.facts.search(run.args.scope, run.args.query, limit=max(1, run.args.limit)))


def list_facts(run: Run) -> None:
    """Print the facts, by trust."""
    limit = None if run.args.limit is None else max(1, run.args.limit)
    _show(run, "facts", run.admin.facts.list(run.args.scope, limit=limit, offset=max(0, run.args.offset)))


def forget(run: Run) -> int:
    """Erase a fact, after asking."""
    plan = run.admin.facts.plan_forget(run.args.scope, run.args.fact_id)
    if plan.text is not None:
        run.confirm(f"This erases fact {plan.id}, its history and every copy: {plan.text}")
    done = run.admin.facts.forget(plan)
    run.report(asdict(done), f"Forgot fact {done.id}; {done.retracted} shared entries retracted.", *done.not_reached)
    return int(not done.complete)


def _show(run: Run, key: str, facts: Sequence[StoredFact]) -> None:
    run.table(
        {key: list(map(_as_json, facts)), "count": len(facts)},
        ("id", "trust", "date", "fact", "author", "name"),
        (
            (each.id, f"{each.trust:.2f}", run.when(each.written_at, _DAY), each.text, *_author_cells(each))
            for each in facts
        ),
        *([] if facts else ["No facts."]),
        below=[("author", "name")],
    )


def _author_cells(written: StoredFact | FactVersion) -> tuple[str, str | None]:
    if not written.author:
        return f"via {written.via}", written.author_name
    return (
        f"{'edited by the operator for' if written.via == 'operator' else 'by'} {written.author}",
        written.author_name,
    )


def _why_cells(found: RecallCandidate) -> tuple[str, ...]:
    weighed = found.evidence is not None
    signals = sorted(found.signals.items(), key=lambda signal: -abs(signal[1]))
    return (
        f"{found.store}#{found.fact.id}".removeprefix("#"),
        "recalled" if found.recalled else "stopped",
        f"{found.score:.2f}",
        found.fact.text,
        f"stopped by {found.stopped_by}: {found.reason}" if found.stopped_by else "",
        f"filter: evidence {found.evidence:.2f}, needs {found.needed:.2f}; covers {found.coverage:.0%}"
        if weighed
        else "",
        "signals: " + ", ".join(f"{name} {part:.2f}" for name, part in signals if abs(part) >= 0.005),
    )


def _report_write(run: Run, written: AddedFact, message: str) -> None:
    data = {"fact_id": written.id, "fact_ref": written.ref, "status": written.status}
    run.report(
        data | present(conflicts=list(map(_as_json, written.conflicts))),
        message,
        *(f"Warning: it may conflict with fact {other.id}: {other.text}" for other in written.conflicts),
        *(["Both are recalled until you edit or forget one."] if written.conflicts else []),
    )


def _as_json(fact: StoredFact) -> dict[str, object]:
    """Return a fact as JSON data, with the same keys as the tools' replies."""
    return {
        "fact_id": fact.id,
        "fact_ref": fact.ref,
        "content": fact.text,
        "category": fact.category,
        "tags": fact.tags,
        "trust_score": fact.trust,
        "retrieval_count": fact.retrievals,
        "helpful_count": fact.helpful,
        "created_at": format_time(fact.created_at),
        "updated_at": format_time(fact.updated_at),
        "written_at": format_time(fact.written_at),
        "author": fact.author,
        "author_name": fact.author_name,
        "via": fact.via,
        **present(origin=fact.origin, keywords=fact.keywords, confirmations=fact.confirmations),
    }
