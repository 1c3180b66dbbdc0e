"""One caller's memory: the library API."""

import json
import logging
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any, Protocol, Unpack, get_args

from ...scopes.caller import Caller
from ...scopes.errors import BulkheadError, InputError, StoreError, describe
from ...scopes.resolve import Access, resolve
from ...store.fact import Origin
from ...store.privacy.confidence import asks_confidence
from ..capture.run import capture
from ..config.outline import keep_outline
from ..config.validation import ensure, seconds
from ..core import audit, message_ids
from ..core.actor import Actor
from ..core.call import Call
from ..core.own_message import find_mentioned, keeps_journal
from ..core.runtime import Runtime
from ..core.turn import Turn
from ..facts import confidence, deletion, edits, queries, trust
from ..facts.agreement import Agreement
from ..facts.deletion import Forgotten
from ..facts.drafts import Draft
from ..facts.handles import Handle
from ..people.earlier_stores import choose_home
from ..people.links import with_links
from ..people.redemption import redeem
from ..recall import lookup_log, prompt_block, retrieval
from ..recall.instructions import system_prompt
from ..recall.promoted import promoted_block
from ..recall.recently_shown import RecentlyShown
from ..tools import table
from .filters import Filters, Selection
from .me import Me
from .results import Memory, Recall, to_memory
from .turn_end import best_effort, finish_turn

logger = logging.getLogger("hermes_bulkhead")
_UNAUDITED_ERRORS = frozenset({"bad_argument", "not_found"})  # mistakes rather than refusals, and not audited
_LONGEST_QUOTE = 4000
_ALL = 2**31


class Home(Protocol):
    """The interface that a session needs from its router."""

    repeats: RecentlyShown

    def runtime(self) -> Runtime:
        """Return the runtime for the current settings."""


class Session:
    """One caller's memory.

    Get one from `Router.session`. It is cheap, and remembers the turn: use each for one turn at a time.

    Every method but `call_tool` and `tool_schemas` raises a BulkheadError when the caller has no memory.
    """

    def __init__(self, router: Home, caller: Caller, turn: Turn | None = None) -> None:
        self.caller = caller
        self.turn = turn
        self._router = router
        self._pending_turn = Turn()  # takes what a recall leaves to be saved, where no turn was begun

    @property
    def me(self) -> Me:
        """Return the author's controls over their own memory: see it, share it, erase it, opt out."""
        return Me(self._audited)

    def add(
        self,
        text: str,
        *,
        category: str = "general",
        keywords: Sequence[str] = (),
        entities: Sequence[str] = (),
        tags: Sequence[str] = (),
        origin: Origin | None = "said",
    ) -> Memory:
        """Store a fact and return it, or the fact that says so already. This may restore a forgotten text."""
        ensure(origin in (*get_args(Origin), None), "origin", "said, confirmed, inferred or None")
        ensure(isinstance(category, str), "category", "a string")
        keywords, entities = _to_strings(keywords, "keywords"), _to_strings(entities, "entities")
        labels = ", ".join(_to_strings(tags, "tags")) or None
        draft = Draft(text=text, category=category, tags=labels, keywords=keywords, entities=entities, origin=origin)
        with self._audited("add") as call:
            written = edits.add(call, draft)
        if written.status == "past_version":
            raise InputError("past_version", f"Not stored: fact {written.fact.id} said that once. Change that fact.")
        return to_memory(queries.Hit(call.access.home, written.fact, written.ref))

    def change(self, fact: Handle | Memory, text: str) -> Memory:
        """Give a fact a new text. The old one stays in its history."""
        with self._audited("change") as call:
            written = edits.change(call, _to_handle(fact), Draft(text=text, origin="said"))
        return to_memory(queries.Hit(call.access.home, written.fact, written.ref))

    def confirm(self, fact: Handle | Memory) -> Agreement:
        """Report that this turn's author said or agreed with a fact. The result says whether that counted."""
        with self._audited("confirmed") as call:
            return trust.feedback(call, _to_handle(fact), "confirmed").agreement

    def keep_here(self, fact: Handle | Memory) -> int:
        """Keep a fact out of the shared files permanently, without forgetting it.

        Returns how many entries were removed.
        """
        with self._audited("keep_here") as call:
            confidence.keep_here(call, _to_handle(fact))
        if problems := call.progress.propagated.problems:
            raise StoreError("unsettled", f"It is kept here, but its entry may remain. {' '.join(problems)} Ask again.")
        return call.progress.propagated.retraction.removed

    def forget(self, fact: Handle | Memory) -> Forgotten:
        """Erase a fact and every copy that Bulkhead made of it, before returning."""
        with self._audited("forget") as call:
            return deletion.forget(call, _to_handle(fact))

    def search(self, query: str, *, limit: int = 10, offset: int = 0, **filters: Unpack[Filters]) -> list[Memory]:
        """Return a page of the facts that match the query and the filters, best first."""
        ensure(isinstance(query, str), "query", "a string")
        ensure(isinstance(limit, int), "limit", "an integer")
        call, wanted = self.call(), Selection(filters, offset, max(1, limit))
        most = _ALL if wanted.is_filtered else offset + max(1, limit)
        return wanted.page_of(map(to_memory, retrieval.search(call, queries.query_for(call, query, limit=most))))

    def facts(self, *, limit: int | None = None, offset: int = 0, **filters: Unpack[Filters]) -> list[Memory]:
        """Return the current facts that this caller can read and that pass the filters: all, or a page."""
        wanted = Selection(filters, offset, limit)
        if wanted.is_filtered:
            return wanted.page_of(map(to_memory, queries.list_facts(self.call())[0]))
        return list(map(to_memory, queries.list_facts(self.call(), offset=offset, limit=limit)[0]))

    def system_prompt(self) -> str:
        """Return what a model's system prompt needs: how to use its memory, and the facts that every chat may know.

        Get it for each turn, so that an entry which has been retracted is gone.
        """
        runtime = self._router.runtime()
        resolve(self.caller, runtime.settings)  # refuses a caller who has no memory, without opening any store
        parts = (system_prompt(runtime.settings.memory_mode), promoted_block(runtime.promotion))
        return "\n\n".join(filter(None, parts))

    def recall(self, message: str, *, context: str | None = None) -> Recall:
        """Return what to show a model before it answers this message: only facts that clearly fit, or nothing.

        `context` is the quoted or the previous message, and by default this turn's quote. It counts only for a
        follow-up such as "and where?", and is not kept.
        """
        ensure(isinstance(message, str), "message", "a string")
        ensure(isinstance(context, str | None), "context", "a string or None")
        context = context or (self.turn and self.turn.quote) or ""
        runtime, repeats, session_id = self._router.runtime(), self._router.repeats, self.caller.session_id
        turns = runtime.settings.prefetch_repeat_turns
        with runtime.catalog.reading_ahead():
            call = self._call_in(runtime, "library")
            found = retrieval.recall(call, message, repeats.recent(session_id) if turns else (), context)
        repeats.note(session_id, (hit.ref for hit in found.hits), turns)
        turn = self.turn or self._pending_turn
        turn.recalled = [*turn.recalled[-100:], *(hit.ref for hit in found.hits if not hit.grant.label)]
        turn.questions = list(found.questions)
        attempt = lookup_log.attempt(call, "recall", found.hits)
        lines = [prompt_block.HEADING, *found.lines, attempt and f"Memory attempt: {attempt}"] if found.lines else []
        lines += [f"(The {label} store cannot be read just now.)" for label in dict.fromkeys(call.progress.unreadable)]
        lines += [turn.notice, *(question.prompt for question in found.questions)]
        turn.notice = None
        return Recall(tuple(map(to_memory, found.hits)), "\n".join(filter(None, lines)))

    def observe(
        self,
        words: str | None,
        *,
        at: float | datetime | None = None,
        quote: str | None = None,
        message_id: str | int | None = None,
    ) -> str | None:
        """Record what this person said: `begin_turn` and `end_turn` in one."""
        notice = self.begin_turn(words, at=at, quote=quote, message_id=message_id)
        self.end_turn()
        return notice

    def begin_turn(
        self,
        words: str | None,
        *,
        at: float | datetime | None = None,
        quote: str | None = None,
        message_id: str | int | None = None,
    ) -> str | None:
        """Start a turn with the person's own words: no quotes or attachments, and None when unsure.

        `quote` is the text of the message that they reply to. It shows what a bare "yes" is about, and is not kept.
        If they are a consent code, its action is done now. The outcome is returned, and is in the next recall.
        `message_id` lets an edit or a deletion find the message. A second turn with the same id is an edit.
        """
        return self._begin(words, at, quote, message_id, edited=False)

    def edit_message(self, message_id: str | int, words: str | None) -> str | None:
        """Put a message's new words in place of its old ones, which no longer count as evidence and are not captured.

        Facts that were already made from it stay. It returns what `observe` does, and leaves this session's turn alone.
        """
        message_ids.message_key(self.caller, message_id)
        editor = Session(self._router, self.caller)
        notice = editor._begin(words, None, None, message_id, edited=True)
        editor.end_turn()
        return notice

    def delete_message(self, message_id: str | int) -> None:
        """Erase a message of this chat, with its evidence and its pending capture. Facts made from it stay."""
        key, call = message_ids.message_key(self.caller, message_id), self.call()
        if keeps_journal(call):
            message_ids.delete(call, key)

    def _begin(
        self,
        words: str | None,
        at: float | datetime | None,
        quote: str | None,
        message_id: str | int | None,
        *,
        edited: bool,
    ) -> str | None:
        last = self.turn or self._pending_turn
        self.turn, self._pending_turn = None, Turn(recalled=last.recalled, questions=last.questions)
        ensure(isinstance(words, str | None), "words", "a string or None")
        ensure(isinstance(quote, str | None), "quote", "a string or None")
        message = None if message_id is None else message_ids.message_key(self.caller, message_id)
        call = self._unlinked_call()
        if words is not None:
            # Cutting could remove the "not" at its end, so an overlong message counts for nothing.
            overlong = 0 < call.settings.limits.message_chars < len(words)
            words = None if overlong else words.encode(errors="replace").decode().strip() or None
        # Should the store be unreadable, this turn is known, but not later than any erasure.
        when = call.runtime.now if at is None else seconds(at, "at")
        quote = quote and quote[:_LONGEST_QUOTE].encode(errors="replace").decode()
        turn = self.turn = replace(self._pending_turn, id=secrets.token_hex(8), words=words, at=when, quote=quote)
        self._pending_turn, turn.message = Turn(), message
        asks = bool(words and asks_confidence(words))
        with call.reading() as store:
            turn.erasures, turn.next_id = store.state.erasures, store.state.next_id
            turn.confidential = asks or bool(words and confidence.is_expected(store, self.caller))
            edited = edited or message_ids.is_known(store, turn)
        if edited and keeps_journal(call) and call.access.home.write:
            message_ids.take_over(call, turn)
        turn.mentioned = find_mentioned(call, words)
        turn.notice = redeem(replace(call, turn=turn))
        turn.unsaved = turn.notice is None
        return turn.notice

    def end_turn(self) -> None:
        """Finish the turn after the reply: save the words if a journal is kept, and do the work that may be slow."""
        call, turn = self._unlinked_call(), self.turn or self._pending_turn
        if call.settings.embeddings:  # it makes the vectors of every store that it reads
            call = self.call()
        ended = replace(turn)
        turn.recalled, turn.questions, turn.unsaved = [], [], False
        turn.forgot = turn.forgot and []  # the texts must not outlast the turn
        finish_turn(call if ended.unsaved else replace(call, turn=None), ended)

    def end_conversation(self) -> None:
        """Capture pending messages and allow repeats again.

        Call it when the transcript ends or is about to be compressed.
        """
        self._router.repeats.reset(self.caller.session_id)
        call = self.call()
        best_effort("capture", lambda: capture(call, flush=True))

    def tool_schemas(self) -> list[dict[str, Any]]:
        """Return the tools for this caller, each with a name, a description and JSON Schema `parameters`."""
        try:
            return table.schemas(self.call("tool"))
        except BulkheadError:
            return table.schemas_when_off()

    def call_tool(self, name: str, arguments: Mapping[str, object] | str) -> str:
        """Run a tool call and return its reply as JSON. It never raises: a refusal is `{"error": ...}`."""
        try:
            given = table.decode_arguments(arguments)
            with self._audited(table.action_named(name, given), "tool") as call:
                reply = table.run(call, name, given)
        except BulkheadError as error:
            reply = {"error": str(error), "error_code": error.code, **error.details}
        except Exception as error:
            logger.error("Bulkhead: a tool call failed. %s", describe(error))
            reply = {"error": describe(error), "error_code": "internal"}
        return json.dumps(reply, ensure_ascii=False, default=str)

    def call(self, via: str = "library") -> Call:
        """Return a `Call` with this caller's current rights. It is for Bulkhead's own interfaces."""
        return self._call_in(self._router.runtime(), via)

    def _call_in(self, runtime: Runtime, via: str) -> Call:
        keep_outline(runtime.home)  # also for a chat that is refused
        access = with_links(runtime, self.caller, resolve(self.caller, runtime.settings))
        return self._call_with(runtime, access, via)

    def _unlinked_call(self) -> Call:
        """Return a `Call` without the stores of linked accounts, which spares opening the registry."""
        runtime = self._router.runtime()
        keep_outline(runtime.home)
        access = choose_home(runtime, self.caller, resolve(self.caller, runtime.settings))
        return self._call_with(runtime, access, "library")

    def _call_with(self, runtime: Runtime, access: Access, via: str) -> Call:
        """Every `Call` of a session is made here, so that a subclass can narrow the rights of all."""
        return Call(runtime, self.caller, access, Actor.of(via), via, self.turn)

    @contextmanager
    def _audited(self, action: str, via: str = "library") -> Iterator[Call]:
        runtime, scope = self._router.runtime(), None
        try:
            call = self.call(via)
            scope = call.access.home.scope
            yield call
        except BulkheadError as error:
            if isinstance(error, StoreError):
                logger.warning("Bulkhead: %s", error)
            if error.code not in _UNAUDITED_ERRORS:
                audit.note_event(runtime, action, via=via, person=self.caller.person, scope=scope, refused=error.code)
            raise


def _to_handle(fact: Handle | Memory) -> Handle:
    return fact.ref if isinstance(fact, Memory) else fact


def _to_strings(given: Iterable[str] | None, name: str) -> list[str]:
    values = (
        [] if given is None else list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    )
    ensure(all(isinstance(value, str) for value in values), name, "a list of strings")
    return values
