"""The search index at rest: sealed blocks in the file."""

import os
from collections import defaultdict
from dataclasses import dataclass, field

from ..backends.sqlite.database import Database
from ..search.blocks import BLOCK_FACTS, Document, patch
from ..search.index import Index
from .cache import IndexCache

_MOST_PENDING = 8 * BLOCK_FACTS
_ENTRY_OVERHEAD = 4096
_LIVE_FACTS = "SELECT count(*) FROM facts WHERE live = 1"


@dataclass(frozen=True)
class _Loaded:
    token: bytes | None = b"unread"
    blocks: dict[int, bytes] = field(default_factory=dict)
    index: Index = field(default_factory=Index)

    @property
    def nbytes(self) -> int:
        return self.index.nbytes + 128 * len(self.blocks) + _ENTRY_OVERHEAD


class Postings:
    """One open store's index. Changes wait in memory, so that a block is sealed once for many of them."""

    def __init__(self, database: Database, cache: IndexCache, name: str) -> None:
        self._database = database
        self._cache = cache
        self._name = name
        self._pending: dict[int, Document | None] = {}
        self._loaded: _Loaded | None = None

    def set(self, fact_id: int, document: Document | None) -> None:
        self._pending[fact_id] = document
        if len(self._pending) >= _MOST_PENDING:
            self.flush()

    def clear(self) -> None:
        self._database.rows("DELETE FROM blocks")
        self._database.raise_flag("index")

    def evict(self) -> None:
        self._loaded = None
        self._cache.drop(self._name)

    def flush(self) -> None:
        changes: defaultdict[int, dict[int, Document | None]] = defaultdict(dict)
        for fact_id, document in self._pending.items():
            changes[fact_id // BLOCK_FACTS][fact_id] = document
        self._pending = {}
        for number, documents in changes.items():
            dropped = [fact_id for fact_id, document in documents.items() if document is None]
            block = patch(self._block(number), list(filter(None, documents.values())), dropped)
            if block is None:
                self._database.rows("DELETE FROM blocks WHERE id = ?", (number,))
            else:
                row = (number, os.urandom(8), self._database.seal(f"block {number}", block))
                self._database.rows("INSERT OR REPLACE INTO blocks VALUES (?, ?, ?)", row)
        if changes:
            self._database.raise_flag("index")

    def index(self) -> Index:
        self.flush()
        token = self._database.meta.get("index")
        cached = self._loaded or self._cache.get(self._name)
        loaded = cached if isinstance(cached, _Loaded) else _Loaded()
        if loaded.token != token:
            tokens = dict(self._database.rows("SELECT id, token FROM blocks"))
            stale = [n for n in tokens.keys() | loaded.blocks.keys() if tokens.get(n) != loaded.blocks.get(n)]
            loaded = _Loaded(token, tokens, loaded.index.updated({number: self._block(number) for number in stale}))
            # A block that was lost would make its facts vanish in silence.
            if cached is None and len(loaded.index) != self._database.value(_LIVE_FACTS):
                raise self._database.damaged()
            self._cache.put(self._name, loaded)
        self._loaded = loaded
        return loaded.index

    def _block(self, number: int) -> bytes | None:
        sealed = self._database.value("SELECT body FROM blocks WHERE id = ?", (number,))
        return None if sealed is None else self._database.unseal(f"block {number}", sealed)
