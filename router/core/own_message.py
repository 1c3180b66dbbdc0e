"""This turn's words as a message of the journal, where one is kept."""

from ...store import journal
from ...store.store import Store
from ...store.text.screen import holds_secret
from .call import Call
from .opt_outs import is_left_out


def keeps_journal(call: Call, store: Store | None = None) -> bool:
    return call.access.policy.capture != "off" or is_promoted(call, store)


def is_promoted(call: Call, store: Store | None = None) -> bool:
    home = call.access.home
    return call.settings.chat_stores.promotes(home.scope, store.state.audience if store else home.audience)


def message_of(call: Call) -> journal.Message | None:
    """None where the words must not be kept."""
    words = call.words
    if not (words and call.turn and keeps_journal(call)) or holds_secret(words):
        return None
    if is_left_out(call.runtime, call.caller, call.turn.at):
        return None
    return journal.Message(call.turn.id, words, call.turn.at, call.caller, call.turn.confidential)


def keep_message(call: Call, store: Store, message: journal.Message) -> bool:
    """Put it in the journal, tied to the facts of this turn. It can be repeated."""
    # Text that was in flight while something was erased may be that very text.
    if not (call.turn and call.turn.erasures == store.state.erasures and keeps_journal(call, store)):
        return False
    journal.record(store, message, call.settings.chat_stores.journal_days, call.turn.wrote)
    return True
