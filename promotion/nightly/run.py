"""Promotion's part of the nightly run: retract, gather evidence, plan, apply, and check the shared files."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial

from ...scopes.scope import Grant, Scope
from ...store.catalog import StoreSummary
from ...store.text.durations import DAY
from ...store.text.memo import reusing_analysis
from .. import ledger, question_queue
from ..confirm import polls, support
from ..confirm.candidates import Candidate, PromotionChecks, survey
from ..confirm.judge import Judge
from ..context import PromotionContext
from ..ledger import LedgerEntry, LedgerSource
from ..policy import TARGETS, label
from ..publish import handover, writer
from ..publish.monitor import FileCheck, is_pinned
from ..publish.planner import Decision, PublishedState, place, plan
from ..publish.retraction import Retraction, retract_stale, stale_among, withdraw
from ..question_queue import PendingQuestion
from ..report import Promoted, Report, Retracted
from ..shared import NODE_MEMORY, readable_files, shared_memory
from .diary import write_diary
from .history import LAST_NIGHT, LastNight

_HELD_ALERTS = {
    "review": "Waiting for review: {}. See `bulkhead promotions list --pending`.",
    "conflict": "Not written, as each contradicts an entry: {}. See `bulkhead promotions list`.",
    "full": "Not written, as the shared memory is full: {}. Condense it, or raise its limit.",
    "max_share": "Not written, as their chat has filled its share: {}. See chat_stores.max_share.",
    "quarantined": "Confirmed but quarantined by a screen: {}. See `bulkhead promotions list`.",
}


def note_retraction(report: Report, store: str, reason: str, done: Retraction) -> None:
    """Add a retraction's outcomes to the report, with an alert if an edited copy may remain."""
    for outcome, count in asdict(done).items():
        report.retractions += [Retracted(label(store), reason, outcome)] * count
    if done.lost:
        report.alert("copy_may_remain", f"Retracted entries that were edited by hand, and may remain: {done.lost}.")


@dataclass
class NightlyRun:
    """One nightly run of promotion over all stores."""

    context: PromotionContext
    checks: PromotionChecks
    report: Report
    stores: Mapping[str, StoreSummary]  # those that could be opened, by name
    judge: Judge | None = None
    track: Callable[[str, Collection[StoreSummary]], Iterable[StoreSummary]] = lambda _, stores: stores
    _withdrawn: set[tuple[Scope, str]] = field(default_factory=set)  # what a dry run would have withdrawn
    _held: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # ids, by gate

    def run(self) -> None:
        """Run each step in order. A step that fails adds an alert to the report, and the rest still run."""
        report, gone = self.report, self._reconcile()
        with report.alert_on_error("Retraction"):
            self._retract()
        with report.alert_on_error("Promotion"):
            self._promote(gone)
        with report.alert_on_error("Care"):
            self._check_shared_files(gone)
        with report.alert_on_error("The record of the run"):
            self._finish_report()

    def _reconcile(self) -> list[LedgerEntry]:
        """Return Bulkhead's entries that somebody has removed since the last nightly run."""
        context, report, gone = self.context, self.report, []
        if not report.dry_run:
            with report.alert_on_error("Shared memory"):
                handover.adopt_strays(context)
        for target in TARGETS:
            with report.alert_on_error("Shared memory"):
                file = shared_memory(context).read(target)
                if report.dry_run:
                    gone += [
                        entry for entry in writer.sightings(ledger.entries(context), target, file) if entry.missing
                    ]
                else:
                    gone += writer.reconcile(context, target)
        if gone:
            report.alert(
                "entry_missing",
                f"Promoted entries that were deleted or reworded by hand: {len(gone)}. They stay deleted, "
                "but a reworded copy may remain, which forget cannot reach.",
                about=[entry.id for entry in gone],
            )
        return gone

    def _retract(self) -> None:
        by_scope = defaultdict(list)
        for entry in ledger.entries(self.context):
            for source in entry.standing:
                by_scope[source.scope].append((entry, source))
        if by_scope and not self.context.host.configured:
            self.report.alert("no_settings", "config.yaml has no memory settings, so nothing was done.", fault=True)
            return
        for scope, sources in by_scope.items():
            name = self.context.catalog.name_of(scope)
            with self.report.alert_on_error(f"Store {label(name)}"):
                self._retract_from(name, scope, sources)

    def _retract_from(self, name: str, scope: Scope, sources: Sequence[tuple[LedgerEntry, LedgerSource]]) -> None:
        context, store = self.context, self.stores.get(name)
        audience = store.audience if store else "group"  # when unsure, a wildcard still lists it
        targets = context.targets(scope, audience)
        unlisted = [(entry, source) for entry, source in sources if entry.target not in targets]
        delisted = [
            source.ref
            for entry, source in unlisted
            if not any(entry.target in context.targets(earlier, audience) for earlier in source.moved_from)
        ]
        self._withdraw(name, scope, delisted, "delisted")
        if len(delisted) < len(unlisted):
            message = f"Store {label(name)} has moved, and promote_from names only its old id. Put the new one there."
            self.report.alert("moved", message)
        rest = {source.ref for _, source in sources} - set(delisted)
        if not context.catalog.exists(scope) and context.catalog.set_aside(name):
            self.report.alert("set_aside", f"Store {label(name)} was set aside as damaged. Its entries stay.")
        elif not context.catalog.exists(scope):
            self._withdraw(name, scope, rest, "destroyed")
        elif store and targets and self.report.dry_run:
            stale, _ = stale_among(context, scope, [source for _, source in sources])
            self._withdraw(name, scope, rest.intersection(stale), "changed")
        elif store and targets:
            note_retraction(self.report, name, "changed", retract_stale(context, scope))

    def _withdraw(self, name: str, scope: Scope, refs: Collection[str], reason: str) -> None:
        sources = {(scope, ref) for ref in refs}
        if not self.report.dry_run:
            note_retraction(self.report, name, reason, withdraw(self.context, sources))
            return
        self._withdrawn |= sources
        for entry in ledger.entries(self.context):
            if any((source.scope, source.ref) in sources for source in entry.sources):
                outcome = "lost" if entry.missing else "kept" if self._without_withdrawn(entry).sources else "removed"
                note_retraction(self.report, name, reason, Retraction(**{outcome: 1}))

    def _without_withdrawn(self, entry: LedgerEntry) -> LedgerEntry:
        return replace(entry, sources=tuple(s for s in entry.sources if (s.scope, s.ref) not in self._withdrawn))

    @reusing_analysis()
    def _promote(self, gone: Sequence[LedgerEntry]) -> None:
        context, report = self.context, self.report
        state = PublishedState.read(context, readable_files(context))
        if report.dry_run:
            for entry in {**state.entries, **{entry.id: entry for entry in gone}}.values():
                state = state.after(self._without_withdrawn(entry))
        candidates: list[Candidate] = []
        promoted = [store for store in self.stores.values() if context.targets(store.scope, store.audience)]
        for store in self.track("Weighing promoted stores", promoted):
            with report.alert_on_error(f"Store {label(store.name)}"):
                candidates += self._survey(store, state)
        for decision in plan(context, state, candidates):
            with report.alert_on_error(f"Store {label(decision.candidate.store.name)}"):
                writes = decision.entry and not report.dry_run
                self._report_decision(writer.publish(context, decision.candidate) if writes else decision)
        for gate, message in _HELD_ALERTS.items():
            if held := self._held[gate]:
                report.alert(gate, message.format(len(held)), about=held)
        if report.judge["failed"]:
            report.alert("judge", f"Calls to the judge that gave no verdict: {report.judge['failed']}.", fault=True)

    def _survey(self, store: StoreSummary, state: PublishedState) -> list[Candidate]:
        context, report = self.context, self.report
        candidates = survey(context, self.checks, store, save=not report.dry_run)
        if self.judge:
            candidates = [
                each if (store.scope, each.ref) in state.sources else self.judge.review(context, each, report)
                for each in candidates
            ]
        waiting = (each for each in candidates if (store.scope, each.ref) not in state.sources)
        chosen = [] if report.dry_run else polls.choose(context, waiting, partial(_would_be_placed, state))
        questions = [question for each in candidates for question in _questions_for(each)]
        for each in candidates:
            if (entry := state.sources.get((store.scope, each.ref))) and not entry.missing:
                questions += self._renew(each, entry)
        if not report.dry_run:
            with context.catalog.write(Grant(store.scope, write=True), create=False) as opened:
                for question in questions if context.settings.questions else ():
                    if opened.current(question.about[0]):
                        question_queue.add(opened, question)
                polls.queue(opened, chosen)
        return candidates

    def _renew(self, candidate: Candidate, entry: LedgerEntry) -> list[PendingQuestion]:
        """Add a published fact's new statements to its grounds. Return a question about it if it has gone stale."""
        context, report, ref = self.context, self.report, candidate.ref
        grant, days = Grant(candidate.store.scope, write=True), max(source.days for source in entry.sources)
        statements = support.latest_statements(context, candidate.statements, days)
        with context.catalog.read(grant) if report.dry_run else context.catalog.write(grant, create=False) as store:
            renewed = support.new_grounds(context, store, ref, statements, days)
            if not report.dry_run:
                support.keep(store, renewed)
            grounds = [*renewed, *support.grounds_of(store, ref)]
        report.care["disputed_entries"] += bool(candidate.denials)
        if not _is_stale(candidate, entry, grounds):
            return []
        report.care["stale_entries"] += 1
        return [PendingQuestion("stale", (ref,), context.clock())]

    def _report_decision(self, decision: Decision) -> None:
        if entry := decision.entry:
            self.report.promotions.append(Promoted(decision.candidate.id, entry.target, decision.action, entry.line))
        elif decision.hold:
            self.report.held[decision.hold.gate] += 1
            self.report.unagreed[decision.hold.gate] += decision.hold.unagreed
            self._held[decision.hold.gate].append(decision.candidate.id)

    def _check_shared_files(self, gone: Sequence[LedgerEntry]) -> None:
        context, registry = self.context, self.context.catalog.registry
        # The files are read inside the transaction: a retraction edits the ledger first and last, so an entry of
        # ours cannot be taken for somebody else's.
        with registry.read() if self.report.dry_run else registry.write() as record_store:
            files = readable_files(context, list(record_store.records(ledger.ENTRIES)))
            FileCheck(context, files, gone, self.checks.host_blocks).run(record_store, self.report)

    def _finish_report(self) -> None:
        report, registry = self.report, self.context.catalog.registry
        node = shared_memory(self.context).node
        with registry.read() as record_store:
            last, here = (record_store.records(LAST_NIGHT).get(key) or LastNight() for key in ("", node))
        new_topics = report.topics - {*last.told, *here.told}  # another machine's run lacks the alerts about this one
        quiet = not (report.promotions or report.retractions or report.failed or new_topics)
        if not report.dry_run:
            with report.alert_on_error("The diary"):  # the run counts for every machine, whatever this one's disk does
                write_diary(self.context, replace(report, quiet=quiet))
            with registry.write() as record_store:
                nights, done = record_store.records(LAST_NIGHT), last.after(report, self.context.clock())
                nights.put("", done)
                if node:
                    nights.put(node, LastNight(done.at, done.told), expires=done.at + NODE_MEMORY)
        report.quiet = quiet and not report.failed


def _would_be_placed(state: PublishedState, candidate: Candidate) -> bool:
    return place(candidate.policy, state, replace(candidate, approval="forced")).entry is not None


def _questions_for(candidate: Candidate) -> Iterator[PendingQuestion]:
    if candidate.denials:
        yield PendingQuestion("denied", (candidate.ref,), candidate.policy.clock())
    elif candidate.fact.is_inference and candidate.evidence:
        yield PendingQuestion("inferred", (candidate.ref,), candidate.policy.clock())


def _is_stale(candidate: Candidate, entry: LedgerEntry, grounds: Sequence[support.Ground]) -> bool:
    context = candidate.policy
    since = context.clock() - context.settings.stale_days * DAY
    times = [entry.at, *(yes.at for yes in candidate.fact.confirmations)]
    times += [row.at for row in candidate.claims if row.upheld is not False]
    recent = max(times) > since or any(ground.days[-1] > context.day(since) for ground in grounds)
    return not recent and not is_pinned(entry.line)
