"""What a host and a model can do over HTTP."""

import time
from unittest.mock import patch

import pytest

from hermes_bulkhead.router.api.remote.service import Service
from hermes_bulkhead.store.journal import JOURNAL
from world import texts

CLUB = {"platform": "telegram", "chat_id": -1001, "chat_type": "group", "author_id": 42}
PRIVATE = CLUB | {"chat_id": 42, "chat_type": "private"}
FACT = "Stand-up is on Wednesdays"
PROMOTED = {"promote_from": ["telegram:-1001"]}


def journal(world):
    with world.group("-1001").call().reading() as store:
        return sorted(texts(store.records(JOURNAL)))


def test_a_turn_stores_for_its_own_chat_and_its_token_ends_with_it(api):
    turn = api.turn(CLUB, FACT)
    assert api.tool(turn, "add", content=FACT).json()["status"] == "added"
    assert api.post("/v1/turns/end", turn).json() == {"ok": True}
    assert api.tool(turn, "list").status_code == 401
    begun = api.begin(CLUB, "when is stand-up?").json()
    assert FACT in begun["block"] and begun["facts"][0]["text"] == FACT
    assert "fact_store" in [tool["name"] for tool in begun["tools"]]
    assert api.begin(CLUB | {"chat_id": -1002}, "when is stand-up?").json()["facts"] == []


@pytest.mark.parametrize("field", ["context", "quote"])
def test_a_follow_up_is_recalled_for_with_its_context(api, world, field):
    world.group("-1001").add("The choir rehearses in the chapel")
    assert api.begin(CLUB, "and where?").json()["facts"] == []
    assert "chapel" in api.begin(CLUB, "and where?", **{field: "The choir rehearses tonight"}).json()["block"]


def test_a_tools_arguments_may_come_as_the_models_text(api):
    turn = api.turn(CLUB)
    assert api.post("/v1/tools/fact_store", turn, '{"action": "list"}').json()["count"] == 0
    for text in ('{"action": "li', "[" * 5000):
        assert "JSON object" in api.post("/v1/tools/fact_store", turn, text).json()["error"]


def test_no_argument_of_a_tool_selects_a_chat(api, world):
    world.group("-1002").add(FACT)
    refused = api.tool(api.turn(CLUB), "list", caller=CLUB | {"chat_id": -1002})
    assert (refused.status_code, refused.json()["error_code"]) == (422, "bad_argument")


def test_a_promoted_fact_is_in_another_chats_system_prompt_until_it_is_forgotten(api, world):
    world.configure(chat_stores=PROMOTED)
    fact = world.group("-1001").add("The wifi router is in the basement")
    for author, days in ((1, 3), (2, 1)):
        said = {"caller": CLUB | {"author_id": author}, "words": fact.text, "at": time.time() - days * 86400}
        api.post("/v1/messages", api.host, said).raise_for_status()
    assert len(api.admin("nightly").json()["promotions"]) == 1
    assert fact.text in api.begin(PRIVATE).json()["system_prompt"]
    api.tool(api.turn(CLUB), "forget", fact_id=fact.ref).raise_for_status()
    assert fact.text not in api.begin(PRIVATE).json()["system_prompt"]


def test_an_edit_or_a_deletion_withdraws_the_words(api, world):
    world.configure(chat_stores=PROMOTED)
    api.post("/v1/turns/end", api.turn(CLUB, "the wifi is in the basement", message_id=7))
    api.post("/v1/messages", api.host, {"caller": CLUB, "words": "lovely weather", "message_id": "8"})
    api.post("/v1/messages/edit", api.host, {"caller": CLUB, "words": "the wifi is in the attic", "message_id": "7"})
    assert journal(world) == ["lovely weather", "the wifi is in the attic"]
    api.post("/v1/messages/delete", api.host, {"caller": CLUB, "message_id": 7})
    assert journal(world) == ["lovely weather"]


def test_only_a_hosts_words_complete_a_consent_code(api, world):
    world.dm("42").add("I keep bees")
    turn = api.turn(PRIVATE)
    code = api.tool(turn, "erase_me", "my_memory").json()["code"]
    assert api.post("/v1/messages", turn, {"caller": PRIVATE, "words": code}).status_code == 403
    api.post("/v1/turns/end", turn, {"words": code})
    assert texts(world.dm("42").facts()) == ["I keep bees"]
    assert "Erased" in api.begin(PRIVATE, code).json()["notice"]
    assert world.dm("42").facts() == []


def test_a_forget_in_a_turn_holds_for_its_later_calls_and_leaves_no_text_on_disk(api, world):
    world.configure(chat_stores=PROMOTED)
    fact, turn = world.group("-1001").add(FACT), api.turn(CLUB, f"Forget that {FACT}")
    api.tool(turn, "forget", fact_id=fact.ref).raise_for_status()
    assert api.tool(turn, "add", content=FACT).json()["status"] == "forgotten"
    assert world.places_holding("Wednesdays") == world.places_holding(turn) == []
    api.post("/v1/turns/end", turn).raise_for_status()
    assert journal(world) == world.slots("turns") == []


def test_a_turn_expires_and_is_swept_away(api, world):
    turn, service = api.turn(CLUB), Service(world.router, 900)
    service.drop_expired_turns()
    assert api.tool(turn, "list").status_code == 200
    with patch("time.time", return_value=time.time() + 901):
        assert api.tool(turn, "list").status_code == 401
        service.drop_expired_turns()
    assert world.slots("turns") == []


def test_one_worker_holds_repeats_back_until_the_conversation_ends_unless_it_may_be_a_replica(api, world):
    world.group("-1001").add(FACT)
    caller = CLUB | {"session_id": "a"}
    assert [len(api.begin(caller, "when is stand-up?").json()["facts"]) for _ in range(2)] == [1, bool(world.database)]
    api.post("/v1/conversations/end", api.host, {"caller": caller}).raise_for_status()
    assert api.begin(caller, "when is stand-up?").json()["facts"]


@pytest.mark.parametrize(
    ("settings", "status", "code"), [({"scope": "none"}, 403, "memory_off"), ({"scoop": "chat"}, 503, "bad_settings")]
)
def test_a_chat_without_memory_is_told_why_and_a_stranger_is_not(api, world, settings, status, code):
    turn = api.turn(CLUB)
    world.configure(**settings)
    for refused in (api.begin(CLUB), api.tool(turn, "list")):
        assert (refused.status_code, refused.json()["error_code"]) == (status, code)
    assert api.begin(CLUB, host="guess").status_code == 401
