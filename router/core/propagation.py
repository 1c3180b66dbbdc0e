"""Updating the copies outside a store's file after a change or an erasure.

The store commits an `unsettled` flag with the change itself, and it is cleared only here. So after a crash at
any point, the next write to that store or the next nightly run does what is left.
"""

from dataclasses import dataclass, field

from ...promotion.publish.retraction import Retraction, retract_stale
from ...scopes.errors import BulkheadError
from ...scopes.scope import Grant, Scope
from ...store.registry import PATIENCE, Erasure, log_erasure
from ...store.store import ERASED
from .runtime import Runtime
from .shared_copies import Share, copy_in, save, shares_from


@dataclass(frozen=True)
class Propagation:
    """The result of updating a store's outside copies, with any problems."""

    retraction: Retraction = field(default_factory=Retraction)
    shares: int = 0
    scrub_pending: bool = False
    problems: tuple[str, ...] = ()


def propagate(
    runtime: Runtime, scope: Scope, *, scrub_pending: bool = False, patience: float = PATIENCE
) -> Propagation:
    """Log a store's erasures, and retract the entries and shares whose facts have changed or gone.

    Never raises, as the change itself is committed: what could not be reached is in `problems`. `patience` is for
    a registry that is stuck.
    """
    grant, problems = Grant(scope, write=True), []
    retraction, shares = Retraction(), 0
    try:
        runtime.registry.wait_until_free(patience)
        with runtime.catalog.read(grant) as store:
            token, uids = store.unsettled, list(store.records(ERASED))
        if uids:
            with runtime.registry.write() as registry:
                for uid in uids:
                    log_erasure(registry, Erasure("fact", uid, runtime.now))
        try:
            retraction = retract_stale(runtime.promotion, scope)
        except BulkheadError as error:  # trouble with MEMORY.md must not keep a shared copy alive
            problems.append(str(error))
        shares = _withdraw_stale(runtime, scope)
        if token and not problems:
            with runtime.catalog.write(grant, create=False) as store:
                for uid in uids:
                    store.records(ERASED).delete(uid)
                store.mark_settled(token)
            scrub_pending = store.scrub_pending
    except BulkheadError as error:
        problems.append(str(error))
    return Propagation(retraction, shares, scrub_pending, tuple(problems))


def withdraw_share(runtime: Runtime, share: Share) -> bool:
    """Erase a shared copy, then its record. It leaves no tombstone, so the owner may share the fact again."""
    runtime.registry.wait_until_free()
    with runtime.catalog.write(Grant(share.target, write=True), create=False) as store:
        gone = store.erase(list(filter(None, [copy_in(store, share)])), add_tombstone=False)
    if store.unsettled:
        propagate(runtime, share.target)
    with runtime.registry.write() as registry:
        save(registry, share.source, tuple(kept for kept in shares_from(registry, share.source) if kept.id != share.id))
    return bool(gone)


def _withdraw_stale(runtime: Runtime, source: Scope) -> int:
    with runtime.registry.read() as registry:
        shares = shares_from(registry, source)
    if not shares:
        return 0
    with runtime.catalog.read(Grant(source)) as store:
        stale = [share for share in shares if store.current(share.ref) is None]
    return sum(withdraw_share(runtime, share) for share in stale)
