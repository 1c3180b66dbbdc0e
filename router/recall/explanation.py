"""Why a message recalls some facts and not others. The outcome is that of a real recall, which is then retraced."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...scopes.scope import Grant
from ...store.search import gate
from ...store.search.query import read
from ...store.search.rank import Query, examine
from ...store.store import Store
from ...store.text.screen import screen
from ..core.call import Call
from ..facts.queries import Hit, query_for, search_words, with_valid_citations
from . import retrieval, semantic

Stop = Literal["mode", "trust", "small_talk", "citation", "model", "screen", "limit", "budget"] | gate.Stop

_MOST_NEAR_MISSES = 10


@dataclass(frozen=True)
class Considered:
    """A fact that matches the message at all. `stop` is None if it is recalled."""

    hit: Hit
    stop: Stop | None
    verdict: gate.Verdict | None  # None if the relevance filter never saw it


@dataclass(frozen=True)
class Explained:
    """The lines that a recall gives, and the facts that it considered, the recalled ones first."""

    lines: tuple[str, ...]
    considered: tuple[Considered, ...]
    asks: bool  # false for small talk


def explain(call: Call, text: str, context: str = "") -> Explained:
    """Recall for a message as if it began a conversation. Give it a call without a turn, and nothing is counted."""
    recalled = retrieval.recall(call, text, (), context)
    query = query_for(call, text, limit=retrieval.MOST_RECALLED, gated=True, context=context)
    query = semantic.with_extra_candidates(call, query)
    with call.readable() as stores:
        search = read(query, query.now, [store.index() for _, store in stores])
        by_words, verdicts = search_words(call, stores, query), _verdicts(stores, query)
        loose = replace(query, text=search.text if search else query.text, gated=False, min_trust=0)
        near = search_words(call, stores, replace(loose, limit=len(recalled.hits) + _MOST_NEAR_MISSES))
    hits: dict[str, Hit] = {}
    for hit in (*recalled.hits, *recalled.ranked, *by_words, *near):
        hits.setdefault(hit.ref, hit)

    def stop_of(hit: Hit, verdict: gate.Verdict | None) -> Stop | None:
        if call.settings.memory_mode == "tools":
            return "mode"
        if hit in recalled.ranked:
            return _stop_after_ranking(hit, recalled)
        if hit in by_words:
            return _stop_in_ranking(call, hit)
        if hit.fact.trust < query.min_trust:
            return "trust"
        return "small_talk" if search is None else "no_match" if verdict is None else verdict.stop or "limit"

    found = [(hit, verdicts.get((hit.grant, hit.fact.id))) for hit in hits.values()]
    considered = [Considered(hit, stop_of(hit, verdict), verdict) for hit, verdict in found]
    return Explained(recalled.lines, tuple(considered[: len(recalled.hits) + _MOST_NEAR_MISSES]), search is not None)


def _verdicts(stores: Sequence[tuple[Grant, Store]], query: Query) -> dict[tuple[Grant, int], gate.Verdict | None]:
    if (examined := examine([store.index() for _, store in stores], query)) is None:
        return {}
    search, found = examined
    facts = zip(found.sources.tolist(), found.facts["id"].tolist(), strict=True)
    verdicts = gate.explain(found, search, query.min_coverage)
    return {(stores[source][0], fact_id): each for (source, fact_id), each in zip(facts, verdicts, strict=True)}


def _stop_in_ranking(call: Call, hit: Hit) -> Stop:
    return "model" if with_valid_citations(call, [hit]) else "citation"


def _stop_after_ranking(hit: Hit, recalled: retrieval.Recalled) -> Stop | None:
    if hit in recalled.hits:
        return None
    safe = [each for each in recalled.ranked if not screen(each.fact.text)]
    return "screen" if hit not in safe else "budget" if hit in safe[: retrieval.MOST_RECALLED] else "limit"
