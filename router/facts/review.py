"""Surveys of a whole store: contradictions, facts that are worth a second look, and statistics. Nothing here edits."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ...promotion.confirm.prefilter import are_near, stems_of
from ...scopes.scope import Grant
from ...store.claims.compare import Likeness, compare
from ...store.entities import links, mentions
from ...store.entities.links import Counted
from ...store.fact import Fact
from ...store.speakers import are_of_two
from ...store.store import Store
from ...store.text.durations import DAY
from ...store.text.memo import reusing_analysis
from ..core.call import Call
from .duplicates import SIMILAR
from .entity_queries import Stores
from .queries import Hit

_LATEST, _PARTNERS = 500, 4
_SHARED_STEMS = 0.5
_MOST_COMPARED = 400_000  # characters; all the pairs of the latest facts, if they are of a usual length
_IDLE_SECONDS = 60 * DAY

Filter = Callable[[Fact], bool]


@dataclass(frozen=True)
class Contradiction:
    """Two facts that conflict."""

    older: Hit
    newer: Hit
    shared_entities: list[str]
    entity_overlap: float
    similarity: float

    @property
    def score(self) -> float:
        """Return how much the two have in common, from 0 to 1."""
        return round((self.entity_overlap + self.similarity) / 2, 3)


@dataclass(frozen=True)
class Flagged:
    """A fact that may be worth merging or forgetting, and why."""

    hit: Hit
    reasons: list[str]
    duplicate_of: int | None


@dataclass(frozen=True)
class Review:
    """What in a store may need tidying."""

    facts: list[Flagged]
    idle_entities: list[Counted]
    guessed_aliases: list[tuple[str, str]]  # an entity's name, and an alias that only a fact's text gave it


@dataclass
class Statistics:
    """Counts of one store. All but `versions` are of its current facts."""

    categories: Counter[str] = field(default_factory=Counter)
    origins: Counter[str] = field(default_factory=Counter)
    versions: Counter[str] = field(default_factory=Counter)  # by status
    recalled: int = 0
    without_keywords: int = 0
    low_trust: int = 0
    entities: Sequence[Counted] = ()


@reusing_analysis()
def find_contradictions(call: Call, stores: Stores, wanted: Filter) -> list[Contradiction]:
    """Return the conflicts that involve a store's latest facts, highest score first."""
    namers = {grant: mentions.Namer(store) for grant, store in stores}
    found = []
    for older, newer, likeness in _similar_pairs(call, stores, wanted):
        if likeness.conflict:
            one, other = ({e.key: e.name for e in namers[hit.grant].entities(hit.fact)} for hit in (older, newer))
            shared = [name for key, name in one.items() if key in other]
            found.append(Contradiction(older, newer, shared, len(shared) / max(len(one | other), 1), likeness.overlap))
    return sorted(found, key=lambda contradiction: contradiction.score, reverse=True)


@reusing_analysis()
def review_store(call: Call, store: Store, wanted: Filter, limit: int) -> Review:
    """Return up to `limit` each of the facts, entities and aliases of the caller's own store that most need a look."""
    grant, old = call.access.home, call.runtime.now - _IDLE_SECONDS
    originals = {
        newer.fact.id: older.fact.id
        for older, newer, likeness in _similar_pairs(call, [(grant, store)], wanted)
        if not likeness.conflict and (likeness.same or likeness.overlap >= SIMILAR)
    }
    reasons = ((fact, _reasons(call, fact, fact.id in originals)) for fact in store.facts())
    worst = heapq.nsmallest(limit, (pair for pair in reasons if pair[1]), key=lambda p: (-len(p[1]), p[0].trust))
    census = links.count_entities(store, store.facts())
    guessed = (counted for counted in census if not counted.established)
    idle = (c for c in guessed if all(fact.created_at < old for fact in mentions.facts_about(store, c.entity)))
    return Review(
        [Flagged(Hit.of(grant, store, fact), why, originals.get(fact.id)) for fact, why in worst],
        list(islice(idle, limit)),
        [(c.entity.name, alias.name) for c in census for alias in c.entity.aliases if alias.source == "aka"][:limit],
    )


def count_store(store: Store, min_trust: float) -> Statistics:
    """Count a store's facts, versions and entities in one pass."""
    counts = Statistics()

    def count_facts() -> Iterator[Fact]:
        for fact in store.facts(closed=True):
            counts.versions.update(version.status for version in fact.versions)
            if fact.live:
                counts.categories[fact.category] += 1
                counts.origins[fact.origin or "unknown"] += 1
                counts.recalled += fact.retrievals > 0
                counts.without_keywords += not fact.keywords
                counts.low_trust += fact.trust < min_trust
                yield fact

    counts.entities = links.count_entities(store, count_facts())
    return counts


def _reasons(call: Call, fact: Fact, is_duplicate: bool) -> list[str]:
    found = {
        "near_duplicate": is_duplicate,
        "low_trust": fact.trust < call.settings.min_trust_threshold,
        "never_recalled": not fact.retrievals and fact.latest.recorded_at < call.runtime.now - _IDLE_SECONDS,
    }
    return [reason for reason, holds in found.items() if holds and not fact.is_shared_copy]


def _similar_pairs(call: Call, stores: Stores, wanted: Filter) -> Iterator[tuple[Hit, Hit, Likeness]]:
    """Pair each store's latest facts with those, of any age and store, that share most words. The older is first."""
    seen = set[frozenset[str]]()
    for grant, store in stores:
        table, compared = store.index().facts, 0
        latest = _hits(call, grant, store, table["id"][table["at"].argsort(kind="stable")[::-1][:_LATEST]].tolist())
        for hit in (hit for hit in latest if wanted(hit.fact)):
            if compared > _MOST_COMPARED:
                break
            stems = stems_of(hit.fact.text)
            for other in _partners(call, stores, hit.fact):
                pair = frozenset((hit.ref, other.ref))
                if len(pair) == 2 and pair not in seen and wanted(other.fact):
                    seen.add(pair)
                    compared += len(hit.fact.text) + len(other.fact.text)
                    # Comparing claims is slow, and finds nothing in texts that share this little.
                    near = are_near(stems, stems_of(other.fact.text), _SHARED_STEMS)
                    if near and not are_of_two(grant.scope, hit.fact, other.fact):
                        older, newer = sorted((hit, other), key=lambda h: (h.fact.latest.recorded_at, h.fact.id))
                        yield older, newer, compare(older.fact.text, newer.fact.text)


def _partners(call: Call, stores: Stores, fact: Fact) -> Iterator[Hit]:
    for grant, store in stores:
        yield from _hits(call, grant, store, store.index().overlapping(fact.text, _PARTNERS + 1))


def _hits(call: Call, grant: Grant, store: Store, fact_ids: Sequence[int]) -> list[Hit]:
    with call.tolerating(grant):
        return [Hit.of(grant, store, fact) for fact in store.get_many(fact_ids)]
    return []
