"""Adding outside content to an open store. Every import and every move goes through here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from ..scopes.caller import Audience
from . import history, journal
from .digests.normalise import normalise
from .entities import links
from .entities.links import Entity
from .fact import Fact
from .journal import JOURNAL, Message
from .reader import LARGEST_ID
from .speakers import without_others, writer_of
from .store import Store
from .text.casing import same_text
from .text.names import name_key, names_in
from .tombstones import TOMBSTONES, RingKey, Tombstone, candidates

FORGOTTEN = "it was forgotten in this store"
DIVERGED = "it has changed both here and at its source, and this store's version was kept"
OUTLIVED = "its source has forgotten it, but this store has it still: see `bulkhead facts forget`"
_LARGEST_KEPT = LARGEST_ID // 2  # a larger id would leave the store too few for later facts


@dataclass(frozen=True)
class Standing:
    """The state that a store passes on: its next id, its audience and the time of its last erasure."""

    next_id: int = 1
    audience: Audience | None = None
    erased_at: float = 0.0


@dataclass(frozen=True)
class DeletedEntity:
    """The digest of a deleted entity's name."""

    digest: str


@dataclass(frozen=True)
class Skipped:
    """A fact that was left out. Whoever makes or filters a stream puts one in the fact's place."""

    fact_id: int  # as it came
    reason: str


Item = Standing | RingKey | Tombstone | DeletedEntity | Entity | Fact | Message | Skipped


@dataclass
class Ingested:
    """The counts and id mapping that result from one call of `ingest`."""

    facts: int = 0  # new to the store, with the ended and merged ones
    versions: int = 0
    present: int = 0  # the store had them already
    updated: int = 0  # the store had them, and their source has changed them since
    merged: int = 0  # of the new ones: kept as copies of a fact with the same text
    renumbered: int = 0
    entities: int = 0
    tombstones: int = 0
    messages: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    ids: dict[int, int] = field(default_factory=dict)  # each fact's id as it came -> its id here

    def ref(self, store: Store, old_id: int) -> str | None:
        """Return the ref, in the receiving store, of the fact that now represents an incoming one."""
        fact = store.get(self.ids.get(old_id, -1))
        if fact and fact.merged_into is not None:
            fact = store.get(fact.merged_into)
        return store.ref(fact) if fact else None


def contents(store: Store) -> Iterator[Item]:
    """Yield everything that another store can import from this one. Read it to the end while the store is open."""
    yield Standing(store.state.next_id, store.state.audience, store.state.erased_at)
    exported_tombstones = list(map(_portable, store.records(TOMBSTONES)))
    deleted = [DeletedEntity(digest) for digest in links.deleted(store)]
    if exported_tombstones or deleted:
        yield from store.tombstones.ring
        yield from exported_tombstones
        yield from deleted
    yield from links.dump(store)
    yield from store.facts(closed=True)
    yield from store.records(JOURNAL)


def ingest(
    store: Store,
    items: Iterable[Item],
    today: date,
    *,
    journal_days: int = 0,
    ensure_room: Callable[[int], None] = lambda new_facts: None,
    plain: bool = False,
    progress: Callable[[int, int], None] = lambda written, of: None,
) -> Ingested:
    """Add the items to the store. They may come in any order, and repeating the call changes nothing.

    Args:
        items: a fact with a negative id asks for a new one.
        journal_days: how long messages are kept from when they were said; with 0 they are dropped.
        ensure_room: gets the number of new facts before any is written, and raises to refuse them.
        plain: the facts are bare texts. They get their names here, and one that the store has ever had is left out.
    """
    by_type: defaultdict[type, list[Any]] = defaultdict(list)
    for item in items:
        by_type[type(item)].append(item)
    result = Ingested(skipped=by_type[Skipped])
    # Check the facts before adding the tombstones that come with them: a live one was stated again.
    new, newer = _admit(store, by_type.pop(Fact, []), today, result, plain)
    tombstones = _new_tombstones(store, by_type[Tombstone])
    ensure_room(len(new))
    for key in by_type[RingKey]:
        store.tombstones.add_key(key)
    result.skipped += [Skipped(each.fact_id, OUTLIVED) for each in by_type[Tombstone] if _outlives(store, each, result)]
    tombstone_ids = _assign_ids(store, new, tombstones, by_type[Standing], result)
    new = _link_merges(store, new, newer, today, result)

    links.restore_deleted(store, [item.digest for item in by_type[DeletedEntity]])
    named = named_by(new, by_type[Entity]) if result.skipped or result.present else by_type[Entity]
    links.restore(store, named)
    for count, fact in enumerate(new, 1):
        store.put(links.link(store, fact) if plain else fact)
        progress(count, len(new))
    for tombstone in tombstones:
        store.add_tombstone(replace(_portable(tombstone), fact_id=tombstone_ids[tombstone.fact_id]))
    for message in by_type[Message]:
        # An older message may mention what was forgotten here, and no tombstone can tell.
        if journal_days and message.at >= store.state.erased_at:
            journal.record(store, message, journal_days)
            result.messages += 1
    _merge_state(store, by_type[Standing], tombstones)
    result.entities, result.tombstones = len(named), len(tombstones)
    return result


def _admit(
    store: Store, facts: list[Fact], today: date, result: Ingested, plain: bool
) -> tuple[list[Fact], list[Fact]]:
    """Return the facts that are new to the store, and those that continue one that it has."""
    here = {fact.uid: fact.id for fact in store.facts(closed=True)}
    new, newer, forgotten = [], [], set()
    seen: defaultdict[str, list[str]] = defaultdict(list)
    for fact in facts:
        if old := store.get(here.get(fact.uid, -1)):
            result.ids[fact.id] = old.id
            if _continues(fact, old) and _drop_forgotten_versions(store, fact, today) == fact:
                newer.append(fact)
            elif fact.updated_at > old.created_at and fact.text not in {version.text for version in old.versions}:
                result.skipped.append(Skipped(fact.id, DIVERGED))
            else:
                result.present += 1
        elif plain and _is_known_text(store, fact.text, seen[normalise(fact.text)]):
            result.present += 1
        elif plain and store.tombstones.find_within(fact.text):
            forgotten.add(fact.id)
        elif kept := _drop_forgotten_versions(store, fact, today):
            new.append(kept)
            if plain:
                seen[normalise(fact.text)].append(fact.text)
        else:
            forgotten.add(fact.id)
    forgotten |= {fact.id for fact in new if fact.merged_into in forgotten}
    result.skipped += [Skipped(fact_id, FORGOTTEN) for fact_id in sorted(forgotten, key=abs)]
    new = [fact for fact in new if fact.id not in forgotten]
    result.facts, result.versions, result.updated = len(new), sum(len(fact.versions) for fact in new), len(newer)
    return new, newer


def _is_known_text(store: Store, text: str, admitted: list[str]) -> bool:
    had = (version.text for duplicate in store.with_text(text) for version in duplicate.versions)
    return any(same_text(text, other) for other in (*admitted, *had))


def _continues(fact: Fact, old: Fact) -> bool:
    """Return whether the incoming fact is a later state of the stored one."""
    theirs, ours = ([(version.number, version.text) for version in one.versions] for one in (fact, old))
    undone = (v for v in fact.versions if v.number == old.latest.number and v.status == "corrected")
    reverted = any((version.closed_at or 0) > old.updated_at for version in undone)
    moved_on = len(theirs) > len(ours) or (old.live and not fact.live) or reverted
    return moved_on and theirs[: len(ours)] == ours and fact.updated_at >= old.updated_at and old.merged_into is None


def _drop_forgotten_versions(store: Store, fact: Fact, today: date) -> Fact | None:
    """Return the fact without the versions that a tombstone covers, or None if its latest is covered."""
    covered = {version.number for version in fact.versions if store.tombstones.find(version.text)}
    if fact.latest.number in covered:
        return None
    return history.without(fact, covered, store.now, today) if covered else fact


def _portable(tombstone: Tombstone) -> Tombstone:
    """Return the tombstone without its refs and counters, which mean nothing outside their own file."""
    return replace(tombstone, refs=(), erasure=0, next_id=0)


def _new_tombstones(store: Store, tombstones: list[Tombstone]) -> list[Tombstone]:
    known = {digest for tombstone in store.records(TOMBSTONES) for digest in tombstone.digests}
    return [each for each in tombstones if set(each.digests) - known or each.fact_id >= store.state.next_id]


def _outlives(store: Store, tombstone: Tombstone, result: Ingested) -> bool:
    """Return whether the store still has, from an earlier import, the fact that its source has since forgotten."""
    fact = None if tombstone.fact_id in result.ids else store.get(tombstone.fact_id)
    return bool(fact and set(candidates(store.tombstones.ring, fact.text)) & set(tombstone.digests))


def named_by(facts: list[Fact], given: list[Entity]) -> list[Entity]:
    """Return the entities that these facts name. The others may be left over from a forgotten fact."""
    texts = defaultdict(list)
    for fact in facts:
        for name in fact.names:
            texts[name_key(name)].append(fact.text)
    named = []
    for entity in given:
        if about := [text for key in entity.keys for text in texts.get(key, ())]:
            named.append(as_told_by(about, entity))
    return named


def as_told_by(texts: list[str], entity: Entity) -> Entity:
    """Return the entity without the aliases that some other text gave it."""
    kept = (a for a in entity.aliases if a.source != "aka" or any(names_in(text, a.name) for text in texts))
    return replace(entity, aliases=tuple(kept))


def _assign_ids(
    store: Store, facts: list[Fact], tombstones: list[Tombstone], standings: list[Standing], result: Ingested
) -> dict[int, int]:
    """Keep each id that the store has never used, and replace the others. Returns the tombstones' ids."""
    # A tombstone shares an id with a fact only if it is of that fact's own erased versions.
    wanted = [fact.id for fact in facts] + [each.fact_id for each in tombstones if each.fact_id not in result.ids]
    kept = {old: old for old in wanted if store.state.next_id <= old <= _LARGEST_KEPT}
    spent = [standing.next_id - 1 for standing in standings if standing.next_id <= _LARGEST_KEPT]
    store.reserve(max((*kept, *spent), default=0))
    ids = result.ids | {old: kept.get(old) or store.new_id() for old in dict.fromkeys(wanted)}
    result.ids |= {fact.id: ids[fact.id] for fact in facts}
    result.renumbered = sum(fact.id >= 0 and fact.id not in kept for fact in facts)
    return ids


def _link_merges(store: Store, new: list[Fact], newer: list[Fact], today: date, result: Ingested) -> list[Fact]:
    """Return the facts to write, with their new ids. One whose text the store has already becomes a merged copy."""
    facts: dict[int, Fact] = {}
    for fact in (*new, *newer):
        into = None if fact.merged_into is None else result.ids.get(fact.merged_into)
        if into is None and fact.merged_into is not None:  # its target did not come along
            fact = history.unmerge(fact, store.now)
        old = store.get(result.ids[fact.id])
        fact = replace(fact, id=result.ids[fact.id], merged_into=into, merged_from=old.merged_from if old else ())
        if not old and (holder := _find_duplicate(store, fact)):
            holder = facts.get(holder.id, holder)
            holder = replace(holder, keywords=holder.keywords or fact.keywords)
            facts[holder.id] = links.link(store, holder, fact.declared) if fact.declared else holder
            fact = history.merge_into(fact, holder.id, store.now, today)
            result.merged += 1
        facts[fact.id] = fact

    copies = defaultdict(list)
    for fact in list(facts.values()):
        if fact.merged_into is not None:
            target = facts.get(fact.merged_into) or store.get(fact.merged_into)
            end = target.merged_into if target and target.merged_into is not None else fact.merged_into
            for copy in (fact, *store.get_many(fact.merged_from)):  # so there are no chains
                facts[copy.id] = replace(copy, merged_into=end, merged_from=())
                copies[end].append(copy.id)
    for end, ids in copies.items():
        if target := facts.get(end) or store.get(end):
            facts[end] = replace(target, merged_from=tuple(dict.fromkeys((*target.merged_from, *ids))))
    return sorted(facts.values(), key=lambda fact: fact.id)


def _find_duplicate(store: Store, fact: Fact) -> Fact | None:
    if fact.live and not fact.is_shared_copy:
        for duplicate in without_others(store.scope, store.with_text(fact.text), fact.text, writer_of(fact)):
            if duplicate.live and not duplicate.is_shared_copy and same_text(duplicate.text, fact.text):
                return duplicate
    return None


def _merge_state(store: Store, standings: list[Standing], tombstones: list[Tombstone]) -> None:
    audiences = {store.state.audience, *(standing.audience for standing in standings)}
    times = (*(standing.erased_at for standing in standings), *(tombstone.at for tombstone in tombstones))
    store.set_state(
        audience="direct" if "direct" in audiences else "group" if "group" in audiences else None,
        erased_at=max(store.state.erased_at, min(store.now, max(times, default=0))),
    )
