"""A TCP relay on loopback in front of a database, which counts round trips and fails as a network does."""

import select
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Literal, Self

Mode = Literal["open", "refusing", "silent"]


class Relay:
    """Passes bytes between its own `port` and `target`, and counts each time that a client speaks after the server.

    With a `delay`, what a client sends without waiting arrives together, so that it counts once.
    """

    def __init__(self, target: int, delay: float = 0) -> None:
        self.target, self.delay = target, delay
        self.trips = 0
        self.mode: Mode = "open"
        self.lost: bytes | None = None  # the reply that `losing` kept from its client
        self._losing: tuple[int, Mode] | None = None
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=512)
        self.port = self._listener.getsockname()[1]

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.mode = "refusing"
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    @contextmanager
    def losing(self, trip: int, then: Mode) -> Iterator[None]:
        """Let the server answer that round trip from now, and close the connection instead of passing the reply on."""
        self.lost, self._losing = None, (self.trips + trip, then)
        try:
            yield
        finally:
            self._losing, self.mode = None, "open"

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=self._listener.accept()[:1], daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with suppress(OSError), client, ExitStack() as stack:
            if self._passes():
                server = stack.enter_context(socket.create_connection(("127.0.0.1", self.target)))
                for end in (client, server):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._pump(client, server)

    def _pump(self, client: socket.socket, server: socket.socket) -> None:
        answered, poll = True, select.poll()
        for end in (client, server):
            poll.register(end, select.POLLIN)
        while True:
            ready = {descriptor for descriptor, _ in poll.poll()}
            if not self._passes():
                return
            source, sink = (client, server) if client.fileno() in ready else (server, client)
            if source is client and answered:
                time.sleep(self.delay)
            if not (data := source.recv(2**20)):
                return
            self.trips += source is client and answered
            answered = source is server
            if answered and self._losing and self.trips >= self._losing[0]:
                self.lost, self.mode, self._losing = data, self._losing[1], None
                return
            sink.sendall(data)

    def _passes(self) -> bool:
        while self.mode == "silent":
            time.sleep(0.05)
        return self.mode == "open"
