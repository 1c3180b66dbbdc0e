"""Which messages of a scope's journal support or deny which of its facts. Each pair is worked out once.

Evidence holds no text: a quote is looked up in the journal, and so goes when its message does.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from ..scopes.caller import Caller, Person
from ..scopes.scope import Grant, Scope
from ..store.claims.compare import compare, is_about_its_author
from ..store.claims.stance import Stance, stances
from ..store.fact import Fact
from ..store.journal import JOURNAL, Message
from ..store.records import Shelf
from ..store.search.index import Index
from ..store.store import Store, id_in
from .nearness import facts_near, stems_of
from .shared import DAY, Shared

OF_ONE_PERSON = frozenset({"person", "member", "profile", "project"})
_PAGE = 500
_TURN = 900  # seconds by which the words that led to a change may precede it


@dataclass(frozen=True)
class Evidence:
    ref: str
    message: str
    at: float
    person: Person | None = None
    denies: bool = False
    upheld: bool | None = None  # the judge's verdict

    @property
    def key(self) -> str:
        return f"{self.ref} {self.message}"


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


EVIDENCE = Shelf("evidence", Evidence)
AFRESH = Shelf("afresh", float)  # ref -> when it was last seen not to hold; should it return, it starts over
_CURSOR = Shelf("evidence_cursor", _Cursor)
_SCANNED = Shelf("scanned", str)


def gather(shared: Shared, scope: Scope, *, save: bool) -> Gathered:
    """All the evidence in a scope. The store is closed while messages are read; save only under the night's lock."""
    with shared.catalog.read(Grant(scope)) as store:
        every = list(store.facts(closed=True))
        facts = {store.ref(fact): fact for fact in every if fact.live}
        before = store.records(_CURSOR).get("") or _Cursor()
        rules = repr((shared.settings.excluded_threads, shared.settings.exclude_patterns))
        scanned = set(store.records(_SCANNED))
        fresh = set(facts) - scanned if before.rules == rules else set(facts)
        messages = store.records(JOURNAL).count() - store.records(JOURNAL).count(before.position)
        rows, void = _saved(store, facts, (rules, messages) != (before.rules, before.messages), shared)
        since = {ref: _counts_from(store, facts[ref]) for ref in fresh}
        index = store.index()

    by_id = {fact.id: ref for ref, fact in facts.items()}
    known, new, position = {row.key for row in rows}, [], before.position
    for place, message in _messages(shared, scope, 0 if fresh else position):
        position, messages = max(position, place), messages + (place > before.position)
        if not shared.settings.excludes(message.text, message.by):
            near = (by_id[fact_id] for fact_id in _near(index, message))
            due = [ref for ref in near if (ref in fresh or place > before.position) and message.at >= since.get(ref, 0)]
            new += _weigh(scope, message, {ref: facts[ref] for ref in due if f"{ref} {message.key}" not in known})

    after = _Cursor(position, rules, messages)
    if save and (after != before or scanned != set(facts)):
        with shared.catalog.write(Grant(scope, write=True), create=False) as store:
            new = [row for row in new if note(shared, store, row)]
            for row in void:
                store.records(EVIDENCE).delete(row.key)
            _mark_scanned(store, fresh, scanned - set(facts))
            store.records(_CURSOR).put("", after)
    return Gathered(facts, _counting(shared, scope, facts, [*rows, *new], every))


def stances_on(scope: Scope, facts: Sequence[Fact], words: str, by: Caller) -> list[Stance]:
    """What Bob says of himself is neither for nor against Ann's "I'm vegan"."""

    def anothers(fact: Fact) -> bool:
        own = scope.kind in OF_ONE_PERSON or (by.person is not None and by.person == fact.latest.author)
        return not own and is_about_its_author(fact.text, words)

    found = stances([fact.text for fact in facts], words, by.author_name) if facts else []
    return [
        Stance.UNRELATED if stance is Stance.UNRELATED or anothers(fact) else stance
        for fact, stance in zip(facts, found, strict=True)
    ]


def note(shared: Shared, store: Store, row: Evidence) -> bool:
    """Keep a row as long as its message, unless that or the fact has gone meanwhile."""
    if store.records(JOURNAL).get(row.message) is None or store.current(row.ref) is None:
        return False
    expires = row.at + shared.settings.journal_days * DAY
    store.records(EVIDENCE).put(row.key, row, facts=[id_in(row.ref)], owner=row.person, expires=expires)
    return True


def start_afresh(store: Store, ref: str) -> None:
    if store.get(id_in(ref)):
        store.records(AFRESH).put(ref, store.now, facts=[id_in(ref)])


def _saved(
    store: Store, facts: Mapping[str, Fact], recheck: bool, shared: Shared
) -> tuple[list[Evidence], list[Evidence]]:
    """The rows that still count, and those that do not."""
    rows: list[Evidence] = []
    void: list[Evidence] = []
    for row in store.records(EVIDENCE):
        counts = row.ref in facts
        if counts and recheck:
            message = store.records(JOURNAL).get(row.message)
            counts = message is not None and not shared.settings.excludes(message.text, message.by)
        (rows if counts else void).append(row)
    return rows, void


def _counts_from(store: Store, fact: Fact) -> float:
    """What was said before a fact got its text, or before that text was forgotten, does not confirm it."""
    tombstone = store.tombstones.find(fact.text)
    changed = fact.latest.recorded_at - _TURN if fact.latest.replaces is not None else 0
    return max(changed, tombstone.at if tombstone else 0)


def _counting(
    shared: Shared, scope: Scope, facts: Mapping[str, Fact], rows: list[Evidence], every: Sequence[Fact]
) -> dict[str, list[Evidence]]:
    """Rows by ref, oldest first, less those from before the version came back or the chat took its claim back."""
    by_ref, taken_back = defaultdict(list), _taken_back(every, min((row.at for row in rows), default=shared.clock()))
    for row in sorted(rows, key=lambda row: (row.at, row.message)):
        by_ref[row.ref].append(row)
    with shared.catalog.read(Grant(scope)) as store:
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


def _messages(shared: Shared, scope: Scope, after: int) -> Iterator[tuple[int, Message]]:
    while True:
        with shared.catalog.read(Grant(scope)) as store:
            page = list(islice(store.records(JOURNAL).scan(after), _PAGE))
        yield from page
        if len(page) < _PAGE:
            return
        after = page[-1][0]


def _near(index: Index, message: Message) -> list[int]:
    speech = message.by.context == "primary" and not message.by.author_is_bot
    return facts_near(index, message.text, message.by.author_name) if speech else []


def _weigh(scope: Scope, message: Message, facts: Mapping[str, Fact]) -> list[Evidence]:
    found = stances_on(scope, list(facts.values()), message.text, message.by)
    return [
        Evidence(ref, message.key, message.at, message.by.person, stance is Stance.DENIES)
        for ref, stance in zip(facts, found, strict=True)
        if stance is not Stance.UNRELATED
    ]


def _mark_scanned(store: Store, fresh: set[str], closed: set[str]) -> None:
    for ref in fresh:
        if store.current(ref):
            store.records(_SCANNED).put(ref, ref, facts=[id_in(ref)])
    for ref in closed:
        store.records(_SCANNED).delete(ref)
        start_afresh(store, ref)
