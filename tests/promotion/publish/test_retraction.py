import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from promoting import FACTS, STANDUP, codes, confirmed, entries, night, promote, published, say, write_memory

from hermes_bulkhead.promotion import ledger
from hermes_bulkhead.promotion.nightly import checks
from hermes_bulkhead.promotion.nightly.lock import nightly_lock
from hermes_bulkhead.promotion.publish import handover, moves, rewording
from hermes_bulkhead.router.admin.backup import restoration
from hermes_bulkhead.router.facts.store_deletion import destroy
from hermes_bulkhead.router.people.erasure import erase_person
from hermes_bulkhead.scopes.caller import Person
from hermes_bulkhead.scopes.scope import Grant, Scope
from world import tool

CHAT, NEW = Scope("chat", "telegram", chat="-100"), Scope("chat", "telegram", chat="-300")


@pytest.fixture(autouse=True)
def _promoted(world):
    promote(world, "telegram:-100", "telegram:-200")


def test_forget_takes_the_entry_out_for_good_and_leaves_its_neighbours(world):
    fact, _ = confirmed(world, STANDUP, FACTS[0])
    night(world)
    if world.database:
        rows = world.database.sql("SELECT body FROM bulkhead.records WHERE kind = 'ledger'")
    else:
        with world.site.registry.read() as registry:
            rows = registry.rows.rows("SELECT body FROM records WHERE shelf = 'ledger'")
    sealed = [row[0] for row in rows]
    done = world.group().forget(fact)
    assert (done.retracted, done.complete, entries(world)) == (1, True, [FACTS[0]])
    assert not world.files_holding("Wednesday")
    assert sorted(bool(world.files_holding(body[-40:])) for body in sealed) == [False, True]
    world.group().add(STANDUP)
    assert not night(world, 1).promotions
    say(world, STANDUP)
    assert night(world).promotions


def test_forget_in_another_chat_changes_nothing(world):
    published(world)
    assert world.group("-200").forget(world.group("-200").add(STANDUP)).retracted == 0
    assert entries(world) == [STANDUP]


def test_forget_creates_no_file_where_nothing_was_promoted(world):
    fact = world.group().add(STANDUP)
    before = set(world.home.rglob("*"))
    world.group().forget(fact)
    assert set(world.home.rglob("*")) == before


def test_forget_waits_neither_for_a_night_nor_for_another_chats_store(world):
    fact = published(world)
    published(world, chat="-200")
    other = Grant(Scope("chat", "telegram", chat="-200"), write=True)
    with ThreadPoolExecutor() as pool, nightly_lock(world.site.promotion), world.site.catalog.write(other) as store:
        store.put(replace(store.get(1), trust=0.9))
        assert pool.submit(world.group().forget, fact).result().complete


def test_an_entry_of_two_chats_stays_until_both_forget(world):
    first, second = published(world), published(world, chat="-200")
    done = world.group().forget(first)
    assert done.retracted == 0 and any("another chat" in place for place in done.not_reached)
    assert night(world, 1).quiet and entries(world) == [STANDUP]
    assert world.group("-200").forget(second).retracted == 1


@pytest.mark.parametrize("which", [0, 1])
def test_a_chat_that_has_a_claim_twice_retracts_it_by_forgetting_either(world, which):
    facts = confirmed(world, STANDUP, "The stand-up is on Wednesday")
    assert [each.action for each in night(world).promotions] == ["add", "join"]
    assert world.group().forget(facts[which]).retracted == 1
    assert not night(world, 1).promotions


@pytest.mark.parametrize(
    ("action", "more"),
    [("end", {}), ("change", {"content": "Stand-up is on Fridays"}), ("correct", {"content": f"{STANDUP} weekly"})],
)
def test_an_edit_retracts_at_once_and_undoing_it_starts_over(world, action, more):
    fact = published(world)
    world.wait(seconds=3600)
    tool(world.group(), action, fact_id=fact.id, **more)
    assert entries(world) == []
    assert not night(world, dry_run=True).promotions
    assert tool(world.group(), "revert", fact_id=fact.id)["status"] == "reverted"
    assert not night(world, 1).promotions
    say(world, STANDUP)
    assert night(world).promotions


def test_an_edit_of_keywords_retracts_nothing(world):
    tool(world.group(), "update", fact_id=published(world).id, keywords=["meeting"])
    assert night(world, 1).quiet and entries(world) == [STANDUP]


def test_delisting_retracts_and_drops_the_journal(world):
    published(world)
    world.configure()
    assert [(each.reason, each.outcome) for each in night(world).retractions] == [("delisted", "removed")]
    assert not world.site.catalog.summary(world.site.catalog.name(CHAT)).has_journal
    promote(world)
    assert not night(world, 1).promotions and entries(world) == []


@pytest.mark.parametrize("route", ["telegram:-100", "telegram:-100:7"])
def test_a_journal_that_capture_needs_is_kept(world, route):
    world.configure(routes=[{"match": route, "capture": "rules"}])
    world.group(thread_id="7").observe("good morning")
    night(world)
    assert world.site.catalog.summary(world.site.catalog.name(CHAT)).has_journal


def test_destroying_a_store_retracts(world):
    published(world)
    published(world, FACTS[0], chat="-200")
    destroy(world.site, CHAT)
    assert entries(world) == [FACTS[0]]
    world.remove(world.group("-200"))
    assert [each.reason for each in night(world).retractions] == ["destroyed"]
    assert entries(world) == []


@pytest.mark.parametrize(("later", "left"), [("", []), ("45", [STANDUP])])
def test_erasing_a_person_retracts_what_rested_on_them_long_after_the_journal(world, later, left):
    published(world)
    say(world, STANDUP, authors=later)
    night(world)
    night(world, 200)
    assert entries(world) == [STANDUP]
    assert erase_person(world.site, Person("telegram", "2")).retracted == 1 - len(left)
    night(world, 1)
    assert entries(world) == left


def test_no_opt_out_other_forget_expiry_or_stricter_setting_retracts(world):
    _, other = (world.group().add(text) for text in (STANDUP, FACTS[0]))
    say(world, f"{STANDUP}. {FACTS[0]}.")
    night(world)
    world.group().forget(other)
    assert "error" not in tool(world.group("-100", "2"), "opt_out", "my_memory")
    promote(world, min_days=5, min_authors=5)
    night(world, 100)
    world.group().forget(world.group().add(FACTS[1]))
    assert entries(world) == [STANDUP]


@pytest.mark.parametrize("config", [None, "", "memory: [", "memory: {bulkhead: {scope: nonsense}}"])
def test_missing_or_broken_settings_retract_nothing(world, config):
    published(world)
    path = world.home / "config.yaml"
    path.unlink() if config is None else path.write_text(config)
    assert world.cli("nightly").code == 1
    promote(world)
    assert entries(world) == [STANDUP]
    assert world.site.catalog.summary(world.site.catalog.name(CHAT)).has_journal


def test_a_broken_store_is_an_alert_and_the_night_goes_on(world):
    published(world)
    confirmed(world, FACTS[0], chat="-200")
    world.damage(world.group())
    report = night(world)
    assert (codes(report), entries(world)) == (["damaged"], [STANDUP, FACTS[0]])
    assert [(store.facts, store.error) for store in report.stores if store.error] == [(None, "damaged")]
    assert not night(world, 1).quiet


@pytest.mark.sqlite_files
def test_the_entries_of_a_store_that_was_set_aside_stay(world):
    published(world)
    path = world.file_of(world.group())
    (world.data / "damaged").mkdir()
    path.rename(world.data / "damaged" / f"{path.stem}.{int(time.time())}.damaged")
    assert (codes(night(world, 1)), entries(world)) == (["set_aside"], [STANDUP])


@pytest.mark.sqlite_files
def test_an_entry_deleted_by_hand_stays_deleted_whoever_says_it_again(world):
    fact = published(world)
    write_memory(world, "")
    assert [problem.code for problem in checks.problems(world.site.promotion)] == ["entry_missing", "no_such_store"]
    assert codes(night(world, 1)) == ["entry_missing"]
    assert night(world, 1).quiet
    assert any("copy may remain" in place for place in world.group().forget(fact).not_reached)
    world.wait(400)
    confirmed(world, STANDUP, chat="-200")
    assert night(world).held == {"deleted": 1}


@pytest.mark.sqlite_files
def test_forget_reaches_an_entry_that_came_back_from_a_backup(world):
    fact = published(world)
    write_memory(world, "")
    night(world, 1)
    write_memory(world, STANDUP)
    assert world.group().forget(fact).retracted == 1


@pytest.mark.sqlite_files
def test_a_rewording_that_the_host_reports_is_followed(world):
    fact = published(world)
    write_memory(world, "Kept", "Weekly sync: midweek\nin the kitchen")
    rewording.note_rewording(world.site.promotion, "Wednes", "Weekly sync: midweek\nin the kitchen")
    assert night(world, 1).quiet
    assert world.group().forget(fact).retracted == 1
    assert entries(world) == ["Kept"]
    assert world.site.registry.look(lambda registry: ledger.was_retracted(registry, STANDUP))


@pytest.mark.sqlite_files
def test_a_rewording_of_another_entry_is_not_taken_for_ours(world):
    fact = published(world)
    write_memory(world, STANDUP, "Bins go out on Fridays")
    rewording.note_rewording(world.site.promotion, "Wednesdays", "Bins go out on Fridays")
    world.group().forget(fact)
    assert entries(world) == ["Bins go out on Fridays"]


@pytest.mark.sqlite_files
def test_a_forget_that_cannot_reach_the_file_says_so_and_the_night_finishes_it(world):
    fact = published(world)
    write_memory(world, STANDUP.encode("utf-16"))
    done = world.group().forget(fact)
    assert not done.complete and "UTF-8" in done.not_reached[-1]
    assert night(world).failed
    write_memory(world, STANDUP)
    assert [each.outcome for each in night(world).retractions] == ["removed"]
    assert entries(world) == []


def moved(world, fact):
    site = world.site
    copy = world.group("-300").add(STANDUP)
    for _ in range(2):
        with site.catalog.read(Grant(CHAT)) as old, site.catalog.write(Grant(NEW, write=True)) as new:
            moves.copy_records(old, new, {fact.ref: copy.ref}, {fact.id: copy.id})
        moves.follow_move(site.promotion, CHAT, NEW, {fact.ref: copy.ref})
    destroy(site, CHAT)
    return copy


def test_a_moved_chat_keeps_its_entry_and_its_right_to_forget(world):
    copy = moved(world, published(world))
    assert (codes(night(world, 1)), entries(world)) == (["moved"], [STANDUP])
    assert world.group("-300").forget(copy).retracted == 1


@pytest.mark.parametrize(("listed", "left"), [("telegram:-300", [STANDUP]), ("telegram:-200", [])])
def test_after_a_move_the_new_listing_decides(world, listed, left):
    moved(world, published(world))
    promote(world, listed)
    assert (codes(night(world, 1)), entries(world)) == ([], left)


def test_a_restore_writes_the_entries_that_still_stand(world):
    published(world)
    published(world, FACTS[0], chat="-200")
    write_memory(world, "Kept")
    world.remove(world.group("-200"))
    written = [handover.rewrite_entries(world.site.promotion) for _ in range(2)]
    assert written == ([1, 1] if world.database else [1, 0])  # on a database no file shows that it is done
    assert entries(world) == ["Kept", STANDUP]
    assert [entry.body for entry in ledger.entries(world.site.promotion)] == [STANDUP]


def test_during_a_restore_nothing_counts_as_destroyed_or_deleted(world):
    published(world)
    before = ledger.entries(world.site.promotion)
    world.remove(world.group())
    write_memory(world, "")
    restoration.marker(world.site).set(b"cut sh")
    assert "restoring" in codes(night(world))
    assert ledger.entries(world.site.promotion) == before


def test_the_move_command_takes_entries_and_rejections_along(world):
    _, rejected = confirmed(world, STANDUP, FACTS[0])
    world.cli("promotions", "reject", rejected.id, "--scope", "telegram:-100")
    night(world)
    assert world.cli("scopes", "move", "telegram:-100", "telegram:-300", "--yes").code == 0
    promote(world, "telegram:*")
    report = night(world, 1)
    assert (report.held, report.quiet, entries(world)) == ({"rejected": 1}, True, [STANDUP])
    assert erase_person(world.site, Person("telegram", "2")).retracted == 1


@pytest.mark.parametrize("joined", [True, False])
def test_a_change_takes_the_claim_back_in_every_wording(world, joined):
    promote(world)
    fact = published(world)
    world.group("-100", "3").add("The stand-up is every Wednesday")
    if joined:
        assert [each.action for each in night(world).promotions] == ["join"]
    world.wait(1)
    tool(world.group("-100", "3"), "change", fact_id=fact.id, content="Stand-up is on Fridays")
    assert entries(world) == []
    assert not night(world, 1).promotions


def test_a_chat_whose_memory_is_switched_off_is_no_longer_promoted(world):
    promote(world)
    published(world)
    confirmed(world, FACTS[0])
    promote(world, top={"routes": [{"match": "telegram:-100", "scope": "none"}]})
    assert [each.reason for each in night(world).retractions] == ["delisted"]
    assert entries(world) == []
