"""The operator edits facts, reads their history, and is told of conflicts."""

import pytest
from promoting import promote, published

from hermes_bulkhead import InputError

CHAT, WEDNESDAYS, FRIDAYS = "telegram:-100", "Stand-up is on Wednesdays", "Stand-up is on Fridays"


@pytest.fixture
def facts(world):
    world.group().add(WEDNESDAYS)
    return world.router.admin().facts


def test_an_edit_keeps_each_text_with_its_author(world, facts):
    [before] = facts.list(CHAT)
    assert (before.author, before.author_name, before.via) == ("telegram:1", "Ann", "library")
    world.wait(1)
    edited = facts.edit(CHAT, before.ref, FRIDAYS)
    assert (edited.id, edited.status, edited.conflicts) == (1, "changed", ())
    assert [fact.text for fact in world.group().facts()] == [FRIDAYS]
    assert [(v.text, v.status, v.author, v.via, v.recorded_at) for v in facts.history(CHAT, 1).versions] == [
        (WEDNESDAYS, "changed", "telegram:1", "library", before.created_at),
        (FRIDAYS, "current", "telegram:1", "operator", world.now),
    ]
    with pytest.raises(InputError, match="has changed"):
        facts.edit(CHAT, before.ref, "Stand-up is on Mondays")


def test_an_edited_fact_is_exported_and_erased_with_its_author(world, facts):
    people, bobs = world.router.admin().people, world.group(author="2").add("I row on Mondays")
    anns = world.group().add("I am alergic to penuts")
    for fact, text in ((anns, "I am allergic to penuts"), (anns, "I am allergic to peanuts"), (bobs, "I row daily")):
        facts.edit(CHAT, fact.id, text)
    facts.edit(CHAT, facts.add(CHAT, "The door is red").id, "The door is green")
    assert "I am allergic to peanuts" in [fact.text for fact in world.group().me.about().facts]
    assert "peanuts" in str(people.export("telegram:1").document)
    assert people.erase(people.plan_erase("telegram:1")).facts == 2
    assert {fact.text for fact in facts.list(CHAT)} == {"I row daily", "The door is green"}


@pytest.mark.parametrize(("fact", "text"), [(1, " "), (7, FRIDAYS), ("x", FRIDAYS), (1, "The password is Kx7!pq2Zr")])
def test_a_bad_edit_changes_nothing(facts, fact, text):
    with pytest.raises(InputError):
        facts.edit(CHAT, fact, text)
    assert [version.text for version in facts.history(CHAT, 1).versions] == [WEDNESDAYS]


def test_an_edit_takes_the_old_text_out_of_shared_memory(world):
    promote(world)
    fact = published(world)
    world.router.admin().facts.edit(CHAT, fact.id, FRIDAYS)
    assert world.memory_md() == ""


def test_a_forgotten_fact_has_only_a_date(world, facts):
    facts.forget(facts.plan_forget(CHAT, 1))
    history = facts.history(CHAT, 1)
    assert (history.versions, history.forgotten_at) == ((), world.now)
    with pytest.raises(InputError, match="not found"):
        facts.history(CHAT, 2)


def test_a_conflict_is_reported_and_both_facts_stay(facts):
    assert facts.add(CHAT, "The lift is broken").conflicts == ()
    assert [(fact.id, fact.text) for fact in facts.add(CHAT, FRIDAYS).conflicts] == [(1, WEDNESDAYS)]
    assert {fact.id for fact in facts.edit(CHAT, 2, "Stand-up is on Mondays").conflicts} == {1, 3}
    assert len(facts.list(CHAT)) == 3


def test_reading_facts_is_audited(world, facts):
    facts.list(CHAT)
    facts.search(CHAT, "stand-up")
    facts.history(CHAT, 1)
    entries = world.router.admin().audit(CHAT).entries
    assert {each.action for each in entries if each.via == "operator"} == {"list_facts", "search_facts", "read_history"}
