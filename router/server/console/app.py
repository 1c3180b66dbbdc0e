"""The console's requests: who is asking, whether the form is ours, and then the page."""

import hmac
import json
import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode, urlsplit

from starlette.datastructures import QueryParams
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ....scopes.errors import AccessError, BulkheadError, InputError
from ...api.remote.service import Service
from ...api.remote.sign_ins import SIGN_IN_SECONDS, Notice, SignIn, SignIns
from ...api.router import Router
from ..gate import read_body
from ..limits import Lanes
from ..replies import STATUSES, error_body, plain, status_of
from .pages.index import list_pages
from .rendering import HEADERS, render
from .visit import GUARDS, Answer, Done, Download, Page, View, Visit, url

_COOKIE, _THEME = "bulkhead_console", "bulkhead_theme"
_THEMES = ("auto", "light", "dark")
_SIGN_IN = url("sign-in")
_SIGN_IN_BYTES = 8192
_SEALED = "form"  # the part of an address that holds a sealed form
_MOST_SEALED = 2000  # characters of such a form, so that proxies accept the address
_YEAR = 365 * 86400
_TOKEN_ERRORS = {
    "bad_token": "That token is unknown or revoked. Paste all of it, or make a new one.",
    "wrong_role": "That token has another role. The console needs an operator token.",
}


class Console:
    """ASGI middleware that answers `/` and `/console/…`, and passes every other request on."""

    def __init__(self, app: ASGIApp, router: Router, service: Service, lanes: Lanes) -> None:
        self._app = app
        self._lanes = lanes
        self._admin = router.admin()
        self._sign_ins = SignIns(router, service)
        self._pages = list_pages(self._admin)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Serve one request."""
        if scope["type"] != "http" or not (scope["path"] == "/" or f"{scope['path']}/".startswith("/console/")):
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            response = await self._respond(request)
        except ClientDisconnect:
            return
        except Exception as error:
            response = _refusal(request, error)
        response.headers.update(HEADERS)
        await response(scope, receive, send)

    async def _respond(self, request: Request) -> Response:
        if request.scope["path"] == _SIGN_IN:
            return await self._sign_in(request)
        sign_in = await self._lanes.run("sign-in", partial(self._identify, request))
        form = QueryParams()
        if request.method == "POST":
            form = await _read_form(request)
            if not hmac.compare_digest(form.get("csrf", "").encode(), sign_in.sign("form").encode()):
                raise _forged()
        elif request.method not in {"GET", "HEAD"}:
            raise InputError("wrong_method", "The console takes only GET and POST.")
        visit = Visit(self._admin, sign_in, _query(request), form)
        return await self._lanes.run(("console", sign_in.token_id), partial(self._serve, request, visit))

    async def _sign_in(self, request: Request) -> Response:
        if request.method != "POST":
            return _sign_in_page(request, "/")
        form = await _read_form(request, _SIGN_IN_BYTES)
        onward = form.get("next", "/")
        onward = onward if onward.partition("?")[0] in self._pages else "/"
        try:
            sign_in = await self._lanes.run("sign-in", partial(self._sign_ins.begin, form.get("token", "").strip()))
        except AccessError as error:
            return _sign_in_page(request, onward, STATUSES[error.code], _TOKEN_ERRORS[error.code])
        return _with_cookie(request, RedirectResponse(onward, 303), _COOKIE, sign_in.secret, SIGN_IN_SECONDS)

    def _identify(self, request: Request) -> SignIn:
        kind, _, token = request.headers.get("authorization", "").partition(" ")
        if kind.lower() == "bearer":
            return self._sign_ins.of_token(token.strip())
        return self._sign_ins.of_cookie(request.cookies.get(_COOKIE, ""))

    def _serve(self, request: Request, visit: Visit) -> Response:
        page, action = self._pages.get(request.scope["path"]), visit.form.get("do", "")
        if action == "sign-out":
            visit.sign_in.end()
            return _with_cookie(request, RedirectResponse(_SIGN_IN, 303), _COOKIE, "", 0)
        if action in _THEMES:
            return _with_cookie(request, RedirectResponse(_address(request), 303), _THEME, action, _YEAR)
        try:
            if page is None:
                raise InputError("no_route", "There is no such page.")
            if request.method == "POST":
                return self._submit(request, visit, page, action)
            if sealed := visit.sign_in.unseal(request.query_params.get(_SEALED, "")):
                address, _, form = sealed.partition("#")
                if address == _address(request):
                    visit = replace(visit, form=QueryParams(form))
                    return self._reply(request, visit, page.tab, *self._act(visit, page))
            return self._reply(request, visit, page.tab, page.show(visit))
        except Exception as error:
            message, status = _explain(error)
            return self._reply(request, visit, page.tab if page else "", View("error", {"message": message}), status)

    def _submit(self, request: Request, visit: Visit, page: Page, action: str) -> Response:
        """Take a form. One that only shows something becomes an address, so that the back button can return to it."""
        address = _address(request)
        if action in page.views and "confirmed" not in visit.form:
            form = urlencode([item for item in visit.form.multi_items() if item[0] not in GUARDS])
            if len(form) <= _MOST_SEALED:
                query = urlencode([*visit.query.multi_items(), (_SEALED, visit.sign_in.seal(f"{address}#{form}"))])
                return RedirectResponse(f"{request.scope['path']}?{query}", 303)
        elif "shown" in visit.form:
            return self._act_once(request, visit, page)
        return self._reply(request, visit, page.tab, *self._act(visit, page))

    def _act_once(self, request: Request, visit: Visit, page: Page) -> Response:
        """Run an action, unless a second tap or a reload has sent the same form again."""
        address = _address(request)
        form = f"sent {address}#{visit.form}"
        if led := visit.sign_in.claim(form):
            return self._reply(request, visit, page.tab, Done([Notice("That was sent twice, and done once.")], led))
        try:
            answer, status = self._act(visit, page)
            if isinstance(answer, Done):
                led = answer.to or address
            elif isinstance(answer, View) and answer.is_result:
                led = address
            return self._reply(request, visit, page.tab, answer, status)
        finally:
            with suppress(AccessError):  # the action may have revoked its own token
                visit.sign_in.settle(form, led)

    def _act(self, visit: Visit, page: Page) -> tuple[Answer, int]:
        """Run an action. If it is refused, show why on the same page, with what was typed still in its form."""
        if (act := {**page.actions, **page.views}.get(visit.form.get("do", ""))) is None:
            raise InputError("bad_argument", "This page has no such action.")
        try:
            return act(visit), 200
        except BulkheadError as error:
            (message, status), shown = _explain(error), page.show(visit)
            visit.sign_in.leave(Notice(message, good=False))
            return shown, status

    def _reply(self, request: Request, visit: Visit, tab: str, answer: Answer, status: int = 200) -> Response:
        if isinstance(answer, Download):
            body = json.dumps(answer.document, ensure_ascii=False, indent=2, default=plain).encode(errors="replace")
            return Response(body, 200, {"content-disposition": f'attachment; filename="{answer.name}"'}, "text/json")
        if not isinstance(answer, View):
            with suppress(AccessError):  # the action may have revoked its own token
                visit.sign_in.leave(*answer.notices)
            return RedirectResponse(answer.to or _address(request), 303)
        zone = None
        with suppress(BulkheadError):  # the overview must be able to say that the settings are bad
            zone = self._admin.timezone
        frame = {"tab": tab, "csrf": visit.sign_in.sign("form"), "notices": visit.sign_in.take_notices(), "zone": zone}
        forms = {"form": visit.form, "shown": secrets.token_hex(8)}
        return render(answer.template, {**_frame(request), **frame, **forms, **answer.values}, status)


async def _read_form(request: Request, *limit: int) -> QueryParams:
    """Read a form, unless the browser says that another site sent it."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    # Browsers send the first only over HTTPS and to loopback. A proxy may change the host, so it is preferred.
    if site not in {"same-origin", "none"} if site else origin and urlsplit(origin).netloc != request.url.netloc:
        raise _forged()
    return QueryParams(await read_body(request, *limit))


def _forged() -> AccessError:
    return AccessError(
        "forged", "That form is not from this sign-in, so nothing was done. Load the page and try again."
    )


def _explain(error: Exception) -> tuple[str, int]:
    return error_body(error)["error"], status_of(error)


def _refusal(request: Request, error: Exception) -> Response:
    message, status = _explain(error)
    if status != 401:
        return render("error", {**_frame(request), "message": message}, status)
    ended = _COOKIE in request.cookies or request.method == "POST"
    return _sign_in_page(request, _address(request), status, "Your sign-in has ended. Sign in again." if ended else "")


def _sign_in_page(request: Request, onward: str, status: int = 200, problem: str = "") -> Response:
    response = render("sign_in", {**_frame(request), "onward": onward, "problem": problem}, status)
    if status == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response


def _frame(request: Request) -> dict[str, Any]:
    """Return what every template is given, even for a stranger."""
    theme = request.cookies.get(_THEME)
    here = {"here": _address(request), "query": _query(request)}
    return {**here, "theme": theme if theme in _THEMES else "auto", "csrf": None, "notices": (), "tab": ""}


def _address(request: Request) -> str:
    path: str = request.scope["path"]
    return f"{path}?{query}" if (query := _query(request)) else path


def _query(request: Request) -> QueryParams:
    return QueryParams([item for item in request.query_params.multi_items() if item[0] != _SEALED])


def _with_cookie(request: Request, response: Response, name: str, value: str, seconds: int) -> Response:
    secure = request.headers.get("origin", "").startswith("https:")  # as the browser sees it, behind any proxy
    response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="strict")
    return response
