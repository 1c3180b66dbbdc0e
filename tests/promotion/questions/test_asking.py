"""Asking the chat, asking the person concerned, and telling the chat what was published."""

import json
import re

import pytest
from promoting import FACTS, STANDUP, agreed, confirmed, entries, night, promote, published, said, say, turn

from world import tool

TREASURER = "Bob is the club treasurer"
PHONE = "Bob's phone number is 07700 900123"
ALLOW = "May every chat know this?"


@pytest.fixture(autouse=True)
def _promoted(world):
    promote(world)


def refs_in(block):
    return re.findall(r"\(fact_ref=(\w+)\)", block)


def shown_to(world, author, words="hello again"):
    return turn(world.group("-100", author), words)


def test_a_member_who_has_not_confirmed_is_asked_three_facts_once_a_day(world):
    for text in FACTS[:4]:
        said(world, "1", text, text)
    night(world)
    assert shown_to(world, "2") == ""  # their yes would be on the same day
    world.wait(1)
    assert shown_to(world, "1") == ""
    refs = refs_in(shown_to(world, "2"))
    assert len(refs) == 3 and shown_to(world, "2") == shown_to(world, "3") == ""
    chat = world.group("-100", "2")
    chat.begin_turn("yes to 1 and 2, no idea about the last")
    assert all(chat.confirm(ref) for ref in refs[:2])
    chat.end_turn()
    assert len(night(world).promotions) == 2


def test_a_question_that_nobody_answers_comes_ever_more_seldom(world):
    said(world, "1", STANDUP, STANDUP)
    days = [day for day in range(1, 17) if night(world, 1) and shown_to(world, "2")]
    assert days == [1, 2, 4, 8, 16]


def test_a_near_miss_makes_the_chat_be_asked(world):
    world.group().add("The choir rehearses on Tuesdays in the church hall")
    night(world)
    assert shown_to(world, "2") == ""
    world.group().observe("choir again tuesday, meet at the hall")
    night(world)
    assert "church hall" in shown_to(world, "2")


@pytest.mark.parametrize("settings", [{"questions": False}, {"min_authors": 3}, {"promote_from": ["telegram:-5"]}])
def test_nobody_is_asked_in_vain(world, settings):
    said(world, "1", STANDUP, STANDUP)
    night(world, 1)
    promote(world, **settings)
    assert shown_to(world, "2") == ""


def test_whoever_opted_out_is_not_asked(world):
    said(world, "1", STANDUP, STANDUP)
    world.group("-100", "2").me.opt_out()
    night(world, 1)
    assert shown_to(world, "2") == "" and STANDUP in shown_to(world, "3")


@pytest.mark.parametrize("answer", ["no", "nope", "keep it here", "nein", "pls keep that in this group"])
def test_a_no_holds_a_fact_for_good_even_if_the_model_makes_no_call(world, answer):
    fact = said(world, "1", STANDUP, STANDUP)
    night(world, 1)
    assert STANDUP in shown_to(world, "2")
    shown_to(world, "2", answer)
    for author in "13":
        world.wait(100)
        assert "stays in this chat" in agreed(world, author, STANDUP, fact)["reason"]
    assert night(world).held == {"kept_here": 1}
    assert "asked" in world.cli("promotions", "approve", "--force", fact.id, "--scope", "telegram:-100").err
    assert [each.text for each in world.group().facts()] == [STANDUP]


def test_a_no_to_something_else_holds_nothing(world):
    fact = said(world, "1", STANDUP, STANDUP)
    night(world, 1)
    shown_to(world, "2")
    shown_to(world, "3", "no")
    shown_to(world, "2", "did anyone see my mug")
    shown_to(world, "2", "no")
    assert agreed(world, "3", STANDUP, fact)["counted"]


def test_a_no_to_one_value_does_not_hold_its_correction(world):
    fact = said(world, "1", STANDUP, STANDUP)
    night(world, 1)
    shown_to(world, "2")
    shown_to(world, "2", "no")
    chat = world.group("-100", "2")
    chat.begin_turn("its mondays")
    assert tool(chat, "change", fact_id=fact.id, content="Stand-up is on Mondays", origin="said")["counted"]


@pytest.mark.parametrize(
    "text",
    [
        PHONE,
        "Lucia lives at 14 Elm Street",
        "Ann was diagnosed with diabetes",
        "The office door code is 4471",
        "Lucia is being fired in January",
        "The spare key is under the blue pot",
        "The merger is going ahead, keep it in this group",
    ],
)
def test_personal_facts_stated_twice_word_for_word_are_held(world, text):
    confirmed(world, text)
    assert set(night(world).held) <= {"personal", "kept_here"} and entries(world) == []


def test_a_fact_about_a_member_needs_that_members_yes_to_the_question(world):
    fact = confirmed(world, TREASURER)
    assert "consent" not in agreed(world, "2", "yep", fact, quote=TREASURER)
    assert night(world).held == {"personal": 1}
    assert shown_to(world, "1") == "" and ALLOW in shown_to(world, "2")
    assert "consent" not in agreed(world, "1", "yes", fact)
    assert not night(world).promotions
    assert agreed(world, "2", "yeah sure", fact)["consent"]
    night(world)
    assert entries(world) == [TREASURER]
    about = tool(world.group("-100", "2"), "about_me", "my_memory")
    assert [row.get("public") for row in about["facts"]] == [True]
    assert [each.text for each in world.group("-100", "2").me.about().public] == [TREASURER]


@pytest.mark.parametrize(
    ("before", "words", "quote"),
    [
        (None, "yes i am the treasurer", None),
        (None, "yep", TREASURER),
        (None, "yes ask me later", None),
        (None, "yep thats true", None),
        (None, "yes", "bob r u coming to the pub?"),
        ("who is the club treasurer?", "yep", None),
    ],
)
def test_saying_that_it_is_true_is_not_that_yes(world, before, words, quote):
    fact = confirmed(world, TREASURER)
    night(world)
    assert ALLOW in shown_to(world, "2")
    if before:
        shown_to(world, "3", before)
    reply = agreed(world, "2", words, fact, quote=quote)
    assert reply["counted"] and "not as permission" in reply["reason"], words
    assert not night(world).promotions
    assert agreed(world, "2", "every chat may know this", fact)["consent"] and night(world).promotions


def test_a_yes_in_the_turn_that_shows_the_question_is_no_answer(world):
    fact = confirmed(world, TREASURER)
    night(world)
    chat = world.group("-100", "2")
    chat.begin_turn("yes")
    assert ALLOW in chat.recall("yes").block and not chat.confirm(fact).consent


def test_a_sensitive_fact_is_asked_alone_and_only_once_it_is_confirmed(world):
    phone = said(world, "2", "im on 07700 900123", PHONE)
    night(world, 1)
    assert shown_to(world, "1") == shown_to(world, "2") == ""
    agreed(world, "1", "got bob on 07700 900123", phone)
    treasurer = confirmed(world, TREASURER)
    night(world)
    assert refs_in(shown_to(world, "2")) == [treasurer.ref]
    agreed(world, "2", "yes", treasurer)
    assert not agreed(world, "2", "yes", phone).get("consent")
    night(world, 1)
    assert refs_in(shown_to(world, "2").partition("Memory question")[2]) == [phone.ref]


def test_the_subject_is_asked_first_and_then_the_chat(world):
    fact = said(world, "2", "im treasurer", TREASURER)
    said(world, "1", "i do the newsletter", "Ann writes the newsletter")
    night(world, 1)
    assert TREASURER not in shown_to(world, "3") and TREASURER in shown_to(world, "2")
    assert agreed(world, "2", "yes thats fine by me", fact)["consent"] and not night(world, 1).promotions
    assert refs_in(shown_to(world, "1")) == [fact.ref]
    agreed(world, "1", "yep", fact)
    assert night(world).promotions


def test_a_fact_about_two_members_needs_both(world):
    fact = confirmed(world, "Ann and Bob run the beginners class")
    for author, count in (("1", 0), ("2", 1)):
        night(world)
        assert ALLOW in shown_to(world, author) and agreed(world, author, "yes", fact)["consent"]
        assert len(night(world).promotions) == count


def test_taking_somebodys_name_does_not_give_their_say(world):
    fact = confirmed(world, "Priya is the club treasurer")
    impostor = {"author_name": "Priya"}
    turn(world.group("-100", "1", **impostor))
    night(world)
    assert turn(world.group("-100", "1", **impostor)) == ""
    agreed(world, "1", "yes every chat may know this", fact, **impostor)
    assert night(world).held == {"personal": 1}


def test_a_yes_is_for_one_text_and_goes_with_its_person(world):
    fact = confirmed(world, TREASURER)
    world.group("-100", "4", author_name="Dee").observe(TREASURER)
    night(world)
    shown_to(world, "2")
    agreed(world, "2", "yes", fact)
    assert night(world).promotions
    assert world.cli("person", "erase", "telegram:2", "--yes").code == 0
    assert entries(world) == [] and not night(world, 1).promotions


@pytest.mark.parametrize(("setting", "count"), [("ask", 0), ("never", 0), ("promote", 1)])
def test_the_setting_decides_and_confidence_holds_under_each(world, setting, count):
    promote(world, personal=setting)
    confirmed(world, TREASURER)
    secret = said(world, "1", "we're moving to the north campus, keep it in this group", "The team moves to campus")
    world.wait(1)
    world.group("-100", "2").observe("The team moves to campus")
    assert len(night(world).promotions) == count
    assert (ALLOW in shown_to(world, "2")) is (setting == "ask")
    done = world.cli("promotions", "approve", "--force", 1, secret.id, "--scope", "telegram:-100")
    assert done.code == 1 and entries(world) == ([] if setting == "never" else [TREASURER])


def test_confidence_that_is_asked_just_after_just_before_or_in_a_journal_holds(world):
    said(world, "1", FACTS[0], FACTS[0])
    shown_to(world, "1", "oh and keep that between us")
    world.wait(1)
    shown_to(world, "1", "dont tell anyone")
    shown_to(world, "1", "ok so")
    said(world, "1", FACTS[1], FACTS[1])
    world.wait(seconds=1000)
    said(world, "1", FACTS[3], FACTS[3])
    world.group("-100", "2").observe(f"{FACTS[2]}, but thats off the record")
    confirmed(world, *FACTS[:4])
    night(world)
    assert entries(world) == [FACTS[3]]


def test_confidence_outlasts_the_journal_a_change_a_rewording_and_an_export(world, tmp_path):
    promote(world, "telegram:-5")
    fact = said(world, "1", f"between us, {FACTS[0]}", FACTS[0])
    world.group().change(fact, "The staging server is called Cedar")
    world.cli("export", "--scope", "telegram:-100", "-o", tmp_path / "out.jsonl")
    assert world.cli("import", "jsonl", tmp_path / "out.jsonl", "--scope", "telegram:-200", "--yes").code == 0
    promote(world, "telegram:*")
    for chat in ("-100", "-200"):
        confirmed(world, "The staging server is called Cedar", "Our staging server is now called Cedar", chat=chat)
    assert night(world).held == {"kept_here": 4}


@pytest.mark.parametrize("quote", [None, "the annex is closing for good"])
def test_a_request_holds_its_authors_last_facts_and_not_a_neighbours(world, quote):
    said(world, "1", "the annex is closing for good", "The annex is closing")
    said(world, "2", "oh no. standup is wednesdays btw", STANDUP)
    world.group().observe("keep that between us btw", quote=quote)
    confirmed(world, "The annex is closing", STANDUP)
    night(world)
    assert entries(world) == [STANDUP]


def test_a_request_holds_what_capture_has_yet_to_store(world):
    promote(world, top={"capture": "model", "capture_every": 3})
    proposal = {"action": "add", "text": "The annex is closing", "messages": [1]}
    world.router = world.restart(model=lambda messages: json.dumps({"proposals": [proposal]}))
    for author, words in (("1", "the annex is closing for good"), ("1", "keep it here"), ("2", "wow")):
        world.group("-100", author).observe(words)
    say(world, "The annex is closing", authors="23")
    assert night(world).held == {"kept_here": 1}


def test_an_answer_may_keep_one_fact_and_agree_to_the_others(world):
    facts = [said(world, "1", text, text) for text in FACTS[:3]]
    night(world, 1)
    shown_to(world, "2")
    chat = world.group("-100", "2")
    chat.begin_turn("yes, but keep the cat one here")
    assert [bool(chat.confirm(fact)) for fact in facts] == [True, False, True]
    chat.end_turn()
    assert night(world).held == {"kept_here": 1} and len(entries(world)) == 2


@pytest.mark.parametrize(
    ("words", "quote"),
    [
        ("me, dont tell my wife", "who ate the leftover cake"),
        ("whose water bottle is this? i can keep it here till monday", None),
        ("dont tell anyone but i ate the last three biscuits", None),
    ],
)
def test_other_talk_after_an_announcement_withdraws_nothing(world, words, quote):
    published(world)
    shown_to(world, "3")
    world.group("-100", "2").observe(words, quote=quote)
    assert entries(world) == [STANDUP]


def test_a_no_that_is_late_or_replies_to_something_else_holds_nothing(world):
    fact = said(world, "1", STANDUP, STANDUP)
    night(world, 1)
    shown_to(world, "2")
    world.group("-100", "2").observe("no", quote="is that your car by the gate?")
    night(world, 1)
    shown_to(world, "3")
    world.wait(1)
    shown_to(world, "3", "no")
    assert agreed(world, "3", STANDUP, fact)["counted"]


def test_where_everybody_agreed_on_one_day_they_are_asked_again_in_the_end(world):
    agreed(world, "2", "yep", said(world, "1", STANDUP, STANDUP))
    assert [bool(night(world, 1) and shown_to(world, "2")) for _ in range(3)] == [False, False, True]


def test_a_secret_of_its_own_holds_no_other_fact(world):
    fact = said(world, "1", STANDUP, STANDUP)
    shown_to(world, "2", "dont tell anyone but i ate the last three biscuits from the tin")
    assert agreed(world, "3", STANDUP, fact)["counted"]


def test_the_next_turn_of_its_own_chat_says_what_was_published(world):
    published(world)
    assert turn(world.group("-200")) == ""
    chat = world.group("-100", "2")
    chat.begin_turn("hi")
    assert STANDUP in chat.recall("hi").block  # this turn is interrupted
    assert "published for every chat" in shown_to(world, "3") and shown_to(world, "3") == ""


def test_an_entry_that_has_gone_again_is_not_announced(world):
    fact = published(world)
    world.cli("promotions", "retract", fact.id, "--scope", "telegram:-100", "--yes")
    assert shown_to(world, "3") == ""


@pytest.mark.parametrize("way", ["tool", "library", "words", "words, untold"])
def test_keep_it_here_withdraws_an_entry_and_keeps_the_fact(world, way):
    fact = published(world)
    if way != "words, untold":
        shown_to(world, "3")
    chat = world.group("-100", "3")
    chat.begin_turn("keep it here please")
    if way == "tool":
        assert tool(chat, "keep_here", "fact_feedback", fact_ref=fact.ref)["retracted"] == 1
    elif way == "library":
        assert chat.keep_here(fact) == 1
    else:
        chat.end_turn()
    assert entries(world) == [] and [each.text for each in chat.search("stand-up")] == [STANDUP]
    assert night(world, 1).held == {"kept_here": 1}


def test_keep_it_here_says_when_another_chat_keeps_the_entry(world):
    promote(world, "telegram:*")
    fact = confirmed(world, STANDUP)
    published(world, chat="-200")
    assert "another chat" in tool(world.group(), "keep_here", "fact_feedback", fact_id=fact.id)["warning"]


def test_doctor_lists_published_entries_that_look_personal_and_they_stay(world):
    promote(world, personal="promote")
    confirmed(world, PHONE, STANDUP)
    night(world)
    promote(world)
    night(world, 1)

    def listed():
        return [each for each in world.cli("doctor", "--json").json["warnings"] if each["code"] == "personal_entry"]

    [finding] = listed()
    assert PHONE in finding["message"] and len(entries(world)) == 2
    assert world.cli("promotions", "approve", finding["remedy"].split()[3].rstrip(",")).code == 0
    assert listed() == []
