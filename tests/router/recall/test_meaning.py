import time
import zlib
from dataclasses import replace

import numpy as np
import pytest

from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.router.core.call import Call
from hermes_bulkhead.router.facts import edits
from hermes_bulkhead.router.facts.drafts import Draft
from hermes_bulkhead.router.recall import semantic
from hermes_bulkhead.scopes.scope import Scope
from hermes_bulkhead.store.indexes.vectors import VECTORS
from hermes_bulkhead.store.search import similarity
from servers import ModelServer, Reply, words
from world import texts, tool

TOPICS = [{"beagle", "dog", "puppy"}, {"kayak", "boat"}, {"birthday", "born"}, {"violin", "noisemaker"}]
DOG, ASK_DOG = "We adopted a beagle", "Which dog lives here?"
SECRET = "sk-proj-" + "a1B2c3D4" * 6
HANDBOOK = {"match": "telegram:-100", "read": ["handbook"]}


def by_topic(text):
    """Texts on one topic are close. As with real models, no two texts are far apart."""
    topics = [float(bool(topic & set(words(text)))) for topic in TOPICS]
    noise = np.random.default_rng(zlib.crc32(text.encode())).normal(0, 0.02 if any(topics) else 0.06, 280)
    return [1.5, *topics, *noise]


@pytest.fixture
def server():
    with ModelServer() as running:
        running.embed = by_topic
        yield running


@pytest.fixture
def configure(world, server):
    def write(**settings):
        urls = {"embedding_url": server.url, "rerank_url": server.rerank_url, "embedding_key_env": "NO_SUCH_KEY"}
        world.configure(**{"embeddings": True, **urls, **settings})

    write()
    return write


def filled(session, *facts, filler=0):
    call = session.call()
    with call.writing():
        for text in (*facts, *(f"Locker {number} is blue" for number in range(filler))):
            edits.add(call, Draft(text=text))
    session.end_turn()
    return session


def in_handbook(world, *facts):
    for text in facts:
        edits.add(Call.of_operator(world.site, Scope("space", name="handbook")), Draft(text=text))


def recalled(session, message):
    return texts(session.recall(message).facts)


def stored(session):
    with session.call().reading() as store:
        return store.records(VECTORS).count()


def status(session):
    return tool(session, "stats")["search_by_meaning"]


def test_nothing_is_sent_by_default(world, server):
    world.configure(embedding_url=server.url, rerank_url=server.rerank_url)
    chat = filled(world.group(), DOG, "The beagle is old")
    assert len(recalled(chat, "beagle?")) == 2
    assert server.requests == []


@pytest.mark.parametrize("filler", [0, 2, 12, 60])
def test_a_paraphrase_is_recalled_and_other_talk_is_not(world, server, configure, filler):
    chat = filled(world.group(), DOG, filler=filler)
    assert chat.recall(ASK_DOG).block.splitlines()[1:] == [f"- #1 [0.5] {DOG} (by meaning)"]
    assert [row["match"] for row in tool(chat, "search", query="puppy")["results"]] == ["meaning"]
    assert recalled(chat, "Convert twelve miles into kilometres") == []
    server.requests.clear()
    assert recalled(chat, "thanks, good night!") == []
    assert server.requests == []


def test_a_fact_by_meaning_must_be_about_whoever_is_named_and_pass_the_filters(world, configure):
    chat = filled(world.group(), "Lena was born in June", filler=30)
    assert recalled(chat, "When is Peter's birthday?") == []
    assert recalled(chat, "When is the birthday?") == ["Lena was born in June"]
    assert tool(chat, "search", query="birthday", category="tool")["results"] == []
    tool(chat, "update", fact_id=1, trust_delta=-0.4)
    assert recalled(chat, "When is the birthday?") == []


def test_the_floor_and_the_number_of_facts_by_meaning_are_settings(world, configure):
    chat = filled(world.group(), DOG, "A puppy arrives in May", filler=8)
    for settings, count in [
        ({}, 1),
        ({"embedding_prefetch_facts": 0}, 0),
        ({"embedding_prefetch_facts": 3}, 2),
        ({"embedding_prefetch_facts": 3, "embedding_min_score": 0.999}, 0),
        ({"embedding_prefetch_facts": 3, "embedding_min_score": 0.1}, 3),
    ]:
        configure(**settings)
        assert len(recalled(chat, ASK_DOG)) == count


def test_meaning_reorders_what_the_words_found_by_its_weight(world, configure):
    chat = filled(world.group(), "Mira bought a violin last week", "Mira bought a kayak", "Mira bought a lamp")
    best = tool(chat, "search", query="noisemaker Mira bought", explain=True)["results"][0]
    assert best["content"] == "Mira bought a violin last week"
    assert best["why"]["meaning"] > 0
    configure(embedding_weight=0)
    assert texts(chat.search("noisemaker Mira bought"))[0] != "Mira bought a violin last week"


def test_vectors_are_made_once_after_the_turn_in_batches(world, server, configure, monkeypatch):
    monkeypatch.setenv("MY_KEY", "letmein")
    configure(embedding_key_env="MY_KEY", embedding_dimensions=16, embedding_model="small", embedding_timeout=6)
    chat = world.group()
    chat.add(DOG)
    chat.recall(ASK_DOG)
    assert server.requests == []
    filled(chat, filler=79).end_turn()
    sizes = [len(request.body["input"]) for request in server.requests]
    assert (sum(sizes), max(sizes)) == (80, 32)
    assert {(r.body["model"], r.body["dimensions"], r.headers["authorization"]) for r in server.requests} == {
        ("small", 16, "Bearer letmein")
    }
    assert status(chat) == {"status": "on", "with_vector": 80, "waiting": 0, "never_sent": 0}


def test_a_slow_server_gets_small_batches_within_the_catch_up_time(world, server, configure):
    configure(embedding_catch_up_seconds=2, embedding_timeout=0.5)
    server.always = Reply(delay=0.4)
    chat = filled(world.group(), filler=60)
    assert max(len(request.body["input"]) for request in server.requests) == 4
    assert 4 <= status(chat)["with_vector"] < 20


@pytest.mark.parametrize("other", [{"embedding_model": "b"}, {"embedding_space": "b"}, {"embedding_dimensions": 32}])
def test_a_vector_serves_only_its_own_space(world, configure, other):
    chat = filled(world.group(), DOG, filler=3)
    configure(**other)
    assert recalled(chat, ASK_DOG) == []
    chat.end_turn()
    assert (recalled(chat, ASK_DOG), stored(chat)) == ([DOG], 4)


def test_a_vector_serves_only_its_own_text_also_in_another_routers_cache(world, configure):
    chat = filled(world.group(), "Mira rows", DOG, filler=3)
    elsewhere = world.restart().session(chat.caller)
    assert recalled(elsewhere, ASK_DOG) == [DOG]
    chat.change(2, "We bought a kayak")
    assert recalled(elsewhere, ASK_DOG) == []
    chat.end_turn()
    assert recalled(elsewhere, "Which boat is ours?") == ["We bought a kayak"]
    tool(chat, "end", fact_id=2)
    assert recalled(elsewhere, "Which boat is ours?") == []
    chat.forget(2)
    assert (stored(chat), status(elsewhere)["with_vector"]) == (4, 4)


def test_no_vector_is_stored_for_a_fact_forgotten_or_changed_during_the_request(world, server, configure):
    other = world.group()
    during = {DOG: lambda: other.forget(1), "Mira rows": lambda: other.change(2, "Mira fences")}
    server.embed = lambda text: (during.pop(text, int)(), by_topic(text))[1]
    chat = filled(world.group(), DOG, "Mira rows", "Noor sings")
    assert (during, stored(chat), status(chat)["waiting"]) == ({}, 1, 1)


def test_a_fact_forgotten_during_a_request_is_neither_sent_on_nor_returned(world, server, configure):
    configure(rerank=True)
    chat = filled(world.group(), DOG, "The beagle is old", "The beagle snores")
    server.embed = lambda text: (world.group().forget(1), by_topic(text))[1]
    assert set(texts(chat.search("beagle"))) == {"The beagle is old", "The beagle snores"}
    assert len(server.requests[-1].body["documents"]) == 2


@pytest.mark.parametrize("off", [{"embeddings": False}, {"routes": [{"match": "telegram:-100", "embeddings": False}]}])
def test_switching_off_deletes_the_vectors_and_sends_nothing(world, server, configure, off):
    chat = filled(world.group(), DOG, filler=3)
    configure(**off)
    server.requests.clear()
    assert recalled(chat, ASK_DOG) == []
    filled(chat, "Mira rows")
    assert (stored(chat), server.requests, len(chat.facts())) == (0, [], 5)


def test_the_night_deletes_the_vectors_of_an_idle_store_once_they_are_switched_off(world, configure):
    chat = filled(world.group(), DOG)
    run_nightly(world.site)
    assert stored(chat) == 1
    configure(embeddings=False)
    run_nightly(world.site)
    assert (stored(chat), len(chat.facts())) == (0, 1)


def test_switching_off_during_a_request_stores_nothing(world, server, configure):
    server.embed = lambda text: (configure(embeddings=False), by_topic(text))[1]
    assert (stored(filled(world.group(), filler=20)), len(server.requests)) == (0, 1)


def test_a_forbidding_chat_is_not_sent_by_another_that_shares_its_store(world, server, configure):
    configure(scope="profile", rerank=True, routes=[{"match": "telegram:-100", "embeddings": False, "rerank": False}])
    filled(world.group(), DOG).search("beagle")
    other = filled(world.group("-200"), "The beagle is old", "The beagle snores")
    assert len(other.search("beagle")) == 3
    assert [request.path for request in server.requests][-1] == "/v1/rerank"
    assert DOG not in "".join(server.texts())
    configure(scope="profile")
    other.end_turn()
    assert server.requests[-1].body["input"] == [DOG]


def test_a_space_gets_vectors_and_no_request_mixes_scopes(world, server, configure):
    configure(rerank=True, routes=[HANDBOOK])
    in_handbook(world, "Visitors may bring a beagle", "Visitors park outside")
    chat = filled(world.group(), "Guests park in the yard", "Staff park upstairs")
    assert "handbook#1" in chat.recall(ASK_DOG).block
    assert len(chat.search("where to park")) == 3
    assert server.requests[-1].path == "/v1/rerank"
    assert [text for text in server.texts() if "Visitors" in text and ("Guests" in text or "where" in text)] == []


def test_secrets_are_never_sent(world, server, configure):
    configure(rerank=True)
    chat = world.group()
    leaked = chat.add("The beagle has a chip")
    with chat.call().writing() as store:  # as an import of older data may hold
        fact = store.get(leaked.id)
        store.put(replace(fact, versions=(replace(fact.latest, text=f"The beagle key is {SECRET}"),)))
    filled(chat, DOG, "The beagle snores")
    assert len(chat.search("beagle")) == len(chat.search(f"beagle {SECRET}")) == 3
    assert (status(chat)["never_sent"], status(chat)["waiting"], len(server.requests)) == (1, 0, 3)
    assert SECRET not in "".join(server.texts())


@pytest.mark.parametrize("fault", [Reply(status=500), Reply(body=b"<html>"), Reply(hang_up=True)])
def test_a_failing_server_leaves_the_words_and_is_paused(world, server, configure, fault):
    configure(rerank=True)
    chat = filled(world.group(), DOG, "The beagle snores")
    server.always = fault
    server.requests.clear()
    assert len(recalled(chat, "beagle?")) == len(recalled(chat, "beagle?")) == 2
    filled(chat, "Mira rows")
    assert len(server.requests) == 2
    server.always = Reply()
    world.wait(seconds=61)
    chat.end_turn()
    assert status(chat)["waiting"] == 0


def test_both_servers_share_one_deadline(world, server, configure, monkeypatch):
    configure(rerank=True, embedding_timeout=6, rerank_timeout=10)
    chat = filled(world.group(), DOG, "The beagle snores")
    assert semantic._DEADLINE < 8
    monkeypatch.setattr(semantic, "_DEADLINE", 0.3)
    server.always, start = Reply(delay=30), time.monotonic()
    assert len(recalled(chat, "beagle?")) == 2
    assert time.monotonic() - start < 5


def test_vectors_of_another_size_are_ignored(world, server, configure):
    chat = filled(world.group(), DOG, "The beagle snores", filler=3)
    server.embed = lambda text: by_topic(text)[:20]
    assert (len(recalled(chat, "beagle?")), recalled(chat, ASK_DOG)) == (2, [])
    filled(chat, "We bought a kayak", "Mira rows", "Noor sings")
    assert recalled(chat, "Which boat is ours?") == ["We bought a kayak"]


@pytest.mark.parametrize("cache_mb", [0, 0.03])
def test_vectors_share_the_cache_limit(world, configure, cache_mb):
    configure(cache_mb=cache_mb)
    for number in range(4):
        assert recalled(filled(world.group(f"-{number + 1}"), DOG, filler=25), ASK_DOG) == [DOG]
        assert world.router.cache.nbytes <= cache_mb * 2**20


def test_the_reranker_orders_and_its_window_trims_only_automatic_recall(world, server, configure):
    logits = {"The beagle snores": 4.0, "The beagle digs": -2.0, "The beagle barks": -3.0, "The beagle swims": -1.0}
    order = sorted(logits, key=logits.get, reverse=True)
    server.score = lambda query, document: logits[document]
    configure(embeddings=False, rerank=True)
    chat = filled(world.group(), *logits)
    assert (texts(chat.search("beagle")), recalled(chat, "beagle?")) == (order, order[:2])
    assert "authorization" not in server.requests[0].headers
    configure(embeddings=False, rerank=True, rerank_window=0)
    assert recalled(chat, "beagle?") == order
    configure(embeddings=False, rerank=True, rerank_top_k=2)
    assert (len(chat.search("beagle")), len(server.requests[-1].body["documents"])) == (4, 2)


def test_a_fact_that_stands_out_in_a_narrow_spread_must_still_be_close():
    for baseline in (0.0, 0.7):
        faint, clear = (np.array([baseline] * 99 + [baseline + (1 - baseline) * share]) for share in (0.1, 0.5))
        assert not similarity.standing_out(faint, None, unasked=True).any()
        assert np.flatnonzero(similarity.standing_out(clear, None, unasked=True)).tolist() == [99]


def test_scale_and_weight_of_the_rerankers_scores():
    def places(judged, **options):
        options = {"logits": False, "weight": 0, "window": 0.05} | options
        return [place for place, _ in similarity.rerank([0.8, 0.4, 0.2], judged, **options)]

    assert places([0.8, 0.85, 0.9]) == [2, 1]
    assert places([0.8, 0.85, 0.9], logits=True) == [2, 1, 0]
    assert places([800, 900, -900], logits=True) == [1, 0]
    assert places([0.1, 0.2, 0.9], weight=0.2) == [0, 1, 2]
    assert places([0.1, 0.2, 0.9], weight=0.9) == [2, 1, 0]
