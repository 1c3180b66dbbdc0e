import pytest

from hermes_bulkhead.router.core import audit
from world import texts, tool

REAL = "Training is on Tuesdays at seven"


@pytest.fixture
def ann(world):
    world.configure(forget_by="author")
    return world.group()


@pytest.fixture
def bob(world):
    return world.group(author="2")


def vote(session, verdict, fact_id=1):
    return tool(session, verdict, "fact_feedback", fact_id=fact_id)


def trust_of(session, fact_id=1):
    return next(fact.trust for fact in session.facts() if fact.id == fact_id)


def test_a_person_has_one_vote_on_each_text(world, ann, bob):
    ann.add(REAL)
    assert [vote(world.group(author="2", session_id=f"s{n}"), "unhelpful")["new_trust"] for n in range(4)] == [0.5] * 4
    assert [vote(bob, "helpful")["helpful_count"] for _ in range(2)] == [1, 1]
    assert vote(world.group(author="3"), "helpful")["new_trust"] == 0.7
    ann.change(1, "Training is on Fridays")
    assert vote(bob, "helpful")["new_trust"] == 0.65


def test_it_takes_two_people_to_vote_a_fact_out_of_recall(world, bob):
    world.configure(forget_by="author", min_trust_threshold=0.55)
    world.group().add(REAL)
    vote(bob, "unhelpful")
    vote(world.group(author=None), "unhelpful")
    assert texts(bob.search("training")) == [REAL]
    vote(world.group(author="3"), "unhelpful")
    assert bob.search("training") == []


def test_a_member_cannot_raise_their_own_fact(world, ann, bob):
    bob.add(REAL)
    assert "other people" in tool(bob, "update", fact_id=1, trust_delta=1)["hint"]
    vote(bob, "helpful")
    vote(bob, "confirmed")
    world.group(author="2", session_id="later").add(REAL)
    assert trust_of(bob) == 0.6
    vote(ann, "unhelpful")
    tool(bob, "update", fact_id=1, trust_delta=-0.3)
    tool(bob, "update", fact_id=1, trust_delta=1)
    assert trust_of(bob) == 0.5


@pytest.mark.parametrize("copies", [5, 40])
def test_near_copies_do_not_hide_anothers_fact(ann, bob, copies):
    ann.add(REAL)
    vote(bob, "unhelpful")
    for number in range(copies):
        tool(bob, "update", fact_id=bob.add(f"Training is on day {number}").id, trust_delta=1)
    assert REAL in texts(ann.recall("when is training?").facts)
    pages = [tool(ann, "search", query="training", limit=5, offset=at)["results"] for at in range(0, copies + 1, 5)]
    assert pages[0][-1]["content"] == REAL
    assert sorted(row["fact_id"] for rows in pages for row in rows) == list(range(1, copies + 2))


@pytest.mark.parametrize("hidden_by", ["change", "end", "merge"])
def test_a_member_cannot_reserve_a_text(ann, bob, hidden_by):
    bob.add(REAL)
    bob.add("Bob likes tea")
    arguments = {"change": {"content": "Nothing here"}, "end": {}, "merge": {"fact_id": 2, "from": [1]}}[hidden_by]
    assert "error" not in tool(bob, hidden_by, **{"fact_id": 1, **arguments})
    assert (ann.add(REAL).id, texts(ann.search("training"))) == (3, [REAL])


def test_a_members_confirmations_do_not_push_out_anothers(world, ann):
    ann.add(REAL)
    vote(world.group(author="3"), "confirmed")
    for number in range(101):
        vote(world.group(author="2", session_id=f"s{number}"), "confirmed")
    with ann.call().reading() as store:
        assert [each.person.id for each in store.get(1).confirmations] == ["3"] + ["2"] * 99


def test_the_limit_on_forgets_counts_all_that_an_action_removes(world):
    chat = world.group()
    for number in range(7):
        chat.add(f"Locker {number} is taken", entities=[f"Row{number}"])
    tool(chat, "merge", fact_id=1, **{"from": [2, 3]})
    world.wait(seconds=3601)
    world.configure(limits={"forgets_per_hour": 2})
    refused = [
        tool(chat, "merge", fact_id=4, **{"from": [5, 6, 7]}),
        tool(chat, "forget", fact_id=1),
        tool(chat, "delete_entity", entities=["Row3", "Row4", "Row5"]),
    ]
    assert [reply["error_code"] for reply in refused] == ["limit"] * 3
    assert len(chat.facts()) == 5
    assert [tool(chat, "forget", fact_id=n).get("error_code") for n in (2, 3, 1)] == [None, None, "limit"]


def test_routine_entries_do_not_push_a_forget_out_of_the_audit(world, ann, bob, monkeypatch):
    monkeypatch.setattr(audit, "KEPT_IN_A_STORE", 3)
    monkeypatch.setattr(audit, "KEPT_IN_THE_REGISTRY", 3)
    ann.add(REAL)
    bob.forget(bob.add("Bob likes tea"))
    world.group("-200", "3").add("Cem likes coffee")
    assert world.cli("person", "erase", "telegram:3", "-y").code == 0
    for _ in range(4):
        vote(bob, "helpful")
        bob.forget(2)
        assert tool(bob, "forget", fact_id=1)["error_code"] == "not_author"
    entries = {(entry.action, entry.facts) for entry in world.router.admin().audit().entries}
    assert {("forget", (2,)), ("erase_person", ())} <= entries
    assert ("add", (2,)) not in entries


def test_history_comes_in_pages(ann):
    ann.add("The count is 0")
    for number in range(1, 7):
        ann.change(1, f"The count is {number}")
    first, last = (tool(ann, "history", fact_id=1, limit=5, offset=offset) for offset in (0, 5))
    assert [version["version"] for version in first["versions"] + last["versions"]] == [1, 2, 3, 4, 5, 6, 7]
    assert (first["total"], first["next_offset"], "next_offset" in last) == (7, 5, False)


def test_erasing_a_person_takes_back_their_votes(world, ann, bob):
    ann.add(REAL)
    vote(bob, "unhelpful")
    vote(world.group(author="3"), "helpful")
    assert world.cli("person", "erase", "telegram:2", "-y").code == 0
    with ann.call().reading() as store:
        assert (store.get(1).trust, [each.person.id for each in store.get(1).votes]) == (0.65, ["3"])


def test_opting_out_again_does_not_rewrite_the_chats_file(world, ann, bob):
    ann.add(REAL)
    for _ in range(3):
        assert "error" not in tool(bob, "opt_out", "my_memory")
    with ann.call().reading() as store:
        assert store.state.erasures == 1
