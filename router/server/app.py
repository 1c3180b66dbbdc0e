"""The ASGI application of one worker."""

from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse

from ... import __version__
from ..api.remote.service import Service
from ..api.router import Router
from .bodies import Done
from .chats import add_message_routes, add_turn_routes
from .console.app import Console
from .gate import MCP_PATHS, Gate, roles_for
from .limits import Lanes, Pace
from .mcp_tools import mcp_manager
from .metrics import Metrics
from .operator import add_admin_routes
from .options import Options
from .replies import ERRORS, refuse, reply

_ABOUT = (
    "Long-term memory for a bot in many chats. A host begins a turn for a caller, and gets a token that reaches only "
    "that caller's memory. The same tools are served over MCP at `/mcp`, for a turn's token or a client's."
)
_CAUSES = {
    "extra_forbidden": "is not a field of this request. See /openapi.json",
    "missing": "is missing",
    "model_attributes_type": "should be a JSON object",
}
_ROUTING_ERRORS = {
    400: ("bad_json", "The body is not JSON."),
    405: ("wrong_method", "This route takes another method. See /openapi.json."),
}


def create_app(router: Router, options: Options) -> FastAPI:
    """Return the application that serves this router's home."""
    service = Service(router, options.turn_seconds, alone=options.workers == 1)
    lanes, metrics = Lanes(), Metrics()
    mcp = mcp_manager(service, lanes, __version__)
    app = FastAPI(
        title="Bulkhead",
        version=__version__,
        description=_ABOUT,
        docs_url=None,  # those pages load scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # it would export paths and errors' messages
        responses=ERRORS,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lambda _: mcp.run(),
        exception_handlers={RequestValidationError: _invalid, HTTPException: _unrouted},
    )
    app.add_middleware(Gate, service=service, pace=Pace(options.rate), metrics=metrics)
    app.add_middleware(Console, router=router, service=service, lanes=lanes)  # outside the gate, as it has its own
    add_turn_routes(app, service, lanes)
    for path in MCP_PATHS:
        app.router.add_route(path, StreamableHTTPASGIApp(mcp), methods=["POST"])  # type: ignore[arg-type]
    add_message_routes(app, service, lanes)
    add_admin_routes(app, router.admin(), lanes)

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz", response_model=Done, tags=["monitoring"])
    async def health() -> Response:
        """Say that the server is running. `/v1/admin/doctor` checks its data."""
        return reply({"ok": True})

    @app.get("/metrics", response_class=PlainTextResponse, tags=["monitoring"])
    async def read_metrics() -> Response:
        """Return Prometheus metrics, summed over all workers."""
        return Response(await lanes.run("metrics", metrics.render), media_type=CONTENT_TYPE_LATEST)

    _describe_tokens(app)
    return app


def _describe_tokens(app: FastAPI) -> None:
    """Have the OpenAPI document say which tokens each route takes. It is built when it is first asked for."""
    build = app.openapi

    def with_tokens() -> dict[str, Any]:
        document = build()
        for path, methods in document["paths"].items():
            for operation in methods.values():
                operation["security"] = [{role: []} for role in roles_for(path)]
        document["components"]["securitySchemes"] = {
            role: {"type": "http", "scheme": "bearer", "description": f"A token with the role {role}."}
            for role in ("host", "turn", "operator")
        }
        return document

    app.openapi = with_tokens  # type: ignore[method-assign]


async def _invalid(_: Request, error: RequestValidationError) -> Response:
    problem = error.errors()[0]
    if problem["type"] == "json_invalid":
        return refuse({"error": f"The body is not JSON: {problem['ctx']['error']}.", "error_code": "bad_json"})
    place = problem["loc"][1:3] if problem["loc"][1:2] == ("caller",) else problem["loc"][1:2]
    name = ".".join(str(part)[:40] for part in place) or "The body"
    cause = _CAUSES.get(problem["type"], problem["msg"].removeprefix("Input "))
    return refuse({"error": f"{name} {cause}.", "error_code": "bad_argument"})


async def _unrouted(_: Request, error: HTTPException) -> Response:
    code, message = _ROUTING_ERRORS.get(error.status_code, ("no_route", "There is no such route. See /openapi.json."))
    response = refuse({"error": message, "error_code": code})
    response.headers.update(error.headers or {})
    return response
