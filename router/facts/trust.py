"""How feedback and confirmations move a fact's trust."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...scopes.errors import AccessError, InputError
from ...store import history
from ...store.fact import Confirmation, Fact, Vote, clamp
from ...store.store import Store
from ..core.call import Call
from . import agreement, handles
from .agreement import Agreement
from .drafts import Draft, initial_trust
from .handles import Handle

HELPFUL, UNHELPFUL, CONFIRMED = 0.05, -0.10, 0.05
_MOST_CONFIRMATIONS = 100


@dataclass(frozen=True)
class Rated:
    """A fact before and after feedback, and whether the feedback counted as agreement."""

    before: Fact
    fact: Fact
    agreement: Agreement


def feedback(call: Call, handle: Handle, verdict: str) -> Rated:
    """Apply "helpful", "unhelpful" or "confirmed"."""
    target = handles.locate_for_edit(call, handle)
    with call.writing(verdict, create=False) as store:
        fact = handles.fetch(store, target)
        if not fact.live:
            raise InputError("ended", f"Fact {fact.id} has ended or was merged, so it takes no feedback.")
        if verdict != "confirmed":
            rated = _voted(call, store, fact, helpful=verdict == "helpful")
        elif call.actor.is_believed:
            rated = confirmed(call, store, fact) if agreement.is_heard(call, store, fact) else fact
        elif _may_confirm(call, store, fact):
            rated = confirmed(call, store, fact)
        else:
            raise AccessError(
                "not_heard", "Not confirmed: only a person can confirm this. Ask, and retry after their yes."
            )
        if rated != fact or verdict == "confirmed":
            store.put(replace(rated, updated_at=store.now))
        return Rated(fact, rated, agreement.report(call, store, rated) if verdict == "confirmed" else Agreement(False))


def adjusted(call: Call, store: Store, fact: Fact, delta: float) -> float:
    """Return the fact's trust after this caller has moved it by `delta`, as far as they may.

    A member who may edit only their own facts cannot lift those over others', nor undo others' votes against them.
    """
    wanted = clamp(fact.trust + delta)
    if not _is_self_rating(call, store, fact):
        return wanted
    start = max(initial_trust(call, Draft(origin=fact.latest.origin)), call.settings.min_trust_threshold)
    ceiling = clamp(start + sum(vote.moved for vote in fact.votes))
    return min(wanted, max(fact.trust, ceiling))


def bounded(confirmations: Iterable[Confirmation]) -> tuple[Confirmation, ...]:
    """Return as many confirmations as a fact keeps. Whoever has most loses first, so nobody pushes out another's."""
    kept = sorted(confirmations, key=lambda confirmation: confirmation.heard)
    counts = Counter(confirmation.person for confirmation in kept)
    while len(kept) > _MOST_CONFIRMATIONS:
        dropped = max(kept, key=lambda confirmation: counts[confirmation.person])
        counts[dropped.person] -= 1
        kept.remove(dropped)
    return tuple(kept)


def confirmed(call: Call, store: Store, fact: Fact) -> Fact:
    """Return the fact with this caller's confirmation added.

    A person's confirmation is recorded once per session (or per day, without sessions), and raises trust only the first
    time.
    """
    if not _may_confirm(call, store, fact):
        return fact
    new = Confirmation(call.runtime.now, call.caller.person, call.caller.session_id, _is_heard(call, store, fact))
    own = [old for old in fact.confirmations if old.person == new.person]
    if any(old.heard >= new.heard and _is_same_occasion(call, old.session, old.at) for old in own):
        return fact
    trust = adjusted(call, store, fact, 0 if own else CONFIRMED)
    return replace(fact, confirmations=bounded((*fact.confirmations, new)), trust=trust)


def is_another_occasion(call: Call, fact: Fact) -> bool:
    """Return whether saying the fact now adds anything to its having been recorded."""
    version = fact.latest
    session = version.by.session_id if version.by else None
    by_another = call.caller.person not in {None, version.author} and version.author is not None
    return fact.is_inference or by_another or not _is_same_occasion(call, session, version.recorded_at)


def _voted(call: Call, store: Store, fact: Fact, *, helpful: bool) -> Fact:
    """Return the fact with this caller's vote in place of any earlier one of theirs."""
    person = call.caller.person
    earlier = [vote for vote in fact.votes if vote.person == person]
    if any(vote.helpful == helpful for vote in earlier):
        return fact
    fact = history.without_votes(fact, earlier)
    if helpful and _is_self_rating(call, store, fact):
        return fact
    trust = clamp(fact.trust + (HELPFUL if helpful else UNHELPFUL))
    # A vote without an author may be the same member's, through a scheduled job.
    seconded = person is not None and any(vote.person and not vote.helpful for vote in fact.votes)
    if not (seconded or handles.may_edit(call, store, fact)):
        trust = max(trust, min(fact.trust, call.settings.min_trust_threshold))
    vote = Vote(store.now, helpful, round(trust - fact.trust, 4), person)
    return replace(fact, trust=trust, helpful=fact.helpful + helpful, votes=(*fact.votes, vote))


def _is_self_rating(call: Call, store: Store, fact: Fact) -> bool:
    """Return whether the caller wrote the fact, in a store where members are protected from each other."""
    return fact.latest.author == call.caller.person and not handles.may_edit_any(call, store)


def _is_same_occasion(call: Call, session: str | None, at: float) -> bool:
    if call.caller.session_id or session:
        return call.caller.session_id == session
    return call.runtime.day(at) == call.runtime.day()


def _may_confirm(call: Call, store: Store, fact: Fact) -> bool:
    if call.caller.context != "primary" or call.caller.author_is_bot:
        return False
    return not fact.is_inference or call.turn is None or _is_heard(call, store, fact)


def _is_heard(call: Call, store: Store, fact: Fact) -> bool:
    return call.actor.is_believed or agreement.is_heard(call, store, fact)
