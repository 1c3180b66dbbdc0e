"""JSON replies, and the status for each of the library's error codes."""

import json
import logging
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel, Field
from starlette.responses import Response

from ...scopes.errors import BulkheadError, InputError, describe

logger = logging.getLogger("hermes_bulkhead")

_CODES = {
    400: "bad_json",
    401: "bad_token",
    403: "wrong_role outside_token memory_off not_routed unknown_caller unknown_author no_project read_only not_author "
    "not_heard not_private not_a_group bad_code not_alone wrong_chat tools_off opted_out forged",
    404: "not_found no_route",
    405: "wrong_method",
    408: "too_slow",
    409: "forgotten stale_ref stale_plan past_version duplicate merged ended nothing_to_revert held not_promoted "
    "no_model no_data",
    413: "too_large too_deep",
    422: "bad_argument bad_caller usage too_long screened needs_ref bad_dates",
    429: "limit too_many",
    500: "internal",
    502: "model_failed bad_reply",
    503: "bad_settings key_missing wrong_key bad_key no_secrets damaged misplaced registry_lost newer_format "
    "old_sqlite busy disk_full io encoding unsettled database_unreachable outcome_unknown lease_lost settings_differ "
    "wrong_storage migrating bad_database no_postgres_extra",
}
STATUSES = {code: status for status, codes in _CODES.items() for code in codes.split()}
_PASSING = frozenset({"busy", "too_many", "database_unreachable", "outcome_unknown", "migrating"})
_RPC_INTERNAL_ERROR = -32603


class Refusal(BaseModel):
    """Why a request failed. Some errors have further fields."""

    error: str = Field(examples=["This token's selectors do not cover this chat."])
    error_code: str = Field(examples=["outside_token"])


ERRORS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": ", ".join(codes.split())} for status, codes in _CODES.items()
}


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Return a JSON reply that nothing may cache."""
    body = json.dumps(content, ensure_ascii=False, default=plain).encode(errors="replace")
    return Response(body, status, {"cache-control": "no-store", **(headers or {})}, "application/json")


def plain(value: object) -> object:
    """Return a result's public fields and properties, or any other value, such as a date, as text."""
    if is_dataclass(value):
        properties = (name for name, each in vars(type(value)).items() if isinstance(each, property))
        names = (*(each.name for each in fields(value)), *properties)
        return {name: getattr(value, name) for name in names if not name.startswith("_")}
    if isinstance(value, set | frozenset):
        return list(value)
    if isinstance(value, bytes):
        return value.decode()
    return dict(value) if isinstance(value, Mapping) else str(value)


def error_body(error: Exception) -> dict[str, Any]:
    """Describe an error as a tool's reply does. Of an unexpected one, only the type is told and logged."""
    if isinstance(error, BulkheadError):
        return {"error": str(error), "error_code": error.code, **error.details}
    logger.error("Bulkhead: a request failed. %s", describe(error))
    return {"error": describe(error), "error_code": "internal"}


def refuse(body: Mapping[str, Any], otherwise: int = 422) -> Response:
    """Return the reply for an error's description."""
    status = STATUSES.get(body["error_code"], otherwise)
    wait = {"retry-after": "1"} if body["error_code"] in _PASSING else {}
    return reply(body, status, {"www-authenticate": "Bearer"} if status == 401 else wait)


def status_of(error: Exception) -> int:
    """Return the status for an exception."""
    code = error.code if isinstance(error, BulkheadError) else "internal"
    return STATUSES.get(code, 422 if isinstance(error, InputError) else 503)


def error_reply(error: Exception, *, over_mcp: bool = False) -> Response:
    """Return the reply for an exception."""
    body, status = error_body(error), status_of(error)
    if over_mcp and status == 503:  # an MCP client shows the cause only if it is in this form
        body |= {"jsonrpc": "2.0", "id": None, "error": {"code": _RPC_INTERNAL_ERROR, "message": body["error"]}}
    return refuse(body, status)
