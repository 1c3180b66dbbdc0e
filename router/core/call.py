"""One caller's rights for the length of one call. Operations are plain functions that take a Call."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field

from ...scopes.caller import Caller
from ...scopes.errors import AccessError, InputError, StoreError
from ...scopes.resolve import Access, policy_of
from ...scopes.scope import Grant, Scope
from ...store import names
from ...store.registry import NO_WAIT, PATIENCE
from ...store.store import Store
from ..config.settings import Settings
from . import audit, limits
from .actor import Actor
from .propagation import Propagation, propagate
from .runtime import Runtime
from .turn import Turn

_SECONDARY_WAIT = 0.5


@dataclass
class _Progress:
    """Shared by the copies of a Call, so that they join one transaction."""

    store: Store | None = None
    propagated: Propagation = field(default_factory=Propagation)
    unreadable: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Call:
    """The context of one call: the runtime, the caller, their rights and the current turn."""

    runtime: Runtime
    caller: Caller
    access: Access
    actor: Actor
    via: str  # the label that versions and the audit record; it decides nothing
    turn: Turn | None = None
    progress: _Progress = field(default_factory=_Progress)

    def __post_init__(self) -> None:
        self.progress.unreadable += self.access.unknown

    @classmethod
    def of_operator(cls, runtime: Runtime, scope: Scope, via: str = "operator") -> "Call":
        """Return a call with the operator's full rights to one store, for commands."""
        policy = policy_of(scope, runtime.settings)
        access = Access(Grant(scope, write=True), policy=policy, is_owner=True, exempt=True)
        return cls(runtime, Caller(platform="cli"), access, Actor.of(via), via)

    @property
    def settings(self) -> Settings:
        """Return the settings that apply to this call."""
        return self.runtime.settings

    @property
    def words(self) -> str | None:
        """Return this turn's own words, if they are a person's."""
        spoken = self.caller.context == "primary" and not self.caller.author_is_bot
        return self.turn.words if self.turn and spoken else None

    @property
    def brings_names(self) -> bool:
        """Return whether the caller is fresh from the host. One from a stored message or job may have old names."""
        return self.caller.context == "primary" and self.actor in {Actor.MODEL, Actor.APPLICATION}

    @contextmanager
    def reading(self, grant: Grant | None = None) -> Iterator[Store]:
        """Open a store for reading, the home store by default. Inside a write to it, reuse that transaction."""
        grant = grant or self.access.home
        if self.progress.store and self.progress.store.scope == grant.scope:
            yield self.progress.store
        else:
            with self.runtime.catalog.read(grant, _SECONDARY_WAIT if grant.label else None) as store:
                yield store

    @contextmanager
    def readable(self) -> Iterator[list[tuple[Grant, Store]]]:
        """Open the home store, then the other readable ones.

        A broken secondary store is skipped and noted in `progress`.
        """
        with ExitStack() as stack:
            stores = [(self.access.home, stack.enter_context(self.reading()))]
            for grant in self.access.reads:
                with self.tolerating(grant):
                    store = stack.enter_context(self.reading(grant))
                    store.index()
                    stores.append((grant, store))
            yield stores

    @contextmanager
    def snapshots(self) -> Iterator[list[tuple[Grant, Store]]]:
        """Like `readable`, but open copies in memory, so that going through whole stores holds up no writer."""
        with ExitStack() as stack:
            stores = []
            for grant in (self.access.home, *self.access.reads):
                with self.tolerating(grant):
                    store = stack.enter_context(self.snapshot(grant))
                    store.index()
                    stores.append((grant, store))
            yield stores

    def snapshot(self, grant: Grant | None = None) -> AbstractContextManager[Store]:
        """Open a copy in memory of a store's committed state, the home store's by default."""
        grant = grant or self.access.home
        return self.runtime.catalog.snapshot(grant, _SECONDARY_WAIT if grant.label else None)

    @contextmanager
    def tolerating(self, grant: Grant) -> Iterator[None]:
        """Suppress a StoreError from a secondary store and note it in `progress`.

        The home store's errors are raised.
        """
        try:
            yield
        except StoreError:
            if not grant.label:
                raise
            self.progress.unreadable.append(grant.label)

    @contextmanager
    def writing(
        self, action: str | None = None, *, grant: Grant | None = None, create: bool = True, wait: float | None = None
    ) -> Iterator[Store]:
        """Open a write transaction on the home store, or join the one that is already open.

        An `action` counts against the limits and is audited. After the commit, copies outside the file are updated.
        """
        grant = grant or self.access.home
        if not grant.write:
            raise AccessError("read_only", "Memory is read-only in this context: only the main conversation writes.")
        if store := self.progress.store:
            if store.scope != grant.scope:
                raise InputError("bad_argument", "One call changes one store. Send these edits one at a time.")
            with self._charge_and_audit(store, action):
                yield store
            return
        with self.runtime.catalog.write(grant, create=create, wait=wait) as store:
            self.progress.store, earlier = store, store.unsettled
            try:
                with self._charge_and_audit(store, action):
                    yield store
                if self.brings_names and grant.scope == self.access.home.scope:
                    names.note(store, self.caller)
            finally:
                self.progress.store = None
        if store.unsettled and store.name:
            patience = NO_WAIT if store.unsettled == earlier else PATIENCE  # another call's work is not worth a wait
            self.progress.propagated = propagate(
                self.runtime, grant.scope, scrub_pending=store.scrub_pending, patience=patience
            )

    def charge_removals(self, store: Store, count: int) -> None:
        """Count facts or entities that this action removes for good as forgets. Call it before removing them."""
        if self.actor is not Actor.OPERATOR:
            limits.charge(store, self.settings.limits, self.caller.person, "forget", count)

    @contextmanager
    def _charge_and_audit(self, store: Store, action: str | None) -> Iterator[None]:
        if action and self.actor is not Actor.OPERATOR:
            limits.charge(store, self.settings.limits, self.caller.person, action)
        store.touched.clear()
        yield
        if action:
            audit.note(store, self.caller, self.via, action)
        if self.turn and action in {"add", "change", "correct"}:
            self.turn.wrote.update(store.touched)
