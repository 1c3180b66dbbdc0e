"""Holding a fact in its chat for good when somebody asks for that, whether or not the model reports it."""

from collections.abc import Sequence

from ..promotion import announcements, in_view, keeping
from ..promotion.in_view import Sighting
from ..promotion.nearness import facts_near, stems_of
from ..scopes.caller import Caller
from ..scopes.errors import AccessError
from ..store.claims.vetoes import Remark
from ..store.fact import Fact
from ..store.privacy.confidence import asks_confidence
from ..store.privacy.replies import reply_in
from ..store.records import Shelf
from ..store.store import Store
from .call import Call, Handle, Turn

_MOMENT = 900  # seconds for which "that" or "this" can mean a neighbouring message
_SHORT = 3  # content words; a longer request has a subject of its own, such as "don't tell my wife I bought shoes"
_EXPECTED = Shelf("confidence", float)  # by author: they asked for confidence, and may be about to say in what


def is_asked(store: Store, caller: Caller, words: str | None) -> bool:
    """Whether what this turn says is said in confidence."""
    return bool(words) and (asks_confidence(words or "") or store.records(_EXPECTED).get(_key(caller)) is not None)


def keep_here(call: Call, handle: Handle) -> Fact:
    """Anyone in the chat may ask for this: it erases nothing, and narrows who knows."""
    if call.caller.context != "primary" or call.caller.author_is_bot:
        raise AccessError("not_heard", "Only a person in this chat can ask for that.")
    target = call.locate_for_edit(handle)
    with call.writing("keep_here", create=False) as store:
        fact, turn = call.fetch(store, target), call.turn
        fact = store.get(fact.merged_into or fact.id) or fact
        asked = [each for each in _questions_to(call, store, turn) if each.ref == store.ref(fact)] if turn else []
        _keep(store, [fact], refused=turn is not None and not turn.confidential and _only_to_agree(asked))
        store.database.raise_flag("unsettled")  # asking again finishes a withdrawal that failed
        if turn:
            turn.wrote.add(fact.id)
        return fact


def heed(call: Call, store: Store) -> None:
    """At the end of a turn, in a write transaction: do what the person's words ask, whatever the model did."""
    turn, words = call.turn, call.words
    if not (turn and words):
        return
    if turn.confidential:
        store.records(_EXPECTED).delete(_key(call.caller))
        meant = store.get_many({*turn.wrote, *facts_near(store.index(), words, call.caller.author_name)})
        _keep(store, meant or (_pointed_at(call, store, turn, words) if asks_confidence(words) else ()))
    elif (asked := _questions_to(call, store, turn)) and not turn.wrote:
        reply = reply_in(words)
        if reply.no and reply.bare and not reply.yes:
            _keep(store, _facts(store, [each for each in asked if each.answer_due]), refused=_only_to_agree(asked))
    if call.caller.person:
        in_view.note_spoken(store, call.caller.person, turn.id)


def _pointed_at(call: Call, store: Store, turn: Turn, words: str) -> list[Fact]:
    """What "it" means in a request that names no fact: what came up last, and perhaps what they say next."""
    seen = in_view.sightings(store, call.caller, turn.id)
    untold = [fact for news in store.records(announcements.NEWS) if (fact := store.current(news.ref))]
    raised = [*_facts(store, [each for each in seen if each.is_raised]), *untold]
    if named := [fact for fact in raised if Remark(fact.text, words, fact.keywords).touches]:
        return named
    short = len(stems_of(words)) <= _SHORT
    seen = [each for each in seen if short or (each.how == "said" and each.person == call.caller.person)]
    last = [each for each in seen if each.turn == seen[-1].turn and (each.turn or each is seen[-1])]
    if answered := [each for each in last if each.is_raised]:
        return _facts(store, answered)
    if short:
        expires = store.now + _MOMENT
        store.records(_EXPECTED).put(_key(call.caller), store.now, owner=call.caller.person, expires=expires)
    if said := [each for each in last if each.how == "said"]:
        return _facts(store, said)
    if not short:
        return []
    # A chat that keeps no journal has nothing in view, but may be promoted later.
    newest = [fact for fact in store.get_many([store.state.next_id - 1]) if store.now - fact.created_at < _MOMENT]
    return untold or _facts(store, last) or newest


def _questions_to(call: Call, store: Store, turn: Turn) -> list[Sighting]:
    seen = in_view.sightings(store, call.caller, turn.id)
    return [each for each in seen if each.how.startswith("asked_to") and each.person == call.caller.person]


def _only_to_agree(asked: Sequence[Sighting]) -> bool:
    return bool(asked) and asked[-1].how == "asked_to_agree"


def _keep(store: Store, facts: Sequence[Fact], *, refused: bool = False) -> None:
    keeping.keep(store, facts, "refused" if refused else "private")


def _facts(store: Store, sightings: Sequence[Sighting]) -> list[Fact]:
    return list(filter(None, (store.current(each.ref) for each in sightings)))


def _key(caller: Caller) -> str:
    return caller.person.key if caller.person else ""
