"""Small runs of benchmarks/postgres_faults.py."""

import os
import signal

import pytest

pytest.importorskip("psycopg")

from proofs.lease_holders import lease_holder
from proofs.lost_replies import lost_replies
from proofs.pooler import PROGRAM
from proofs.refusals import refusals
from proofs.server_faults import cancelled_commits, failover, kills
from proofs.small_pools import one_connection, through_pooler

SMALL = {"processes": 1, "threads": 4, "writes": 12}
ONE_OF_EACH_KIND = (
    *("add in a new chat", "recall", "facts of a chat without any", "system_prompt", "fact_store search"),
    *("Hermes's prefetch", "bulkhead scopes list", "bulkhead tokens list", "bulkhead nightly"),
)
needs_pooler = pytest.mark.skipif(not (PROGRAM or os.environ.get("REQUIRE_POSTGRES")), reason="there is no pgbouncer")


@pytest.mark.parametrize(
    "fault",
    [lambda folder: kills(folder, 2, **SMALL), lambda folder: failover(folder, multi_host=True, **SMALL)],
    ids=["kill", "failover"],
)
def test_no_acknowledged_write_is_lost_and_nothing_forgotten_returns(postgres_installed, tmp_path, fault):
    outcome = fault(tmp_path)
    assert outcome.failures == []
    assert min(outcome.counts["adds acknowledged"], outcome.counts["forgets acknowledged"]) > 0


def test_a_commit_that_the_standby_has_not_confirmed_has_an_unknown_outcome(postgres_installed, tmp_path):
    outcome = cancelled_commits(tmp_path)
    assert (outcome.failures, outcome.counts) == ([], {"cancelled commits: outcome_unknown": 4})


def test_an_add_that_loses_any_reply_answers_truly_and_can_be_repeated(site):
    outcome = lost_replies(site, "add", "open", most=20)
    assert outcome.failures == []
    assert outcome.counts["lost replies to a write: outcome_unknown"] > 0


def test_a_frozen_holder_of_a_lease_writes_nothing_more(postgres, tmp_path):
    assert lease_holder(tmp_path, postgres, signal.SIGSTOP, term=1).failures == []


@pytest.mark.parametrize(
    ("fault", "node", "more"),
    [
        ("refusing", "running", ["the server"]),
        ("refusing", "new", []),
        ("no key", "new", []),
        ("another key", "restarted", []),
        ("other settings", "running", []),
        ("no URL", "restarted", []),
    ],
)
def test_a_node_that_cannot_serve_says_why_and_keeps_nothing(site, fault, node, more):
    assert refusals(site, fault, node, [*ONE_OF_EACH_KIND, *more]).failures == []


@needs_pooler
def test_threads_begin_on_an_empty_database_through_a_pool_of_one(postgres, tmp_path):
    outcome = through_pooler(tmp_path, postgres, 1, **SMALL)
    assert outcome.failures == []
    assert outcome.counts["queries without a store refused"] > 0


@needs_pooler
def test_no_call_needs_a_second_connection(site):
    assert one_connection(site, ["recall", "forget of a promoted fact", "bulkhead keys rotate -y"]).failures == []
