"""Which messages of a scope's journal support or deny which of its facts. Each pair is worked out once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from ...scopes.scope import Grant, Scope
from ...store.claims.compare import compare
from ...store.fact import Fact
from ...store.journal import JOURNAL, Message
from ...store.privacy.confidence import asks_confidence
from ...store.records import RecordType
from ...store.search.index import Index
from ...store.store import Store, id_in
from ..context import PromotionContext
from . import holds
from .members import Members
from .prefilter import facts_near, stems_of
from .verdicts import RULES_VERSION, Evidence, weigh

_PAGE = 500
_TURN = 900  # seconds by which the words that led to a change may precede it


@dataclass(frozen=True)
class _Cursor:
    """The fact versions on the `_SCANNED` shelf have met every message up to `position`."""

    position: int = 0
    rules: str = ""
    messages: int = 0  # how many those were; fewer now means that some evidence may have lost its message


@dataclass(frozen=True)
class _Closed:
    fact: int
    text: str
    stems: frozenset[str]
    at: float


@dataclass(frozen=True)
class Gathered:
    facts: Mapping[str, Fact]  # the live ones, by ref
    evidence: Mapping[str, list[Evidence]]
    kept: Sequence[Fact]  # those that the chat keeps to itself, live or not
    members: Members


@dataclass
class _Found:
    """What the messages that were read this time have shown."""

    rows: list[Evidence] = field(default_factory=list)
    confided: set[str] = field(default_factory=set)  # refs


EVIDENCE = RecordType("evidence", Evidence)  # the rules' findings, which can be worked out again
REPORTS = RecordType("report", Evidence)  # and those that cannot
AFRESH = RecordType("afresh", float)  # ref -> when it was last seen not to hold; should it return, it starts over
_CURSOR = RecordType("evidence_cursor", _Cursor)
_SCANNED = RecordType("scanned", str)


def gather(context: PromotionContext, scope: Scope, *, save: bool) -> Gathered:
    """All the evidence in a scope. The store is closed while messages are read; save only under the night's lock."""
    with context.catalog.read(Grant(scope)) as store:
        every = list(store.facts(closed=True))
        facts = {store.ref(fact): fact for fact in every if fact.live}
        before = store.records(_CURSOR).get("") or _Cursor()
        rules = repr((RULES_VERSION, context.settings.excluded_threads, context.settings.exclude_patterns))
        scanned = set(store.records(_SCANNED))
        fresh = set(facts) - scanned if before.rules == rules else set(facts)
        messages = store.records(JOURNAL).count() - store.records(JOURNAL).count(before.position)
        rows, void = _saved(store, facts if before.rules == rules else {}, messages != before.messages)
        reports = [row for row in store.records(REPORTS) if row.ref in facts and _still_counts(context, store, row)]
        since = {ref: _counts_from(store, facts[ref]) for ref in fresh}
        index, members = store.index(), Members.of(store, every)

    by_id = {fact.id: ref for ref, fact in facts.items()}
    known, found, position = {row.key for row in rows}, _Found(), before.position
    for place, message in _messages(context, scope, 0 if fresh or before.rules != rules else position):
        position, messages = max(position, place), messages + (place > before.position)
        members.meet(message)
        near = (by_id[fact_id] for fact_id in _near(index, message))
        due = [ref for ref in near if (ref in fresh or place > before.position) and message.at >= since.get(ref, 0)]
        _read(context, scope, message, {ref: facts[ref] for ref in due if f"{ref} {message.key}" not in known}, found)
    verdicts = {(row.key, row.kind): row.upheld for row in void}  # the judge is not asked twice
    new = [replace(row, upheld=verdicts.get((row.key, row.kind))) for row in found.rows]
    facts |= {ref: replace(facts[ref], kept="private") for ref in found.confided}

    after = _Cursor(position, rules, messages)
    if save and (after != before or scanned != set(facts)):
        with context.catalog.write(Grant(scope, write=True), create=False) as store:
            for row in void:
                store.records(EVIDENCE).delete(row.key)
            new = [row for row in new if note(store, row)]
            holds.keep(store, filter(None, map(store.current, found.confided)), "private")
            members.save(store)
            _mark_scanned(store, fresh, scanned - set(facts))
            store.records(_CURSOR).put("", after)
    # A report outranks what the rules made of the same message.
    merged = {row.key: row for row in (*rows, *new, *reports)}
    kept = [fact for fact in (*facts.values(), *(fact for fact in every if not fact.live)) if fact.kept]
    return Gathered(facts, _counting(context, scope, facts, list(merged.values()), every), kept, members)


def note(store: Store, row: Evidence) -> bool:
    """Keep a row as long as its message, unless that or the fact has gone meanwhile."""
    if (expires := store.records(JOURNAL).expiry(row.message)) is None or store.current(row.ref) is None:
        return False
    record_type = REPORTS if row.kind == "reported" else EVIDENCE
    store.records(record_type).put(row.key, row, facts=[id_in(row.ref)], owner=row.person, expires=expires)
    return True


def start_afresh(store: Store, ref: str) -> None:
    if store.get(id_in(ref)):
        store.records(AFRESH).put(ref, store.now, facts=[id_in(ref)])


def _saved(store: Store, facts: Mapping[str, Fact], recheck: bool) -> tuple[list[Evidence], list[Evidence]]:
    """The rules' rows that still count, and those that do not."""
    rows: list[Evidence] = []
    void: list[Evidence] = []
    for row in store.records(EVIDENCE):
        counts = row.ref in facts and not (recheck and store.records(JOURNAL).get(row.message) is None)
        (rows if counts else void).append(row)
    return rows, void


def _still_counts(context: PromotionContext, store: Store, row: Evidence) -> bool:
    message = store.records(JOURNAL).get(row.message)
    return message is not None and not context.settings.excludes(message.text, message.by)


def _counts_from(store: Store, fact: Fact) -> float:
    """What was said before a fact got its text, or before that text was forgotten, does not confirm it."""
    tombstone = store.tombstones.find(fact.text)
    changed = fact.latest.recorded_at - _TURN if fact.latest.replaces is not None else 0
    return max(changed, tombstone.at if tombstone else 0)


def _counting(
    context: PromotionContext, scope: Scope, facts: Mapping[str, Fact], rows: list[Evidence], every: Sequence[Fact]
) -> dict[str, list[Evidence]]:
    """Rows by ref, oldest first, less those from before the version came back or the chat took its claim back."""
    by_ref, taken_back = defaultdict(list), _taken_back(every, min((row.at for row in rows), default=context.clock()))
    for row in sorted(rows, key=lambda row: (row.at, row.message)):
        by_ref[row.ref].append(row)
    with context.catalog.read(Grant(scope)) as store:
        afresh = store.records(AFRESH)
        for ref in by_ref:
            fact = facts[ref]
            undone = [version.closed_at or 0 for version in fact.versions if version.number > fact.latest.number]
            undone += _closings(fact, taken_back)
            if returned := max([afresh.get(ref) or 0, *undone]):
                by_ref[ref] = [row for row in by_ref[ref] if row.at > returned]
    return dict(by_ref)


def _taken_back(facts: Sequence[Fact], since: float) -> list[_Closed]:
    """The texts that were changed or ended since then."""
    return [
        _Closed(fact.id, version.text, stems_of(version.text), version.closed_at)
        for fact in facts
        for version in fact.versions
        if fact.merged_into is None and version.closed_at and version.closed_at >= since
    ]


def _closings(fact: Fact, closed: Sequence[_Closed]) -> Iterator[float]:
    """When the same claim, in another fact's words, was changed or ended."""
    stems = stems_of(fact.text) if closed else frozenset()
    for other in closed:
        alike = other.fact != fact.id and 2 * len(stems & other.stems) >= max(len(stems), len(other.stems))
        if alike and compare(fact.text, other.text).same:
            yield other.at


def _messages(context: PromotionContext, scope: Scope, after: int) -> Iterator[tuple[int, Message]]:
    while True:
        with context.catalog.read(Grant(scope)) as store:
            page = list(islice(store.records(JOURNAL).scan(after), _PAGE))
        yield from page
        if len(page) < _PAGE:
            return
        after = page[-1][0]


def _near(index: Index, message: Message) -> list[int]:
    speech = message.by.context == "primary" and not message.by.author_is_bot
    return facts_near(index, message.text, message.by.author_name) if speech else []


def _read(context: PromotionContext, scope: Scope, message: Message, facts: Mapping[str, Fact], found: _Found) -> None:
    if facts and (message.confidential or asks_confidence(message.text)):
        found.confided.update(ref for ref, fact in facts.items() if holds.is_confided_in(fact, message.text))
    if facts and not context.settings.excludes(message.text, message.by):
        found.rows += [row for row in weigh(scope, facts, message) if isinstance(row, Evidence)]


def _mark_scanned(store: Store, fresh: set[str], closed: set[str]) -> None:
    for ref in fresh:
        if store.current(ref):
            store.records(_SCANNED).put(ref, ref, facts=[id_in(ref)])
    for ref in closed:
        store.records(_SCANNED).delete(ref)
        start_afresh(store, ref)
