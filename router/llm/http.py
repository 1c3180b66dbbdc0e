"""One HTTP request to a model server, within a total deadline, and the addresses that it may go to."""

import ipaddress
import re
import socket
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

if TYPE_CHECKING:
    import ssl

    import httpx

LARGEST_REPLY = 16 << 20
# A name without a dot is a container or a neighbour, unless it is an address written as one number.
_LOCAL_NAME = r"(?!\d+$|0x)[\w-]+|.+\.(?:localhost|local|lan|internal|home\.arpa)"


class RemoteError(Exception):
    """A server was not asked, or gave no usable answer. The message holds neither text nor keys."""

    def __init__(
        self, message: str, *, timed_out: bool = False, status: int | None = None, retry_after: str = ""
    ) -> None:
        super().__init__(message)
        self.timed_out = timed_out
        self.status = status
        self.retry_after = retry_after  # the header, as it came


def check_url(url: str) -> str:
    """The URL, if remembered text may be sent to it. Otherwise ValueError gives the rule."""
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or " " in url or not url.isprintable():
        raise ValueError("a server's URL must be http:// or https:// with a valid host and port")
    if "@" in parts.netloc:
        raise ValueError("a server's URL may not hold a login; name an environment variable for the key")
    if parts.scheme == "http" and not _is_local(url):
        raise ValueError("plain http is allowed only to this machine or the local network; use https")
    return url


def post(url: str, body: bytes, headers: dict[str, str], seconds: float) -> bytes:
    """The body of the server's successful reply.

    httpx limits each wait and not their sum, so a server that drips bytes could hold it for ever. The request
    therefore runs in a thread, whose socket is shut at the deadline. Only a name lookup or a connection
    attempt cannot be cut short: that thread ends when they do, and sends nothing.
    """
    exchange = _Exchange()
    worker = threading.Thread(target=exchange.run, args=(url, body, headers, seconds), daemon=True)
    worker.start()
    try:
        worker.join(seconds)
        outcome = exchange.outcome
    finally:
        exchange.hang_up()
        worker.join(0.1)
    if outcome is None:
        raise RemoteError(f"the server did not answer within {seconds:.2g} s", timed_out=True)
    if isinstance(outcome, RemoteError):
        raise outcome
    return outcome


class _Exchange:
    def __init__(self) -> None:
        self.outcome: bytes | RemoteError | None = None
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._is_over = False

    def run(self, url: str, body: bytes, headers: dict[str, str], seconds: float) -> None:
        import httpx

        # Without compression, the limit on the bytes received is a limit on memory too.
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity", **headers}
        try:
            context = _tls_context(urlsplit(url).scheme == "https")
            with (
                httpx.Client(verify=context, trust_env=not _is_local(url), timeout=seconds) as client,
                client.stream("POST", url, content=body, headers=headers, extensions={"trace": self._trace}) as reply,
            ):
                self.outcome = _limited(reply.iter_raw()) if reply.is_success else _refusal(reply)
        except httpx.TimeoutException:
            pass
        except Exception as error:  # Its message may quote the URL, a header or the reply.
            self.outcome = RemoteError(f"the request to the server failed ({type(error).__name__})")

    def hang_up(self) -> None:
        with self._lock:
            self._is_over = True
            if self._socket:
                with self._socket, suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)
                self._socket = None

    def _trace(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith(".connect_tcp.complete"):
            with self._lock:
                # A duplicate, as TLS replaces the socket object and httpx closes its own when it likes.
                self._socket = details["return_value"].get_extra_info("socket").dup()
            if self._is_over:
                self.hang_up()


def _limited(chunks: Iterable[bytes]) -> bytes | RemoteError:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > LARGEST_REPLY:
            return RemoteError(f"the server's reply is larger than {LARGEST_REPLY >> 20} MB")
    return bytes(body)


def _refusal(reply: "httpx.Response") -> RemoteError:
    status, retry_after = reply.status_code, reply.headers.get("Retry-After", "")
    hint = "; redirects are not followed" if status < 400 else "; check its key" if status in (401, 403) else ""
    return RemoteError(f"the server answered with status {status}{hint}", status=status, retry_after=retry_after)


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return re.fullmatch(_LOCAL_NAME, host) is not None
    return (getattr(address, "ipv4_mapped", None) or address).is_private


@cache
def _tls_context(is_needed: bool) -> "ssl.SSLContext":
    """Loading the root certificates takes tens of milliseconds: do it once, and not for plain HTTP."""
    import ssl

    import httpx

    return httpx.create_ssl_context() if is_needed else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
