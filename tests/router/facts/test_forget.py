import logging
import multiprocessing

import pytest

from hermes_bulkhead import InputError
from hermes_bulkhead.store.journal import JOURNAL
from world import texts, tool

RENT = "The workshop rent is 2500 a month"
STANDUP = "Stand-up is on Wednesdays"


@pytest.fixture
def chat(world):
    world.configure(chat_stores={"promote_from": ["telegram:-100"]})
    return world.group()


def journal(chat):
    with chat.call().reading() as store:
        return [message.text for message in store.records(JOURNAL)]


def test_neither_text_nor_old_ciphertext_survives_and_the_neighbours_do(world, chat):
    for number in range(30):
        chat.add(f"Neighbour number {number} keeps bees")
    earlier = world.sealed_rows(chat)
    fact, ever = chat.add("The workshop rent is 2400 a month"), set()
    for step in (lambda: None, lambda: chat.change(fact.id, RENT), lambda: chat.observe(RENT)):
        step()
        ever |= world.sealed_rows(chat)
    done = chat.forget(fact.id)
    assert (done.versions, done.scrubbed, done.complete) == (2, True, True)
    gone = ever - earlier - world.sealed_rows(chat)
    assert len(gone) >= 5
    for remnant in (b"workshop", *(body[at : at + 24] for body in gone for at in (0, len(body) - 24))):
        assert world.places_holding(remnant) == []
    assert len(chat.facts()) == 30
    for action in ({"action": "list", "as_of": str(world.site.day())}, {"action": "history", "fact_id": fact.id}):
        assert "workshop" not in chat.call_tool("fact_store", action)


def _recall_twice(world, caller, pipe):
    chat = world.restart().session(caller)
    for _ in range(2):
        pipe.send(chat.recall("how much is the workshop rent?").block)
        pipe.recv()


def test_another_process_with_a_warm_cache_stops_recalling_it(world, chat):
    fact = chat.add(RENT)
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=_recall_twice, args=(world, chat.caller, theirs))
    process.start()
    assert ours.poll(30) and RENT in ours.recv()
    chat.forget(fact)
    ours.send(None)
    assert ours.poll(30) and ours.recv() == ""
    ours.send(None)
    process.join()


def test_its_messages_leave_the_journal_and_others_stay(chat):
    fact = chat.add(RENT)
    for words in (RENT, "Is the workshop rent really 2500 a month?", STANDUP):
        chat.observe(words)
    chat.forget(fact)
    assert journal(chat) == [STANDUP]


@pytest.mark.parametrize("journalled_first", [True, False])
def test_the_turn_that_asks_is_not_kept(chat, journalled_first):
    fact = chat.add(RENT)
    (chat.observe if journalled_first else chat.begin_turn)("drop that thing about what we pay, 2500")
    assert tool(chat, "forget", fact_id=fact.id)["forgotten"]
    chat.end_turn()
    assert journal(chat) == []


def test_the_message_that_a_fact_was_made_from_goes_however_it_was_worded(chat):
    chat.begin_turn("they're charging us two and a half grand for that shed now")
    tool(chat, "add", content=RENT)
    chat.end_turn()
    assert len(journal(chat)) == 1
    chat.forget(1)
    assert journal(chat) == []


def test_a_turn_in_flight_does_not_bring_it_back(world, chat):
    fact = chat.add(RENT)
    other = world.group(author="2")
    other.begin_turn(RENT)
    chat.forget(fact)
    other.end_turn()
    assert journal(chat) == []


def test_forget_from_another_chat_changes_nothing(world, chat):
    fact = chat.add(RENT)
    before = world.bytes_of(chat)
    other = world.group("-200")
    other.add(STANDUP)
    with pytest.raises(InputError, match="not found"):
        other.forget(fact.ref)
    assert world.bytes_of(chat) == before
    assert texts(other.facts()) == [STANDUP]


def test_the_answer_names_what_it_cannot_reach_and_can_be_asked_again(chat):
    fact = chat.add(RENT)
    reply = tool(chat, "forget", fact_id=fact.id)
    assert (reply["versions"], reply["scrub"]) == (1, "done")
    assert all(word in " ".join(reply["not_reached"]) for word in ("transcripts", "running", "Backups"))
    assert tool(chat, "remove", fact_id=fact.ref)["already"]
    assert chat.add(STANDUP).id == fact.id + 1


@pytest.mark.parametrize("text", [RENT, "the  WORKSHOP rent is 2500 a month。", "Workshop rent is 2,500 a month"])
def test_the_model_cannot_add_it_again_by_itself(chat, text):
    chat.forget(chat.add(RENT))
    chat.begin_turn("what is the weather like?")
    assert tool(chat, "add", content=text)["status"] == "forgotten"
    other = chat.add(STANDUP)
    assert "forgotten" in tool(chat, "change", fact_id=other.id, content=text)["error"]
    assert "forgotten" in tool(chat, "correct", fact_id=other.id, content=text)["error"]


def test_a_tombstone_does_not_stop_another_amount_or_another_chat(world, chat):
    chat.forget(chat.add(RENT))
    assert tool(chat, "add", content="The workshop rent is 3000 a month")["status"] == "added"
    assert tool(world.group("-200"), "add", content=RENT)["status"] == "added"


def test_it_returns_only_when_the_person_states_it_in_a_later_turn(world, chat):
    fact = chat.add(RENT)
    chat.begin_turn(f"{RENT}. Please forget that.")
    tool(chat, "forget", fact_id=fact.id)
    assert tool(chat, "add", content=RENT)["status"] == "forgotten"
    job = world.group(context="cron")
    job.begin_turn(RENT)
    assert tool(job, "add", content=RENT)["status"] == "forgotten"
    chat.begin_turn(RENT)
    reply = tool(chat, "add", content=RENT)
    assert (reply["status"], reply["forgotten_before"]) == ("added", True)


def test_the_same_text_in_another_facts_history_is_named_and_cannot_be_reverted_to(world, chat):
    chat.change(chat.add(RENT), "The workshop rent is 3000 a month")
    twin = chat.change(chat.add(STANDUP), RENT)
    world.wait(seconds=1)
    assert chat.forget(twin).not_reached[0].startswith("Fact 1 has or once had the same text")
    assert tool(chat, "revert", fact_id=1)["error_code"] == "forgotten"


def test_a_merged_copy_takes_its_keywords_along(chat):
    chat.add("Bob is away on Mondays", keywords=["absent"])
    chat.add("Bob is at the clinic on Mondays", keywords=["oncology", "weekly"])
    chat.add("Bob cannot come on Mondays", keywords=["weekly"])
    tool(chat, "merge", fact_id=1, **{"from": [2, 3]})
    chat.forget(2)
    assert chat.search("oncology") == []
    assert tool(chat, "list")["facts"][0]["keywords"] == ["absent", "weekly"]


def test_a_journal_is_kept_only_where_needed_and_only_of_people(world, chat):
    world.group("-200").observe(STANDUP)
    assert world.stores() == []
    for session in (world.group(author_is_bot=True), world.group(context="cron"), world.group(context="subagent")):
        session.observe(STANDUP)
    chat.observe("the admin password is hunter2!x9")
    chat.observe("no " * 10_000)
    chat.observe(RENT)
    assert journal(chat) == [RENT]
    world.wait(days=61)
    assert journal(chat) == []


def test_a_fault_shows_no_remembered_text(chat, monkeypatch, caplog):
    def fail(*arguments):
        raise ValueError(RENT)

    monkeypatch.setattr("hermes_bulkhead.store.store.Store.put", fail)
    with caplog.at_level(logging.DEBUG):
        reply = tool(chat, "add", content=RENT)
    assert "ValueError" in reply["error"] and "ValueError" in caplog.text
    assert "workshop" not in str(reply) + caplog.text
