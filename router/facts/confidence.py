"""Keeping a fact in its chat permanently when somebody asks for that, whether or not the model reports the request."""

from collections.abc import Sequence
from dataclasses import replace

from ...promotion.confirm import holds, in_view
from ...promotion.confirm.in_view import Sighting
from ...promotion.confirm.prefilter import facts_near
from ...promotion.publish import announcements
from ...scopes.caller import Caller
from ...scopes.errors import AccessError
from ...store.claims.vetoes import Remark
from ...store.fact import Fact
from ...store.journal import JOURNAL
from ...store.privacy.confidence import asks_confidence, besides_request
from ...store.privacy.replies import reply_in
from ...store.records import RecordType
from ...store.store import Store, id_in
from ...store.text.words import words as split
from ..core.call import Call
from ..core.turn import Turn
from . import handles
from .handles import Handle

_NEARBY_SECONDS = 900  # seconds for which "that" or "this" can mean a neighbouring message
_NEIGHBOURS = 3  # and how many messages back
_MOST_EXTRA_WORDS = (
    1  # words; a request with more has a subject of its own, such as "don't tell my wife I bought shoes"
)
_MOST_QUOTED = 6
_EXPECTED = RecordType("confidence", float)  # by author: they asked for confidence, and may say the secret next


def is_expected(store: Store, caller: Caller) -> bool:
    """Return whether this person has just asked for confidence about what they will say next."""
    return store.records(_EXPECTED).get(_key(caller)) is not None


def keep_here(call: Call, handle: Handle) -> Fact:
    """Mark a fact so that it is never promoted out of its chat.

    Anyone in the chat may ask for this: it erases nothing, and only narrows who knows.
    """
    if call.caller.context != "primary" or call.caller.author_is_bot:
        raise AccessError("not_heard", "Only a person in this chat can ask for that.")
    target = handles.locate_for_edit(call, handle)
    with call.writing("keep_here", create=False) as store:
        fact, turn = handles.fetch(store, target), call.turn
        fact = store.get(fact.merged_into or fact.id) or fact
        asked = [each for each in _questions_to(call, store, turn) if each.ref == store.ref(fact)] if turn else []
        _keep(store, [fact], refused=turn is not None and not turn.confidential and _only_to_agree(asked))
        store.mark_unsettled()  # asking again finishes a withdrawal that failed
        if turn:
            turn.wrote.add(fact.id)
        return fact


def is_meant(call: Call, store: Store, fact: Fact) -> bool:
    """Return whether this turn's request for confidence covers a fact that the turn agrees with.

    "Yes, but keep the other here" does not.
    """
    turn = call.turn
    if not (turn and turn.confidential and asks_confidence(turn.words or "")):
        return False
    named = _named_facts(call, store, turn)
    return not named or any(each.id == fact.id for each in named)


def apply_request(call: Call, store: Store) -> None:
    """Apply the person's request for confidence or refusal, whatever the model did.

    Call it at the end of a turn, in a write transaction.
    """
    turn, words = call.turn, call.words
    if not (turn and words):
        return
    if turn.confidential:
        _apply_request(call, store, turn, words)
    elif not turn.wrote and (asked := _just_refused(call, store, turn, words)):
        _keep(store, _facts(store, asked), refused=_only_to_agree(asked))
    if call.caller.person:
        in_view.note_spoken(store, call.caller.person, turn.id)


def _apply_request(call: Call, store: Store, turn: Turn, words: str) -> None:
    """Keep in the chat the facts that a request for confidence covers.

    It covers the facts that it states or names. A request that says nothing else covers the neighbouring messages.
    """
    near = store.get_many(facts_near(store.index(), words, call.caller.author_name))
    meant = [*(fact for fact in near if holds.is_confided_in(fact, words)), *_named_facts(call, store, turn)]
    held = any(fact.kept for fact in store.get_many(turn.wrote))
    bare = sum(not (word.stop or word.chat) for word in split(besides_request(words))) <= _MOST_EXTRA_WORDS
    if held or meant or not bare:
        store.records(_EXPECTED).delete(_key(call.caller))
    if not (held or meant) and asks_confidence(words):
        meant = _quoted_facts(store, turn) if turn.quote else (bare and _just_raised(call, store, turn)) or []
        if turn.quote or not meant:
            meant = [*meant, *_mark_messages_confidential(call, store, turn)]
            if bare:
                expires, person = store.now + _NEARBY_SECONDS, call.caller.person
                store.records(_EXPECTED).put(_key(call.caller), store.now, owner=person, expires=expires)
                meant = meant or ([] if turn.quote else _last_shown(call, store, turn))
    _keep(store, meant)


def _named_facts(call: Call, store: Store, turn: Turn) -> list[Fact]:
    """Return the facts that Bulkhead asked about or published and that share a word with the request."""
    raised = [each for each in in_view.sightings(store, call.caller, turn.id) if each.is_raised]
    facts = [*_facts(store, raised), *_unannounced_facts(store)]
    return [fact for fact in facts if Remark(fact.text, turn.words or "", fact.keywords).touches]


def _quoted_facts(store: Store, turn: Turn) -> list[Fact]:
    quote = turn.quote or ""
    near = store.get_many(store.index().overlapping(quote, _MOST_QUOTED))
    return [fact for fact in near if Remark(fact.text, quote, fact.keywords).shows_it]


def _just_raised(call: Call, store: Store, turn: Turn) -> list[Fact]:
    """Return the facts that Bulkhead just asked about or announced, unless somebody has stated a fact since."""
    seen = [each for each in in_view.sightings(store, call.caller, turn.id) if each.how != "recalled"]
    last = [each for each in seen if each.turn == seen[-1].turn and each.is_raised]
    return _facts(store, [each for each in last if each.age <= _NEIGHBOURS or each.answer_due])


def _mark_messages_confidential(call: Call, store: Store, turn: Turn) -> list[Fact]:
    """Mark as confidential the quoted message, or the person's last ones, and return their facts.

    Capture may not have read those messages yet.
    """
    journal = store.records(JOURNAL)
    last = [
        each for each in journal.last(_NEIGHBOURS + 1) if each.key != turn.id and turn.at - each.at < _NEARBY_SECONDS
    ]
    marked = [
        each for each in last if (each.text == turn.quote if turn.quote else each.by.person == call.caller.person)
    ]
    for message in marked:
        journal.update(message.key, replace(message, confidential=True))
    return store.get_many({fact_id for message in marked for fact_id in journal.ties(message.key)})


def _last_shown(call: Call, store: Store, turn: Turn) -> list[Fact]:
    seen = [each for each in in_view.sightings(store, call.caller, turn.id) if each.is_recent(store.now, _NEIGHBOURS)]
    said = [each for each in seen if each.how == "said"]
    # A chat that keeps no journal has nothing in view, but may be promoted later.
    newest = [
        fact for fact in store.get_many([store.state.next_id - 1]) if store.now - fact.created_at < _NEARBY_SECONDS
    ]
    return _facts(store, said[-1:]) or _unannounced_facts(store) or _facts(store, seen[-1:]) or newest


def _just_refused(call: Call, store: Store, turn: Turn, words: str) -> list[Sighting]:
    """Return the questions that a bare "no" answers.

    The model may never have asked them, so the "no" must follow closely.
    """
    asked = [each for each in _questions_to(call, store, turn) if each.answer_due and each.is_recent(store.now)]
    if not asked or not (reply := reply_in(words)).no or reply.yes or not reply.bare:
        return []
    quoted = {fact.id for fact in _quoted_facts(store, turn)} if turn.quote else None
    return [each for each in asked if quoted is None or id_in(each.ref) in quoted]


def _unannounced_facts(store: Store) -> list[Fact]:
    return [fact for news in store.records(announcements.NEWS) if (fact := store.current(news.ref))]


def _questions_to(call: Call, store: Store, turn: Turn) -> list[Sighting]:
    seen = in_view.sightings(store, call.caller, turn.id)
    return [each for each in seen if each.how.startswith("asked_to") and each.person == call.caller.person]


def _only_to_agree(asked: Sequence[Sighting]) -> bool:
    return bool(asked) and asked[-1].how == "asked_to_agree"


def _keep(store: Store, facts: Sequence[Fact], *, refused: bool = False) -> None:
    holds.keep(store, facts, "refused" if refused else "private")


def _facts(store: Store, sightings: Sequence[Sighting]) -> list[Fact]:
    return list(filter(None, (store.current(each.ref) for each in sightings)))


def _key(caller: Caller) -> str:
    return caller.person.key if caller.person else ""
