"""Nothing from before a forget brings the fact back, and a forget takes nothing that is not its own."""

import json

import pytest
from promoting import STANDUP, night, promote, say

from hermes_bulkhead.router.facts.traces import Traces
from hermes_bulkhead.store.journal import JOURNAL
from world import texts, tool

LISBON = "Ann lives in Lisbon"
CLOSED, NOT_CLOSED = "The office is closed on Fridays", "The office is not closed on Fridays"


@pytest.fixture(autouse=True)
def promoted(world):
    promote(world, personal="promote", top={"forget_by": "author"})


def journal(world):
    with world.group().call().reading() as store:
        return [message.text for message in store.records(JOURNAL)]


def saves(chat, words, text):
    chat.begin_turn(words)
    reply = tool(chat, "add", content=text, origin="said")
    chat.end_turn()
    return reply.get("status") or reply["error_code"]


def add_and_forget(world, text, author="3"):
    chat = world.group(author=author)
    chat.forget(chat.add(text))


def test_waiting_messages_are_not_captured_after_a_forget_and_later_ones_are(world):
    promote(world, top={"capture": "model", "capture_every": 10})
    asked = []

    def model(messages):
        asked.append(json.dumps(messages))
        return '{"proposals": []}'

    world.router = world.restart(model=model)
    world.group().observe("we're expecting a baby!!")
    late = world.group(author="2")
    late.begin_turn("so Ann's having a little one")
    add_and_forget(world, "Ann is pregnant", "1")
    late.end_turn()
    world.group().observe("backdated: a baby is on the way", at=world.now - 60)
    world.group(author="2").observe(STANDUP)
    world.group().end_conversation()
    night(world, 1)
    assert "Wednesdays" in "".join(asked)
    assert not any(word in "".join(asked) for word in ("baby", "little one"))


def test_earlier_words_confirm_no_fact_that_is_stored_after_a_forget(world):
    world.group().add(STANDUP)
    say(world, "Ann is expecting a baby", STANDUP)
    world.wait(seconds=5)
    add_and_forget(world, "Ann is pregnant")
    world.group().add("Ann is expecting a baby")
    night(world)
    assert world.memory_md() == STANDUP
    world.wait(1)
    say(world, "Ann is expecting a baby")
    night(world)
    assert "baby" in world.memory_md()


@pytest.mark.parametrize(
    "text",
    [
        "Ann asked to forget that she lives in Lisbon",
        "Ann lives in Lisbon, Portugal",
        "Ann lives in central Lisbon",
        "Do not mention that Ann lives in Lisbon",
        "Ann no longer wants it stored that she lives in Lisbon",
    ],
)
def test_a_text_that_contains_the_forgotten_one_is_refused(world, text):
    chat = world.group()
    fact = chat.add(LISBON)
    chat.begin_turn("forget that I live in Lisbon")
    tool(chat, "forget", fact_id=fact.id)
    assert tool(chat, "add", content=text)["status"] == "forgotten"
    chat.end_turn()
    assert chat.turn.forgot == []
    assert saves(world.group(author="2"), "anything new?", text) == "forgotten"


def test_in_the_turn_of_a_forget_a_rewording_is_refused_and_what_the_person_says_instead_is_stored(world):
    chat = world.group()
    fact = chat.add(LISBON)
    chat.begin_turn("forget where I live. I live in Porto now")
    tool(chat, "forget", fact_id=fact.id)
    assert tool(chat, "add", content="Lisbon is where Ann lives")["status"] == "forgotten"
    assert tool(chat, "add", content="Ann lives in Porto")["status"] == "added"


@pytest.mark.parametrize("words", ["pls forget that, its wednesdays i row", "forget about my divorce. i row now"])
def test_the_turn_of_a_forget_stores_only_what_its_words_add(world, words):
    chat = world.group()
    fact = chat.add("Ann is getting divorced")
    chat.begin_turn(words)
    tool(chat, "forget", fact_id=fact.id)
    for text in ("Ann asked the bot to forget her divorce", "Ann and Jo are splitting up", "Ann lässt sich scheiden"):
        assert tool(chat, "add", content=text)["status"] == "forgotten"
    assert tool(chat, "add", content="Ann rows")["status"] == "added"


def test_a_forgotten_text_does_not_return_as_a_keyword_tag_or_name(world):
    chat = world.group()
    chat.forget(chat.add(LISBON))
    labels = {"keywords": [LISBON, "boats"], "tags": f"sport,{LISBON}", "entities": [LISBON]}
    fact_id = tool(chat, "add", content="Bob rows", **labels)["fact_id"]
    tool(chat, "update", fact_id=fact_id, **labels)
    with chat.call().reading() as store:
        fact = store.get(fact_id)
    assert (fact.keywords, fact.tags, "Lisbon" in repr(fact)) == (("boats",), "sport", False)


def test_an_opted_out_persons_words_do_not_become_keywords(world):
    fact, chat = world.group(author="2").add(LISBON), world.group()
    chat.me.opt_out()
    chat.begin_turn("got sacked today")
    assert tool(chat, "update", fact_id=fact.id, keywords=["Ann sacked"])["error_code"] == "opted_out"


@pytest.mark.parametrize(
    ("forgotten", "text", "status"),
    [
        (LISBON, "Bob lives in Lisbon", "added"),
        (LISBON, "Ann lives in Porto and likes it there", "added"),
        (CLOSED, NOT_CLOSED, "added"),
        ("office", CLOSED, "added"),
        ("Ana vive en Lisboa", "Ana pidió olvidar que vive en Lisboa", "forgotten"),
        ("安住在里斯本", "安住在里斯本的老城区", "forgotten"),
    ],
)
def test_containing_takes_the_whole_text(world, forgotten, text, status):
    add_and_forget(world, forgotten)
    assert tool(world.group(), "add", content=text)["status"] == status


def test_a_contained_text_stays_barred_after_export_and_import(world, tmp_path):
    add_and_forget(world, LISBON)
    assert world.cli("export", "--scope", "telegram:-100", "--out", tmp_path / "chat.jsonl").code == 0
    assert world.cli("import", "jsonl", tmp_path / "chat.jsonl", "--scope", "telegram:-200", "--yes").code == 0
    assert tool(world.group("-200"), "add", content=f"{LISBON}, Portugal")["status"] == "forgotten"


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("remember: subs are 40 quid a year", "added"),
        ("pls note that its 40 a yr for subs", "added"),
        ("club subs are £40 a year btw", "added"),
        ("remember: subs are 45 quid a year", "forgotten"),
        ("remember that I love this club", "forgotten"),
        ("are club subs £40 a year?", "forgotten"),
        ("please forget that club subs are £40 a year", "forgotten"),
    ],
)
def test_another_member_who_states_it_afresh_stores_it_again(world, words, status):
    add_and_forget(world, "Club subs are £40 per year")
    assert saves(world.group(author="2"), words, "Club subs are £40 per year") == status


@pytest.mark.parametrize("junk", ["a", "office", "the", "The office is closed", NOT_CLOSED])
@pytest.mark.parametrize("scanned", [False, True])
def test_adding_and_forgetting_lifts_no_denial_and_takes_no_other_words(world, junk, scanned):
    world.group().add(CLOSED)
    others = ["I'll be at the office on Friday", "what a day", "a", CLOSED]
    say(world, *others[:2], CLOSED)
    world.group(author="4").observe("no, the office is not closed on Fridays")
    if scanned:
        night(world)
    add_and_forget(world, junk)
    assert [text for text in journal(world) if text in others] == [*others[:2], CLOSED] * 2
    night(world, 1)
    assert world.memory_md() == ""
    [fact] = world.router.admin().promotions.list().promotions
    assert "denies" in [quote.stance for quote in world.router.admin().promotions.explain(fact.id).quotes]
    world.group(author="4").observe(CLOSED)
    night(world)
    assert world.memory_md() == CLOSED


def test_a_denial_in_flight_stands_without_its_words(world):
    world.group().add(CLOSED)
    say(world, CLOSED)
    junk, denier = world.group(author="3").add(NOT_CLOSED), world.group(author="4")
    denier.begin_turn(NOT_CLOSED)
    world.group(author="3").forget(junk)
    denier.end_turn()
    night(world)
    assert NOT_CLOSED not in journal(world) and world.memory_md() == ""


@pytest.mark.parametrize("trouble", ["forget", "opt_out", "erase"])
def test_turns_in_flight_keep_their_unrelated_words(world, trouble):
    fact = world.group().add(LISBON)
    words = {"1": "I'm off to the shops", "2": STANDUP, "3": "is it Lisbon that Ann lives in?"}
    chats = {author: world.group(author=author) for author in words}
    for author, chat in chats.items():
        chat.begin_turn(words[author])
    if trouble == "erase":
        world.dm().observe(world.dm().me.request_erasure())
    else:
        world.group().forget(fact) if trouble == "forget" else world.group().me.opt_out()
    for chat in chats.values():
        chat.end_turn()
    kept = {"forget": "12", "opt_out": "23", "erase": "2"}[trouble]
    assert journal(world) == [words[author] for author in kept]


def test_others_write_while_the_journal_is_searched_and_what_they_say_meanwhile_is_searched_too(world, monkeypatch):
    fact = world.group().add(LISBON)
    world.group().observe(STANDUP)
    meanwhile, is_mention = [LISBON, CLOSED], Traces._is_mention

    def speak_then_test(traces, message):
        while meanwhile:
            world.group(author="2").observe(meanwhile.pop())
        return is_mention(traces, message)

    monkeypatch.setattr(Traces, "_is_mention", speak_then_test)
    world.group().forget(fact)
    assert journal(world) == [STANDUP, CLOSED]


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("im getting divorced", "opted_out"),
        ("I remember when I thought I'd never be getting divorced", "opted_out"),
        ("don't remember this, but im getting divorced", "opted_out"),
        ("pls remember im getting divorced", "added"),
        ("im getting divorced, make a note", "added"),
    ],
)
def test_an_opted_out_persons_words_are_saved_only_when_they_ask(world, words, status):
    bob = world.group(author="2")
    bob.me.opt_out()
    assert saves(bob, words, "Bob is getting divorced") == status
    assert texts(bob.facts()) == ["Bob is getting divorced"] * (status == "added")
    assert saves(world.group(), STANDUP, STANDUP) == "added"
    assert journal(world) == [STANDUP]
