import pytest
from promoting import STANDUP, night, promote, said
from pydantic import TypeAdapter

from hermes_bulkhead import AccessError, InputError, Session
from hermes_bulkhead.router.core.actor import Actor
from hermes_bulkhead.router.core.turn import Turn
from hermes_bulkhead.router.facts import edits, trust
from hermes_bulkhead.router.facts.drafts import Draft


def test_an_unknown_actor_has_the_least_rights(world):
    promote(world)
    chat = world.group()
    chat.forget(chat.add("The lift is broken"))
    guess = chat.add(STANDUP, origin="inferred")
    chat.begin_turn(f"The lift is broken. {STANDUP}.")
    call = chat.call("mcp")
    assert call.actor is Actor.UNKNOWN
    with pytest.raises(InputError, match="forgotten"):
        edits.add(call, Draft(text="The lift is broken"))
    with pytest.raises(AccessError, match="only a person"):
        trust.feedback(call, guess.id, "confirmed")
    written = edits.add(call, Draft(text="Bins go out on Mondays", origin="said"))
    assert (written.fact.origin, written.fact.latest.via, written.agreement) == (None, "mcp", None)
    assert edits.add(chat.call("tool"), Draft(text="The lift is broken")).forgotten_before


def test_a_turn_goes_on_in_another_router_after_it_was_serialised(world):
    promote(world)
    fact = said(world, "1", STANDUP, STANDUP)
    night(world, 1)
    form = TypeAdapter(Turn)

    def handed_over(session):
        return Session(world.restart(), session.caller, form.validate_json(form.dump_json(session.turn)))

    chat = world.group("-100", "2")
    chat.begin_turn("hello")
    assert STANDUP in chat.recall("hello").block
    handed_over(chat).end_turn()  # which puts the question in view
    chat = world.group("-100", "2")
    chat.begin_turn("yep")
    chat = handed_over(chat)
    assert chat.confirm(fact).counted
    handed_over(chat).end_turn()
    assert night(world).promotions
