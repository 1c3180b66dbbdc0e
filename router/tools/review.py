"""The actions that look over a whole store. They suggest and never edit."""

from functools import partial
from itertools import groupby

from ...store.fact import Fact
from ...store.text.screen import one_line
from ..core.call import Call
from ..facts import queries
from ..facts.queries import Hit
from ..facts.review import count_store, find_contradictions, review_store
from ..recall import embeddings
from .action import Action, Reply
from .arguments import Arguments
from .entities import entity_row
from .replies import format_time, page, present, row


def contradict(call: Call, args: Arguments) -> Reply:
    """List pairs of facts that conflict."""
    with call.snapshots() as stores:
        found = find_contradictions(call, stores, partial(_passes, args))
    offset = args.offset or 0
    results = [
        {
            "fact_a": row(call, each.older),
            "fact_b": row(call, each.newer),
            "entity_overlap": round(each.entity_overlap, 3),
            "content_similarity": round(each.similarity, 3),
            "contradiction_score": each.score,
            "shared_entities": each.shared_entities,
        }
        for each in found[offset : offset + args.page_size()]
    ]
    return page(call, "results", results, offset, len(found))


def review(call: Call, args: Arguments) -> Reply:
    """List the facts, entities and aliases that may need tidying."""
    with call.snapshot() as store:
        found = review_store(call, store, partial(_passes, args), args.page_size())
        return {
            "candidates": [
                row(call, each.hit) | {"reasons": each.reasons} | present(duplicate_of=each.duplicate_of)
                for each in found.facts
            ],
            "count": len(found.facts),
            "entity_candidates": [entity_row(store, counted) for counted in found.idle_entities],
            "alias_candidates": [{"entity": entity, "alias": alias} for entity, alias in found.guessed_aliases],
        }


def enrich(call: Call, args: Arguments) -> Reply:
    """List the facts that have no keywords, most recalled first."""
    offset = args.offset or 0
    with call.snapshot() as store:
        bare = sorted((-f.retrievals, f.id) for f in store.facts() if not f.keywords and not f.is_shared_copy)
        facts = store.get_many(fact_id for _, fact_id in bare[offset : offset + args.page_size()])
        rows = [row(call, Hit.of(call.access.home, store, fact)) for fact in facts]
    hint = rows and "Give each a few keywords with update: words that a question may use and the fact does not."
    return page(call, "facts", rows, offset, len(bare)) | present(hint=hint)


def stats(call: Call, args: Arguments) -> Reply:
    """Count what the caller's own store holds."""
    with call.snapshot() as store:
        counts = count_store(store, call.settings.min_trust_threshold)
        return {
            "facts": counts.categories.total(),
            "entities": len(counts.entities),
            "provisional_entities": sum(not one.established for one in counts.entities),
            "text_aliases": sum(alias.source == "aka" for one in counts.entities for alias in one.entity.aliases),
            "entity_index": "current",  # a stale one is rebuilt when the store is opened
            "by_category": dict(counts.categories),
            "recalled_at_least_once": counts.recalled,
            "without_keywords": counts.without_keywords,
            "low_trust": counts.low_trust,
            "history": {"versions": counts.versions.total(), **counts.versions},
            "origin": dict(counts.origins),
            "structural_recall": "entity links",
            "search_by_meaning": embeddings.status(call, store),
            "database": {
                "kind": store.scope.kind,
                "bytes": call.runtime.catalog.usage(store.name).size if store.name else 0,
            },
        }


def export(call: Call, args: Arguments) -> Reply:
    """Return a page of facts as Markdown."""
    offset = args.offset or 0
    hits, total = queries.list_facts(
        call, offset=offset, limit=args.page_size(100), min_trust=args.min_trust or 0, category=args.category
    )
    lines = ["# Memory"]
    for category, group in groupby(sorted(hits, key=lambda hit: hit.fact.category), lambda hit: hit.fact.category):
        lines += ["", f"## {one_line(category)}", "", *map(_line, group)]
    merged = sum(len(hit.fact.merged_from) for hit in hits)
    return page(call, "markdown", hits, offset, total) | {"markdown": "\n".join(lines) + "\n", "merged": merged}


def _line(hit: Hit) -> str:
    fact = hit.fact
    notes = filter(None, (fact.origin, fact.latest.via, (format_time(fact.latest.recorded_at) or "")[:10]))
    return f"- {hit.grant.label}#{fact.id} [{fact.trust:.1f}] {one_line(fact.text)} ({one_line(', '.join(notes))})"


def _passes(args: Arguments, fact: Fact) -> bool:
    return fact.trust >= (args.min_trust or 0) and args.category in (None, fact.category)


ACTIONS = (
    Action("contradict", contradict, "", "limit offset min_trust category"),
    Action("review", review, "", "limit"),
    Action("enrich", enrich, "", "limit offset"),
    Action("stats", stats),
    Action("export", export, "", "limit offset min_trust category"),
)
