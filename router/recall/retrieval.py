"""Search, and the automatic recall that runs before a reply. Neither writes."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache, cached

from ...promotion.questions.delivery import Question, news, next_poll, next_question
from ...scopes.errors import StoreError
from ...scopes.forks import fork_safe_lock
from ...store.search.message import Reliance, reliance
from ...store.search.rank import Query
from ...store.store import Store
from ...store.text.screen import screen
from ..core.call import Call
from ..core.opt_outs import is_left_out
from ..facts.queries import Hit, query_for, search_words, with_valid_citations
from . import prompt_block, semantic
from .variety import with_another_author

MOST_RECALLED = 5


@dataclass(frozen=True)
class Recalled:
    """The result of a recall: the hits, their prompt lines, and any questions for the chat."""

    hits: tuple[Hit, ...]
    lines: tuple[str, ...]
    questions: tuple[Question, ...]
    ranked: tuple[Hit, ...] = ()  # all that was found relevant, before the screen and the limits


def search(call: Call, query: Query) -> list[Hit]:
    """Return the facts that match a query, best first, from every store that the caller can read."""
    with call.readable() as stores:
        hits = search_words(call, stores, semantic.with_extra_candidates(call, query))
    # The stores are closed first, so that a slow server holds up no writer.
    hits = _refine(call, query, hits)[: query.limit]
    _note_seen(call, hits[:MOST_RECALLED])
    return hits


def recall(call: Call, text: str, shown: Collection[str], context: str = "") -> Recalled:
    """Select the facts and questions to add to the prompt for a message.

    `shown` are the refs that the conversation has seen lately. They are left out, not replaced by worse ones, unless
    the message asks about its `context`, the message before it.
    """
    if call.settings.memory_mode == "tools":
        if not call.settings.chat_stores.promote_from:
            return Recalled((), (), ())
        with call.reading() as store:
            return Recalled((), (), _questions(call, store))
    query = query_for(call, text, limit=MOST_RECALLED, gated=True, context=context)
    if shown and context and reliance(text) is Reliance.FULL:
        shown = ()
    with call.readable() as stores:
        hits = search_words(call, stores, semantic.with_extra_candidates(call, query))
        questions = _questions(call, stores[0][1])
    ranked = tuple(_refine(call, query, hits))
    hits = [hit for hit in ranked if _passes_screen(hit)][:MOST_RECALLED]
    _note_seen(call, hits)
    kept = prompt_block.within_budget(call, [hit for hit in hits if hit.ref not in shown])
    return Recalled(tuple(hit for hit, _ in kept), tuple(line for _, line in kept), questions, ranked)


def _refine(call: Call, query: Query, hits: list[Hit]) -> list[Hit]:
    hits = with_valid_citations(call, semantic.rerank_and_blend(call, query, hits))
    return with_another_author(call, query, hits, MOST_RECALLED)


def _questions(call: Call, store: Store) -> tuple[Question, ...]:
    """Return any news, and at most one question. Without tools there is none: the model could not record the answer."""
    if call.words is None or not call.access.home.write:
        return ()
    shared, caller, mode = call.runtime.promotion, call.caller, call.settings.memory_mode
    question = next_question(shared, store, caller) if mode == "hybrid" else None
    if question is None and mode != "context" and (poll := next_poll(shared, store, caller)):
        question = poll if _answer_would_count(call) else None
    return tuple(filter(None, (news(shared, store, caller), question)))


def _answer_would_count(call: Call) -> bool:
    with suppress(StoreError):
        return not (
            call.settings.chat_stores.excludes("", call.caller)
            or is_left_out(call.runtime, call.caller, call.runtime.now)
        )
    return False


def _note_seen(call: Call, hits: Sequence[Hit]) -> None:
    if call.turn:
        call.turn.seen.update(hit.ref for hit in hits if not hit.grant.label)


# A ref stands for one exact text, and holds none of it.
@cached(LRUCache(20_000), key=lambda hit: hit.ref, lock=fork_safe_lock())
def _passes_screen(hit: Hit) -> bool:
    return not screen(hit.fact.text)
