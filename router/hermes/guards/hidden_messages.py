"""Which messages `session_search` hides: those behind an erased fact, those that state one, and an erased person's.

Bulkhead keeps no text for this. Hermes's own rows show which turn saved a fact, and what the fact said.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import filterfalse, islice

from ....scopes.caller import Caller
from ....scopes.errors import StoreError
from ....store.claims.mentions import Mentions
from ....store.records import RecordStore
from ....store.registry import find_erasure
from ....store.sources import SOURCES
from ....store.text.prefilter import Cues
from ...core.opt_outs import subjects_of
from ...core.runtime import Runtime
from ...host import speakers
from ...host.own_words import quote_of
from ...host.state_db import HostSession, Message, Transcripts, Turn
from ...recall.redaction import MEMORY_TOOLS, Exchange, redact_block, redact_exchange
from ...recall.standing import Quote, Standing
from .model_request import ModelRequest, rewrite_recalled

_AUTHOR = re.compile(r"(?m)^\[([^\n]{1,240}?)(?: \| Slack user <@\w+>|\|[\w-]+)?\][ \n]")
_NOTES = re.compile(r"(?: \([^()]*\)){1,10}$")
_WORTH_READING = 0.25
_FEWEST_WORDS = 2  # forgetting a fact of one word must not hide every message that has it
_SHORTEST_QUOTE = 12


class Hidden:
    """Decides which messages and titles of these sessions are hidden."""

    def __init__(self, standing: Standing, transcripts: Transcripts, sessions: Sequence[tuple[HostSession, Caller]]):
        self._standing = standing
        self._transcripts = transcripts
        self._messages: set[tuple[str, float, str]] = set()  # not by id, since compression copies messages
        self._facts: dict[str, Cues | None] = {}
        self._judged: dict[str, bool] = {}
        erased = _Erased(standing.call.runtime, sessions)
        with standing:
            if next(standing.stores([standing.call.access.home]), None) is None:
                raise StoreError("unreadable", "This chat's memory cannot be read, so what it forgot cannot be hidden.")
            lost = standing.may_have_lost("")
        self._active = lost or erased.anybody
        for session, caller in sessions if self._active else ():
            turns = transcripts.turns(session.id)
            with standing:
                sources = set(self._recorded_sources(session.id, turns))
                for number, turn in enumerate(turns):
                    if self._read(turn) or number in sources or erased.wrote(caller, turn):
                        self._messages.update(map(_key, turn.said))

    def covers(self, message: Message) -> bool:
        """Return whether the message is hidden."""
        if not self._active:
            return False
        quote = quote_of(message.text) or ""
        quotes_hidden = len(quote) >= _SHORTEST_QUOTE and any(quote in text for *_, text in self._messages)
        return _key(message) in self._messages or quotes_hidden or self._states_erased(message.text)

    def first(self, messages: Sequence[Message], count: int) -> list[Message]:
        """Return the first messages that are not hidden. Judging one is slow, so the rest are not looked at."""
        return list(islice(filterfalse(self.covers, messages), count))

    def last(self, messages: Sequence[Message], count: int) -> list[Message]:
        """Return the last messages that are not hidden, oldest first."""
        return self.first(messages[::-1], count)[::-1]

    def title_of(self, session: HostSession) -> str | None:
        """Return the session's title, unless it is hidden. Hermes makes it from the first exchange."""
        if not (session.title and self._active):
            return session.title
        opening = list(self._transcripts.messages([session.id]))[:2]
        return None if self._states_erased(session.title) or any(map(self.covers, opening)) else session.title

    def _states_erased(self, text: str) -> bool:
        if text not in self._judged:
            author = named[1] if (named := _AUTHOR.search(text)) else None
            near = (fact for fact, cues in self._facts.items() if cues and cues.share_in(text) >= _WORTH_READING)
            with self._standing as standing:
                forgotten = standing.has_tombstones and standing.is_gone(Quote("words", text))
            self._judged[text] = forgotten or Mentions(near).are_in(text, author, loosely=True)
        return self._judged[text]

    def _read(self, turn: Turn) -> bool:
        """Learn the erased facts that a turn was shown or wrote, and return whether it wrote or forgot one."""
        shown: list[str] = []

        def is_gone(quote: Quote) -> bool:
            if (gone := self._standing.is_gone(quote)) and quote.kind in ("fact", "line"):
                shown.append(_NOTES.sub("", quote.text) if quote.kind == "line" else quote.text)
            return gone

        rewrite_recalled(turn.added, partial(redact_block, is_gone=is_gone))
        exchanges = [
            redact_exchange(Exchange(call.arguments, result.value), is_gone)
            for call in ModelRequest({"messages": turn.tool_rows}).calls
            if call.tools & MEMORY_TOOLS
            for result in call.results
        ]
        for text in filter(None, (*shown, *(text for exchange in exchanges for text in exchange.written))):
            if cues := self._learn(text):
                # A reply to a turn that was shown the fact may put it in other words.
                enough = min(0.5, _FEWEST_WORDS / len(cues)) if len(cues) > _FEWEST_WORDS else 1
                replies = (each for each in turn.said if each.role == "assistant")
                self._messages.update(_key(each) for each in replies if cues.share_in(each.text) >= enough)
        return any(exchange.written for exchange in exchanges)

    def _learn(self, text: str) -> Cues | None:
        """Note an erased fact's text, and return its words, unless it is too short or has been stored again."""
        if text not in self._facts:
            cues = Cues(text)
            self._facts[text] = cues if len(cues) >= _FEWEST_WORDS and not self._standing.is_stored(text) else None
        return self._facts[text]

    def _recorded_sources(self, session_id: str, turns: Sequence[Turn]) -> Iterator[int]:
        """Yield the numbers of the turns that erased facts were captured from, or cited."""
        for _, store in self._standing.stores():
            if turns and (sources := store.records(SOURCES).get(session_id)):
                for at in sources.times:
                    yield min((abs(turn.at - at), number) for number, turn in enumerate(turns))[1]
                yield from (n for n, turn in enumerate(turns) if any(m.id in sources.messages for m in turn.said))


class _Erased:
    """When the people who wrote in these sessions were erased."""

    def __init__(self, runtime: Runtime, sessions: Sequence[tuple[HostSession, Caller]]) -> None:
        self._by_session: dict[str | None, float] = {}
        self._by_name: dict[tuple[str | None, str], float] = {}  # by chat and hashed display name

        def note(registry: RecordStore) -> None:
            self._digest = partial(speakers.name_digest, registry)

            @cache
            def erased_at(*subjects: str) -> float:
                return max((e.at for each in subjects if (e := find_erasure(registry, "person", each))), default=0)

            for session, caller in sessions if runtime.catalog.has_data() else ():
                known = speakers.listed(registry, caller) if caller.shared_transcript else ()
                named = [(speaker.name, erased_at(speaker.subject)) for speaker in known]
                opener = caller.account or replace(caller, author_id=session.user_id).account
                if opener and (at := erased_at(*subjects_of(runtime, opener))):
                    self._by_session[session.id] = at
                    named.append((self._digest(str(session.origin.get("user_name") or "")), at))
                for name, at in named:
                    if at > self._by_name.get((caller.chat_id, name), 0):
                        self._by_name[caller.chat_id, name] = at

        runtime.registry.look(note)
        self.anybody = bool(self._by_name)

    def wrote(self, caller: Caller, turn: Turn) -> bool:
        """Return whether a person who has been erased since then wrote this turn's message, or a part of it."""
        if not caller.shared_transcript:
            return turn.at < self._by_session.get(turn.session, -math.inf)
        names = (name for each in turn.said if each.role == "user" for name in _AUTHOR.findall(each.text))
        return any(turn.at < self._by_name.get((caller.chat_id, self._digest(name)), -math.inf) for name in names)


def _key(message: Message) -> tuple[str, float, str]:
    return message.role, message.at, message.text
