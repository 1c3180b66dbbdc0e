def test_a_turn_over_http_names_its_chat(api):
    turn = api.turn(
        {"platform": "telegram", "chat_id": "-1", "chat_type": "group", "author_id": "1", "chat_name": "Choir"}
    )
    api.tool(turn, "add", content="Rehearsals are on Mondays").raise_for_status()
    assert api.router.admin().scopes.show("telegram:-1").name == "Choir"
