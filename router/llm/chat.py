"""Asking the model behind capture and `reflect`, and a client for bots that do not run in Hermes."""

import asyncio
import inspect
import os
import threading
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import cache

from ...scopes.errors import BulkheadError, InputError
from ...scopes.keys import Secrets
from .client import Remote, RemoteError, Server, check_url

_LONGEST_REPLY = 50_000

Model = Callable[[list[dict[str, str]]], str | Awaitable[str]]

# The loop that awaits the current call. An `async def` model's client belongs to it.
CALLING_LOOP: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("calling_loop", default=None)


class ModelError(BulkheadError):
    """A model gave no usable reply."""


def ask(model: Model | None, messages: list[dict[str, str]]) -> str:
    """Ask a model, and return its answer without the reasoning before it. Any failure is a ModelError."""
    reply: object = None
    problem = "The model's reply is no text, or far too long."
    try:
        reply = model and model(messages)
        if inspect.isawaitable(reply):
            reply = asyncio.run_coroutine_threadsafe(
                _await(reply), CALLING_LOOP.get() or _own_loop(os.getpid())
            ).result()
    except Exception as error:
        # Another library's error may quote the request, so it is neither shown nor chained.
        problem = str(error) if isinstance(error, BulkheadError) else f"The model failed ({type(error).__name__})."
    if not isinstance(reply, str) or len(reply) > _LONGEST_REPLY:
        raise ModelError("model_failed", problem)
    answer = reply.rpartition("</think>")[2].partition("<think>")[0]
    return answer.encode(errors="replace").decode().strip()


async def _await(reply: Awaitable[object]) -> object:
    return await reply


@cache
def _own_loop(process: int) -> asyncio.AbstractEventLoop:
    """Return one lasting loop for each process, since a model's client keeps its connections between calls."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="bulkhead-model", daemon=True).start()
    return loop


class OpenAIModel:
    """A model behind an OpenAI-compatible server, for `Router.open(home, model=...)`. Threads may share it.

    After a failure it leaves the server alone for a minute, and for longer if that goes on.

    Args:
        url: the base address, such as "http://127.0.0.1:8080/v1". Plain http must stay on the local network.
        model: the server's name for the model.
        key_env: the environment variable that holds the key. Without it no key is sent.
        timeout: the seconds that one whole request may take.
        secrets: gives the value of `key_env`, in the place of the environment.
    """

    def __init__(
        self, url: str, model: str, *, key_env: str = "", timeout: float = 60.0, secrets: Secrets = os.getenv
    ) -> None:
        try:
            check_url(url)
        except ValueError as error:
            raise InputError("bad_argument", f"The model cannot be used: {error}.") from None
        if not 0 < timeout <= 3600:
            raise InputError("bad_argument", "The model's timeout should be over 0 and at most 3600 seconds.")
        self._server = Server(url, model, timeout, key_env)
        self._remote = Remote(secrets=secrets)

    def __call__(self, messages: list[dict[str, str]]) -> str:
        """Return the text of the reply, or raise a BulkheadError with the code "model_failed"."""
        try:
            return self._remote.chat(self._server, messages)
        except RemoteError as error:
            raise ModelError("model_failed", f"The model gave no answer: {error}.") from None
