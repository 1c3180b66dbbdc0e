"""Polls that ask a chat for what a fact still lacks: a second person or day, or its subject's consent.

The nightly run queues the facts that are worth a question, and each turn checks whether its author could answer one.
The records hold refs, never text.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from ...scopes.caller import Person
from ...scopes.scope import Grant
from ...store.membership import MEMBERS
from ...store.records import RecordType
from ...store.store import Store, id_in
from ...store.text.durations import DAY
from ..context import PromotionContext
from .candidates import Candidate
from .consent import consents_to
from .evidence import EVIDENCE, REPORTS
from .support import Support
from .verdicts import Evidence

MOST_FACTS = 3
_MAX_QUEUED, _MAX_TRIED = 12, 200
_DAYS_FOR_OTHERS = 3
_ABOUT_A_DAY = DAY * 5 / 6  # a chat that talks each evening is not a day late for being a little early

Kind = Literal["asked_to_agree", "asked_to_allow"]


@dataclass(frozen=True)
class Poll:
    """A queued request for agreement with a fact, or for consent to publish it."""

    ref: str
    person: Person | None = None  # whose consent it asks for; None asks any member to agree
    sensitive: bool = False  # such a fact is asked alone, so that one yes cannot cover it by accident
    early: bool = False  # consent is asked for, and the chat has yet to confirm the fact

    @property
    def key(self) -> str:
        """Return the key under which the poll is stored."""
        return f"{self.ref} {self.person.key if self.person else ''}"

    @property
    def kind(self) -> Kind:
        """Return whether the poll asks for consent or for agreement."""
        return "asked_to_allow" if self.person else "asked_to_agree"


@dataclass(frozen=True)
class Asked:
    """A record of when a poll was last asked, and how many times."""

    ref: str
    person: Person | None
    at: float
    times: int = 1

    @property
    def key(self) -> str:
        """Return the key of the poll that was asked."""
        return Poll(self.ref, self.person).key

    def rests(self, now: float, until: float) -> bool:
        """Return whether the poll is still in its back-off period at `until`.

        The model may not have found a moment to ask, so the poll is retried, with the delay doubling each time.
        """
        return self.at <= now and until < self.at + _ABOUT_A_DAY + DAY * float(2 ** min(self.times - 1, 10) - 1)


ASKED = RecordType("polled", Asked)
_QUEUE = RecordType("poll", Poll)
_LAST = RecordType("last_polled", float)  # under "" for the chat, and under each person's key


def choose(
    context: PromotionContext, candidates: Iterable[Candidate], has_a_place: Callable[[Candidate], bool]
) -> list[Poll]:
    """Return the polls that are worth queueing for one store's unpublished facts, most useful first.

    `has_a_place` says whether the shared files would take a fact, were it confirmed.
    """
    ranked = sorted(
        (each for each in candidates if each.statements or each.near_misses),
        key=lambda each: (not each.is_confirmed, -each.score, each.fact.id),
    )
    if not (ranked and context.settings.questions):
        return []
    with context.catalog.read(Grant(ranked[0].store.scope)) as store:
        resting = {asked.key for asked in store.records(ASKED) if asked.rests(store.now, store.now + DAY)}
    polls, counts = [], Counter[Person | None]()
    wanted = ((each, poll) for each in ranked for poll in _polls_for(each) if poll.key not in resting)
    for each, poll in islice((pair for pair in wanted if counts[pair[1].person] < _MAX_QUEUED), _MAX_TRIED):
        if not any(each.lasting_holds()) and has_a_place(each):
            polls.append(poll)
            counts[poll.person] += 1
    return polls


def queue(store: Store, polls: Sequence[Poll]) -> None:
    """Replace the queue."""
    if list(polls) != list(store.records(_QUEUE)):
        store.records(_QUEUE).clear()
        for poll in polls:
            if store.current(poll.ref) and (poll.person is None or store.records(MEMBERS).get(poll.person.key)):
                store.records(_QUEUE).put(poll.key, poll, facts=[id_in(poll.ref)], owner=poll.person)


def due(context: PromotionContext, store: Store, person: Person) -> list[Poll]:
    """Return the polls for the one question, if any, that this person may be asked now.

    A question that can lead to publication comes first.
    """
    queued = list(store.records(_QUEUE))
    if not queued or _was_polled_today(context, store, person.key):
        return []
    own_polls = (poll for poll in queued if poll.person == person and person not in consents_to(store, poll.ref))
    consent_polls = sorted(_still_open(store, own_polls), key=lambda poll: (poll.early, poll.sensitive))
    if (not consent_polls or consent_polls[0].early) and not _was_polled_today(context, store, ""):
        open_polls = _still_open(store, (poll for poll in queued if poll.person is None))
        if agreement_polls := list(
            islice((poll for poll in open_polls if _would_help(context, store, poll.ref, person)), MOST_FACTS)
        ):
            return agreement_polls
    return (
        consent_polls[:1]
        if consent_polls and consent_polls[0].sensitive
        else [poll for poll in consent_polls if not poll.sensitive][:MOST_FACTS]
    )


def delivered(store: Store, polls: Sequence[Poll], person: Person) -> None:
    """Record that these polls were put to a person, and start the daily limit."""
    for poll in polls:
        before = store.records(ASKED).get(poll.key)
        note_asked(store, Asked(poll.ref, poll.person, store.now, before.times + 1 if before else 1))
    store.records(_LAST).put(person.key, store.now, owner=person, expires=store.now + 2 * DAY)
    if any(poll.person is None for poll in polls):
        store.records(_LAST).put("", store.now)


def note_asked(store: Store, asked: Asked) -> None:
    """Record that a poll was asked, if its fact is still current."""
    if store.current(asked.ref):
        store.records(ASKED).put(asked.key, asked, facts=[id_in(asked.ref)], owner=asked.person)


def was_asked_to_allow(store: Store, ref: str, person: Person) -> bool:
    """Return whether this person was asked for consent to publish the fact."""
    return store.records(ASKED).get(Poll(ref, person).key) is not None


def _polls_for(candidate: Candidate) -> Iterator[Poll]:
    """Yield the polls that a candidate needs.

    A personal fact goes to its subject first, and a sensitive one only once the chat has confirmed it unprompted.
    """
    settings = candidate.policy.settings
    if settings.is_private(candidate.store.scope) or candidate.fact.kept:
        return
    subjects = candidate.subjects
    if subjects and (settings.personal == "never" or subjects.unreachable):
        return
    if subjects and (waiting := subjects.people - candidate.consents):
        if candidate.is_confirmed or (candidate.statements and not subjects.sensitive):
            for person in sorted(waiting, key=lambda person: person.key):
                yield Poll(candidate.ref, person, bool(subjects.sensitive), not candidate.is_confirmed)
    elif not candidate.is_confirmed:
        yield Poll(candidate.ref)


def _still_open(store: Store, polls: Iterable[Poll]) -> Iterator[Poll]:
    for poll in polls:
        asked = store.records(ASKED).get(poll.key)
        if not (asked and asked.rests(store.now, store.now)) and (fact := store.current(poll.ref)) and not fact.kept:
            yield poll


def _was_polled_today(context: PromotionContext, store: Store, key: str) -> bool:
    last = store.records(_LAST).get(key)
    return last is not None and (context.day(last) == context.day() or abs(store.now - last) < _ABOUT_A_DAY)


def _would_help(context: PromotionContext, store: Store, ref: str, person: Person) -> bool:
    """Return whether this person's yes would be the last that the fact needs, or would settle a near miss."""
    rows = [
        row
        for record_type in (EVIDENCE, REPORTS)
        for row in store.records(record_type).about(id_in(ref))
        if row.ref == ref
    ]
    said = [row for row in rows if not row.denies and (row.kind != "near_miss" or row.upheld)]
    needed, now = Support.needed(context.settings, store.scope), Evidence(ref, "", store.now, person)
    before, after = (
        Support.of((row.person, context.day(row.at), row.at) for row in each) for each in (said, [*said, now])
    )
    if before.reaches(needed):
        return False
    if person in (confirmers := {row.person for row in said}):
        # In a chat where everybody agreed on the same day, there is nobody else to ask.
        waited = store.now - max(row.at for row in said) >= _DAYS_FOR_OTHERS * DAY
        return waited and after.reaches(needed) and confirmers.issuperset(store.records(MEMBERS))
    return after.reaches(needed) or any(row.kind == "near_miss" for row in rows)
