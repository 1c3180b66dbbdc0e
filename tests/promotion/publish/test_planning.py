import pytest
from promoting import FACTS, STANDUP, codes, confirmed, entries, night, promote, published, say, write_memory

from hermes_bulkhead.promotion.nightly import checks
from world import tool


@pytest.fixture(autouse=True)
def _promoted(world):
    promote(world, "telegram:*")


def test_three_entries_a_night_best_first_however_often_it_runs(world):
    facts = confirmed(world, *FACTS[:5])
    tool(world.group(), "helpful", "fact_feedback", fact_id=facts[4].id)
    assert night(world).held == {"budget": 2}
    assert entries(world) == [FACTS[4], *FACTS[:2]]
    assert not night(world).promotions
    night(world, 1)
    assert sorted(entries(world)) == sorted(FACTS[:5])


def test_further_sources_count_as_changes(world):
    promote(world, "telegram:*", max_changes=4)
    confirmed(world, *FACTS[:3])
    confirmed(world, *FACTS[:3], chat="-200")
    assert sorted(each.action for each in night(world).promotions) == ["add", "add", "add", "join"]


def test_a_contradiction_is_reported_and_replaces_nothing(world):
    published(world)
    confirmed(world, "Stand-up is on Fridays", chat="-200")
    assert codes(night(world)) == ["conflict"]
    assert entries(world) == [STANDUP]


def test_two_chats_cannot_publish_a_contradiction_in_one_night(world):
    confirmed(world, "The rent is 2500 euros")
    confirmed(world, "The rent is 3000 euros", chat="-200")
    assert night(world).held == {"conflict": 1}


def test_an_unrelated_not_in_a_long_entry_is_no_conflict(world):
    write_memory(world, "Stand-up notes go in the wiki. Do not bring laptops. Wednesdays are for deep work.")
    published(world)


@pytest.mark.parametrize("entry", ["stand-up is on Wednesday.", "Retro is monthly. Stand-up is on Wednesdays."])
def test_somebody_elses_entry_is_neither_repeated_nor_ever_removed(world, entry):
    write_memory(world, entry)
    fact = confirmed(world, STANDUP)
    assert night(world).held == {"present": 1}
    assert world.group().forget(fact).retracted == 0
    assert entries(world) == [entry]


@pytest.mark.parametrize(("spare", "added"), [(0, 1), (-1, 0)])
def test_a_full_file_is_a_visible_refusal_and_stays_whole(world, spare, added):
    promote(world, memory={"memory_char_limit": 200 + 3 + len(STANDUP) + spare})
    write_memory(world, "é" * 200)
    confirmed(world, STANDUP)
    assert ("full" in codes(night(world))) == (not added)
    assert entries(world) == ["é" * 200, *[STANDUP] * added]


def test_one_chat_cannot_fill_the_file_through_its_threads(world):
    promote(world, "telegram:*:*", memory={"memory_char_limit": 140}, top={"scope": "thread"})
    for thread, text in zip("56", FACTS, strict=False):
        world.group(thread_id=thread).add(text)
        say(world, text, thread_id=thread)
    confirmed(world, STANDUP, chat="-200")
    assert night(world).held == {"max_share": 1}
    assert len(entries(world)) == 2 and STANDUP in entries(world)


def test_a_label_names_the_chat_only_while_that_chat_stands_by_it(world):
    promote(world, {"match": "telegram:-100", "label": "Team"}, "telegram:*")
    fact = published(world)
    other = published(world, chat="-200")
    assert entries(world) == [f"Team: {STANDUP}"]
    world.group().forget(fact)
    assert entries(world) == [STANDUP]
    world.group("-200").forget(other)
    assert entries(world) == []


@pytest.mark.parametrize("owners", [["telegram:1"], []])
def test_only_an_owners_preferences_reach_user_md_and_only_when_asked(world, owners):
    world.configure(owners=owners, chat_stores={"preferences_from": ["person:telegram:1"]})
    taste = world.dm().add("Ann prefers short answers")
    world.dm().add("Ann lives in Porto")
    for _ in range(2):
        world.dm().observe("I prefer short answers. I live in Porto.")
        night(world, 1)
    assert entries(world) == []
    if owners:
        assert world.memory_md("USER.md") == "Ann prefers short answers"
        assert world.dm().forget(taste).retracted == 1
        assert world.memory_md("USER.md") == ""
    else:
        assert world.memory_md("USER.md") == ""
        assert [problem.code for problem in checks.problems(world.site.promotion)] == ["not_an_owner"]
