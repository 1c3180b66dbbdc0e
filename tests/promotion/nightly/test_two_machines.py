"""Promotion with two homes on one database. Each has notes of its own."""

import secrets

import pytest
from promoting import FACTS, STANDUP, codes, confirmed, night, promote, published, turn, write_memory

from hermes_bulkhead import Caller, StoreError
from hermes_bulkhead.promotion.nightly import checks
from hermes_bulkhead.promotion.nightly.lock import nightly_lock
from world import World


class Machine(World):
    """Its clock is the same as the others'."""

    def __init__(self, home, clock):
        self.clock = clock
        super().__init__(home)

    now = property(lambda self: self.clock["now"], lambda self, now: self.clock.update(now=now))


@pytest.fixture
def machines(tmp_path, database_url, monkeypatch):
    monkeypatch.setenv("BULKHEAD_DATABASE_URL", database_url)
    monkeypatch.setenv("BULKHEAD_KEY", secrets.token_urlsafe(32))
    clock = {}
    machines = [Machine(tmp_path / name, clock) for name in "ab"]
    for machine in machines:
        promote(machine)
    return machines


def prompt(machine):
    return machine.group("-200").system_prompt()


def owner_is_asked(machine):
    return turn(machine.session(Caller(platform="cli")))


def problems(machine):
    return [problem.code for problem in checks.problems(machine.site.promotion)]


def test_what_one_publishes_the_other_edits_retracts_and_allows_again(machines):
    a, b = machines
    fact = confirmed(a, STANDUP)
    named = (fact.id, "--scope", "telegram:-100")
    assert night(b).added == 1 and night(a).quiet and STANDUP in prompt(a)
    assert a.cli("promotions", "edit", *named, "Sync is midweek").code == 0
    assert prompt(b).endswith("\n- Sync is midweek")
    assert b.cli("promotions", "retract", *named, "--yes").code == 0
    assert "midweek" not in prompt(a) and night(a, 1).held == {"retracted": 1}
    assert a.cli("promotions", "reject", "--undo", *named).code == 0
    printed = b.cli("nightly").out
    assert "Published in the shared memory" in printed and "MEMORY.md" not in printed
    assert STANDUP in prompt(a)
    assert [machine.files_holding(word) for machine in machines for word in ("Wednesday", "midweek")] == [[]] * 4
    assert a.group().forget(fact).retracted == 1 and STANDUP not in prompt(b)


def test_a_scheduled_run_leaves_the_night_to_the_machine_that_has_begun(machines):
    a, b = machines
    confirmed(a, STANDUP)
    with nightly_lock(a.site.promotion):
        scheduled, typed = b.cli("nightly", "--cron"), b.cli("nightly")
    assert (scheduled.code, scheduled.json) == (0, {"wakeAgent": False})
    assert typed.code == 1 and "Another nightly run" in typed.err and STANDUP not in prompt(b)


def test_one_machines_notes_are_neither_lost_nor_news_to_the_other(machines):
    a, b = machines
    write_memory(a, *FACTS[:4], "x" * 1800)
    assert codes(night(a)) == ["pressure"]
    assert codes(night(b)) == [] and "condense" not in owner_is_asked(b)
    assert "condense" in owner_is_asked(a)
    assert night(a, 1).quiet
    night(b, 60)
    assert night(a).care["stale_entries"] == 5
    night(b)
    assert "condense" in owner_is_asked(a)
    a.wait(3)
    assert "Still true?" in owner_is_asked(a)
    write_memory(a)
    assert "loss" not in codes(night(b, 1)) and "loss" in codes(night(a))


def test_notes_that_crowd_out_or_repeat_an_entry_are_reported_on_their_machine(machines):
    a, b = machines
    fact, _ = published(a), published(a, FACTS[0])
    write_memory(b, "x" * 2160)
    assert STANDUP in prompt(b) and FACTS[0] not in prompt(b) and FACTS[0] in prompt(a)
    assert (problems(a), problems(b)) == ([], ["entries_left_out"])
    write_memory(b, STANDUP)
    assert problems(b) == ["entry_copied"]
    a.group().forget(fact)
    assert (problems(a), problems(b)) == ([], ["entry_copied"])


def test_a_machines_broken_files_hold_up_neither_the_entries_nor_the_record_of_the_night(machines):
    a, b = machines
    fact = published(a)
    for name in ("MEMORY.md", "DREAMS.md"):
        write_memory(b, "Mine".encode("utf-16"), name=name)
    assert night(b, 1).failed and checks.last_night(a.site.promotion) == a.now
    assert [each.status for each in b.router.admin().promotions.list().promotions] == ["published"]
    assert STANDUP in prompt(b)
    assert b.group().forget(fact).complete and STANDUP not in prompt(a)


def test_a_machine_without_write_approval_cannot_publish_what_the_other_holds(machines):
    a, b = machines
    promote(a, memory={"write_approval": True})
    confirmed(a, STANDUP)
    assert night(a).held == {"review": 1}
    with pytest.raises(StoreError) as refusal:
        night(b)
    assert refusal.value.code == "settings_differ"


def test_after_the_ledger_is_lost_no_note_becomes_an_entry_and_the_operator_decides(machines, postgres, database_url):
    a, b = machines
    fact = published(a)
    write_memory(b, STANDUP)
    postgres.sql("DELETE FROM bulkhead.records WHERE store = %s", ("0" * 32,), url=database_url)
    assert "registry is missing" in prompt(a)
    assert "promoted entries were lost" in " ".join(b.cli("doctor", "--fix", "--yes").out.split())
    assert night(a, 1).held == {"deleted": 1} and STANDUP not in prompt(a)
    assert a.cli("promotions", "reject", "--undo", fact.id, "--scope", "telegram:-100").code == 0
    assert night(a).added == 1 and (b.home / "memories/MEMORY.md").read_text() == STANDUP
