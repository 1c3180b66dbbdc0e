"""What is refused before a route runs, and how."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from hermes_bulkhead import BulkheadError, Session
from hermes_bulkhead.router.api.remote.service import Service
from hermes_bulkhead.router.server.gate import MOST_BYTES
from hermes_bulkhead.router.server.limits import Lanes

CLUB = {"platform": "telegram", "chat_id": "-1001", "chat_type": "group", "author_id": "42"}
ROLES = {  # of every route but the operator's
    "/v1/turns": {"host"},
    "/v1/messages": {"host"},
    "/v1/messages/edit": {"host"},
    "/v1/messages/delete": {"host"},
    "/v1/conversations/end": {"host"},
    "/v1/tools/{name}": {"turn"},
    "/v1/turns/end": {"turn"},
    "/mcp": {"turn", "client"},
    "/openapi.json": {"host", "operator"},
}


def refusal(answer):
    return answer.status_code, answer.json()["error_code"]


def test_every_route_checks_the_token_and_its_role_before_the_body(api):
    tokens = {"host": api.host, "operator": api.operator, "turn": api.turn(CLUB)}
    tokens["client"] = api.token("client", "person:telegram:42")
    paths = {*api.client.app.openapi()["paths"], *ROLES} - {"/healthz"}
    assert {"/v1/admin/nightly", "/metrics"} < paths
    for path in paths:
        assert refusal(api.client.post(path, content="[" * 100)) == (401, "bad_token")
        for role, token in tokens.items():
            expected = (413, "too_deep") if role in ROLES.get(path, {"operator"}) else (403, "wrong_role")
            assert refusal(api.post(path, token, content="[" * 100_000)) == expected, (path, role)
    assert api.client.get("/healthz").json() == {"ok": True}
    assert api.client.head("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("content", "status", "code", "named"),
    [
        (b"x" * (MOST_BYTES + 1), 413, "too_large", "bytes"),
        (iter([b"x" * MOST_BYTES, b"x"]), 413, "too_large", "bytes"),
        (b"[" * 40 + b"]" * 40, 413, "too_deep", "32"),
        (b"{caller: 1}", 400, "bad_json", "JSON"),
        (b"\xff\xfe\xfd", 400, "bad_json", "JSON"),
        (b"", 422, "bad_argument", "body"),
        (b'{"caller": {"platform": "telegram", "chatId": 1}}', 422, "bad_argument", "caller.chatId"),
        (b'{"caller": {"platform": "telegram", "chat_id": 1.5}}', 422, "bad_argument", "caller.chat_id"),
        (b'{"caller": {"platform": "telegram", "chat_id": true}}', 422, "bad_argument", "caller.chat_id"),
        (b'{"caller": {"platform": "a", "chat_id": 1}, "at": 1800000000000}', 422, "bad_argument", "seconds"),
        (b'{"caller": {"platform": "a", "chat_id": 1234567890123456800}}', 422, "bad_argument", "as a string"),
        (b'{"caller": {"platform": "telegram"}}', 403, "unknown_caller", "which chat"),
    ],
    ids=range(12),
)
def test_a_bad_body_is_refused_with_its_cause(api, content, status, code, named):
    answer = api.post("/v1/turns", api.host, content=content)
    assert refusal(answer) == (status, code)
    assert named in answer.json()["error"]


def test_brackets_and_half_an_emoji_in_the_words_are_only_text(api):
    text = "[" * 999 + " bees \ud83d"
    body = {"caller": CLUB | {"author_name": text[-3:], "chat_name": text}}
    body |= dict.fromkeys(("words", "quote", "context", "message"), text)
    assert api.post("/v1/turns", api.host, content=json.dumps(body)).status_code == 200


def test_a_wrong_path_or_method_gets_an_error_in_json(api):
    assert refusal(api.admin("nothing")) == (404, "no_route")
    headers = {"authorization": f"Bearer {api.host}"}
    assert refusal(api.client.get("/v1/turns", headers=headers)) == (405, "wrong_method")


def test_an_unexpected_error_is_neither_quoted_nor_logged(api, caplog):
    with patch.object(Session, "recall", side_effect=ValueError("Ann keeps bees")):
        answer = api.begin(CLUB)
    assert refusal(answer) == (500, "internal")
    assert "ValueError" in caplog.text and "bees" not in caplog.text + answer.text


def test_a_flood_from_one_token_leaves_the_others_alone(api_with):
    api = api_with(rate=1)
    flooding, other = api.turn(CLUB), api.turn(CLUB)
    refused = next(answer for _ in range(50) if (answer := api.tool(flooding, "list")).is_error)
    assert refusal(refused) == (429, "too_many") and refused.headers["retry-after"] == "1"
    assert api.tool(other, "list").status_code == 200


def test_a_token_check_that_waits_for_its_storage_holds_up_no_other_request(api):
    asked, free, authenticate, host = threading.Event(), threading.Event(), Service.authenticate, api.host

    def slowly(service, token):
        asked.set()
        assert free.wait(10)
        return authenticate(service, token)

    with patch.object(Service, "authenticate", slowly), ThreadPoolExecutor() as pool:
        waiting = pool.submit(api.begin, CLUB, host=host)
        assert asked.wait(60)
        assert api.client.get("/healthz").status_code == 200
        free.set()
        assert waiting.result().status_code == 200


def test_several_workers_hold_no_repeat_back(api_with, world):
    world.group("-1001").add("Stand-up is on Wednesdays")
    api = api_with(workers=2)
    assert all(api.begin(CLUB | {"session_id": "a"}, "when is stand-up?").json()["facts"] for _ in range(2))


def test_a_stuck_chat_takes_few_threads_and_its_queue_has_an_end():
    async def play():
        lanes, free, threads = Lanes(), threading.Event(), set()

        def stuck():
            threads.add(threading.get_ident())
            free.wait(60)

        waiting = [asyncio.create_task(lanes.run("stuck", stuck)) for _ in range(128)]
        await asyncio.sleep(0)
        try:
            with pytest.raises(BulkheadError, match="Too many"):
                await lanes.run("stuck", stuck)
            assert await lanes.run("other", lambda: "served") == "served"
            assert len(threads) <= 4
        finally:
            free.set()
        await asyncio.gather(*waiting)

    asyncio.run(play())


@pytest.mark.parametrize("path", ["/mcp", "/mcp/"])
def test_mcp_is_served_with_or_without_a_slash(api, path):
    def ask(token):
        headers = {"authorization": f"Bearer {token}", "accept": "application/json, text/event-stream"}
        return api.client.post(path, json={"jsonrpc": "2.0", "id": 1, "method": "tools/list"}, headers=headers)

    assert "fact_store" in ask(api.token("client", "profile")).text
    assert (ask(api.host).status_code, ask("unknown").status_code) == (403, 401)
