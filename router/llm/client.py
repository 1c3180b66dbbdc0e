"""Optional model servers: OpenAI-compatible embeddings and chat, and Cohere-style reranking."""

import json
import math
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

import numpy as np
from numpy.typing import NDArray

from ...scopes.keys import Secrets
from ...store.text.screen import holds_secret
from .http import RemoteError, check_url, post
from .pauses import Pauses
from .replies import read_answer, read_scores, read_vectors

__all__ = ["Refused", "Remote", "RemoteError", "Server", "check_url"]

T = TypeVar("T")

_LONGEST_QUERY, _LONGEST_PAIR = 500, 1000
# How servers say that a request is too much for them. llama-server says 500, which may as well be a fault.
_REJECTED_STATUSES, _FAULT = (400, 413, 422), 500
_SMALL_REQUEST, _SAMPLE = 200, "test"


class Refused(RemoteError):
    """An error for a request that a working server rejects. The server is not paused, as other chats need it."""


@dataclass(frozen=True)
class Server:
    """A model at an address. `timeout` covers a whole request; `key_env` names the variable with its key."""

    url: str
    model: str
    timeout: float
    key_env: str = ""


@dataclass(frozen=True)
class _Request:
    path: str
    body: dict[str, Any]
    sample: dict[str, Any] | None = None  # in the place of its texts, what any working server takes
    suspect: bool = False  # whether its texts may be the cause of a 500


class Remote:
    """A client for model servers, which pauses a server after it has failed. Safe to share between threads.

    Every call gives a checked answer or raises RemoteError. `budget` is the seconds that the caller has left.
    """

    def __init__(self, clock: Callable[[], float] = time.time, secrets: Secrets = os.getenv) -> None:
        self._pauses = Pauses(clock)
        self._secrets = secrets

    def embed(
        self,
        server: Server,
        texts: Sequence[str],
        *,
        dimensions: int | None = None,
        budget: float | None = None,
        recurring: bool = False,
    ) -> NDArray[np.float32]:
        """Fetch a row of unit length for each text in one request. `recurring` texts come again if it fails."""
        if not texts:
            return np.zeros((0, dimensions or 0), np.float32)
        _ensure_no_secret(texts)
        body = {"input": list(texts), **({"dimensions": dimensions} if dimensions else {})}
        request = _Request("/embeddings", body, {"input": [_SAMPLE]}, suspect=recurring or _is_large(texts))
        return self._ask(server, request, lambda reply: read_vectors(reply, len(texts), dimensions), budget)

    def rerank(
        self, server: Server, query: str, documents: Sequence[str], *, budget: float | None = None
    ) -> list[float]:
        """Fetch the server's raw score for each document, in their order. The URL is the whole endpoint."""
        if not documents:
            return []
        if len(query) > _LONGEST_QUERY:
            raise RemoteError(f"a query of over {_LONGEST_QUERY} characters is not reranked")
        _ensure_no_secret([query, *documents])
        cut = [document[: _LONGEST_PAIR - len(query)] for document in documents]
        body = {"query": query, "documents": cut, "top_n": len(cut)}
        sample = {"query": _SAMPLE, "documents": [_SAMPLE], "top_n": 1}
        request = _Request("", body, sample, suspect=_is_large([query, *cut]))
        return self._ask(server, request, lambda reply: read_scores(reply, len(cut)), budget)

    def chat(self, server: Server, messages: list[dict[str, str]]) -> str:
        """Ask a chat model, and return the text of its answer."""
        _ensure_no_secret([value for message in messages for value in message.values()])
        return self._ask(server, _Request("/chat/completions", {"messages": messages}), read_answer, None)

    def _ask(self, server: Server, request: _Request, read: Callable[[bytes], T], budget: float | None) -> T:
        url = _endpoint(server.url, request.path)
        which = (url, server.model)
        seconds = server.timeout if budget is None else min(server.timeout, budget)
        if seconds <= 0:
            raise RemoteError("no time is left for a request")
        if left := self._pauses.left(which):
            raise RemoteError(f"the server failed and is paused for another {math.ceil(left)} s")
        key = (self._secrets(server.key_env) or "").strip() if server.key_env else ""

        def send(body: dict[str, Any], seconds: float) -> bytes:
            return post(url, json.dumps({"model": server.model, **body}).encode(), _authorization(key), seconds)

        try:
            result = read(_send_or_probe(send, request, seconds))
        except Refused:
            raise
        except RemoteError as error:
            # Being given the last moments of a time budget is not the server's fault.
            if not error.timed_out or seconds >= min(server.timeout / 2, 1.0):
                self._pauses.begin(which, error.retry_after)
            raise
        self._pauses.end(which)
        return result


def _send_or_probe(send: Callable[[dict[str, Any], float], bytes], request: _Request, seconds: float) -> bytes:
    """Send a request.

    If it is rejected, send the sample to tell whether the server rejects all, as for a wrong model.
    """
    deadline = time.monotonic() + seconds
    try:
        return send(request.body, seconds)
    except RemoteError as error:
        status, left = error.status, deadline - time.monotonic()
        if (
            error.retry_after
            or left <= 0
            or not (status in _REJECTED_STATUSES or (status == _FAULT and request.suspect))
        ):
            raise
    if request.sample:
        send(request.body | request.sample, left)
    raise Refused(f"the server refused the request with status {status}", status=status)


def _ensure_no_secret(texts: Sequence[str]) -> None:
    if any(map(holds_secret, texts)):
        raise RemoteError("a text seems to hold a credential, so nothing was sent")


def _endpoint(url: str, path: str) -> str:
    try:
        parts = urlsplit(check_url(url))
    except ValueError as error:
        raise RemoteError(str(error)) from None
    return parts._replace(path=parts.path.rstrip("/").removesuffix(path) + path).geturl() if path else url


def _is_large(texts: Sequence[str]) -> bool:
    return sum(map(len, texts)) > _SMALL_REQUEST


def _authorization(value: str) -> dict[str, str]:
    if not (value.isascii() and value.isprintable()):
        raise RemoteError("the server's key has characters that no key has")
    return {"Authorization": f"Bearer {value}"} if value else {}
