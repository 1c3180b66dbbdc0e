"""The operator's hand in promotion: rejecting a fact, taking that back, and retracting an entry."""

from dataclasses import replace

from ...scopes.errors import InputError
from ...scopes.scope import Grant, Scope
from ...store.fact import Fact
from ...store.records import RecordStore
from ...store.store import Store
from ...store.tombstones import Tombstones
from .. import ledger
from ..context import PromotionContext
from ..ledger import BARS, Bar, LedgerEntry
from .retraction import Retraction, withdraw
from .writer import marks_in

_TRUST_LOST = 0.1


def reject(context: PromotionContext, scope: Scope, ref: str) -> Retraction:
    """Bar the fact's text and lower its trust, once. If it is published, its entry goes."""
    with context.catalog.write(Grant(scope, write=True), create=False) as store:
        fact = _current(store, ref)
        with context.catalog.registry.write() as registry:
            marks, bars = ledger.marks_of(registry, fact.text), registry.records(BARS)
            standing = _bars_on(registry, fact)
            earlier = [bar.trust_taken for bar in standing if bar.fact == fact.uid]
            taken = 0 if earlier else min(_TRUST_LOST, fact.trust)
            for mark in marks:
                bars.put(mark, Bar(mark, "rejected", store.now, fact.uid, max([taken, *earlier])))
        store.put(replace(fact, trust=round(fact.trust - taken, 4)))
    entry = entry_of(context, scope, ref)
    return _take_out(context, entry, spare=(*marks, *(bar.mark for bar in standing))) if entry else Retraction()


def allow(context: PromotionContext, scope: Scope, ref: str) -> bool:
    """Undo a rejection, a retraction or a deletion by hand. Returns whether there was one."""
    with context.catalog.write(Grant(scope, write=True), create=False) as store:
        fact = _current(store, ref)
        with context.catalog.registry.write() as registry:
            bars = _bars_on(registry, fact)
            for bar in bars:
                registry.records(BARS).delete(bar.mark)
        given = max((bar.trust_taken for bar in bars if bar.fact == fact.uid), default=0)
        store.put(replace(fact, trust=min(1.0, round(fact.trust + given, 4))))
    entry = entry_of(context, scope, ref)
    if entry and entry.missing:
        withdraw(context, {(source.scope, source.ref) for source in entry.sources})
    return bool(bars or (entry and entry.missing))


def retract(context: PromotionContext, scope: Scope, ref: str) -> Retraction:
    """Take a whole entry out, whoever else confirmed it, and keep it out. Its store need not be readable."""
    entry = entry_of(context, scope, ref)
    if entry is None:
        raise InputError("not_found", "No entry rests on that fact. See `bulkhead promotions list`.")
    return _take_out(context, entry)


def entry_of(context: PromotionContext, scope: Scope, ref: str) -> LedgerEntry | None:
    with ledger.lock(context):  # a night may be publishing it just now
        entries = ledger.entries(context)
    return next((entry for entry in entries if any((s.scope, s.ref) == (scope, ref) for s in entry.sources)), None)


def _take_out(context: PromotionContext, entry: LedgerEntry, spare: tuple[str, ...] = ()) -> Retraction:
    ledger.bar(context, marks_in([entry]) - set(spare), "retracted")
    return withdraw(context, {(source.scope, source.ref) for source in entry.sources})


def _bars_on(registry: RecordStore, fact: Fact) -> list[Bar]:
    """Those that keep its text out, and those that were made from it."""
    marks = {*Tombstones(registry).candidates(fact.text), *ledger.marks_of(registry, fact.text)}
    return list(filter(None, map(registry.records(BARS).get, marks)))


def _current(store: Store, ref: str) -> Fact:
    if (fact := store.current(ref)) is None:
        raise InputError("not_found", "That fact has changed or is gone. See `bulkhead promotions list`.")
    return fact
