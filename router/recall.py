"""Search, and the automatic recall that runs before a reply. Neither writes."""

from collections.abc import Collection
from dataclasses import dataclass

from ..promotion.questions import Question, next_question
from ..store.search.rank import Query
from ..store.text.screen import screen
from . import block, meaning
from .call import Call
from .finding import Hit, by_words, query_for, standing

_MOST_RECALLED = 5
_MOST_PASSED = 20_000
_passed: set[str] = set()  # refs that passed the screen; a ref stands for one exact text, and holds none of it


@dataclass(frozen=True)
class Recalled:
    hits: tuple[Hit, ...]
    lines: tuple[str, ...]
    question: Question | None


def search(call: Call, query: Query) -> list[Hit]:
    with call.readable() as stores:
        hits = by_words(call, stores, meaning.widened(call, query))
    # The stores are closed first, so that a slow server holds up no writer.
    return standing(call, meaning.refined(call, query, hits))[: query.limit]


def recall(call: Call, text: str, shown: Collection[str]) -> Recalled:
    """`shown` are the refs that the conversation has seen lately. They are left out, not replaced by worse ones."""
    if call.settings.memory_mode == "tools":
        return Recalled((), (), None)
    query = query_for(call, text, limit=_MOST_RECALLED, gated=True)
    with call.readable() as stores:
        hits = by_words(call, stores, meaning.widened(call, query))
        asks = call.words is not None and call.access.home.write and call.settings.memory_mode != "context"
        question = next_question(call.site.shared, stores[0][1], call.caller) if asks else None
    hits = [hit for hit in standing(call, meaning.refined(call, query, hits)) if _passes(hit)]
    kept = block.within_budget(call, [hit for hit in hits[:_MOST_RECALLED] if hit.ref not in shown])
    return Recalled(tuple(hit for hit, _ in kept), tuple(line for _, line in kept), question)


def _passes(hit: Hit) -> bool:
    if hit.ref not in _passed:
        if screen(hit.fact.text):
            return False
        if len(_passed) >= _MOST_PASSED:
            _passed.clear()
        _passed.add(hit.ref)
    return True
