from functools import cache
from pathlib import Path

import pytest
import yaml
from indexes import found, index_of

CHATS = yaml.safe_load(Path(__file__).with_name("chats.yaml").read_text(encoding="utf-8"))
FACTS = ["Stand-up is on Wednesdays", "Ann's locker number is 4471", "Ann sleeps at ten", "Ann works at a bakery"]
CHATTER = (
    "Sorry for the late reply, the train was stuck outside the station for an hour and my battery died. "
    "We finally painted the kitchen yellow and the neighbours brought a lemon cake. "
)


def recalled(index, text, **options):
    return found(index, text, gated=True, **options)


@cache
def crowded():
    """The same facts, among many others."""
    return index_of(*FACTS, *(f"Parcel {n} went to depot {n % 9} by lorry" for n in range(1000)))


@pytest.mark.parametrize("language", CHATS)
def test_a_question_recalls_its_fact_alone(language):
    facts, questions = CHATS[language]["facts"], CHATS[language]["questions"]
    assert [recalled(index_of(*facts), question) for question in questions] == [[1], [2], [3]]
    assert [recalled(index_of(fact), question) for fact, question in zip(facts, questions, strict=True)] == [[1]] * 3


@pytest.mark.parametrize("language", CHATS)
def test_small_talk_and_other_requests_recall_nothing(language):
    index = index_of(*CHATS[language]["facts"])
    assert [message for message in CHATS[language]["quiet"] if recalled(index, message)] == []


@pytest.mark.parametrize("language", CHATS)
def test_small_talk_recalls_nothing_even_from_facts_that_quote_it(language):
    small_talk = CHATS[language]["quiet"][:4]
    index = index_of(*small_talk)
    assert [message for message in small_talk if recalled(index, message)] == []


@pytest.mark.parametrize(
    ("message", "fact"),
    [
        ("when is stand-up?", 1),
        ("what's my locker number?", 2),
        ("when do I sleep?", 3),
        ("where do I work", 4),
        ("hi! quick question: when is standup again? thanks", 1),
        (CHATTER + "Anyway, what's my locker number? I have to dash.", 2),
        (CHATTER + "Remind me of my locker number.", 2),
        ("ugh the train was stuck outside the station for an hour and my battery died so when is stand-up", 1),
        (CHATTER * 200 + "When is stand-up?", 1),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_question_is_answered_in_any_store_and_any_chatter(message, fact):
    assert recalled(index_of(*FACTS), message, asker_name="Ann") == [fact]
    assert recalled(crowded(), message, asker_name="Ann") == [fact]


@pytest.mark.parametrize(
    "message", [CHATTER, "sleep well!", "thanks Ann!", "that works", "how does a jet engine work?", "", "?!", "👍"]
)
def test_a_stray_word_recalls_nothing(message):
    assert recalled(index_of(*FACTS), message, asker_name="Ann") == []


def test_two_questions_recall_both_facts():
    assert sorted(recalled(index_of(*FACTS), "When is stand-up? And what's the locker number?")) == [1, 2]


def test_a_shared_name_does_not_bring_everything_about_the_person():
    assert recalled(index_of(*FACTS), "what is Ann's locker number?") == [2]


def test_min_coverage_makes_the_gate_looser_or_stricter():
    index = index_of(*FACTS)
    loose, partial, whole = "what is the atomic number of carbon?", "where is the gym locker?", "which locker?"
    for least, passing in ((0.0, [loose, partial, whole]), (0.3, [partial, whole]), (1.0, [whole])):
        assert [text for text in (loose, partial, whole) if recalled(index, text, min_coverage=least)] == passing
