CLUB = {"platform": "telegram", "chat_id": -1001, "chat_type": "group", "author_id": 42}
FACT = "Stand-up is on Wednesdays"


def test_a_turn_stores_for_its_own_chat_and_its_token_ends_with_it(api):
    turn = api.turn(CLUB, FACT)
    assert api.tool(turn, "add", content=FACT).json()["status"] == "added"
    assert api.post("/v1/turns/end", turn).json() == {"ok": True}
    assert api.tool(turn, "list").status_code == 401
    assert FACT in api.begin(CLUB, "when is stand-up?").json()["block"]
    assert api.begin(CLUB | {"chat_id": -1002}, "when is stand-up?").json()["facts"] == []


def test_revoking_a_host_ends_its_turns(api):
    turn = api.turn(CLUB)
    api.tokens.revoke(api.host)
    assert api.begin(CLUB).status_code == api.tool(turn, "list").status_code == 401
