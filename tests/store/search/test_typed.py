"""Messages as people type them: typos, mentions, symbols, follow-ups and questions about a day."""

from datetime import date
from functools import cache

import pytest
from indexes import DAY, NOW, found, index_of

from hermes_bulkhead.store.search.blocks import Document
from hermes_bulkhead.store.search.clauses import only_asks

FACTS = [
    "The choir trains on Tuesdays in the old library",
    "Priya is the treasurer",
    "Stand-up is on Wednesdays",
    "The beginners session costs five pounds",
    "The clubhouse has a green door",
    "Maria is allergic to peanuts",
    "Priya lives in Leeds",
    "Tom lives in York",
]


@cache
def club():
    return index_of(*FACTS)


def recalled(index, text, **options):
    return found(index, text, gated=True, **options)


@pytest.mark.parametrize(
    ("fact", "message"),
    [
        (FACTS[1], "whos the tresurer"),
        (FACTS[0], "wen is traning"),
        ("Helmets are mandatory", "Helemts?"),
        ("The party is on Saturday", "waht about saturdya"),
        ("Tom teaches kickboxing", "who does kickbxing"),
        ("El aparcamiento es gratis", "¿dónde está el aparcamento?"),
        ("La réunion a lieu le mercredi", "c'est quand la réuinon ?"),
        ("Die Versammlung ist am Montag", "wann ist die Versamlung?"),
        ("Тренировка проходит по средам", "когда тернировка?"),
        ("Toplantı her çarşamba yapılıyor", "topalntı ne zaman?"),
        ("الاجتماع كل أربعاء", "متى الاجمتاع؟"),
        ("पुस्तकालय सोमवार को बंद है", "पुसतकालय कब?"),
        ("도서관은 월요일에 쉰다", "도소관은 어디?"),
        ("Biblioteket är stängt på måndagar", "var är bilbioteket?"),
        ("Η βιβλιοθήκη είναι κλειστή", "πού είναι η βιβιλοθήκη;"),
    ],
)
def test_a_typo_is_corrected(fact, message):
    assert recalled(index_of(fact, "Stand-up moved"), message) == [1]


@pytest.mark.parametrize(
    ("fact", "message"),
    [
        ("Maria is allergic to peanuts", "who is Marla?"),
        ("Maria is allergic to peanuts", "who is marla?"),
        ("Maria is allergic to peanuts", "Mraia?"),
        ("Okafor has the van", "who is okofor?"),
        ("The van is with Tamsin", "who is tomsin?"),
        ("Anna wohnt in Bonn", "wer ist Anja?"),
        ("Марина живёт в Казани", "кто такая карина?"),
        ("The master key is lost", "who is Masler?"),
        ("The backup runs on pve-01", "what is pve-02?"),
        ("The backup runs on nodea", "what is nodeb?"),
        ("The treasurer pays", "what is `tersurer`?"),
        ("The treasurer pays", "what is get_tresurer?"),
        ("Imports are taxed", "who is the imposter?"),
        ("The horse is brown", "where is the house?"),
    ],
)
def test_no_name_identifier_or_real_word_becomes_another(fact, message):
    assert recalled(index_of(fact), message) == []


@pytest.mark.parametrize(
    "message",
    [
        "@clubhouse_bot when is stand-up?",
        "when is stand-up? @clubhouse_bot",
        "hey @clubhouse_bot, when is stand-up",
        "<@123456789012345678> when is stand-up?",
        "<@U024BE7LH|helper> when is stand-up?",
        "@helper:example.org when is stand-up?",
        "Jarvis, when is stand-up?",
        "hey bot, when is stand-up?",
        "hey jarvis when is stand-up",
        "Mister Jarvis: when is stand-up?",
        "when is stand-up, Jarvis?",
        "/ask@clubhouse_bot when is stand-up?",
        "!memory when is stand-up? 🤔🦄",
    ],
)
def test_calling_the_bot_changes_nothing(message):
    assert recalled(club(), message) == [3]


def test_a_mention_of_the_subject_helps():
    assert recalled(club(), "where does @priya live?")[0] == 7
    assert recalled(club(), "@tom where do you live?")[0] == 8
    assert recalled(club(), "who is @maria?") == [6]
    assert recalled(club(), "@maria thanks!") == recalled(club(), "@clubhouse_bot hello") == []
    own = [Document(n, f"User lives in {town}", author_id=f"10{n}") for n, town in enumerate(("Oslo", "Porto"), 1)]
    assert recalled(index_of(*own), "where does <@101> live?")[0] == 1


def test_signs_and_emoji_are_searched_for():
    index = index_of(
        "Ann writes C#", "Bo writes C++", "Cem writes C", "Our mascot is 🦊", "Dee has 🐶 and blood group B+"
    )
    assert [found(index, text)[0] for text in ("C#", "c++", "C", "🦊", "B+")] == [1, 2, 3, 4, 5]
    assert recalled(index, "who knows C#?") == [1]
    assert recalled(index, "what is 🦊?") == [4]
    assert recalled(index, "🦊") == recalled(index, "good night 🦊") == []


@pytest.mark.parametrize(
    ("context", "message", "fact"),
    [
        ("when do we train?", "and where?", 1),
        ("when do we train?", "ok thanks, what time", 1),
        ("@clubhouse_bot wen is traning", "Jarvis, how long does it last?", 1),
        ("come to the beginners session!", "when is this?", 4),
        ("come to the beginners session!", "how much?", 4),
        ("don't miss the beginners session folks", "whens that", 4),
        ("when do we train?", "and wen", 1),
        ("when do we train?", "and the venue?", 1),
        ("tell me about Tom", "where does he live?", 8),
        ("stand-up?", "¿y dónde?", 3),
        ("stand-up?", "und wann fängt das an?", 3),
        ("stand-up?", "а во сколько?", 3),
        ("stand-up?", "在哪里？", 3),
    ],
)
def test_a_follow_up_is_answered_through_its_context(context, message, fact):
    assert recalled(club(), message, context=context)[0] == fact


@pytest.mark.parametrize(
    "message",
    [
        *("thanks!", "ok", "that works", "how are you?", "how's it going?", "what's up?", "what time is it?", "👍"),
        *("who won the game?", "what is this song?", "is it raining?", "write a poem", "who is the treasurer?"),
        *("when did Evan get his dog?", "my card is lost and i need to know how to report it"),
        *("what can you do?", "¿qué tal?", "wie geht's?", "как дела?", "ça va ?", "and what's the capital of Peru?"),
    ],
)
def test_context_adds_nothing_to_a_new_subject(message):
    assert recalled(club(), message, context="when does the choir train?") == recalled(club(), message)


@cache
def diary():
    """Recorded on Monday 11 January 2027. NOW is the Friday after."""
    texts = [
        "The plumber comes on 16 January",
        "The raffle is this Saturday",
        "The choir meets on Saturdays",
        "The audit is next week",
        "The dinner is on 2026-01-16",
        "Stand-up is on Wednesdays",
        "The van is booked for this weekend",
    ]
    return index_of(*(Document(n, text, at=NOW - 4 * DAY) for n, text in enumerate(texts, 1)))


@pytest.mark.parametrize(
    ("message", "facts"),
    [
        ("what's happening tomorrow?", {1, 2, 3, 7}),
        ("morning all! anything on tomorrow", {1, 2, 3, 7}),
        ("whats on tmrw", {1, 2, 3, 7}),
        ("do we have anything tomorrow", {1, 2, 3, 7}),
        ("any plans for the weekend?", {1, 2, 3, 7}),
        ("¿qué hay mañana?", {1, 2, 3, 7}),
        ("明天有什么安排？", {1, 2, 3, 7}),
        ("what's on next week?", {3, 4, 6}),
        ("what's happening today?", set()),
        ("see you tomorrow", set()),
        ("what's the weather tomorrow?", set()),
    ],
)
def test_a_question_about_a_day_recalls_its_events(message, facts):
    assert set(recalled(diary(), message)) == facts


def test_the_day_is_the_local_one_and_a_greeting_asks_for_nothing():
    assert set(recalled(diary(), "what's on today?", today=date(2027, 1, 16))) == {1, 2, 3, 7}
    assert recalled(diary(), "how are you today?", today=date(2027, 1, 16)) == []


@pytest.mark.parametrize(
    ("message", "plain"),
    [
        ("when do we train?", True),
        ("¿dónde está la sala?", True),
        ("what? we train on Mondays now?", False),
        ("why, we train on Mondays now, right?", False),
        ("we train on Mondays now ok?", False),
        ("when it rains we train inside", False),
    ],
)
def test_only_one_plain_question_claims_nothing(message, plain):
    assert only_asks(message) is plain
