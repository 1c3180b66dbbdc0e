"""Reading the facts of one open store."""

from collections.abc import Iterable, Iterator

from ..scopes.scope import Scope
from .fact import Fact
from .indexes.cache import IndexCache
from .indexes.postings import Postings
from .records import RecordStore, RecordType
from .search.index import Index
from .state import read_state
from .tombstones import Tombstones
from .transaction import Transaction

_PAGE = 500
LARGEST_ID = 2**31 - 1

FACTS = RecordType("fact", Fact)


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

    def get(self, fact_id: int) -> Fact | None:
        """Return a fact, live or not, or None."""
        sealed = self.rows.get_facts((fact_id,)).get(fact_id) if 0 <= fact_id <= LARGEST_ID else None
        return None if sealed is None else FACTS.unseal(self.sealer, fact_id, sealed)

    def indexed(self, fact_id: int) -> Fact:
        """Return a fact that the index lists. Raise `damaged` if it is missing."""
        if fact := self.get(fact_id):
            return fact
        raise self.sealer.damaged()

    def get_many(self, fact_ids: Iterable[int]) -> list[Fact]:
        """Return those of the facts that exist, in the order asked for."""
        wanted = [fact_id for fact_id in fact_ids if 0 <= fact_id <= LARGEST_ID]
        found = self.rows.get_facts(wanted)
        return [FACTS.unseal(self.sealer, fact_id, found[fact_id]) for fact_id in wanted if fact_id in found]

    def facts(self, *, after: int = -1, closed: bool = False, idle_since: float | None = None) -> Iterator[Fact]:
        """Yield the live facts in order of id; with `closed`, also the ended and merged ones."""
        while page := self.rows.scan_facts(after, _PAGE, closed=closed, idle_since=idle_since):
            yield from (FACTS.unseal(self.sealer, *row) for row in page)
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
