"""Computing facts' vectors after a turn, and the rules for what may be sent to the embeddings server."""

import json
import logging
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from ...scopes.resolve import policy_of
from ...scopes.scope import Grant, Scope
from ...store.fact import Fact
from ...store.indexes import vectors
from ...store.search.similarity import Floats
from ...store.text.screen import holds_secret, screen
from ..config.settings import Settings
from ..core.call import Call
from ..llm.client import Refused, RemoteError, Server

logger = logging.getLogger("hermes_bulkhead")

_FIRST_BATCH, _LARGEST_BATCH = 4, 32
_SHORTEST_REQUEST = 0.5
_SHORTEST_PART = 100


def get_server(settings: Settings, timeout: float) -> Server:
    """Return the embeddings server that the settings name."""
    return Server(settings.embedding_url, settings.embedding_model, timeout, settings.embedding_key_name)


def space_for(settings: Settings) -> vectors.Space:
    """Return the identity of the vector space that the embedding settings and routes define."""
    model = (settings.embedding_url, settings.embedding_model, settings.embedding_dimensions, settings.embedding_space)
    rules = [(route.embeddings, route.match) for route in settings.routes if route.embeddings is not None]
    # Another model may take a text that this one refused.
    return vectors.Space(json.dumps(model), repr((rules, model)))


def is_allowed(call: Call, grant: Grant) -> bool:
    """Return whether this call may use the server for this store."""
    settings = call.settings
    return settings.embeddings and call.access.policy.embeddings and policy_of(grant.scope, settings).embeddings


def may_send(call: Call, fact: Fact, feature: Literal["embeddings", "rerank"]) -> bool:
    """Return whether a fact may be sent to the embeddings or rerank server.

    A fact that recall would refuse is never sent. Nor is one that was said under a route that forbids it, since several
    routes may share one store.
    """
    if by := fact.latest.by:
        origin = Scope("member", by.platform, by.workspace, by.chat_id, by.thread_id, by.author_id)
        if not getattr(policy_of(origin, call.settings), feature):
            return False
    return not (holds_secret(fact.text) or screen(fact.text))


def catch_up(call: Call) -> None:
    """Make the missing vectors of each store that the caller reads, or delete those that may not be kept."""
    deadline = time.monotonic() + call.settings.embedding_catch_up_seconds
    grants = (call.access.home, *call.access.reads)
    for grant in sorted(grants, key=lambda grant: is_allowed(call, grant)):  # a failing server holds up no deletion
        with call.tolerating(grant):
            if _is_disabled(call, grant):
                _clear(call, grant)
            elif is_allowed(call, grant):
                try:
                    _fill(call, grant, deadline)
                except RemoteError as error:
                    logger.warning("Bulkhead: computing embeddings is postponed: %s.", error)
                    return


def _is_disabled(call: Call, grant: Grant) -> bool:
    """Return whether embeddings are disabled for the whole store, not only for this caller.

    A private store's route is known only in its own chat.
    """
    settings = call.settings
    own_chat = grant == call.access.home and grant.scope.kind == "person" and call.caller.is_one_to_one
    return not (
        settings.embeddings and (call.access.policy if own_chat else policy_of(grant.scope, settings)).embeddings
    )


def _vector_grant(grant: Grant) -> Grant:
    """Return a write grant that is used only for vectors. Nobody speaks in a space, so its readers maintain them."""
    return replace(grant, write=True, audience=None)


def _clear(call: Call, grant: Grant) -> None:
    with call.reading(grant) as store:
        if store.records(vectors.VECTORS).is_empty():
            return
    with call.runtime.catalog.write(_vector_grant(grant), create=False) as store:
        vectors.clear(store)


def _fill(call: Call, grant: Grant, deadline: float) -> None:
    with call.reading(grant) as store:
        waiting = vectors.missing(store, space_for(call.settings))
    size, largest = _FIRST_BATCH, _LARGEST_BATCH
    while (left := deadline - time.monotonic()) > _SHORTEST_REQUEST and (batch := waiting[:size]):
        with call.reading(grant) as store:
            facts = [(store.ref(fact), fact) for fact in store.get_many(batch) if fact.live]
        texts = {ref: fact.text for ref, fact in facts if may_send(call, fact, "embeddings")}
        try:
            made = dict(zip(texts, _embed(call, list(texts.values()), deadline), strict=True))
        except Refused:
            if len(batch) > 1:  # too many for this server, or one of them is at fault
                size = largest = len(batch) // 2
                if call.runtime.refresh().settings != call.settings:
                    return
                continue
            made, largest = _embed_prefix(call, texts, deadline), _LARGEST_BATCH
        if not _save(call, grant, facts, made):
            return
        del waiting[: len(batch)]
        # Sized by the speed so far: a batch that timed out would pause the server, and a message may wait behind one.
        after = deadline - time.monotonic()
        fitting = len(batch) / max(left - after, 1e-6) * min(after, call.settings.embedding_timeout) / 2
        size = min(largest, max(int(fitting), int(left - after < after)))


def _embed(call: Call, texts: Sequence[str], deadline: float) -> Floats:
    settings, left = call.settings, deadline - time.monotonic()
    if left <= _SHORTEST_REQUEST / 2:  # a request that timed out now would pause the server
        raise RemoteError("no time is left for a request")
    return call.runtime.remote.embed(
        get_server(settings, left), texts, dimensions=settings.embedding_dimensions, recurring=True
    )


def _embed_prefix(call: Call, texts: Mapping[str, str], deadline: float) -> dict[str, Floats]:
    """Embed the longest prefix of a refused text that the server accepts. If there is none, it gets no vector."""
    [(ref, text)] = texts.items()
    while True:
        text = text[: max(len(text) // 2, _SHORTEST_PART)]
        with suppress(Refused):
            return {ref: _embed(call, [text], deadline)[0]}
        if len(text) <= _SHORTEST_PART:
            logger.warning("Bulkhead: the embeddings server refuses a fact, which only its words will find.")
            return {}


def _save(call: Call, grant: Grant, facts: Sequence[tuple[str, Fact]], made: Mapping[str, Floats]) -> bool:
    """Save the vectors. Returns False if the settings changed meanwhile, as they may forbid the remaining work."""
    if call.runtime.refresh().settings != call.settings:
        return False
    made_in = space_for(call.settings)
    with call.runtime.catalog.write(_vector_grant(grant), create=False) as store:
        for ref, fact in facts:
            if store.current(ref):  # else it was changed or forgotten during the request
                vectors.save(store, made_in, fact.id, made.get(ref))
    return True
