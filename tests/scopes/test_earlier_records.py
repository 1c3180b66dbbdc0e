"""Opt-outs and capture in chats whose stores have an earlier identity."""

import pytest
from earlier_chats import CHATS

from hermes_bulkhead import Caller
from hermes_bulkhead.router.core.opt_outs import is_left_out
from world import texts

pytestmark = pytest.mark.sqlite_files  # they start from the files of an earlier release


@pytest.mark.parametrize("name", ["capital", "guild", "own", "post"])
def test_an_opt_out_still_holds(earlier, name):
    left_out = [is_left_out(earlier.site, Caller(**CHATS[name] | {"author_id": who}), earlier.now) for who in "98"]
    assert left_out == [True, False]


def test_an_earlier_opt_out_can_be_lifted(earlier):
    session = earlier.dm("9")
    session.observe(session.me.request_opt_in())
    assert not is_left_out(earlier.site, Caller(**CHATS["capital"] | {"author_id": "9"}), earlier.now)


@pytest.mark.parametrize("name", ["feishu", "member", "private", "guild", "post"])
def test_capture_goes_on(earlier, name):
    session, files = earlier.session(Caller(**CHATS[name])), earlier.scope_files()
    session.observe("Remember that the bins go out on Mondays")
    assert "bins go out" in " ".join(texts(session.facts())) and earlier.scope_files() == files
