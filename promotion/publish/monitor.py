"""Monitoring of the shared files, whoever wrote their entries: fullness, lost entries, probes and stale entries.

The monitor keeps only keyed hashes of entries that others wrote, and nothing of Bulkhead's own. Where machines
share a server, each has notes of its own, and a run touches only what is known of its machine's.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...store.digests.normalise import normalise
from ...store.records import RecordStore, RecordType
from ...store.text.dates import event_day
from ...store.text.durations import DAY
from ...store.text.screen import screen
from .. import question_queue
from ..confirm.prefilter import LONGEST_ENTRY, stems_of
from ..context import PromotionContext
from ..ledger import ENTRIES, LedgerEntry
from ..memory_file import MemoryFile
from ..policy import Target
from ..question_queue import WAITING, PendingQuestion
from ..report import Report
from ..shared import NODE_MEMORY, shared_memory

_PINS = ("📌", "[pinned]")
_KEPT_SHARE = 0.6  # of an entry's words; with that many still in the files, it was tidied and not lost
_FEWEST_ENTRIES, _FEWEST_CHARS = 4, 400


@dataclass(frozen=True)
class Seen:
    """The hashes, size and times of an entry that Bulkhead did not write."""

    target: Target
    digest: str
    size: int
    words: tuple[str, ...]
    first: float
    fresh: float  # when it appeared, or an owner last spoke of it
    node: str = ""  # the machine whose file has it, if there are several

    @property
    def key(self) -> str:
        """Return the record's key in the registry."""
        return _key(self.target, self.digest, self.node)


SEEN = RecordType("seen", Seen)


def is_pinned(text: str) -> bool:
    """Return whether the text has a pin marker, which exempts it from staleness checks."""
    return any(pin in text for pin in _PINS)


def digest_of(registry: RecordStore, text: str) -> str:
    """Return the keyed hash by which the registry knows an entry's text."""
    return registry.digest("entry", text).hex()


@dataclass(frozen=True)
class FileCheck:
    """One check of the shared files. `gone` holds Bulkhead's entries that somebody removed since the last check."""

    context: PromotionContext
    files: Mapping[Target, MemoryFile]
    gone: Sequence[LedgerEntry]
    host_blocks: Callable[[str], bool]

    @cached_property
    def _node(self) -> str:
        return shared_memory(self.context).node

    def run(self, registry: RecordStore, report: Report) -> None:
        """Check the files and add the findings to the report. Unless it is a dry run, save what was seen."""
        known = {seen.key: seen for seen in registry.records(SEEN) if seen.target in self.files}
        before = {key: seen for key, seen in known.items() if seen.node == self._node}
        ours = list(registry.records(ENTRIES))
        now: dict[str, Seen] = {}
        questions: list[PendingQuestion] = []
        for target, file in self.files.items():
            own = {entry.found_in(file) for entry in ours if entry.target == target}
            for text in (text for text in file.entries if text not in own):
                seen = self._sighting(registry, target, text)
                now[seen.key] = seen = before.get(seen.key, seen)
                questions += self._check_entry(seen, text[:LONGEST_ENTRY], report)
            editable = shared_memory(self.context).in_files or not own.issuperset(file.entries)
            if self._check_pressure(target, file, report) and editable:  # the memory tool reaches only the file
                questions.append(PendingQuestion("crowded", (target,), self.context.clock(), self._node))
            today = {entry.line for entry in ours if self.context.day(entry.at) == self.context.day()}
            sizes = [len(text) for text in own - today if text]
            self._check_loss(
                registry, target, [seen for seen in before.values() if seen.target == target], sizes, report
            )
        self._check_probes(report)
        if not report.dry_run:
            _save(registry, self._node, known, now, questions if self.context.settings.questions else [])

    def _sighting(self, registry: RecordStore, target: Target, text: str) -> Seen:
        words = tuple(sorted(digest_of(registry, stem)[:6] for stem in stems_of(text)))
        return Seen(target, digest_of(registry, text), len(text), words, registry.now, registry.now, self._node)

    def _check_entry(self, seen: Seen, text: str, report: Report) -> Iterator[PendingQuestion]:
        context = self.context
        if screen(text) or self.host_blocks(text):
            report.care["quarantined_entries"] += 1
        elif not is_pinned(text):
            event = event_day(text, context.day(seen.first))
            idle = context.clock() - seen.fresh >= context.settings.stale_days * DAY
            if (event and event < context.day()) or (idle and not event and seen.target == "MEMORY.md"):
                report.care["past_events" if event else "stale_entries"] += 1
                yield PendingQuestion("entry", (seen.target, seen.digest), context.clock(), self._node)

    def _check_pressure(self, target: Target, file: MemoryFile, report: Report) -> bool:
        limit, share = self.context.limit(target), self.context.settings.pressure_share
        title = shared_memory(self.context).title(target)
        if file.entries:
            report.usage[target], report.titles[target] = {"chars": file.size, "limit": limit}, title
        if crowded := bool(file.entries) and file.size >= share * limit:
            message = f"{title} is at least {share:.0%} full. Condense it, or raise its limit."
            report.alert("pressure", message[0].upper() + message[1:])
        return crowded

    def _check_loss(
        self, registry: RecordStore, target: Target, before: list[Seen], ours: list[int], report: Report
    ) -> None:
        before = before + [self._sighting(registry, target, e.line) for e in self.gone if e.target == target]
        present_entries = [
            self._sighting(registry, target, text) for file in self.files.values() for text in file.entries
        ]
        words, digests = (
            {word for seen in present_entries for word in seen.words},
            {seen.digest for seen in present_entries},
        )
        lost = [
            seen
            for seen in before
            if seen.digest not in digests and len(words & set(seen.words)) < _KEPT_SHARE * max(len(seen.words), 1)
        ]
        sizes, share = [*(seen.size for seen in before), *ours], self.context.settings.loss_share
        chars = sum(seen.size for seen in lost)
        large = len(sizes) >= _FEWEST_ENTRIES or sum(sizes) >= _FEWEST_CHARS
        if large and (len(lost) > share * len(sizes) or chars > share * sum(sizes)):
            report.alert(
                "loss",
                f"{target} has lost {len(lost)} of {len(sizes)} entries ({chars} of {sum(sizes)} characters) "
                "since the last nightly run. If nobody meant that, restore it from a backup.",
                about=[seen.key for seen in lost],
            )

    def _check_probes(self, report: Report) -> None:
        probes = self.context.settings.probes if "MEMORY.md" in self.files else ()
        texts = [(normalise(text), stems_of(text)) for file in self.files.values() for text in file.entries if probes]
        for number, probe in enumerate(probes, 1):
            phrase, stems = normalise(probe), stems_of(probe)
            if not any(phrase in text or (stems and stems <= theirs) for text, theirs in texts):
                report.alert("probe_missing", f"No entry holds probe {number} of chat_stores.probes.")


def refresh(registry: RecordStore, node: str, target: Target, text: str) -> None:
    """Mark an entry of a machine's file as not stale, because an owner stated what it says."""
    if seen := registry.records(SEEN).get(_key(target, digest_of(registry, text), node)):
        _put(registry, replace(seen, fresh=registry.now))
        registry.records(WAITING).delete(PendingQuestion("entry", (target, seen.digest), 0, node).key)


def _save(
    registry: RecordStore,
    node: str,
    known: Mapping[str, Seen],
    now: Mapping[str, Seen],
    questions: list[PendingQuestion],
) -> None:
    def is_anothers(other: str) -> bool:  # what is left from before a change of back end is nobody's
        return bool(node and other and other != node)

    for key, seen in known.items():
        if key not in now and not is_anothers(seen.node):
            registry.records(SEEN).delete(key)
            registry.scrub()
    for key, seen in now.items():
        if node or key not in known:
            _put(registry, seen)
    for question in list(registry.records(WAITING)):
        if not is_anothers(question.node):
            registry.records(WAITING).delete(question.key)
    for question in questions:
        question_queue.add(registry, question)


def _put(registry: RecordStore, seen: Seen) -> None:
    registry.records(SEEN).put(seen.key, seen, expires=registry.now + NODE_MEMORY if seen.node else None)


def _key(target: Target, digest: str, node: str) -> str:
    return f"{target} {digest} {node}".rstrip()
