"""Indexes made straight from texts, for tests of ranking."""

from itertools import groupby

from hermes_bulkhead.store.search.blocks import BLOCK_FACTS, Document, patch
from hermes_bulkhead.store.search.index import Index
from hermes_bulkhead.store.search.rank import Query, rank

NOW = 1_800_000_000.0  # 15 January 2027
DAY = 86400


def index_of(*facts):
    """A plain text gets its position, from 1, as its id."""
    documents = [Document(n, fact, at=NOW) if isinstance(fact, str) else fact for n, fact in enumerate(facts, 1)]
    blocks = groupby(sorted(documents, key=lambda fact: fact.id), lambda fact: fact.id // BLOCK_FACTS)
    return Index().updated({number: patch(None, list(block)) for number, block in blocks})


def found(index, text, **options):
    return [ranked.fact_id for ranked in rank([index], Query(text, NOW, **options))]
