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
from ..host.own_words import context_of, own_words, query_of, quote_of
from ..host.profiles import hermes_home
from ..recall.instructions import system_prompt
from . import bindings, follow_ups
from .bindings import Binding
from .guards import coverage, hooks
from .install.hook import finish_setup
from .routers import router_for

if TYPE_CHECKING:
    from ..api.session import Session

logger = logging.getLogger("hermes_bulkhead")


class BulkheadProvider(memory_provider.MemoryProvider):
    """Bulkhead's implementation of Hermes's memory provider interface."""

    name = "bulkhead"

    def __init__(self) -> None:
        self._home: Path | None = None
        self._arguments: Mapping[str, Any] = {}
        self._source = Source()
        self._session_id = ""
        self._caller = UNKNOWN  # nobody, until `initialize` has succeeded
        self._turns: deque[tuple[str, Session]] = deque(maxlen=4)  # begun, and not yet synced
        self._recent: follow_ups.Recent | None = None
        self._notice: str | None = None
        self._last_reason: str | None = None
        self._recalled = 0
        self._saved = ""
        self._ended = False

    def is_available(self) -> bool:
        """Return whether the provider can start.

        Bad settings leave it active, so that it can say why memory is disabled.
        """
        with _log_errors("start"):
            return bool(router_for(hermes_home()))
        return False

    def initialize(self, session_id: str, **arguments: Any) -> None:
        """Identify the caller from the host's arguments, and bind the session to it."""
        self._caller, self._session_id = UNKNOWN, session_id
        self._arguments = {name: value for name, value in arguments.items() if isinstance(value, str | Path)}
        self._turns.clear()
        with _log_errors("initialize"):
            self._home = Path(arguments.get("hermes_home") or hermes_home())
            self._source = identity.with_recorded_ids(Source.of(arguments), self._home, session_id)
            self._identify({})
            bindings.bind(session_id, self._binding())

    def system_prompt_block(self) -> str:
        """Return the instructions, and the promoted entries unless the host reads those from its files.

        The text is the same for every caller, so the host's prompt cache stays valid.
        """
        mode, entries = "hybrid", ""
        with _log_errors("the system prompt"):
            from .entries import served_entries

            runtime = router_for(self._home or hermes_home()).runtime()
            mode = runtime.settings.memory_mode
            entries = served_entries(runtime.promotion)
        return "\n\n".join(filter(None, (system_prompt(mode), entries)))

    def get_tool_schemas(self) -> list[dict[str, Any]]:
        """Return the schemas of the caller's tools, or of all tools before `initialize`."""
        with _log_errors("the tools"):
            if self._home:
                return router_for(self._home).session(self._caller).tool_schemas()
            from ..tools.table import all_schemas

            return all_schemas()
        return []

    def on_turn_start(self, turn_number: int, message: str, **turn: Any) -> None:
        """Identify this turn's author, and begin the turn with their own words."""
        self._session_id = bindings.announced_session() or self._session_id
        self._caller, self._notice, self._recalled, self._ended = UNKNOWN, None, 0, False
        with _log_errors("the turn's start"):
            try:
                self._identify(turn)
                session = self._new_session(self._caller)
                self._turns.append((message if isinstance(message, str) else "", session))
            finally:
                bindings.bind_turn(self._binding())
            self._notice = session.begin_turn(own_words(message, self._caller), quote=quote_of(message))

    def prefetch(self, query: str, *, session_id: str = "", **_: Any) -> str:
        """Return the recalled facts for the prompt. If recall fails, return the reason, once."""
        self._recalled = 0
        try:
            session, message, quote = self._session(), query_of(query), context_of(query)
            context, self._recent = follow_ups.advance(self._home, session.caller, message, quote)
            recall = session.recall(message, context=context)
        except Exception as error:
            reason = _report("recall", error)
            # The host replays what was recalled, so the model needs each reason only once.
            news, self._last_reason = None if reason == self._last_reason else f"Bulkhead: {reason}", reason
            return "\n".join(filter(None, (news, self._notice)))
        self._last_reason, self._recalled = None, len(recall.facts)
        return recall.block

    def recall_status(self) -> Any:
        """Return the status for the recall indicator of hosts that have one, or None."""
        status = getattr(memory_provider, "RecallStatus", None)
        with _log_errors("the recall indicator"):
            if status and self._recalled and router_for(self._binding().home).runtime().settings.recall_indicator:
                return status(provider_label="Bulkhead", count=self._recalled)
        return None

    def handle_tool_call(self, tool_name: str, args: dict[str, Any], **_: Any) -> str:
        """Run a tool call, and return its reply or its error as JSON."""
        try:
            return self._session().call_tool(tool_name, args)
        except Exception as error:
            return json.dumps(
                {"error": _report("a tool call", error), "error_code": getattr(error, "code", "internal")}
            )

    def sync_turn(self, user_content: str, assistant_content: str, **turn: Any) -> None:
        """End the turn that the host has finished, and drop earlier turns that were interrupted."""
        with _log_errors("the turn's end"):
            # The next turn may have begun. Interrupted ones are never synced, and are dropped here.
            texts = [text for text, _ in list(self._turns)]
            at = _find_synced_turn(texts, user_content)
            if not (finished := [self._turns.popleft() for _ in texts[: at + 1]]):
                return
            session = finished[-1][1]
            session.end_turn()
            self._save_binding(session)
            if self._ended:  # the host ends a session without waiting for its last turn's sync
                session.end_conversation()

    def on_session_switch(self, new_session_id: str, **_: Any) -> None:
        """Bind the caller to the new session id, and reset which facts were recently shown in it."""
        self._session_id, self._last_reason = new_session_id, None
        with _log_errors("the session switch"):
            self._caller = replace(self._caller, session_id=new_session_id)
            router_for(self._binding().home).repeats.reset(new_session_id)
            bindings.bind(new_session_id, self._binding())

    def on_session_end(self, messages: list[dict[str, Any]]) -> None:
        """End the caller's conversation."""
        self._ended, self._recent = True, None
        self._end_conversation(self._caller)

    def on_pre_compress(self, messages: list[dict[str, Any]]) -> str:
        """End the conversation in a background thread, and add nothing to the host's summary."""
        # Somebody is waiting for a reply, and the journal outlasts compression.
        threading.Thread(target=self._end_conversation, args=(self._caller,), name="bulkhead", daemon=True).start()
        return ""

    def on_memory_write(
        self, action: str, target: str, content: str, metadata: Mapping[str, Any] | None = None
    ) -> None:
        """Apply an edit by Hermes's memory tool to the ledger, and mirror it in the caller's store."""
        details = metadata or {}
        old_text = str(details.get("previous_content") or details.get("old_text") or "")
        with _log_errors("following an edit"):
            from ...promotion.publish.rewording import note_rewording

            if action == "replace":
                note_rewording(router_for(self._binding().home).runtime().promotion, old_text, content)
        with _log_errors("mirroring"):
            from .guards.memory_tool import Edit, mirror

            mirror(self._session().call("mirror"), Edit(action, target, content, old_text))

    def shutdown(self) -> None:
        """Drop the turns that are still open, and the last messages."""
        self._turns.clear()
        self._recent = None

    def get_status_config(self, config: object) -> dict[str, str]:
        """Return the main settings and the state of the guards, for Hermes's status output."""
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
            "guards": f"chats have no memory. {coverage.format_problems(problems)}"
            if problems
            else ", ".join(on) or "none",
            "data": str(runtime.catalog.keyring.folder),
        }

    def post_setup(self, hermes_home: str, config: object) -> None:
        """Run Bulkhead's setup after Hermes has selected it as the provider."""
        finish_setup(Path(hermes_home))

    def _identify(self, turn: Mapping[str, Any]) -> None:
        self._source = identity.with_message_details(self._source)
        source = self._source.with_author(turn)
        self._caller = bindings.caller_of(self._binding().home, source, self._session_id, self._arguments)

    def _binding(self) -> Binding:
        caller = replace(self._caller, session_id=self._session_id)
        binding = Binding(self._home or hermes_home(), caller, self._source)
        return replace(binding, turn=weakref.ref(session)) if (session := self._running()) else binding

    def _running(self) -> "Session | None":
        """Return the turn in progress. One that was interrupted does not serve a later caller."""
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

    def _end_conversation(self, caller: Caller) -> None:
        self._last_reason = None
        with _log_errors("the conversation's end"):
            self._new_session(caller).end_conversation()

    def _save_binding(self, session: "Session") -> None:
        """Save the session's caller where state.db cannot supply it.

        state.db names no chat for /background, and no repository for most local surfaces.
        """
        call, session_id = session.call(), session.caller.session_id
        unplaced = self._source.chat_id and not self._source.gateway_session_key
        if session_id and session_id != self._saved and (unplaced or call.access.home.scope.kind == "project"):
            from ..host.saved_callers import save_session

            save_session(call.runtime, session_id, session.caller)
            self._saved = session_id


def _find_synced_turn(begun: list[str], synced: str) -> int:
    """Return the index of the turn that a sync is for.

    The host may have added a correction to its text, or cut a skill out of it.
    """
    fits = [(text == synced, len(text) if text in synced or synced in text else -1) for text in begun]
    return max(range(len(fits)), key=fits.__getitem__, default=0)


@contextmanager
def _log_errors(what: str) -> Iterator[None]:
    """Catch and log any error. Nothing may raise into the host, which would log the message."""
    try:
        yield
    except Exception as error:
        _report(what, error)


def _report(what: str, error: Exception) -> str:
    by_design = isinstance(error, AccessError) and error.code not in {"unguarded", "not_installed"}
    logger.log(logging.DEBUG if by_design else logging.WARNING, "Bulkhead, in %s: %s", what, describe(error))
    return describe(error)
