"""The conversation guard: it takes what was forgotten or erased out of each request to the model.

Hermes replays a conversation's recalled facts and tool results, and its first system prompt, for as long as it lasts.
"""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from ....promotion import ledger, memory_file
from ....promotion.policy import TARGETS
from ....promotion.shared import shared_memory
from ....scopes.errors import AccessError, BulkheadError, describe
from ....store.text.screen import one_line
from ...core.runtime import Runtime
from ...host import speakers
from ...recall.promoted import rewrite_promoted
from ...recall.redaction import MEMORY_TOOLS, REMOVED, Exchange, redact_block, redact_exchange
from ...recall.standing import Quote, Standing
from ..bindings import Binding
from ..routers import router_for
from . import session_search
from .model_request import ModelRequest, ToolCall, rewrite_recalled

logger = logging.getLogger("hermes_bulkhead")

# The first line of each entry of MEMORY.md and USER.md in a system prompt. Bulkhead's entries have no other.
_ENTRY = re.compile(r"(?:(?<=═\n)|(?<=\n§\n))[^\n]++(?!\n═)")
_ASKED_ENTRY = re.compile(r'(?m)^Memory question[^"\n]*the entry "(.*)" in (?:MEMORY|USER)\.md .*')
_STALE_SEARCH = '{"success": false, "error": "Some of these messages were erased from memory since. Search again."}'


def redact(home: Path, binding: Binding | None, request: dict[str, Any]) -> bool:
    """Rewrite a request in place, and return whether anything changed.

    Without a binding the conversation is not Bulkhead's, and only the shared files' entries are checked.
    """
    with suppress(BulkheadError):  # under broken settings, the guard is on
        if not router_for(home).runtime().settings.guards.conversation:
            return False
    parts, entries = ModelRequest(request), _Entries(home)
    changed = [slot.set(entries.redact_prompt(slot.value)) for slot in parts.system]
    if binding is None:
        return any(changed)
    conversation = _Conversation(binding)

    def redact_recalled(block: str) -> str:
        return redact_block(_ASKED_ENTRY.sub(entries.redact, block), conversation.is_gone)

    try:
        changed += [slot.set(rewrite_recalled(slot.value, redact_recalled)) for slot in parts.user]
        for call in parts.calls:
            changed += conversation.redact(call)
    finally:
        conversation.close()
    conversation.note_speaker()
    return any(changed)


class _Entries:
    """Recognises the entries that Bulkhead has retracted from the shared memory."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def redact_prompt(self, prompt: str) -> str:
        """Return a system prompt without them, whether they came from the host's files or from the provider."""
        prompt = _ENTRY.sub(self.redact, prompt)
        return rewrite_promoted(prompt, lambda entry: entry if entry in (self._published or ()) else REMOVED)

    def redact(self, found: re.Match[str]) -> str:
        """Return the matched text, or its replacement. The entry is the match's group, if it has one."""
        entry = found[found.lastindex or 0]
        if entry in self._present:
            return found[0]
        # What somebody else removed stays, as in stock Hermes. If that cannot be told, the file decides.
        with suppress(BulkheadError):
            if self._published is not None:
                registry = router_for(self._home).runtime().registry
                if entry in self._published or not registry.look(lambda opened: ledger.was_retracted(opened, entry)):
                    return found[0]
        return REMOVED

    @cached_property
    def _published(self) -> set[str] | None:
        """Return the promoted entries as they are served, or None if the ledger cannot be read."""
        with suppress(BulkheadError):
            context = router_for(self._home).runtime().promotion
            entries = context.catalog.registry.look(lambda opened: list(opened.records(ledger.ENTRIES)))
            lines: set[str] = set()
            for target in TARGETS:
                with suppress(BulkheadError):  # one file's trouble says nothing of the other
                    lines.update(map(one_line, shared_memory(context).promoted(target, entries)))
            return lines
        return None

    @cached_property
    def _present(self) -> set[str]:
        lines: set[str] = set()
        for target in TARGETS:
            with suppress(BulkheadError):
                lines.update(map(str.strip, memory_file.read(self._home / "memories" / target).content.splitlines()))
        return lines


class _Conversation:
    """One request's view of the caller's memory. Whatever cannot be checked counts as gone."""

    def __init__(self, binding: Binding) -> None:
        self._binding = binding
        self._standing: Standing | None = None
        self._failed = False

    def is_gone(self, quote: Quote) -> bool:
        """Return whether the quote is no longer in this conversation's memory."""
        if not self._failed:
            try:
                return self._open().is_gone(quote)
            except Exception as error:
                self._failed = True
                _report(error)
        return quote.kind != "words"

    def redact(self, call: ToolCall) -> Iterator[bool]:
        """Rewrite one tool call and its result, and yield whether each part changed."""
        tools = call.tools
        if "session_search" in tools:
            yield from (slot.set(_STALE_SEARCH) for slot in call.results if self._is_stale_search(slot.value))
        if tools & MEMORY_TOOLS:
            for slot in call.results:
                exchange = redact_exchange(Exchange(call.arguments, slot.value), self.is_gone)
                yield call.set_arguments(exchange.arguments)
                yield slot.set(exchange.reply)

    def note_speaker(self) -> None:
        """Record who speaks in a shared transcript, since Hermes does not."""
        if self._binding.caller.shared_transcript:
            with suppress(BulkheadError):
                speakers.note(self._runtime, self._binding.caller)

    def close(self) -> None:
        """Close the stores."""
        if self._standing:
            self._standing.__exit__()

    @property
    def _runtime(self) -> Runtime:
        return router_for(self._binding.home).runtime()

    def _open(self) -> Standing:
        if self._standing is None:
            call = router_for(self._binding.home).session(self._binding.caller).call()
            self._standing = Standing(call, speakers.stores_beside(call.runtime, call.caller))
        return self._standing

    def _is_stale_search(self, reply: str) -> bool:
        if '"session_id"' not in reply or self._binding.caller.is_local:
            return False
        try:
            return session_search.shows_hidden(self._open(), reply)
        except Exception as error:
            _report(error)
            return True


def _report(error: Exception) -> None:
    if not isinstance(error, AccessError):
        logger.warning("Bulkhead: earlier memories could not be checked, and are withheld. %s", describe(error))
