import os
from itertools import count

import pytest

from hermes_bulkhead.router.people import erasure
from hermes_bulkhead.store.backends.sqlite.database import Database
from hermes_bulkhead.store.journal import JOURNAL
from world import World, texts, tool


def populate(world):
    world.configure(chat_stores={"promote_from": ["telegram:-100"]})
    ann, bob, cem = (world.group(author=author) for author in "123")
    ann.add("The secret sauce has quince")
    bob.add("Ann chairs the garden committee")
    cem.add("The shed key hangs by the door")
    ann.change(3, "The shed key lies under the quince pot")
    ann.add("Bins go out on quince day", keywords=["quinces"], entities=["Quince Lane"])
    bob.change(4, "Bins go out on Mondays")
    cem.add("The sauce is Ann's invention")
    tool(ann, "merge", fact_id=1, **{"from": [5]})
    tool(ann, "confirmed", "fact_feedback", fact_id=2)
    ann.observe("I picked a quince")
    bob.observe("The secret sauce has plums, I think")
    world.group("-200").add("Quince jam keeps a year")
    world.group().observe(world.dm().me.request_share(world.dm().add("Ann is allergic to quince").id))
    world.dm("2").add("Bob keeps bees")
    assert world.cli("person", "link", "telegram:1", "discord:9").code == 0
    return world


def everything(world):
    found = []
    for session in (world.group(), world.group("-200"), world.dm(), world.dm("2")):
        with session.call().reading() as store:
            found += [*store.facts(closed=True), *store.records(JOURNAL)]
    return repr(found)


def check_erased(world):
    left = everything(world)
    assert "quince" not in left.lower() and "author_id='1'" not in left and "id='1'" not in left
    assert "hangs by the door" in left and "has plums" in left and "keeps bees" in left
    assert sorted(texts(world.group().facts())) == [
        "Ann chairs the garden committee",
        "Bins go out on Mondays",
        "The sauce is Ann's invention",
    ]
    assert len(world.stores()) == 3
    assert erasure.pending(world.site) == []


def test_one_of_three_is_erased_and_the_others_are_unchanged(world):
    code = tool(populate(world).dm(), "erase_me", "my_memory")["code"]
    for session in (world.group(), world.dm("2")):
        assert "not carried out" in session.observe(code)
    assert "quince" in everything(world)
    receipt = world.dm().observe(code)
    assert all(
        part in receipt for part in ("3 store(s)", "1 confirmation(s)", "1 share(s)", "1 link(s)", "others wrote")
    )
    check_erased(world)
    for text in ("The secret sauce has quince", "The shed key lies under the quince pot"):
        assert tool(world.group(author="2"), "add", content=text)["status"] == "forgotten"
    assert world.cli("person", "export", "telegram:1").json["stores"] == []


def test_a_private_fact_returns_after_an_erasure_only_when_the_person_states_it_anew(world):
    chat = world.dm()
    for _ in range(2):
        chat.add("Ann is vegan")
        chat.observe(chat.me.request_erasure())
        assert world.stores() == []
        assert tool(chat, "add", content="Ann is vegan")["status"] == "forgotten"
    chat.begin_turn("I am vegan")
    assert tool(chat, "add", content="Ann is vegan")["status"] == "added"


def die_at_commit(world, step):
    if world.database:
        from hermes_bulkhead.store.backends.postgres.session import Session

        owner, name, commits = Session, "_commit", lambda durable: durable
    else:
        owner, name, commits = Database, "rows", lambda sql, *_: sql == "COMMIT"
    steps, real = count(), getattr(owner, name)

    def dying(self, *arguments):
        if commits(*arguments) and next(steps) == step:
            os._exit(9)
        return real(self, *arguments)

    setattr(owner, name, dying)


def test_an_erasure_that_is_killed_at_any_commit_is_finished_later(tmp_path):
    original = populate(World(tmp_path / "original"))
    person = original.dm().caller.person
    for step in count(1, 2):
        world = original.copy(tmp_path / str(step))
        if (child := os.fork()) == 0:
            try:
                die_at_commit(world, step)
                erasure.erase_person(world.site, person)
            finally:
                os._exit(0)
        killed = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
        if world.database:
            world.database.sql("DELETE FROM bulkhead.leases")  # rather than wait for the dead one's to run out
        erasure.resume(world.site)
        check_erased(world)
        if not killed:
            break
    assert step > 8


def test_a_broken_store_keeps_the_erasure_pending_and_the_rest_is_done(world):
    mend = populate(world).damage(world.group("-200"))
    result = world.cli("person", "erase", "telegram:1", "--yes")
    assert (result.code, "NOT FINISHED" in result.out, world.dm().facts()) == (1, True, [])
    mend()
    erasure.resume(world.site)
    check_erased(world)


def test_the_operator_is_asked_first(world, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    result = populate(world).cli("person", "erase", "telegram:1")
    assert (result.code, len(world.dm().facts())) == (1, 1)


def test_an_export_has_all_that_the_person_wrote_and_nothing_else(world):
    out = populate(world).cli("person", "export", "telegram:1").out
    for theirs in ("has quince", "quince pot", "quince day", "picked a quince", "Quince jam", "allergic"):
        assert theirs in out
    for others in ("chairs", "by the door", "Mondays", "invention", "plums", "bees", "Bob"):
        assert others not in out


@pytest.mark.parametrize("private", [True, False])
def test_a_person_sees_what_is_known_of_them_here(world, private):
    populate(world)
    reply = tool(world.dm() if private else world.group(), "about_me", "my_memory")
    found = {row["content"] for row in reply["facts"]}
    if private:
        assert (found, reply["facts_written_elsewhere"]) == ({"Ann is allergic to quince"}, 3)
    else:
        assert {"The secret sauce has quince", "Ann chairs the garden committee"} <= found
        assert "Bins go out on Mondays" not in found and "facts_written_elsewhere" not in reply
    assert tool(world.group("-300"), "about_me", "my_memory") == {"facts": [], "count": 0, "total": 0, "shares": []}


def test_an_export_has_the_names_and_corrections_that_the_person_gave(world):
    world.configure(experience=True, prefetch_repeat_turns=0)
    world.group(author="3").add("Robert chairs the garden committee")
    for author, name in (("1", "Bobcat"), ("2", "Robo")):
        chat = world.group(author=author, session_id=author)
        assert "error" not in tool(chat, "alias", entity="Robert", content=name)
        attempt = tool(chat, "search", query="garden committee")["memory_attempt"]
        report = {"attempt_id": attempt, "event_id": "e", "outcome": "corrected", "correction": f"{name} resigned"}
        assert "error" not in tool(chat, "outcome", "fact_experience", **report)
    [store] = world.cli("person", "export", "telegram:1").json["stores"]
    assert (store["names"], store["corrections"]) == (["Bobcat"], ["Bobcat resigned"])
