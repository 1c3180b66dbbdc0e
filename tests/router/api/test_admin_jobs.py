"""The nightly run, capture, doctor and the audit trail, called from code."""

from dataclasses import FrozenInstanceError

import pytest

from hermes_bulkhead import Router
from world import group

STANDUP = "Stand-up is on Wednesdays"


def test_the_nightly_run_obeys_the_routers_settings_and_clock(world):
    settings = {"chat_stores": {"promote_from": ["telegram:-100"]}}
    router = Router.open(world.home, settings, clock=lambda: world.now)
    router.session(group()).add(STANDUP)
    router.session(group()).observe(STANDUP)
    world.wait(1)
    router.session(group(author="2")).observe(STANDUP)
    assert world.router.admin().nightly(dry_run=True).promotions == ()
    assert len(router.admin().nightly(dry_run=True).promotions) == 1 and not world.memory_md()
    report = router.admin().nightly()
    assert (report.day, report.failed) == (world.site.day(), False)
    assert STANDUP in world.memory_md() and STANDUP not in "".join(report.lines())
    with pytest.raises(FrozenInstanceError):
        report.quiet = True
