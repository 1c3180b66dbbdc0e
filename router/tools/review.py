"""The actions that examine a whole store. They suggest and never edit."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from ...promotion.confirm.prefilter import are_near, stems_of
from ...scopes.scope import Grant
from ...store.claims.compare import Likeness, compare
from ...store.entities import links, mentions
from ...store.fact import Fact
from ...store.indexes import vectors
from ...store.store import Store
from ...store.text.durations import DAY
from ...store.text.screen import one_line
from ..core.call import Call
from ..facts import queries
from ..facts.duplicates import SIMILAR
from ..facts.entity_queries import Stores
from ..facts.queries import Hit
from ..recall import embeddings
from .action import Action, Reply
from .arguments import Arguments
from .entities import entity_row
from .replies import gaps, page, present, row, stamp

_LATEST, _PARTNERS = 500, 4
_SHARED_STEMS = 0.5
_IDLE_SECONDS = 60 * DAY


def contradict(call: Call, args: Arguments) -> Reply:
    """Return pairs of facts that contradict each other, highest score first."""
    results: list[Reply] = []
    with call.readable() as stores:
        namers = {grant: mentions.Namer(store) for grant, store in stores}
        for first, second, likeness in _pairs(call, stores, args):
            if likeness.conflict:
                one, other = ({e.key: e.name for e in namers[hit.grant].entities(hit.fact)} for hit in (first, second))
                shared = [name for key, name in one.items() if key in other]
                overlap = len(shared) / max(len(one | other), 1)
                results.append(
                    {
                        "fact_a": row(first),
                        "fact_b": row(second),
                        "entity_overlap": round(overlap, 3),
                        "content_similarity": round(likeness.overlap, 3),
                        "contradiction_score": round((overlap + likeness.overlap) / 2, 3),
                        "shared_entities": shared,
                    }
                )
    best = sorted(results, key=lambda result: result["contradiction_score"], reverse=True)[: args.page_size()]
    return {"results": best, "count": len(best)} | gaps(call)


def review(call: Call, args: Arguments) -> Reply:
    """Return the facts, entities and aliases that may need cleaning up."""
    home, size, old = call.access.home, args.page_size(), call.runtime.now - _IDLE_SECONDS
    with call.reading() as store:
        duplicates = {
            newer.fact.id: older.fact.id
            for older, newer, likeness in _pairs(call, [(home, store)], args)
            if not likeness.conflict and (likeness.same or likeness.overlap >= SIMILAR)
        }
        reasons = ((fact, _reasons(call, fact, fact.id in duplicates)) for fact in store.facts())
        worst = heapq.nsmallest(size, (pair for pair in reasons if pair[1]), key=lambda p: (-len(p[1]), p[0].trust))
        census = links.census(store, store.facts())
        guessed = (counted for counted in census if not counted.established)
        idle = (c for c in guessed if all(fact.created_at < old for fact in mentions.facts_about(store, c.entity)))
        aliases = [
            {"entity": c.entity.name, "alias": a.name} for c in census for a in c.entity.aliases if a.source == "aka"
        ]
        return {
            "candidates": [
                row(Hit.of(home, store, fact)) | {"reasons": why} | present(duplicate_of=duplicates.get(fact.id))
                for fact, why in worst
            ],
            "count": len(worst),
            "entity_candidates": [entity_row(store, counted) for counted in islice(idle, size)],
            "alias_candidates": aliases[:size],
        }


def enrich(call: Call, args: Arguments) -> Reply:
    """Return one page of the facts that have no keywords, most recalled first."""
    offset = args.offset or 0
    with call.reading() as store:
        bare = sorted((-f.retrievals, f.id) for f in store.facts() if not f.keywords and not f.is_shared_copy)
        facts = store.get_many(fact_id for _, fact_id in bare[offset : offset + args.page_size()])
        rows = [row(Hit.of(call.access.home, store, fact)) for fact in facts]
    hint = rows and "Give each a few keywords with update: words that a question may use and the fact does not."
    return page(call, "facts", rows, offset, len(bare)) | present(hint=hint)


def stats(call: Call, args: Arguments) -> Reply:
    """Return counts for the caller's own store alone."""
    counts, categories, origins, history = Counter[str](), Counter[str](), Counter[str](), Counter[str]()

    def counted(facts: Iterator[Fact]) -> Iterator[Fact]:
        for fact in facts:
            history.update(version.status for version in fact.versions)
            if fact.live:
                categories[fact.category] += 1
                origins[fact.origin or "unknown"] += 1
                counts["recalled_at_least_once"] += fact.retrievals > 0
                counts["without_keywords"] += not fact.keywords
                counts["low_trust"] += fact.trust < call.settings.min_trust_threshold
                yield fact

    with call.reading() as store:
        census = links.census(store, counted(store.facts(closed=True)))
        return {
            "facts": categories.total(),
            "entities": len(census),
            "provisional_entities": sum(not one.established for one in census),
            "text_aliases": sum(alias.source == "aka" for one in census for alias in one.entity.aliases),
            "entity_index": "current",  # a stale one is rebuilt when the store is opened
            "by_category": dict(categories),
            **{name: counts[name] for name in ("recalled_at_least_once", "without_keywords", "low_trust")},
            "history": {"versions": history.total(), **history},
            "origin": dict(origins),
            "structural_recall": "entity links",
            "search_by_meaning": _embedding_status(call, store),
            "database": {"kind": store.scope.kind, "bytes": store.size if store.name else 0},
        }


def export(call: Call, args: Arguments) -> Reply:
    """Return one page of facts as Markdown, grouped by category."""
    offset = args.offset or 0
    hits, total = queries.listing(
        call, offset=offset, limit=args.page_size(100), min_trust=args.min_trust or 0, category=args.category
    )
    lines = ["# Memory"]
    for category, group in groupby(sorted(hits, key=lambda hit: hit.fact.category), lambda hit: hit.fact.category):
        lines += ["", f"## {one_line(category)}", "", *map(_line, group)]
    merged = sum(len(hit.fact.merged_from) for hit in hits)
    return page(call, "markdown", hits, offset, total) | {"markdown": "\n".join(lines) + "\n", "merged": merged}


def _line(hit: Hit) -> str:
    fact = hit.fact
    notes = filter(None, (fact.origin, fact.latest.via, (stamp(fact.latest.recorded_at) or "")[:10]))
    return f"- {hit.grant.label}#{fact.id} [{fact.trust:.1f}] {one_line(fact.text)} ({one_line(', '.join(notes))})"


def _embedding_status(call: Call, store: Store) -> Reply:
    if not embeddings.allowed(call, call.access.home):
        return {"status": "off"}
    space = embeddings.space(call.settings)
    matrix, waiting = vectors.load(store, space), len(vectors.missing(store, space))
    return {"status": "on", "with_vector": matrix.count, "waiting": waiting, "never_sent": matrix.withheld}


def _reasons(call: Call, fact: Fact, has_duplicate: bool) -> list[str]:
    found = {
        "near_duplicate": has_duplicate,
        "low_trust": fact.trust < call.settings.min_trust_threshold,
        "never_recalled": not fact.retrievals and fact.latest.recorded_at < call.runtime.now - _IDLE_SECONDS,
    }
    return [reason for reason, holds in found.items() if holds and not fact.is_shared_copy]


def _pairs(call: Call, stores: Stores, args: Arguments) -> Iterator[tuple[Hit, Hit, Likeness]]:
    """Yield each store's latest facts paired with the facts, of any age and store, that share the most words.

    The older fact of a pair is first.
    """
    seen = set[frozenset[str]]()
    for grant, store in stores:
        table = store.index().facts
        latest = _hits(call, grant, store, table["id"][table["at"].argsort(kind="stable")[::-1][:_LATEST]].tolist())
        for hit in (hit for hit in latest if _passes_filters(hit.fact, args)):
            stems = stems_of(hit.fact.text)
            for other in _similar_facts(call, stores, hit.fact):
                pair = frozenset((hit.ref, other.ref))
                if len(pair) == 2 and pair not in seen and _passes_filters(other.fact, args):
                    seen.add(pair)
                    theirs = stems_of(other.fact.text)
                    # Comparing claims is slow, and finds nothing in texts that share this little.
                    if are_near(stems, theirs, _SHARED_STEMS):
                        older, newer = sorted((hit, other), key=lambda h: (h.fact.latest.recorded_at, h.fact.id))
                        yield older, newer, compare(older.fact.text, newer.fact.text)


def _similar_facts(call: Call, stores: Stores, fact: Fact) -> Iterator[Hit]:
    for grant, store in stores:
        yield from _hits(call, grant, store, store.index().overlapping(fact.text, _PARTNERS + 1))


def _hits(call: Call, grant: Grant, store: Store, fact_ids: Sequence[int]) -> list[Hit]:
    with call.tolerating(grant):
        return [Hit.of(grant, store, fact) for fact in store.get_many(fact_ids)]
    return []


def _passes_filters(fact: Fact, args: Arguments) -> bool:
    return fact.trust >= (args.min_trust or 0) and args.category in (None, fact.category)


ACTIONS = (
    Action("contradict", contradict, "", "limit min_trust category"),
    Action("review", review, "", "limit"),
    Action("enrich", enrich, "", "limit offset"),
    Action("stats", stats),
    Action("export", export, "", "limit offset min_trust category"),
)
