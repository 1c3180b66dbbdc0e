"""Finding the questions to ask a chat, after its own turns. That is the only time an unpromoted store is read."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from ...scopes.caller import Caller
from ...scopes.errors import StoreError
from ...scopes.resolve import is_exempt
from ...scopes.scope import Grant
from ...store.claims.compare import compare
from ...store.claims.stance import Stance, stances
from ...store.counters import ScanPosition
from ...store.fact import Fact
from ...store.registry import NO_WAIT
from ...store.search.clauses import only_asks
from ...store.speakers import are_of_two
from ...store.store import Store
from ...store.text.dates import event_day
from ...store.text.durations import DAY
from .. import memory_file, question_queue
from ..confirm.prefilter import LONGEST_ENTRY, are_near, facts_near, stems_of
from ..confirm.verdicts import stances_on
from ..context import PromotionContext
from ..publish import monitor
from ..question_queue import WAITING, PendingQuestion
from ..shared import shared_memory

_FACTS_A_TURN = 5
_FACTS_A_DAY = 50
_NEIGHBOURS = 3
_MOST_WAITING = 20

_RefAndFact = tuple[str, Fact]  # a fact with its ref


@dataclass(frozen=True)
class Review:
    """What a turn's review has read from the store: the facts near its words, and any page of the daily scan."""

    words: str | None
    near: list[_RefAndFact]
    page: list[tuple[_RefAndFact, list[_RefAndFact]]]


def start_review(context: PromotionContext, store: Store, caller: Caller, words: str | None) -> Review | None:
    """Read what the review of a turn needs, and advance the daily scan. Return None if questions are off."""
    if not context.settings.questions:
        return None
    words = None if words is None or context.settings.excludes(words, caller) else words
    ids = facts_near(store.index(), words, caller.author_name) if words and store.name and not only_asks(words) else []
    page: list[tuple[_RefAndFact, list[_RefAndFact]]] = []
    if abs(store.now - store.counters.scan.at) >= DAY:
        page, store.counters.scan = _next_page(store, store.counters.scan)
    return Review(words, _with_refs(store, ids[:_FACTS_A_TURN]), page)


def finish_review(context: PromotionContext, grant: Grant, caller: Caller, review: Review) -> None:
    """Find and queue this scope's questions, with no store open. It writes only if it finds something."""
    words, near = review.words, review.near
    found = stances_on(grant.scope, [fact for _, fact in near], words or "", caller)
    heard = [(stance, *named) for stance, named in zip(found, near, strict=True)]
    questions = [
        PendingQuestion("denied", (ref,), context.clock()) for stance, ref, _ in heard if stance is Stance.DENIES
    ]
    questions += [doubt for named, others in review.page for doubt in _find_questions(context, named, others)]
    renewed = [ref for stance, ref, fact in heard if stance is Stance.SUPPORTS and _is_idle(context, fact)]
    if questions or renewed:
        with context.catalog.write(grant, create=False) as store:
            _queue(store, questions, renewed)
    if words and is_exempt(caller, context.routing):
        _refresh_entries(context, words, caller)


def open_facts(store: Store, doubt: PendingQuestion) -> list[Fact]:
    """Return the facts that a question is about, or none once an edit or a confirmation has answered it."""
    facts = [fact for fact in map(store.current, doubt.about) if fact]
    if len(facts) < len(doubt.about):
        return []
    answered = {
        "inferred": not facts[0].is_inference,
        "stale": any(confirmation.at >= doubt.at for confirmation in facts[0].confirmations),
    }
    return [] if answered.get(doubt.kind) else facts


def _with_refs(store: Store, ids: Sequence[int]) -> list[_RefAndFact]:
    return [(store.ref(fact), fact) for fact in store.get_many(ids) if not fact.is_shared_copy]


def _next_page(store: Store, last: ScanPosition) -> tuple[list[tuple[_RefAndFact, list[_RefAndFact]]], ScanPosition]:
    """Return the next facts to scan, each with the older ones most like it, and the position after them.

    Today's facts are left to the model's own hints.
    """
    facts = list(islice(store.facts(after=last.after), _FACTS_A_DAY)) or list(islice(store.facts(), _FACTS_A_DAY))
    page = []
    for fact in facts:
        if store.now - fact.latest.recorded_at >= DAY and not fact.is_shared_copy:
            near = [other for other in facts_near(store.index(), fact.text) if other < fact.id]
            others = [
                each for each in _with_refs(store, near[:_NEIGHBOURS]) if not are_of_two(store.scope, each[1], fact)
            ]
            page.append(((store.ref(fact), fact), others))
    if page:
        return page, ScanPosition(store.now, page[-1][0][1].id)
    if young := [fact.latest.recorded_at for fact in facts if not fact.is_shared_copy]:
        return [], ScanPosition(min(store.now, *young), last.after)  # due again when the first is a day old
    return [], ScanPosition(store.now, facts[-1].id) if facts else last


def _find_questions(
    context: PromotionContext, named: _RefAndFact, others: list[_RefAndFact]
) -> Iterator[PendingQuestion]:
    (ref, fact), now = named, context.clock()
    for other_ref, other in others:
        likeness = compare(other.text, fact.text)
        if likeness.same or likeness.conflict:
            yield PendingQuestion("twins" if likeness.same else "conflict", (other_ref, ref), now)
    event = event_day(fact.text, fact.latest.recorded_on)
    if fact.is_inference:
        yield PendingQuestion("inferred", (ref,), now)
    elif monitor.is_pinned(fact.text):
        return
    elif event and event < context.day():
        yield PendingQuestion("past", (ref,), now)
    elif not event and _is_idle(context, fact):
        yield PendingQuestion("stale", (ref,), now)


def _is_idle(context: PromotionContext, fact: Fact) -> bool:
    return context.clock() - fact.updated_at >= context.settings.stale_days * DAY


def _queue(store: Store, questions: list[PendingQuestion], renewed: list[str]) -> None:
    waiting = store.records(WAITING)
    for doubt in list(waiting):
        if not open_facts(store, doubt):
            waiting.delete(doubt.key)
    for doubt in (PendingQuestion("stale", (ref,), store.now) for ref in renewed if store.current(ref)):
        waiting.delete(doubt.key)
        question_queue.note_asked(store, doubt)  # saying it is as good as an answer
    for doubt in questions:
        if open_facts(store, doubt) and (doubt.kind == "denied" or waiting.count() < _MOST_WAITING):
            question_queue.add(store, doubt)


def _refresh_entries(context: PromotionContext, words: str, caller: Caller) -> None:
    entries = memory_file.read(context.path("MEMORY.md")).entries
    said = stems_of(words) if entries else frozenset()
    near = [text for text in entries if said and len(text) <= LONGEST_ENTRY and are_near(said, stems_of(text))]
    near = sorted(near, key=lambda text: -len(said & stems_of(text)))[:_FACTS_A_TURN]
    found = stances(near, words, caller.author_name) if near else []
    stated = [text for text, stance in zip(near, found, strict=True) if stance is Stance.SUPPORTS]
    if stated and context.catalog.registry.exists():
        with suppress(StoreError), context.catalog.registry.write(NO_WAIT) as registry:
            for text in stated:
                monitor.refresh(registry, shared_memory(context).node, "MEMORY.md", text)
