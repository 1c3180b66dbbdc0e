import pytest

from hermes_bulkhead.store.claims.mentions import Mentions
from hermes_bulkhead.store.claims.stance import Stance, stance


def test_a_facts_words_in_clauses_that_say_other_things_do_not_support_it():
    assert stance("Stand-up is on Wednesdays", "Stand-up was boring, and Wednesdays are long") is Stance.UNRELATED


@pytest.mark.parametrize("message", ["a1 b2. " * 700, "\ufdfa" * 19_000], ids=["repeats", "ligatures"])
def test_a_message_too_costly_to_read_is_no_evidence_and_is_not_spared_by_forget(message):
    fact = message[:980]
    assert stance(fact, message) is Stance.UNRELATED
    assert Mentions([fact]).are_in(message, loosely=True)
