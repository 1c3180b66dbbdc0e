"""The stored search index: encrypted blocks in the store's file."""

import os
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from ..search.blocks import BLOCK_FACTS, Document, patch
from ..search.index import Index
from ..transaction import Transaction
from .cache import IndexCache

_MOST_PENDING = 8 * BLOCK_FACTS
_ENTRY_OVERHEAD = 4096


@dataclass(frozen=True)
class _Loaded:
    token: bytes | None = b"unread"
    blocks: dict[int, bytes] = field(default_factory=dict)
    index: Index = field(default_factory=Index)

    @property
    def nbytes(self) -> int:
        """Return the loaded index's approximate size in memory, in bytes."""
        return self.index.nbytes + 128 * len(self.blocks) + _ENTRY_OVERHEAD


class Postings:
    """One open store's index. Changes wait in memory, so that a block is sealed once for many of them."""

    def __init__(self, transaction: Transaction, cache: IndexCache, name: str) -> None:
        self._transaction = transaction
        self._rows = transaction.rows
        self._cache = cache
        self._name = name
        self._pending: dict[int, Document | None] = {}
        self._loaded: _Loaded | None = None

    def set(self, fact_id: int, document: Document | None) -> None:
        """Queue a fact's new document for the index, or its removal if None."""
        self._pending[fact_id] = document
        if len(self._pending) >= _MOST_PENDING:
            self.flush()

    def clear(self) -> None:
        """Delete every block."""
        self._rows.delete_blocks()
        self._transaction.raise_flag("index")

    def evict(self) -> None:
        """Drop this store's index from memory and from the cache."""
        self._loaded = None
        self._cache.drop(self._name)

    def flush(self) -> None:
        """Seal and write the blocks that have changed."""
        if not self._pending:
            return
        changes: defaultdict[int, dict[int, Document | None]] = defaultdict(dict)
        for fact_id, document in self._pending.items():
            changes[fact_id // BLOCK_FACTS][fact_id] = document
        self._pending = {}
        blocks = self._blocks(changes)
        for number, documents in changes.items():
            dropped = [fact_id for fact_id, document in documents.items() if document is None]
            block = patch(blocks[number], list(filter(None, documents.values())), dropped)
            if block is None:
                self._rows.delete_blocks([number])
            else:
                self._rows.put_block(number, os.urandom(8), self._transaction.sealer.seal(f"block {number}", block))
        self._transaction.raise_flag("index")

    def index(self) -> Index:
        """Return the index, reading only the blocks that the cache lacks."""
        self.flush()
        token = self._rows.meta.get("index")
        cached = self._loaded or self._cache.get(self._name)
        loaded = cached if isinstance(cached, _Loaded) else _Loaded()
        if loaded.token != token:
            self._rows.prefetch_blocks(loaded.blocks)
            tokens = self._rows.block_tokens()
            stale = [n for n in tokens.keys() | loaded.blocks.keys() if tokens.get(n) != loaded.blocks.get(n)]
            loaded = _Loaded(token, tokens, loaded.index.updated(self._blocks(stale)))
            # A block that was lost would make its facts vanish in silence.
            if cached is None and len(loaded.index) != self._rows.count_facts():
                raise self._transaction.sealer.damaged()
            self._cache.put(self._name, loaded)
        self._loaded = loaded
        return loaded.index

    def _blocks(self, numbers: Collection[int]) -> dict[int, bytes | None]:
        blocks: dict[int, bytes | None] = dict.fromkeys(numbers)
        for number, sealed in self._rows.get_blocks(numbers):
            blocks[number] = self._transaction.sealer.unseal(f"block {number}", sealed)
        return blocks
