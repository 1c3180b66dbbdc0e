from dataclasses import replace

import pytest

from hermes_bulkhead.router.core.call import Call
from hermes_bulkhead.scopes.errors import BulkheadError
from hermes_bulkhead.store.ingestion import DIVERGED, FORGOTTEN, Skipped, contents, ingest
from world import texts, tool


def items_of(session):
    with session.call().reading() as store:
        return list(contents(store))


def pour(world, items, session, **options):
    with Call.of_operator(world.site, session.call().access.home.scope).writing() as store:
        return ingest(store, items, world.site.day(), **options)


def facts_of(session):
    with session.call().reading() as store:
        return {fact.id: fact for fact in store.facts(closed=True)}


@pytest.fixture
def chats(world):
    return world.group("-1"), world.group("-2")


def test_an_empty_store_takes_everything_as_it_was_and_only_once(world, chats):
    old, new = chats
    for text in ("Ann Lee drinks tea", "Ann Lee likes tea a lot", "The gate code is blue", "Lunch is at noon"):
        old.add(text)
    tool(old, "merge", fact_id=1, **{"from": [2]})
    tool(old, "change", fact_id=4, content="Lunch is at one")
    old.forget(3)
    first, again = pour(world, items_of(old), new), pour(world, items_of(old), new)
    assert facts_of(new) == facts_of(old)
    assert (first.facts, first.tombstones, again.facts, again.tombstones, again.present) == (3, 1, 0, 0, 3)
    assert tool(new, "add", content="the gate code is blue.")["status"] == "forgotten"
    assert new.add("Parking is free").id == 5


def test_used_ids_are_replaced_and_merges_follow_them(world, chats):
    old, new = chats
    for text in ("Tea is served at four", "Tea comes at four", "The gate code is blue", "Lunch is at noon"):
        old.add(text)
    tool(old, "merge", fact_id=1, **{"from": [2]})
    old.forget(3)
    for text in ("Parking is free", "The lift is broken", "Bins go out on Monday"):
        new.add(text)
    done = pour(world, items_of(old), new)
    facts = facts_of(new)
    assert done.ids == {1: 5, 2: 6, 4: 4}
    assert (facts[5].merged_from, facts[6].merged_into, facts[3].text) == ((6,), 5, "Bins go out on Monday")
    with new.call().reading() as store:
        assert (store.tombstones.of(3), store.tombstones.find("The gate code is blue").fact_id) == (None, 7)
        assert store.current(done.ref(store, 2)).id == 5


def test_a_duplicate_keeps_its_history_as_a_copy_which_a_forget_reaches(world, chats):
    old, new = chats
    old.add("Lunch is at noon")
    old.add("We eat at twelve")
    tool(old, "merge", fact_id=1, **{"from": [2]})
    tool(old, "change", fact_id=1, content="Lunch is at one")
    new.add("lunch is at one.")
    assert pour(world, items_of(old), new).merged == 1
    facts = facts_of(new)
    assert {fact.id: fact.merged_into for fact in facts.values()} == {1: None, 2: 1, 3: 1}
    assert [version.text for version in facts[3].versions] == ["Lunch is at noon", "Lunch is at one"]
    new.forget(1)
    assert pour(world, items_of(old), new).skipped == [Skipped(1, FORGOTTEN), Skipped(2, FORGOTTEN)]
    assert facts_of(new) == {}


def test_a_fact_stated_anew_outlives_its_own_tombstone(world, chats):
    old, new = chats
    old.forget(old.add("The gate code is blue").id)
    old.add("The gate code is blue")
    pour(world, items_of(old), new)
    assert texts(facts_of(new).values()) == ["The gate code is blue"]


def test_a_forgotten_earlier_version_stays_out(world, chats):
    old, new = chats
    tool(old, "change", fact_id=old.add("Ann lives in Paris").id, content="Ann lives in Rome")
    new.forget(new.add("Ann lives in Paris").id)
    pour(world, items_of(old), new)
    assert [texts(fact.versions) for fact in facts_of(new).values()] == [["Ann lives in Rome"]]


def test_a_later_change_at_the_source_arrives_unless_both_sides_changed(world, chats):
    old, new = chats
    old.add("Lunch is at noon")
    old.add("Parking is free")
    pour(world, items_of(old), new)
    world.wait(1)
    tool(old, "change", fact_id=1, content="Lunch is at one")
    tool(old, "change", fact_id=2, content="Parking costs two euros")
    tool(new, "change", fact_id=2, content="Parking is closed")
    done = pour(world, items_of(old), new)
    assert texts(facts_of(new).values()) == ["Lunch is at one", "Parking is closed"]
    assert (done.updated, done.skipped) == (1, [Skipped(2, DIVERGED)])


def test_what_was_said_in_a_dm_marks_the_store_for_good(world, chats):
    world.dm().add("I am allergic to nuts")
    chats[0].add("Parking is free")
    pour(world, items_of(world.dm()), chats[1])
    pour(world, items_of(chats[0]), chats[1])
    with chats[1].call().reading() as store:
        assert store.state.audience == "direct"


def test_a_huge_id_does_not_use_up_the_store_and_a_refusal_leaves_nothing(world, chats):
    old, new = chats
    old.add("Parking is free")
    huge = [replace(facts_of(old)[1], id=2**31 - 1)]

    def full(count):
        raise BulkheadError("limit", str(count))

    with pytest.raises(BulkheadError, match="1"):
        pour(world, huge, new, ensure_room=full)
    assert pour(world, huge, new).ids == {2**31 - 1: 1}
