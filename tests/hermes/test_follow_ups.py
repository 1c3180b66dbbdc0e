"""The provider gives recall the reply's quote, or the chat's previous message."""

import gc

import pytest

from hermes_bulkhead.router.hermes import follow_ups
from host import REAL_HOST, fresh_id, group

TRAINING, SESSION = "The choir trains in the old library", "The beginners session costs five pounds"
GROUP = {"chat_id": "-100", "chat_type": "group", "user_id": "7"}


@pytest.fixture
def ann(site):
    site.configure(prefetch_repeat_turns=0)
    provider = site.provider("s1", **GROUP)
    for text in (TRAINING, SESSION):
        site.facts(provider, action="add", content=text)
    return provider


@REAL_HOST
def test_a_follow_up_is_answered_in_the_real_gateway(hermes):
    club = group()
    hermes.say(club, "hello", *(("fact_store", {"action": "add", "content": text}) for text in (TRAINING, SESSION)))
    hermes.say(club, "when do we train?")
    other = club.by(fresh_id())
    assert TRAINING in hermes.say(other, "and where?").recalled
    reply = hermes.say(
        other, "how much is this?", reply_to_text="come to the beginners session!", reply_to_message_id="1"
    )
    assert SESSION in reply.recalled
    assert TRAINING not in reply.recalled


def test_the_topic_outlasts_follow_ups_and_small_talk_but_not_a_new_subject(ann):
    for message in ("when do we train?", "what time?", "thanks!"):
        ann.prefetch(message)
    assert TRAINING in ann.prefetch("and where?")
    ann.prefetch("who won the cup final?")
    assert ann.prefetch("and where?") == ""


def test_a_quote_comes_before_the_previous_message_and_becomes_the_topic(ann):
    ann.prefetch("when do we train?")
    note = "[Triggering message id: `1` — use it via the discord tools.]\n\n"
    recalled = ann.prefetch(f'{note}[Replying to: "come to the beginners session!"]\n\n[Ann] when is this?')
    assert SESSION in recalled and TRAINING not in recalled
    assert SESSION in ann.prefetch("how much?")


@pytest.mark.parametrize("elsewhere", [{"chat_id": "-200"}, {"thread_id": "5"}, {"chat_id": "7", "chat_type": "dm"}])
def test_another_chats_message_is_no_context(site, ann, elsewhere):
    other = site.provider("s2", **GROUP | elsewhere)
    other.prefetch("when do we train?")
    assert ann.prefetch("and where?") == ""


def test_an_old_message_is_no_context(ann, monkeypatch):
    ann.prefetch("when do we train?")
    monkeypatch.setattr(follow_ups, "_KEPT_SECONDS", 0)
    assert ann.prefetch("and where?") == ""


def test_a_message_is_not_kept_after_its_conversation(ann):
    ann.prefetch("when do we train, Ottilie?")
    ann.on_session_end([])
    gc.collect()
    assert "Ottilie" not in repr([*follow_ups._recent.values()])
