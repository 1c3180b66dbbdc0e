"""Telling whether something that a conversation was shown earlier is still in memory.

Nothing records what was shown. A quote stands if a store of the conversation still has it, so this also covers
erasures that leave no tombstone, and needs nothing from the process that showed it.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, Self

from cachetools import LRUCache

from ...scopes.errors import BulkheadError, StoreError
from ...scopes.forks import fork_safe_lock
from ...scopes.scope import Grant
from ...store.entities import mentions
from ...store.entities.aliases import Directory, Entity
from ...store.registry import find_erasure
from ...store.store import Store
from ...store.text.screen import one_line
from ...store.tombstones import TOMBSTONES
from ..core.call import Call
from ..facts.queries import query_for, search_words

CUT = "…"
_MOST_NOTES = 10
_MOST_RESTATEMENTS = 5

_lock = fork_safe_lock()
_verdicts: LRUCache[bytes, bool | None] = LRUCache(100_000)  # by hash, so that it holds no text


@dataclass(frozen=True)
class Quote:
    """Something from memory, as a conversation has it.

    A `fact` is from a tool's reply. A `line` is a recalled fact followed by its notes, which a member could also have
    typed. A `name` is an entity's. `words` are any text, which is gone if it states a forgotten fact.
    """

    kind: Literal["fact", "line", "name", "words"]
    text: str = ""
    label: str = ""
    id: int = -1
    ref: str = ""

    @property
    def forms(self) -> list[str]:
        """Return what the fact's own text may be, longest first."""
        most = _MOST_NOTES if self.kind == "line" else 0
        return list(filter(None, dict.fromkeys(self.text.rsplit(" (", notes)[0] for notes in range(most + 1))))


class Standing:
    """Checks quotes against the caller's stores. These are opened on demand, and closed by the `with` block.

    `others` are the stores of other members who speak in the same transcript. A store that cannot be read has nothing.
    """

    def __init__(self, call: Call, others: Sequence[Grant] = ()) -> None:
        self.call = call
        self._own = (call.access.home, *call.access.reads)
        self._others = [grant for grant in others if grant.scope != call.access.home.scope]
        self._stack = ExitStack()
        self._opened: dict[Grant, Store | None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.clear()
        self._stack.close()

    @cached_property
    def stamp(self) -> str:
        """Return a value that changes whenever one of the caller's stores loses text."""
        states = [
            (grant.label, store.name and store.digest("lineage", ""), store.state.erasures, store.state.erased_at)
            for grant, store in self.stores()
        ]
        return repr((str(self.call.runtime.home), states))

    @cached_property
    def has_tombstones(self) -> bool:
        """Return whether any of the caller's stores has forgotten a fact."""
        return any(not store.records(TOMBSTONES).is_empty() for _, store in self.stores())

    def stores(self, grants: Sequence[Grant] | None = None) -> Iterator[tuple[Grant, Store]]:
        """Yield the stores that can be read, by default the caller's own."""
        for grant in self._own if grants is None else grants:
            if grant not in self._opened:
                self._opened[grant] = None
                with suppress(StoreError):
                    self._opened[grant] = self._stack.enter_context(self.call.reading(grant))
            if store := self._opened[grant]:
                yield grant, store

    def is_gone(self, quote: Quote) -> bool:
        """Return whether the quote was forgotten or erased."""
        key = hashlib.blake2b(f"{self.stamp}{quote!r}".encode(), digest_size=16).digest()
        with _lock:
            known, stands = key in _verdicts, _verdicts.get(key)
        if not known:
            stands = self._stands(quote)
            if stands is not False:  # words stand again as soon as their fact is stored again
                with _lock:
                    _verdicts[key] = stands
        if stands is not None:
            return not stands
        return not self._is_in_others(quote) and (bool(self._others) or self.may_have_lost(quote.label))

    def is_stored(self, text: str) -> bool:
        """Return whether a fact has this text now, or a wording of it was stored again after a forget."""
        return any(
            store.with_text(text) or (store.tombstones.find(text) and not self._has_forgotten(grant, store, text))
            for grant, store in self.stores()
        )

    def _stands(self, quote: Quote) -> bool | None:
        """Return what the caller's own stores say, or None if they know nothing of the quote."""
        stores = [store for _, store in self.stores()]
        if quote.kind == "words":
            return not (self.has_tombstones and any(self._has_forgotten(*each, quote.text) for each in self.stores()))
        if quote.kind == "name":
            return any(_knows_name(store, quote.text) for store in stores) or None
        if any(_has_ref(store, quote) for store in stores):
            return True
        if not (quote.text or quote.ref):
            return any(store.get(quote.id) for store in stores) or None
        for store in (store for grant, store in self.stores() if grant.label == quote.label):
            for form in quote.forms:
                if _has_text(store, quote.id, form):
                    return True
                if store.tombstones.of(quote.id) and store.tombstones.find(form):
                    return None  # another member's store may have the same id and text
        # A thread has another label for its chat's store, and a move gives facts new ids and refs.
        pairs = product(stores, quote.forms)
        return any(_has_text(store, quote.id, form) or store.with_text(form) for store, form in pairs) or None

    def _has_forgotten(self, grant: Grant, store: Store, text: str) -> bool:
        """Return whether the text states a fact that was forgotten, and not stored again since."""
        if (tombstone := store.tombstones.find_within(text)) is None:
            return False
        hits = search_words(self.call, [(grant, store)], query_for(self.call, text, limit=_MOST_RESTATEMENTS))
        return all(set(tombstone.digests).isdisjoint(store.tombstones.candidates(hit.fact.text)) for hit in hits)

    def _is_in_others(self, quote: Quote) -> bool:
        """Return whether another member's store has the quote.

        A line counts by its ref alone, which cannot be guessed. Otherwise a member could type one to test a guess.
        """
        return any(
            _has_ref(store, quote)
            or (quote.kind == "name" and _knows_name(store, quote.text))
            or (quote.kind == "fact" and not quote.ref and _has_text(store, quote.id, quote.text))
            for _, store in self.stores(self._others)
        )

    def may_have_lost(self, label: str) -> bool:
        """Return whether a quote that no store has could have been erased, rather than never stored here."""
        if self.call.access.needs_ref and self.call.caller.shared_transcript:
            return True  # it may be of a member who is erased, store and all
        stores = {grant.label: store for grant, store in self.stores()}
        if label not in stores or not stores[label].name or self.has_tombstones:
            return True
        return any(store.state.erasures for store in stores.values()) or self._was_destroyed

    @cached_property
    def _was_destroyed(self) -> bool:
        names = [store.name for _, store in self.stores()]
        with suppress(BulkheadError):
            return self.call.runtime.registry.look(lambda opened: any(find_erasure(opened, "store", n) for n in names))
        return True


def _has_ref(store: Store, quote: Quote) -> bool:
    fact = store.get(quote.id) if quote.ref else None
    return fact is not None and any(store.ref(fact, version) == quote.ref for version in reversed(fact.versions))


def _has_text(store: Store, fact_id: int, shown: str) -> bool:
    fact, shown = store.get(fact_id), one_line(shown)
    texts = (one_line(version.text) for version in reversed(fact.versions)) if fact else ()
    return any(text == shown or (shown.endswith(CUT) and text.startswith(shown[:-1].rstrip())) for text in texts)


def _knows_name(store: Store, name: str) -> bool:
    entity = Entity(name)
    if Directory(store).get(name) or any(mentions.facts_about(store, entity)):
        return True
    return any(mentions.is_about(fact, entity) for fact in store.last_ended(store.state.next_id))
