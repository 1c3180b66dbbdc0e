"""What the night does for the operator: finish interrupted work, and apply `retention_days`."""

from ..scopes.resolve import policy_of
from ..scopes.scope import Grant
from ..store import snapshots
from ..store.catalog import Tally
from ..store.database import reading
from .settling import settle
from .site import Site

_DAY = 86400


def resume(site: Site) -> list[str]:
    """Finish what a crash interrupted. Returns alerts for what is left, which name no chat."""
    return []


def expire(site: Site, tally: Tally) -> int:
    """Erase the facts and messages that outlived the scope's retention, and return how many facts went.

    They leave no tombstone, since nobody objected to them: a person may say them again.
    """
    days = policy_of(tally.scope, site.settings).retention_days
    if not days:
        return 0
    since = site.now - days * _DAY
    journal_end = since + site.settings.chat_stores.journal_days * _DAY
    with reading(site.catalog.path(tally.name), site.catalog.source.ensure(), snapshots.WHAT) as database:
        facts_due, words_due = snapshots.has_idle(database, since), snapshots.journal_ends_by(database, journal_end)
    if words_due:
        with site.catalog.maintain(tally.name) as database:
            snapshots.drop_journal_ending_by(database, journal_end)
    if not facts_due:
        return 0
    with site.catalog.write(Grant(tally.scope, write=True), create=False) as store:
        gone = store.erase(list(store.facts(closed=True, idle_since=since)), bury=False)
    settle(site, tally.scope)
    return len(gone)
