import io
import threading

import pytest
import tiny_model

from hermes_bulkhead.router.facts import edits
from hermes_bulkhead.router.facts.drafts import Draft
from hermes_bulkhead.router.llm import local
from hermes_bulkhead.router.llm.background import worker
from hermes_bulkhead.router.llm.encoder import Encoder
from servers import ModelServer
from world import texts, tool

DOG, ASK_DOG = "We adopted a beagle", "Which puppy is here"


@pytest.fixture
def configure(world, tmp_path):
    def write(**settings):
        world.configure(**{"embeddings": "local", "embedding_folder": str(tmp_path / "model"), **settings})

    tiny_model.build(tmp_path / "model")
    write()
    yield write
    assert worker().wait(60)


def add(session, *facts, filler=0):
    call = session.call()
    with call.writing():
        for text in (*facts, *(f"Locker {number} is blue" for number in range(filler))):
            edits.add(call, Draft(text=text))
    return session


def filled(session, *facts, filler=0):
    add(session, *facts, filler=filler).end_turn()
    assert worker().wait(60)
    return session


def recalled(session, message):
    return texts(session.recall(message).facts)


def status(session):
    return tool(session, "stats")["search_by_meaning"]


@pytest.mark.parametrize("filler", [0, 2, 70])
def test_a_paraphrase_is_recalled_in_its_own_chat_and_no_server_is_asked(world, configure, filler):
    with ModelServer() as server:
        configure(embedding_url=server.url)
        chat, other = filled(world.group(), DOG, filler=filler), filled(world.group("-200"), "The kayak is red")
        assert chat.recall(ASK_DOG).block.splitlines()[1:] == [f"- #1 [0.5] {DOG} (by meaning)"]
        assert [row["match"] for row in tool(chat, "search", query="perro")["results"]] == ["meaning"]
        assert recalled(chat, "convert twelve miles into kilometres") == recalled(other, ASK_DOG) == []
        assert server.requests == []


def test_a_turn_waits_neither_for_the_model_nor_for_old_facts_vectors(world, configure, monkeypatch):
    chat, entered, go_on, embed = (
        add(world.group(), DOG, filler=40),
        threading.Event(),
        threading.Event(),
        Encoder.embed,
    )

    def held_up(encoder, batch):
        if len(batch) > 1:
            entered.set()
            assert go_on.wait(60)
        return embed(encoder, batch)

    monkeypatch.setattr(Encoder, "embed", held_up)
    worker().pause()
    try:
        assert (recalled(chat, "beagle?"), recalled(chat, ASK_DOG)) == ([DOG], [])
        chat.end_turn()
        assert status(chat) == {"status": "loading", "waiting": 41}
    finally:
        worker().resume()
    assert entered.wait(60)
    chat.forget(chat.search("Locker 39")[0])  # a fact of the batch, and it needs the store to itself
    chat.add("The kayak is red")
    chat.end_turn()
    go_on.set()
    assert worker().wait(60)
    assert status(chat) == {"status": "on", "with_vector": 41, "waiting": 0, "never_sent": 0}
    assert recalled(chat, ASK_DOG) == [DOG]


def test_a_new_fact_is_found_by_its_words_at_once_and_by_meaning_after_its_turn(world, configure):
    chat = add(filled(world.group(), filler=5), DOG)
    assert (recalled(chat, "who adopted a beagle?"), recalled(chat, ASK_DOG)) == ([DOG], [])
    chat.end_turn()
    assert recalled(world.group(author="2"), ASK_DOG) == [DOG]


def test_vectors_of_another_model_are_not_used(world, configure, tmp_path):
    chat = filled(world.group(), DOG, filler=6)
    tiny_model.build(tmp_path / "model", seed=1)
    local.load(tmp_path / "model")
    assert (status(chat)["with_vector"], recalled(chat, ASK_DOG)) == (0, [])
    assert recalled(filled(chat), ASK_DOG) == [DOG]


def test_filters_settings_and_routes_apply(world, configure):
    chat = filled(world.group(), DOG, filler=6)
    assert tool(chat, "search", query="puppy", category="tool")["results"] == []
    for settings in (
        {"embedding_prefetch_facts": 0},
        {"embedding_min_score": 0.99},
        {"min_trust_threshold": 0.6},
        {"routes": [{"match": "telegram:-100", "embeddings": False}]},
    ):
        configure(**settings)
        assert (recalled(chat, ASK_DOG), settings) == ([], settings)
    configure()
    assert recalled(chat, ASK_DOG) == [DOG]
    chat.forget(chat.search("beagle")[0])
    assert recalled(chat, ASK_DOG) == []


def test_setup_offers_the_model_last_and_can_switch_it_off(world, configure, tmp_path, monkeypatch):
    (world.home / "config.yaml").write_text(f"memory:\n  bulkhead:\n    embedding_folder: {tmp_path / 'model'}\n")
    monkeypatch.setattr("sys.stdin", terminal := io.StringIO("\n\ny\ny\n"))
    terminal.isatty = lambda: True
    assert (world.cli("setup").code, world.site.settings.embeddings) == (0, "local")
    assert (world.cli("setup", "--yes", "--embeddings", "off").code, world.site.settings.embeddings) == (0, False)


@pytest.mark.xdist_group("real model")
def test_the_real_model_crosses_languages_and_tells_names_apart(world):
    try:
        local.load(None)
    except local.Unavailable as error:
        pytest.skip(error.cause)
    world.configure(embeddings="local")
    fee, birthday = "Membership costs 40 euros a year", "Lena's birthday is on 14 June"
    chat = filled(world.group(), fee, birthday, "We adopted a beagle named Biscuit", "Omar works night shifts")
    for message in ("what's the annual fee?", "Сколько стоит членство?", "会员费是多少？"):
        assert recalled(chat, message) == [fee]
    assert recalled(chat, "ugh what a day, the train was late again. anyway when was Lena born?") == [birthday]
    assert len(recalled(chat, "Biscuit?")) == 1
    for message in ("when is Peter's birthday?", "what's the capital of Australia?", "Какая завтра погода?"):
        assert recalled(chat, message) == []


def test_why_waits_for_the_model_or_says_that_it_is_missing(world, configure, tmp_path):
    filled(world.group(), DOG, filler=8)
    local._loaded.clear()  # as in a command's own process
    why = world.router.admin().facts.why
    [found] = why("telegram:-100", ASK_DOG).candidates
    assert (found.fact.text, found.recalled, list(found.signals)) == (DOG, True, ["meaning"])
    configure(embedding_folder=str(tmp_path / "nowhere"))
    assert "Only words were searched" in why("telegram:-100", ASK_DOG).notes[0]


def test_the_askers_own_fact_keeps_out_other_peoples(world, configure):
    filled(world.group(author="1"), "My birthday is in June")
    bob = world.group(author="2")
    assert recalled(bob, "When is my birthday") == ["My birthday is in June"]
    assert recalled(filled(bob, "My birthday is midweek"), "When is my birthday") == ["My birthday is midweek"]
