from unittest.mock import patch

import pytest
from proofs.episodes import PLANTS, episode, hunt
from proofs.harness import Outcome

from hermes_bulkhead import Recall, Session


def test_random_callers_see_all_that_they_may_and_nothing_else(tmp_path):
    total = Outcome()
    for seed in (1, 3):
        total += episode(seed, tmp_path)
    assert total.failures == []
    for event in ("facts shared", "facts promoted", "people erased", "answered fact_store forget", "ran unruly member"):
        assert total.counts[event] > 0, event
    assert any(event.startswith("registries") for event in total.counts)
    assert total.counts["checks that something is there"] > 100


@pytest.mark.parametrize(("plant", "seed"), list(zip(PLANTS, (3, 1, 1), strict=True)))
def test_a_planted_bug_shows_as_a_leak(tmp_path, plant, seed):
    assert hunt(plant, range(seed, seed + 30), tmp_path).counts["violations: leak"] == 1


def test_a_memory_that_recalls_nothing_does_not_pass(tmp_path):
    with patch.object(Session, "recall", lambda session, message: Recall()):
        assert episode(0, tmp_path).counts["violations: silence"] == 1
