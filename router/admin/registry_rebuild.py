"""Rebuilding a lost registry: from its standby copy, and from the stores for whatever that cannot give.

Until `finish`, everybody else still finds it lost, and each step can be repeated.
"""

from collections.abc import Collection
from contextlib import suppress
from copy import copy
from dataclasses import replace

from ...promotion.publish.rediscovery import rediscover
from ...promotion.shared import shared_memory
from ...scopes.errors import StoreError
from ...scopes.scope import Grant, Scope
from ...store import backlog, copies
from ...store.records import RecordStore
from ...store.registry import ERASURES, find_erasure, log_erasure
from ..core import audit
from ..core.opt_outs import OPT_OUTS, record_opt_out
from ..core.propagation import propagate
from ..core.runtime import Runtime
from ..people import erasure
from ..people.links import LINKS
from . import repair

_FROM_THE_COPY = (
    "It was rebuilt from its standby copy and the stores. Audit entries, consent codes and the log of single facts "
    "that were forgotten may be missing since the last nightly run."
)
_FROM_THE_STORES = (
    "It had no usable standby copy, and was rebuilt from the stores. These could not be rebuilt: links between "
    "accounts, the callers of scheduled jobs, rejections, unfinished erasures and moves, the log of erasures, the "
    "tombstones of erased people's own stores, and opt-outs that no store repeats, such as those from before "
    "format 2. Ask people to opt out again."
)
_ENTRIES_LOST = (
    " The promoted entries were lost with it. `bulkhead promotions list` shows their facts as deleted, since you may "
    "have retracted some, and `promotions reject --undo` lets one be published again."
)


def rebuild(runtime: Runtime) -> str:
    """Rebuild the registry if it is lost, and return a message on the outcome. For a holder of the operations lock."""
    return finish(runtime, from_copy=begin(runtime)) if runtime.registry.is_lost() else ""


def with_lost_registry(runtime: Runtime) -> Runtime:
    """Return a runtime that opens the registry although it is lost."""
    catalog = copy(runtime.catalog)
    catalog.registry = runtime.registry.rebuilding()
    return replace(runtime, catalog=catalog)


def begin(runtime: Runtime) -> bool:
    """Put the standby copy in the registry's place, and return whether there was one."""
    registry, keys = runtime.registry.rebuilding(), runtime.catalog.keyring.ensure()
    registry.standby.mark_lost()
    if (image := registry.standby.verified(keys, runtime.now)) is None:
        return False
    with copies.opened(image, keys) as standby:
        with suppress(StoreError), registry.read() as remains:
            add_erasures(standby.as_records(runtime.now), remains)
        registry.replace_with(standby.image(keys))
    return True


def add_erasures(registry: RecordStore, other: RecordStore, sparing: Collection[str] = ()) -> None:
    """Log the erasures that another registry knows and this one does not, except those of these subjects."""
    for entry in other.records(ERASURES):
        if entry.subject not in sparing and find_erasure(registry, entry.kind, entry.subject) is None:
            log_erasure(registry, entry)


def finish(runtime: Runtime, *, from_copy: bool) -> str:
    """Add what the stores know, put the registry into service, and complete the forgets and erasures that waited."""
    rebuilding, unreadable = with_lost_registry(runtime), list[str]()
    stores = list(runtime.catalog.summaries(on_error=lambda name, _: unreadable.append(name)))
    for store in stores:
        try:
            backlog.enrol(rebuilding.catalog, store.scope)
        except StoreError:
            unreadable.append(store.name)
    if unreadable and not from_copy:  # their entries and opt-outs would be overlooked for good
        raise StoreError("unreadable", f"{len(unreadable)} store(s) cannot be read. Mend them or move them away first.")
    for name in unreadable:
        runtime.registry.postpone(name)
    message = _FROM_THE_COPY if from_copy else _FROM_THE_STORES + _derive(rebuilding, [each.scope for each in stores])
    rebuilding.registry.finish_rebuild()
    backlog.clear(runtime.catalog)
    for summary in runtime.catalog.summaries():
        if summary.unsettled:
            propagate(runtime, summary.scope)  # `doctor` and the nightly run report one that stays unsettled
    erasure.resume(runtime)
    audit.note_event(runtime, "rebuild_registry")
    return message


def _derive(runtime: Runtime, scopes: list[Scope]) -> str:
    with runtime.registry.write() as registry:
        registry.records(LINKS).clear()  # one that is left may have been undone since
    for scope in scopes:
        with runtime.catalog.read(Grant(scope)) as store:
            choices = list(store.records(OPT_OUTS))
            has_copies = any(fact.is_shared_copy for fact in store.facts(closed=True))
        for choice in choices:
            with runtime.registry.write() as registry:
                record_opt_out(registry, choice)
        if has_copies:
            repair.reattach_copies(runtime, scope)
    if foreign := rediscover(runtime.promotion, scopes):
        return (
            f" {foreign} entries of the shared files match no chat's fact, and now count as yours. "
            "Forget cannot reach a promoted entry among them, such as a reworded one."
        )
    return "" if shared_memory(runtime.promotion).in_files else _ENTRIES_LOST
