"""Saving this turn's words in the journal, if the store keeps one."""

from ...store import journal
from ...store.store import Store
from ...store.text.screen import holds_secret
from .call import Call
from .opt_outs import is_left_out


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
    # Text that was in flight while something was erased may be that very text.
    if not (call.turn and call.turn.erasures == store.state.erasures and keeps_journal(call, store)):
        return False
    journal.record(store, message, call.settings.chat_stores.journal_days, call.turn.wrote)
    return True
