"""Computing facts' vectors after a turn, and the rules for which facts may get one."""

import json
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ...scopes.resolve import policy_of
from ...scopes.scope import Grant, Scope
from ...store.fact import Fact
from ...store.indexes import vectors
from ...store.search.similarity import Floats
from ...store.store import Store
from ...store.text.screen import holds_secret, screen
from ..config.settings import Settings
from ..core.call import Call
from ..llm import local
from ..llm.background import worker
from ..llm.client import Refused, RemoteError, Server
from ..llm.encoder import Encoder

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
    return _space(settings, model)


def local_space(settings: Settings, encoder: Encoder) -> vectors.Space:
    """Return the identity of the built-in model's vector space, which its files decide."""
    return _space(settings, ("local", encoder.fingerprint))


def _space(settings: Settings, model: tuple[object, ...]) -> vectors.Space:
    rules = [(route.embeddings, route.match) for route in settings.routes if route.embeddings is not None]
    # Another model may take a text that this one refused.
    return vectors.Space(json.dumps(model), repr((rules, model)))


def ready_model(call: Call) -> Encoder | None:
    """Return the built-in model, or None without waiting if it is not loaded yet."""
    return local.ready(_folder(call))


def _folder(call: Call) -> Path | None:
    return call.settings.model_folder(call.runtime.home)


def is_allowed(call: Call, grant: Grant) -> bool:
    """Return whether this call may use embeddings for this store."""
    settings = call.settings
    return bool(settings.embeddings) and call.access.policy.embeddings and policy_of(grant.scope, settings).embeddings


def status(call: Call, store: Store) -> dict[str, str | int]:
    """Return the state of search by meaning in the home store."""
    if not is_allowed(call, call.access.home):
        return {"status": "off"}
    if call.settings.embeddings != "local":
        space = space_for(call.settings)
    elif encoder := ready_model(call):
        space = local_space(call.settings, encoder)
    else:
        state = "unavailable" if local.has_failed(_folder(call)) else "loading"
        return {"status": state, "waiting": len(store.index())}
    matrix, waiting = vectors.load(store, space), len(vectors.missing(store, space))
    return {"status": "on", "with_vector": matrix.count, "waiting": waiting, "never_sent": matrix.withheld}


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
            elif is_allowed(call, grant) and call.settings.embeddings == "local":
                _fill_locally(call, grant)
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


def _fill_locally(call: Call, grant: Grant) -> None:
    """Give this turn's few new facts their vectors, and leave any more to the background."""
    if encoder := ready_model(call):
        waiting = _waiting(call, grant, local_space(call.settings, encoder))
        if len(waiting) <= _FIRST_BATCH:
            _embed_locally(call, grant, encoder, waiting)
            return
    elif local.has_failed(_folder(call)):
        return
    # A call of its own, which holds neither the turn's words nor its transaction.
    apart = Call(call.runtime, call.caller, call.access, call.actor, call.via)
    worker().submit((call.runtime.home, grant.scope), _fill_in_steps(apart, grant))


def _fill_in_steps(call: Call, grant: Grant) -> Iterator[None]:
    """Embed a batch in each step. The model was asked for earlier, so it is loaded by now if it can be."""
    last = None
    while encoder := ready_model(call):
        batch = _waiting(call, grant, local_space(call.settings, encoder))[:_LARGEST_BATCH]
        if batch == last or not _embed_locally(call, grant, encoder, batch):
            return
        last = batch
        yield


def _embed_locally(call: Call, grant: Grant, encoder: Encoder, batch: Sequence[int]) -> bool:
    if not batch:
        return False
    facts, texts = _read_batch(call, grant, batch)
    made = dict(zip(texts, encoder.embed(list(texts.values())), strict=True))
    return _save(call, grant, local_space(call.settings, encoder), facts, made)


def _waiting(call: Call, grant: Grant, space: vectors.Space) -> list[int]:
    with call.reading(grant) as store:
        return vectors.missing(store, space)


def _read_batch(call: Call, grant: Grant, batch: Sequence[int]) -> tuple[list[tuple[str, Fact]], dict[str, str]]:
    """Return the live facts with their refs, and by ref the texts that may be embedded."""
    with call.reading(grant) as store:
        facts = [(store.ref(fact), fact) for fact in store.get_many(batch) if fact.live]
    return facts, {ref: fact.text for ref, fact in facts if may_send(call, fact, "embeddings")}


def _fill(call: Call, grant: Grant, deadline: float) -> None:
    space = space_for(call.settings)
    waiting = _waiting(call, grant, space)
    size, largest = _FIRST_BATCH, _LARGEST_BATCH
    while (left := deadline - time.monotonic()) > _SHORTEST_REQUEST and (batch := waiting[:size]):
        facts, texts = _read_batch(call, grant, batch)
        try:
            made = dict(zip(texts, _embed(call, list(texts.values()), deadline), strict=True))
        except Refused:
            if len(batch) > 1:  # too many for this server, or one of them is at fault
                size = largest = len(batch) // 2
                if call.runtime.refresh().settings != call.settings:
                    return
                continue
            made, largest = _embed_prefix(call, texts, deadline), _LARGEST_BATCH
        if not _save(call, grant, space, facts, made):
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


def _save(
    call: Call, grant: Grant, space: vectors.Space, facts: Sequence[tuple[str, Fact]], made: Mapping[str, Floats]
) -> bool:
    """Save the vectors. Returns False if the settings changed meanwhile, as they may forbid the remaining work."""
    if call.runtime.refresh().settings != call.settings:
        return False
    with call.runtime.catalog.write(_vector_grant(grant), create=False) as store:
        for ref, fact in facts:
            if store.current(ref):  # else it was changed or forgotten during the request
                vectors.save(store, space, fact.id, made.get(ref))
    return True
