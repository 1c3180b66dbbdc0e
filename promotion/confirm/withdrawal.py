"""Withdrawing a message that its author edited or deleted, with all that rested on its words."""

from dataclasses import replace

from ...store.claims.stance import Stance
from ...store.journal import JOURNAL, Message
from ...store.store import Store, id_in
from .consent import CONSENTS
from .evidence import EVIDENCE, REPORTS
from .support import GROUNDS, Ground, keep
from .verdicts import stances_on

_LONGEST_TURN = 900  # seconds from a message to the confirmation that it led to


def withdraw(store: Store, message: Message, words: str | None) -> None:
    """Erase a message. `words` take its place: a fact that they plainly state too loses no support meanwhile.

    Its evidence and its place in the capture queue lapse with it. What outlasts a message is removed here.
    """
    person = message.by.person
    tied = store.get_many(store.records(JOURNAL).ties(message.key))
    store.records(JOURNAL).delete(message.key)
    store.scrub()

    def is_withdrawn(ref: str) -> bool:
        fact = store.current(ref)
        if not (fact and any(store.records(kind).get(f"{ref} {message.key}") for kind in (EVIDENCE, REPORTS))):
            return False
        return not words or stances_on(store.scope, [fact], words, message.by) != [Stance.SUPPORTS]

    for ground in store.records(GROUNDS).owned_by(person) if person else list(store.records(GROUNDS)):
        if ground.person == person and (rest := _without(ground, message.at)) != ground and is_withdrawn(ground.ref):
            keep(store, [rest])
            store.mark_unsettled()
    for consent in store.records(CONSENTS).owned_by(person) if person else ():
        if consent.at == message.at and id_in(consent.ref) in {fact.id for fact in tied}:
            store.records(CONSENTS).delete(f"{consent.ref} {consent.person.key}")
            store.mark_unsettled()
    for fact in (fact for fact in tied if is_withdrawn(store.ref(fact))):
        others = (c for c in fact.confirmations if c.person != person or not 0 <= c.at - message.at <= _LONGEST_TURN)
        store.put(replace(fact, confirmations=tuple(others)))


def _without(ground: Ground, at: float) -> Ground:
    """Return the ground without the statement of that time, and without its day if it has no other."""
    times = tuple(pair for pair in ground.times if pair[1] != at)
    emptied = {day for day, _ in ground.times} - {day for day, _ in times}
    return replace(ground, days=tuple(day for day in ground.days if day not in emptied), times=times)
