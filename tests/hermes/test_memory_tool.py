from functools import partial

import pytest

from hermes_bulkhead import Router
from hermes_bulkhead.router.admin import moves
from hermes_bulkhead.scopes.scope import Scope


@pytest.fixture
def chat(site):
    provider = site.provider("s", chat_id="-100", chat_type="group", user_id="7")
    site.memory = partial(site.tool, "s", "memory")
    for text in ("Lunch is at noon", "Lunch is in the yard"):
        site.memory(action="add", content=text)
    return provider


def test_replace_is_a_change_and_remove_is_a_forget(site, chat):
    site.memory(action="replace", old_text="noon", content="Lunch is at one")
    history = site.facts(chat, action="history", fact_id=1)
    assert "Lunch is at noon" in str(history) and "Lunch is at one" in str(history)

    assert "transcripts" in str(site.memory(action="remove", old_text="at one")["not_reached"])
    assert site.texts(chat) == ["Lunch is in the yard"]
    assert site.memory(action="add", content="Lunch is at noon")["error_code"] == "forgotten"


def test_patch_changes_one_span_and_keeps_the_rest(site, chat):
    assert site.memory(action="patch", old_text=" at noon", content="", new_text=" served at one")["success"]
    assert site.memory(operations=[{"action": "patch", "old_text": "THE YARD", "new_text": "the hall"}])["success"]
    assert site.texts(chat) == ["Lunch is in the hall", "Lunch is served at one"]


@pytest.mark.parametrize(
    "last",
    [
        {"action": "remove", "old_text": "Lunch is"},
        {"action": "remove", "old_text": "dinner"},
        {"action": "remove", "old_text": " "},
        {"action": "add", "content": "x" * 5000},
        {"action": "add", "content": ["a list"]},
        {"action": ["add"]},
        {"action": "patch", "old_text": "oo", "content": ["a list"]},
        {"action": "patch", "old_text": "o", "content": "a"},
        {"action": "add", "content": "Tea is at four", "everywhere": True},
        "add",
    ],
)
def test_a_batch_with_one_bad_operation_changes_nothing(site, chat, last):
    good = [{"action": "remove", "old_text": "yard"}, {"action": "add", "content": "Lunch is free"}]

    reply = site.memory(operations=[*good, last])

    assert reply["success"] is False and reply["error_code"] != "internal"
    assert site.texts(chat) == ["Lunch is at noon", "Lunch is in the yard"]
    assert site.memory(operations=good)["success"]
    assert site.texts(chat) == ["Lunch is at noon", "Lunch is free"]


def test_old_text_matches_no_fact_of_another_store(site, chat):
    site.configure(scope="thread")
    site.provider("t", chat_id="-100", chat_type="group", user_id="7", thread_id="5")

    assert site.tool("t", "memory", action="remove", old_text="noon")["error_code"] == "not_found"
    assert "Lunch is at noon" in site.texts(chat)


def test_a_session_without_a_binding_is_refused_and_a_profile_caller_is_exempt(site, chat):
    assert site.tool("other", "memory", action="add", content="Tea is at four")["error_code"] == "unbound"
    site.configure(scope="profile")
    assert site.memory(action="add", content="Tea is at four") == {"real": True}


def test_a_guard_that_breaks_refuses_and_logs_no_text(site, chat, monkeypatch, caplog):
    def broken(*args, **kwargs):
        raise RuntimeError("Tea is at four")

    monkeypatch.setattr("hermes_bulkhead.router.facts.edits.add", broken)
    reply = site.memory(action="add", content="Tea is at four")

    assert reply["error_code"] == "internal" and "Tea" not in str(reply) + caplog.text


def test_a_chats_write_is_not_mirrored_when_its_guard_is_off(site, chat):
    site.configure(mirror_memory_writes=True, guards={"memory": False})
    chat.on_memory_write("add", "memory", "Tea is at four")

    assert "Tea is at four" not in site.texts(chat)


def test_a_background_review_saves_nothing_of_someone_who_opted_out(site, chat, monkeypatch):
    chat.handle_tool_call("my_memory", {"action": "opt_out"})
    assert site.memory(action="add", content="Tea is at four").get("error_code") == "opted_out"
    monkeypatch.setattr("tools.skill_provenance.is_background_review", lambda: True)
    assert site.memory(action="add", content="Ana seems to like jazz").get("error_code") == "opted_out"


def test_a_remove_reaches_the_other_end_of_an_interrupted_move(site, chat, monkeypatch):
    old, new = (Scope("chat", "telegram", chat=name) for name in ("-100", "-200"))
    follow_move = moves.follow_move
    monkeypatch.setattr(moves, "follow_move", None)
    with pytest.raises(TypeError):
        moves.move(Router.open(site.home).site(), old, new)

    site.memory(action="remove", old_text="noon")

    if (world := site.world()).database:  # there the copy was rolled back, and the night makes it
        monkeypatch.setattr(moves, "follow_move", follow_move)
        assert world.cli("nightly").code == 0
    assert site.texts(site.provider("t", chat_id="-200", chat_type="group")) == ["Lunch is in the yard"]
