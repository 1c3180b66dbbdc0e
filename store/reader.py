"""Reading the facts of one open store."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ..scopes.errors import StoreError
from ..scopes.scope import Scope
from .counters import Counters
from .fact import Fact
from .fact_rows import FACTS
from .indexes.cache import IndexCache
from .indexes.postings import Postings
from .records import RecordStore
from .search.index import Index
from .state import read_state
from .tombstones import Tombstones
from .transaction import Transaction

_PAGE = 500
LARGEST_ID = 2**31 - 1


class FactReader(RecordStore):
    """Reads one scope's facts, index and tombstones. `Store` adds the writing of facts."""

    def __init__(self, transaction: Transaction, now: float, scope: Scope, name: str, cache: IndexCache) -> None:
        super().__init__(transaction, now)
        self.scope = scope
        self.name = name
        self.cache = cache
        self.state = read_state(self.rows.meta, self.sealer)
        self.tombstones = Tombstones(self)
        self._postings = Postings(transaction, cache, name)

    @property
    def counters(self) -> Counters:
        """Return the counters. The facts that this store returns include them."""
        return self._transaction.counters

    def get(self, fact_id: int) -> Fact | None:
        """Return a fact, live or not, or None."""
        sealed = self.rows.get_facts((fact_id,)).get(fact_id) if 0 <= fact_id <= LARGEST_ID else None
        return None if sealed is None else self._unseal(fact_id, sealed)

    def indexed(self, fact_id: int) -> Fact:
        """Return a fact that the index lists. Raise `damaged` if it is missing."""
        if fact := self.get(fact_id):
            return fact
        raise self.sealer.damaged()

    def prefetch(self, fact_ids: Iterable[int]) -> None:
        """Say which facts will be asked for next, so that a server is asked once for them all."""
        self.rows.prefetch_facts(fact_ids)

    def get_many(self, fact_ids: Iterable[int]) -> list[Fact]:
        """Return those of the facts that exist, in the order asked for."""
        wanted = [fact_id for fact_id in fact_ids if 0 <= fact_id <= LARGEST_ID]
        found = self.rows.get_facts(wanted)
        return [self._unseal(fact_id, found[fact_id]) for fact_id in wanted if fact_id in found]

    def facts(self, *, after: int = -1, closed: bool = False, idle_since: float | None = None) -> Iterator[Fact]:
        """Yield the live facts in order of id; with `closed`, also the ended and merged ones."""
        while page := self.rows.scan_facts(after, _PAGE, closed=closed, idle_since=idle_since):
            yield from (self._unseal(*row) for row in page)
            if len(page) < _PAGE:
                return
            after = page[-1][0]

    def count(self, *, closed: bool = False) -> int:
        """Count the live facts, or with `closed` all."""
        return self.rows.count_facts(closed=closed)

    def last_ended(self, limit: int) -> list[Fact]:
        """Return the ended facts among the newest that are not live."""
        return [fact for fact in self.get_many(self.rows.last_closed(limit)) if fact.merged_into is None]

    def index(self) -> Index:
        """Return the search index, with this transaction's changes."""
        return self._postings.index()

    def _unseal(self, fact_id: int, sealed: bytes) -> Fact:
        fact, waiting = FACTS.unseal(self.sealer, fact_id, sealed), self.counters.of(fact_id)
        return replace(fact, retrievals=fact.retrievals + waiting) if waiting else fact


def add_retrievals(transaction: Transaction, counts: Mapping[int, int]) -> None:
    """Add to the retrievals of facts, by id. A damaged fact is passed over, so that it stops no other write."""
    rows, sealer = transaction.rows, transaction.sealer
    for fact_id, sealed in rows.get_facts(counts).items():
        try:
            fact = FACTS.unseal(sealer, fact_id, sealed)
        except StoreError:
            continue
        sealed_again = FACTS.seal(sealer, fact_id, replace(fact, retrievals=fact.retrievals + counts[fact_id]))
        rows.put_fact(fact_id, fact.live, int(fact.created_at), int(fact.updated_at), sealed_again)
