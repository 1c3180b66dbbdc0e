"""The memory provider. Hermes builds one for each sender and may never shut it down, so it holds no resource."""

import json
import logging
import threading
import weakref
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agent import memory_provider

from ...scopes.caller import Caller
from ...scopes.errors import AccessError, describe
from ..host import identity
from ..host.identity import UNKNOWN, Source
from ..host.own_words import own_words, query_of, quote_of
from ..host.profiles import hermes_home
from ..recall.instructions import system_prompt
from . import bindings
from .bindings import Binding
from .guards import coverage, hooks
from .install.hook import finish_setup
from .routers import router_for

if TYPE_CHECKING:
    from ..api.session import Session

logger = logging.getLogger("hermes_bulkhead")


class BulkheadProvider(memory_provider.MemoryProvider):
    name = "bulkhead"

    def __init__(self) -> None:
        self._home: Path | None = None
        self._arguments: Mapping[str, Any] = {}
        self._source = Source()
        self._session_id = ""
        self._caller = UNKNOWN  # nobody, until `initialize` has succeeded
        self._turns: deque[tuple[str, Session]] = deque(maxlen=4)  # begun, and not yet synced
        self._notice: str | None = None
        self._told: str | None = None
        self._recalled = 0
        self._saved = ""
        self._ended = False

    def is_available(self) -> bool:
        """Bad settings leave the provider active, so that it can say why memory is disabled."""
        with _contained("start"):
            return bool(router_for(hermes_home()))
        return False

    def initialize(self, session_id: str, **arguments: Any) -> None:
        self._caller, self._session_id = UNKNOWN, session_id
        self._arguments = {name: value for name, value in arguments.items() if isinstance(value, str | Path)}
        self._turns.clear()
        with _contained("initialize"):
            self._home = Path(arguments.get("hermes_home") or hermes_home())
            self._source = identity.recorded(Source.of(arguments), self._home, session_id)
            self._identify({})
            bindings.bind(session_id, self._binding())

    def system_prompt_block(self) -> str:
        """It depends on `memory_mode` alone, so the host's prompt cache holds."""
        mode = "hybrid"
        with _contained("the system prompt"):
            mode = router_for(self._home or hermes_home()).runtime().settings.memory_mode
        return system_prompt(mode)

    def get_tool_schemas(self) -> list[dict[str, Any]]:
        with _contained("the tools"):
            if self._home:
                return router_for(self._home).session(self._caller).tool_schemas()
            from ..tools.table import all_schemas

            return all_schemas()
        return []

    def on_turn_start(self, turn_number: int, message: str, **turn: Any) -> None:
        self._session_id = bindings.announced_session() or self._session_id
        self._caller, self._notice, self._recalled, self._ended = UNKNOWN, None, 0, False
        with _contained("the turn's start"):
            try:
                self._identify(turn)
                session = self._new_session(self._caller)
                self._turns.append((message if isinstance(message, str) else "", session))
            finally:
                bindings.bind_turn(self._binding())
            self._notice = session.begin_turn(own_words(message, self._caller), quote=quote_of(message))

    def prefetch(self, query: str, *, session_id: str = "", **_: Any) -> str:
        self._recalled = 0
        try:
            recall = self._session().recall(query_of(query))
        except Exception as error:
            reason = _report("recall", error)
            # The host replays what was recalled, so the model needs each reason only once.
            news, self._told = None if reason == self._told else f"Bulkhead: {reason}", reason
            return "\n".join(filter(None, (news, self._notice)))
        self._told, self._recalled = None, len(recall.facts)
        return recall.block

    def recall_status(self) -> Any:
        """For the recall indicator of hosts that have one."""
        status = getattr(memory_provider, "RecallStatus", None)
        with _contained("the recall indicator"):
            if status and self._recalled and router_for(self._binding().home).runtime().settings.recall_indicator:
                return status(provider_label="Bulkhead", count=self._recalled)
        return None

    def handle_tool_call(self, tool_name: str, args: dict[str, Any], **_: Any) -> str:
        try:
            return self._session().call_tool(tool_name, args)
        except Exception as error:
            return json.dumps(
                {"error": _report("a tool call", error), "error_code": getattr(error, "code", "internal")}
            )

    def sync_turn(self, user_content: str, assistant_content: str, **turn: Any) -> None:
        with _contained("the turn's end"):
            # The next turn may have begun. Interrupted ones are never synced, and are dropped here.
            texts = [text for text, _ in list(self._turns)]
            at = _closest(texts, user_content)
            if not (over := [self._turns.popleft() for _ in texts[: at + 1]]):
                return
            session = over[-1][1]
            session.end_turn()
            self._save_binding(session)
            if self._ended:  # the host ends a session without waiting for its last turn's sync
                session.end_conversation()

    def on_session_switch(self, new_session_id: str, **_: Any) -> None:
        self._session_id, self._told = new_session_id, None
        with _contained("the session switch"):
            self._caller = replace(self._caller, session_id=new_session_id)
            router_for(self._binding().home).repeats.reset(new_session_id)
            bindings.bind(new_session_id, self._binding())

    def on_session_end(self, messages: list[dict[str, Any]]) -> None:
        self._ended = True
        self._conclude(self._caller)

    def on_pre_compress(self, messages: list[dict[str, Any]]) -> str:
        # Somebody is waiting for a reply, and the journal outlasts compression.
        threading.Thread(target=self._conclude, args=(self._caller,), name="bulkhead", daemon=True).start()
        return ""

    def on_memory_write(
        self, action: str, target: str, content: str, metadata: Mapping[str, Any] | None = None
    ) -> None:
        told = metadata or {}
        old_text = str(told.get("previous_content") or told.get("old_text") or "")
        with _contained("following an edit"):
            from ...promotion.publish.rewording import reworded

            if action == "replace":
                reworded(router_for(self._binding().home).runtime().promotion, old_text, content)
        with _contained("mirroring"):
            from .guards.memory_tool import Edit, mirror

            mirror(self._session().call("mirror"), Edit(action, target, content, old_text))

    def shutdown(self) -> None:
        self._turns.clear()

    def get_status_config(self, config: object) -> dict[str, str]:
        try:
            runtime = router_for(hermes_home()).runtime()
            runtime.catalog.has_data()  # raises if the key is unusable
            problems = hooks.problems(runtime)
        except Exception as error:
            return {"problem": describe(error)}
        on = [name for name, enabled in runtime.settings.guards if enabled]
        return {
            "scope": runtime.settings.scope,
            "memory_mode": runtime.settings.memory_mode,
            "guards": f"chats have no memory. {coverage.explained(problems)}" if problems else ", ".join(on) or "none",
            "data": str(runtime.catalog.keyring.folder),
        }

    def post_setup(self, hermes_home: str, config: object) -> None:
        finish_setup(Path(hermes_home))

    def _identify(self, turn: Mapping[str, Any]) -> None:
        self._source = identity.arriving(self._source)
        source = self._source.with_author(turn)
        self._caller = bindings.caller_of(self._binding().home, source, self._session_id, self._arguments)

    def _binding(self) -> Binding:
        caller = replace(self._caller, session_id=self._session_id)
        binding = Binding(self._home or hermes_home(), caller, self._source)
        return replace(binding, turn=weakref.ref(session)) if (session := self._running()) else binding

    def _running(self) -> "Session | None":
        """The turn in progress. One that was interrupted does not serve a later caller."""
        for _, session in list(self._turns)[-1:]:
            if replace(session.caller, session_id=None) == replace(self._caller, session_id=None):
                return session
        return None

    def _session(self) -> "Session":
        return self._running() or self._new_session(self._caller)

    def _new_session(self, caller: Caller) -> "Session":
        router = router_for(self._binding().home)
        if not caller.is_local:
            coverage.ensure_none(hooks.problems(router.runtime()))
        return router.session(caller)

    def _conclude(self, caller: Caller) -> None:
        self._told = None
        with _contained("the conversation's end"):
            self._new_session(caller).end_conversation()

    def _save_binding(self, session: "Session") -> None:
        """state.db names no chat for /background, and no repository for most local surfaces."""
        call, session_id = session.call(), session.caller.session_id
        unplaced = self._source.chat_id and not self._source.gateway_session_key
        if session_id and session_id != self._saved and (unplaced or call.access.home.scope.kind == "project"):
            from ..host.saved_callers import save_session

            save_session(call.runtime, session_id, session.caller)
            self._saved = session_id


def _closest(begun: list[str], synced: str) -> int:
    """Which turn a sync is for. The host may have added a correction to its text, or cut a skill out of it."""
    fits = [(text == synced, len(text) if text in synced or synced in text else -1) for text in begun]
    return max(range(len(fits)), key=fits.__getitem__, default=0)


@contextmanager
def _contained(what: str) -> Iterator[None]:
    """Nothing raises into the host, which would log the message."""
    try:
        yield
    except Exception as error:
        _report(what, error)


def _report(what: str, error: Exception) -> str:
    by_design = isinstance(error, AccessError) and error.code not in {"unguarded", "not_installed"}
    logger.log(logging.DEBUG if by_design else logging.WARNING, "Bulkhead, in %s: %s", what, describe(error))
    return describe(error)
