"""Optional semantic search and reranking. They refine the lexical results, which any failure leaves unchanged."""

import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ...scopes.errors import describe
from ...scopes.scope import Grant
from ...store.entities import mentions
from ...store.entities.aliases import Directory
from ...store.indexes import vectors
from ...store.search import similarity
from ...store.search.query import read
from ...store.search.rank import Query
from ...store.search.similarity import Floats
from ...store.store import Store
from ...store.text.screen import holds_secret
from ..core.call import Call
from ..facts.queries import Hit
from ..llm.client import RemoteError, Server
from . import embeddings, fused
from .embeddings import catch_up

__all__ = ["catch_up", "rerank_and_blend", "with_extra_candidates"]

logger = logging.getLogger("hermes_bulkhead")

_DEADLINE = 6.5  # for both servers together; Hermes waits 8 s for all of recall
_CANDIDATES = 40
_LONGEST_QUERY = 2000
_RECALLED = 5
_MOST_IN_A_SEARCH = 3
_MOST_EXAMINED = 20
# One or two facts cannot show how close this model puts unrelated texts, so this one is asked about too.
_BASELINE_TEXT, _TOO_FEW = "The remaining items were listed in the second column.", 3

_Source = tuple[Grant, Store, vectors.Matrix]


def with_extra_candidates(call: Call, query: Query) -> Query:
    """Return the query for the lexical search, with a higher limit if a server will refine the results."""
    by_meaning = _CANDIDATES if _uses_server(call) else 0
    by_reranker = call.settings.rerank_top_k if _is_rerank_enabled(call) else 0
    return replace(query, limit=max(query.limit, by_meaning, by_reranker))


def rerank_and_blend(call: Call, query: Query, hits: list[Hit]) -> list[Hit]:
    """Add semantic hits and rerank. Call it with no store open. On any failure it returns `hits`."""
    if call.settings.embeddings == "local" and embeddings.is_allowed(call, call.access.home):
        hits = _with_local_model(call, query, hits)
    wanted = ((_add_semantic_hits, _uses_server(call)), (_rerank, _is_rerank_enabled(call)))
    steps = [step for step, on in wanted if on]
    # A server is sent the message alone, and can make nothing of "and where?".
    if not steps or read(replace(query, context=""), query.now) is None or holds_secret(query.text):
        return hits
    deadline = time.monotonic() + _DEADLINE
    for step in steps:
        try:
            hits = step(call, query, hits, deadline)
        except Exception as error:
            cause = f"{error}." if isinstance(error, RemoteError) else describe(error)
            logger.warning("Bulkhead: a model server was not used: %s", cause)
        hits = _still_current(call, hits)
    return hits


def _with_local_model(call: Call, query: Query, hits: list[Hit]) -> list[Hit]:
    query = with_extra_candidates(call, query)
    try:
        found = fused.find(call, query)
    except Exception as error:
        logger.warning("Bulkhead: only words were searched. %s", describe(error))
        return _still_current(call, hits)
    return hits if found is None else fused.select(call, query, found)


def _uses_server(call: Call) -> bool:
    return call.settings.embeddings is True and embeddings.is_allowed(call, call.access.home)


def _is_rerank_enabled(call: Call) -> bool:
    return call.settings.rerank and call.access.policy.rerank


def _still_current(call: Call, hits: Sequence[Hit]) -> list[Hit]:
    """Drop hits that are no longer current. A request takes long enough for a fact to be forgotten meanwhile."""
    current = set[str]()
    for grant in {hit.grant for hit in hits}:
        with call.tolerating(grant), call.reading(grant) as store:
            current.update(hit.ref for hit in hits if hit.grant == grant and store.current(hit.ref))
    return [hit for hit in hits if hit.ref in current]


def _load_vectors(call: Call, stores: Sequence[tuple[Grant, Store]]) -> list[_Source]:
    sources = []
    for grant, store in stores:
        if embeddings.is_allowed(call, grant):
            with call.tolerating(grant):
                sources.append((grant, store, vectors.load(store, embeddings.space_for(call.settings))))
    return sources


def _add_semantic_hits(call: Call, query: Query, hits: list[Hit], deadline: float) -> list[Hit]:
    settings = call.settings
    with call.readable() as stores:
        sources = _load_vectors(call, stores)
    count = sum(matrix.count for _, _, matrix in sources)
    if not count:
        return hits
    query_vector, *baselines = call.runtime.remote.embed(
        embeddings.get_server(settings, settings.embedding_timeout),
        [query.text[-_LONGEST_QUERY:], *([_BASELINE_TEXT] if count < _TOO_FEW else [])],
        dimensions=settings.embedding_dimensions,
        budget=deadline - time.monotonic(),
    )
    hits = _blend(hits, sources, query_vector, settings.embedding_weight)
    shown = _RECALLED if query.gated else query.limit
    most = (
        settings.embedding_prefetch_facts if query.gated else max(shown - len(hits), min(_MOST_IN_A_SEARCH, shown - 1))
    )
    found = {hit.ref for hit in hits}
    with call.readable() as stores:
        close = _find_outliers(call, query, _load_vectors(call, stores), query_vector, baselines)
        more = list(islice((hit for hit in close if hit.ref not in found), most))
    # After what the words found, but not so far back that they are cut off.
    place = shown - len(more)
    return [*hits[:place], *more, *hits[place:]]


def _blend(hits: Sequence[Hit], sources: Sequence[_Source], asked: Floats, weight: float) -> list[Hit]:
    """Reorder hits by blending in semantic similarity. A fact that has no vector yet counts as averagely close."""
    known = {
        (grant, fact_id): vector
        for grant, _, matrix in sources
        for fact_id, vector in matrix.of([hit.fact.id for hit in hits if hit.grant == grant], len(asked)).items()
    }
    if len(known) < 2 or not weight:
        return list(hits)
    contrasts = dict(zip(known, similarity.contrast(asked, list(known.values())), strict=True))
    best, blended = max(hit.score for hit in hits), []
    for hit in hits:
        part = weight * best * contrasts.get((hit.grant, hit.fact.id), 0.0)
        why = {name: (1 - weight) * value for name, value in hit.why.items()} | {"meaning": part}
        blended.append(replace(hit, score=(1 - weight) * hit.score + part, why=why))
    blended.sort(key=lambda hit: -hit.score)
    return [replace(hit, score=min(1.0, max(0.0, hit.score))) for hit in blended]


def _find_outliers(
    call: Call, query: Query, sources: Sequence[_Source], asked: Floats, yardsticks: Sequence[Floats]
) -> Iterator[Hit]:
    """Yield the facts that are far closer than the rest and about whoever the query names, closest first."""
    measured = [matrix.cosines(asked) for _, _, matrix in sources]
    cosines = np.concatenate([*(values for _, values in measured), [other @ asked for other in yardsticks]])
    flags = similarity.standing_out(cosines.astype(np.float32), call.settings.embedding_min_score, unasked=query.gated)
    close, start = [], 0
    for number, ((_, store, _), (ids, values)) in enumerate(zip(sources, measured, strict=True)):
        chosen, index = flags[start : start + len(ids)], store.index()
        start += len(ids)
        if chosen.any():
            chosen &= np.isin(ids, index.facts["id"][index.allowed(query.min_trust, query.label)])
            close += [
                (value, number, i) for value, i in zip(values[chosen].tolist(), ids[chosen].tolist(), strict=True)
            ]
    names = fused.names_in(query.text) if close else []
    for cosine, number, fact_id in sorted(close, reverse=True)[:_MOST_EXAMINED]:
        grant, store, _ = sources[number]
        fact = store.get(fact_id)
        if fact and all(mentions.is_about(fact, Directory(store).resolve(name)) for name in names):
            yield Hit(grant, fact, store.ref(fact), min(1.0, max(0.0, cosine)), {"similarity": cosine}, by_meaning=True)


def _rerank(call: Call, query: Query, hits: list[Hit], deadline: float) -> list[Hit]:
    """Rerank the home scope's hits. Others keep their places, since the message is the home scope's text."""
    settings, home = call.settings, call.access.home
    sendable = (
        at for at, hit in enumerate(hits) if hit.grant == home and embeddings.may_send(call, hit.fact, "rerank")
    )
    places = list(islice(sendable, settings.rerank_top_k))
    if len(places) < 2:
        return hits
    sent = [hits[at] for at in places]
    server = Server(settings.rerank_url, settings.rerank_model, settings.rerank_timeout, settings.rerank_key_env)
    judged = call.runtime.remote.rerank(
        server, query.text, [hit.fact.text for hit in sent], budget=deadline - time.monotonic()
    )
    order = similarity.rerank(
        [hit.score for hit in sent],
        judged,
        logits=settings.rerank_scale == "logit",
        weight=settings.rerank_weight,
        window=settings.rerank_window if query.gated else 0,
    )
    better = (
        replace(sent[at], score=score, why={**sent[at].why, "rerank": score - sent[at].score}) for at, score in order
    )
    # Worse facts do not move up into the places of those that were dropped.
    end = len(hits) if len(order) == len(sent) else max(places[-1] + 1, _RECALLED)
    taken = set(places)
    return list(filter(None, (next(better, None) if at in taken else hit for at, hit in enumerate(hits[:end]))))
