"""Making and revoking tokens, and how far each reaches."""

import json

import pytest

from hermes_bulkhead import BulkheadError
from world import texts

CLUB = {"platform": "telegram", "chat_id": "-1001", "chat_type": "group", "author_id": "42"}
PRIVATE = CLUB | {"chat_id": "42", "chat_type": "dm"}
DISCORD = {"platform": "discord", "chat_id": "77", "chat_type": "dm", "author_id": "7"}


def over_mcp(api, token, action, name="fact_store", **arguments):
    params = {"name": name, "arguments": {"action": action, **arguments}}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    headers = {"authorization": f"Bearer {token}", "accept": "application/json"}
    return json.loads(api.client.post("/mcp", json=call, headers=headers).json()["result"]["content"][0]["text"])


def test_a_token_is_shown_once_and_revoking_it_ends_its_turns(api, world):
    made = world.cli("tokens", "create", "--role", "host", "--match", "telegram:*", "--name", "club bot", "--json").json
    turn, other = api.turn(CLUB, host=made["token"]), api.turn(CLUB)
    listed = world.cli("tokens", "list").out
    assert made["id"] in listed and "club bot" in listed and made["token"] not in listed
    assert world.places_holding(made["token"][-20:]) == world.places_holding("telegram") == []
    assert world.cli("tokens", "revoke", made["id"][:6]).code == 0
    assert api.begin(CLUB, host=made["token"]).status_code == api.tool(turn, "list").status_code == 401
    assert api.tool(other, "list").status_code == 200


def test_tokens_outlast_a_new_key_and_no_restore_brings_one_back(api, world, tmp_path):
    world.group("-1001").add("Stand-up is on Wednesdays")
    revoked, turn = api.token("host"), api.turn(CLUB)
    assert world.cli("backup", tmp_path / "backup").code == 0
    api.tokens.revoke(revoked)
    assert world.cli("restore", tmp_path / "backup", "--yes").code == world.cli("keys", "rotate", "--yes").code == 0
    assert api.begin(CLUB, host=revoked).status_code == 401
    assert api.tool(turn, "list").json()["count"] == 1


def test_a_made_up_token_creates_nothing(api, world):
    assert api.tool("bulkhead_turn_" + "0" * 48, "list").status_code == 401
    assert world.is_untouched()


@pytest.mark.parametrize(
    ("match", "admitted", "refused"),
    [
        ("*", [CLUB, PRIVATE, DISCORD], [{"platform": "cli"}]),
        ("profile", [{"platform": "cli"}], [CLUB]),
        ("telegram:*", [CLUB, PRIVATE], [DISCORD]),
        (
            "telegram:-1001",
            [CLUB, CLUB | {"thread_id": "5"}],
            [PRIVATE, CLUB | {"one_to_one": True}, CLUB | {"chat_id": "-1002", "parent_chat_id": "-1001"}],
        ),
        ("person:telegram:42", [PRIVATE], [CLUB, CLUB | {"one_to_one": True}, PRIVATE | {"author_id": "43"}]),
    ],
)
def test_a_host_speaks_only_within_its_selectors(api, match, admitted, refused):
    host = api.token("host", match)
    assert [api.begin(caller, host=host).status_code for caller in admitted] == [200] * len(admitted)
    for caller in refused:
        for path in ("turns", "messages", "messages/edit", "messages/delete", "conversations/end"):
            body = {"caller": caller} | ({"message_id": 1} if path.startswith("messages/") else {})
            answer = api.post(f"/v1/{path}", host, body | ({"words": "hi"} if "edit" in path else {}))
            assert (answer.status_code, answer.json()["error_code"]) == (403, "outside_token")


def test_neither_a_link_nor_a_setting_leads_a_host_to_a_private_store_that_it_lacks(api, world):
    api.tool(api.turn(DISCORD), "add", content="I keep bees")
    api.admin("people/link", people=["telegram:42", "discord:7"]).raise_for_status()
    assert api.tool(api.turn(PRIVATE), "list").json()["count"] == 1
    assert api.tool(api.turn(PRIVATE, host=api.token("host", "telegram:*")), "list").json()["count"] == 0
    hosts = api.host, api.token("host", "telegram:*")
    assert [len(api.begin(PRIVATE, "who keeps bees?", host).json()["facts"]) for host in hosts] == [1, 0]
    club_only = api.token("host", "telegram:-1001")
    turn = api.turn(CLUB, host=club_only)
    world.configure(scope="user", private_in_groups=True)
    assert api.begin(CLUB, host=club_only).json()["error_code"] == "outside_token"
    assert api.tool(turn, "list").json()["error_code"] == "outside_token"


@pytest.mark.parametrize("everywhere", [True, "yes", 1])
def test_a_groups_host_cannot_opt_a_member_out_of_other_chats(api, everywhere):
    turn = api.turn(CLUB, host=api.token("host", "telegram:-1001"))
    assert api.tool(turn, "opt_out", "my_memory", everywhere=everywhere).json()["error_code"] == "outside_token"
    assert api.tool(turn, "opt_out", "my_memory", everywhere=False).json()["opted_out"] == "this chat"
    assert api.tool(api.turn(CLUB), "opt_out", "my_memory", everywhere=everywhere).json()["opted_out"] == "everywhere"


@pytest.mark.parametrize(
    ("options", "caller"),
    [
        (["--match", "person:telegram:42"], PRIVATE),
        (["--match", "telegram:42"], PRIVATE),
        (["--match", "person:discord:7"], DISCORD),
        (["--match", "telegram:-1001", "--author", "42"], CLUB),
        (["--match", "profile"], {"platform": "cli"}),
        (["--caller", json.dumps(DISCORD)], DISCORD),
    ],
)
def test_a_client_has_the_memory_of_its_one_caller(api, world, options, caller):
    client = world.cli("tokens", "create", "--role", "client", *options, "--json").json["token"]
    assert over_mcp(api, client, "add", content="The bees are in the orchard")["status"] == "added"
    assert api.tool(api.turn(caller), "list").json()["count"] == len(world.stores()) == 1


def test_a_client_cannot_store_a_forgotten_text_but_the_operator_can(api, world):
    client, text = api.token("client", "person:telegram:42"), "The bees are in the orchard"
    over_mcp(api, client, "forget", fact_id=over_mcp(api, client, "add", content=text)["fact_ref"])
    assert over_mcp(api, client, "add", content=text)["status"] == "forgotten"
    assert world.cli("facts", "add", "--scope", "person:telegram:42", text).code == 0
    assert texts(world.dm("42").facts()) == [text]


@pytest.mark.parametrize(
    ("role", "given"),
    [
        ("client", {}),
        ("client", {"match": ["telegram:*"]}),
        ("client", {"match": ["space:handbook"]}),
        ("client", {"match": ["person:telegram:42"], "author": "43"}),
        ("host", {"match": ["telegram:@club"]}),
        ("host", {"match": ["room:club"]}),
        ("host", {"author": "42"}),
        ("host", {"name": "\x1b[2J"}),
        ("operator", {"match": ["telegram:*"]}),
        ("turn", {}),
    ],
)
def test_a_token_that_would_not_mean_what_it_says_is_not_made(api, role, given):
    with pytest.raises(BulkheadError):
        api.tokens.create(role, **given)
    assert api.tokens.list() == ()
