"""Matching of a scope's journal messages to the facts that they support or deny. Each pair is evaluated once."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import inf

from ...scopes.caller import Caller
from ...scopes.scope import Grant, Scope
from ...store.claims.compare import compare
from ...store.fact import Fact
from ...store.journal import JOURNAL, Message
from ...store.privacy.confidence import asks_confidence
from ...store.records import RecordType
from ...store.search.index import Index
from ...store.speakers import is_of_another
from ...store.store import Store, id_in
from ...store.text.memo import reusing_analysis
from ...store.tombstones import TOMBSTONES
from ..context import PromotionContext
from . import holds
from .meaning import MOST_FACTS, Embed, Paraphrases
from .members import Members
from .prefilter import facts_near, stems_of
from .verdicts import RULES_VERSION, Evidence, weigh

_PAGE_SIZE = 500
_TURN_SECONDS = 900  # seconds by which the words that led to a change may precede it


@dataclass(frozen=True)
class _Cursor:
    """Scan progress: the fact versions in `_SCANNED` have been compared with every message up to `position`."""

    position: int = 0
    rules: str = ""
    messages: int = 0  # how many those were; fewer now means that some evidence may have lost its message


@dataclass(frozen=True)
class _ClosedVersion:
    fact: int
    text: str
    stems: frozenset[str]
    at: float
    by: Caller | None


@dataclass(frozen=True)
class Gathered:
    """A scope's live facts, with their evidence and the chat's members."""

    facts: Mapping[str, Fact]  # the live ones, by ref
    evidence: Mapping[str, list[Evidence]]
    kept: Sequence[Fact]  # facts that must stay in this chat, live or not
    members: Members


@dataclass
class _Found:
    """The results from the messages read in this run."""

    rows: list[Evidence] = field(default_factory=list)
    confided: set[str] = field(default_factory=set)  # refs


EVIDENCE = RecordType("evidence", Evidence)  # the rules' findings, which can be recomputed
REPORTS = RecordType("report", Evidence)  # reported evidence, which cannot be recomputed
DENIALS = RecordType("denial", Evidence)  # those whose message went with a forgotten fact
AFRESH = RecordType("afresh", float)  # ref -> when it was last seen not to hold; should it return, it starts over
_CURSOR = RecordType("evidence_cursor", _Cursor)
_SCANNED = RecordType("scanned", str)


@reusing_analysis()
def gather(context: PromotionContext, scope: Scope, *, save: bool, embed: Embed | None = None) -> Gathered:
    """Collect all the evidence in a scope.

    The store is closed while messages are evaluated. Pass `save=True` only while holding the nightly run's lock.
    With `embed`, near misses are also found by meaning.
    """
    with context.catalog.snapshot(Grant(scope)) as store:
        all_facts = list(store.facts(closed=True))
        facts = {store.ref(fact): fact for fact in all_facts if fact.live}
        before = store.records(_CURSOR).get("") or _Cursor()
        rules = repr((RULES_VERSION, context.settings.excluded_threads, context.settings.exclude_patterns))
        scanned = set(store.records(_SCANNED))
        unscanned = set(facts) - scanned if before.rules == rules else set(facts)
        messages = store.records(JOURNAL).count() - store.records(JOURNAL).count(before.position)
        rows, invalid = _load_saved_rows(store, facts if before.rules == rules else {}, messages != before.messages)
        reports = [row for row in store.records(REPORTS) if row.ref in facts and _still_counts(context, store, row)]
        reports += [row for row in store.records(DENIALS) if row.ref in facts]
        since = {ref: _counts_from(store, facts[ref]) for ref in unscanned}
        index, members = store.index(), Members.of(store, all_facts)

    by_id = {fact.id: ref for ref, fact in facts.items()}
    known, found, position = {row.key for row in rows}, _Found(), before.position
    paraphrases = embed and Paraphrases(embed)

    def due(offset: int, message: Message, fact_ids: Sequence[int]) -> dict[str, Fact]:
        refs = (ref for ref in map(by_id.__getitem__, fact_ids) if ref in unscanned or offset > before.position)
        return {
            ref: facts[ref] for ref in refs if message.at >= since.get(ref, 0) and f"{ref} {message.key}" not in known
        }

    for offset, message in iter_messages(context, scope, 0 if unscanned or before.rules != rules else position):
        position, messages = max(position, offset), messages + (offset > before.position)
        members.meet(message)
        near = _related_fact_ids(index, message)
        _evaluate_message(context, scope, message, due(offset, message, near), found)
        if paraphrases and _is_speech(message) and not context.settings.excludes(message.text, message.by):
            others = [each for each in facts_near(index, message.text, message.by.author_name, 0) if each not in near]
            paraphrases.offer(message, due(offset, message, others[:MOST_FACTS]))
    for message, close in paraphrases.close() if paraphrases else ():
        _evaluate_message(context, scope, message, close, found)
    verdicts = {(row.key, row.kind): row.upheld for row in invalid}  # the judge is not asked twice
    new = [replace(row, upheld=verdicts.get((row.key, row.kind))) for row in found.rows]
    facts |= {ref: replace(facts[ref], kept="private") for ref in found.confided}

    after = _Cursor(position, rules, messages)
    if save and (after != before or scanned != set(facts)):
        new = _replace_rows(context, scope, invalid, new)
        with context.catalog.write(Grant(scope, write=True), create=False) as store:
            holds.keep(store, filter(None, map(store.current, found.confided)), "private")
            members.save(store)
            _mark_scanned(store, unscanned, scanned - set(facts))
            store.records(_CURSOR).put("", after)
    # A report outranks what the rules made of the same message.
    merged = {row.key: row for row in (*rows, *new, *reports)}
    kept = [fact for fact in (*facts.values(), *(fact for fact in all_facts if not fact.live)) if fact.kept]
    return Gathered(facts, _group_valid_rows(context, scope, facts, list(merged.values()), all_facts), kept, members)


def note(store: Store, row: Evidence) -> bool:
    """Save an evidence row until its message expires. Return False if the message or the fact no longer exists."""
    if (expires := store.records(JOURNAL).expiry(row.message)) is None or store.current(row.ref) is None:
        return False
    record_type = REPORTS if row.kind == "reported" else EVIDENCE
    store.records(record_type).put(row.key, row, facts=[id_in(row.ref)], owner=row.person, expires=expires)
    return True


def keep_denial(store: Store, row: Evidence) -> None:
    """Save a denial whose message is about to be erased, for as long as that would have been kept."""
    if (expires := store.records(JOURNAL).expiry(row.message)) is not None and store.current(row.ref):
        store.records(DENIALS).put(row.key, row, facts=[id_in(row.ref)], owner=row.person, expires=expires)


def start_afresh(store: Store, ref: str) -> None:
    """Reset a fact's support, so that only later messages count for it."""
    if store.get(id_in(ref)):
        store.records(AFRESH).put(ref, store.now, facts=[id_in(ref)])


def _replace_rows(context: PromotionContext, scope: Scope, old: list[Evidence], new: list[Evidence]) -> list[Evidence]:
    """Replace saved rows a page at a time, so that the chat can write in between. Return those that were saved."""
    keys, saved = {row.key for row in new}, []
    gone = [row.key for row in old if row.key not in keys]
    for start in range(0, max(len(gone), len(new)), _PAGE_SIZE):
        with context.catalog.write(Grant(scope, write=True), create=False) as store:
            for key in gone[start : start + _PAGE_SIZE]:
                store.records(EVIDENCE).delete(key)
            saved += [row for row in new[start : start + _PAGE_SIZE] if note(store, row)]
    return saved


def _load_saved_rows(store: Store, facts: Mapping[str, Fact], recheck: bool) -> tuple[list[Evidence], list[Evidence]]:
    """Return the saved rule-based rows as two lists: those that still count and those that do not."""
    rows: list[Evidence] = []
    invalid: list[Evidence] = []
    for row in store.records(EVIDENCE):
        counts = row.ref in facts and not (recheck and store.records(JOURNAL).get(row.message) is None)
        (rows if counts else invalid).append(row)
    return rows, invalid


def _still_counts(context: PromotionContext, store: Store, row: Evidence) -> bool:
    message = store.records(JOURNAL).get(row.message)
    return message is not None and not context.settings.excludes(message.text, message.by)


def _counts_from(store: Store, fact: Fact) -> float:
    """Return the time from which messages count for a fact.

    What was said before the fact got its text, or before that text was forgotten, does not confirm it.
    """
    tombstone = store.tombstones.find(fact.text)
    changed = fact.latest.recorded_at - _TURN_SECONDS if fact.latest.replaces is not None else 0
    return max(changed, tombstone.at if tombstone else 0)


def _group_valid_rows(
    context: PromotionContext, scope: Scope, facts: Mapping[str, Fact], rows: list[Evidence], all_facts: Sequence[Fact]
) -> dict[str, list[Evidence]]:
    """Group rows by ref, oldest first, dropping those from before the version was restored or its claim withdrawn.

    A fact that was stored after a forget may be the forgotten one in other words, so nothing said before supports it.
    """
    by_ref, closed_versions = (
        defaultdict(list),
        _closed_versions(all_facts, min((row.at for row in rows), default=context.clock())),
    )
    for row in sorted(rows, key=lambda row: (row.at, row.message)):
        by_ref[row.ref].append(row)
    with context.catalog.read(Grant(scope)) as store:
        afresh = {ref: store.records(AFRESH).get(ref) for ref in by_ref}
        forgets = sorted((each.at, each.next_id) for each in store.records(TOMBSTONES) if not each.with_author)
    for ref in by_ref:
        fact = facts[ref]
        if earlier := bisect_right(forgets, (fact.latest.recorded_at, fact.id if fact.latest.number == 1 else inf)):
            by_ref[ref] = [row for row in by_ref[ref] if row.denies or row.at >= forgets[earlier - 1][0]]
        undone = [version.closed_at or 0 for version in fact.versions if version.number > fact.latest.number]
        undone += _closing_times(fact, closed_versions)
        if returned := max([afresh.get(ref) or 0, *undone]):
            by_ref[ref] = [row for row in by_ref[ref] if row.at > returned]
    return dict(by_ref)


def _closed_versions(facts: Sequence[Fact], since: float) -> list[_ClosedVersion]:
    """Return the fact versions that were changed or ended at or after `since`."""
    return [
        _ClosedVersion(fact.id, version.text, stems_of(version.text), version.closed_at, version.by)
        for fact in facts
        for version in fact.versions
        if fact.merged_into is None and version.closed_at and version.closed_at >= since
    ]


def _closing_times(fact: Fact, closed: Sequence[_ClosedVersion]) -> Iterator[float]:
    """Yield the times at which another fact that makes the same claim was changed or ended."""
    stems = stems_of(fact.text) if closed else frozenset()
    for other in closed:
        alike = other.fact != fact.id and 2 * len(stems & other.stems) >= max(len(stems), len(other.stems))
        if alike and not is_of_another(None, fact, other.text, other.by) and compare(fact.text, other.text).same:
            yield other.at


def iter_messages(context: PromotionContext, scope: Scope, after: int) -> Iterator[tuple[int, Message]]:
    """Yield the journal's positions and messages after a position. The store is closed between pages."""
    while True:
        with context.catalog.read(Grant(scope)) as store:
            page = list(islice(store.records(JOURNAL).scan(after), _PAGE_SIZE))
        yield from page
        if len(page) < _PAGE_SIZE:
            return
        after = page[-1][0]


def _is_speech(message: Message) -> bool:
    return message.by.context == "primary" and not message.by.author_is_bot


def _related_fact_ids(index: Index, message: Message) -> list[int]:
    return facts_near(index, message.text, message.by.author_name) if _is_speech(message) else []


def _evaluate_message(
    context: PromotionContext, scope: Scope, message: Message, facts: Mapping[str, Fact], found: _Found
) -> None:
    if facts and (message.confidential or asks_confidence(message.text)):
        found.confided.update(ref for ref, fact in facts.items() if holds.is_confided_in(fact, message.text))
    if facts and not context.settings.excludes(message.text, message.by):
        found.rows += [row for row in weigh(scope, facts, message) if isinstance(row, Evidence)]


def _mark_scanned(store: Store, fresh: set[str], closed: set[str]) -> None:
    for ref in store.still_current(fresh):
        store.records(_SCANNED).put(ref, ref, facts=[id_in(ref)])
    for ref in closed:
        store.records(_SCANNED).delete(ref)
        start_afresh(store, ref)
