"""The planner, which decides what to do with each confirmed fact from the shared files and the ledger.

It writes nothing.
"""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ...scopes.scope import Scope
from ...store.claims.compare import compare
from ...store.claims.stance import Stance, stance
from ...store.text.casing import same_text
from ...store.text.durations import DAY
from ...store.tombstones import RingKey, Tombstones
from ...store.tombstones import candidates as marks_for
from ..confirm.candidates import Candidate, Hold
from ..confirm.prefilter import LONGEST_ENTRY, are_near, stems_of
from ..context import PromotionContext
from ..ledger import BARS, ENTRIES, BlockedText, LedgerEntry, LedgerSource, line_of
from ..memory_file import DELIMITER, MemoryFile
from ..policy import Policy, Target, chat_of

_BAR_REASONS = {
    "rejected": "the operator rejected it",
    "retracted": "the operator retracted it",
    "deleted": "its entry was deleted or reworded by hand, or lost with the registry",
}


@dataclass(frozen=True)
class Decision:
    """The planned action for one candidate.

    `entry` is the ledger entry as it would become: a new one for "add", one with a further source for "join".
    """

    candidate: Candidate
    action: Literal["add", "join", "hold"]
    entry: LedgerEntry | None = None
    hold: Hold | None = None


@dataclass(frozen=True)
class PublishedState:
    """The shared files and the ledger at one moment. A file that could not be read is left out."""

    files: Mapping[Target, MemoryFile]
    entries: Mapping[str, LedgerEntry]
    bars: Mapping[str, BlockedText]
    keys: Sequence[RingKey] = field(repr=False)  # the registry's; new marks are made with the first

    @classmethod
    def read(cls, context: PromotionContext, files: Mapping[Target, MemoryFile]) -> "PublishedState":
        """Read the ledger from the registry and combine it with these files."""
        with context.catalog.registry.read() as registry:
            entries = {entry.id: entry for entry in registry.records(ENTRIES)}
            return cls(files, entries, {bar.mark: bar for bar in registry.records(BARS)}, Tombstones(registry).own_keys)

    @cached_property
    def sources(self) -> dict[tuple[Scope, str], LedgerEntry]:
        """Map the (scope, ref) of each standing source to its ledger entry."""
        return {(source.scope, source.ref): entry for entry in self.entries.values() for source in entry.standing}

    @cached_property
    def texts(self) -> list[tuple[str, frozenset[str], LedgerEntry | None]]:
        """Return the texts that a new fact is compared with: Bulkhead's entries without labels, and all others."""
        ours = {entry.line for entry in self.entries.values()}
        texts: list[tuple[str, LedgerEntry | None]] = [(entry.body, entry) for entry in self.entries.values()]
        texts += [(text, None) for file in self.files.values() for text in file.entries if text not in ours]
        return [(text[:LONGEST_ENTRY], stems_of(text), entry) for text, entry in texts]

    def after(self, entry: LedgerEntry) -> "PublishedState":
        """Return the state after this entry is written, or removed if it has no source left."""
        file, entries = self.files.get(entry.target), {**self.entries, entry.id: entry}
        if not entry.sources:
            del entries[entry.id]
        if file is None or (entry.sources and entry.id in self.entries):
            return replace(self, entries=entries)
        file = file.adding(entry.line) if entry.sources else file.without(entry.line)
        return replace(self, entries=entries, files={**self.files, entry.target: file})


def plan(policy: Policy, state: PublishedState, candidates: Iterable[Candidate]) -> Iterator[Decision]:
    """Yield a decision for each unpublished fact, best first, within what is left of today's budget."""
    today, settings = policy.day(), policy.settings
    added = sum(policy.day(entry.at) == today for entry in state.entries.values())
    changed = sum(policy.day(source.at) == today for entry in state.entries.values() for source in entry.sources)
    unpublished = [each for each in candidates if (each.store.scope, each.ref) not in state.sources]
    for candidate in sorted(unpublished, key=lambda each: (-each.score, each.store.name, each.fact.id)):
        decision = place(policy, state, candidate)
        adds = decision.action == "add"
        if decision.entry is None:
            yield decision
        elif policy.reviewing:
            yield _hold_decision(candidate, "review", "waiting for the operator: it passed every gate")
        elif changed >= settings.max_changes or (adds and added >= settings.max_new_entries):
            yield _hold_decision(
                candidate, "budget", "waiting for a nightly run with room in its budget: it passed every gate"
            )
        else:
            state, added, changed = state.after(decision.entry), added + adds, changed + 1
            yield decision


def place(policy: Policy, state: PublishedState, candidate: Candidate) -> Decision:
    """Decide where one fact would go, ignoring the budget and review mode."""
    target = candidate.target
    if hold := _bar_hold(policy, state, candidate) or candidate.hold:  # a rejected fact waits for nothing
        return Decision(candidate, "hold", hold=hold)
    if target is None or target not in state.files:
        return _hold_decision(candidate, "unreadable", f"this machine cannot read its {target}")
    duplicates, conflict = _compare_with_entries(state, candidate)
    if any(duplicate is None or (duplicate.target != target and not duplicate.missing) for duplicate in duplicates):
        return _hold_decision(candidate, "present", "an entry that it did not lead to says so already")
    if duplicates and (duplicate := min(filter(None, duplicates), key=lambda duplicate: duplicate.missing)):
        if duplicate.missing:
            return _hold_decision(candidate, "deleted", _BAR_REASONS["deleted"])
        return Decision(candidate, "join", replace(duplicate, sources=(*duplicate.sources, _source(policy, candidate))))
    if conflict:
        return _hold_decision(candidate, "conflict", "it contradicts an entry, which stays as it is")
    if hold := _capacity_hold(policy, state, candidate, target):
        return Decision(candidate, "hold", hold=hold)
    source = _source(policy, candidate)
    return Decision(
        candidate, "add", LedgerEntry(secrets.token_hex(8), target, candidate.body, source.at, (source,), source.label)
    )


def _bar_hold(policy: Policy, state: PublishedState, candidate: Candidate) -> Hold | None:
    marks = marks_for(state.keys, candidate.fact.text) if state.bars else ()
    for bar in filter(None, map(state.bars.get, marks)):
        again = candidate.support_in(row for row in candidate.statements if row.at > bar.at)
        old = bar.why == "rejected" and policy.clock() - bar.at >= policy.settings.reject_days * DAY
        if not (old and again.reaches(candidate.needed)):
            return Hold(bar.why, _BAR_REASONS[bar.why])
    return None


def _compare_with_entries(state: PublishedState, candidate: Candidate) -> tuple[list[LedgerEntry | None], bool]:
    """Return the entries that make the same claim, and whether any entry contradicts it.

    An entry that Bulkhead did not write is given as None.
    """
    body, stems = candidate.body, stems_of(candidate.body)
    spellings = {body, line_of(candidate.label, body)}
    duplicates, conflict = [], False
    for text, other_stems, entry in state.texts:
        if are_near(stems, other_stems):
            likeness = compare(body, text)
            # Only an equal can share an entry of ours, which must not outlive what else it says.
            within = entry is None and stance(body, text) is Stance.SUPPORTS
            if likeness.same or within or any(same_text(text, each) for each in spellings):
                duplicates.append(entry)
            conflict |= likeness.conflict and not (entry and entry.missing)
    return duplicates, conflict


def _capacity_hold(policy: Policy, state: PublishedState, candidate: Candidate, target: Target) -> Hold | None:
    file, line, limit = state.files[target], line_of(candidate.label, candidate.body), policy.limit(target)
    if file.size + len(DELIMITER) * bool(file.entries) + len(line) > limit:
        return Hold("full", "the shared memory has no room for it within the host's limit")
    chat = chat_of(candidate.store.scope)  # opening more threads must not give it a larger share
    target_entries = (entry for entry in state.entries.values() if entry.target == target and not entry.missing)
    used = sum(len(entry.line) + len(DELIMITER) for entry in target_entries if chat_of(entry.sources[0].scope) == chat)
    if used + len(line) > policy.settings.max_share * limit:
        return Hold("max_share", "its chat has filled its share of the shared memory")
    return None


def _source(policy: Policy, candidate: Candidate) -> LedgerSource:
    needed, approval, subjects = candidate.needed, candidate.approval, candidate.subjects
    source = LedgerSource(
        candidate.store.scope, candidate.ref, policy.clock(), needed.days, needed.authors, candidate.label
    )
    consents = len(subjects.people) if subjects and not approval else 0
    return replace(source, consents=consents, approved=approval is not None, forced=approval == "forced")


def _hold_decision(candidate: Candidate, gate: str, reason: str) -> Decision:
    return Decision(candidate, "hold", hold=Hold(gate, reason))
