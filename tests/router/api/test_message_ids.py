"""An edited or deleted message takes its evidence and its pending capture with it."""

import json

import pytest
from promoting import night, promote

from hermes_bulkhead import InputError
from hermes_bulkhead.store.journal import JOURNAL
from world import tool

BASEMENT, ATTIC = "The wifi router is in the basement", "The wifi router is in the attic"


@pytest.fixture
def witness(world):
    """The second of two people to state the fact, in their message 2."""
    promote(world)
    world.group(author="3").add(BASEMENT)
    world.group().observe(BASEMENT, message_id=1)
    world.wait(1)
    chat = world.group(author="2")
    chat.observe(BASEMENT, message_id=2)
    return chat


def journal(chat):
    with chat.call().reading() as store:
        return [message.text for message in store.records(JOURNAL)]


CHANGES = {
    "edit": lambda chat: chat.edit_message(2, ATTIC),
    "delete": lambda chat: chat.delete_message("2"),
    "a turn with the same id": lambda chat: chat.observe(ATTIC, message_id=2),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
@pytest.mark.parametrize("published", [False, True])
def test_the_evidence_is_withdrawn(world, witness, change, published):
    if published:
        night(world)
        assert world.memory_md() == BASEMENT
    change(witness)
    assert world.memory_md() == "" and journal(witness).count(BASEMENT) == 1
    night(world, 1)
    assert world.memory_md() == ""


@pytest.mark.parametrize("words", [BASEMENT, "the wifi router is in the basement, btw"])
def test_an_edit_that_still_states_the_fact_keeps_its_entry(world, witness, words):
    night(world)
    witness.edit_message(2, words)
    assert world.memory_md() == BASEMENT and journal(witness) == [BASEMENT, words]
    night(world, 1)
    assert world.memory_md() == BASEMENT


def test_reported_agreement_and_its_confirmation_go_too(world, witness):
    witness.delete_message(2)
    witness.begin_turn("yep router's down in the basement", message_id=3)
    assert witness.confirm(1)
    witness.end_turn()
    witness.edit_message(3, "yep router's up in the attic")
    night(world)
    assert world.memory_md() == "" and witness.facts()[0].origin == "said"


def test_the_same_id_in_another_chat_of_a_shared_store_is_another_message(world):
    routes = [{"match": ["telegram:-100", "telegram:-200"], "room": "club"}]
    world.configure(routes=routes, capture="rules")
    world.group().observe("hello from one", message_id=7)
    world.group("-200").observe("hello from two", message_id=7)
    world.group("-200").delete_message(7)
    assert journal(world.group()) == ["hello from one"]


@pytest.mark.parametrize("change", ["edit", "delete"])
def test_a_change_that_overtakes_its_turn_wins(world, change):
    promote(world)
    slow = world.group()
    slow.begin_turn(BASEMENT, message_id=2)
    CHANGES[change](world.group())
    slow.end_turn()
    assert journal(slow) == [ATTIC] * (change == "edit")


def test_neither_an_edit_nor_a_second_delivery_brings_a_forgotten_message_back(world, witness):
    witness.forget(1)
    witness.edit_message(2, f"{BASEMENT}!")
    world.group().observe(BASEMENT, message_id=1)
    assert journal(witness) == []


def test_a_second_delivery_keeps_the_messages_ties(world):
    promote(world)
    chat = world.group()
    chat.begin_turn("it's down with the spiders", message_id=5)
    tool(chat, "add", content=BASEMENT)
    chat.end_turn()
    world.group().observe("it's down with the spiders", message_id=5)
    assert len(journal(chat)) == 1
    world.group().forget(1)
    assert journal(chat) == []


def test_only_the_current_words_are_captured(world):
    world.configure(capture="model", capture_every=10)
    heard = []

    def model(messages):
        heard.extend(each["text"] for each in json.loads(messages[-1]["content"])["messages"])
        return '{"proposals": []}'

    chat = world.restart(model=model).session(world.group().caller)
    chat.observe(BASEMENT, message_id=1)
    chat.observe("I keep bees", message_id=2)
    chat.edit_message(1, ATTIC)
    chat.delete_message(2)
    chat.end_conversation()
    assert heard == [ATTIC]


def test_a_chat_without_a_journal_gets_no_file_and_a_bad_id_is_refused(world):
    world.group().edit_message(1, ATTIC)
    world.group().delete_message(1)
    assert world.stores() == []
    for bad in (None, "", True, 1.5, "x" * 201):
        with pytest.raises(InputError, match="message_id"):
            world.group().delete_message(bad)
