"""`bulkhead promotions`: what is published and what is held back, why, and the operator's say in it."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import datetime
from functools import cache
from typing import Any

from ...promotion import ledger
from ...promotion.confirm.candidates import FORCE_OPENS, Candidate, Hold, short_id, survey
from ...promotion.confirm.support import grounds_of
from ...promotion.nightly.checks import readable_stores
from ...promotion.nightly.lock import nightly_lock
from ...promotion.policy import label
from ...promotion.publish import overrides
from ...promotion.publish.planner import Decision, PublishedState, place, plan
from ...promotion.publish.retraction import Retraction
from ...promotion.publish.writer import publish, readable_files
from ...promotion.report import Report
from ...scopes.errors import InputError
from ...scopes.scope import Grant, Scope
from ...scopes.selector import format_selector
from ...store.journal import JOURNAL
from ...store.store import id_in
from ..admin.backfill import backfill
from ..admin.nightly import judge_of, promotion_checks
from ..core import audit
from ..core.runtime import Runtime
from .capture import add_model_options
from .console import Commands, Run, command, group
from .fact_ids import fact_named, store_name
from .nightly import judging_runtime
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
    runtime, shared, checks = run.runtime, run.runtime.promotion, promotion_checks(run.runtime)
    only = scope_named(runtime, run.args.scope, existing=True) if run.args.scope else None
    state, report = PublishedState.read(shared, readable_files(shared)), Report(runtime.day())
    candidates: list[Candidate] = []
    stores = readable_stores(shared)
    if broken := len(runtime.catalog.names()) - len(stores):
        report.alert("unreadable", f"Stores that cannot be opened: {broken}. Run `bulkhead doctor`.")
    for store in stores:
        if shared.targets(store.scope, store.audience):
            with report.alert_on_error(f"Store {label(store.name)}"):
                candidates += survey(shared, checks, store, save=False)
    decisions = (each for each in plan(shared, state, candidates) if run.args.all or each.candidate.evidence)
    rows = [*_published(runtime, state), *map(_row, decisions)]
    if run.args.pending:
        pending = {"review", "personal"} if shared.settings.personal == "ask" else {"review"}
        rows = [row for row in rows if row["status"] in pending]
    rows = [row for row in rows if only is None or row["scope"] == format_selector(only)]
    columns, alerts = ("id", "scope", "status", "text", "reason"), [alert.message for alert in report.alerts]
    notes = ["Nothing waits for your approval."] if run.args.pending and not rows else []
    cells = ([row[column] for column in columns] for row in rows)
    run.table({"promotions": rows, "alerts": alerts}, columns, cells, *notes, *alerts)
    return int(bool(alerts))


def explain(run: Run) -> None:
    runtime, shared = run.runtime, run.runtime.promotion
    scope, ref = fact_named(runtime, run.args.id, run.args.scope)
    candidate = _among(_survey(runtime, scope, save=False), ref)
    state = PublishedState.read(shared, readable_files(shared))
    if entry := state.sources.get((candidate.store.scope, candidate.ref)):
        row, holds = _row(Decision(candidate, "join", entry)) | {"status": _state(state, entry)}, []
    else:
        [decision] = plan(shared, state, [candidate])
        row, holds = _row(decision), list(candidate.holds()) or list(filter(None, [decision.hold]))
    with runtime.catalog.read(Grant(candidate.store.scope)) as store:
        said = [(each, store.records(JOURNAL).get(each.message)) for each in candidate.evidence[-_MOST_QUOTES:]]
        days = sorted({str(day) for ground in grounds_of(store, candidate.ref) for day in ground.days}) if entry else []
    quotes = [
        {
            "at": f"{datetime.fromtimestamp(each.at, runtime.host.timezone):%Y-%m-%d %H:%M}",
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
    runtime, report = judging_runtime(run), Report(run.runtime.day())
    named = {text: fact_named(runtime, text, run.args.scope) for text in run.args.id}
    surveyed, judge = cache(lambda scope: _survey(runtime, scope, save=True)), judge_of(runtime, report)
    rows, errors = [], {}
    with nightly_lock(runtime.promotion):
        for text, (scope, ref) in named.items():
            try:
                candidate = replace(_among(surveyed(scope), ref), approval="forced" if run.args.force else "approved")
                rows.append(
                    _publish(runtime, judge.review(runtime.promotion, candidate, report) if judge else candidate)
                )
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


def _publish(runtime: Runtime, candidate: Candidate) -> dict[str, Any]:
    shared = runtime.promotion
    state = PublishedState.read(shared, readable_files(shared))
    decision = place(shared, state, candidate)
    if decision.entry or (candidate.store.scope, candidate.ref) in state.sources:
        decision = publish(shared, candidate)
    if hold := decision.hold:
        remedy = "--force publishes it anyway" if hold.gate in FORCE_OPENS else "See `bulkhead promotions explain`"
        raise InputError("held", f"Not approved: {_reason(hold, candidate)}. {remedy}.", gate=hold.gate)
    audit.note_event(runtime, "force" if candidate.approval == "forced" else "approve", scope=candidate.store.scope)
    return _row(decision) | {"status": "published"}


def reject(run: Run) -> int:
    runtime, (scope, ref) = run.runtime, fact_named(run.runtime, run.args.id, run.args.scope)
    if run.args.undo:
        undone = overrides.allow(runtime.promotion, scope, ref)
        audit.note_event(runtime, "allow", scope=scope)
        run.report({"undone": undone}, "It may be promoted again." if undone else "It was not barred.")
        return int(not undone)
    done = overrides.reject(runtime.promotion, scope, ref)
    audit.note_event(runtime, "reject", scope=scope)
    run.report(
        {"rejected": True, **asdict(done)}, "Rejected. `promotions reject --undo` takes that back.", *_told(done)
    )
    return 0


def retract(run: Run) -> None:
    runtime, (scope, ref) = run.runtime, fact_named(run.runtime, run.args.id, run.args.scope)
    if entry := overrides.entry_of(runtime.promotion, scope, ref):
        run.confirm(f"This takes an entry out of {entry.target}, and keeps it out: {entry.line}")
    done = overrides.retract(runtime.promotion, scope, ref)
    audit.note_event(runtime, "retract", scope=scope)
    run.report(asdict(done), *_told(done))


def fill(run: Run) -> None:
    runtime = run.runtime
    scopes = [scope_named(runtime, run.args.scope)] if run.args.scope else _promoted(runtime)
    if not scopes:
        raise InputError("not_promoted", "No store is promoted. Add one to chat_stores.promote_from.")
    rows = [{"scope": format_selector(scope), **backfill(runtime, scope)} for scope in scopes]
    run.table({"stores": rows}, ("scope", "added", "known", "left out"), (list(row.values()) for row in rows))


def _promoted(runtime: Runtime) -> list[Scope]:
    """The promoted stores, and those that are named exactly but have no file yet."""
    shared, stores = runtime.promotion, readable_stores(runtime.promotion)
    selectors = [selector for listing in shared.settings.promote_from for selector in listing.match]
    unborn = (s.scope() for s in selectors if s.is_exact and not any(s.selects(t.scope, t.audience) for t in stores))
    return list(dict.fromkeys([*(t.scope for t in stores if shared.targets(t.scope, t.audience)), *unborn]))


def _survey(runtime: Runtime, scope: Scope, *, save: bool) -> list[Candidate]:
    store = runtime.catalog.summary(store_name(runtime, scope))
    if not runtime.promotion.targets(scope, store.audience):
        raise InputError("not_promoted", "That store is not in chat_stores.promote_from, so nothing leaves it.")
    return survey(runtime.promotion, promotion_checks(runtime), store, save=save)


def _among(candidates: list[Candidate], ref: str) -> Candidate:
    for candidate in candidates:
        if candidate.ref == ref:
            return candidate
    raise InputError("not_found", "That fact has changed or ended. See `bulkhead promotions list`.")


def _published(runtime: Runtime, state: PublishedState) -> Iterator[dict[str, Any]]:
    for (scope, ref), entry in state.sources.items():
        names = {
            "id": short_id(store_name(runtime, scope), ref),
            "scope": format_selector(scope),
            "fact_id": id_in(ref),
        }
        yield names | {"status": _state(state, entry), "target": entry.target, "text": entry.line, "reason": ""}


def _state(state: PublishedState, entry: ledger.LedgerEntry) -> str:
    file = state.files.get(entry.target)
    return "unreadable" if file is None else "published" if entry.found_in(file) else "deleted"


def _row(decision: Decision) -> dict[str, Any]:
    candidate = decision.candidate
    return {
        "id": candidate.id,
        "scope": format_selector(candidate.store.scope),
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
