"""One ranking over all the scopes that a caller reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .index import Index
from .terms import stems


@dataclass(frozen=True)
class Query:
    text: str
    now: float
    limit: int = 5
    min_trust: float = 0.0
    label: str | None = None
    asker: str = ""
    asker_name: str = ""
    half_life_days: float = 0.0
    gated: bool = False
    min_coverage: float = 0.3


@dataclass(frozen=True)
class Ranked:
    source: int
    fact_id: int
    score: float
    why: Mapping[str, float]


def rank(indexes: Sequence[Index], query: Query) -> list[Ranked]:
    asked = stems(query.text)
    found = []
    for source, index in enumerate(indexes):
        allowed = set(index.by_trust(min_trust=query.min_trust, label=query.label))
        hits = index.hits(asked)
        for row in hits.nonzero()[0]:
            fact_id, share = int(index.facts["id"][row]), float(hits[row] / len(asked))
            if fact_id in allowed and (not query.gated or share >= query.min_coverage):
                found.append(Ranked(source, fact_id, share, {"words": share}))
    return sorted(found, key=lambda r: (-r.score, r.source, r.fact_id))[: query.limit]
