"""A deadline for a coroutine that synchronous code waits for."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

# The seconds that a cancelled coroutine has to close its connection before the caller stops waiting.
_GRACE = 0.1


def run_within(seconds: float, work: Callable[[], Awaitable[T]]) -> T:
    """Wait for the work's result, or cancel it and raise TimeoutError.

    It runs on a loop in a thread of its own, since the caller's thread may be running one already.
    """

    async def limited() -> T:
        try:
            async with asyncio.timeout(seconds):
                return await work()
        finally:
            loop.hang_up()

    def finish() -> T:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            return runner.get_loop().run_until_complete(task)

    loop = _Loop()
    task = loop.create_task(limited())
    try:
        return _start(finish).result(seconds + _GRACE)
    finally:
        with suppress(RuntimeError):  # The loop is closed, unless the wait was interrupted.
            loop.call_soon_threadsafe(task.cancel)


class _Loop(asyncio.SelectorEventLoop):
    """An event loop that leaves nothing to wait for once its work is cancelled."""

    def __init__(self) -> None:
        super().__init__()
        self._opened: list[asyncio.Transport] = []

    async def getaddrinfo(
        self, host: Any, port: Any, *, family: int = 0, type: int = 0, proto: int = 0, flags: int = 0
    ) -> Any:
        """Look a name up without asyncio's pool of threads.

        Closing the loop would wait for that pool, and a lookup cannot be cut short. The pool also refuses work while
        Python exits, which is when a host ends its last conversation.
        """
        return await asyncio.wrap_future(_start(lambda: socket.getaddrinfo(host, port, family, type, proto, flags)))

    async def create_connection(self, *args: Any, **options: Any) -> Any:
        """Connect, and note the connection for `hang_up`."""
        transport, protocol = await super().create_connection(*args, **options)
        self._opened.append(transport)
        return transport, protocol

    def hang_up(self) -> None:
        """Close every connection. httpx leaves one open if it is cancelled during a TLS handshake."""
        for transport in self._opened:
            if not transport.is_closing():
                transport.abort()


def _start(function: Callable[[], T]) -> Future[T]:
    """Call a function in a thread that does not keep the process alive."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
