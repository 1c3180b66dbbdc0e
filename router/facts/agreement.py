"""Deciding whether a report that this turn's author said or agreed with a fact counts, and as what."""

from dataclasses import dataclass

from ...promotion.confirm import consent, evidence, holds, in_view, polls
from ...promotion.confirm.verdicts import Evidence, Report, weigh
from ...store.claims.vetoes import Remark, Veto
from ...store.fact import Fact
from ...store.journal import Message
from ...store.privacy.confidence import permits_publishing
from ...store.privacy.replies import is_go_ahead
from ...store.store import Store
from ..core.call import Call
from ..core.own_message import build_message, is_promoted, keeps_journal, save_message
from ..core.turn import Turn
from . import confidence

_NO_CONSENT = (
    "It counts as agreement, but not as permission to publish. If they mean that too, "
    'they can say "every chat may know this".'
)


@dataclass(frozen=True)
class Agreement:
    """The result of reporting agreement. It is truthy if the report counted.

    Attributes:
        counted: the person's words now count towards publishing the fact.
        reason: why they do not, or what they still lack. It quotes no text.
        consent: they were also the person's yes to "may every chat know this?".
    """

    counted: bool
    reason: str = ""
    consent: bool = False

    def __bool__(self) -> bool:
        return self.counted


def on_write(call: Call, store: Store, fact: Fact, *, said: bool) -> Agreement | None:
    """Record agreement with a text that was just stored, in the same transaction.

    Returns None if the caller need not be told whether it counted.
    """
    if call.turn and call.turn.confidential:
        holds.keep(store, [fact], "private")
    if not (keeps_journal(call, store) and fact.live):
        return None
    outcome = report(call, store, fact, new=True) if said and call.actor.reports_agreement else None
    in_view.note(store, [store.ref(fact)], "said", call.caller, call.turn.id if call.turn else "")
    return outcome if is_promoted(call, store) else None


def is_heard(call: Call, store: Store, fact: Fact) -> bool:
    """Return whether this turn's own words support a report of agreement. It works in any chat."""
    return isinstance(_weigh_report(call, store, fact), Evidence)


def report(call: Call, store: Store, fact: Fact, *, new: bool = False) -> Agreement:
    """Record the report with its message, inside a write transaction. `new`: the turn gave the fact its text."""
    turn, person, ref = call.turn, call.caller.person, store.ref(fact)
    if held := turn is not None and turn.confidential and (new or confidence.is_meant(call, store, fact)):
        holds.keep(store, [fact], "private")
    if turn and (held or fact.kept):
        turn.wrote.add(fact.id)
        return _not_counted("this fact stays in this chat, as was asked")
    if isinstance(row := _weigh_report(call, store, fact, new=new), Veto):
        return _not_counted(row.value)
    if not keeps_journal(call, store):
        return _not_counted("this chat's facts are not published")
    message = build_message(call)
    if turn is None or message is None or call.settings.chat_stores.excludes(message.text, message.by):
        return _not_counted("these words are not kept as evidence, because of an opt-out, a secret or a setting")
    turn.wrote.add(fact.id)
    predates_forget = turn.erasures < store.state.last_forget and (new or fact.id >= turn.next_id)
    if not save_message(call, store, message) or predates_forget or not evidence.note(store, row):
        return _not_counted("something was forgotten during this turn, or the message is too old to be kept")
    if not is_promoted(call, store):
        return _not_counted("this chat's facts are not published")
    asked = not new and person is not None and polls.was_asked_to_allow(store, ref, person)
    if asked and person and _gives_consent(call, store, turn, fact):
        consent.give(store, consent.Consent(ref, person, turn.at))
    elif not row.assent:
        in_view.note(store, [ref], "said", call.caller, turn.id)
    allowed = asked and person in consent.consents_to(store, ref)
    return Agreement(True, _NO_CONSENT if asked and not allowed else "", allowed)


def _weigh_report(call: Call, store: Store, fact: Fact, *, new: bool = False) -> Evidence | Veto:
    turn, ref = call.turn, store.ref(fact)
    if turn is None or not (call.words and call.actor.reports_agreement):
        return Veto.NO_WORDS
    message = Message(turn.id, call.words, turn.at, call.caller)
    person = call.caller.person
    permitted = person is not None and polls.was_asked_to_allow(store, ref, person) and permits_publishing(call.words)
    claim = Report(
        "application" if call.actor.is_believed else "model", _is_in_view(call, store, turn, fact), new, permitted
    )
    if (key := repr((ref, hash(fact.keywords), claim))) not in turn.weighed:
        [turn.weighed[key]] = weigh(store.scope, {ref: fact}, message, claim)
    return turn.weighed[key]


def _is_in_view(call: Call, store: Store, turn: Turn, fact: Fact) -> bool:
    if turn.quote and Remark(fact.text, turn.quote, fact.keywords).shows_it:
        return True
    if keeps_journal(call, store):
        return any(each.ref == store.ref(fact) for each in in_view.sightings(store, call.caller, turn.id))
    # Elsewhere only trust is at stake, and all that is known is that a yes cannot answer what came after it.
    return fact.latest.recorded_at <= turn.at and fact.id < turn.next_id


def _gives_consent(call: Call, store: Store, turn: Turn, fact: Fact) -> bool:
    """Return whether words that agree with a fact also answer the question whether every chat may know it."""
    words, ref = turn.words or "", store.ref(fact)
    if permits_publishing(words):
        return True
    # "Yes, I have the keys" says that it is true, and so does a yes in reply to somebody's statement.
    quote = turn.quote
    if quote and not (any(mark in quote for mark in "?？؟") and Remark(fact.text, quote, fact.keywords).shows_it):
        return False
    asked = (each for each in in_view.sightings(store, call.caller, turn.id) if each.how == "asked_to_allow")
    return is_go_ahead(words) and any(
        (each.ref, each.person) == (ref, call.caller.person) and (quote or each.answer_due or each.is_recent(store.now))
        for each in asked
    )


def _not_counted(reason: str) -> Agreement:
    return Agreement(False, f"Not counted: {reason}.")
