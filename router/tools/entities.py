"""The actions that find facts by entity, and that list and edit entities."""

from collections.abc import Callable, Iterator
from itertools import islice

from ...scopes.errors import InputError
from ...store.entities import mentions
from ...store.entities.aliases import Entity
from ...store.entities.links import Counted, count_entities
from ...store.search.rank import Query
from ...store.store import Store
from ..core.call import Call
from ..facts import entity_edits, entity_queries, queries
from ..facts.queries import Hit
from .action import Action, Reply
from .arguments import Arguments
from .reading import search
from .replies import first_ids, page, present, report_unreadable, row

_FILTERS = "limit offset min_trust category"
_LONGEST_NAME = 200


def probe(call: Call, args: Arguments) -> Reply:
    """Return the facts about one entity, or search results for its name if there are none."""
    [name] = _names(args.entity)

    def about(stores: entity_queries.Stores, query: Query) -> Iterator[Hit]:
        return entity_queries.find_about(call, stores, [entity_queries.resolve(call, stores, name)], query)

    return _or_search(call, args, _results(call, args, about))


def reason(call: Call, args: Arguments) -> Reply:
    """Return the facts that are about all of the given entities."""
    names = _names(*args.entities or ())
    return _results(call, args, lambda stores, query: entity_queries.about_all(call, stores, names, query))


def related(call: Call, args: Arguments) -> Reply:
    """Return an entity's related entities and their facts, or search results for its name if there are none."""
    [name] = _names(args.entity)
    others: list[str] = []

    def around(stores: entity_queries.Stores, query: Query) -> Iterator[Hit]:
        entity = entity_queries.resolve(call, stores, name)
        others.extend(entity_queries.find_neighbours(call, stores, entity, query))
        return entity_queries.find_around(call, stores, entity, others, query)

    return _or_search(call, args, _results(call, args, around)) | present(related_entities=others)


def list_entities(call: Call, args: Arguments) -> Reply:
    """Return one page of the entities in the readable stores, each store's most linked first."""
    offset = args.offset or 0
    with call.snapshots() as stores:
        found = []
        for grant, store in stores:
            with call.tolerating(grant):
                every = sorted(count_entities(store, store.facts()), key=lambda counted: -counted.links)
                found += [(grant, store, counted) for counted in every]
        wanted = [entry for entry in found if args.status in (None, "all", _status(entry[2]))]
        shown = [
            entity_row(store, counted) | present(store=grant.label)
            for grant, store, counted in wanted[offset : offset + args.page_size(50)]
        ]
    provisional = sum(not counted.established for _, _, counted in found)
    return page(call, "entities", shown, offset, len(wanted)) | {"provisional_entities": provisional}


def entity_row(store: Store, counted: Counted) -> Reply:
    """Describe one entity for a tool reply."""
    entity = counted.entity
    return {
        "entity_id": _id(store, entity),
        "name": entity.name,
        "facts": sum(1 for _ in mentions.facts_about(store, entity)),
        "declared": entity.declared,
        "aliases": [alias.name for alias in entity.aliases if alias.source != "aka"],
        "text_aliases": [alias.name for alias in entity.aliases if alias.source == "aka"],
        "status": _status(counted),
    }


def alias(call: Call, args: Arguments) -> Reply:
    """Give an entity another name, merging it with any entity that has that name."""
    with call.writing("alias", create=False) as store:
        entity, merged = entity_edits.alias(call, store, args.entity or "", args.content or "")
        return {"entity_id": _id(store, entity), "alias": (args.content or "").strip(), "merged": merged}


def rename(call: Call, args: Arguments) -> Reply:
    """Change an entity's main name."""
    with call.writing("rename", create=False) as store:
        entity, previous = entity_edits.rename(call, store, args.entity or "", args.content or "")
        return {
            "entity_id": _id(store, entity),
            "name": entity.name,
            "previous": previous,
            "aliases": entity.spellings[1:],
        }


def split(call: Call, args: Arguments) -> Reply:
    """Split an alias off into an entity of its own."""
    with call.writing("split", create=False) as store:
        done = entity_edits.split(call, store, args.entity or "")
        return {
            "entity": done.alias.name,
            "entity_id": _id(store, Entity(done.alias.name)),
            "from": done.rest.name,
            "was": done.alias.source,
        } | first_ids(facts_moved=done.moved, facts_shared=done.shared, facts_to_check=done.to_check)


def delete_entity(call: Call, args: Arguments) -> Reply:
    """Delete entities and unlink their facts. The facts themselves stay."""
    names = _names(*filter(None, (args.entity, *(args.entities or ()))))
    with call.writing("delete_entity", create=False) as store:
        found = entity_edits.delete(call, store, names)
        if not args.entities and not found[names[0]]:
            raise entity_edits.not_known()
    deleted: dict[str, Reply] = {}
    covered = []
    for name, (entity, links) in ((name, outcome) for name, outcome in found.items() if outcome):
        if entity.key in deleted:
            covered.append(name)
        deleted[entity.key] = {"entity": entity.name, "facts_unlinked": links, "aliases_dropped": len(entity.aliases)}
    scrub = {"scrub": "pending" if store.scrub_pending else "done"}
    if not args.entities:
        return next(iter(deleted.values())) | {"deleted": True} | scrub
    not_found = [name for name, outcome in found.items() if not outcome]
    return {"deleted": list(deleted.values()), "covered": covered, "not_found": not_found} | scrub


def rebuild_entities(call: Call, args: Arguments) -> Reply:
    """Recompute the links between the store's facts and entities, and return the counts."""
    with call.writing("rebuild_entities", create=False) as store:
        before = len(count_entities(store, store.facts()))
        removed, added = entity_edits.rebuild(call, store)
        return {
            "facts": store.count(),
            "entities_before": before,
            "entities_after": len(count_entities(store, store.facts())),
            "links_removed": removed,
            "links_added": added,
            "vectors": 0,  # holographic's HRR vectors, of which there are none to make again
        }


def _names(*given: str | None) -> list[str]:
    names = list(dict.fromkeys(filter(None, ((name or "").strip() for name in given))))
    if not names or any(len(name) > _LONGEST_NAME for name in names):
        raise InputError("bad_argument", f"Give the name of an entity, of up to {_LONGEST_NAME} characters.")
    return names


def _results(call: Call, args: Arguments, find: Callable[[entity_queries.Stores, Query], Iterator[Hit]]) -> Reply:
    start, size = args.offset or 0, args.page_size()
    query = queries.query_for(call, "", limit=size, min_trust=args.min_trust, category=args.category)
    with call.readable() as stores:
        skipped = (hit for place, hit in enumerate(find(stores, query)) if place >= start)
        hits = list(islice(skipped, size + 1))
    results = [
        row(call, hit) | {"score": round(hit.score, 3)} for hit in queries.with_valid_citations(call, hits[:size])
    ]
    more = present(next_offset=len(hits) > size and start + size)
    return {"results": results, "count": len(results)} | more | report_unreadable(call)


def _or_search(call: Call, args: Arguments, reply: Reply) -> Reply:
    if reply["results"] or args.offset or "next_offset" in reply:
        return reply
    found = search(call, args.model_copy(update={"query": args.entity}))
    return found | present(hint=found["results"] and "No fact has that name. These are only search results for it.")


def _status(counted: Counted) -> str:
    return "established" if counted.established else "provisional"


def _id(store: Store, entity: Entity) -> int:
    """Return an entity id for replies in holographic's format. No action takes it, so nothing stores it."""
    return int.from_bytes(store.digest("entity id", entity.key)[:4]) >> 1


ACTIONS = (
    Action("probe", probe, "entity", _FILTERS),
    Action("reason", reason, "entities", _FILTERS),
    Action("related", related, "entity", _FILTERS),
    Action("entities", list_entities, "", "status limit offset"),
    Action("alias", alias, "entity content", writes=True),
    Action("rename", rename, "entity content", writes=True),
    Action("split", split, "entity", writes=True),
    Action("delete_entity", delete_entity, "", "entity entities", writes=True),
    Action("rebuild_entities", rebuild_entities, writes=True),
)
