"""The host's message ids, by which an edit or a deletion finds a message in the journal."""

import hashlib
import json
from dataclasses import dataclass

from ...promotion.confirm.withdrawal import withdraw
from ...scopes.caller import Caller
from ...store.journal import JOURNAL
from ...store.records import RecordType
from ...store.store import Store
from ...store.text.durations import DAY
from ..config.validation import ensure
from .call import Call
from .turn import Turn

_LONGEST_ID = 200


@dataclass(frozen=True)
class _Holder:
    """The turn that has a message's current words. No other turn may save words under that id."""

    turn: str
    settled: bool = True  # false from an edit until its words are saved


_HOLDERS = RecordType("message_id", _Holder)


def message_key(caller: Caller, message_id: str | int) -> str:
    """Return a key for a message. Ids repeat between chats, and several chats may share a store."""
    valid = type(message_id) in {str, int} and 0 < len(str(message_id)) <= _LONGEST_ID
    ensure(valid, "message_id", f"an integer, or a string of 1 to {_LONGEST_ID} characters")
    place = json.dumps([caller.platform, caller.workspace, caller.chat_id, str(message_id)])
    return hashlib.sha256(place.encode()).hexdigest()


def is_known(store: Store, turn: Turn) -> bool:
    """Return whether the turn's message was here before, so that this is an edit of it or a second delivery."""
    return turn.message is not None and store.records(_HOLDERS).get(turn.message) is not None


def take_over(call: Call, turn: Turn) -> None:
    """Make this turn's words the message's current ones, and withdraw the earlier.

    The turn gets the message's time, so that an edit cannot make words from before a forget count as new.
    """
    with call.writing() as store:
        holder = store.records(_HOLDERS).get(turn.message or "")
        old = holder and store.records(JOURNAL).get(holder.turn)
        if old and old.text == turn.words:
            turn.id, turn.at = old.key, old.at
        elif old or not (holder and holder.settled):  # one that was deleted or forgotten stays so
            if old:
                withdraw(store, old, turn.words)
                turn.at = old.at
            _put(call, store, turn.message or "", _Holder(turn.id, settled=False))


def delete(call: Call, key: str) -> None:
    """Erase a message and withdraw its evidence. A turn that is still under way with it will not save it."""
    with call.writing() as store:
        holder = store.records(_HOLDERS).get(key)
        if old := holder and store.records(JOURNAL).get(holder.turn):
            withdraw(store, old, None)
        _put(call, store, key, _Holder(""))


def claim(call: Call, store: Store, turn: Turn) -> bool:
    """Return whether the turn's words are its message's current ones, and if so record that they are being saved."""
    if turn.message is None:
        return True
    holder = store.records(_HOLDERS).get(turn.message)
    if holder and (holder.turn != turn.id or holder.settled):
        return holder.turn == turn.id and store.records(JOURNAL).get(turn.id) is not None
    _put(call, store, turn.message, _Holder(turn.id))
    return True


def _put(call: Call, store: Store, key: str, holder: _Holder) -> None:
    store.records(_HOLDERS).put(key, holder, expires=store.now + call.settings.chat_stores.journal_days * DAY)
