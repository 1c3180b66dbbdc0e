"""Nothing is lost and nothing stored twice, whatever fails or happens during a model's call."""

import json
import subprocess
import sys

import pytest

from hermes_bulkhead.router.facts.store_deletion import destroy
from hermes_bulkhead.router.people.erasure import erase_person
from hermes_bulkhead.router.people.optout import opt_out
from hermes_bulkhead.store import journal
from world import group, texts

BEES = [{"action": "add", "text": "Ann keeps bees", "messages": [1]}]
HOUR = 3600


@pytest.mark.parametrize("failure", [TimeoutError("I keep bees"), "I keep bees, you say?", '{"proposals": [{"act'])
def test_a_failure_loses_nothing_and_logs_no_text(world, model, queued, caplog, failure):
    model.replies = [failure, BEES]
    world.group().observe("I keep bees")
    assert (world.group().facts(), queued(world.group())) == ([], (1, 0))
    assert "capture is postponed" in caplog.text and "bees" not in caplog.text
    world.router = world.restart(model=model)
    world.group().end_conversation()
    assert (texts(world.group().facts()), queued(world.group())) == (["Ann keeps bees"], (0, 0))


def test_a_failing_server_is_asked_ever_more_rarely_and_all_is_captured_once_it_is_back(world, model, queued):
    chat, model.always = world.group(), ConnectionError()
    chat.observe("I keep bees")
    for number in range(24):
        world.wait(seconds=100)
        chat.observe(f"hello {number}")
    assert len(model.requests) == 3 and queued(chat)[1] > 0
    model.always = lambda request: BEES if request["messages"][0]["text"] == "I keep bees" else []
    world.wait(seconds=2 * HOUR)
    chat.end_conversation()
    assert (texts(chat.facts()), queued(chat)) == (["Ann keeps bees"], (0, 0))


def test_the_message_at_fault_is_set_aside_and_holds_up_no_other(world, model, queued):
    world.configure(capture="model", capture_every=9)
    chat = world.group()
    model.always = lambda request: "?" if "poison" in json.dumps(request) else []
    for words in ("one", "two", "three", "poison"):
        chat.observe(words)
    for _ in range(5):
        chat.end_conversation()
    assert queued(chat) == (0, 1) and len(model.requests) == 4
    model.replies = [BEES]
    chat.observe("I keep bees")
    chat.end_conversation()
    assert (texts(chat.facts()), queued(chat)) == (["Ann keeps bees"], (0, 1))


def test_long_messages_are_sent_whole_in_batches_of_their_own(world, model):
    world.configure(capture="model", capture_every=9)
    said = ["tide " * 1500 + "one", "tide " * 1000 + "two", "three"]
    for words in said:
        world.group().observe(words)
    world.group().end_conversation()
    assert model.heard == [said[:1], said[1:]]


def test_messages_wait_while_there_is_no_model(world, queued, caplog):
    world.configure(capture="model", capture_every=1)
    for _ in range(4):
        world.group().observe("I keep bees")
    assert queued(world.group()) == (4, 0) and "there is none" in caplog.text


def test_only_words_said_while_capture_was_on_are_read(world, model):
    promoted = {"chat_stores": {"promote_from": ["telegram:-100"]}}
    world.configure(**promoted)
    chat = world.group()
    chat.observe("said before")
    world.configure(capture="model", capture_every=1, **promoted)
    with chat.call().writing() as store:
        journal.record(store, journal.Message("row 1", "backfilled", world.now, group()), 60)
    chat.observe("said after")
    chat.end_conversation()
    assert model.heard == [["said after"]]


def test_each_chat_of_a_room_keeps_its_own_mode(world, model):
    modes = {"-1": "off", "-2": "rules", "-3": "model"}
    routes = [{"match": f"telegram:{chat}", "room": "club", "capture": mode} for chat, mode in modes.items()]
    world.configure(routes=routes, chat_stores={"promote_from": ["room:club"]})
    for chat, drink in zip(modes, ("tea", "cocoa", "cider"), strict=True):
        world.group(chat).observe(f"I prefer {drink}")
    world.group("-3").end_conversation()
    assert (model.heard, texts(world.group("-1").facts())) == ([["I prefer cider"]], ["Ann prefers cocoa"])


OVERTAKERS = {
    "forget": lambda world: world.group().forget(world.group().add("Ann keeps bees and hens")),
    "erase me": lambda world: erase_person(world.site, group().person),
    "opt-out": lambda world: opt_out(world.group().call(), everywhere=False),
    "destroy": lambda world: destroy(world.site, world.group().call().access.home.scope),
    "capture off": lambda world: world.configure(),
    "rules only": lambda world: world.configure(capture="rules"),
    "scope none": lambda world: world.configure(capture="model", routes=[{"match": "telegram:-100", "scope": "none"}]),
    "other store": lambda world: world.configure(capture="model", scope="user"),
}


@pytest.mark.parametrize("name", OVERTAKERS)
def test_what_happens_during_the_call_wins(world, model, queued, name):
    done = []
    model.always = lambda _: done.append(OVERTAKERS[name](world)) or BEES
    world.group().observe("I keep bees and hens")
    assert len(done) == len(model.requests) == 1
    assert len(world.stores()) == (name != "destroy")
    world.configure(capture="model")
    assert (world.group().facts(), queued(world.group())) == ([], (0, 0))


def test_the_rest_of_an_overtaken_batch_is_still_captured(world, model):
    world.configure(capture="model", capture_every=2)
    bob = world.group(author="2")
    model.replies = [lambda _: opt_out(bob.call(), everywhere=True) and BEES, BEES]
    world.group().observe("I keep bees")
    bob.observe("I row")
    world.group().end_conversation()
    assert (model.heard[1:], texts(bob.facts())) == ([["I keep bees"]], ["Ann keeps bees"])


def test_a_reply_from_a_model_that_saw_a_fact_since_forgotten_is_not_used(world, model):
    fact = world.group().add("Ann is in debt")
    model.replies = [lambda _: world.group().forget(fact) and [BEES[0] | {"keywords": ["debt"]}], BEES]
    world.group().observe("I keep bees")
    assert world.group().facts() == []
    world.group().observe("I keep bees")
    assert [len(request["facts"]) for request in model.requests] == [1, 0]
    assert (texts(world.group().facts()), world.group().search("debt")) == (["Ann keeps bees"], [])


def test_turns_during_a_call_make_no_second_one(world, model):
    during = []
    model.replies = [lambda _: during.append((world.group(author="2").observe("hello"), len(model.requests))) or []]
    world.group().observe("I keep bees")
    assert (during, model.heard) == ([(None, 1)], [["I keep bees"], ["hello"]])


OTHER_PROCESS = """
import json, os, sys
from hermes_bulkhead import Caller, Router

def model(messages):
    if sys.argv[2] == "die":
        os._exit(9)
    return json.dumps({"proposals": [{"action": "add", "text": "Ann keeps many bees", "messages": [1]}]})

caller = Caller(platform="telegram", chat_id="-100", chat_type="group", author_id="1")
Router.open(sys.argv[1], model=model).session(caller).end_conversation()
"""


def other_process(world, fate):
    return subprocess.run([sys.executable, "-P", "-c", OTHER_PROCESS, world.home, fate], timeout=120).returncode


def test_of_two_processes_on_one_batch_only_one_stores(world, model):
    model.replies = [lambda _: other_process(world, "live") or BEES]
    world.group().observe("I keep bees and many hens")
    assert texts(world.group().facts()) == ["Ann keeps many bees"]


def test_a_process_that_dies_in_the_call_loses_nothing(world, model):
    world.configure(capture="model")
    world.group().observe("I keep bees")
    assert other_process(world, "die") == 9
    model.always = BEES
    world.group().end_conversation()
    assert texts(world.group().facts()) == ["Ann keeps bees"]


def test_facts_and_queue_commit_together(world, model, queued, monkeypatch):
    model.always = [*BEES, {"action": "add", "text": "Ann rows", "messages": [1]}]
    ids = iter([1])
    with monkeypatch.context() as patched:
        patched.setattr("hermes_bulkhead.store.store.Store.new_id", lambda _: next(ids))
        world.group().observe("I keep bees. I row.")
    assert (next(ids, None), world.group().facts(), queued(world.group())) == (None, [], (1, 0))
    world.group().end_conversation()
    assert len(world.group().facts()) == 2
