"""Tracking of the facts that recently came up in a chat, so that a bare "yes" or "no" can be tied to one.

The records hold no text.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Literal

from ...scopes.caller import Caller, Person
from ...store.journal import JOURNAL
from ...store.records import RecordType
from ...store.store import Store, id_in
from ...store.text.durations import DAY

SHOWN_SECONDS, _SHOWN_MESSAGES, _MAX_SHOWN = DAY / 2, 10, 40
_RAISED_SECONDS = 2 * DAY

How = Literal["said", "recalled", "asked", "asked_to_agree", "asked_to_allow", "announced"]


@dataclass(frozen=True)
class Sighting:
    """A record that a fact came up in a chat, and how."""

    ref: str
    how: How
    chat: str  # a room's store serves several
    turn: str
    person: Person | None = None  # whose turn it was, and so who was asked
    answer_due: bool = False  # that person has not spoken since
    at: float = 0.0
    age: int = 0  # in messages since then, up to a few past recent; worked out when it is read

    @property
    def key(self) -> str:
        """Return the key under which the record is stored."""
        return f"{self.ref} {self.how} {self.chat} {self.person.key if self.person and self.is_raised else ''}"

    def is_recent(self, now: float, messages: int = _SHOWN_MESSAGES) -> bool:
        """Return whether the fact came up within the last `messages` messages and `SHOWN_SECONDS` seconds."""
        return self.age <= messages and now - self.at <= SHOWN_SECONDS

    @property
    def is_raised(self) -> bool:
        """Return whether Bulkhead brought the fact up, in which case people may take longer to answer."""
        return self.how not in {"said", "recalled"}


_SHOWN = RecordType("shown", Sighting)
_RAISED = RecordType("raised", Sighting)


def note(store: Store, refs: Iterable[str], how: How, caller: Caller, turn: str) -> None:
    """Record that these facts came up in this turn."""
    for ref in filter(store.current, refs):
        sighting = Sighting(ref, how, _chat_key(caller), turn, caller.person, at=store.now)
        # Once the fact has come up in another way, a yes may be to that, and is no longer a consent.
        for asked in store.records(_RAISED).about(id_in(ref)):
            if asked.how == "asked_to_allow" and asked.turn != turn and how != asked.how:
                store.records(_RAISED).delete(asked.key)
        store.records(_RAISED if sighting.is_raised else _SHOWN).delete(sighting.key)  # to move it to the end
        _put(store, replace(sighting, answer_due=how in {"asked_to_agree", "asked_to_allow"}))
    store.records(_SHOWN).keep_last(_MAX_SHOWN)


def sightings(store: Store, caller: Caller, turn: str) -> list[Sighting]:
    """Return the facts that were in view in the caller's chat before this turn, oldest first."""
    journal, found = store.records(JOURNAL), []
    # Enough to tell that a sighting is no longer recent, however long the journal is.
    latest, own = journal.last_positions(_SHOWN_MESSAGES + 2), journal.expiry(turn) is not None
    for place, each in sorted([*store.records(_SHOWN).scan(), *store.records(_RAISED).scan()], key=itemgetter(0)):
        if each.chat == _chat_key(caller) and each.turn != turn:
            found.append(replace(each, age=sum(position > place for position in latest) - own))
    return [each for each in found if each.is_raised or each.is_recent(store.now)]


def note_spoken(store: Store, person: Person, turn: str) -> None:
    """Record that a person has spoken, so their next message is not a direct answer to an earlier turn's question."""
    for each in store.records(_RAISED).owned_by(person):
        if each.answer_due and each.turn != turn:
            _put(store, replace(each, answer_due=False))


def _put(store: Store, sighting: Sighting) -> None:
    record_type, seconds = (_RAISED, _RAISED_SECONDS) if sighting.is_raised else (_SHOWN, SHOWN_SECONDS)
    expires = sighting.at + seconds
    store.records(record_type).put(
        sighting.key, sighting, facts=[id_in(sighting.ref)], owner=sighting.person, expires=expires
    )


def _chat_key(caller: Caller) -> str:
    return f"{caller.platform} {caller.workspace} {caller.chat_id}"
