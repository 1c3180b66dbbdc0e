"""Which facts name an entity, and which entities a fact names.

The index holds a probe for each word of each fact. So a name finds the facts that were stored before anyone
declared it, and declaring it rewrites none of them.
"""

from collections.abc import Iterable, Iterator

import regex

from ..fact import Fact
from ..reader import FactReader
from ..text.names import name_key, name_probe, name_probes, names_in
from ..text.words import words
from .aliases import Directory, Entity, probes_of

_CAPITALISED = r"\p{Lu}[\p{L}\p{M}]*"
_COMMON_WORD = 4.5  # on the Zipf scale


def labels(fact: Fact) -> tuple[str, ...]:
    """Return the index labels by which entities find the fact."""
    return (
        *(f"entity:{name_key(name)}" for name in fact.names),
        *(f"name:{name_probe(name)}" for name in fact.names),
        *(f"word:{probe}" for probe in name_probes(fact.text)),
    )


def in_text(text: str, entity: Entity) -> bool:
    """Return whether the text mentions the entity by any of its names."""
    return any(names_in(text, name) and not _is_ordinary_word(text, name) for name in entity.spellings)


def is_linked(fact: Fact, entity: Entity) -> bool:
    """Return whether the entity is among the fact's names."""
    return not entity.keys.isdisjoint(map(name_key, fact.names))


def is_about(fact: Fact, entity: Entity) -> bool:
    """Return whether the fact is linked to the entity or mentions it."""
    return is_linked(fact, entity) or in_text(fact.text, entity)


def overlap(one: Entity, other: Entity) -> bool:
    """Return whether two entities share a name, or one's name is part of the other's, as Anna is of Anna Berg."""
    return any(names_in(a, b) or names_in(b, a) for a in one.spellings for b in other.spellings)


def linked(store: FactReader, entity: Entity) -> set[int]:
    """Return the ids of the live facts on which it was guessed or declared, and very rarely another."""
    return {fact_id for key in entity.keys for fact_id in store.index().labelled(f"entity:{key}")}


def candidates(store: FactReader, entity: Entity) -> set[int]:
    """Return the ids of all live facts about the entity, possibly with some that are not about it."""
    index, found = store.index(), linked(store, entity)
    for name in entity.spellings:
        if holders := [set(index.labelled(f"word:{probe}")) for probe in probes_of(name)]:
            found |= set.intersection(*holders)
    return found


def facts_about(store: FactReader, entity: Entity) -> Iterator[Fact]:
    """Yield the live facts about the entity, in order of id."""
    facts = map(store.get, sorted(candidates(store, entity)))
    return (fact for fact in facts if fact and is_about(fact, entity))


def recorded_in(store: FactReader, texts: Iterable[str], names: Iterable[str]) -> list[Entity]:
    """Return the entities with a record that one of the texts or names stands for."""
    directory = Directory(store)
    if directory.is_empty():
        return []
    found = [entity for text in texts for entity in directory.filed_under(name_probes(text)) if in_text(text, entity)]
    return list(dict.fromkeys((*filter(None, map(directory.get, names)), *found)))


class Namer:
    """A finder of the entities that each fact is about, including by names that only other facts declare."""

    def __init__(self, store: FactReader) -> None:
        self._store = store
        self._directory = Directory(store)
        self._known: dict[str, list[tuple[Entity, list[str]]]] = {}

    def entities(self, fact: Fact) -> list[Entity]:
        """Return the entities that the fact is linked to or mentions."""
        probes = name_probes(fact.text)
        known = (
            entity
            for probe in sorted(probes)
            for entity, all_of in self._names_starting_with(probe)
            if probes >= set(all_of)
        )
        found = {entity.key: entity for entity in map(self._directory.resolve, fact.names)}
        for entity in (*recorded_in(self._store, [fact.text], ()), *known):
            if entity.key not in found and in_text(fact.text, entity):
                found[entity.key] = entity
        return list(found.values())

    def _names_starting_with(self, probe: str) -> list[tuple[Entity, list[str]]]:
        """Return the linked names that start with this probe, with their probes.

        It opens one fact per name, not every fact.
        """
        if probe not in self._known:
            index, names = self._store.index(), set[str]()
            waiting = set(index.labelled(f"name:{probe}"))
            while waiting:
                fact = self._store.get(waiting.pop())
                for name in fact.names if fact else ():
                    if name not in names and name_probe(name) == probe:
                        names.add(name)
                        waiting.difference_update(index.labelled(f"entity:{name_key(name)}"))
            self._known[probe] = [(self._directory.resolve(name), probes_of(name)) for name in sorted(names)]
        return self._known[probe]


def _is_ordinary_word(text: str, name: str) -> bool:
    """Return whether the name appears only as an ordinary word, as Will does in "Bob will call".

    To count as a name, a function word needs its capital. So does a common word, if the text has any capitals.
    """
    if not regex.fullmatch(_CAPITALISED, name):
        return False
    capitalised = " ".join(regex.findall(_CAPITALISED, text))
    if name in capitalised.split() or names_in(capitalised, name):
        return False
    return any(word.stop or (capitalised and word.zipf >= _COMMON_WORD) for word in words(name))
