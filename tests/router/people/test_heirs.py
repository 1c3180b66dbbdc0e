"""Erasing a person: the counts come first, and an impersonal fact that others stated too stays under one of them."""

import pytest
from promoting import agreed, night, promote, said

from hermes_bulkhead import AccessError
from world import texts, tool

TIMES = "Training is on Tuesdays at 7pm"


def erase(world, author="1"):
    return world.dm(author).observe(world.dm(author).me.request_erasure())


def by_a_yes(world, fact):
    agreed(world, "2", "yep thats right", fact)


def by_saving_it_too(world, fact):
    said(world, "2", fact.text, fact.text)


def by_saying_it(world, fact):
    promote(world)
    world.group(author="2").observe(fact.text)


@pytest.mark.parametrize("state_too", [by_a_yes, by_saving_it_too, by_saying_it])
def test_an_impersonal_fact_stays_under_a_member_who_stated_it_too(world, state_too):
    ann = world.group()
    times = ann.change(ann.add("Training is on Mondays at 6pm", keywords=["chemo"]), TIMES)
    state_too(world, times)
    state_too(world, ann.add("Ann is allergic to peanuts"))
    ann.add("The club shed is green")
    preview = world.dm().me.preview_erasure()
    assert (preview.facts, preview.versions, preview.handed_over) == (2, 3, 1)
    assert len(ann.facts()) == 3
    assert "2 fact(s), 3 version(s)" in erase(world)
    bob = world.group(author="2")
    assert texts(bob.facts()) == texts(bob.me.about().facts) == [TIMES]
    assert not any(word in str(tool(bob, "history", fact_id=times.id)) for word in ("Ann", "Mondays"))
    assert bob.search("chemo") == [] and ann.me.about().facts == ()
    erase(world, "2")
    assert ann.facts() == []


def test_its_entry_stays_while_the_others_still_confirm_it(world):
    promote(world)
    said(world, "1", TIMES, TIMES)
    for author in "23":
        world.wait(1)
        world.group(author=author).observe(TIMES)
    night(world)
    erase(world)
    night(world, 1)
    assert world.memory_md() == TIMES


def test_the_tool_gives_the_counts_with_the_code_and_only_in_private(world):
    world.group().add(TIMES)
    world.dm().add("Ann keeps bees")
    reply = tool(world.dm(), "erase_me", "my_memory")
    assert (reply["would_erase"]["facts"], reply["would_erase"]["stores"]) == (2, 2)
    assert "2 fact(s)" in reply["hint"]
    with pytest.raises(AccessError, match="one-to-one"):
        world.group().me.preview_erasure()
