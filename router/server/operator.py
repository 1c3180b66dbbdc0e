"""The routes under /v1/admin. Each takes the arguments of one of Admin's calls as JSON, and returns its result."""

import hashlib
import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter
from typing import Annotated, Any, get_type_hints

from fastapi import Body, FastAPI, Request, Response
from pydantic import BaseModel, Field, create_model

from ...scopes.caller import Caller
from ...scopes.errors import InputError
from ..api.admin import Admin
from .bodies import STRICT, CallerFields
from .limits import Lanes
from .replies import plain, reply

_CHAT, _PERSON, _ID = "telegram:-1001", "telegram:42", "kmprtw"
_CONFIRM = "Leave it out to get the plan. Then send the same request with the plan's `confirm` to carry it out."
_LARGEST = 10**9


@dataclass(frozen=True)
class _Operation:
    call: str  # as an attribute of Admin
    example: Mapping[str, object] = field(default_factory=dict)
    planned: bool = False  # it takes the plan that `plan_…` makes
    result: str = "result"  # the key for a result that is no object
    withheld: tuple[str, ...] = ()  # arguments that no request may give


# Backups, restores, imports, the backfill and the keys are left out: they work on the server's own files.
_OPERATIONS = (
    _Operation("nightly", {"dry_run": True}),
    _Operation("capture", {"idle_minutes": 10}),
    _Operation("doctor", {"fix": False}, withheld=("extra_check",)),
    _Operation("overview"),
    _Operation("audit", {"scope": _CHAT, "limit": 20}),
    _Operation("export", {"scope": _CHAT}, withheld=("path", "format")),
    _Operation("scopes.list", {"sort": "size", "limit": 20}),
    _Operation("scopes.show", {"scope": _CHAT}),
    _Operation("scopes.move", {"old": _CHAT, "new": "telegram:-1002"}, planned=True),
    _Operation("scopes.destroy", {"scope": _CHAT}, planned=True),
    _Operation("facts.add", {"scope": "space:handbook", "text": "The office opens at nine"}),
    _Operation("facts.search", {"scope": _CHAT, "query": "stand-up"}, result="facts"),
    _Operation("facts.list", {"scope": _CHAT, "limit": 20}, result="facts"),
    _Operation("facts.edit", {"scope": _CHAT, "fact": 1, "text": "Stand-up is on Thursdays"}),
    _Operation("facts.history", {"scope": _CHAT, "fact": 1}),
    _Operation("facts.why", {"scope": _CHAT, "message": "When is stand-up?"}),
    _Operation("facts.forget", {"scope": _CHAT, "fact": 1}, planned=True),
    _Operation("people.list", {"search": "Ann", "limit": 20}),
    _Operation("people.show", {"person": _PERSON}),
    _Operation("people.export", {"person": _PERSON}),
    _Operation("people.erase", {"person": _PERSON}, planned=True),
    _Operation("people.link", {"people": [_PERSON, "discord:7"]}),
    _Operation("people.unlink", {"person": _PERSON}),
    _Operation("promotions.list", {"pending": True}),
    _Operation("promotions.allow", {"selector": _CHAT}),
    _Operation("promotions.disallow", {"selector": _CHAT}),
    _Operation("promotions.explain", {"id": _ID}),
    _Operation("promotions.approve", {"ids": [_ID]}),
    _Operation("promotions.reject", {"id": _ID}),
    _Operation("promotions.undo", {"id": _ID}, result="undone"),
    _Operation("promotions.retract", {"id": _ID}, planned=True),
    _Operation("tokens.create", {"role": "host", "match": ["telegram:*"], "name": "club bot"}),
    _Operation("tokens.list", result="tokens"),
    _Operation("tokens.revoke", {"id": "3f9a1c2e7b10d4a6"}, result="revoked"),
)
# Where a type has another form in JSON.
_AS_JSON: dict[object, object] = {
    Caller | None: CallerFields | None,
    date | None: Annotated[date, Field(strict=False)] | None,
    Sequence[str]: list[str],
    Sequence[str] | None: list[str] | None,
}


def add_admin_routes(app: FastAPI, admin: Admin, lanes: Lanes) -> None:
    """Add a route for each of Admin's calls that makes sense from another machine."""
    for operation in _OPERATIONS:
        _add_route(app, admin, lanes, operation)


def _add_route(app: FastAPI, admin: Admin, lanes: Lanes, operation: _Operation) -> None:
    call = attrgetter(operation.call)(admin)
    first = attrgetter(operation.call.replace(".", ".plan_"))(admin) if operation.planned else call
    model = _body_model(operation, first)

    def run(body: BaseModel) -> Response:
        given = dict(vars(body))
        confirm = given.pop("confirm", None)
        result = _invoke(first, given)
        if operation.planned:
            result = _carry_out(call, result, confirm)
        return reply({operation.result: result} if isinstance(result, tuple | str | bool) else result)

    async def route(request: Request, body: Any = None) -> Response:
        return await lanes.run(operation.call, lambda: run(body or model()))

    needs_body = any(each.is_required() for each in model.model_fields.values())
    route.__annotations__["body"], route.__defaults__ = Annotated[model, Body()], None if needs_body else (None,)
    app.post(
        f"/v1/admin/{operation.call.replace('.', '/')}",
        name=operation.call.replace(".", "_"),
        description=inspect.getdoc(call),
        response_model=dict[str, Any],
        tags=["admin"],
    )(route)


def _body_model(operation: _Operation, call: Callable[..., object]) -> type[BaseModel]:
    hints, found = get_type_hints(call, include_extras=True), dict[str, Any]()
    for name, parameter in inspect.signature(call).parameters.items():
        if parameter.kind is parameter.VAR_POSITIONAL:
            found[name] = (list[str], ...)
        elif name not in operation.withheld:
            default = ... if parameter.default is parameter.empty else parameter.default
            found[name] = (_AS_JSON.get(hints[name], hints[name]), default)
    if operation.planned:
        found["confirm"] = (str | None, Field(None, description=_CONFIRM))
    config: Any = STRICT | {"json_schema_extra": {"examples": [dict(operation.example)]}}
    return create_model(operation.call.title().replace(".", ""), __config__=config, **found)


def _invoke(call: Callable[..., object], given: dict[str, Any]) -> object:
    if any(isinstance(value, int) and value > _LARGEST for value in given.values()):
        raise InputError("bad_argument", f"A number can be up to {_LARGEST}.")
    if given.get("caller"):
        given["caller"] = Caller(**vars(given["caller"]))
    spread = inspect.getfullargspec(inspect.unwrap(call)).varargs
    return call(*given.pop(spread or "", ()), **given)


def _carry_out(call: Callable[[Any], object], plan: object, confirm: str | None) -> object:
    """Show a plan, or run it if the request has seen this very plan. No state is kept, so any worker can do either."""
    fingerprint = hashlib.sha256(json.dumps([call.__name__, plan], default=plain).encode()).hexdigest()[:32]
    if confirm is None:
        return {"done": False, "plan": plan, "confirm": fingerprint}
    if confirm != fingerprint:
        raise InputError("stale_plan", "That is not the plan as it is now, so nothing was done. Ask for it again.")
    return {"done": True, "result": call(plan)}
