"""What hosted and local servers do that a plain mock does not: limits, Retry-After, and keys."""

from email.utils import formatdate

import pytest

from hermes_bulkhead.router.config.settings import Settings
from hermes_bulkhead.router.llm.client import Refused, Remote, RemoteError, Server
from hermes_bulkhead.router.recall import embeddings
from servers import ModelServer, Reply
from world import tool

LONG = "The regatta rules say " + "that each boat must carry a lamp and " * 20


@pytest.fixture
def server(world):
    with ModelServer() as running:
        running.settings = {"embeddings": True, "embedding_url": running.url, "embedding_catch_up_seconds": 60}
        world.configure(**running.settings)
        yield running


def refuse(server, status, when):
    server.choose = lambda request: Reply(b"{}", status) if when(request.body["input"]) else server.always


def vectors(chat, *facts):
    for text in facts:
        chat.add(text)
    chat.end_turn()
    stats = tool(chat, "stats")["search_by_meaning"]
    return stats["with_vector"], stats["waiting"], stats["never_sent"]


def lockers(count):
    return [f"Locker {number} is blue" for number in range(count)]


def test_a_server_that_takes_ten_texts_gets_smaller_batches(world, server):
    refuse(server, 400, lambda texts: len(texts) > 10)
    assert vectors(world.group(), *lockers(60)) == (60, 0, 0)
    assert sum(len(request.body["input"]) > 10 for request in server.requests) <= 2


def test_a_text_that_is_too_long_gets_the_vector_of_its_start_and_as_a_message_pauses_nothing(world, server):
    refuse(server, 500, lambda texts: max(map(len, texts)) > 300)
    assert vectors(world.group(), *lockers(3), LONG) == (4, 0, 0)
    assert world.group().search(LONG)
    assert vectors(world.group("-200"), "Mira rows") == (1, 0, 0)


@pytest.mark.parametrize("status", [400, 413, 422, 500])
def test_a_text_that_is_always_refused_is_given_up_until_the_model_changes(world, server, status):
    refuse(server, status, lambda texts: "Mira rows" in texts)
    assert vectors(world.group(), *lockers(3), "Mira rows", "Cem skis") == (4, 0, 1)
    server.requests.clear()
    assert vectors(world.group()) == (4, 0, 1) and server.requests == []
    assert vectors(world.group("-200"), "Cem skis") == (1, 0, 0)
    refuse(server, status, lambda texts: False)
    world.configure(**server.settings, embedding_model="another")
    assert vectors(world.group()) == (5, 0, 0)


@pytest.mark.parametrize("status", [400, 500])
def test_a_server_that_refuses_everything_is_paused_and_no_fact_is_given_up(world, server, status):
    refuse(server, status, lambda texts: True)
    assert vectors(world.group(), *lockers(5)) == vectors(world.group()) == (0, 5, 0)
    assert len(server.requests) == 2


def test_one_chats_oversized_request_pauses_neither_the_reranker_nor_the_model(server):
    remote, reranker, model = Remote(), Server(server.rerank_url, "ranker", 10), Server(server.url, "small", 10)
    for status, ask in (
        (500, lambda: remote.rerank(reranker, "boat", [LONG])),
        (400, lambda: remote.chat(model, [{"role": "user", "content": LONG}])),
    ):
        server.script.append(Reply(b"{}", status))
        with pytest.raises(Refused):
            ask()
        assert ask()


@pytest.mark.parametrize(
    ("header", "pause"),
    [("7", 7), ("1200", 1200), (formatdate(1300, usegmt=True), 300), ("9" * 400, 3600), ("0", 1), ("soon", 60)],
    ids=lambda value: str(value)[:12],
)
def test_a_server_is_left_alone_for_as_long_as_it_asks(server, header, pause):
    now, model = [1000.0], Server(server.url, "small", 10)
    remote = Remote(lambda: now[0])
    server.script.append(Reply(b"{}", 429, {"Retry-After": header}))
    for message in ("429", f"another {pause} s"):
        with pytest.raises(RemoteError, match=message):
            remote.embed(model, ["tea"])
    now[0] += pause
    assert len(remote.embed(model, ["tea"])) == 1


@pytest.mark.parametrize(
    ("settings", "sent"),
    [
        ({}, [None, None]),
        ({"embedding_key_env": "OPENAI_API_KEY"}, ["Bearer open", None]),
        ({"rerank_key_env": "RERANK_KEY"}, [None, "Bearer rank"]),
    ],
)
def test_a_key_goes_only_to_the_server_that_it_is_named_for(world, server, monkeypatch, settings, sent):
    monkeypatch.setenv("OPENAI_API_KEY", "open")
    monkeypatch.setenv("RERANK_KEY", "rank")
    world.configure(**server.settings, rerank=True, rerank_url=server.rerank_url, **settings)
    vectors(world.group(), *lockers(2))
    world.group().search("blue locker")

    seen = {(request.path, request.headers.get("authorization")) for request in server.requests}
    assert seen == set(zip(("/v1/embeddings", "/v1/rerank"), sent, strict=True))


def test_openais_own_address_has_its_key_by_default():
    def key(**settings):
        return embeddings.get_server(Settings(**settings), 1).key_env

    assert key() == key(embedding_url="https://api.openai.com/v1/") == "OPENAI_API_KEY"
    assert key(embedding_url="https://api.openai.com.example.org/v1") == ""


def test_doctor_says_when_the_default_key_is_kept_from_a_hosted_server(world, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "open")
    for named, warned in (({}, True), ({"embedding_key_env": "OPENAI_API_KEY"}, False)):
        world.configure(embeddings=True, embedding_url="https://models.example.org/v1", **named)
        assert ("no_server_key" in world.cli("doctor", "--json").out) is warned
