import pytest

pytest.importorskip("psycopg")

from proofs.row_security import row_security
from proofs.two_homes import shared_episode


def test_random_callers_of_two_homes_see_all_that_they_may_and_nothing_else(postgres):
    outcome = shared_episode(postgres, 0, operations=200)
    assert outcome.failures == []
    for event in ("facts promoted", "nights refused, as the other home's ran", "checks that something is there"):
        assert outcome.counts[event] > 0, event


def test_row_security_stops_a_statement_without_its_scope_or_for_another(site):
    outcome = row_security(site)
    assert (outcome.failures, outcome.counts.total()) == ([], 66)


def test_a_table_whose_row_security_is_not_forced_does_not_pass(site):
    site.sql("ALTER TABLE bulkhead.facts NO FORCE ROW LEVEL SECURITY")
    try:
        assert len(row_security(site).failures) == 10
    finally:
        site.sql("ALTER TABLE bulkhead.facts FORCE ROW LEVEL SECURITY")
