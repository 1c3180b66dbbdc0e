"""`bulkhead facts`: the operator's hand in one store."""

from dataclasses import asdict

from ...store.fact import CATEGORIES
from ..core.call import Call
from ..facts import deletion, edits, handles, queries
from ..facts.drafts import Draft
from ..recall import retrieval
from ..tools.replies import row
from .console import Commands, Run, command, group
from .selectors import SCOPE_HELP, scope_named


def register(commands: Commands) -> None:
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
    draft = Draft(text=run.args.text, category=run.args.category, keywords=run.args.keyword, origin="said")
    written = edits.add(_call(run, existing=False), draft)
    said = {"added": "Stored as", "exists": "Stored already as", "past_version": "Not stored: it is an earlier text of"}
    data = {"fact_id": written.fact.id, "fact_ref": written.ref, "status": written.status}
    run.report(data, f"{said[written.status]} fact {written.fact.id}.")
    return int(written.status == "past_version")


def search(run: Run) -> None:
    call = _call(run)
    _show(
        run,
        "results",
        retrieval.search(call, queries.query_for(call, run.args.query, limit=max(1, run.args.limit), min_trust=0)),
    )


def list_facts(run: Run) -> None:
    limit = None if run.args.limit is None else max(1, run.args.limit)
    _show(run, "facts", queries.listing(_call(run), offset=max(0, run.args.offset), limit=limit)[0])


def forget(run: Run) -> int:
    call = _call(run)
    target = handles.locate(call, run.args.fact_id)
    with call.reading() as store:
        fact = store.get(target.id)
        handle = target.ref or (store.ref(fact) if fact else target.id)
    if fact:
        run.confirm(f"This erases fact {fact.id}, its history and every copy: {fact.text}")
    done = deletion.forget(call, handle)
    run.report(asdict(done), f"Forgot fact {done.id}; {done.retracted} shared entries retracted.", *done.not_reached)
    return int(not done.complete)


def _call(run: Run, *, existing: bool = True) -> Call:
    return Call.of_operator(run.runtime, scope_named(run.runtime, run.args.scope, existing=existing))


def _show(run: Run, key: str, hits: list[queries.Hit]) -> None:
    rows = [(hit.fact.id, f"{hit.fact.trust:.2f}", hit.fact.text) for hit in hits]
    run.table({key: list(map(row, hits)), "count": len(hits)}, ("id", "trust", "fact"), rows)
