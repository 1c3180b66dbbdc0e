"""The links between facts and entities, kept up to date as facts are added, changed and erased."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ...scopes.caller import Person
from ..fact import Fact
from ..reader import FactReader
from ..text.names import guess_aliases, guess_names, name_key, names_in
from ..text.words import words
from . import mentions
from .aliases import Alias, Deleted, Directory, Entity

__all__ = ["Alias", "Entity"]

_REVISION = b"1"  # raise with any change to the labels, or to the code that makes probes


@dataclass(frozen=True)
class Counted:
    """An entity with the number of live facts linked to it."""

    entity: Entity
    links: int  # the live facts on which it was guessed or declared

    @property
    def established(self) -> bool:
        """Return whether the entity was declared, or is linked to more than one live fact."""
        return self.entity.declared or self.links > 1


class FactWriter(FactReader, ABC):
    """A fact reader with the two write operations that entity code needs."""

    @abstractmethod
    def put(self, *facts: Fact) -> None:
        """Add or replace facts."""

    @abstractmethod
    def reindex(self, fact: Fact) -> None:
        """Update a fact's entry in the search index."""


def load_data_for(text: str) -> None:
    """Load the language data that linking and indexing this text need. That can take seconds, so hold no lock."""
    guess_names(text)
    words(text)


def link(store: FactWriter, fact: Fact, declared: Sequence[str] = ()) -> Fact:
    """Return the fact with the names from its text and from `declared`. Call it before the fact is put.

    No text brings a deleted entity back. Declaring it does.
    """
    old, deleted_names = store.get(fact.id), Deleted(store, store.tombstones)
    for name in filter(deleted_names.has, declared):
        deleted_names.lift(name)
    if old and old.text != fact.text:
        _withdraw_aliases(store, [old.text], fact.id)
    pairs = _alias_pairs(deleted_names, fact.text)
    kept = (name for name in fact.declared if _is_still_declared(store, name, old, fact, bool(declared)))
    named = _distinct((*kept, *declared))
    names = _distinct((*named, *guess_names(fact.text), *(name for name, _ in pairs)))
    for pair in pairs:
        _learn_alias(store, *pair)
    names = tuple(name for name in names if not deleted_names.has(name))
    return replace(fact, names=names, declared=tuple(name for name in named if name in names))


def spellings(store: FactWriter, fact: Fact) -> tuple[str, ...]:
    """Return the names that a search finds the fact by."""
    recorded = mentions.recorded_in(store, [fact.text], fact.names)
    return (*fact.names, *(name for entity in recorded if entity.aliases for name in entity.spellings))


def labels(store: FactWriter, fact: Fact) -> tuple[str, ...]:
    """Return the index labels by which entities find the fact."""
    return mentions.labels(fact)


def release(store: FactWriter, erased: Sequence[Fact]) -> None:
    """Drop what is known of the entities that only these erased facts named."""
    _take_back_merged_names(store, erased)
    texts = {version.text for fact in erased for version in fact.versions}
    if Directory(store).is_empty():
        return
    _withdraw_aliases(store, texts)
    drop_orphans(store, mentions.recorded_in(store, texts, (name for fact in erased for name in fact.names)))


def drop_orphans(store: FactWriter, entities: Iterable[Entity]) -> None:
    """Delete the records of the entities that no fact, live or ended, is about any more."""
    orphans = [entity for entity in entities if not any(mentions.facts_about(store, entity))]
    ended = store.last_ended(store.state.next_id) if orphans else []
    for entity in orphans:
        if not any(mentions.is_about(fact, entity) for fact in ended):
            Directory(store).drop(entity)


def given_by(store: FactWriter, person: Person) -> list[str]:
    """Return the aliases and the new names that this person gave."""
    known = list(Directory(store))
    renamed = [entity.name for entity in known if entity.by == person]
    return renamed + [alias.name for entity in known for alias in entity.aliases if alias.by == person]


def disown(store: FactWriter, person: Person) -> None:
    """Remove the aliases and the new names that this person gave."""
    for entity in list(Directory(store)):
        kept = replace(entity, aliases=tuple(alias for alias in entity.aliases if alias.by != person))
        if entity.by == person:
            former = [Entity(a.name, tuple(b for b in kept.aliases if b != a), True, a.by) for a in kept.aliases[-1:]]
            rewrite(store, [entity], former)
        elif kept != entity:
            rewrite(store, [entity], [kept])


@cache
def fingerprint() -> str:
    """Return a hash of the rules behind saved probes. When it changes, call `refile` and reindex the facts."""
    rules = Path(__file__).parent.with_name("text").joinpath("names.yaml").read_text(encoding="utf-8")
    return hashlib.sha256(_REVISION + rules.encode()).hexdigest()[:8]


def refile(store: FactWriter) -> None:
    """Rebuild the entity probes after the rules for names have changed."""
    Directory(store).refile()


def rewrite(store: FactWriter, old: Sequence[Entity], new: Sequence[Entity]) -> None:
    """Replace entity records, and reindex the facts that gain or lose a spelling."""
    directory = Directory(store)
    for entity in old:
        directory.drop(entity)
    for entity in new:
        directory.put(entity)
    affected = {fact_id for entity in (*old, *new) if entity.aliases for fact_id in mentions.candidates(store, entity)}
    for fact in store.get_many(sorted(affected)):
        store.reindex(fact)


def count_entities(store: FactWriter, facts: Iterable[Fact]) -> list[Counted]:
    """Return the entities that have a record or a link to one of these facts, in order of their keys."""
    entities = {entity.key: entity for entity in Directory(store)}
    owners = {key: entity.key for entity in entities.values() for key in entity.keys}
    links, declared = dict.fromkeys(entities, 0), set[str]()
    for fact in facts:
        names = {owners.get(key := name_key(name), key): name for name in fact.names}
        declared.update(owners.get(key := name_key(name), key) for name in fact.declared)
        for key, name in names.items():
            entities.setdefault(key, Entity(name))
            links[key] = links.get(key, 0) + fact.live
    return [
        Counted(replace(entity, declared=entity.declared or key in declared), links[key])
        for key, entity in sorted(entities.items())
    ]


def dump(store: FactWriter) -> list[Entity]:
    """Return every entity, including those of ended facts."""
    return [counted.entity for counted in count_entities(store, store.facts(closed=True))]


def restore(store: FactWriter, entities: Iterable[Entity]) -> None:
    """Add entities and their aliases. What the store has stays, and a spelling that it uses keeps its meaning."""
    directory, deleted_names = Directory(store), Deleted(store, store.tombstones)
    for given in entities:
        if not given.key or deleted_names.has(given.name):
            continue
        old = directory.get(given.name)
        entity = old or replace(given, aliases=())
        for alias in given.aliases:
            key = name_key(alias.name)
            if key and key not in entity.keys and not directory.get(alias.name) and not deleted_names.has(alias.name):
                entity = replace(entity, aliases=(*entity.aliases, alias))
        entity = replace(entity, declared=entity.declared or given.declared)
        if entity != old:
            rewrite(store, [old] if old else [], [entity])


def deleted(store: FactWriter) -> list[str]:
    """Return the digests of deleted entities. They are made with the keys of the store's tombstone ring."""
    return sorted(Deleted(store, store.tombstones))


def restore_deleted(store: FactWriter, digests: Iterable[str]) -> None:
    """Add digests of deleted entities. The caller must also add the keys that made them to the ring."""
    Deleted(store, store.tombstones).restore(digests)


def unlinked(fact: Fact, keys: set[str]) -> Fact:
    """Return the fact without the names that have these keys."""
    names = tuple(name for name in fact.names if name_key(name) not in keys)
    return replace(fact, names=names, declared=tuple(name for name in fact.declared if name in names))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name_key(name), name)
    return tuple(name for key, name in first.items() if key)


def _is_still_declared(store: FactWriter, name: str, old: Fact | None, fact: Fact, replaced: bool) -> bool:
    """Return whether a declared name stays on the fact.

    A name is dropped when it leaves the text. One that the text never held is dropped when others replace it, or on
    erasure.
    """
    if old is None or old.text == fact.text:
        return True
    entity = Directory(store).resolve(name)
    erased = fact.history.numbered(old.latest.number) is None
    return mentions.in_text(fact.text, entity) or not (replaced or erased or mentions.in_text(old.text, entity))


def _alias_pairs(deleted_names: Deleted, text: str) -> list[tuple[str, str]]:
    return [
        pair for pair in guess_aliases(text) if not any(map(deleted_names.has, pair)) and not deleted_names.has(*pair)
    ]


def _learn_alias(store: FactWriter, name: str, alias: str) -> None:
    """Give an entity an unused name found in a text. Only a person's request merges two entities that have records."""
    directory = Directory(store)
    if directory.get(alias):
        if directory.get(name):
            return
        name, alias = alias, name
    entity = directory.resolve(name)
    rewrite(store, [entity], [replace(entity, aliases=(*entity.aliases, Alias(alias, "aka")))])


def _withdraw_aliases(store: FactWriter, texts: Collection[str], changing: int | None = None) -> None:
    """Remove the aliases that these deleted texts may have given, and relearn them from the remaining facts."""
    for entity in mentions.recorded_in(store, texts, ()):
        kept = tuple(alias for alias in entity.aliases if alias.source != "aka")
        if kept != entity.aliases and any(sum(names_in(t, name) for name in entity.spellings) > 1 for t in texts):
            others = [fact for fact in mentions.facts_about(store, entity) if fact.id != changing]
            rewrite(store, [entity], [replace(entity, aliases=kept)])
            deleted_names = Deleted(store, store.tombstones)
            for pair in (pair for fact in others for pair in _alias_pairs(deleted_names, fact.text)):
                _learn_alias(store, *pair)


def _take_back_merged_names(store: FactWriter, erased: Sequence[Fact]) -> None:
    """Remove the names that erased copies gave their merge target, unless it has another source for them."""
    for copy in erased:
        target = None if copy.merged_into is None or store.get(copy.id) else store.get(copy.merged_into)
        if target:
            rest = [replace(target, names=()), *store.get_many(target.merged_from)]
            lost = {name_key(n) for n in copy.names if not any(mentions.is_about(fact, Entity(n)) for fact in rest)}
            store.put(unlinked(target, lost))
