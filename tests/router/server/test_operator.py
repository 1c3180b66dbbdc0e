"""The operator's routes and the server's own jobs."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time
from itertools import count
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest

from hermes_bulkhead.router.api.remote.service import Service
from hermes_bulkhead.router.server import schedule
from hermes_bulkhead.router.server.metrics import Metrics
from hermes_bulkhead.router.server.options import Options
from world import texts


def test_a_destructive_call_needs_the_plan_as_it_is_now(api, world):
    world.group("-1").add("The choir meets on Monday")
    world.group("-2").add("The chess club meets on Friday")
    stale = api.admin("scopes/destroy", scope="telegram:-1").json()
    world.group("-1").add("The bees are in the orchard")
    plan = api.admin("scopes/destroy", scope="telegram:-1").json()
    for scope, confirm in (("telegram:-1", stale["confirm"]), ("telegram:-2", plan["confirm"])):
        assert api.admin("scopes/destroy", scope=scope, confirm=confirm).json()["error_code"] == "stale_plan"
    assert not plan["done"] and len(world.group("-1").facts()) == 2
    assert api.admin("scopes/destroy", scope="telegram:-1", confirm=plan["confirm"]).json()["done"]
    assert world.group("-1").facts() == [] and texts(world.group("-2").facts()) == ["The chess club meets on Friday"]


def test_no_request_names_a_file_on_the_server(api, world, tmp_path):
    world.group("-1").add("The choir meets on Monday")
    assert "choir" in api.admin("export", scope="telegram:-1").text
    assert api.admin("export", scope="telegram:-1", path=str(tmp_path / "out")).status_code == 422
    bodies = api.client.app.openapi()["components"]["schemas"].values()
    assert not {"path", "file", "folder", "url"} & {name for body in bodies for name in body.get("properties", ())}


@pytest.mark.parametrize(
    ("now", "due"),
    [
        ("2026-06-01 00:00", "2026-06-01 00:30"),
        ("2026-06-01 00:30", "2026-06-02 00:30"),
        ("2026-03-28 12:00", "2026-03-29 01:30"),  # the clocks skip that time
        ("2026-10-25 00:31", "2026-10-26 01:30"),  # they show it twice
    ],
)
def test_the_night_is_due_once_a_day(now, due):
    now, due = (datetime.fromisoformat(each).replace(tzinfo=UTC).timestamp() for each in (now, due))
    assert schedule.next_time(time(2, 30), ZoneInfo("Europe/Berlin"), now) == due


def test_the_jobs_run_on_time_and_go_on_after_a_failure(world):
    world.group("-1").add("The choir meets on Monday")
    outcomes, changed, days = set(), threading.Condition(), count(world.now, 86400)

    def count_job(_, job, outcome):
        with changed:
            outcomes.add((job, outcome))
            changed.notify()

    def wait_for(*expected):
        with changed:
            assert changed.wait_for(lambda: outcomes >= set(expected), 60), outcomes
            outcomes.clear()

    with (
        patch.object(Metrics, "count_job", count_job),
        patch.object(schedule, "time", time=lambda: next(days)),
        schedule.scheduled(world.router, Options(nightly=time(3), capture_minutes=5)),
    ):
        wait_for(("nightly", "ok"), ("capture", "ok"), ("sweep", "ok"))
        world.configure(scoop="chat")
        wait_for(("sweep", "ok"), ("nightly", "failed"))
        world.configure()
        wait_for(("nightly", "ok"))


def test_each_night_is_claimed_by_one_of_the_servers(world):
    world.group("-1").add("The choir meets on Monday")
    servers = [Service(world.restart(), 900) for _ in range(4)]
    with ThreadPoolExecutor() as pool:
        for due in (world.now, world.now + 86400, world.now - 86400):  # the last is after a clock was set back
            assert sum(pool.map(Service.claim_night, servers, [due] * 4)) == 1


def test_an_export_over_http_is_the_file_that_import_takes(api, world, tmp_path):
    world.group("-1").add("Zoë's café opens at 8")
    content = api.admin("export", scope="telegram:-1").json()["content"]
    (tmp_path / "chat.jsonl").write_text(content, encoding="utf-8")
    assert world.cli("import", "jsonl", tmp_path / "chat.jsonl", "--scope", "telegram:-2").code == 0
    assert texts(world.group("-2").facts()) == ["Zoë's café opens at 8"]
