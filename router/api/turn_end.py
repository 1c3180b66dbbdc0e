"""Work done after the reply is sent: the journal, recall's counters, and the optional slow work."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from ...promotion.confirm import in_view
from ...promotion.questions.delivery import mark_delivered
from ...promotion.questions.detection import Review, finish_review, start_review
from ...scopes.errors import StoreError, describe
from ...store import names
from ...store.indexes.vectors import VECTORS
from ...store.store import Store
from ..capture.queue import enqueue
from ..capture.run import capture
from ..core.call import Call
from ..core.own_message import build_message, keeps_journal, save_message
from ..core.turn import Turn
from ..facts import confidence
from ..recall import lookup_log, semantic

logger = logging.getLogger("hermes_bulkhead")
T = TypeVar("T")
_NAMING_WAIT = 0.05


def finish_turn(call: Call, ended: Turn) -> None:
    """Save a finished turn's state. `call.turn` is None if its words are saved already, or must not be."""
    if not call.access.home.write:
        return
    message, turn = build_message(call), call.turn
    seen = {*ended.recalled, *(turn.seen if turn else ())} if keeps_journal(call) else set()
    uncounted: Sequence[str] = ended.recalled
    if message or ended.questions or seen or (turn and turn.confidential):
        with call.writing(create=message is not None) as store:
            confidence.apply_request(call, store)
            if message and save_message(call, store, message):
                enqueue(call, store, message)
            store.count_retrievals(ended.recalled)
            in_view.note(store, sorted(seen), "recalled", call.caller, turn.id if turn else "")
            for question in ended.questions:
                mark_delivered(call.runtime.promotion, store, question, call.caller, turn.id if turn else "")
        uncounted = ()
    if call.caller.context == "primary":
        best_effort("capture", lambda: capture(call))
    has_vectors = best_effort("review", lambda: _count_and_review(call, uncounted))
    if call.settings.embeddings or call.access.reads or has_vectors is not False:
        best_effort("embedding", lambda: semantic.catch_up(call))
    best_effort("experience", lambda: lookup_log.flush(call))


def best_effort(name: str, work: Callable[[], T]) -> T | None:
    """Return what the work gives, or log its failure and return None. The next turn tries again."""
    try:
        return work()
    except Exception as error:
        logger.warning("Bulkhead: %s is postponed. %s", name, describe(error))
        return None


def _count_and_review(call: Call, recalled: Sequence[str]) -> bool:
    """Count the recalled facts, look for questions and follow a change of name. Return whether the store has vectors.

    In a turn that stores nothing, this is the only time that its end opens the store.
    """
    context, home, caller = call.runtime.promotion, call.access.home, call.caller
    found: list[tuple[bool, Review | None, bool]] = []

    def look(store: Store) -> None:
        review = start_review(context, store, caller, call.words) if caller.context == "primary" else None
        renamed = call.brings_names and bool(store.name) and not names.are_current(store, caller)
        found.append((not store.records(VECTORS).is_empty(), review, renamed))

    def count_and_look(store: Store) -> None:
        store.count_retrievals(recalled)
        if not store.needs_reindex:
            look(store)

    with suppress(StoreError):  # counters only order promotions
        context.catalog.count(home, count_and_look)
    if not found:  # there is no store, or it is busy, or its index is stale
        with context.catalog.read(home) as store:
            look(store)
    has_vectors, review, renamed = found[0]
    if renamed:  # if the store is busy, the next turn tries again
        with suppress(StoreError), context.catalog.write(home, create=False, wait=_NAMING_WAIT) as store:
            names.note(store, caller)
    if review:
        finish_review(context, home, caller, review)
    return has_vectors
