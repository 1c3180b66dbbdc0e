"""Optional model servers: OpenAI-compatible embeddings and chat, and Cohere-style reranking."""

import json
import math
import os
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

import numpy as np
from numpy.typing import NDArray

from ..text.screen import holds_secret
from .exchange import RemoteError, check_url, post

__all__ = ["Remote", "RemoteError", "Server", "check_url"]

T = TypeVar("T")

_FIRST_PAUSE, _LONGEST_PAUSE = 60.0, 900.0
_LONGEST_QUERY, _LONGEST_PAIR = 500, 1000


@dataclass(frozen=True)
class Server:
    """A model at an address. `timeout` covers a whole request; `key_env` names the variable with its key."""

    url: str
    model: str
    timeout: float
    key_env: str = ""


class Remote:
    """Asks servers, and leaves one alone for a while after it has failed. Safe to share between threads.

    Every call gives a checked answer or raises RemoteError. `budget` is the seconds that the caller has left.
    """

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._pauses: dict[tuple[str, str], tuple[float, float]] = {}  # start and length

    def embed(
        self,
        server: Server,
        texts: Sequence[str],
        *,
        dimensions: int | None = None,
        budget: float | None = None,
    ) -> NDArray[np.float32]:
        """A row of unit length for each text, from one request."""
        if not texts:
            return np.zeros((0, dimensions or 0), np.float32)
        _ensure_no_secret(texts)
        body = {"input": list(texts), **({"dimensions": dimensions} if dimensions else {})}
        return self._ask(server, "/embeddings", body, lambda reply: _vectors(reply, len(texts), dimensions), budget)

    def rerank(
        self, server: Server, query: str, documents: Sequence[str], *, budget: float | None = None
    ) -> list[float]:
        """The server's raw score for each document, in their order. The URL is the whole endpoint."""
        if not documents:
            return []
        if len(query) > _LONGEST_QUERY:
            raise RemoteError(f"a query of over {_LONGEST_QUERY} characters is not reranked")
        _ensure_no_secret([query, *documents])
        cut = [document[: _LONGEST_PAIR - len(query)] for document in documents]
        body = {"query": query, "documents": cut, "top_n": len(cut)}
        return self._ask(server, "", body, lambda reply: _scores(reply, len(cut)), budget)

    def chat(self, server: Server, messages: list[dict[str, str]]) -> str:
        """The text of the model's answer."""
        _ensure_no_secret([value for message in messages for value in message.values()])
        return self._ask(server, "/chat/completions", {"messages": messages}, _answer, None)

    def _ask(
        self, server: Server, path: str, body: dict[str, Any], read: Callable[[Any], T], budget: float | None
    ) -> T:
        url = _endpoint(server.url, path)
        which = (url, server.model)
        seconds = server.timeout if budget is None else min(server.timeout, budget)
        if seconds <= 0:
            raise RemoteError("no time is left for a request")
        if left := self._pause_left(which):
            raise RemoteError(f"the server failed and is paused for another {math.ceil(left)} s")
        request = json.dumps({"model": server.model, **body}).encode()
        try:
            result = _parsed(post(url, request, _authorization(server.key_env), seconds), read)
        except RemoteError as error:
            # Being given the last scrap of a budget is not the server's fault.
            if not error.timed_out or seconds >= min(server.timeout / 2, 1.0):
                self._pause(which)
            raise
        with self._lock:
            self._pauses.pop(which, None)
        return result

    def _pause_left(self, which: tuple[str, str]) -> float:
        start, length = self._pauses.get(which, (0.0, 0.0))
        passed = self._clock() - start
        return length - passed if 0 <= passed < length else 0.0

    def _pause(self, which: tuple[str, str]) -> None:
        with self._lock:
            # Requests that were under way together are one failure.
            if not self._pause_left(which):
                _, last = self._pauses.get(which, (0.0, _FIRST_PAUSE / 2))
                self._pauses[which] = (self._clock(), min(2 * last, _LONGEST_PAUSE))


def _ensure_no_secret(texts: Sequence[str]) -> None:
    if any(map(holds_secret, texts)):
        raise RemoteError("a text seems to hold a credential, so nothing was sent")


def _endpoint(url: str, path: str) -> str:
    try:
        parts = urlsplit(check_url(url))
    except ValueError as error:
        raise RemoteError(str(error)) from None
    return parts._replace(path=parts.path.rstrip("/").removesuffix(path) + path).geturl() if path else url


def _authorization(variable: str) -> dict[str, str]:
    value = os.getenv(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise RemoteError("the server's key has characters that no key has")
    return {"Authorization": f"Bearer {value}"} if value else {}


def _parsed(reply: bytes, read: Callable[[Any], T]) -> T:
    try:
        return read(json.loads(reply))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        pass  # Raised from here, the error would carry the reply along as its context.
    raise RemoteError("the server's reply is not the JSON that this kind of endpoint gives")


def _vectors(reply: Any, count: int, dimensions: int | None) -> NDArray[np.float32]:
    rows = [_numbers(item["embedding"]) for item in _in_order(reply["data"], count)]
    if {len(row) for row in rows} != {dimensions or len(rows[0])}:
        raise RemoteError("the server's vectors differ in size from each other or from the size asked for")
    matrix = np.stack(rows)
    if not matrix.any(axis=1).all():
        raise RemoteError("the server's reply has an empty or zero vector")
    matrix /= np.abs(matrix).max(axis=1, keepdims=True)  # Squares of extreme values would overflow.
    unit: NDArray[np.float32] = (matrix / np.linalg.norm(matrix, axis=1, keepdims=True)).astype(np.float32)
    return unit


def _scores(reply: Any, count: int) -> list[float]:
    return list(map(float, _numbers([item["relevance_score"] for item in _in_order(reply["results"], count)])))


def _answer(reply: Any) -> str:
    content = reply["choices"][0]["message"]["content"]
    if not isinstance(content, str):
        raise RemoteError("the server's reply has no text")
    return content


def _in_order(items: Any, count: int) -> list[Any]:
    # Servers built on protobuf leave out an index of 0.
    by_index = {item.get("index", 0): item for item in items if type(item.get("index", 0)) is int}
    if len(items) != count or by_index.keys() != set(range(count)):
        raise RemoteError("the server's reply does not have exactly one entry for each text")
    return [by_index[index] for index in range(count)]


def _numbers(values: Any) -> NDArray[np.float64]:
    if isinstance(values, list) and set(map(type, values)) <= {int, float}:
        numbers = np.array(values, np.float64)
        if np.isfinite(numbers).all():
            return numbers
    raise RemoteError("the server's reply has something other than finite numbers")
