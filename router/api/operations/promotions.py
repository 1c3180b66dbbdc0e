"""`admin.promotions`: inspecting what is published or held back, and overriding those decisions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from ....promotion.confirm.candidates import FORCE_OPENS, Candidate
from ....promotion.nightly.checks import readable_stores
from ....promotion.nightly.lock import nightly_lock
from ....promotion.publish import overrides, rewording
from ....promotion.publish.planner import place
from ....promotion.publish.writer import publish
from ....promotion.report import Report
from ....scopes.errors import InputError, StoreError
from ....scopes.scope import Scope
from ....scopes.selector import Selector, format_selector
from ...admin import promoted_chats
from ...admin.backfill import backfill
from ...admin.fact_ids import fact_named
from ...admin.inventory import find_title
from ...admin.nightly import judge_of
from ...admin.selectors import scope_named
from ...core import audit
from ...core.runtime import Runtime
from ...host.threat_scan import host_screen
from . import candidates
from .arguments import checked
from .promotion_results import (
    Approval,
    Backfilled,
    Explanation,
    Listed,
    Promotion,
    PromotionList,
    Refusal,
    RetractPlan,
    Withdrawn,
)

_OTHERS_LACK_IT = (
    "Other machines share the database. Run the same command on each: until then, this one has no memory. "
    "If they are gone, run `bulkhead storage adopt-settings`."
)


class Promotions:
    """Inspect and control what reaches the shared memory, which every chat sees.

    An `id` is one from `list`, or with `scope` a fact's number as text.
    """

    def __init__(self, runtime: Callable[[], Runtime], *, reads_config: bool) -> None:
        self._runtime = runtime
        self._reads_config = reads_config

    @checked
    def allow(self, selector: str) -> Listed:
        """Add a store, or a wildcard, to `promote_from` in config.yaml. The file keeps its comments."""
        return self._edit_settings(selector, "allow_chat", promoted_chats.allow)

    def count_other_machines(self) -> int:
        """Return how many other machines share the database. `allow` and `disallow` must be run on each of them too."""
        return promoted_chats.count_other_machines(self._runtime())

    @checked
    def disallow(self, selector: str) -> Listed:
        """Take a store, or a wildcard, out of config.yaml's promoted ones. The next night retracts their entries.

        Raises "config_edit" if a wildcard would still promote the store.
        """
        return self._edit_settings(selector, "disallow_chat", promoted_chats.disallow)

    @checked
    def list(self, scope: str | None = None, *, pending: bool = False, unstated: bool = False) -> PromotionList:
        """List what is published, and what is held back.

        `pending` keeps only the confirmed facts that wait for approval. `unstated` adds those that nobody has stated.
        """
        runtime = self._runtime()
        only = None if scope is None else format_selector(scope_named(runtime, scope, existing=True))
        found = candidates.list_all(runtime, unstated=unstated)
        wanted = (each for each in found.promotions if each.pending or not pending)
        return replace(found, promotions=tuple(each for each in wanted if only in (None, each.scope)))

    @checked
    def explain(self, id: str, *, scope: str | None = None) -> Explanation:
        """Return a fact's quotes, and each gate that it fails."""
        runtime = self._runtime()
        return candidates.explain(runtime, *fact_named(runtime, id, scope))

    @checked
    def explain_each(self, listed: Sequence[Promotion]) -> tuple[Explanation, ...]:
        """Explain several results of `list`, reading each chat once. One that has changed since is left out."""
        return tuple(candidates.explain_each(self._runtime(), listed))

    @checked
    def approve(self, *ids: str, scope: str | None = None, force: bool = False) -> Approval:
        """Publish facts that wait for approval; with `force`, even if their chat has not confirmed them.

        An id that names no fact raises before any is published. A fact that is held is in `refused`.
        """
        runtime = self._runtime()
        named = {id: fact_named(runtime, id, scope) for id in ids}
        surveyed = cache(lambda store: candidates.survey_store(runtime, store, save=True))
        judge = judge_of(runtime, report := Report(runtime.day()))
        approved, refused = [], []
        with nightly_lock(runtime.promotion):
            for id, (store, ref) in named.items():
                try:
                    fact = replace(candidates.pick(surveyed(store), ref), approval="forced" if force else "approved")
                    approved.append(_publish(runtime, judge.review(runtime.promotion, fact, report) if judge else fact))
                except InputError as error:
                    refused.append(Refusal(id, error.code, str(error)))
        return Approval(tuple(approved), tuple(refused))

    @checked
    def reject(self, id: str, *, scope: str | None = None) -> Withdrawn:
        """Block a fact's text from promotion and lower its trust. If it is published, its entry is removed."""
        runtime = self._runtime()
        store, ref = fact_named(runtime, id, scope)
        done = overrides.reject(runtime.promotion, store, ref)
        audit.note_event(runtime, "reject", scope=store)
        return Withdrawn(done.removed, done.kept, done.lost)

    @checked
    def undo(self, id: str, *, scope: str | None = None) -> bool:
        """Undo a rejection, a retraction or a deletion by hand. Returns whether there was one."""
        runtime = self._runtime()
        store, ref = fact_named(runtime, id, scope)
        undone = overrides.allow(runtime.promotion, store, ref)
        audit.note_event(runtime, "allow", scope=store)
        return undone

    @checked
    def edit(self, id: str, text: str, *, scope: str | None = None) -> str:
        """Reword the entry that was published from a fact, and return it with its label.

        The fact stays as it is, and forgetting it still removes the entry.
        """
        runtime = self._runtime()
        store, ref = fact_named(runtime, id, scope)
        entry = rewording.reword(runtime.promotion, store, ref, text, host_screen())
        audit.note_event(runtime, "edit_entry", scope=store)
        return entry.line

    @checked
    def plan_retract(self, id: str, *, scope: str | None = None) -> RetractPlan:
        """Find the entry that was published from a fact. The fact's store need not be readable."""
        runtime = self._runtime()
        source = fact_named(runtime, id, scope)
        entry = overrides.require_entry(runtime.promotion, *source)
        return RetractPlan(entry.target, entry.line, source)

    @checked
    def retract(self, plan: RetractPlan) -> Withdrawn:
        """Take the whole entry out, whoever else confirmed it, and keep it out."""
        runtime, (store, ref) = self._runtime(), plan._source
        done = overrides.retract(runtime.promotion, store, ref)
        audit.note_event(runtime, "retract", scope=store)
        return Withdrawn(done.removed, done.kept, done.lost)

    @checked
    def backfill(self, scope: str | None = None) -> tuple[Backfilled, ...]:
        """Fill the journal of one promoted chat, or of each, from Hermes's state.db. It can be repeated."""
        runtime = self._runtime()
        stores = _promoted_scopes(runtime) if scope is None else [scope_named(runtime, scope)]
        if not stores:
            raise InputError("not_promoted", "No store is promoted. Add one with `bulkhead promotions allow`.")
        tracked = runtime.track("Filling journals", stores)
        return tuple(Backfilled(format_selector(store), **backfill(runtime, store)) for store in tracked)

    def _edit_settings(self, text: str, action: str, edit: Callable[[Runtime, Selector], bool]) -> Listed:
        if not self._reads_config:
            raise InputError("config_edit", "This router was opened with settings=. Change promote_from there.")
        runtime = self._runtime()
        selector = promoted_chats.selector_named(runtime, text)
        scope = selector.scope() if selector.is_exact else None
        name = find_title(runtime, scope) if scope else None
        if changed := edit(runtime, selector):
            audit.note_event(runtime, action, scope=scope)
        warn = promoted_chats.list_warnings if edit is promoted_chats.allow else promoted_chats.list_detours
        try:
            self._runtime().catalog.has_data()  # on a database, this announces the new settings
            warnings = warn(self._runtime(), selector)
        except StoreError as error:
            if error.code != "settings_differ":
                raise
            warnings = [_OTHERS_LACK_IT]
        return Listed(promoted_chats.spell(selector), name, changed, tuple(warnings))


def _publish(runtime: Runtime, candidate: Candidate) -> Promotion:
    state = candidates.read_published(runtime)
    decision = place(runtime.promotion, state, candidate)
    if decision.entry or (candidate.store.scope, candidate.ref) in state.sources:
        decision = publish(runtime.promotion, candidate)
    if hold := decision.hold:
        remedy = "--force publishes it anyway" if hold.gate in FORCE_OPENS else "See `bulkhead promotions explain`"
        raise InputError("held", f"Not approved: {candidates.describe_hold(hold, candidate)}. {remedy}.")
    audit.note_event(runtime, "force" if candidate.approval == "forced" else "approve", scope=candidate.store.scope)
    return replace(candidates.describe(decision, find_title(runtime, candidate.store.scope)), status="published")


def _promoted_scopes(runtime: Runtime) -> Sequence[Scope]:
    """Return the promoted stores, and those that are named exactly but have no file yet."""
    context, stores = runtime.promotion, readable_stores(runtime.promotion)
    selectors = [selector for listing in context.settings.promote_from for selector in listing.match]
    not_created = (
        s.scope() for s in selectors if s.is_exact and not any(s.selects(t.scope, t.audience) for t in stores)
    )
    return list(dict.fromkeys([*(t.scope for t in stores if context.targets(t.scope, t.audience)), *not_created]))
