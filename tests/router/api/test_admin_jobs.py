"""The nightly run, promotions, capture, doctor and the audit trail, called from code."""

import re
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from hermes_bulkhead import InputError, Router, StoreError
from world import group, texts

CHAT = "telegram:-100"
STANDUP = "Stand-up is on Wednesdays"


def confirm(world, router, text=STANDUP):
    router.session(group()).add(text)
    router.session(group()).observe(text)
    world.wait(1)
    router.session(group(author="2")).observe(text)


def actions(admin, **filters):
    return [entry.action for entry in admin.audit(**filters).entries]


def test_the_nightly_run_obeys_the_routers_settings_and_clock(world):
    router = world.restart(settings={"chat_stores": {"promote_from": [CHAT]}})
    confirm(world, router)
    assert world.router.admin().nightly(dry_run=True).promotions == ()
    assert len(router.admin().nightly(dry_run=True).promotions) == 1 and not world.memory_md()
    report = router.admin().nightly()
    assert (report.day, report.failed) == (world.site.day(), False)
    assert STANDUP in world.memory_md() and STANDUP not in "".join(report.lines())
    with pytest.raises(FrozenInstanceError):
        report.quiet = True


def test_an_admin_reads_the_settings_again_on_each_call(world):
    admin = world.router.admin()
    world.group().add(STANDUP)
    assert not admin.scopes.show(CHAT).promoted
    world.configure(chat_stores={"promote_from": [CHAT]})
    assert admin.scopes.show(CHAT).promoted


def test_the_key_comes_from_the_routers_secrets(world):
    admin = world.restart(secrets={"BULKHEAD_KEY": "a" * 64}).admin()
    admin.facts.add(CHAT, STANDUP)
    assert texts(admin.facts.list(CHAT)) == [STANDUP] and not (world.data / "master.key").exists()
    with pytest.raises(StoreError):
        world.router.admin().facts.list(CHAT)
    with pytest.raises(StoreError):
        world.router.admin().capture()


def test_a_fact_is_explained_forced_retracted_and_allowed_again(world):
    world.configure(chat_stores={"promote_from": [CHAT]})
    admin = world.router.admin()
    world.group().add(STANDUP)
    world.group().observe(STANDUP)
    [held] = admin.promotions.list().promotions
    found = admin.promotions.explain(held.id)
    assert found.missing and [(quote.author, quote.text) for quote in found.quotes] == [("Ann", STANDUP)]
    assert [each.code for each in admin.promotions.approve(held.id).refused] == ["held"]
    [published] = admin.promotions.approve("1", scope=CHAT, force=True).approved
    plan = admin.promotions.plan_retract(published.id)
    assert (plan.target, published.status) == ("MEMORY.md", "published") and plan.text in world.memory_md()
    assert admin.promotions.retract(plan).removed == 1 and STANDUP not in world.memory_md()
    with pytest.raises(InputError, match="No entry"):
        admin.promotions.retract(plan)
    assert admin.promotions.undo(held.id) and not admin.promotions.undo(held.id)
    assert {"force", "retract", "allow"} <= set(actions(admin))


def test_capture_asks_the_routers_model(world):
    asked = []
    world.configure(capture="model")
    world.group().observe("Our stand-up is on Wednesdays at nine")
    world.wait(1)
    without = world.router.admin().capture()
    assert without.alerts and not without.quiet
    report = world.restart(model=lambda messages: asked.append(messages) or '{"facts": []}').admin().capture()
    assert asked and report.counts["stores"] == 1


def test_doctor_fixes_only_when_asked(world):
    admin = world.router.admin()
    world.group().add(STANDUP)
    (world.data / "master.key").chmod(0o644)
    assert [(each.code, each.fixable) for each in admin.doctor().problems] == [("file_mode", True)]
    assert not admin.doctor().ok
    found = admin.doctor(fix=True)
    assert found.ok and [each.code for each in found.fixed] == ["file_mode"]


def test_doctor_reports_bad_settings_and_does_not_raise(tmp_path):
    found = Router.open(tmp_path, {"scope": "nonsense"}).admin().doctor()
    assert [each.code for each in found.problems] == ["bad_settings"]


def test_the_audit_trail_is_filtered_and_paged(world):
    admin = world.router.admin()
    for author, text in (("1", "Chess is on Fridays"), ("2", "Tea is at four"), ("1", STANDUP)):
        world.wait(1)
        world.group(author=author).add(text)
    first = admin.audit(CHAT, limit=2)
    assert [entry.facts for entry in first.entries] == [(3,), (2,)] and first.next_offset == 2
    assert admin.audit(CHAT, limit=2, offset=2).next_offset is None
    [entry] = admin.audit(person="telegram:2").entries
    assert (entry.scope, entry.person) == (CHAT, "telegram:2")
    assert actions(admin, since=world.site.day()) == ["add"] and actions(admin, refused=True) == []


def test_the_manuals_example_runs(tmp_path, capsys):
    page = (Path(__file__).parents[3] / "docs" / "admin.md").read_text()
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {"home": tmp_path})
    assert "This erases 1 fact(s) of space:handbook." in capsys.readouterr().out
