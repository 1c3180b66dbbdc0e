"""Applying logged erasures and revocations to an older copy of a store."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from ...scopes.caller import Person
from ...scopes.keys import Keys
from ...scopes.resolve import policy_of
from ...scopes.scope import Scope
from ...store import history
from ...store.author_erasure import erase_author
from ...store.claims.mentions import Mentions
from ...store.fact import Fact
from ...store.journal import JOURNAL
from ...store.membership import MEMBERS
from ...store.records import RecordStore
from ...store.registry import Erasure, find_erasure
from ...store.store import Store
from ...store.text.durations import DAY
from .heirs import heirs_in
from .runtime import Runtime
from .shared_copies import SHARES


def mark(entry: Erasure) -> str:
    """Return a string that identifies one entry of the erasure log."""
    return f"{entry.kind} {entry.subject} {entry.at}"


@dataclass(frozen=True)
class Since:
    """The erasures that an open registry has logged since a copy was made."""

    registry: RecordStore
    keys: Keys
    known: Collection[str]

    def erased(self, person: Person) -> bool:
        """Return whether the person was erased since the copy was made."""
        return any(self._logged("person", scope) for scope in Scope.privates(person))

    def destroyed(self, scope: Scope) -> bool:
        """Return whether the scope's store was destroyed, or its owner erased, since the copy was made."""
        owner = scope.kind in {"person", "member"} and Person(scope.platform or "", scope.person or "", scope.workspace)
        return self._logged("store", scope) or bool(owner and self.erased(owner))

    def withdrew(self, fact: Fact) -> bool:
        """Return whether the fact was erased or its share withdrawn.

        A shared copy that has no record could never be withdrawn, so it counts as withdrawn.
        """
        unshared = fact.is_shared_copy and fact.uid not in self._shared
        return unshared or find_erasure(self.registry, "fact", fact.uid) is not None

    @cached_property
    def _shared(self) -> set[str]:
        return {share.id for shares in self.registry.records(SHARES) for share in shares}

    def _logged(self, kind: str, scope: Scope) -> bool:
        entry = find_erasure(self.registry, kind, self.keys.name(scope))
        return entry is not None and mark(entry) not in self.known


def replay(runtime: Runtime, store: Store, since: Since, unlogged: Collection[str] = ()) -> int:
    """Apply the logged erasures to a store, and return how many facts were erased.

    `unlogged` are the uids that a live store has erased and not logged yet.
    """
    before = store.count(closed=True)
    for person in filter(since.erased, list(store.records(MEMBERS))):
        erase_author(store, person, runtime.day(), heirs_in(store, person))
    erase(runtime, store, (fact for fact in store.facts(closed=True) if fact.uid in unlogged or since.withdrew(fact)))
    return before - store.count(closed=True)


def erase_logged(runtime: Runtime, store: Store) -> None:
    """Erase the facts that the log names, wherever they came from."""
    with runtime.registry.read() as registry:
        logged = [fact for fact in store.facts(closed=True) if find_erasure(registry, "fact", fact.uid)]
    erase(runtime, store, logged)


def erase(runtime: Runtime, store: Store, facts: Iterable[Fact]) -> None:
    """Erase exactly these facts, each with a tombstone unless it merely expired or was unshared."""
    ids = {fact.id for fact in facts}
    for fact in store.get_many(ids):
        if survivors := set(fact.merged_from) - ids:
            store.put(*(history.unmerge(copy, store.now) for copy in store.get_many(survivors)))
            store.put(replace(fact, merged_from=tuple(copy for copy in fact.merged_from if copy in ids)))
    days = policy_of(store.scope, runtime.settings).retention_days
    without_tombstone = {
        fact.id
        for fact in store.get_many(ids)
        if fact.is_shared_copy or (days and fact.updated_at < store.now - days * DAY)
    }
    forgotten = store.erase(store.get_many(ids - without_tombstone))
    mentions = Mentions(version.text for fact in forgotten for version in fact.versions)
    for message in store.records(JOURNAL) if forgotten else ():
        if mentions.are_in(message.text, message.by.author_name, loosely=True):
            store.records(JOURNAL).delete(message.key)
    store.erase(store.get_many(without_tombstone), add_tombstone=False)
