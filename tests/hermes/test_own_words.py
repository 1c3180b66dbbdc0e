from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_bulkhead.router.host.own_words import own_words, query_of, quote_of
from hermes_bulkhead.scopes.caller import Caller

ANA = Caller(platform="slack", chat_id="C1", author_id="U1", author_name="Ana", shared_transcript=True)
NOBODY = replace(ANA, author_id=None, author_name=None)
BACKFILL = "[Recent channel messages]\n[Bob] {}\n\n[New message]\n"
REPLY = '[Replying to: "{}"]\n\n'
TRIGGER = "[Triggering message id: `1` — use as `message_id` for reply/react/pin via the discord tools.]\n\n"
THREAD = "[Thread context — prior messages in this thread:]\nBob: {}\n[End of thread context]\n\n"
IMAGE = "[The user sent an image~ Here's what I can see:\n{}]\n[If you need a closer look, use it ~]\n\n"


@pytest.mark.parametrize(
    "turn",
    [
        "I row on Sundays",
        "[Ana] I row on Sundays",
        "[Ana | Slack user <@U1>] I row on Sundays",
        REPLY.format("I am vegan") + BACKFILL.format("I ski") + "[Ana] I row on Sundays",
        "[Ana] " + THREAD.format("I ski") + "I row on Sundays",
        IMAGE.format("a sign that says: I ski") + "[Ana] I row on Sundays",
        "> I am vegan\nI row on Sundays",
        "I row on Sundays\n>>> I am vegan\nand I ski",
        "I row on Sundays\n\n--- Attached Context ---\n\n[file] I ski",
        "I row on Sundays\n\nUser correction during the turn: I ski",
    ],
)
def test_decorations_come_off(turn):
    assert own_words(turn, ANA) == "I row on Sundays"


@pytest.mark.parametrize("wrappers", [TRIGGER + REPLY, REPLY + TRIGGER], ids=["0.22", "0.19"])
def test_a_reply_on_discord_has_its_words_and_its_quote(wrappers):
    turn = wrappers.format("We row on Sundays") + "[Ana] yep"
    assert (own_words(turn, ANA), quote_of(turn)) == ("yep", "We row on Sundays")


@pytest.mark.parametrize(
    "turn",
    [
        "",
        None,
        [{"type": "text", "text": "I ski"}],
        "[Bob] I ski",
        "[Ana] hello\n[Bob] I ski",
        "[Content of notes.txt]:\nI ski\n\nread this",
        '[IMPORTANT: The user has invoked the "plan" skill]\n\nI ski',
        "[Ana] [Session was just handed off from CLI]",
        REPLY.format('x"]\n\nI ski\n\n--- Attached Context ---') + "really?",
        "> I ski",
        "You've reached the maximum number of tool-calling iterations allowed.",
    ],
)
def test_an_unsure_turn_has_no_words(turn):
    assert own_words(turn, ANA) is None


@pytest.mark.parametrize("change", [{"context": "cron"}, {"author_is_bot": True}, {"platform": "webhook"}])
def test_programs_have_no_words(change):
    assert own_words("I ski", replace(ANA, **change)) is None


def test_without_an_author_any_name_comes_off_but_no_note_of_the_host():
    assert own_words("[Bob|77]\nI ski", NOBODY) == own_words("[Bob] I ski", NOBODY) == "I ski"
    assert own_words("[kanban] Task 4 completed.", NOBODY) is None
    assert own_words("[System note: resumed] I ski", NOBODY) is None


PIECES = [
    '"]\n\n',
    "\n\n[New message]\n",
    "\n[End of thread context]\n\n",
    " ~]\n\n",
    "[Ana] ",
    "\n",
    "foreign",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from([REPLY, BACKFILL, THREAD, IMAGE]),
    st.lists(st.sampled_from([*PIECES, "\n\n--- Attached Context ---", '[Replying to: "']), max_size=6),
)
def test_quoted_text_never_passes_for_the_authors(wrapper, pieces):
    assert own_words(wrapper.format("".join(pieces)) + "mine", ANA) in {"mine", None}


@pytest.mark.parametrize(
    "turn", ["[Somebody] hello", REPLY.format('a"]\n\nb') + BACKFILL.format("I ski") + "[Ana|7]\nhello", "hello"]
)
def test_wrappers_are_no_part_of_the_query_even_where_the_author_is_unsure(turn):
    assert query_of(turn) == "hello"
