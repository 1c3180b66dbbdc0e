"""Maintenance of whole stores, by name: checking, copying, rewrapping and installing them."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from ..scopes.errors import StoreError
from ..scopes.keys import Keys, KeySource
from ..scopes.scope import Scope
from . import copies
from .backends.backend import REGISTRY, Backend, Usage
from .backends.errors import refusal
from .backends.files import DamagedStore, Files
from .backends.migration_record import Stage, progress_of
from .backends.sqlite import images
from .backends.sqlite.salvage import DamagedSqliteStore
from .copies import WHAT, Copy
from .fact import Fact
from .reader import add_retrievals
from .sealer import Sealer
from .transaction import REGISTRY_IDENTITY, reading, scope_of, writing


class NothingLeft(Exception):
    """Raised when nothing can be salvaged from a damaged store: its key is lost, or its scope is unknown."""


class Maintenance:
    """Maintenance of any store, the registry included.

    Methods take keys, since a repair may need others than the home's.
    """

    def __init__(self, source: KeySource, backend: Backend) -> None:
        self._source = source
        self._backend = backend

    @property
    def files(self) -> Files | None:
        """Return the means to repair files, or None on a back end that has none."""
        return self._backend.files

    @property
    def address(self) -> str:
        """Return where the operator finds the stores, without any password."""
        return self._backend.address

    def unfinished_copy(self) -> str | None:
        """Return where a migration that is under way or was interrupted has a copy of these stores."""
        return self._other_end("copying")

    def proved_copy(self) -> str | None:
        """Return where a migration has put these stores, if it has yet to delete them here."""
        return self._other_end("proved")

    def _other_end(self, stage: Stage) -> str | None:
        progress = progress_of(self._backend)
        return progress.other_end if progress and progress.stage == stage else None

    def check_backend(self) -> None:
        """Raise a StoreError if the back end cannot work here."""
        self._backend.check()

    def names(self) -> list[str]:
        """Return the name of every store, the registry's first."""
        return [*([REGISTRY] if self.exists(REGISTRY) else ()), *self._backend.names()]

    def exists(self, name: str) -> bool:
        """Return whether a store of that name exists, even a damaged one."""
        return self._backend.exists(name)

    def whose(self, name: str, keys: Keys) -> Scope | None:
        """Return the scope that a store says it has, whatever it is called. The registry's is None."""
        with reading(self._backend, name, keys, WHAT) as live:
            return live.scope

    @contextmanager
    def checked(self, name: str, keys: Keys) -> Iterator[Copy]:
        """Copy one committed state, and check each row and the name. Writers wait only for the copying."""
        with reading(self._backend, name, keys, WHAT) as live:
            image = live.rows.export()
            counts = live.counters.take(len(live.counters))
        with copies.opened(image, keys) as copy:
            if name != rightful_name(copy.scope, keys):
                raise refusal(WHAT, "misplaced", "was swapped or renamed")
            add_retrievals(copy, counts)
            yield copy

    def fault_of(self, name: str, keys: Keys) -> StoreError | None:
        """Check every row of a store, and return the error found, or None."""
        try:
            with self.checked(name, keys):
                return None
        except StoreError as error:
            return error

    def rewrap(self, name: str, keys: Keys, now: float, *, reseal: bool = False) -> None:
        """Bring a store under the present master key, unless it is already. One that needs it is resealed.

        The flag is read under the write lock, so no erasure can come between it and the wrapping. `reseal` stands
        in for the flag.
        """
        with writing(self._backend, name, keys, WHAT) as live:
            if live.is_wrapped_with(keys):
                return
            # The registry's rows come and go with every chat. A store under a retired key is back from the past, and
            # does not know what has been erased under its sealing key since.
            retired = Keys(self._source.masters()).unwrap(live.rows.meta["key"]) is None
            if reseal or live.needs_reseal(now) or name == REGISTRY or retired:
                live.reseal(keys)
            else:
                live.rewrap(keys)

    def finish_scrub(self, name: str, keys: Keys) -> None:
        """Do the rewrite that an erasure has left undone."""
        with writing(self._backend, name, keys, WHAT):
            pass  # every commit does it

    def image_of(self, copy: Copy) -> bytes:
        """Return a copy's bytes as a live store's: resealed, since its sealing key may open what was erased later."""
        copy.reseal(self._source.ensure())
        return copy.image()

    def install(self, name: str, copy: Copy) -> bool:
        """Make a copy a live store, or return False if that exists. For a holder of the operations lock."""
        return self._backend.install(name, self.image_of(copy))

    def clear_journal(self, name: str) -> None:
        """Get rid of the journal that a crash left. If its store exists, any write does that."""
        if self.files and not self.files.drop_orphan_journal(name):
            with writing(self._backend, name, self._source.ensure(), WHAT) as live:
                live.raise_flag("scrub")

    @contextmanager
    def salvaged(
        self, name: str, keys: Keys, scope: Scope | None, untied: Collection[str]
    ) -> Iterator[tuple[Copy, list[Fact]]]:
        """Yield an intact copy of a damaged store's records, and its readable facts. Raises NothingLeft.

        `scope` says whose it is if it cannot tell any more. `untied` are the record types that need no ties.
        """
        try:
            with self._wreck(name) as wreck:
                sealer = Sealer.unlock(wreck.meta, keys, WHAT)
                with suppress(StoreError):
                    scope = scope_of(sealer.unseal("identity", wreck.meta.get("identity", b"")))
        except StoreError as error:
            raise NothingLeft if error.code == "damaged" else error from None
        if name != rightful_name(scope, keys):
            raise NothingLeft
        identity = scope.encode() if scope else REGISTRY_IDENTITY
        with self._wreck(name) as wreck, copies.salvaged(wreck, keys, identity, untied) as saved:
            yield saved

    @contextmanager
    def repairing(self, name: str, now: float) -> Iterator[Callable[[bytes | None], Path | None]]:
        """Yield the function that takes a damaged store out of service, and puts any image in its place.

        No write that is made during the block is lost. A file is kept, and the function returns its path. A server's
        rows are deleted: a copy on one machine would be out of every forget's sight.
        """
        if self.files:
            with self.files.frozen(name):
                yield partial(self.files.set_aside, name, now)
        else:  # reading a store that this thread has locked would take a second connection
            yield partial(self._replace_unchanged, name, self._backend.usage(name))

    def _replace_unchanged(self, name: str, before: Usage, successor: bytes | None) -> None:
        with ExitStack() as stack:
            try:
                stack.enter_context(self._backend.open(name, WHAT, write=True))
            except StoreError as error:
                if error.code != "damaged":  # one that is too damaged to open cannot be written either
                    raise
            if self._backend.usage(name) != before:
                raise refusal("The store", "busy", "changed while it was being repaired. Try again")
            self._backend.drop(name)
            if successor:
                self._backend.install(name, successor)

    @contextmanager
    def _wreck(self, name: str) -> Iterator[DamagedStore]:
        if self.files:
            with self.files.wreck(name, WHAT) as wreck:
                yield wreck
            return
        with self._backend.open(name, WHAT, write=False) as rows:
            content = rows.export()
        with images.opened(content, WHAT) as image:
            yield DamagedSqliteStore(image)


def rightful_name(scope: Scope | None, keys: Keys) -> str:
    """Return the name that a scope's store has, or for None the registry's."""
    return keys.name(scope) if scope else REGISTRY
