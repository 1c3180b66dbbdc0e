"""Finding facts by the entities that they are about, in all the stores that a caller may read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ...scopes.scope import Grant
from ...store.entities import mentions
from ...store.entities.aliases import Alias, Directory, Entity
from ...store.search.rank import Query, rank
from ...store.store import Store
from ...store.text.words import words
from ..core.call import Call
from .queries import Hit

Stores = Sequence[tuple[Grant, Store]]

_FACTS_FOR_NEIGHBOURS = 200
_MOST_NEIGHBOURS = 20
_MOST_BY_WORDS = 1000


def resolve(call: Call, stores: Stores, name: str) -> Entity:
    """Return the name with its aliases in any of these stores, so a chat's own alias also finds a space's facts."""
    spellings: dict[str, None] = {}
    for grant, store in stores:
        with call.tolerating(grant):
            spellings |= dict.fromkeys(Directory(store).resolve(name).spellings)
    return Entity(name, tuple(Alias(spelling) for spelling in spellings if spelling != name))


def find_about(call: Call, stores: Stores, entities: Sequence[Entity], query: Query) -> Iterator[Hit]:
    """Yield the facts about all of these entities that pass the query's filters.

    Linked facts come before those that only mention a name, and then they are ordered by trust.
    """
    order = []
    for source, (_, store) in enumerate(stores):
        index = store.index()
        wanted = set.intersection(*(mentions.candidates(store, entity) for entity in entities))
        links = Counter(fact_id for entity in entities for fact_id in mentions.linked(store, entity))
        rows = index.facts[index.facts["id"].searchsorted(sorted(wanted))]
        allowed = set(index.labelled(query.label)) if query.label else wanted
        for fact_id, trust in zip(rows["id"].tolist(), rows["trust"].tolist(), strict=True):
            if trust >= query.min_trust and fact_id in allowed:
                order.append((-links[fact_id], -trust, source, -fact_id))
    for _, _, source, negated in sorted(order):
        yield from _verify_hit(call, *stores[source], -negated, entities)


def about_all(call: Call, stores: Stores, names: Sequence[str], query: Query) -> Iterator[Hit]:
    """Yield the facts about all of these names, like `about`.

    For a name that no fact has, any form of each of its words matches, also as a keyword.
    """
    entities = [resolve(call, stores, name) for name in names]
    known = [entity for entity in entities if any(find_about(call, stores, [entity], query))]
    unknown = [entity.name for entity in entities if entity not in known]
    terms = [term for name in unknown for term in [word.text for word in words(name) if not word.stop] or [name]]
    indexes = [store.index() for _, store in stores]
    found = [
        {(ranked.source, ranked.fact_id) for ranked in rank(indexes, replace(query, text=term, limit=_MOST_BY_WORDS))}
        for term in terms
    ]
    if not found:
        yield from find_about(call, stores, known, query)
        return
    for source, fact_id in sorted(set.intersection(*found)):
        yield from _verify_hit(call, *stores[source], fact_id, known)


def find_neighbours(call: Call, stores: Stores, entity: Entity, query: Query) -> list[str]:
    """Return the entities that share a fact with this one, those that share most first."""
    namers = {grant: mentions.Namer(store) for grant, store in stores}
    shared = Counter[str]()
    names: dict[str, str] = {}
    for hit in islice(find_about(call, stores, [entity], query), _FACTS_FOR_NEIGHBOURS):
        with call.tolerating(hit.grant):
            for other in namers[hit.grant].entities(hit.fact):
                if not mentions.overlap(entity, other):
                    shared[names.setdefault(other.key, other.name)] += 1
    return [name for name, _ in shared.most_common(_MOST_NEIGHBOURS)]


def find_around(call: Call, stores: Stores, entity: Entity, others: Sequence[str], query: Query) -> Iterator[Hit]:
    """Yield the facts that tie the entity to a neighbour, its other facts, and then the neighbours' own."""
    resolved = [resolve(call, stores, name) for name in others]
    seen = set[str]()
    for entities in (*([entity, other] for other in resolved), [entity], *([other] for other in resolved)):
        for hit in find_about(call, stores, entities, query):
            if hit.ref not in seen:
                seen.add(hit.ref)
                yield hit


def _verify_hit(call: Call, grant: Grant, store: Store, fact_id: int, entities: Sequence[Entity]) -> list[Hit]:
    """Return the fact, if it is really about them all: the index only narrows the choice."""
    with call.tolerating(grant):
        fact = store.get(fact_id)
        if fact and all(mentions.is_about(fact, entity) for entity in entities):
            return [replace(Hit.of(grant, store, fact), score=fact.trust)]
    return []
