import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_bulkhead.store.claims.grammar import LANGUAGES
from hermes_bulkhead.store.claims.mentions import Mentions
from hermes_bulkhead.store.claims.stance import Stance, stance, stances
from hermes_bulkhead.store.claims.vetoes import Remark

CASES = yaml.safe_load(Path(__file__).with_name("stances.yaml").read_text("utf-8"))
SIGNS = {"+": Stance.SUPPORTS, "-": Stance.DENIES, "0": Stance.UNRELATED}


def mentions(fact, message, author=None):
    return Mentions([fact]).are_in(message, author, loosely=True)


def cases(language):
    for fact, lines in CASES[language].items():
        for line in lines:
            sign, author, message = re.fullmatch(r"(.) (?:([^>]+)> )?(.*)", line, re.DOTALL).groups()
            yield fact, message, author, SIGNS[sign]


@pytest.mark.parametrize("language", LANGUAGES)
def test_messages_support_deny_or_leave_a_fact_alone(language):
    expected = list(cases(language))
    assert [(*case[:3], stance(*case[:3])) for case in expected] == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_plain_restatement_counts_and_a_request_to_forget_does_not(language):
    for fact in CASES[language]:
        for frame in ("{}", "Remember: {}", "Reminder, {}!", "please remember that {}"):
            assert stance(fact, frame.format(fact)) is Stance.SUPPORTS, frame.format(fact)
        for frame in ("forget that {}", "{}. Forget that.", "{}?", '[Replying to: "{}"]\n\nwow'):
            assert stance(fact, frame.format(fact)) is Stance.UNRELATED, frame.format(fact)
            assert mentions(fact, frame.format(fact)), frame.format(fact)


@pytest.mark.parametrize(
    "fact",
    [
        "If it rains, training moves indoors",
        "Ann wants to learn Welsh",
        "Ann used to live in Oslo",
        "Ann drinks tea, not coffee",
        "Bob leads the team. He does not do code review, and he never works on Fridays.",
        "The wiki is at https://wiki.example.org/start",
        "I am left-handed",
        "Will is the treasurer",
        "Her office is in Porto",
        "Use tabs or two spaces, never four",
        "Build 7 of pve-01 needs 1.5 GB",
    ],
)
def test_a_fact_with_doubt_or_negation_of_its_own_is_supported_by_itself(fact):
    assert stance(fact, f"Remember: {fact}") is Stance.SUPPORTS


def test_sharing_a_topic_is_not_agreement():
    fact = "The boiler is serviced every October"
    for message in ("the boiler is making that noise again", "October is a bad month for the boiler"):
        assert stance(fact, message) is Stance.UNRELATED


def test_a_voice_transcript_is_speech_and_an_address_is_not():
    fact = "Noor teaches pottery"
    voice = '[The user sent a voice message~ Here\'s what they said: "Noor teaches pottery"]'
    assert stance(fact, voice) is Stance.SUPPORTS
    assert stance(fact, "https://example.org/noor/teaches/pottery") is Stance.UNRELATED


def test_a_reply_counts_only_by_its_own_words():
    fact = "Noor teaches pottery"
    assert stance(fact, '[Replying to: "he said "hi"]. Noor teaches pottery"]\n\nok') is Stance.UNRELATED
    assert stance(fact, '[Replying to: "who teaches?"]\n\nNoor teaches pottery') is Stance.SUPPORTS


def test_a_number_matches_only_as_a_whole():
    assert stance("Releases are announced in thread 43", "releases are announced in thread 437") is Stance.DENIES


def test_a_numbered_thing_is_not_denied_by_its_neighbour():
    assert stance("Room 2 has a projector", "room 3 has a projector") is Stance.UNRELATED


def test_a_pinned_date_does_not_hide_a_restatement():
    assert stance("The plumber comes tomorrow (2026-03-05)", "the plumber comes tomorrow") is Stance.SUPPORTS


def test_one_message_is_judged_against_facts_in_several_languages():
    facts = ["Noor teaches pottery", "Noor has a kiln", "Лена живёт в Самаре", ""]
    assert stances(facts, "Noor teaches pottery but she has no kiln. Лена живёт в Самаре") == [
        Stance.SUPPORTS,
        Stance.DENIES,
        Stance.SUPPORTS,
        Stance.UNRELATED,
    ]


@pytest.mark.parametrize(
    ("fact", "message", "author", "expected"),
    [
        ("Omar studies law in Porto", "does Omar study law in Porto?", None, True),
        ("Omar studies law in Porto", "Omar doesn't study law", None, True),
        ("Omar studies law in Porto", "he studies law in Porto", None, True),
        ("Omar studies law in Porto", "Omar is reading law in Porto", None, True),
        ("Omar studies law in Porto", "Lucy studies law in Porto", None, False),
        ("Omar studies law in Porto", "Omar is late again", None, False),
        ("Ann is vegan", "I'm vegan", "Ann Lee", True),
        ("Ann is vegan", "I'm vegan", None, True),
        ("Ann is vegan", "I'm vegan", "Bob", False),
        ("Ann is vegan", "Bob is vegan", None, False),
        ("Ann is vegan", "I'm tired", "Ann", False),
        ("Ann likes tea", "Ann likes jazz", None, False),
        ("Ann plays chess", "chess is cancelled", "Ann", False),
        ("Stand-up is on Wednesdays", "stand-up notes are in the wiki", None, False),
        ("The door code is 4711", "use 4711, that's the code", None, True),
        ("The door code is 4711", "it's 4711", None, True),
        ("The door code is 4711", "the door code is 9000", None, False),
        ("The door code is 4711", "the door is stuck", None, False),
        ("Stand-up is on Wednesdays", "see you at the Wednesday stand-up", None, True),
        ("Stand-up is on Wednesdays", "Retro is on Wednesdays", None, False),
        ("李娜住在杭州", "李娜住在杭州吗", None, True),
        ("李娜住在杭州", "王刚住在杭州", None, False),
        ("Лена живёт в Самаре", "Лена жила в Самаре", None, True),
        ("Лена живёт в Самаре", "Лена купила велосипед", None, False),
    ],
)
def test_mentions_finds_the_fact_in_any_mood_and_spares_other_facts(fact, message, author, expected):
    assert mentions(fact, message, author) is expected


def test_whatever_supports_a_fact_mentions_it():
    supporting = [case[:3] for language in LANGUAGES for case in cases(language) if case[3] is Stance.SUPPORTS]
    assert [case for case in supporting if not mentions(*case)] == []


def agrees(answer):
    reply = Remark("The boiler is new", answer).reply
    return reply.yes and reply.bare and not reply.no


def test_a_plain_yes_agrees_in_every_language():
    answers = (
        "Yes, that's right!|да, верно|Sí, así es|oui, c'est ça|sim, isso mesmo|iya betul|Ja, stimmt|जी हाँ|sì, esatto|"
        "Evet, doğru|tak, zgadza się|ja, dat klopt|نعم، صحيح|হ্যাঁ|是的，没错|はい、そうです|네, 맞아요|ใช่ครับ|👍🏽|"
        '[Replying to: "Is that so?"]\n\nyes'
    )
    assert [answer for answer in answers.split("|") if not agrees(answer)] == []


def test_a_reservation_or_anything_more_is_not_a_yes():
    answers = (
        "|no|yes?|yes, but only on Fridays|not right|yeah right|yes and no|thanks|maybe|да нет|不是|不对|そうですか|"
        'ไม่ใช่|doğru değil|"yes"|yesterday|yes 🙄|[Replying to: "yes"]\n\nhm'
    )
    assert [answer for answer in answers.split("|") if agrees(answer)] == []


PIECES = "Ann is not vegan , . ? \" if I my 's and 12 March 9:15 pm 3月 不 の は ไม่ 않아요 لا \n \0 ½ ² 1e9 ( 一 万 İ"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(*[st.lists(st.sampled_from(PIECES.split(" ")) | st.text(max_size=3), max_size=10).map(" ".join)] * 2)
def test_whatever_the_text_support_implies_a_mention(fact, message):
    assert stance(fact, message, "Ann") is not Stance.SUPPORTS or mentions(fact, message, "Ann")
