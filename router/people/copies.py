"""The record of shared copies, and their withdrawal when the original no longer stands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from ...scopes.caller import Person
from ...scopes.scope import Grant, Scope
from ...store.fact import Fact
from ...store.records import Shelf, Shelves
from ...store.store import Store
from ..site import Site


@dataclass(frozen=True)
class Share:
    id: str  # the copy's uid
    owner: Person
    source: Scope
    ref: str
    target: Scope
    copy: int
    at: float


SHARES = Shelf("shares", tuple[Share, ...])  # one record for each private store


def shares_from(registry: Shelves, source: Scope) -> tuple[Share, ...]:
    return registry.records(SHARES).get(source.encode().decode()) or ()


def save(registry: Shelves, source: Scope, shares: tuple[Share, ...]) -> None:
    if shares:
        registry.records(SHARES).put(source.encode().decode(), shares, owner=shares[0].owner)
    else:
        registry.records(SHARES).delete(source.encode().decode())


def copy_in(store: Store, share: Share) -> Fact | None:
    fact = store.get(share.copy)
    return fact if fact and fact.uid == share.id else None


def withdraw(site: Site, share: Share, settle: Callable[[Site, Scope], object]) -> bool:
    """Erase the copy, then its record. It leaves no tombstone, so the owner may share the fact again."""
    with site.catalog.write(Grant(share.target, write=True), create=False) as store:
        gone = store.erase(list(filter(None, [copy_in(store, share)])), bury=False)
    if store.unsettled:
        settle(site, share.target)
    with site.registry.write() as registry:
        save(registry, share.source, tuple(kept for kept in shares_from(registry, share.source) if kept.id != share.id))
    return bool(gone)


def withdraw_stale(site: Site, source: Scope, settle: Callable[[Site, Scope], object]) -> int:
    with site.registry.read() as registry:
        shares = shares_from(registry, source)
    if not shares:
        return 0
    with site.catalog.read(Grant(source)) as store:
        stale = [share for share in shares if store.current(share.ref) is None]
    return sum(withdraw(site, share, settle) for share in stale)


def follow_move(registry: Shelves, old: Scope, new: Scope, refs: Mapping[str, str], ids: Mapping[int, int]) -> None:
    """Point shares at the store that `old` was moved into. `refs` and `ids` map its facts to their new selves."""
    for shares in list(registry.records(SHARES)):
        moved = tuple(
            replace(share, target=new, copy=ids.get(share.copy, share.copy)) if share.target == old else share
            for share in shares
        )
        if moved[0].source == old:
            moved = tuple(replace(share, source=new, ref=refs.get(share.ref, share.ref)) for share in moved)
            save(registry, old, ())
            save(registry, new, (*shares_from(registry, new), *moved))
        elif moved != shares:
            save(registry, moved[0].source, moved)
