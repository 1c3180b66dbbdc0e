"""The record of shared copies of private facts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...scopes.caller import Person
from ...scopes.scope import Scope
from ...store.fact import Fact
from ...store.records import RecordStore, RecordType
from ...store.store import Store


@dataclass(frozen=True)
class Share:
    """The link between a private fact and its copy in a group's store."""

    id: str  # the copy's uid
    owner: Person
    source: Scope
    ref: str
    target: Scope
    copy: int
    at: float


SHARES = RecordType("shares", tuple[Share, ...])  # one record for each private store


def shares_from(registry: RecordStore, source: Scope) -> tuple[Share, ...]:
    """Return the shares made from one private store."""
    return registry.records(SHARES).get(source.encode().decode()) or ()


def save(registry: RecordStore, source: Scope, shares: tuple[Share, ...]) -> None:
    """Replace the shares recorded for one private store. With none, delete the record."""
    if shares:
        registry.records(SHARES).put(source.encode().decode(), shares, owner=shares[0].owner)
    else:
        registry.records(SHARES).delete(source.encode().decode())


def copy_in(store: Store, share: Share) -> Fact | None:
    """Return the share's copy in this store, or None if it is gone."""
    fact = store.get(share.copy)
    return fact if fact and fact.uid == share.id else None


def follow_move(registry: RecordStore, old: Scope, new: Scope, refs: Mapping[str, str], ids: Mapping[int, int]) -> None:
    """Point shares at the store that `old` was moved into. `refs` and `ids` map its old refs and ids to the new."""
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
