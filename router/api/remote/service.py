"""A chat's calls for a party that holds only a token. Any process of the home can go on with a turn."""

import json
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from ....scopes.caller import Caller
from ....scopes.errors import AccessError, SettingsError
from ....scopes.reach import Reach
from ....store.tokens import SecretSlot, TokenTable, id_of
from ...admin.tokens import RECORD
from ...core.turn import Turn
from ...recall import lookup_log
from ...tools.leniency import as_meant
from ..results import Recall
from ..router import Router
from ..session import Session
from ..turn_end import best_effort
from .bearers import Bearer, ConfinedSession, bad_token, wrong_role

_TURN_PREFIX = "bulkhead_turn_"
_TURN_WAIT = 60.0  # another call of the turn may be waiting for its store, or for a model


@dataclass(frozen=True)
class _Header:
    host: str  # the id of the token that began the turn
    caller: Caller
    expires: float
    chat_name: str | None = None  # a serialised caller goes without it


_HEADER, _TURN = TypeAdapter(_Header), TypeAdapter(Turn)
_read_record = lru_cache(256)(RECORD.validate_json)  # by content, so a revocation shows at once


@dataclass(frozen=True)
class Begun:
    """All that a host needs to ask its model. `token` works until `expires_at`, in seconds since the epoch."""

    recall: Recall = field(repr=False)
    notice: str | None = field(repr=False)
    system_prompt: str = field(repr=False)
    tools: list[dict[str, Any]] = field(repr=False)
    token: str = field(repr=False)
    expires_at: float


class Service:
    """Checks tokens, and makes each call as the token's caller. Threads may share it.

    `alone` says that no other process of this home serves the same conversations. On a shared database, one may.
    """

    def __init__(self, router: Router, turn_seconds: float, *, alone: bool = True) -> None:
        self._router = router
        self._alone = alone
        self._turn_seconds = turn_seconds
        self._last_table = router.runtime().catalog.tokens

    def authenticate(self, token: str) -> Bearer:
        """Return who holds this token, or raise `bad_token`. It opens no store, but may wait for a database."""
        table = self.table()
        if not token.startswith(_TURN_PREFIX):
            if (found := table.find(token)) is None:
                raise bad_token()
            record = _read_record(found)
            reach = Reach(record.selectors) if record.role == "host" else None
            return Bearer(record.role, id_of(token), token, record.caller, reach)
        if (found := table.turn(token).header()) is None:
            raise bad_token()
        header = _HEADER.validate_json(found)
        if header.expires <= time.time() or (host := table.get(header.host)) is None:
            raise bad_token()
        caller = replace(header.caller, chat_name=header.chat_name)
        return Bearer("turn", id_of(token), token, caller, Reach(_read_record(host).selectors))

    def session(self, host: Bearer, caller: Caller) -> Session:
        """Return a session for a caller that this host may speak for. Only a host can submit a person's words."""
        session = self._admit(host, caller)
        session.call()  # not every method of a session goes through its own `call`
        return session

    def begin_turn(
        self,
        host: Bearer,
        caller: Caller,
        words: str | None,
        *,
        message: str | None = None,
        context: str | None = None,
        quote: str | None = None,
        message_id: str | int | None = None,
        at: float | None = None,
    ) -> Begun:
        """Begin a turn, and recall for `message`, which by default is the words."""
        session = self._admit(host, caller)
        notice = session.begin_turn(words, at=at, quote=quote, message_id=message_id)
        recall = session.recall(message or words or "", context=context)
        if not self._alone or self._router.runtime().catalog.cluster:
            # The others would not hear that the transcript has ended, and would hold facts back.
            self._router.repeats.reset(caller.session_id)
        prompt, tools = session.system_prompt(), session.tool_schemas()
        token, expires = _TURN_PREFIX + secrets.token_hex(24), time.time() + self._turn_seconds
        header = _HEADER.dump_json(_Header(host.id, session.caller, expires, caller.chat_name))
        self._last_table.turn(token).create(header, _encode(session))
        self._save_lookups(session)
        return Begun(recall, notice, prompt, tools, token, expires)

    def tool_schemas(self, bearer: Bearer) -> list[dict[str, Any]]:
        """Return the tools of a turn or a client."""
        return self._session_of(bearer).tool_schemas()

    def call_tool(self, bearer: Bearer, name: str, arguments: Mapping[str, object]) -> dict[str, Any]:
        """Run a tool call as the model of a turn or a client. The calls of one turn run one after another."""
        _ensure_within_reach(bearer, name, arguments)
        if bearer.role == "client":
            return self._run_tool(self._session_of(bearer), name, arguments)
        with self._continuing(bearer) as (session, slot):
            reply = self._run_tool(session, name, arguments)
            slot.save(_encode(session))
        return reply

    def end_turn(self, bearer: Bearer) -> None:
        """End a turn, and its token with it. If that raises, the turn stays as it was, and can be ended again."""
        with self._continuing(bearer) as (session, slot):
            session.end_turn()
            slot.delete()

    def drop_expired_turns(self) -> None:
        """Delete the turns that were never ended. Their words are neither kept nor counted."""
        self.table().drop_turns(time.time() - self._turn_seconds)

    def claim_night(self, due: float) -> bool:
        """Return True to only one of the servers that share the stores and have a nightly run due at this time."""
        catalog, claim = self._router.runtime().catalog, str(round(due)).encode()
        with catalog.lock("schedule"):
            marker = catalog.marker("night.claimed")
            if first := marker.read() != claim:
                marker.set(claim)
        return first

    def table(self) -> TokenTable:
        """Return the home's tokens, even while its settings are bad."""
        try:
            self._last_table = self._router.runtime().catalog.tokens
        except SettingsError:  # whoever has a token is told of the fault by their call, and nobody else is
            return self._last_table
        return self._last_table

    def _admit(self, host: Bearer, caller: Caller) -> Session:
        if host.role != "host" or host.reach is None:
            raise wrong_role("host")
        return ConfinedSession(self._router, host.reach.admit(caller, self._router.runtime().settings), host.reach)

    def _session_of(self, bearer: Bearer, turn: Turn | None = None) -> Session:
        if bearer.caller is None:
            raise wrong_role("turn", "client")
        return ConfinedSession(self._router, bearer.caller, bearer.reach, turn)

    @contextmanager
    def _continuing(self, bearer: Bearer) -> Iterator[tuple[Session, SecretSlot]]:
        if bearer.role != "turn":
            raise wrong_role("turn")
        slot = self._last_table.turn(bearer.token)
        with slot.held(_TURN_WAIT) as state:
            if state is None:
                raise bad_token()
            yield self._session_of(bearer, _TURN.validate_json(state)), slot

    def _run_tool(self, session: Session, name: str, arguments: Mapping[str, object]) -> dict[str, Any]:
        reply: dict[str, Any] = json.loads(session.call_tool(name, arguments))
        if "error" not in reply:
            self._save_lookups(session)
        return reply

    def _save_lookups(self, session: Session) -> None:
        """Write the experience log now. It waits in this process's memory, and the next call may go to another."""
        if self._router.runtime().settings.experience:
            best_effort("experience", lambda: lookup_log.flush(session.call()))


def _encode(session: Session) -> bytes:
    # What was weighed is only a cache, and its keys hold this process's hashes.
    return _TURN.dump_json(replace(session.turn or Turn(), weighed={}))


def _ensure_within_reach(bearer: Bearer, name: str, arguments: Mapping[str, object]) -> None:
    """Refuse the one action of a group that changes other chats, unless the host may speak for its author anywhere."""
    if bearer.reach and bearer.caller and name == "my_memory" and not bearer.reach.covers(bearer.caller.account):
        everywhere = str(as_meant(arguments).get("everywhere", False)).lower()
        if arguments.get("action") == "opt_out" and everywhere not in {"false", "none", "0"}:
            raise AccessError(
                "outside_token", "Here they can opt out of this chat only. For every chat, they must ask in private."
            )
