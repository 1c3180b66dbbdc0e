"""Work done after the reply is sent: the journal, recall's counters, and the optional slow work."""

import logging
from collections.abc import Callable
from contextlib import suppress

from ...promotion.confirm import in_view
from ...promotion.questions.delivery import mark_delivered, review_scope
from ...scopes.errors import StoreError, describe
from ..capture.queue import enqueue
from ..capture.run import capture
from ..core.call import Call
from ..core.own_message import build_message, keeps_journal, save_message
from ..core.turn import Turn
from ..facts import confidence
from ..recall import lookup_log, semantic

logger = logging.getLogger("hermes_bulkhead")


def finish_turn(call: Call, ended: Turn) -> None:
    """Save a finished turn's state. `call.turn` is None if its words are saved already, or must not be."""
    if not call.access.home.write:
        return
    message, turn = build_message(call), call.turn
    seen = {*ended.recalled, *(turn.seen if turn else ())} if keeps_journal(call) else set()
    if message or ended.questions or seen or (turn and turn.confidential):
        with call.writing(create=message is not None) as store:
            confidence.apply_request(call, store)
            if message and save_message(call, store, message):
                enqueue(call, store, message)
            store.count_retrievals(ended.recalled)
            in_view.note(store, sorted(seen), "recalled", call.caller, turn.id if turn else "")
            for question in ended.questions:
                mark_delivered(call.runtime.promotion, store, question, call.caller, turn.id if turn else "")
    elif ended.recalled:
        with suppress(StoreError):  # counters only order promotions
            call.runtime.catalog.count(call.access.home, lambda store: store.count_retrievals(ended.recalled))
    if call.caller.context == "primary":
        best_effort("capture", lambda: capture(call))
        best_effort("review", lambda: review_scope(call.runtime.promotion, call.access.home, call.caller, call.words))
    best_effort("embedding", lambda: semantic.catch_up(call))
    best_effort("experience", lambda: lookup_log.flush(call))


def best_effort(name: str, work: Callable[[], object]) -> None:
    """Run work and log any failure instead of raising it. The next turn tries again."""
    try:
        work()
    except Exception as error:
        logger.warning("Bulkhead: %s is postponed. %s", name, describe(error))
