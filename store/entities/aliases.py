"""Entity records: an entity's aliases, and whether it was deleted.

Most entities need no record here. They exist only as names on facts, and so go with the last of them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ...scopes.caller import Person
from ..digests.normalise import normalise_as_holographic
from ..records import RecordStore, RecordType
from ..text.names import name_key, name_probe
from ..tombstones import Tombstones

Source = Literal["user", "aka", "legacy"]


@dataclass(frozen=True)
class Alias:
    """Another name for an entity.

    An "aka" alias lasts while a fact's text gives it. The others last while a fact names the entity.
    """

    name: str
    source: Source = "user"
    by: Person | None = None


@dataclass(frozen=True)
class Entity:
    """A person, place or thing that facts are about, with its aliases."""

    name: str
    aliases: tuple[Alias, ...] = ()
    declared: bool = False
    by: Person | None = None  # who renamed it

    @property
    def key(self) -> str:
        """Return the normalised key of the entity's name."""
        return name_key(self.name)

    @property
    def spellings(self) -> tuple[str, ...]:
        """Return the entity's name, followed by its aliases."""
        return (self.name, *(alias.name for alias in self.aliases))

    @property
    def keys(self) -> set[str]:
        """Return the normalised keys of the name and all aliases."""
        return set(map(name_key, self.spellings))


_ENTITIES = RecordType("entity", Entity)
_KEYS = RecordType("entity key", str)  # the key of any spelling -> the entity's key
_PROBES = RecordType("entity probe", list[str])  # a probe -> the keys of spellings; derived, see `refile`
_DELETED = RecordType("entity tombstone", str)


def probes_of(name: str) -> list[str]:
    """Return a name's probes (word lookup keys). Any text that mentions the name has all of them."""
    return list(dict.fromkeys(filter(None, map(name_probe, name.replace("-", " ").split()))))


class Directory:
    """The entities that have a record. Lookup time does not grow with their number."""

    def __init__(self, record_store: RecordStore) -> None:
        self._people = record_store.people
        self._entities = record_store.records(_ENTITIES)
        self._keys = record_store.records(_KEYS)
        self._probes = record_store.records(_PROBES)

    def __iter__(self) -> Iterator[Entity]:
        return iter(self._entities)

    def is_empty(self) -> bool:
        """Return whether no entity has a record."""
        return self._entities.is_empty()

    def get(self, name: str) -> Entity | None:
        """Return the record under this name or alias."""
        key = self._keys.get(name_key(name))
        return None if key is None else self._entities.get(key)

    def resolve(self, name: str) -> Entity:
        """Return the entity with this name or alias, or a new unsaved one if there is no record."""
        return self.get(name) or Entity(name)

    def filed_under(self, probes: Iterable[str]) -> list[Entity]:
        """Return the entities that a text with these probes may name."""
        keys = sorted({key for probe in probes for key in self._probes.get(probe) or ()})
        return list(dict.fromkeys(filter(None, map(self.get, keys))))

    def put(self, entity: Entity) -> None:
        """Save an entity, none of whose spellings is saved yet. One with nothing to record gets no record."""
        if not (entity.aliases or entity.declared):
            return
        self._entities.put(entity.key, entity)
        self._people.update(filter(None, (entity.by, *(alias.by for alias in entity.aliases))))
        for spelling in entity.spellings:
            self._keys.put(name_key(spelling), entity.key)
            self._index_spelling(spelling)

    def drop(self, entity: Entity) -> None:
        """Delete an entity's record and its lookup entries."""
        self._entities.delete(entity.key)
        for spelling in entity.spellings:
            key = name_key(spelling)
            self._keys.delete(key)
            for probe in probes_of(spelling):
                if others := [other for other in self._probes.get(probe) or () if other != key]:
                    self._probes.put(probe, others)
                else:
                    self._probes.delete(probe)

    def refile(self) -> None:
        """Rebuild the probes after the rules for names have changed."""
        self._probes.clear()
        for entity in self:
            for spelling in entity.spellings:
                self._index_spelling(spelling)

    def _index_spelling(self, spelling: str) -> None:
        # Under its least used word, so that a thousand names "Project ..." do not share one list.
        lists = {probe: self._probes.get(probe) or [] for probe in probes_of(spelling)}
        if lists:
            probe = min(lists, key=lambda probe: len(lists[probe]))
            self._probes.put(probe, [*lists[probe], name_key(spelling)])


class Deleted:
    """Keyed hashes of the names that were deleted, and of the pairs of names that were split."""

    def __init__(self, record_store: RecordStore, tombstones: Tombstones) -> None:
        self._digests = record_store.records(_DELETED)
        self._tombstones = tombstones

    def __iter__(self) -> Iterator[str]:
        return iter(self._digests)

    def has(self, *names: str) -> bool:
        """Return whether this name was deleted, or this pair of names was split."""
        return not self._digests.is_empty() and any(map(self._digests.get, self._digests_of(names)))

    def add(self, *names: str) -> None:
        """Record that a name was deleted, or that a pair of names was split."""
        self.restore(self._digests_of(names)[:1])

    def lift(self, *names: str) -> None:
        """Remove the record of a deleted name or a split pair."""
        for digest in self._digests_of(names):
            self._digests.delete(digest)

    def restore(self, digests: Iterable[str]) -> None:
        """Add digests of deleted names or split pairs."""
        for digest in digests:
            self._digests.put(digest, digest)

    def _digests_of(self, names: tuple[str, ...]) -> list[str]:
        """Return the names' digest under each key of the ring, the store's own first.

        For one name, the hashed message is the same as holographic's.
        """
        message = "\0".join(sorted(normalise_as_holographic(f"entity {name_key(name)}") for name in names))
        return list(dict.fromkeys(key.digest(message) for key in self._tombstones.ring))
