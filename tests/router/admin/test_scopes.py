import threading

import pytest

from hermes_bulkhead import StoreError
from hermes_bulkhead.router.admin import moves
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.router.core.opt_outs import is_left_out
from hermes_bulkhead.router.host import saved_callers
from world import group, texts, tool

CHESS, TEA, CODE = "Chess is on Fridays", "The tea is in the cupboard", "The door code is 4471"
MOVE = ("scopes", "move", "telegram:-100", "telegram:-200", "--yes")


def test_the_list_sorts_pages_and_shows_a_broken_file_but_no_fact(world):
    for chat in range(1, 5):
        for number in range(chat):
            world.group(f"-{chat}").add(f"Table {number} is booked")
    world.damage(world.group("-2"))
    listed = world.cli("scopes", "list", "--json")
    assert [(row["scope"], row["facts"], row["error"]) for row in listed.json["scopes"]] == [
        ("telegram:-2", None, "damaged"),
        ("telegram:-4", 4, None),
        ("telegram:-3", 3, None),
        ("telegram:-1", 1, None),
    ]
    page = world.cli("scopes", "list", "--sort", "scope", "--offset", 1, "--limit", 1).out
    assert "telegram:-1" in page and "telegram:-3" not in page and "--offset 2" in page
    shown = world.cli("scopes", "show", listed.json["scopes"][1]["label"])
    assert "telegram:-4" in shown.out and "booked" not in shown.out + listed.out + page
    assert (listed.code, world.cli("scopes", "list", "--limit", "-1").code) == (1, 2)


def test_looking_at_an_empty_home_creates_nothing(world):
    assert world.cli("scopes", "list", "--json").json["scopes"] == world.cli("audit", "--json").json["entries"] == []
    for command in (("scopes", "destroy", "telegram:1"), MOVE[:-1], ("keys", "rotate"), ("backup", world.home / "b")):
        assert world.cli(*command, "--yes").code == 1
    world.cli("doctor", "--fix")
    assert run_nightly(world.site, dry_run=True).alerts == [] and world.is_untouched()


def test_a_group_that_gets_a_new_id_keeps_facts_promotions_and_the_right_to_forget(world, promote, share, findings):
    old, new = world.group(), world.group("-200")
    promoted, shared = promote(), share("Ann is vegan")
    old.add(CHESS)
    old.forget(old.add(CODE))
    world.group(author="3").me.opt_out()
    saved_callers.save_job(world.site, "job", group(), lambda: {"job"})
    tea, _ = new.add(TEA), new.add(CHESS)
    moved = world.cli(*MOVE, "--json")
    assert (moved.json["facts"], moved.json["merged"]) == (3, 1)
    assert "still name the old id, under promote_from" in moved.err
    facts = {fact.text: fact for fact in new.facts()}
    assert sorted(texts(new.facts())) == ["Ann is vegan", CHESS, promoted.text, TEA]
    assert (old.facts(), facts[TEA].id, findings(world)) == ([], tea.id, set())
    assert tool(new, "add", content=CODE)["status"] == "forgotten"
    assert is_left_out(world.site, group("-200", "3"), world.now)
    assert saved_callers.jobs(world.site)["job"].chat_id == "-200"
    assert (run_nightly(world.site).retractions, world.memory_md()) == ([], promoted.text)
    assert new.forget(facts[promoted.text]).retracted == 1
    assert world.dm().forget(shared).shares_withdrawn == 1
    world.cli("person", "erase", "telegram:1", "--yes")
    assert new.facts() == []


def test_a_fact_that_the_new_chat_has_forgotten_stays_behind_and_loses_its_entry(world, promote):
    promoted, new = promote(), world.group("-200")
    new.forget(new.add(promoted.text))
    assert world.cli(*MOVE, "--json").json["forgotten"] == 1
    assert (new.facts(), world.memory_md()) == ([], "")


def test_no_acknowledged_write_is_lost_during_a_move(world, monkeypatch):
    world.group().add(CHESS)
    acknowledged = []

    def write():
        while len(acknowledged) < 3:
            try:
                acknowledged.append(world.group().add(f"Table {len(acknowledged)} is booked").text)
            except StoreError:
                continue  # it waited for the file that was deleted

    def overtaken(*arguments, real=moves.follow_move):
        calls.append(real(*arguments))
        if len(calls) == 1:
            writer.start()
            writer.join(0.1)
        if len(calls) == 2:
            writer.join()

    writer, calls = threading.Thread(target=write), []
    monkeypatch.setattr(moves, "follow_move", overtaken)
    assert world.cli(*MOVE).code == 0
    assert (sorted(texts(world.group("-200").facts())), world.group().facts()) == ([CHESS, *acknowledged], [])


@pytest.mark.sqlite_files  # a server commits both sides together
def test_edits_on_both_sides_of_an_interrupted_move_are_kept(world, monkeypatch):
    world.group().add(CHESS)
    with monkeypatch.context() as patch:
        patch.setattr(moves, "follow_move", None)
        assert world.cli(*MOVE).code == 1
    world.group().change(1, "Chess is on Mondays")
    world.group("-200").change(1, "Chess is on Sundays")
    assert world.cli("scopes", "destroy", "telegram:-200", "--yes", "--json").json["error_code"] == "busy"
    assert world.cli(*MOVE).code == 0
    assert sorted(texts(world.group("-200").facts())) == ["Chess is on Mondays", "Chess is on Sundays"]


def test_a_move_asks_first_and_warns_of_a_wider_audience(world, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    world.dm().add(CODE)
    asked = world.cli("scopes", "move", "person:telegram:1", "telegram:-100")
    assert (asked.code, "widens the audience" in asked.out, world.group().facts()) == (1, True, [])
    assert world.cli("scopes", "move", "person:telegram:1", "person:telegram:1", "--yes").code == 1
    assert texts(world.dm().facts()) == [CODE]


def test_a_move_warns_of_the_chat_s_other_stores(world):
    world.configure(scope="thread")
    for chat in (world.group(), world.group(thread_id="7"), world.group("-300", thread_id="7")):
        chat.add(CHESS)
    [warning] = world.cli(*MOVE, "--json").json["warnings"]
    assert warning.startswith("1 store(s) of that chat's threads")


@pytest.mark.sqlite_files
def test_a_damaged_store_is_moved_only_once_mended_and_forget_still_names_its_old_file(world, spoil, findings):
    world.group().add(CHESS)
    world.group().add(TEA)
    spoil(world.group())
    assert (world.cli(*MOVE).code, findings(world)) == (1, {"damaged"})
    world.cli("doctor", "--fix")
    assert world.cli(*MOVE).code == 0
    [fact] = world.group("-200").facts()
    assert "set aside" in " ".join(world.group("-200").forget(fact).not_reached)


def test_destroy_takes_a_label_retracts_and_spares_the_neighbours(world, promote):
    promote()
    world.dm().add(TEA)
    label = world.name_of(world.group())[:8]
    assert world.cli("scopes", "destroy", label, "--yes", "--json").json["retracted"] == 1
    assert (world.memory_md(), len(world.stores()), texts(world.dm().facts())) == ("", 1, [TEA])
    world.damage(broken := world.name_of(world.dm()))
    kept = world.cli("scopes", "destroy", broken[:8], "--yes", "--json").json["set_aside"]
    assert (len(kept), world.stores()) == (0 if world.database else 1, [])


def test_the_audit_says_who_did_what_and_holds_no_text(world):
    fact = world.group().add(CHESS)
    world.wait(1)
    world.group(author="2").forget(fact)
    world.wait(1)
    tool(world.dm(context="subagent"), "add", content=TEA)
    entries = world.cli("audit", "--scope", "telegram:-100", "--json").json["entries"]
    assert [(each["action"], each["person"], each["facts"]) for each in entries] == [
        ("forget", "telegram:2", [fact.id]),
        ("add", "telegram:1", [fact.id]),
    ]
    assert [each["scope"] for each in world.cli("audit", "--refused", "--json").json["entries"]] == [
        "person:telegram:1"
    ]
    assert len(world.cli("audit", "--since", world.site.day(), "--person", "telegram:1", "--json").json["entries"]) == 1
    assert "--offset 2" in world.cli("audit", "--limit", 2).out
    table = world.cli("audit").out
    assert "--offset" not in table
    assert "forget" in table and "Fridays" not in table and "cupboard" not in table


def test_retention_erases_idle_facts_and_their_entries_and_lets_them_be_said_again(world, promote):
    promoted = promote()
    world.group("-200").add(CODE)
    chess = world.group().add(CHESS)
    routes = [{"match": "telegram:-100", "retention_days": 5}]
    world.configure(routes=routes, chat_stores={"promote_from": ["telegram:-100"]})
    world.wait(3)
    world.group().change(chess, "Chess is on Mondays")
    assert run_nightly(world.site).care["expired_facts"] == 0
    world.wait(3)
    assert run_nightly(world.site).care["expired_facts"] == 1
    assert (texts(world.group().facts()), world.memory_md()) == (["Chess is on Mondays"], "")
    assert world.cli("scopes", "show", "telegram:-100", "--json").json["journal_messages"] == 0
    assert texts(world.group("-200").facts()) == [CODE]
    assert tool(world.group(), "add", content=promoted.text)["status"] == "added"


@pytest.mark.parametrize("put_right", [True, False])
def test_after_a_leap_of_the_clock_retention_waits_a_week_and_alerts(world, put_right):
    world.configure(routes=[{"match": "telegram:-100", "retention_days": 30}], keep_old_keys_days="forever")
    world.group().add(CHESS)
    run_nightly(world.site)
    for days in (3650, 0, 6):
        world.wait(days)
        [alert] = run_nightly(world.site).alerts
        assert ("The clock says" in alert.message, texts(world.group().facts())) == (True, [CHESS])
    world.wait(-3650 if put_right else 1)
    assert run_nightly(world.site).alerts == []
    assert texts(world.group().facts()) == ([CHESS] if put_right else [])


def test_erasing_a_person_takes_the_operator_s_entries_about_their_store_along(world, tmp_path):
    def named():
        return [each["action"] for each in world.cli("audit", "--json").json["entries"] if "telegram:1" in str(each)]

    world.dm().add(TEA)
    world.cli("backup", tmp_path / "backup", "--scope", "person:telegram:1")
    world.cli("scopes", "destroy", "person:telegram:1", "--yes")
    assert named() == ["destroy", "backup"]
    assert (world.cli("person", "erase", "telegram:1", "--yes").code, named()) == (0, [])
