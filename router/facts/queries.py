"""Finding facts in the stores that a caller may read."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ...scopes.errors import StoreError
from ...scopes.scope import Grant
from ...store.fact import Fact
from ...store.search.rank import Query, rank
from ...store.store import Store
from ..core.call import Call
from . import citations

LONGEST_QUERY = 4000


@dataclass(frozen=True)
class Hit:
    """A fact that a query found, with its store's grant and its score."""

    grant: Grant
    fact: Fact
    ref: str
    score: float = 0.0
    why: Mapping[str, float] = field(default_factory=dict)
    by_meaning: bool = False

    @classmethod
    def of(cls, grant: Grant, store: Store, fact: Fact) -> "Hit":
        """Make an unscored hit for a fact."""
        return cls(grant, fact, store.ref(fact))


def query_for(
    call: Call,
    text: str,
    *,
    limit: int,
    gated: bool = False,
    min_trust: float | None = None,
    category: str | None = None,
    context: str = "",
) -> Query:
    """Build a query with this caller's identity and settings. An overlong text is cut in the middle."""
    settings, person = call.settings, call.caller.person
    if len(text) > LONGEST_QUERY:  # the request in a long paste is at one end of it
        text = f"{text[: LONGEST_QUERY // 2]}\n{text[-LONGEST_QUERY // 2 + 1 :]}"
    return Query(
        text=text.encode(errors="replace").decode(),
        now=call.runtime.now,
        limit=limit,
        min_trust=settings.min_trust_threshold if min_trust is None else min_trust,
        label=category and f"category:{category}",
        asker=person.key if person else "",
        asker_name=call.caller.author_name or "",
        half_life_days=settings.temporal_decay_half_life,
        gated=gated,
        min_coverage=settings.prefetch_min_coverage,
        context=context[:LONGEST_QUERY].encode(errors="replace").decode(),
        today=call.runtime.day(call.turn.at if call.turn and call.turn.id else None),
    )


def search_words(call: Call, stores: Sequence[tuple[Grant, Store]], query: Query) -> list[Hit]:
    """Rank the facts of the open stores together by lexical match."""
    hits, ranking = [], rank([store.index() for _, store in stores], query)
    prefetch(stores, [(ranked.source, ranked.fact_id) for ranked in ranking])
    for ranked in ranking:
        grant, store = stores[ranked.source]
        with call.tolerating(grant):
            fact = store.indexed(ranked.fact_id)
            hits.append(Hit(grant, fact, store.ref(fact), ranked.score, ranked.why))
    return hits


def prefetch(stores: Sequence[tuple[Grant, Store]], wanted: Sequence[tuple[int, int]]) -> None:
    """Have each store fetch its facts together. `wanted` holds a store's place in `stores` and a fact's id."""
    for place, (_, store) in enumerate(stores):
        with suppress(StoreError):  # reading each fact then reports it
            store.prefetch(fact_id for source, fact_id in wanted if source == place)


def list_facts(
    call: Call, *, offset: int = 0, limit: int | None = None, min_trust: float = 0.0, category: str | None = None
) -> tuple[list[Hit], int]:
    """Return a page of the live facts and their total. The home store's come first, and each store's by trust."""
    label = category and f"category:{category}"
    with call.snapshots() if limit is None else call.readable() as stores:
        order = [
            (place, fact_id)
            for place, (_, store) in enumerate(stores)
            for fact_id in store.index().by_trust(min_trust=min_trust, label=label)
        ]
        page = order[offset : None if limit is None else offset + limit]
        prefetch(stores, page)
        return [Hit.of(*stores[place], stores[place][1].indexed(fact_id)) for place, fact_id in page], len(order)


def with_valid_citations(call: Call, hits: Sequence[Hit]) -> list[Hit]:
    """Drop the hits whose cited messages are gone or changed."""
    return [hit for hit in hits if not hit.fact.citations or citations.is_valid(call, hit.fact)]
