"""One HTTP request to a model server, within a total deadline, and the addresses that it may go to."""

import ipaddress
import re
from collections.abc import AsyncIterable
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from .deadline import run_within

if TYPE_CHECKING:
    import ssl

    import httpx

LARGEST_REPLY = 16 << 20
# A name without a dot is a container or a host on the local network, unless it is an address written as one number.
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
    """Return the URL if remembered text may be sent to it, or raise a ValueError that gives the rule."""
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
    """Send JSON, and return the body of the server's successful reply. Any failure is a RemoteError.

    httpx limits each wait and not their sum, so a server that drips bytes could hold it for ever. `seconds` therefore
    covers the whole request.
    """
    try:
        outcome = run_within(seconds, lambda: _exchange(url, body, headers))
    except TimeoutError:
        outcome = RemoteError(f"the server did not answer within {seconds:.2g} s", timed_out=True)
    except Exception as error:  # Its message may quote the URL, a header or the reply.
        outcome = RemoteError(f"the request to the server failed ({type(error).__name__})")
    if isinstance(outcome, RemoteError):
        raise outcome
    return outcome


async def _exchange(url: str, body: bytes, headers: dict[str, str]) -> bytes | RemoteError:
    import httpx

    # Without compression, the limit on the bytes received is a limit on memory too.
    headers = {"Content-Type": "application/json", "Accept-Encoding": "identity", **headers}
    context = _tls_context(urlsplit(url).scheme == "https")
    async with (
        httpx.AsyncClient(verify=context, trust_env=not _is_local(url), timeout=None) as client,
        client.stream("POST", url, content=body, headers=headers) as reply,
    ):
        return await _read_limited(reply.aiter_raw()) if reply.is_success else _status_error(reply)


async def _read_limited(chunks: AsyncIterable[bytes]) -> bytes | RemoteError:
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        if len(body) > LARGEST_REPLY:
            return RemoteError(f"the server's reply is larger than {LARGEST_REPLY >> 20} MB")
    return bytes(body)


def _status_error(reply: "httpx.Response") -> RemoteError:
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
    """Return a cached TLS context. Root certificates take tens of milliseconds to load, so plain HTTP skips them."""
    import ssl

    import httpx

    return httpx.create_ssl_context() if is_needed else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
