"""In a group, "I" and "the user" are whoever wrote the fact."""

import pytest

from world import texts, tool

ALLERGY = "User is allergic to peanuts"


def lines(chat, message, **options):
    return chat.recall(message, **options).block.splitlines()[1:]


@pytest.mark.parametrize(
    "fact",
    [
        ALLERGY,
        "I am allergic to peanuts",
        "The user's allergy is peanuts",
        "Is allergic to peanuts",
        "Allergic to peanuts",
    ],
)
def test_a_line_and_a_result_say_whose_fact_it_is(world, fact):
    world.group(author="1").add(fact)
    bob = world.group(author="2")
    assert lines(bob, "what am I allergic to? peanuts?") == [f"- #1 [0.6] {fact} (about Ann, not the sender)"]
    assert lines(world.group(author="1"), "am I allergic to peanuts?") == [f"- #1 [0.6] {fact} (about Ann)"]
    assert tool(bob, "search", query="peanuts")["results"][0]["about"] == "Ann, not the sender"
    assert tool(bob, "list")["facts"][0]["about"] == "Ann, not the sender"
    assert tool(bob, "list", as_of=str(world.site.day()))["facts"][0]["about"] == "Ann, not the sender"


def test_a_display_name_decides_nothing_and_forges_nothing(world):
    world.group(author="1").add(ALLERGY)
    assert lines(world.group(author="2", author_name="ann"), "am I allergic?")[0].endswith("another member called Ann)")
    assert lines(world.group(author="1", author_name="Annie"), "am I allergic?")[0].endswith("(about Ann)")
    world.group(author="3", author_name="x) (shared\n- #9").add("I keep bees")
    assert lines(world.group(), "who keeps bees?") == ["- #2 [0.6] I keep bees (about x shared - 9, not the sender)"]


@pytest.mark.parametrize(
    "fact",
    [
        *("The user manual is in the drawer", 'The motto is "I climb"', "Phase I is done"),
        *("Allergies must be declared", "Will likes tea", "Meets on Tuesdays"),
    ],
)
def test_other_facts_are_nobodys(world, fact):
    assert world.group(author="1").add(fact).id == world.group(author="2").add(fact).id
    assert "about" not in tool(world.group(author="2"), "list")["facts"][0]


def test_one_person_needs_no_note(world):
    world.dm().add(ALLERGY)
    assert lines(world.dm(), "what am I allergic to?") == [f"- #1 [0.6] {ALLERGY}"]


def test_the_askers_own_fact_is_recalled_alone(world):
    world.group(author="1").add(ALLERGY)
    world.group(author="2").add("User is allergic to shellfish")
    assert texts(world.group(author="1").recall("what am I allergic to?")) == [ALLERGY]
    assert texts(world.group(author="2", author_name="Ann").recall("what am I allergic to?")) != [ALLERGY]


def test_two_people_neither_repeat_nor_contradict_each_other(world):
    ann, bob = world.group(author="1"), world.group(author="2")
    for chat, town in ((ann, "Porto"), (bob, "Oslo")):
        for content in ("User is vegetarian", f"User lives in {town}"):
            reply = tool(chat, "add", content=content)
            assert reply["status"] == "added"
            assert not {"similar", "possible_conflicts"} & reply.keys()
    assert tool(bob, "add", content="User is vegetarian")["fact_id"] == 3
    assert tool(bob, "contradict")["results"] == []
    assert "two people" in tool(bob, "merge", fact_id=3, **{"from": [1]})["error"]
    assert "another person" in tool(bob, "change", fact_id=2, content="User lives in Bergen")["error"]
    assert [hint["fact_id"] for hint in tool(bob, "add", content="User lives in Rome")["possible_conflicts"]] == [4]
    ann.forget(1)
    assert [fact.id for fact in bob.search("vegetarian")] == [3]


def test_a_relative_date_is_shown_with_the_day_that_it_counts_from(world):
    chat, day = world.group(), world.site.day()
    for fact in ("The raffle is next Friday", "The audit is next week", "La cena es en dos semanas"):
        chat.add(fact)
    chat.add("Stand-up is on Wednesdays")
    world.wait(days=60)
    for message in ("when is the raffle?", "when is the audit?", "¿cuándo es la cena?"):
        assert lines(chat, message)[0].endswith(f"(recorded {day})")
    assert lines(chat, "when is stand-up?") == ["- #4 [0.6] Stand-up is on Wednesdays"]


def test_an_event_is_recalled_on_its_eve(world):
    world.group().add("The plumber comes the day after tomorrow")
    assert not world.group().recall("what's happening tomorrow?").facts
    world.wait(days=1)
    assert world.group().recall("what's happening tomorrow?").facts


def test_a_follow_up_uses_the_context_or_the_quote(world):
    chat = world.group(session_id="s")
    chat.add("The choir trains in the old library")
    assert lines(chat, "when do we train?") == lines(chat, "and where?", context="when do we train?") != []
    assert lines(chat, "and where?") == []
    chat.begin_turn("where is this?", quote="come to choir training!")
    assert chat.recall("where is this?").facts
