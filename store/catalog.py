"""The stores of one home, and the only way to open one."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from ..scopes.caller import Audience
from ..scopes.errors import AccessError, StoreError
from ..scopes.forks import delaying_forks
from ..scopes.keys import Keys, KeySource, Secrets, derive
from ..scopes.scope import Grant, Scope
from . import blanks, kept_tombstones
from .backends.backend import REGISTRY, Backend, LockName, Marker, MarkerName, Usage
from .backends.choice import open_backend
from .backends.cluster import Cluster, Credentials, Node
from .backends.errors import Missing
from .indexes.cache import IndexCache
from .indexes.vectors import VECTORS
from .journal import JOURNAL
from .keyring import Keyring
from .maintenance import Maintenance
from .membership import record_members
from .names import title_of
from .reader import add_retrievals
from .records import RecordStore
from .registry import Registry
from .sealer import Sealer
from .snapshots import Snapshot
from .state import read_state
from .store import Store
from .tokens import TokenTable
from .transaction import Transaction, reading, writing

__all__ = ["Catalog", "Cluster", "Marker", "Node", "StoreSummary", "Usage", "open_catalog"]

T = TypeVar("T")
_WHAT = "This memory store"
_COUNTING_WAIT = 0.05
_COUNTS_A_WRITE = 32  # so that a write after many quiet turns is not slow
_MOST_COUNTS = 4096  # past this, the counters cost more to rewrite than a commit does


@dataclass(frozen=True)
class StoreSummary:
    """What can be learnt of a store without a Grant: its scope and its counts."""

    name: str
    scope: Scope
    audience: Audience | None
    facts: int
    new: int
    has_journal: bool
    untidy: bool  # has expired records, or a rewrite to finish
    unsettled: bool
    has_vectors: bool
    title: str | None = field(default=None, repr=False)  # read only when asked for, which the night never does
    needs_reseal: bool = False


class Catalog:
    """Finds, counts and opens the stores of one home.

    Locks are taken in one order: operations, promotion, one store for writing, then the registry. A write
    never waits for the registry.
    """

    def __init__(self, backend: Backend, source: KeySource, cache: IndexCache, clock: Callable[[], float]) -> None:
        self.registry = Registry(backend, source, clock)
        self.keyring = Keyring(source, backend)
        self.maintenance = Maintenance(source, backend)
        self.tokens = TokenTable(backend, source)
        self._backend = backend
        self._source = source
        self._cache = cache
        self.clock = clock

    @property
    def cluster(self) -> Cluster | None:
        """Return the nodes that share these stores on a server, or None if they are one machine's files."""
        return self._backend.cluster

    def has_data(self) -> bool:
        """Return whether anything was ever stored in this home. Raises a StoreError if its key is unusable."""
        return self._source.load() is not None

    def names(self) -> list[str]:
        """Return the opaque names of all scopes' stores, in order."""
        return self._backend.names()

    def name(self, scope: Scope) -> str | None:
        """Return the opaque name of the scope's store, if there is one."""
        keys = self._source.load()
        return name if keys and self._backend.exists(name := keys.name(scope)) else None

    def name_of(self, scope: Scope) -> str:
        """Return the scope's opaque name, whether or not it has a store. Makes the key if there is none."""
        return self._source.ensure().name(scope)

    def exists(self, scope: Scope) -> bool:
        """Return whether the scope has a store."""
        return self.name(scope) is not None

    def existing(self, scopes: Iterable[Scope]) -> list[Scope]:
        """Return those of the scopes that have a store."""
        keys = self._source.load()
        names = {scope: keys.name(scope) for scope in scopes} if keys else {}
        found = self._backend.existing(names.values()) if names else set()
        return [scope for scope, name in names.items() if name in found]

    def reading_ahead(self) -> AbstractContextManager[None]:
        """Let the block's `existing` and its first `read` share a server's transaction."""
        return self._backend.reading_ahead()

    def location(self, name: str) -> str:
        """Return where the operator finds a store. Never show it in a chat."""
        return self._backend.location(name)

    def usage(self, name: str) -> Usage:
        """Return a store's size and when it last changed, even if it is damaged."""
        return self._backend.usage(name)

    def usages(self, names: Collection[str]) -> dict[str, Usage]:
        """Return the `usage` of each of these stores."""
        return self._backend.usages(names)

    def set_aside(self, name: str) -> list[Path]:
        """Return the damaged files of this store that `doctor --fix` took out of service."""
        return files.kept(name) if (files := self._backend.files) else []

    def lock(self, name: LockName, timeout: float = 30) -> AbstractContextManager[None]:
        """Hold a lock against all other users of these stores, or raise `busy`. Not re-entrant."""
        return self._backend.lock(name, timeout)

    def marker(self, name: MarkerName) -> Marker:
        """Return the marker that records that a job has begun."""
        return self._backend.marker(name)

    @contextmanager
    def read(self, grant: Grant, wait: float | None = None) -> Iterator[Store]:
        """Open a store that cannot be written. A scope that has none reads as empty."""
        keys = self._source.load()
        name = keys.name(grant.scope) if keys else ""
        with ExitStack() as stack:
            if not (transaction := keys and _if_present(stack, reading(self._backend, name, keys, _WHAT, wait))):
                yield stack.enter_context(self._blank(grant))
                return
            store = self._store(transaction, grant.scope, name)
            if not (store.needs_reindex and store.count()):
                yield store
                return
        with self.write(Grant(grant.scope, write=True), create=False) as store:
            yield store

    @contextmanager
    def snapshot(self, grant: Grant, wait: float | None = None) -> Iterator[Store]:
        """Open a copy of a store in memory, for a long read that must not hold up its writers."""
        with self.read(grant, wait) as store:
            snapshot = Snapshot(store)
        with delaying_forks(), snapshot.opened() as copy:
            yield copy

    @contextmanager
    def write(self, grant: Grant, *, create: bool = True, wait: float | None = None) -> Iterator[Store]:
        """Open a store for one transaction. Without `create`, a scope that has none gets one that is thrown away."""
        if not grant.write:
            raise AccessError("read_only", "This memory is read-only here.")
        keys = self._source.ensure() if create else self._source.load()
        name = keys.name(grant.scope) if keys else ""
        with ExitStack() as stack:
            if not (transaction := keys and _if_present(stack, writing(self._backend, name, keys, _WHAT, wait))):
                if not create:
                    yield stack.enter_context(self._blank(grant))
                    return
                self.registry.prepare()
                blanks.create(self._backend, name, self._source, grant.scope.encode(), _WHAT)
                transaction = stack.enter_context(writing(self._backend, name, self._source.ensure(), _WHAT, wait))
            store = self._store(transaction, grant.scope, name)
            if grant.audience and store.state.audience != "direct":
                store.set_state(audience=grant.audience)
            if grant.scope.person and not store.state.analyser:  # the first write to a person's store
                kept_tombstones.inherit(self.registry, store)
            if store.needs_reindex:
                store.rebuild_index()
            store.drop_expired()
            yield store
            record_members(store, self.registry, store.people)
            store.finish()
            # A write that changes nothing stays free of syncs.
            due = transaction.rows.changed or len(store.counters) > _MOST_COUNTS
            counts = store.counters.take(_COUNTS_A_WRITE if due else 0)
            if store.counters.save():  # first, so that a failure loses counts and never doubles them
                add_retrievals(transaction, counts)

    def count(self, grant: Grant, change: Callable[[Store], object]) -> None:
        """Let `change` change a store's counters, and nothing else. It syncs nothing, and never creates a store.

        Counters are not worth queueing for, so a store that stays busy for a moment raises.
        """
        if not grant.write:
            raise AccessError("read_only", "This memory is read-only here.")
        keys = self._source.load()
        if keys is None:
            return
        name = keys.name(grant.scope)
        with delaying_forks(), ExitStack() as stack:
            if not (rows := _if_present(stack, self._backend.hold(name, _WHAT, _COUNTING_WAIT))):
                return
            store = self._store(Transaction(rows, Sealer.unlock(rows.meta, keys, _WHAT)), grant.scope, name)
            change(store)
            store.counters.save()
        if len(store.counters) > _MOST_COUNTS:
            with self.write(grant, create=False, wait=_COUNTING_WAIT):
                pass

    def summary(self, name: str, since: float = 0, *, titled: bool = False) -> StoreSummary:
        """Count a store without opening any fact, or any record but with `titled` its title.

        Facts are new from `since` on.
        """
        return self._summary(name, since, self._source.ensure(), titled)

    def summaries(
        self,
        names: Iterable[str] | None = None,
        *,
        since: float = 0,
        titled: bool = False,
        on_error: Callable[[str, Any], object] | None = None,
        errors: type[Exception] = StoreError,
    ) -> Iterator[StoreSummary]:
        """Count these stores or all, one at a time, and skip each that raises one of `errors`.

        `on_error` gets its name and its error. A key that is unusable raises, since that affects every store.
        """
        keys = self._source.load()
        for name in self.names() if names is None else names:
            try:
                summary = self._summary(name, since, keys or self._source.ensure(), titled)
            except errors as error:
                if on_error:
                    on_error(name, error)
            else:
                yield summary

    def overdue(self, name: str, idle_since: float, journal_end: float) -> tuple[bool, bool]:
        """Return whether a fact was last updated before `idle_since`, and if a message expires before `journal_end`."""
        with reading(self._backend, name, self._source.ensure(), _WHAT) as transaction:
            idle = transaction.rows.scan_facts(-1, 1, closed=True, idle_since=idle_since)
            return bool(idle), transaction.rows.has_expiring(JOURNAL.name, journal_end)

    def shorten_journal(self, name: str, journal_end: float) -> None:
        """Erase the messages that would expire before that time, without opening any."""
        with self._maintain(name) as records:
            records.rows.delete_records(JOURNAL.name, expiring_before=journal_end)
            records.scrub()

    def tidy(self, name: str, *, drop_journal: bool = False, drop_vectors: bool = False) -> None:
        """Delete expired records and finish a pending rewrite, without opening any record."""
        with self._maintain(name) as records:
            records.drop_expired()
            if drop_journal and records.records(JOURNAL).clear():
                records.scrub()
            if drop_vectors and records.records(VECTORS).clear():
                records.scrub()

    def recover(self) -> None:
        """Roll back writes that a crash interrupted, since a hot journal makes Hermes's backup skip the file."""
        crashed = files.hot_journals().keys() - {REGISTRY} if (files := self._backend.files) else ()
        if crashed:
            list(self.summaries(crashed))  # opening a store does it; its own callers and doctor report a failure

    def unlink(self, store: Store) -> None:
        """Delete a store that is open for writing and unchanged. Waiting writers get an error."""
        self._backend.drop(store.name)
        self._cache.drop(store.name)

    def _summary(self, name: str, since: float, keys: Keys, titled: bool) -> StoreSummary:
        with reading(self._backend, name, keys, _WHAT, counting=True) as transaction:
            scope, meta = _identify(transaction, keys, name), transaction.rows.meta
            tally = transaction.rows.tally(int(since), self.clock(), (JOURNAL.name, VECTORS.name))
            audience = read_state(meta, transaction.sealer).audience
            title = title_of(RecordStore(transaction, self.clock())) if titled else None
            flagged = transaction.needs_reseal(self.clock())
        journal, vectors = JOURNAL.name in tally.kinds, VECTORS.name in tally.kinds
        untidy, unsettled = tally.has_expired or "scrub" in meta, "unsettled" in meta
        return StoreSummary(
            name, scope, audience, tally.facts, tally.new, journal, untidy, unsettled, vectors, title, flagged
        )

    @contextmanager
    def _maintain(self, name: str) -> Iterator[RecordStore]:
        keys = self._source.ensure()
        with writing(self._backend, name, keys, _WHAT) as transaction:
            _identify(transaction, keys, name)
            yield RecordStore(transaction, self.clock())

    def _store(self, transaction: Transaction, scope: Scope, name: str) -> Store:
        if transaction.identity != scope.encode():
            raise _misplaced_error()
        return Store(transaction, self.clock(), scope, name, self._cache)

    @contextmanager
    def _blank(self, grant: Grant) -> Iterator[Store]:
        with blanks.blank(grant.scope.encode(), _WHAT) as transaction:
            yield Store(transaction, self.clock(), grant.scope, "", IndexCache())


def open_catalog(
    folder: Path,
    key_file: Path | None,
    secrets: Secrets,
    cache: IndexCache,
    clock: Callable[[], float] | None,
    url: str | None = None,
    settings: str = "",
) -> Catalog:
    """Return the catalog of a data folder, or with `url` of a database. This touches neither.

    Without a `clock`, it uses the storage's. `settings` is a text that all nodes of a database must have in common.
    """
    backend = open_backend(folder, url, lambda naming: _credentials(source, naming, settings))
    source: KeySource = KeySource(
        folder, backend, key_file, secrets, lambda keys: Keyring(source, backend).catch_up(keys)
    )
    return Catalog(backend, source, cache, clock or (backend.cluster.now if backend.cluster else time.time))


def _credentials(source: KeySource, naming: bytes | None, settings: str) -> Credentials:
    try:
        keys = Keys(source.masters())
    except (StoreError, OSError):  # loading the keys reports it
        return Credentials()
    if not (secret := naming and keys.unwrap(naming)):
        return Credentials(keys.fingerprints)
    own, of_settings = (derive(secret, purpose)[:8].hex() for purpose in ("fingerprint", f"settings {settings}"))
    return Credentials(keys.fingerprints, own, own + of_settings, source.can_save)


def _if_present(stack: ExitStack, opening: AbstractContextManager[T]) -> T | None:
    try:
        return stack.enter_context(opening)
    except Missing:
        return None


def _identify(transaction: Transaction, keys: Keys, name: str) -> Scope:
    identity = transaction.identity
    if not identity.startswith(b"[") or keys.name(scope := Scope.decode(identity)) != name:
        raise _misplaced_error()
    return scope


def _misplaced_error() -> StoreError:
    return StoreError(
        "misplaced",
        f"{_WHAT}'s file was swapped or renamed, and is refused. The operator can run `bulkhead doctor`.",
    )
