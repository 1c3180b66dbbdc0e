"""The folder of scope files, and the only code that opens one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..scopes.caller import Audience
from ..scopes.errors import AccessError, StoreError
from ..scopes.files import os_errors_as_store_errors, sync_folder
from ..scopes.keys import Keys, KeySource
from ..scopes.scope import Grant, Scope
from . import kept_tombstones
from .backends.sqlite import database as files
from .backends.sqlite.database import Database
from .indexes.cache import IndexCache
from .indexes.vectors import VECTORS
from .journal import JOURNAL
from .membership import record_members
from .records import RecordStore
from .registry import Registry
from .store import Store, read_state

_WHAT = "This memory store"


@dataclass(frozen=True)
class StoreSummary:
    """All that can be learnt of a store without a Grant: whose it is, and counts."""

    name: str
    scope: Scope
    audience: Audience | None
    facts: int
    new: int
    has_journal: bool
    untidy: bool  # has expired records, or a rewrite to finish
    unsettled: bool
    has_vectors: bool


class Catalog:
    """Locks are taken in one order: the promotion lock, then one store for writing, then the registry."""

    def __init__(self, source: KeySource, cache: IndexCache, clock: Callable[[], float]) -> None:
        self.source = source
        self.folder = source.folder / "scopes"
        self.registry = Registry(source, clock)
        self._cache = cache
        self._clock = clock

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.db"

    def set_aside(self, name: str) -> list[Path]:
        """Damaged files of this store that `doctor --fix` moved to `damaged/NAME.TIME.damaged`."""
        return sorted((self.source.folder / "damaged").glob(f"{name}.*"))

    def name(self, scope: Scope) -> str | None:
        """The opaque name of the scope's file, if there is one."""
        keys = self.source.load()
        with os_errors_as_store_errors("the data folder"):
            return name if keys and self.path(name := keys.name(scope)).exists() else None

    def existing(self, scopes: Iterable[Scope]) -> list[Scope]:
        keys = self.source.load()
        return [scope for scope in scopes if self._exists(keys.name(scope))] if keys else []

    def name_of(self, scope: Scope) -> str:
        """The scope's opaque name, whether or not it has a store. Makes the key if there is none."""
        return self.source.ensure().name(scope)

    def exists(self, scope: Scope) -> bool:
        """Whether the scope has a store."""
        return self.name(scope) is not None

    def has_data(self) -> bool:
        """Whether anything was ever stored in this home. Raises a StoreError if its key is unusable."""
        return self.source.load() is not None

    def names(self) -> list[str]:
        with os_errors_as_store_errors("the data folder"):
            found = self.folder.iterdir() if self.folder.exists() else ()
            return sorted(path.stem for path in found if path.suffix == ".db")

    @contextmanager
    def read(self, grant: Grant, wait: float | None = None) -> Iterator[Store]:
        """A store that cannot be written. A scope with no file reads as empty."""
        keys = self.source.load()
        name = keys.name(grant.scope) if keys else ""
        if keys is None or not self._exists(name):
            with self._blank(grant) as store:
                yield store
            return
        with files.reading(self.path(name), keys, _WHAT, wait) as database:
            store = self._store(database, grant.scope, name)
            if not (store.needs_reindex and store.count()):
                yield store
                return
        with self.write(Grant(grant.scope, write=True), create=False) as store:
            yield store

    @contextmanager
    def write(self, grant: Grant, *, create: bool = True, wait: float | None = None) -> Iterator[Store]:
        """One transaction. Without `create`, a scope with no file gets an empty store that is thrown away."""
        if not grant.write:
            raise AccessError("read_only", "This memory is read-only here.")
        keys = self.source.ensure() if create else self.source.load()
        name = keys.name(grant.scope) if keys else ""
        if keys is None or not self._exists(name):
            if not create:
                with self._blank(grant) as store:
                    yield store
                return
            files.create(self.path(name), self.source, grant.scope.encode(), _WHAT)
            keys = self.source.ensure()
        with files.transaction(self.path(name), keys, _WHAT, write=True, wait=wait) as database:
            store = self._store(database, grant.scope, name)
            if grant.audience and store.state.audience != "direct":
                store.set_state(audience=grant.audience)
            if grant.scope.person and not store.state.analyser:  # the first write to a person's file
                with self.registry.read() as registry:
                    kept_tombstones.inherit(registry, store)
            if store.needs_reindex:
                store.rebuild_index()
            store.drop_expired()
            yield store
            record_members(store, self.registry, database.people)
            store.finish()

    def summary(self, name: str, since: float = 0, keys: Keys | None = None) -> StoreSummary:
        """Count a store without opening any fact or record. Pass `keys` when counting many."""
        keys = keys or self.source.ensure()
        with files.reading(self.path(name), keys, _WHAT, counting=True) as database:
            scope = _identify(database, keys, name)
            [(facts, new, journal, vectors, expired)] = database.rows(
                "SELECT count(*), count(*) FILTER (WHERE created >= ?),"
                " EXISTS (SELECT 1 FROM records WHERE shelf = ?), EXISTS (SELECT 1 FROM records WHERE shelf = ?),"
                " EXISTS (SELECT 1 FROM records WHERE expires <= ?) FROM facts WHERE live = 1",
                (int(since), JOURNAL.name, VECTORS.name, self._clock()),
            )
            untidy, unsettled = bool(expired) or "scrub" in database.meta, "unsettled" in database.meta
            audience = read_state(database).audience
            return StoreSummary(name, scope, audience, facts, new, bool(journal), untidy, unsettled, bool(vectors))

    def tidy(self, name: str, *, drop_journal: bool = False, drop_vectors: bool = False) -> None:
        """Delete expired records and finish a pending rewrite, again without opening any."""
        with self.maintain(name) as database:
            record_store = RecordStore(database, self._clock())
            record_store.drop_expired()
            if drop_journal and record_store.records(JOURNAL).clear():
                record_store.scrub()
            if drop_vectors and record_store.records(VECTORS).clear():
                record_store.scrub()

    @contextmanager
    def maintain(self, name: str) -> Iterator[Database]:
        """The file under its write lock, for work on it as a whole: a check, a copy, a new wrapping."""
        keys = self.source.ensure()
        with files.transaction(self.path(name), keys, _WHAT, write=True) as database:
            _identify(database, keys, name)
            yield database

    def recover(self) -> None:
        """Roll back what a crash left half written: a hot journal makes Hermes's backup skip the file."""
        for journal in self.folder.glob("*.db-journal"):
            try:
                self.summary(journal.name.removesuffix(".db-journal"))
            except StoreError:
                continue  # the store's own callers and doctor report it

    def unlink(self, store: Store) -> None:
        """Delete the file of a store that is open for writing and unchanged. Waiting writers get an error."""
        with os_errors_as_store_errors("the data folder"):
            self.path(store.name).unlink()
            sync_folder(self.folder)
        self._cache.drop(store.name)

    def _exists(self, name: str) -> bool:
        with os_errors_as_store_errors("the data folder"):
            return self.path(name).exists()

    def _store(self, database: Database, scope: Scope, name: str) -> Store:
        if database.identity != scope.encode():
            raise _misplaced()
        return Store(database, self._clock(), scope, name, self._cache)

    @contextmanager
    def _blank(self, grant: Grant) -> Iterator[Store]:
        with files.blank(grant.scope.encode(), _WHAT) as database:
            yield Store(database, self._clock(), grant.scope, "", IndexCache())


def _identify(database: Database, keys: Keys, name: str) -> Scope:
    identity = database.identity
    if not identity.startswith(b"[") or keys.name(scope := Scope.decode(identity)) != name:
        raise _misplaced()
    return scope


def _misplaced() -> StoreError:
    return StoreError(
        "misplaced",
        f"{_WHAT}'s file was swapped or renamed, and is refused. The operator can run `bulkhead doctor`.",
    )
