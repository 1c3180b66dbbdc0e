"""How feedback and confirmations move a fact's trust."""

from dataclasses import dataclass, replace

from ...scopes.errors import AccessError, InputError
from ...store.fact import Confirmation, Fact
from ...store.store import Store
from ..core.call import Call
from . import agreement, handles
from .agreement import Agreement
from .drafts import clamp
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
        if verdict == "helpful":
            rated = replace(fact, trust=clamp(fact.trust + HELPFUL), helpful=fact.helpful + 1)
        elif verdict == "unhelpful":
            rated = replace(fact, trust=clamp(fact.trust + UNHELPFUL))
        elif call.actor.is_believed:
            rated = confirmed(call, store, fact) if agreement.is_heard(call, store, fact) else fact
        elif _may_confirm(call, store, fact):
            rated = confirmed(call, store, fact)
        else:
            raise AccessError(
                "not_heard", "Not confirmed: only a person can confirm this. Ask, and retry after their yes."
            )
        store.put(replace(rated, updated_at=store.now))
        return Rated(fact, rated, agreement.report(call, store, rated) if verdict == "confirmed" else Agreement(False))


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
    kept = sorted((*fact.confirmations, new), key=lambda confirmation: confirmation.heard)[-_MOST_CONFIRMATIONS:]
    return replace(fact, confirmations=tuple(kept), trust=clamp(fact.trust + (0 if own else CONFIRMED)))


def is_another_occasion(call: Call, fact: Fact) -> bool:
    """Return whether saying the fact now adds anything to its having been recorded."""
    version = fact.latest
    session = version.by.session_id if version.by else None
    return fact.is_inference or not _is_same_occasion(call, session, version.recorded_at)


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
