"""The actions that search and list facts, now or as of a day, and show one fact's history."""

from dataclasses import replace
from datetime import date
from functools import partial

from ...store import history as timeline
from ...store.fact import CATEGORIES, Version
from ...store.search.blocks import BLOCK_FACTS, Document, patch
from ...store.search.index import Index
from ...store.search.rank import Query, rank
from ..core.call import Call
from ..facts import handles, queries
from ..facts.attribution import subject_of_version
from ..facts.drafts import ensure_past
from ..facts.handles import not_found
from ..recall import lookup_log, retrieval
from .action import Action, Reply
from .arguments import Arguments
from .replies import first_ids, format_time, page, present, report_unreadable, row, shown_id


def search(call: Call, args: Arguments) -> Reply:
    """Return the facts that match a query, now or as of a past day."""
    offset = args.offset or 0
    query = queries.query_for(
        call, args.query or "", limit=offset + args.page_size(), min_trust=args.min_trust, category=args.category
    )
    if args.as_of:
        return _read_as_of(call, args, args.as_of, query) | present(hint=_category_hint(call, args, query))
    hits = retrieval.search(call, query)[offset:]
    results = [
        row(call, hit)
        | {"score": round(hit.score, 3)}
        | ({"match": "meaning", "similarity": round(hit.why.get("similarity", 0), 3)} if hit.by_meaning else {})
        | present(why=args.explain and {k: round(v, 3) for k, v in hit.why.items()})
        for hit in hits
    ]
    attempt = lookup_log.attempt(call, "search", hits)
    notes = present(memory_attempt=attempt, hint=_category_hint(call, args, query))
    return {"results": results, "count": len(results)} | notes | report_unreadable(call)


def _category_hint(call: Call, args: Arguments, query: Query) -> str | None:
    """Say so if `category` hides the best match. A model often guesses one, or is forced to give one."""
    if not args.category:
        return None
    with call.readable() as stores:
        best = queries.search_words(call, stores, replace(query, label=None, limit=1))
    if not best or best[0].fact.category == args.category:
        return None
    # An imported fact's category is any text, and need not be one that the model can send.
    found = best[0].fact.category
    where = f"in the category {found}" if found in CATEGORIES else "in another category"
    return f"The best match is {where}, and is not shown. Search again without category."


def list_facts(call: Call, args: Arguments) -> Reply:
    """Return a page of facts, now or as of a past day."""
    if args.as_of:
        return _read_as_of(call, args, args.as_of, None)
    offset = args.offset or 0
    hits, total = queries.list_facts(
        call, offset=offset, limit=args.page_size(), min_trust=args.min_trust or 0, category=args.category
    )
    rows = [row(call, hit) | {"source": _source_fields(hit.fact.latest)} for hit in hits]
    hint = args.category and not total and "No fact has this category. List again without category."
    return page(call, "facts", rows, offset, total) | present(hint=hint)


def history(call: Call, args: Arguments) -> Reply:
    """Return a page of one fact's versions, oldest first, or when it was forgotten."""
    target = handles.locate(call, args.handle)
    shown = partial(shown_id, target.grant)
    with call.reading(target.grant) as store:
        fact, tombstone = store.get(target.id), store.tombstones.of(target.id)
        if fact is None:
            if tombstone is None:
                raise not_found(target.id)
            return {"fact_id": shown(target.id), "forgotten": True, "forgotten_at": format_time(tombstone.at)}
        ref = store.ref(fact)
    replaced_by = {version.replaces: version.number for version in fact.versions}
    offset = args.offset or 0
    versions = [
        {
            "version": version.number,
            "version_id": version.number,
            "content": version.text,
            "status": version.status,
            "valid_from": version.valid_from,
            "valid_to": version.valid_to,
            "recorded_at": format_time(version.recorded_at),
            "source": _source_fields(version),
            "closed_at": format_time(version.closed_at),
            "replaces_version": version.replaces,
            "replaced_by_version": None if version.status == "current" else replaced_by.get(version.number),
        }
        for version in fact.versions[offset : offset + args.page_size(50)]
    ]
    merges = first_ids(merged_from=list(map(shown, fact.merged_from)))
    return (
        {"fact_id": shown(fact.id), "fact_ref": ref, "current": fact.live}
        | page(call, "versions", versions, offset, len(fact.versions))
        | present(**merges, merged_into=fact.merged_into and shown(fact.merged_into))
    )


def _source_fields(version: Version) -> Reply:
    """Describe where a version came from, without ids.

    A room, a space or the profile store shows this to chats other than the one that it came from.
    """
    by = version.by
    return present(via=version.via, origin=version.origin, platform=by and by.platform, user_name=by and by.author_name)


def _read_as_of(call: Call, args: Arguments, day: date, query: Query | None) -> Reply:
    """List or search the facts as they were on a past day.

    Old versions are not indexed, so this reads every fact, and searches a temporary index.
    """
    ensure_past(call, day, "as_of")
    with call.snapshots() as stores:
        entries: list[Reply] = [
            {
                "fact_id": shown_id(grant, fact.id),
                "version": version.number,
                "content": version.text,
                "category": fact.category,
                "valid_from": version.valid_from,
                "valid_to": version.valid_to,
                "status": version.status,
            }
            | present(
                reason=verdict != "holds" and verdict, about=subject_of_version(grant.scope, version, call.caller)
            )
            for grant, store in stores
            for fact in store.facts(closed=True)
            if args.category in (None, fact.category) and fact.trust >= (args.min_trust or 0)
            for version, verdict in timeline.as_of(fact, day)
        ]
    if query:
        documents = [Document(number, entry["content"]) for number, entry in enumerate(entries)]
        starts = range(0, len(documents), BLOCK_FACTS)
        index = Index().updated({at // BLOCK_FACTS: patch(None, documents[at : at + BLOCK_FACTS]) for at in starts})
        query = replace(query, label=None, min_trust=0, half_life_days=0, limit=max(1, len(entries)))
        entries = [entries[ranked.fact_id] for ranked in rank([index], query)]
    start, stop = args.offset or 0, (args.offset or 0) + args.page_size()
    held, unsure = [e for e in entries if "reason" not in e], [e for e in entries if "reason" in e]
    return (
        page(call, "results" if query else "facts", held[start:stop], start, len(held))
        | {"as_of": day, "undetermined": unsure[start:stop]}
        | present(next_offset=stop < max(len(held), len(unsure)) and stop)
    )


ACTIONS = (
    Action("search", search, "query", "limit offset min_trust category as_of explain"),
    Action("list", list_facts, "", "limit offset min_trust category as_of"),
    Action("history", history, "fact_id", "limit offset"),
)
