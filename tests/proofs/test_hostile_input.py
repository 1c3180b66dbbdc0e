from unittest.mock import patch

import pytest
from fuzz import fuzz, huge_messages
from proofs import sample
from proofs.targets import TARGETS, messages, tool_arguments

from hermes_bulkhead.router.tools import table


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    sample.build(home := tmp_path_factory.mktemp("fuzz") / "base")
    return home


@pytest.mark.parametrize("target", TARGETS)
def test_junk_is_accepted_or_refused_with_a_reason(base, target):
    outcome = fuzz(base, target, range(30 if target is tool_arguments else 6))
    assert outcome.failures == []
    assert outcome.counts.total() >= 6


def test_nothing_of_a_ten_megabyte_message_is_kept(base):
    assert huge_messages(base)[1].failures == []


def test_an_internal_error_counts_as_a_crash(base):
    with patch.object(table, "run", side_effect=KeyError):
        assert len(fuzz(base, tool_arguments, range(2)).failures) == 2


def test_a_long_message_of_repeated_terms_does_not_hang(base):
    assert fuzz(base, messages, (15, 73, 98, 2203)).failures == []
