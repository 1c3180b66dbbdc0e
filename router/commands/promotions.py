"""`bulkhead promotions`: what is published and what is held back, why, and the operator's say in it."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import datetime
from functools import cache
from typing import Any

from ...promotion import ledger
from ...promotion.confirm.candidates import FORCE_OPENS, Candidate, Hold, short_id, survey
from ...promotion.confirm.support import grounds_of
from ...promotion.context import label
from ...promotion.nightly.checks import readable_stores
from ...promotion.nightly.lock import alone
from ...promotion.publish import overrides
from ...promotion.publish.planner import Board, Decision, place, plan
from ...promotion.publish.retraction import Retraction
from ...promotion.publish.writer import publish, readable_files
from ...promotion.report import Report
from ...scopes.errors import InputError
from ...scopes.scope import Grant, Scope
from ...scopes.selector import spell
from ...store.journal import JOURNAL
from ...store.store import id_in
from ..admin.backfill import backfill
from ..admin.nightly import judge_of, vetting_of
from ..core import audit
from ..core.runtime import Site
from .capture import add_model_options
from .console import Commands, Run, command, group
from .fact_ids import fact_named, store_name
from .nightly import judging_site
from .selectors import SCOPE_HELP, scope_named

_MOST_QUOTES = 20


def register(commands: Commands) -> None:
    actions = group(commands, "promotions", "See and steer what reaches MEMORY.md.")
    listing = command(actions, "list", "List what is published, and what is held back.", list_promotions)
    which = listing.add_mutually_exclusive_group()
    which.add_argument("--all", action="store_true", help="also the facts that nobody has stated")
    which.add_argument("--pending", action="store_true", help="only the confirmed facts that you can approve")
    filling = command(actions, "backfill", "Fill promoted chats' journals from Hermes's state.db.", fill, asks=True)
    on_one = [
        command(actions, "explain", "Show a fact's quotes, and each gate that it fails.", explain),
        approving := command(actions, "approve", "Publish facts that wait for your approval.", approve, asks=True),
        rejecting := command(actions, "reject", "Keep a fact's text out, and lower its trust.", reject, asks=True),
        command(actions, "retract", "Take an entry out, and keep it out.", retract, asks=True),
    ]
    add_model_options(approving)
    approving.add_argument("--force", action="store_true", help="even if the chat has not confirmed them")
    rejecting.add_argument("--undo", action="store_true", help="undo a rejection, retraction or deletion by hand")
    for parser in on_one:
        many = "+" if parser is approving else None
        parser.add_argument("id", nargs=many, help="an id from `promotions list`, or with --scope a fact's number")
    for parser in (listing, filling, *on_one):
        parser.add_argument("--scope", metavar="SELECTOR", help=SCOPE_HELP)


def list_promotions(run: Run) -> int:
    site, shared, vetting = run.site, run.site.shared, vetting_of(run.site)
    only = scope_named(site, run.args.scope, existing=True) if run.args.scope else None
    board, report = Board.read(shared, readable_files(shared)), Report(site.day())
    candidates: list[Candidate] = []
    stores = readable_stores(shared)
    if broken := len(site.catalog.names()) - len(stores):
        report.alert("unreadable", f"Stores that cannot be opened: {broken}. Run `bulkhead doctor`.")
    for store in stores:
        if shared.targets(store.scope, store.audience):
            with report.surviving(f"Store {label(store.name)}"):
                candidates += survey(shared, vetting, store, save=False)
    decisions = (each for each in plan(shared, board, candidates) if run.args.all or each.candidate.evidence)
    rows = [*_published(site, board), *map(_row, decisions)]
    if run.args.pending:
        pending = {"review", "personal"} if shared.settings.personal == "ask" else {"review"}
        rows = [row for row in rows if row["status"] in pending]
    rows = [row for row in rows if only is None or row["scope"] == spell(only)]
    columns, alerts = ("id", "scope", "status", "text", "reason"), [alert.message for alert in report.alerts]
    notes = ["Nothing waits for your approval."] if run.args.pending and not rows else []
    cells = ([row[column] for column in columns] for row in rows)
    run.table({"promotions": rows, "alerts": alerts}, columns, cells, *notes, *alerts)
    return int(bool(alerts))


def explain(run: Run) -> None:
    site, shared = run.site, run.site.shared
    scope, ref = fact_named(site, run.args.id, run.args.scope)
    candidate = _among(_survey(site, scope, save=False), ref)
    board = Board.read(shared, readable_files(shared))
    if entry := board.sources.get((candidate.store.scope, candidate.ref)):
        row, holds = _row(Decision(candidate, "join", entry)) | {"status": _state(board, entry)}, []
    else:
        [decision] = plan(shared, board, [candidate])
        row, holds = _row(decision), list(candidate.holds()) or list(filter(None, [decision.hold]))
    with site.catalog.read(Grant(candidate.store.scope)) as store:
        said = [(each, store.records(JOURNAL).get(each.message)) for each in candidate.evidence[-_MOST_QUOTES:]]
        days = sorted({str(day) for ground in grounds_of(store, candidate.ref) for day in ground.days}) if entry else []
    quotes = [
        {
            "at": f"{datetime.fromtimestamp(each.at, site.host.timezone):%Y-%m-%d %H:%M}",
            "author": message.by.author_name or message.by.author_id or "unknown",
            "stance": "denies" if each.denies else "nearly says" if each.kind == "near_miss" else "supports",
            "kind": each.kind,
            "decided_by": each.decided_by,
            "judge": {None: None, True: "upheld", False: "refused"}[each.upheld],
            "text": message.text,
        }
        for each, message in said
        if message
    ]
    run.report(
        row | {"missing": list(map(asdict, holds)), "quotes": quotes, "rests_on_days": days},
        f"{row['id']} in {row['scope']}: {row['text']}",
        f"Status: {row['status']}. Score {row['score']:.2f}. Days: {row['days']}. Authors: {row['authors']}.",
        *([f"Its entry rests on what was said on {', '.join(days)}."] if days else []),
        *(f"Held by {hold.gate}: {hold.reason}." for hold in holds),
        *map(_quoted, quotes),
    )


def _quoted(quote: dict[str, Any]) -> str:
    how = {"stated": "stated, by the rules", "near_miss": "near miss"}.get(quote["kind"])
    notes = [how or f"reported by the {quote['decided_by']}", quote["judge"] and f"judge: {quote['judge']}"]
    return f"  {quote['at']} {quote['author']} {quote['stance']}: {quote['text']} ({'; '.join(filter(None, notes))})"


def approve(run: Run) -> int:
    site, report = judging_site(run), Report(run.site.day())
    named = {text: fact_named(site, text, run.args.scope) for text in run.args.id}
    surveyed, judge = cache(lambda scope: _survey(site, scope, save=True)), judge_of(site, report)
    rows, errors = [], {}
    with alone(site.shared):
        for text, (scope, ref) in named.items():
            try:
                candidate = replace(_among(surveyed(scope), ref), approval="forced" if run.args.force else "approved")
                rows.append(_publish(site, judge.review(site.shared, candidate, report) if judge else candidate))
            except InputError as error:
                if len(named) == 1:
                    raise
                errors[text] = str(error)
    run.report(
        rows[0] if len(named) == 1 else {"approved": rows, "refused": errors},
        *(f"Published in {row['target']}{' (it is personal)' * row['personal']}: {row['text']}" for row in rows),
        *(f"{text}: {error}" for text, error in errors.items()),
    )
    return int(bool(errors))


def _publish(site: Site, candidate: Candidate) -> dict[str, Any]:
    shared = site.shared
    board = Board.read(shared, readable_files(shared))
    decision = place(shared, board, candidate)
    if decision.entry or (candidate.store.scope, candidate.ref) in board.sources:
        decision = publish(shared, candidate)
    if hold := decision.hold:
        remedy = "--force publishes it anyway" if hold.gate in FORCE_OPENS else "See `bulkhead promotions explain`"
        raise InputError("held", f"Not approved: {_reason(hold, candidate)}. {remedy}.", gate=hold.gate)
    audit.note_event(site, "force" if candidate.approval == "forced" else "approve", scope=candidate.store.scope)
    return _row(decision) | {"status": "published"}


def reject(run: Run) -> int:
    site, (scope, ref) = run.site, fact_named(run.site, run.args.id, run.args.scope)
    if run.args.undo:
        undone = overrides.allow(site.shared, scope, ref)
        audit.note_event(site, "allow", scope=scope)
        run.report({"undone": undone}, "It may be promoted again." if undone else "It was not barred.")
        return int(not undone)
    done = overrides.reject(site.shared, scope, ref)
    audit.note_event(site, "reject", scope=scope)
    run.report(
        {"rejected": True, **asdict(done)}, "Rejected. `promotions reject --undo` takes that back.", *_told(done)
    )
    return 0


def retract(run: Run) -> None:
    site, (scope, ref) = run.site, fact_named(run.site, run.args.id, run.args.scope)
    if entry := overrides.entry_of(site.shared, scope, ref):
        run.confirm(f"This takes an entry out of {entry.target}, and keeps it out: {entry.line}")
    done = overrides.retract(site.shared, scope, ref)
    audit.note_event(site, "retract", scope=scope)
    run.report(asdict(done), *_told(done))


def fill(run: Run) -> None:
    site = run.site
    scopes = [scope_named(site, run.args.scope)] if run.args.scope else _promoted(site)
    if not scopes:
        raise InputError("not_promoted", "No store is promoted. Add one to chat_stores.promote_from.")
    rows = [{"scope": spell(scope), **backfill(site, scope)} for scope in scopes]
    run.table({"stores": rows}, ("scope", "added", "known", "left out"), (list(row.values()) for row in rows))


def _promoted(site: Site) -> list[Scope]:
    """The promoted stores, and those that are named exactly but have no file yet."""
    shared, stores = site.shared, readable_stores(site.shared)
    selectors = [selector for listing in shared.settings.promote_from for selector in listing.match]
    unborn = (s.scope() for s in selectors if s.is_exact and not any(s.selects(t.scope, t.audience) for t in stores))
    return list(dict.fromkeys([*(t.scope for t in stores if shared.targets(t.scope, t.audience)), *unborn]))


def _survey(site: Site, scope: Scope, *, save: bool) -> list[Candidate]:
    store = site.catalog.tally(store_name(site, scope))
    if not site.shared.targets(scope, store.audience):
        raise InputError("not_promoted", "That store is not in chat_stores.promote_from, so nothing leaves it.")
    return survey(site.shared, vetting_of(site), store, save=save)


def _among(candidates: list[Candidate], ref: str) -> Candidate:
    for candidate in candidates:
        if candidate.ref == ref:
            return candidate
    raise InputError("not_found", "That fact has changed or ended. See `bulkhead promotions list`.")


def _published(site: Site, board: Board) -> Iterator[dict[str, Any]]:
    for (scope, ref), entry in board.sources.items():
        names = {"id": short_id(store_name(site, scope), ref), "scope": spell(scope), "fact_id": id_in(ref)}
        yield names | {"status": _state(board, entry), "target": entry.target, "text": entry.line, "reason": ""}


def _state(board: Board, entry: ledger.Entry) -> str:
    file = board.files.get(entry.target)
    return "unreadable" if file is None else "published" if entry.found_in(file) else "deleted"


def _row(decision: Decision) -> dict[str, Any]:
    candidate = decision.candidate
    return {
        "id": candidate.id,
        "scope": spell(candidate.store.scope),
        "fact_id": candidate.fact.id,
        "status": decision.hold.gate if decision.hold else "ready",
        "target": candidate.target,
        "text": candidate.body,
        "reason": _reason(decision.hold, candidate) if decision.hold else "",
        "personal": candidate.subjects is not None,
        "score": candidate.score,
        **asdict(candidate.support),
    }


def _reason(hold: Hold, candidate: Candidate) -> str:
    """Whoever reads it may go on to force the fact through, and should know what it is."""
    subjects = candidate.subjects if hold.gate in FORCE_OPENS else None
    return f"{hold.reason}; {subjects.description}" if subjects else hold.reason


def _told(done: Retraction) -> Iterator[str]:
    if done.removed:
        yield "Its entry was taken out."
    if done.lost:
        yield "Its entry had been deleted or reworded by hand. A reworded copy may remain."
