"""An operator's sign-in to the console. Any process of the home can go on with it."""

import base64
import hmac
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cryptography.fernet import Fernet, InvalidToken
from pydantic import TypeAdapter

from ....scopes.errors import InputError
from ....store.tokens import SecretSlot, TokenTable
from ...admin.selectors import scope_named
from ...core import audit
from ..router import Router
from .bearers import Bearer, bad_token, wrong_role
from .service import Service

SIGN_IN_SECONDS = 12 * 3600
OPEN_SECONDS = 15 * 60
_WAIT = 5.0
_FORM_WAIT, _PAUSE = 30.0, 0.1  # for the first of two copies of a form to finish
_MOST_FORMS = 100


@dataclass(frozen=True)
class Notice:
    """What came of an action, for the next page. It holds no remembered text."""

    text: str
    good: bool = True


@dataclass(frozen=True)
class _Header:
    token_id: str
    expires: float


@dataclass
class _State:
    notices: list[Notice] = field(default_factory=list)
    open_until: dict[str, float] = field(default_factory=dict)  # by selector
    sent: dict[str, str | None] = field(default_factory=dict)  # where each of the last forms led; None while it runs


_HEADER, _STATE = TypeAdapter(_Header), TypeAdapter(_State)


@dataclass(frozen=True)
class SignIn:
    """One browser's sign-in. `secret` is its cookie, and is stored nowhere."""

    token_id: str
    secret: str = field(repr=False)
    _slot: SecretSlot
    _router: Router

    def sign(self, text: str) -> str:
        """Return a signature that only the holder of the secret can make."""
        return hmac.digest(self.secret.encode(), text.encode(errors="replace"), "sha256").hex()

    def seal(self, text: str) -> str:
        """Return a text in a form for an address, which only this sign-in can read."""
        return self._cipher.encrypt(text.encode(errors="replace")).decode()

    def unseal(self, sealed: str) -> str | None:
        """Return the text, or None if this sign-in did not seal it."""
        try:
            return self._cipher.decrypt(sealed.encode(errors="replace")).decode()
        except InvalidToken:
            return None

    def claim(self, form: str) -> str | None:
        """Return where this very form led when it was sent before. If it is new, return None: `settle` must follow."""
        key, end = self.sign(form), time.monotonic() + _FORM_WAIT
        while time.monotonic() < end:
            with self._state() as state:
                if key not in state.sent:
                    state.sent = dict([*state.sent.items(), (key, None)][-_MOST_FORMS:])
                    return None
                if led := state.sent[key]:
                    return led
            time.sleep(_PAUSE)
        raise InputError("busy", "That form was sent already, and is still being worked on. Look again in a minute.")

    def settle(self, form: str, led: str | None) -> None:
        """Record where a claimed form led. With None it did nothing, and may be sent again."""
        with self._state() as state:
            state.sent.pop(self.sign(form), None)
            if led:
                state.sent[self.sign(form)] = led

    def leave(self, *notices: Notice) -> None:
        """Keep notices for the next page."""
        with self._state() as state:
            state.notices += notices

    def take_notices(self) -> list[Notice]:
        """Return the notices that wait, once."""
        with self._state() as state:
            notices, state.notices = state.notices, []
        return notices

    def open_facts(self, scope: str) -> None:
        """Allow a store's facts to be shown for a while. If that cannot be audited, this raises and allows nothing."""
        runtime, now = self._router.runtime(), time.time()
        store = scope_named(runtime, scope, existing=True)
        audit.record_event(runtime, audit.AuditEntry(runtime.now, "view_facts", "operator", scope=store))
        with self._state() as state:
            state.open_until = {key: end for key, end in state.open_until.items() if end > now}
            state.open_until[scope] = now + OPEN_SECONDS

    def close_facts(self, scope: str) -> None:
        """Hide a store's facts again."""
        with self._state() as state:
            state.open_until.pop(scope, None)

    def has_open(self, scope: str) -> bool:
        """Return whether a store's facts may be shown."""
        with self._state() as state:
            return state.open_until.get(scope, 0) > time.time()

    def end(self) -> None:
        """Sign out. A copy of the cookie stops working too."""
        self._slot.delete()

    @property
    def _cipher(self) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(bytes.fromhex(self.sign("addresses"))))

    @contextmanager
    def _state(self) -> Iterator[_State]:
        with self._slot.held(_WAIT) as stored:
            if stored is None:
                raise bad_token()
            yield (state := _STATE.validate_json(stored))
            if (changed := _STATE.dump_json(state)) != stored:
                self._slot.save(changed)


class SignIns:
    """Begins and finds sign-ins. Each lasts only while the operator token that began it works."""

    def __init__(self, router: Router, service: Service) -> None:
        self._router = router
        self._service = service

    def begin(self, token: str) -> SignIn:
        """Exchange an operator token for a new sign-in, or raise `bad_token` or `wrong_role`."""
        return self._create(self._operator(token), secrets.token_hex(24))

    def of_token(self, token: str) -> SignIn:
        """Return the sign-in of a program or a proxy that sends its token with every request."""
        operator = self._operator(token)
        return self._find(token) or self._create(operator, token)

    def of_cookie(self, secret: str) -> SignIn:
        """Return a browser's sign-in, or raise `bad_token`."""
        if found := self._find(secret):
            return found
        raise bad_token()

    def _operator(self, token: str) -> Bearer:
        bearer = self._service.authenticate(token)
        if bearer.role != "operator":
            raise wrong_role("operator")
        return bearer

    def _create(self, operator: Bearer, secret: str) -> SignIn:
        now, slot = time.time(), self._table.sign_in(secret)
        self._table.drop_sign_ins(now - SIGN_IN_SECONDS)
        slot.create(_HEADER.dump_json(_Header(operator.id, now + SIGN_IN_SECONDS)), _STATE.dump_json(_State()))
        return SignIn(operator.id, secret, slot, self._router)

    def _find(self, secret: str) -> SignIn | None:
        slot = self._table.sign_in(secret)
        header = _HEADER.validate_json(found) if (found := slot.header()) else None
        if header is None or header.expires <= time.time() or self._table.get(header.token_id) is None:
            return None
        return SignIn(header.token_id, secret, slot, self._router)

    @property
    def _table(self) -> TokenTable:
        return self._service.table()
