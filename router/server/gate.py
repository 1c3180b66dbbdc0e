"""What every request passes before a route sees it: its token, its role, its pace, and only then its body."""

import asyncio
import json
import logging
import math
import time
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...scopes.errors import InputError, StoreError
from ..api.remote.bearers import Bearer, Role, bad_token, wrong_role
from ..api.remote.service import Service
from .limits import Pace
from .metrics import Metrics
from .replies import error_reply

logger = logging.getLogger("hermes_bulkhead")

MOST_BYTES = 2**20
MOST_DEPTH = 32
MCP_PATHS = ("/mcp", "/mcp/")  # clients' settings have either, and an MCP client shows no cause for a 404
_BODY_SECONDS = 20

_OPEN = frozenset({"/healthz"})
# By the start of the path; the first that fits. Any other path, a future one too, is the operator's.
_ROLES: dict[str, tuple[Role, ...]] = {
    "/v1/turns/end/": ("turn",),
    "/v1/tools/": ("turn",),
    "/v1/turns/": ("host",),
    "/v1/messages/": ("host",),
    "/v1/conversations/": ("host",),
    "/mcp/": ("turn", "client"),
    "/openapi.json/": ("host", "operator"),
}


def roles_for(path: str) -> tuple[Role, ...]:
    """Return the roles that may use a path, or none if it needs no token."""
    if path in _OPEN:
        return ()
    return next((roles for start, roles in _ROLES.items() if f"{path}/".startswith(start)), ("operator",))


def bearer_of(request: Request) -> Bearer:
    """Return who sent a request that has passed the gate."""
    bearer: Bearer = request.scope["bulkhead.bearer"]
    return bearer


class Gate:
    """ASGI middleware that refuses, counts, and turns every exception into a reply, so that no traceback is logged."""

    def __init__(self, app: ASGIApp, service: Service, pace: Pace, metrics: Metrics) -> None:
        self._app = app
        self._service = service
        self._pace = pace
        self._metrics = metrics
        self._logged: dict[str, float] = {}  # when each code was last logged

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Serve one request."""
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        began, status = time.perf_counter(), 0

        async def sending(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            if roles := roles_for(scope["path"]):
                await self._authorise(scope, roles)
                receive = await _read_json(scope, receive)
            await self._app(scope, receive, sending)
        except ClientDisconnect:
            return
        except Exception as error:
            response = error_reply(error, over_mcp=scope["path"] in MCP_PATHS)
            if isinstance(error, StoreError):
                self._log(error)
            if not status:
                await response(scope, receive, sending)
        route = "/mcp" if scope["path"] in MCP_PATHS else getattr(scope.get("route"), "path", "none")
        role = getattr(scope.get("bulkhead.bearer"), "role", "none")
        self._metrics.count_request(route, role, status, time.perf_counter() - began)

    def _log(self, error: StoreError) -> None:
        """Log trouble with the storage once a minute, since in an outage every request has it."""
        now = time.monotonic()
        if now - self._logged.get(error.code, -math.inf) > 60:
            self._logged[error.code] = now
            logger.warning("Bulkhead: requests fail with %s. %s", error.code, error)

    async def _authorise(self, scope: Scope, roles: tuple[Role, ...]) -> None:
        kind, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        if kind.lower() != "bearer":
            raise bad_token()
        # In no lane: made-up tokens must not take the chats' threads, and a host's many requests must not be refused.
        bearer = scope["bulkhead.bearer"] = await asyncio.to_thread(self._service.authenticate, token.strip())
        if bearer.role not in roles:
            raise wrong_role(*roles)
        self._pace.charge(bearer)


async def read_body(request: Request, most_bytes: int = MOST_BYTES) -> bytes:
    """Read a body that is neither too large nor too slow."""
    body = bytearray()
    too_large = InputError("too_large", f"A request's body can have up to {most_bytes} bytes.")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise too_large
    except TimeoutError:
        raise InputError("too_slow", f"The request's body did not arrive in {_BODY_SECONDS} seconds.") from None
    return bytes(body)


async def _read_json(scope: Scope, receive: Receive) -> Receive:
    """Read a body that is within the limits, and return a `receive` that gives it again."""
    body = await read_body(Request(scope, receive))
    if _is_too_deep(body):
        raise InputError("too_deep", f"JSON can be nested up to {MOST_DEPTH} levels deep.")
    if scope["path"].startswith("/v1/"):  # `curl -d` calls its body a form. No browser sends a bearer token unasked.
        MutableHeaders(scope=scope)["content-type"] = "application/json"
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return waiting.pop() if waiting else await receive()

    return again


def _is_too_deep(body: bytes) -> bool:
    if body.count(b"[") + body.count(b"{") <= MOST_DEPTH:
        return False
    level = []
    try:
        with suppress(ValueError):  # the route says what is wrong with it
            level = [json.loads(body)]
    except RecursionError:
        return True
    for _ in range(MOST_DEPTH):
        nested = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [value for values in nested for value in values]
    return any(isinstance(each, dict | list) for each in level)
