"""`bulkhead capture`, and the client for OpenAI-compatible servers."""

import json
import time

import pytest

from hermes_bulkhead import BulkheadError, InputError, OpenAIModel
from servers import ModelServer, Reply
from world import texts

QUIET = '{"wakeAgent": false}\n'


def echo(messages):
    said = json.loads(messages[-1]["content"])["messages"]
    return json.dumps({"proposals": [{"action": "add", "text": m["text"], "messages": [m["id"]]} for m in said]})


@pytest.fixture
def server(world):
    world.configure(capture="model")
    with ModelServer() as running:
        running.chat = echo
        yield running


def capture(world, server, *options):
    return world.cli("capture", "--url", server.url, "--model", "small", *options)


def test_quiet_scopes_are_captured_one_at_a_time_and_only_counts_are_printed(world, server):
    world.group("-1").observe("The kiln is electric")
    world.dm().observe("The canoe is green")
    world.now = time.time()
    world.group("-3").observe("The choir is full")
    result = capture(world, server)
    assert (result.code, result.out) == (0, "Capture: stores 2, messages 2, calls 2, added 2, pending 1.\n")
    assert sorted(("kiln" in text, "canoe" in text) for text in server.texts()) == [(False, True), (True, False)]
    assert texts(world.dm().facts()) == ["The canoe is green"]
    assert capture(world, server, "--idle", "0", "--scope", "telegram:-1", "--json").json["calls"] == 0
    assert capture(world, server, "--idle", "0", "--cron").out == QUIET
    assert texts(world.group("-3").facts()) == ["The choir is full"]


def test_rights_are_resolved_again_from_each_message_s_caller(world, server):
    for chat in ("-1", "-2"):
        world.group(chat).observe("The kiln is electric")
    world.session(world.dm(platform="discord", chat="55").caller).observe("The canoe is green")
    routes = [{"match": "telegram:-1", "scope": "none"}, {"match": ["telegram:-2", "discord:55"], "capture": "off"}]
    world.configure(capture="model", routes=routes)
    counts = capture(world, server, "--json").json
    assert (counts["skipped"], counts["pending"], server.requests) == (3, 0, [])


def test_the_operator_hears_once_of_what_is_set_aside_and_can_retry_it(world, server):
    world.group().observe("The kiln is electric")
    server.always = Reply(status=500)
    outputs = [capture(world, server, "--cron").out for _ in range(4)]
    assert [output == QUIET for output in outputs] == [True, True, False, True]
    assert "bulkhead capture --retry" in outputs[2] and len(server.requests) == 3
    assert capture(world, server).code == 1
    server.always = Reply()
    assert capture(world, server, "--retry").code == 0
    assert texts(world.group().facts()) == ["The kiln is electric"]


def test_doctor_shows_what_is_set_aside_until_its_remedy_is_run(world, server):
    def shown():
        return [each for each in world.cli("doctor", "--json").json["problems"] if each["code"] == "capture"]

    world.group().observe("The kiln is electric")
    server.chat = lambda messages: "no idea"
    for _ in range(3):
        assert shown() == []
        capture(world, server)
    [problem] = shown()
    assert "(telegram:-100)" in problem["message"] and "1 message" in problem["message"] and "kiln" not in str(problem)
    server.chat = echo
    assert capture(world, server, *problem["remedy"].split()[2:]).code == 0
    assert shown() == []


def test_a_model_that_keeps_failing_is_not_asked_for_every_scope(world, server):
    for chat in range(1, 6):
        world.group(f"-{chat}").observe("hello")
    server.chat = lambda messages: "no idea"
    result = capture(world, server, "--json")
    assert (result.code, result.json["pending"], len(server.requests)) == (1, 5, 3)


def test_a_damaged_store_is_an_alert_and_the_others_are_captured(world, server):
    for chat in ("-1", "-2"):
        world.group(chat).observe("The kiln is electric")
    world.damage(world.group("-1"))
    assert "damaged" in capture(world, server, "--cron").out
    assert len(world.group("-2").facts()) == 1


def test_without_a_model_the_operator_is_told_and_nothing_is_lost(world, queued):
    world.configure(capture="model")
    world.group().observe("The kiln is electric")
    assert "there is none" in world.cli("capture", "--cron").out
    assert queued(world.group()) == (1, 0)


def test_an_empty_home_stays_empty(world):
    assert world.cli("capture", "--cron").out == QUIET
    assert world.is_untouched()


def test_a_model_s_name_without_a_server_is_wrong_usage(world):
    assert world.cli("capture", "--model", "small").code == 2


def test_the_client_sends_only_the_key_that_it_was_told_to(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "unasked")
    monkeypatch.setenv("SMALL_KEY", "asked")
    server.chat = lambda messages: messages[0]["content"].upper()
    for options in ({}, {"key_env": "SMALL_KEY"}):
        assert OpenAIModel(server.url, "small", **options)([{"role": "user", "content": "hi"}]) == "HI"
    assert [request.headers.get("authorization") for request in server.requests] == [None, "Bearer asked"]


def test_the_client_gives_up_at_its_timeout_and_then_leaves_the_server_alone(server):
    server.always, model = Reply(delay=30), OpenAIModel(server.url, "small", timeout=0.2)
    with pytest.raises(BulkheadError, match="gave no answer"):
        model([])
    with pytest.raises(BulkheadError, match="paused"):
        model([])


@pytest.mark.parametrize(("url", "timeout"), [("localhost/v1", 1), ("http://127.0.0.1/v1", 0)])
def test_the_client_refuses_bad_arguments_when_it_is_made(url, timeout):
    with pytest.raises(InputError):
        OpenAIModel(url, "small", timeout=timeout)
