"""The nightly run: finish what was interrupted, count every store, and promote from those that are listed."""

from contextlib import nullcontext
from dataclasses import replace
from functools import cache, partial

from ...promotion.confirm.candidates import PromotionChecks
from ...promotion.confirm.judge import Judge
from ...promotion.confirm.meaning import Embed
from ...promotion.nightly.checks import last_night
from ...promotion.nightly.lock import running
from ...promotion.nightly.run import NightlyRun, note_retraction
from ...promotion.policy import label
from ...promotion.report import Report, StoreCount
from ...scopes.caller import Person
from ...scopes.resolve import policy_of
from ...scopes.scope import Scope
from ...store import backlog
from ...store.catalog import StoreSummary
from ...store.text.durations import DAY
from ..core.call import Call
from ..core.propagation import propagate
from ..core.runtime import Runtime
from ..facts import citations
from ..host.threat_scan import host_screen
from ..llm import local
from ..llm.chat import ask
from ..people import links
from . import jobs, key_upkeep, retention
from .backup import restoration


def run_nightly(runtime: Runtime, *, dry_run: bool = False) -> Report:
    """Do the nightly run.

    Raises only when the key is unusable or another run is under way. Any other error becomes an alert.
    """
    report, promotion = Report(runtime.day(), dry_run), runtime.promotion
    runtime.catalog.has_data()  # raises if the key is unusable
    with nullcontext() if dry_run else running(promotion):
        if not dry_run:
            _resume(runtime, report)
        stores = count_stores(runtime, report)
        if runtime.registry.is_lost():  # `count_stores` has reported it
            return report
        if restoration.marker(runtime).exists():  # what is missing now was neither destroyed nor deleted by hand
            report.alert("restoring", "A restore is unfinished, so nothing was promoted or retracted.", fault=True)
        else:
            if not dry_run:
                with report.alert_on_error("Keys"):
                    key_upkeep.keep_schedule(runtime, report)
            checks = replace(promotion_checks(runtime), embedder=partial(_embedder, runtime, report))
            NightlyRun(promotion, checks, report, stores, judge_of(runtime, report), runtime.track).run()
    return report


def promotion_checks(runtime: Runtime) -> PromotionChecks:
    """Return the checks that the router provides to promotion."""

    @cache
    def main_account(person: Person) -> Person:
        with runtime.registry.read() as registry:
            return min((person, *links.linked(registry, person)), key=lambda account: account.key)

    return PromotionChecks(
        main_account=main_account,
        host_blocks=host_screen(),
        citations_stand=lambda scope, fact: citations.is_valid(Call.of_operator(runtime, scope), fact),
        min_trust=runtime.settings.min_trust_threshold,
        judge_mode=runtime.settings.judge.mode,
    )


def judge_of(runtime: Runtime, report: Report) -> Judge | None:
    """Return the judge for this run, or None if it is disabled or has no model."""
    settings = runtime.settings.judge
    if settings.mode == "off" or report.dry_run:
        return None
    if runtime.model is None:
        report.alert("judge", f"judge.mode is {settings.mode}, but there is no model to ask.", fault=True)
        return None
    return Judge(partial(ask, runtime.model), settings.max_calls)


def _embedder(runtime: Runtime, report: Report, scope: Scope) -> Embed | None:
    """Return the built-in model if this scope uses it. Messages are never sent to an embeddings server."""
    settings = runtime.settings
    if settings.embeddings != "local" or not policy_of(scope, settings).embeddings:
        return None
    try:
        return local.load(settings.model_folder(runtime.home)).embed
    except local.Unavailable as error:
        if not any(alert.code == error.code for alert in report.alerts):
            report.alert(error.code, f"Near misses were found by their words alone. {error}")
        return None


def count_stores(runtime: Runtime, report: Report) -> dict[str, StoreSummary]:
    """Count every store, and do its maintenance unless this is a dry run."""
    promotion, stores = runtime.promotion, {}
    since = runtime.now - DAY
    with report.alert_on_error("The registry"):
        since = min(last_night(promotion) or since, runtime.now)
    expires = any(route.retention_days for route in runtime.settings.routes)

    def unreadable(name: str, error: Exception) -> None:
        report.fault(f"Store {label(name)}", error)
        report.stores.append(StoreCount(label(name), error=report.alerts[-1].code))

    names = runtime.track("Counting stores", runtime.catalog.names())
    for store in runtime.catalog.summaries(names, since=since, on_error=unreadable, errors=Exception):
        name, holds_extras = store.name, store.has_journal or store.has_vectors
        try:
            if not report.dry_run and (expires or store.unsettled or store.untidy or holds_extras):
                _maintain_store(runtime, store, report)
                if expires and (expired := retention.expire(runtime, store)):
                    report.care["expired_facts"] += expired
                    store = runtime.catalog.summary(name, since)
        except Exception as error:
            report.fault(f"Store {label(name)}", error)
        stores[name] = store
        if (promoted := bool(promotion.targets(store.scope, store.audience))) or promotion.settings.read:
            report.stores.append(StoreCount(label(name), store.scope.kind, promoted, store.facts, store.new))
    return stores


def _resume(runtime: Runtime, report: Report) -> None:
    with report.alert_on_error("Recovery"):
        runtime.catalog.recover()
    if runtime.registry.is_lost():
        return
    with report.alert_on_error("Recovery"):
        runtime.registry.wait_until_free()
        backlog.clear(runtime.catalog)  # a store that stays in it is reported when it is counted
    with report.alert_on_error("Recovery"):
        for problem in retention.resume(runtime):
            report.alert("unfinished", problem, fault=True)
    with report.alert_on_error("Erasure"):
        if unfinished := jobs.ERASURE.resume(runtime):
            report.alert("erasure", f"Erasures of people that could not be finished: {unfinished}.", fault=True)


def _maintain_store(runtime: Runtime, store: StoreSummary, report: Report) -> None:
    if store.unsettled:
        propagated = propagate(runtime, store.scope)
        note_retraction(report, store.name, "changed", propagated.retraction)
        for problem in propagated.problems:
            report.alert("unsettled", f"Store {label(store.name)}: {problem}", fault=True)
    drop_journal = store.has_journal and not _needs_journal(runtime, store)
    drop_vectors = store.has_vectors and not _needs_vectors(runtime, store)
    if store.untidy or drop_journal or drop_vectors:
        runtime.catalog.tidy(store.name, drop_journal=drop_journal, drop_vectors=drop_vectors)


def _needs_vectors(runtime: Runtime, store: StoreSummary) -> bool:
    """Return whether the store should keep its vectors.

    A private store's route is known only in its own chat, whose next turn deletes them if need be.
    """
    allowed = store.scope.kind == "person" or policy_of(store.scope, runtime.settings).embeddings
    return not runtime.host.configured or bool(runtime.settings.embeddings and allowed)


def _needs_journal(runtime: Runtime, store: StoreSummary) -> bool:
    """Return whether the store should keep its journal. When unsure, keep it: it expires anyway."""
    settings, scope = runtime.settings, store.scope
    if not runtime.host.configured or settings.chat_stores.promotes(scope, store.audience):
        return True
    if policy_of(scope, settings).capture != "off":
        return True
    # A route can also reach a store through a thread, a member or a DM's own id, which the store does not tell.
    return any(
        not route.room or scope.name == route.room
        for route in settings.routes
        if route.capture not in {None, "off"}
        for selector in route.match
        if scope.platform is None
        or (selector.platform in {scope.platform, "*"} and (not scope.chat or selector.chat in {scope.chat, "*", None}))
    )
