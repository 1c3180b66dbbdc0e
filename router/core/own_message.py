"""Saving this turn's words in the journal, if the store keeps one."""

from ...promotion.confirm.evidence import keep_denial
from ...promotion.confirm.prefilter import facts_near, stems_of
from ...promotion.confirm.verdicts import Evidence, weigh
from ...store import journal
from ...store.claims.mentions import Mentions
from ...store.store import Store
from ...store.text.memo import reusing_analysis
from ...store.text.screen import holds_secret
from . import message_ids
from .call import Call
from .opt_outs import is_left_out
from .turn import Turn


def keeps_journal(call: Call, store: Store | None = None) -> bool:
    """Return whether the caller's store keeps a journal, which it does if it is captured or promoted."""
    return call.access.policy.capture != "off" or is_promoted(call, store)


def is_promoted(call: Call, store: Store | None = None) -> bool:
    """Return whether the caller's store is listed in `promote_from`."""
    home = call.access.home
    return call.settings.chat_stores.promotes(home.scope, store.state.audience if store else home.audience)


def build_message(call: Call) -> journal.Message | None:
    """Return this turn's words as a journal message, or None if they must not be kept."""
    words = call.words
    if not (words and call.turn and keeps_journal(call)) or holds_secret(words):
        return None
    if is_left_out(call.runtime, call.caller, call.turn.at):
        return None
    return journal.Message(call.turn.id, words, call.turn.at, call.caller, call.turn.confidential)


def save_message(call: Call, store: Store, message: journal.Message) -> bool:
    """Save the message in the journal, linked to this turn's facts, and return whether it was kept. Safe to repeat."""
    turn = call.turn
    if turn is None or turn.forgot is not None or not keeps_journal(call, store) or _is_barred(store, turn, message):
        return False
    if not message_ids.claim(call, store, turn):
        return False
    journal.record(store, message, call.settings.chat_stores.journal_days, turn.wrote)
    if turn.erasures != store.state.erasures and _is_about_erased_fact(store, turn, message):
        _keep_denials(call, store, message)
        store.records(journal.JOURNAL).delete(message.key)
        store.scrub()
        return False
    return True


@reusing_analysis()
def find_mentioned(call: Call, words: str | None) -> set[int]:
    """Return the facts that a turn's words give away. Should one be forgotten during the turn, the words go with it."""
    if not (words and keeps_journal(call)):
        return set()
    name, person = call.caller.author_name, call.caller.person
    stems_of(words)  # the first text in a language loads its data, which must not happen under the store's lock
    with call.reading() as store:
        near = store.get_many(facts_near(store.index(), words, name))
    return {
        fact.id for fact in near if Mentions([fact.text]).are_in(words, name, loosely=person in fact.current_people)
    }


def _is_barred(store: Store, turn: Turn, message: journal.Message) -> bool:
    """Return whether the store was unreadable or replaced, or the author has left its journal, since the turn began."""
    person = message.by.account
    known = 0 <= turn.erasures <= store.state.erasures
    return not known or (person is not None and journal.is_closed_to(store, person, turn.erasures))


def _is_about_erased_fact(store: Store, turn: Turn, message: journal.Message) -> bool:
    related = turn.wrote | turn.mentioned
    found = (
        store.tombstones.find_within(f"{message.by.author_name or ''} {message.text}"),
        *map(store.tombstones.of, related),
    )
    return len(store.get_many(related)) < len(related) or any(each and each.erasure > turn.erasures for each in found)


def _keep_denials(call: Call, store: Store, message: journal.Message) -> None:
    near = store.get_many(facts_near(store.index(), message.text, message.by.author_name))
    for row in weigh(store.scope, {store.ref(fact): fact for fact in near}, message):
        if (
            isinstance(row, Evidence)
            and row.denies
            and not call.settings.chat_stores.excludes(message.text, message.by)
        ):
            keep_denial(store, row)
