from unittest.mock import patch

from proofs.damage import damaged_files, jumping_clock
from proofs.registry_faults import registry_faults

from hermes_bulkhead.router.core import call
from hermes_bulkhead.router.core.propagation import Propagation


def test_a_kill_loses_nothing_acknowledged_and_a_night_finishes_the_rest(bench):
    outcome = bench.kills(7)
    assert outcome.failures == []
    assert outcome.counts["kills in mid-operation"] > 0


def test_a_full_disk_is_refused_with_a_reason_and_loses_nothing(bench):
    outcome = bench.full_disks(7, mount=False)
    assert outcome.failures == []
    assert outcome.counts["full disk (RLIMIT_FSIZE): refused with a reason"] > 3


def test_a_read_only_folder_is_refused_with_a_reason_and_loses_nothing(bench):
    outcome = bench.read_only_folders(7)
    assert outcome.failures == []
    assert outcome.counts["read-only folder: refused with a reason"] == 7


def test_a_damaged_file_is_reported_and_harms_no_other_chat(bench):
    outcome = damaged_files(bench, 10)
    assert outcome.failures == []
    assert outcome.counts["swap: refused, and reported"] == 2


def test_a_jumping_clock_loses_nothing_and_brings_nothing_back(bench):
    outcome = jumping_clock(bench, 1)
    assert (outcome.failures, outcome.counts["clock jumps"]) == ([], 6)


def test_chats_outlive_the_registry_and_its_rebuild_completes_their_forgets(bench):
    outcome = registry_faults(bench, 3)
    assert (outcome.failures, sum(count for name, count in outcome.counts.items() if "mended" in name)) == ([], 3)


def test_a_forget_that_leaves_its_copies_does_not_pass(bench):
    with patch.object(call, "propagate", lambda *arguments, **options: Propagation()):
        [failure] = bench.full_disks(2, mount=False, pages=range(1000, 1001)).failures
    assert "in forget" in failure
