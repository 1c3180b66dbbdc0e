"""Making a lost ledger again, by matching the entries of the shared files with the facts of the stores."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...scopes.scope import Grant, Scope
from ...store.store import ERASED, Store
from ...store.text.screen import one_line
from ...store.tombstones import TOMBSTONES, candidates
from .. import ledger, memory_file
from ..confirm.consent import consents_to
from ..confirm.support import GROUNDS, Support, grounds_of
from ..context import PromotionContext
from ..ledger import LedgerEntry, LedgerSource
from ..policy import TARGETS, Target
from ..shared import shared_memory


def rediscover(context: PromotionContext, scopes: Iterable[Scope]) -> int:
    """Add to the ledger what these stores have published, and return how many entries are not Bulkhead's.

    An entry whose fact was forgotten or changed meanwhile is added too, so that propagation retracts it.
    """
    filed = TARGETS if shared_memory(context).in_files else ()  # or else the files hold only one machine's notes
    lines = [(target, line) for target in filed for line in memory_file.read(context.path(target)).entries]
    entries = {(entry.target, entry.line): entry for entry in ledger.entries(context)}
    known = {(source.scope, source.ref) for entry in entries.values() for source in entry.sources}
    removed: list[str] = []
    for scope in scopes:
        with context.catalog.read(Grant(scope)) as store:
            found = list(_sources(context, store, lines))
            published = {ground.ref for ground in store.records(GROUNDS)} - {source.ref for *_, source in found}
            removed += [fact.text for ref in published if (scope, ref) not in known and (fact := store.current(ref))]
        for target, body, source in found:
            place = (target, ledger.line_of(source.label, body))
            entry = entries.get(place) or LedgerEntry(secrets.token_hex(8), target, body, source.at, (), source.label)
            if (scope, source.ref) not in known:
                with context.catalog.registry.read() as registry:
                    marked = replace(source, marks=ledger.marks_of(registry, body))
                entries[place] = replace(entry, sources=(*entry.sources, marked))
    with ledger.lock(context):
        ledger.save(context, entries.values())
    # These were published once and are not now, which may have been the operator's decision.
    with context.catalog.registry.read() as registry:
        marks = [mark for text in removed for mark in ledger.marks_of(registry, text)]
    ledger.bar(context, marks, "deleted")
    return sum(place not in entries for place in lines)


def _sources(
    context: PromotionContext, store: Store, lines: Iterable[tuple[Target, str]]
) -> Iterator[tuple[Target, str, LedgerSource]]:
    """Yield each entry that rests on this store, as its file, its text without the label, and its source."""
    targets = context.targets(store.scope, store.state.audience)
    if not targets and store.records(GROUNDS).is_empty():
        return
    # The texts are gone, but each erasure that propagation has not finished left a tombstone.
    forgotten = store.records(TOMBSTONES).last(store.records(ERASED).count())
    by_text = defaultdict(list)
    for fact in store.facts(closed=True):
        for version in fact.versions:
            by_text[one_line(version.text)].append((store.ref(fact, version), fact.is_inference))
    for target, line in lines:
        for label, body in _readings(line):
            matches = by_text.get(body, [])
            grounded = [match for match in matches if grounds_of(store, match[0])]
            # Only a forced entry has no grounds. Of the facts with its text, a current one is the likeliest.
            likely = sorted(matches, key=lambda match: store.current(match[0]) is None)[:1] if target in targets else []
            digests = set(candidates(store.tombstones.ring, body)) if forgotten and target in targets else set()
            erased = [(each.refs[-1], False) for each in forgotten if each.refs and digests.intersection(each.digests)]
            if found := [*grounded, *erased] or likely:
                yield from ((target, body, _source(context, store, label, *match)) for match in found)
                break


def _readings(line: str) -> list[tuple[str, str]]:
    """Return each way to take an entry apart into a label and a text."""
    parts = line.split(": ")
    return [(": ".join(parts[:count]), ": ".join(parts[count:])) for count in range(min(len(parts), 4))]


def _source(context: PromotionContext, store: Store, label: str, ref: str, is_inference: bool) -> LedgerSource:
    """Return a source that asks for no more support than the fact has now."""
    said = Support.of(moment for ground in grounds_of(store, ref) for moment in ground.moments)
    needed = Support.needed(context.settings, store.scope)
    days, authors = min(said.days, needed.days), min(said.authors, needed.authors)
    consents = len(consents_to(store, ref))
    return LedgerSource(store.scope, ref, store.now, days, authors, label, consents=consents, forced=is_inference)
