"""Reading the candidates and the entries of promoted stores into results. Nothing here publishes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from ....promotion.confirm.candidates import FORCE_OPENS, Candidate, Hold, short_id, survey
from ....promotion.confirm.support import grounds_of
from ....promotion.ledger import LedgerEntry
from ....promotion.nightly.checks import readable_stores
from ....promotion.policy import label
from ....promotion.publish.planner import Decision, PublishedState, plan
from ....promotion.report import Report
from ....promotion.shared import readable_files
from ....scopes.errors import InputError
from ....scopes.scope import Grant, Scope
from ....scopes.selector import format_selector
from ....store.journal import JOURNAL
from ....store.store import Store, id_in
from ...admin.inventory import find_title
from ...admin.nightly import promotion_checks
from ...admin.selectors import scope_named
from ...core.runtime import Runtime
from .promotion_results import Explanation, FailedGate, Promotion, PromotionList, Quote

_MOST_QUOTES = 20


def list_all(runtime: Runtime, *, unstated: bool) -> PromotionList:
    """List every entry and candidate. An error in one store becomes an alert."""
    context, checks = runtime.promotion, promotion_checks(runtime)
    state, report = read_published(runtime), Report(runtime.day())
    candidates: list[Candidate] = []
    stores = readable_stores(context)
    if broken := len(runtime.catalog.names()) - len(stores):
        report.alert("unreadable", f"Stores that cannot be opened: {broken}. Run `bulkhead doctor`.")
    for store in runtime.track("Weighing stores", stores):
        if context.targets(store.scope, store.audience):
            with report.alert_on_error(f"Store {label(store.name)}"):
                candidates += survey(context, checks, store, save=False)
    decisions = (each for each in plan(context, state, candidates) if unstated or each.candidate.evidence)
    title_of = cache(partial(find_title, runtime))
    described = (describe(each, title_of(each.candidate.store.scope)) for each in decisions)
    promotions = (*_list_entries(runtime, state, title_of), *(_with_pending(runtime, each) for each in described))
    return PromotionList(promotions, tuple(alert.message for alert in report.alerts))


def explain(runtime: Runtime, scope: Scope, ref: str) -> Explanation:
    """Return one fact's promotion status, failed gates and quotes."""
    return _explain(runtime, read_published(runtime), pick(survey_store(runtime, scope, save=False), ref))


def explain_each(runtime: Runtime, listed: Iterable[Promotion]) -> Iterator[Explanation]:
    """Explain those of the listed facts that are still current. Each store is surveyed once."""
    state = read_published(runtime)
    surveyed = cache(lambda scope: survey_store(runtime, scope_named(runtime, scope), save=False))
    for promotion in listed:
        yield from (_explain(runtime, state, each) for each in surveyed(promotion.scope) if each.id == promotion.id)


def _explain(runtime: Runtime, state: PublishedState, candidate: Candidate) -> Explanation:
    title = find_title(runtime, candidate.store.scope)
    if entry := state.sources.get((candidate.store.scope, candidate.ref)):
        promotion = replace(describe(Decision(candidate, "join", entry), title), status=_status(state, entry))
        holds = []
    else:
        [decision] = plan(runtime.promotion, state, [candidate])
        promotion, holds = (
            describe(decision, title),
            list(dict.fromkeys(filter(None, [decision.hold, *candidate.holds()]))),
        )
    with runtime.catalog.read(Grant(candidate.store.scope)) as store:
        quotes = tuple(_list_quotes(store, candidate))
        days = sorted({day for ground in grounds_of(store, candidate.ref) for day in ground.days}) if entry else []
    opened = {*FORCE_OPENS, "review", "budget", *["personal"] * (runtime.settings.chat_stores.personal != "never")}
    missing = tuple(FailedGate(hold.gate, hold.reason, hold.unagreed, hold.gate not in opened) for hold in holds)
    return Explanation(_with_pending(runtime, promotion), missing, quotes, tuple(days))


def read_published(runtime: Runtime) -> PublishedState:
    """Read the ledger, and those of the shared files that can be read."""
    return PublishedState.read(runtime.promotion, readable_files(runtime.promotion))


def survey_store(runtime: Runtime, scope: Scope, *, save: bool) -> list[Candidate]:
    """Return one store's candidates, or refuse if it is not promoted."""
    store = runtime.catalog.summary(runtime.catalog.name_of(scope))
    if not runtime.promotion.targets(scope, store.audience):
        raise InputError("not_promoted", "That store is not in chat_stores.promote_from, so nothing leaves it.")
    return survey(runtime.promotion, promotion_checks(runtime), store, save=save)


def pick(candidates: list[Candidate], ref: str) -> Candidate:
    """Return the candidate with this ref, or refuse if that version is no longer current."""
    for candidate in candidates:
        if candidate.ref == ref:
            return candidate
    raise InputError("not_found", "That fact has changed or ended. See `bulkhead promotions list`.")


def describe(decision: Decision, chat_name: str | None) -> Promotion:
    """Turn the planner's decision into a result."""
    candidate = decision.candidate
    return Promotion(
        id=candidate.id,
        scope=format_selector(candidate.store.scope),
        fact_id=candidate.fact.id,
        status=decision.hold.gate if decision.hold else "ready",
        target=candidate.target,
        text=candidate.body,
        reason=describe_hold(decision.hold, candidate) if decision.hold else "",
        personal=candidate.subjects is not None,
        score=candidate.score,
        days=candidate.support.days,
        authors=candidate.support.authors,
        chat_name=chat_name,
    )


def describe_hold(hold: Hold, candidate: Candidate) -> str:
    """Return why a fact is held, and say if it is personal, since the reader may go on to force its promotion."""
    subjects = candidate.subjects if hold.gate in FORCE_OPENS else None
    return f"{hold.reason}; {subjects.description}" if subjects else hold.reason


def _with_pending(runtime: Runtime, promotion: Promotion) -> Promotion:
    asks = promotion.status == "personal" and runtime.settings.chat_stores.personal == "ask"
    return replace(promotion, pending=asks or promotion.status == "review")


def _list_entries(
    runtime: Runtime, state: PublishedState, title_of: Callable[[Scope], str | None]
) -> Iterator[Promotion]:
    for (scope, ref), entry in state.sources.items():
        id = short_id(runtime.catalog.name_of(scope), ref)
        yield Promotion(
            id,
            format_selector(scope),
            id_in(ref),
            _status(state, entry),
            entry.target,
            entry.line,
            "",
            chat_name=title_of(scope),
        )


def _status(state: PublishedState, entry: LedgerEntry) -> str:
    file = state.files.get(entry.target)
    if file is None:  # an entry that is served from the ledger does not depend on it
        return "published" if entry.unfiled and not entry.missing else "unreadable"
    return "published" if entry.found_in(file) else "deleted"


def _list_quotes(store: Store, candidate: Candidate) -> Iterator[Quote]:
    for each in candidate.evidence[-_MOST_QUOTES:]:
        if message := store.records(JOURNAL).get(each.message):
            yield Quote(
                at=each.at,
                author=message.by.author_name or message.by.author_id or "unknown",
                stance="denies" if each.denies else "nearly says" if each.kind == "near_miss" else "supports",
                kind=each.kind,
                decided_by=each.decided_by,
                judge={None: None, True: "upheld", False: "refused"}[each.upheld],
                text=message.text,
            )
        elif each.denies:
            author = each.person.id if each.person else "unknown"
            yield Quote(each.at, author, "denies", each.kind, each.decided_by, None, "(erased with a forgotten fact)")
