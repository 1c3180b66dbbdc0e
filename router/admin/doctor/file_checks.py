"""`doctor`'s look at each sealed file, row by row, and at whether the registry agrees with it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ....promotion.publish import recovery
from ....scopes.caller import Person
from ....scopes.errors import StoreError
from ....scopes.keys import Keys
from ....scopes.scope import Grant, Scope
from ....scopes.selector import format_selector
from ....store import backlog
from ....store.membership import MEMBERS, PRESENCE
from ....store.registry import ERASURES, LOST, REGISTRY
from ....store.standby import serial_in
from ....store.store import Store
from ...capture import queue
from ...core import erasure_replay
from ...core.propagation import propagate
from ...core.runtime import Runtime
from .. import registry_rebuild, repair
from ..inventory import LABEL
from ..lock import operations_lock
from .findings import Finding, warning

_REMEDIES = {
    "wrong_key": "give it its key; if that is lost, move the file out of the data folder and bulkhead restore FILE",
    "newer_format": "upgrade Bulkhead",
    "busy": "try again, or stop the process that holds it",
}


def examine(runtime: Runtime, keys: Keys) -> list[Finding]:
    """Check each store row by row, and return what is wrong with any or is missing."""
    scan = _Scan(runtime, keys)
    names = runtime.track("Checking files", runtime.catalog.maintenance.names())
    found = [finding for name in names for finding in scan.file(name)]
    return [*found, *scan.absent(), *scan.registry()]


class _Scan:
    """The registry comes first. While it cannot be read, no store is compared with it."""

    def __init__(self, runtime: Runtime, keys: Keys) -> None:
        self.runtime, self.keys = runtime, keys
        self.known = repair.known_scopes(runtime)
        self.is_lost = runtime.registry.is_lost()
        self.registry_is_intact = True
        self.erased: set[str] = set()
        self.presence: dict[Person, set[Scope]] = {}

    @property
    def registry_works(self) -> bool:
        return self.registry_is_intact and not self.is_lost

    def file(self, name: str) -> Iterator[Finding]:
        maintenance, now = self.runtime.catalog.maintenance, self.runtime.now
        try:
            with maintenance.checked(name, self.keys) as copy:
                records = copy.as_records(now)
                if records.scrub_pending:
                    message = f"{self._title(name)} still has to be rewritten after an erasure."
                    yield Finding("scrub", message, fix=partial(maintenance.finish_scrub, name, self.keys))
                if scope := copy.scope:
                    yield from self._store(copy.as_store(now, scope, name))
                else:
                    self.erased = {entry.subject for entry in records.records(ERASURES)}
        except StoreError as error:
            self.registry_is_intact &= name != REGISTRY
            if maintenance.exists(name):
                yield self._fault(name, error)

    def absent(self) -> Iterator[Finding]:
        runtime, files = self.runtime, self.runtime.catalog.maintenance.files
        for path, name in files.all_kept().items() if files else ():
            message = f"{path} was set aside. It may hold what has been forgotten since."
            with suppress(StoreError):
                if count := recovery.count_unsupported(runtime.promotion, name):
                    message += f" {count} promoted entries rest on it, and their chat cannot retract them."
            yield warning("set_aside", message, "bulkhead restore FILE if you have a backup; then delete the file")
        for name in self.known.keys() - {*runtime.catalog.names(), *self.erased}:
            if not runtime.catalog.set_aside(name):
                remedy = f"bulkhead restore FILE, or bulkhead scopes destroy {name[:LABEL]}"
                yield Finding("missing", f"{self._title(name)} is gone.", remedy)

    def registry(self) -> Iterator[Finding]:
        """This comes last, so that the stores from which it is rebuilt are mended first."""
        registry = self.runtime.registry
        if self.is_lost and self.registry_is_intact:
            message = "The registry is missing or out of date, so forgets, erasures and promotion cannot be completed."
            yield Finding(LOST, message, fix=self._alone(registry_rebuild.rebuild))
        elif self.registry_works and registry.standby.is_kept and not self._has_standby():
            yield warning("standby", "The registry has no usable standby copy.", fix=registry.renew_standby)

    def _has_standby(self) -> bool:
        with suppress(StoreError), self.runtime.registry.read() as registry:
            if not serial_in(registry).number:  # it holds nothing that matters yet
                return True
        return self.runtime.registry.standby.verified(self.keys, self.runtime.now) is not None

    def _title(self, name: str) -> str:
        if name == REGISTRY:
            return "The registry"
        scope = self.known.get(name)
        return f"Store {name[:LABEL]}" + (f" ({format_selector(scope)})" if scope else "")

    def _fault(self, name: str, error: StoreError) -> Finding:
        catalog, title = self.runtime.catalog, self._title(name)
        if error.code == "damaged":
            fix = self._alone(partial(repair.salvage, even_if_lost=False), name, self.known.get(name))
            return Finding("damaged", f"{title} is damaged.", fix=fix)
        if error.code == "misplaced":
            return Finding("misplaced", f"{title} was swapped or renamed.", fix=self._alone(repair.put_back, name))
        older = Keys((*self.keys.masters, *catalog.keyring.retired()), self.keys.naming)
        if error.code == "wrong_key" and catalog.maintenance.fault_of(name, older) is None:
            fix = self._alone(lambda runtime: catalog.maintenance.rewrap(name, older, runtime.now))
            return Finding("wrong_key", f"{title} is sealed with an earlier master key.", fix=fix)
        if error.code == "wrong_key" and name == REGISTRY:  # naming.key has shown that the master key is right
            return Finding("wrong_key", f"{title}'s own key is damaged.", fix=self._alone(repair.give_up_registry))
        return Finding(error.code, f"{title}: {error}", _REMEDIES.get(error.code, "check its permissions and disk"))

    def _store(self, store: Store) -> Iterator[Finding]:
        runtime, scope = self.runtime, store.scope
        title = f"Store {store.name[:LABEL]} ({format_selector(scope)})"
        if count := queue.set_aside(store):
            yield Finding("capture", f"{title}: capture gave up on {count} message(s).", "bulkhead capture --retry")
        if not self.registry_works:
            return
        waits = store.name in runtime.registry.backlog()
        if not (waits or all(self._is_enrolled(person, scope) for person in store.records(MEMBERS))):
            message = f"{title} has authors that the registry does not list, so erasing them would miss it."
            yield Finding("presence", message, fix=partial(backlog.enrol, runtime.catalog, scope))
        facts = list(store.facts(closed=True))
        if any(fact.uid in self.erased for fact in facts):
            message = f"{title} holds facts that were forgotten, as an older copy of its file would."
            yield Finding("forgotten", message, fix=partial(_forget_again, runtime, scope))
        if (shared := {fact.uid for fact in facts if fact.is_shared_copy}) and shared - repair.recorded_copies(runtime):
            message = f"{title} holds shared copies that their owners could not withdraw."
            yield Finding("shares", message, fix=self._alone(repair.reattach_copies, scope))
        if store.unsettled:
            message = f"{title} has a change or an erasure that has not reached its copies yet."
            yield Finding("unsettled", message, fix=lambda: " ".join(propagate(runtime, scope).problems))

    def _is_enrolled(self, person: Person, scope: Scope) -> bool:
        if scope not in self.presence.get(person, ()):
            with self.runtime.registry.read() as registry:
                self.presence[person] = set(registry.records(PRESENCE).owned_by(person))
        return scope in self.presence[person]

    def _alone(self, repairing: Callable[..., object], *arguments: object) -> Callable[[], object]:
        def fix() -> object:
            with operations_lock(self.runtime):
                return repairing(self.runtime, *arguments)

        return fix


def _forget_again(runtime: Runtime, scope: Scope) -> None:
    with runtime.catalog.write(Grant(scope, write=True), create=False) as store:
        erasure_replay.erase_logged(runtime, store)
    propagate(runtime, scope)
