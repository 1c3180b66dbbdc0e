"""Putting content from elsewhere into an open store: the one way in for every import, and for a move."""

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
    """What a store knows of itself."""

    next_id: int = 1
    audience: Audience | None = None
    erased_at: float = 0.0


@dataclass(frozen=True)
class DeletedEntity:
    digest: str


@dataclass(frozen=True)
class Skipped:
    """A fact that was left out. Whoever makes or filters a stream puts one in the fact's place."""

    fact_id: int  # as it came
    reason: str


Item = Standing | RingKey | Tombstone | DeletedEntity | Entity | Fact | Message | Skipped


@dataclass
class Ingested:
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
        """The ref, in the absorbing store, of the fact that now speaks for one that came in."""
        fact = store.get(self.ids.get(old_id, -1))
        if fact and fact.merged_into is not None:
            fact = store.get(fact.merged_into)
        return store.ref(fact) if fact else None


def contents(store: Store) -> Iterator[Item]:
    """All that another store can take from this one. Read it to its end while the store is open."""
    yield Standing(store.state.next_id, store.state.audience, store.state.erased_at)
    # Refs and counts of erasures mean nothing outside this file.
    buried = [replace(tombstone, refs=(), erasure=0) for tombstone in store.records(TOMBSTONES)]
    deleted = [DeletedEntity(digest) for digest in links.deleted(store)]
    if buried or deleted:
        yield from store.tombstones.ring
        yield from buried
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
    """Take in the items, which may come in any order. Doing so again changes nothing.

    Args:
        items: a fact with a negative id asks for a new one.
        journal_days: how long messages are kept from when they were said; with 0 they are dropped.
        ensure_room: gets the number of new facts before any is written, and raises to refuse them.
        plain: the facts are bare texts. They get their names here, and one that the store has ever had is left out.
    """
    came: defaultdict[type, list[Any]] = defaultdict(list)
    for item in items:
        came[type(item)].append(item)
    done = Ingested(skipped=came[Skipped])
    # Facts are judged before the tombstones that come with them are laid: a live one was stated anew.
    new, newer = _admit(store, came.pop(Fact, []), today, done, plain)
    tombstones = _not_yet_laid(store, came[Tombstone])
    ensure_room(len(new))
    for key in came[RingKey]:
        store.tombstones.add_key(key)
    done.skipped += [Skipped(each.fact_id, OUTLIVED) for each in came[Tombstone] if _outlives(store, each, done)]
    graves = _number(store, new, tombstones, came[Standing], done)
    new = _link_merges(store, new, newer, today, done)

    links.restore_deleted(store, [item.digest for item in came[DeletedEntity]])
    named = named_by(new, came[Entity]) if done.skipped or done.present else came[Entity]
    links.restore(store, named)
    for count, fact in enumerate(new, 1):
        store.put(links.link(store, fact) if plain else fact)
        progress(count, len(new))
    for tombstone in tombstones:
        store.add_tombstone(replace(tombstone, fact_id=graves[tombstone.fact_id], refs=(), erasure=0))
    for message in came[Message]:
        # An older message may mention what was forgotten here, and no tombstone can tell.
        if journal_days and message.at >= store.state.erased_at:
            journal.record(store, message, journal_days)
            done.messages += 1
    _take_standing(store, came[Standing], tombstones)
    done.entities, done.tombstones = len(named), len(tombstones)
    return done


def _admit(store: Store, facts: list[Fact], today: date, done: Ingested, plain: bool) -> tuple[list[Fact], list[Fact]]:
    """The facts that are new to the store, and those that continue one that it has."""
    here = {fact.uid: fact.id for fact in store.facts(closed=True)}
    new, newer, forgotten = [], [], set()
    seen: defaultdict[str, list[str]] = defaultdict(list)
    for fact in facts:
        if old := store.get(here.get(fact.uid, -1)):
            done.ids[fact.id] = old.id
            if _continues(fact, old) and _unforgotten(store, fact, today) == fact:
                newer.append(fact)
            elif fact.updated_at > old.created_at and fact.text not in {version.text for version in old.versions}:
                done.skipped.append(Skipped(fact.id, DIVERGED))
            else:
                done.present += 1
        elif plain and _was_had(store, fact.text, seen[normalise(fact.text)]):
            done.present += 1
        elif kept := _unforgotten(store, fact, today):
            new.append(kept)
            if plain:
                seen[normalise(fact.text)].append(fact.text)
        else:
            forgotten.add(fact.id)
    forgotten |= {fact.id for fact in new if fact.merged_into in forgotten}
    done.skipped += [Skipped(fact_id, FORGOTTEN) for fact_id in sorted(forgotten, key=abs)]
    new = [fact for fact in new if fact.id not in forgotten]
    done.facts, done.versions, done.updated = len(new), sum(len(fact.versions) for fact in new), len(newer)
    return new, newer


def _was_had(store: Store, text: str, admitted: list[str]) -> bool:
    had = (version.text for twin in store.with_text(text) for version in twin.versions)
    return any(same_text(text, other) for other in (*admitted, *had))


def _continues(fact: Fact, old: Fact) -> bool:
    """Whether the fact is what the store's one has become at its source."""
    theirs, ours = ([(version.number, version.text) for version in one.versions] for one in (fact, old))
    undone = (v for v in fact.versions if v.number == old.latest.number and v.status == "corrected")
    reverted = any((version.closed_at or 0) > old.updated_at for version in undone)
    moved_on = len(theirs) > len(ours) or (old.live and not fact.live) or reverted
    return moved_on and theirs[: len(ours)] == ours and fact.updated_at >= old.updated_at and old.merged_into is None


def _unforgotten(store: Store, fact: Fact, today: date) -> Fact | None:
    """The fact less the versions that a tombstone covers, or None if its latest is one."""
    covered = {version.number for version in fact.versions if store.tombstones.find(version.text)}
    if fact.latest.number in covered:
        return None
    return history.without(fact, covered, store.now, today) if covered else fact


def _not_yet_laid(store: Store, tombstones: list[Tombstone]) -> list[Tombstone]:
    known = {digest for tombstone in store.records(TOMBSTONES) for digest in tombstone.digests}
    return [each for each in tombstones if set(each.digests) - known or each.fact_id >= store.state.next_id]


def _outlives(store: Store, tombstone: Tombstone, done: Ingested) -> bool:
    """Whether an earlier import brought the very fact that its source has forgotten since."""
    fact = None if tombstone.fact_id in done.ids else store.get(tombstone.fact_id)
    return bool(fact and set(candidates(store.tombstones.ring, fact.text)) & set(tombstone.digests))


def named_by(facts: list[Fact], given: list[Entity]) -> list[Entity]:
    """What these facts alone give reason to know. The rest may be what a forgotten fact left behind."""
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
    """The entity without the aliases that some other text gave it."""
    kept = (a for a in entity.aliases if a.source != "aka" or any(names_in(text, a.name) for text in texts))
    return replace(entity, aliases=tuple(kept))


def _number(
    store: Store, facts: list[Fact], tombstones: list[Tombstone], standings: list[Standing], done: Ingested
) -> dict[int, int]:
    """Keep each id that the store has never used, and replace the others. Returns the tombstones' ids."""
    # A tombstone shares an id with a fact only if it is of that fact's own erased versions.
    wanted = [fact.id for fact in facts] + [each.fact_id for each in tombstones if each.fact_id not in done.ids]
    kept = {old: old for old in wanted if store.state.next_id <= old <= _LARGEST_KEPT}
    spent = [standing.next_id - 1 for standing in standings if standing.next_id <= _LARGEST_KEPT]
    store.reserve(max((*kept, *spent), default=0))
    ids = done.ids | {old: kept.get(old) or store.new_id() for old in dict.fromkeys(wanted)}
    done.ids |= {fact.id: ids[fact.id] for fact in facts}
    done.renumbered = sum(fact.id >= 0 and fact.id not in kept for fact in facts)
    return ids


def _link_merges(store: Store, new: list[Fact], newer: list[Fact], today: date, done: Ingested) -> list[Fact]:
    """All the facts to write, under their ids here. One that the store says already becomes a merged copy."""
    facts: dict[int, Fact] = {}
    for fact in (*new, *newer):
        into = None if fact.merged_into is None else done.ids.get(fact.merged_into)
        if into is None and fact.merged_into is not None:  # its target did not come along
            fact = history.unmerge(fact, store.now)
        old = store.get(done.ids[fact.id])
        fact = replace(fact, id=done.ids[fact.id], merged_into=into, merged_from=old.merged_from if old else ())
        if not old and (holder := _holder(store, fact)):
            holder = facts.get(holder.id, holder)
            holder = replace(holder, keywords=holder.keywords or fact.keywords)
            facts[holder.id] = links.link(store, holder, fact.declared) if fact.declared else holder
            fact = history.merge_into(fact, holder.id, store.now, today)
            done.merged += 1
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


def _holder(store: Store, fact: Fact) -> Fact | None:
    if fact.live and not fact.is_shared_copy:
        for twin in store.with_text(fact.text):
            if twin.live and not twin.is_shared_copy and same_text(twin.text, fact.text):
                return twin
    return None


def _take_standing(store: Store, standings: list[Standing], tombstones: list[Tombstone]) -> None:
    audiences = {store.state.audience, *(standing.audience for standing in standings)}
    times = (*(standing.erased_at for standing in standings), *(tombstone.at for tombstone in tombstones))
    store.set_state(
        audience="direct" if "direct" in audiences else "group" if "group" in audiences else None,
        erased_at=max(store.state.erased_at, min(store.now, max(times, default=0))),
    )
