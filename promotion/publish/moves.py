"""Updates to promotion's records when a chat gets a new id. Each step can be repeated.

Rejections and hand deletions need no step: they are in the registry, and name no scope.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from ...scopes.scope import Scope
from ...store.records import RecordType
from ...store.store import Store, id_in
from .. import ledger, question_queue
from ..confirm import consent, polls, support
from ..confirm.evidence import AFRESH, REPORTS, note
from ..confirm.verdicts import Evidence
from ..context import PromotionContext
from ..ledger import LedgerEntry, LedgerSource
from . import announcements

_Record = TypeVar("_Record", Evidence, consent.Consent, polls.Asked, announcements.Announcement)


def follow_move(context: PromotionContext, old: Scope, new: Scope, refs: Mapping[str, str]) -> None:
    """Point the ledger at the new store. Call it after `copy_records` is committed, with no store open.

    Until `promote_from` names the new id, the old id there keeps the entries, and each nightly run reports it.
    """

    def moved(source: LedgerSource) -> LedgerSource:
        if source.scope != old or source.ref not in refs:
            return source
        earlier = source.moved_from if old == new else (*source.moved_from, old)
        return replace(source, scope=new, ref=refs[source.ref], moved_from=earlier)

    def followed(entry: LedgerEntry) -> LedgerEntry:
        sources: dict[tuple[Scope, str], LedgerSource] = {}
        for source in map(moved, entry.sources):  # both stores may have confirmed it
            sources.setdefault((source.scope, source.ref), source)
        return replace(entry, sources=tuple(sources.values()))

    with ledger.lock(context):  # waits for a promotion from the old store
        ledger.save(context, (after for entry in ledger.entries(context) if (after := followed(entry)) != entry))


def copy_records(old_store: Store, new_store: Store, refs: Mapping[str, str], ids: Mapping[int, int]) -> None:
    """Copy the support for entries, the questions and the answers. Rule-based evidence is computed again."""
    for ground in old_store.records(support.GROUNDS):
        if ref := refs.get(ground.ref):
            both = [ground, *(each for each in support.grounds_of(new_store, ref) if each.person == ground.person)]
            days = tuple(sorted({day for each in both for day in each.days}))
            times = tuple(sorted({time for each in both for time in each.times}))
            support.keep(new_store, [replace(ground, ref=ref, days=days, times=times)])
    for row in _with_new_refs(old_store, REPORTS, refs):
        note(new_store, row)
    for given in _with_new_refs(old_store, consent.CONSENTS, refs):
        consent.give(new_store, given)
    for asked in _with_new_refs(old_store, polls.ASKED, refs):
        polls.note_asked(new_store, asked)
    for news in _with_new_refs(old_store, announcements.NEWS, refs):
        announcements.expect(new_store, news)
    for old_ref, ref in refs.items():
        if since := old_store.records(AFRESH).get(old_ref):
            new_store.records(AFRESH).put(ref, since, facts=[ids.get(id_in(old_ref), id_in(ref))])
    for record_type, carry in (
        (question_queue.ASKED, question_queue.note_asked),
        (question_queue.WAITING, question_queue.add),
    ):
        for question in old_store.records(record_type):
            if all(ref in refs for ref in question.about):
                carry(new_store, replace(question, about=tuple(refs[ref] for ref in question.about)))


def _with_new_refs(store: Store, record_type: RecordType[_Record], refs: Mapping[str, str]) -> list[_Record]:
    return [replace(each, ref=refs[each.ref]) for each in store.records(record_type) if each.ref in refs]
