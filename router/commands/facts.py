"""`bulkhead facts`: add, search, list and forget the facts of one store."""

from collections.abc import Sequence
from dataclasses import asdict

from ..api.operations.fact_results import StoredFact
from ..api.operations.facts import CATEGORIES
from ..tools.replies import format_time, present
from .console import SCOPE_HELP, Commands, Run, command, group


def register(commands: Commands) -> None:
    """Add `facts` and its actions."""
    facts = group(commands, "facts", "Add, search, list and forget the facts of one store.")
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
    erasing.add_argument("fact_id")
    for parser in (adding, searching, listing, erasing):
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
    data = {"fact_id": added.id, "fact_ref": added.ref, "status": added.status}
    run.report(data, f"{messages[added.status]} fact {added.id}.")
    return int(added.status == "past_version")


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
    rows = [(fact.id, f"{fact.trust:.2f}", fact.text) for fact in facts]
    run.table({key: list(map(_as_json, facts)), "count": len(facts)}, ("id", "trust", "fact"), rows)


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
        **present(origin=fact.origin, keywords=fact.keywords, confirmations=fact.confirmations),
    }
