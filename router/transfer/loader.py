"""Loading imported content into one store, leaving out whatever has been erased since it was written."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial

from ...scopes.caller import Person
from ...scopes.scope import Scope
from ...store import history
from ...store.entities.links import Entity
from ...store.fact import Fact
from ...store.ingestion import FORGOTTEN as FORGOTTEN_HERE
from ...store.ingestion import Ingested, Item, Skipped, ingest
from ...store.registry import find_erasure
from ...store.store import Store
from ...store.text.names import names_in
from ...store.text.screen import screen
from ...store.tombstones import Tombstone
from ..core import audit, limits
from ..core.call import Call
from ..core.runtime import Runtime

FORGOTTEN = "it was forgotten or destroyed in Bulkhead"
ERASED = "its author has had their data erased since"
TRIMMED = "only the versions whose author has had their data erased since"
SHARED = "it is a copy of a private fact, which only its owner can share"
PART = "+"  # joins a fact's uid and a number, as the uid of those of its versions that went to another store
_LOOKUPS = 2000  # in one transaction of the registry, which every chat waits for


@dataclass(frozen=True)
class ImportBatch:
    """The items to import into one store."""

    scope: Scope
    items: Sequence[Item]
    source: Scope | None = None  # the store that it was, if that is another
    plain: bool = False  # see `ingest`
    bare: Mapping[int, str] = field(default_factory=dict)  # by id: a fact's text before it was given its subject

    @property
    def facts(self) -> list[Fact]:
        """Return the items that are facts."""
        return [item for item in self.items if isinstance(item, Fact)]


@dataclass(frozen=True)
class Loaded:
    """The result of importing one batch."""

    absorbed: Ingested
    screened: int  # kept, although the screen will keep them out of recall


class _DryRunError(Exception):
    """Raised to roll back the transaction of a dry run."""


def load(
    runtime: Runtime, parcel: ImportBatch, progress: Callable[[int, int], None], *, dry_run: bool = False
) -> Loaded:
    """Import a batch in one transaction, so that an error or an interruption leaves the store as it was."""
    call = Call.of_operator(runtime, parcel.scope, via="import")
    # A store is made only for something to keep, so that an erased person's does not return as an empty file.
    known = runtime.catalog.exists(parcel.scope)
    create = not dry_run and (known or any(isinstance(i, Fact | Tombstone) for i in _filter_erased(runtime, parcel)))
    with suppress(_DryRunError), call.writing(create=create) as store:
        room = partial(limits.ensure_room, store, runtime.settings.limits)
        # The log is read under the store's lock, so an erasure comes either before this or after it.
        items = (_as_known(store, item, parcel) for item in _filter_erased(runtime, parcel))
        ingested = ingest(store, items, runtime.day(), ensure_room=room, plain=parcel.plain, progress=progress)
        if ingested.facts:
            room(0)
        if dry_run:
            raise _DryRunError
        if ingested.facts or ingested.updated or ingested.tombstones:
            audit.note(store, call.caller, call.via, "import")
    kept = () if parcel.plain else (fact for fact in parcel.facts if fact.live and fact.id in ingested.ids)
    return Loaded(ingested, sum(screen(fact.text) is not None for fact in kept))


def without_versions(runtime: Runtime, fact: Fact, numbers: Collection[int]) -> Fact:
    """Return the fact without some of its versions, and without the names that only its latest text gave it."""
    if fact.latest.number not in numbers:
        return history.without(fact, numbers, runtime.now, runtime.day())
    kept = history.without(replace(fact, merged_into=None), numbers, runtime.now, runtime.day())
    names = tuple(name for name in fact.names if names_in(kept.text, name))
    declared = tuple(name for name in fact.declared if name in names)
    return replace(kept, names=names, declared=declared, updated_at=fact.updated_at)


def _as_known(store: Store, item: Item, parcel: ImportBatch) -> Item:
    """Recognise a fact that the store knows without its subject: as forgotten, or as imported under the same tags."""
    if not isinstance(item, Fact) or not (bare := parcel.bare.get(item.id)):
        return item
    if store.tombstones.find(bare):
        return Skipped(item.id, FORGOTTEN_HERE)
    if item.tags and any(fact.tags == item.tags for fact in store.with_text(bare)):
        return replace(item, versions=(replace(item.latest, text=bare),))
    return item


def _filter_erased(runtime: Runtime, parcel: ImportBatch) -> Iterator[Item]:
    keys = runtime.catalog.keyring.load()

    @cache
    def erased_at(person: Person | None) -> float:
        if person is None or keys is None:
            return 0
        with runtime.registry.read() as registry:
            erasures = [find_erasure(registry, "person", keys.name(scope)) for scope in Scope.privates(person)]
        return max((erasure.at for erasure in erasures if erasure), default=0)

    owners = (
        Person(s.platform, s.person, s.workspace)
        for s in (parcel.scope, parcel.source)
        if s and s.platform and s.person
    )
    emptied = max(map(erased_at, owners), default=0)
    gone = _logged(runtime, parcel.facts)
    # Forgetting a fact takes its merged copies along. Erasing its author leaves other people's standing.
    targets = {f.id for f in parcel.facts if f.id in gone and erased_at(f.latest.author) < f.latest.recorded_at}
    for item in parcel.items:
        if isinstance(item, Fact):
            erased_versions = {v.number for v in item.versions if v.recorded_at <= max(emptied, erased_at(v.author))}
            if len(erased_versions) == len(item.versions):
                yield Skipped(item.id, ERASED)
            elif item.id in gone or item.merged_into in targets:
                yield Skipped(item.id, FORGOTTEN)
            elif item.is_shared_copy:
                yield Skipped(item.id, SHARED)
            else:
                heard = tuple(each for each in item.confirmations if each.at > erased_at(each.person))
                fact = item if heard == item.confirmations else replace(item, confirmations=heard)
                fact = history.without_votes(fact, [each for each in fact.votes if each.at <= erased_at(each.person)])
                yield without_versions(runtime, fact, erased_versions) if erased_versions else fact
                if erased_versions:
                    yield Skipped(item.id, TRIMMED)
        elif isinstance(item, Entity):
            if not erased_at(item.by):
                yield replace(item, aliases=tuple(alias for alias in item.aliases if not erased_at(alias.by)))
        elif not (isinstance(item, Tombstone) and item.at <= emptied):
            yield item


def _logged(runtime: Runtime, facts: Sequence[Fact]) -> set[int]:
    """Return the ids of the facts that the erasure log names, or of which they are a part."""
    found = set[int]()
    for start in range(0, len(facts), _LOOKUPS):
        with runtime.registry.read() as registry:
            for fact in facts[start : start + _LOOKUPS]:
                if any(find_erasure(registry, "fact", uid) for uid in {fact.uid, fact.uid.partition(PART)[0]}):
                    found.add(fact.id)
    return found
