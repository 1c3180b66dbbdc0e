"""The operator's overrides: rejecting a fact, undoing a rejection, and retracting an entry."""

from dataclasses import replace

from ...scopes.errors import InputError
from ...scopes.scope import Grant, Scope
from ...store.fact import Fact, clamp
from ...store.records import RecordStore
from ...store.store import Store
from ...store.tombstones import Tombstones
from .. import ledger
from ..context import PromotionContext
from ..ledger import BARS, BlockedText, LedgerEntry
from .retraction import Retraction, withdraw
from .writer import marks_in

_TRUST_PENALTY = 0.1


def reject(context: PromotionContext, scope: Scope, ref: str) -> Retraction:
    """Block the fact's text from promotion, lower its trust once, and remove its entry if it is published."""
    context.catalog.registry.wait_until_free()
    with context.catalog.read(Grant(scope)) as store:
        fact = _require_current(store, ref)
    with context.catalog.registry.write() as registry:
        marks, bars = ledger.marks_of(registry, fact.text), registry.records(BARS)
        existing_bars = _bars_on(registry, fact)
        earlier = [bar.trust_taken for bar in existing_bars if bar.fact == fact.uid]
        taken = 0 if earlier else min(_TRUST_PENALTY, fact.trust)
        for mark in marks:
            bars.put(mark, BlockedText(mark, "rejected", registry.now, fact.uid, max([taken, *earlier])))
    _move_trust(context, scope, ref, -taken)
    entry = entry_of(context, scope, ref)
    return (
        _bar_and_withdraw(context, entry, spare=(*marks, *(bar.mark for bar in existing_bars)))
        if entry
        else Retraction()
    )


def allow(context: PromotionContext, scope: Scope, ref: str) -> bool:
    """Undo a rejection, a retraction or a deletion by hand, and return whether there was one."""
    context.catalog.registry.wait_until_free()
    with context.catalog.read(Grant(scope)) as store:
        fact = _require_current(store, ref)
    with context.catalog.registry.write() as registry:
        bars = _bars_on(registry, fact)
        for bar in bars:
            registry.records(BARS).delete(bar.mark)
    _move_trust(context, scope, ref, max((bar.trust_taken for bar in bars if bar.fact == fact.uid), default=0))
    entry = entry_of(context, scope, ref)
    if entry and entry.missing:
        withdraw(context, {(source.scope, source.ref) for source in entry.sources})
    return bool(bars or (entry and entry.missing))


def retract(context: PromotionContext, scope: Scope, ref: str) -> Retraction:
    """Remove a whole entry, whoever else confirmed it, and block it from returning. Its store need not be readable."""
    return _bar_and_withdraw(context, require_entry(context, scope, ref))


def require_entry(context: PromotionContext, scope: Scope, ref: str) -> LedgerEntry:
    """Return the ledger entry that has this fact as a source, or refuse."""
    if (entry := entry_of(context, scope, ref)) is None:
        raise InputError("not_found", "No entry rests on that fact. See `bulkhead promotions list`.")
    return entry


def entry_of(context: PromotionContext, scope: Scope, ref: str) -> LedgerEntry | None:
    """Return the ledger entry that has this fact as a source, or None."""
    with ledger.lock(context):  # the nightly run may be publishing it right now
        entries = ledger.entries(context)
    return next((entry for entry in entries if entry.rests_on(scope, ref)), None)


def _bar_and_withdraw(context: PromotionContext, entry: LedgerEntry, spare: tuple[str, ...] = ()) -> Retraction:
    ledger.bar(context, marks_in([entry]) - set(spare), "retracted")
    return withdraw(context, {(source.scope, source.ref) for source in entry.sources})


def _bars_on(registry: RecordStore, fact: Fact) -> list[BlockedText]:
    """Return the bars that block the fact's text, and those that were made from it."""
    marks = {*Tombstones(registry).candidates(fact.text), *ledger.marks_of(registry, fact.text)}
    return list(filter(None, map(registry.records(BARS).get, marks)))


def _move_trust(context: PromotionContext, scope: Scope, ref: str, by: float) -> None:
    with context.catalog.write(Grant(scope, write=True), create=False) as store:
        if fact := store.current(ref):
            store.put(replace(fact, trust=clamp(fact.trust + by)))


def _require_current(store: Store, ref: str) -> Fact:
    if (fact := store.current(ref)) is None:
        raise InputError("not_found", "That fact has changed or is gone. See `bulkhead promotions list`.")
    return fact
