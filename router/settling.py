"""After a change or an erasure, bring the copies outside the store's file in line.

The store commits an `unsettled` flag with the change itself, and it is lowered only here. So after a crash at
any point, the next write to that store or the next night does what is left.
"""

from dataclasses import dataclass, field

from ..promotion.retract import Retraction, retract_stale
from ..scopes.errors import BulkheadError
from ..scopes.scope import Grant, Scope
from ..store.registry import Erasure, log_erasure
from ..store.store import ERASED
from .people.copies import withdraw_stale
from .site import Site


@dataclass(frozen=True)
class Settled:
    retraction: Retraction = field(default_factory=Retraction)
    shares: int = 0
    scrub_pending: bool = False
    problems: tuple[str, ...] = ()


def settle(site: Site, scope: Scope, *, scrub_pending: bool = False) -> Settled:
    """Never raises, as the change itself is committed: what could not be reached is in `problems`."""
    grant, problems = Grant(scope, write=True), []
    retraction, shares = Retraction(), 0
    try:
        with site.catalog.read(grant) as store:
            token, uids = store.unsettled, list(store.records(ERASED))
        if uids:
            with site.registry.write() as registry:
                for uid in uids:
                    log_erasure(registry, Erasure("fact", uid, site.now))
        try:
            retraction = retract_stale(site.shared, scope)
        except BulkheadError as error:  # trouble with MEMORY.md must not keep a shared copy alive
            problems.append(str(error))
        shares = withdraw_stale(site, scope, settle)
        if token and not problems:
            with site.catalog.write(grant, create=False) as store:
                for uid in uids:
                    store.records(ERASED).delete(uid)
                store.database.lower_flag("unsettled", token)
            scrub_pending = store.scrub_pending
    except BulkheadError as error:
        problems.append(str(error))
    return Settled(retraction, shares, scrub_pending, tuple(problems))
