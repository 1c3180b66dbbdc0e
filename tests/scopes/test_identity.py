import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_bulkhead import AccessError, Caller
from hermes_bulkhead.scopes.keys import Keys
from hermes_bulkhead.scopes.resolve import resolve
from hermes_bulkhead.scopes.routing import Routing
from world import group, texts

KEYS = Keys((b"m" * 32,), b"n" * 32)
PIECES = ["a", "A", "-t", "7", ":", "-", "../", "/", "é", "e\u0301", "ａ", '","', "\\", "\0", "null", "x" * 300]
ids = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
places = st.tuples(ids, st.none() | ids, ids, st.none() | ids)


@settings(max_examples=60)
@given(st.lists(places, min_size=20, max_size=40, unique=True))
def test_different_identities_never_share_a_file(identities):
    callers = [Caller(platform=p, workspace=w, chat_id=c, thread_id=t) for p, w, c, t in identities]
    names = {KEYS.name(resolve(caller, Routing(scope="thread")).home.scope) for caller in callers}
    assert len(names) == len(identities)
    assert all(re.fullmatch("[0-9a-f]{32}", name) for name in names)


def test_ids_that_collide_in_other_schemes_get_files_of_their_own(world):
    world.configure(scope="thread")
    callers = [
        group("C1-t17"),
        group("C1", thread_id="17"),
        group("C1:17"),
        group("c1:17"),
        group("c", platform="a-b"),
        group("b-c", platform="a"),
        group("../../escape"),
        group("x" * 5000 + "a"),
        group("x" * 5000 + "b"),
    ]
    for number, caller in enumerate(callers):
        world.session(caller).add(f"Marker {number}")
    assert [texts(world.session(caller).facts()) for caller in callers] == [[f"Marker {n}"] for n in range(9)]
    assert len(world.stores()) == len(callers)


def test_an_integer_id_is_the_same_chat_as_its_text():
    assert group(-100, 1, author_name="Ann") == group("-100", "1")


@pytest.mark.parametrize(
    "fields",
    [{"chat_id": True}, {"chat_id": ["1"]}, {"author_id": "\ud800"}, {"context": "x"}, {"one_to_one": "false"}],
)
def test_a_malformed_caller_is_refused(fields):
    with pytest.raises(AccessError):
        Caller(platform="telegram", **fields)
