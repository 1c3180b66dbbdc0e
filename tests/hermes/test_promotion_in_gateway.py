"""A casual, model-written chat in the real gateway: what is published, who is asked, and what the chat is told."""

import pytest
from replaying import DAY, Replay

from host import REAL_HOST, group

pytestmark = REAL_HOST

HALL = "The choir rehearses on Tuesdays at 7 PM"
ROBES = "Robes are stored in the vestry"
LIBRARIAN = "Noor is the choir librarian"
PHONE = "Ivo's phone number is 07700 900456"


def row(day, author, text, **more):
    return {"at": f"2026-03-0{day}T18:00:00", "author_id": str(ord(author[0])), "author": author, "text": text, **more}


def saves(key, content):
    return {"fact": key, "call": {"tool": "fact_store", "action": "add", "content": content, "origin": "said"}}


def agrees(key):
    return {"call": {"tool": "fact_feedback", "action": "confirmed", "fact": key}}


@pytest.fixture
def replay(hermes):
    replay = Replay(hermes)
    yield replay
    replay.close()


def test_agreed_facts_are_published_and_personal_ones_wait(replay):
    nights = replay.play(
        [
            row(2, "Maya", "rehersal is tues 7pm ppl", **saves("hall", HALL)),
            row(2, "Maya", "robes live in the vestry btw", **saves("robes", ROBES)),
            row(2, "Noor", "im the librarian lol", **saves("librarian", LIBRARIAN)),
            row(2, "Ivo", "ring me on 07700 900456", **saves("phone", PHONE)),
            row(4, "Ivo", "+1", reply_to="rehersal is tues 7pm ppl", **agrees("hall")),
            row(4, "Maya", "ask noor, shes our librarian", **agrees("librarian")),
            row(4, "Maya", "got ivo on 07700 900456", **agrees("phone")),
        ]
    )
    assert nights == [[], [HALL]]

    replay.go_to(replay.now + DAY)
    told = replay.say("77", "morning").recalled
    assert "published for every chat" in told and HALL in told
    assert replay.answer_consent(["librarian"]) == [HALL, LIBRARIAN]

    replay.say("77", "hm can we keep the librarian thing in this group")
    assert replay.night() == [HALL]
    system = replay.host.say(group(), "hi").system
    assert HALL in system and "Noor" not in system and "fact_feedback confirmed" in system
