"""What waits until the reply is out: the journal, recall's counters, and the optional slow work."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..promotion.questions import Question, mark_delivered, review_scope
from ..scopes.errors import StoreError, describe
from ..store import journal
from ..store.store import Store
from ..store.text.screen import holds_secret
from . import experience, meaning
from .call import Call
from .capture.queue import enqueue
from .capture.run import capture
from .people.optout import is_left_out

logger = logging.getLogger("hermes_bulkhead")


@dataclass
class Bookkeeping:
    """What recall leaves to be saved. It holds refs, and no text."""

    refs: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


def finish_turn(call: Call, books: Bookkeeping) -> None:
    if not call.access.home.write:
        return
    message = _message(call)
    if message or books.questions:
        with call.writing(create=message is not None) as store:
            # Text that was in flight while something was erased may be that very text.
            if message and call.turn and call.turn.erasures == store.state.erasures and keeps_journal(call, store):
                journal.record(store, message, call.settings.chat_stores.journal_days, call.turn.wrote)
                enqueue(call, store, message)
            _count_retrievals(store, books.refs)
            for question in books.questions:
                mark_delivered(call.site.shared, store, question)
    elif books.refs:
        # Counters only order promotions, and are not worth queueing for in a busy chat.
        with suppress(StoreError), call.writing(create=False, wait=0.05) as store:
            _count_retrievals(store, books.refs)
    if call.caller.context == "primary":
        optional("capture", lambda: capture(call))
        optional("review", lambda: review_scope(call.site.shared, call.access.home, call.caller, call.words))
    optional("embedding", lambda: meaning.catch_up(call))
    optional("experience", lambda: experience.flush(call))


def optional(name: str, work: Callable[[], object]) -> None:
    """Run work that the next turn will try again, and that must not cost this one anything else."""
    try:
        work()
    except Exception as error:
        logger.warning("Bulkhead: %s is put off. %s", name, describe(error))


def keeps_journal(call: Call, store: Store | None = None) -> bool:
    home = call.access.home
    audience = store.state.audience if store else home.audience
    return call.access.policy.capture != "off" or call.settings.chat_stores.promotes(home.scope, audience)


def _message(call: Call) -> journal.Message | None:
    words = call.words
    if not (words and call.turn and keeps_journal(call)) or holds_secret(words):
        return None
    if is_left_out(call.site, call.caller, call.turn.at):
        return None
    return journal.Message(call.turn.id, words, call.turn.at, call.caller)


def _count_retrievals(store: Store, refs: Sequence[str]) -> None:
    for ref in refs:
        if fact := store.current(ref):
            store.put(replace(fact, retrievals=fact.retrievals + 1))
