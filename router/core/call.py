"""One caller's rights for the length of one call. Operations are plain functions that take a Call."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from ...promotion.confirm.verdicts import Evidence
from ...scopes.caller import Caller
from ...scopes.errors import AccessError, InputError, StoreError
from ...scopes.resolve import Access, policy_of
from ...scopes.scope import Grant, Scope
from ...store.claims.vetoes import Veto
from ...store.fact import Fact
from ...store.store import Store
from ..config.settings import Settings
from . import audit, limits
from .propagation import Propagation, propagate
from .runtime import Runtime

Handle = int | str  # 12, "#12", "handbook#12" or a fact_ref

_HANDLE = re.compile(r"(?:(?P<label>[\w.:-]{1,80})?#)?(?P<id>[0-9]{1,18})(?P<proof>_[0-9a-f]{12})?")
_SECONDARY_WAIT = 0.5


@dataclass(frozen=True)
class Turn:
    """What the person said this turn. `words` is None when the host's text could not be trusted to be theirs."""

    id: str
    words: str | None = field(repr=False)
    at: float
    erasures: int  # the home store's count of erasures, and its next id, when the turn began
    next_id: int = 0
    quote: str | None = field(default=None, repr=False)  # the message that this one replies to
    confidential: bool = False  # the person asks for confidence, in these words or just before them
    wrote: set[int] = field(default_factory=set)  # the facts that this turn's words gave, agreed with or held back
    seen: set[str] = field(default_factory=set)  # the refs that were recalled or found
    weighed: dict[object, Evidence | Veto] = field(default_factory=dict)  # so that no report is worked out twice


@dataclass(frozen=True)
class Target:
    """A fact as a caller named it."""

    grant: Grant
    id: int
    ref: str | None


@dataclass
class _Progress:
    """Shared by the copies of a Call, so that they join one transaction."""

    store: Store | None = None
    propagated: Propagation = field(default_factory=Propagation)
    unreadable: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Call:
    runtime: Runtime
    caller: Caller
    access: Access
    via: str  # recorded in each version; see Version.via
    turn: Turn | None = None
    progress: _Progress = field(default_factory=_Progress)

    @classmethod
    def of_operator(cls, runtime: Runtime, scope: Scope, via: str = "operator") -> "Call":
        """The operator's full rights to one store, for commands."""
        policy = policy_of(scope, runtime.settings)
        access = Access(Grant(scope, write=True), policy=policy, is_owner=True, exempt=True)
        return cls(runtime, Caller(platform="cli"), access, via)

    @property
    def settings(self) -> Settings:
        return self.runtime.settings

    @property
    def words(self) -> str | None:
        """This turn's own words, if they are a person's."""
        spoken = self.caller.context == "primary" and not self.caller.author_is_bot
        return self.turn.words if self.turn and spoken else None

    @contextmanager
    def reading(self, grant: Grant | None = None) -> Iterator[Store]:
        grant = grant or self.access.home
        if self.progress.store and self.progress.store.scope == grant.scope:
            yield self.progress.store
        else:
            with self.runtime.catalog.read(grant, _SECONDARY_WAIT if grant.label else None) as store:
                yield store

    @contextmanager
    def readable(self) -> Iterator[list[tuple[Grant, Store]]]:
        """The home store, then the others. One of those that is broken is left out, and noted in `progress`."""
        with ExitStack() as stack:
            stores = [(self.access.home, stack.enter_context(self.reading()))]
            for grant in self.access.reads:
                with self.tolerating(grant):
                    store = stack.enter_context(self.reading(grant))
                    store.index()
                    stores.append((grant, store))
            yield stores

    @contextmanager
    def tolerating(self, grant: Grant) -> Iterator[None]:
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
        """One transaction on the home store; inside another, a part of that one.

        An `action` counts against the limits and is audited. After the commit, copies outside the file follow.
        """
        grant = grant or self.access.home
        if not grant.write:
            raise AccessError("read_only", "Memory is read-only in this context: only the main conversation writes.")
        if store := self.progress.store:
            if store.scope != grant.scope:
                raise InputError("bad_argument", "One call changes one store. Send these edits one at a time.")
            with self._accounted(store, action):
                yield store
            return
        with self.runtime.catalog.write(grant, create=create, wait=wait) as store:
            self.progress.store = store
            try:
                with self._accounted(store, action):
                    yield store
            finally:
                self.progress.store = None
        if store.unsettled and store.name:
            self.progress.propagated = propagate(self.runtime, grant.scope, scrub_pending=store.scrub_pending)

    @contextmanager
    def _accounted(self, store: Store, action: str | None) -> Iterator[None]:
        if action and self.via != "operator":
            limits.charge(store, self.settings.limits, self.caller.person, action)
        store.touched.clear()
        yield
        if action:
            audit.note(store, self.caller, self.via, action)
        if self.turn and action in {"add", "change", "correct"}:
            self.turn.wrote.update(store.touched)

    def locate(self, handle: Handle) -> Target:
        """Which of the caller's own stores a handle points into. It can never name any other."""
        printable = isinstance(handle, str) or (isinstance(handle, int) and abs(handle) < 2**64)
        match = _HANDLE.fullmatch(str(handle).strip()) if printable else None
        if match is None:
            raise InputError(
                "bad_argument", "fact_id should be a number from a recall line or a search, or a fact_ref."
            )
        fact_id, grants = int(match["id"]), (self.access.home, *self.access.reads)
        if not match["proof"]:
            named = [grant for grant in grants if grant.label == (match["label"] or "")]
            if not named:
                raise not_found(fact_id)
            return Target(named[0], fact_id, None)
        ref = f"{fact_id}{match['proof']}"
        for grant in grants:
            with self.tolerating(grant), self.reading(grant) as store:
                fact, tombstone = store.get(fact_id), store.tombstones.of(fact_id)
                refs = [store.ref(fact, v) for v in fact.versions] if fact else tombstone.refs if tombstone else ()
                if ref in refs:
                    return Target(grant, fact_id, ref)
        raise not_found(fact_id)

    def locate_for_edit(self, handle: Handle, *, forgetting: bool = False) -> Target:
        target = self.locate(handle)
        if target.grant.label and not (forgetting and target.grant.write):
            raise AccessError(
                "read_only", f"{target.grant.label}#{target.id} belongs to another store, which is read-only here."
            )
        if self.access.needs_ref and target.ref is None:
            raise InputError(
                "needs_ref", "Ids are ambiguous in this conversation. Search, then pass the fact's fact_ref."
            )
        return target

    def fetch(self, store: Store, target: Target) -> Fact:
        """The fact, provided that a ref still names its latest version."""
        fact = store.get(target.id)
        if fact is None:
            raise not_found(target.id)
        if target.ref and target.ref != store.ref(fact):
            raise InputError(
                "stale_ref", f"Fact {fact.id} has changed since that fact_ref. Search again for the new one."
            )
        return fact

    def may_edit(self, store: Store, fact: Fact) -> bool:
        if self.access.policy.forget_by == "anyone" or self.access.is_owner or store.scope.kind == "person":
            return True
        return self.caller.person is not None and fact.latest.author == self.caller.person

    def ensure_may_edit(self, store: Store, fact: Fact) -> None:
        if not self.may_edit(store, fact):
            raise AccessError("not_author", f"Here only its author or an owner may forget or edit fact {fact.id}.")


def not_found(fact_id: int) -> InputError:
    return InputError(
        "not_found", f"Fact {fact_id} was not found in this chat's memory. Use search or list to find its id."
    )
