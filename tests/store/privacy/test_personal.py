import time
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_bulkhead.store.privacy.confidence import asks_confidence, permits_publishing
from hermes_bulkhead.store.privacy.personal import Concern, calls, concern_of, leading_name
from hermes_bulkhead.store.privacy.replies import reply_in

FACTS = {
    label: [fact for lines in groups.values() for fact in lines.splitlines()]
    for label, groups in yaml.safe_load(Path(__file__).with_name("facts.yaml").read_bytes()).items()
}
MEMBERS = [
    "Priya Shah",
    "tom_k",
    "Maya 🧗",
    "李明",
    "Will",
    "Dev",
    "Анна",
    "김민수",
    "田中太郎",
    "Piotr",
    "Ayşe",
    "Jo Hall",
]
LETTERS = "aIs Tom'.-_@1\n\0İßﷺ李の민ก\u0301\u200d🧗"


def test_every_personal_fact_is_held():
    assert [fact for fact in FACTS["personal"] if not concern_of(fact, ())] == []


@pytest.mark.parametrize("members", [(), MEMBERS])
def test_nearly_every_impersonal_fact_passes(members):
    held = [fact for fact in FACTS["impersonal"] if concern_of(fact, members)]
    assert len(held) <= 0.05 * len(FACTS["impersonal"]), held


@pytest.mark.parametrize(
    ("fact", "member"),
    [
        ("Annual club membership fee is £40, paid to Priya", "Priya Shah"),
        ("Priya is the club treasurer", "Priya Shah"),
        ("The club treasurer is Priya Shah", "Priya Shah"),
        ("Tom holds the keys to the gear cupboard", "tom_k"),
        ("tom_k sets the routes", "tom_k"),
        ("Coach Tom sets the routes", "tom_k"),
        ("maya's van is blue and she drives it to trips", "Maya 🧗"),
        ("Will sets the routes", "Will"),
        ("for chalk ask dev", "Dev"),
        ("Jo Hall sets the routes", "Jo Hall"),
        ("李明是俱乐部的会计", "李明"),
        ("Взносы сдают Анне", "Анна"),
        ("민수는 동아리 회장이다", "김민수"),
        ("田中さんは会計担当です", "田中太郎"),
        ("Składki płaci się Piotrowi", "Piotr"),
        ("Ayşe'nin arabası mavi", "Ayşe"),
        ("Priya es la tesorera del club", "Priya Shah"),
        ("Tom ist der Kassenwart", "tom_k"),
    ],
)
def test_a_member_alone_can_consent(fact, member):
    assert concern_of(fact, MEMBERS) == Concern(frozenset({member}))


@pytest.mark.parametrize(
    "fact",
    [
        "Tom's wife works nights",
        "Priya and Henrik set the routes",
        "Priya Kapoor sets the routes",
        "Maya says the new intern is pregnant",
        "Tom told us that Lucia is leaving",
        "Tom's manager is leaving",
        "Tom and Fern are dating",
        "tom told maya that okafor is pregnant",
        "Tom covers for the intern who is off sick",
        "李明华是俱乐部的会计",
        "Сын Анны болеет",
    ],
)
def test_a_member_cannot_consent_for_somebody_else(fact):
    assert concern_of(fact, MEMBERS).others


def test_namesakes_are_all_concerned_unless_the_surname_tells():
    members = ["Tom Kelly", "Tom Reyes"]
    assert concern_of("Tom sets the routes", members).members == set(members)
    assert concern_of("Tom Reyes sets the routes", members).members == {"Tom Reyes"}


@pytest.mark.parametrize("fact", ["I am vegetarian", "The user prefers tea", "Ich wohne in Köln", "我喜欢喝茶"])
def test_the_author(fact):
    assert concern_of(fact, MEMBERS) == Concern(author=True)


@pytest.mark.parametrize(
    ("fact", "kind"),
    [
        ("Priya's phone number is 07700 900123", "contact"),
        ("Tom lives at 14 Elm Road", "address"),
        ("Tom has a shoulder injury", "health"),
        ("Maya owes the club £60", "money"),
        ("Lucia is being fired in January", "employment"),
        ("the office door code is 4471", "access code"),
        ("The spare key is under the blue pot", "hiding place"),
    ],
)
def test_what_is_sensitive(fact, kind):
    assert concern_of(fact, MEMBERS).sensitive == (kind,)


@pytest.mark.parametrize(
    ("fact", "name"),
    [
        ("Priya Shah is the treasurer", "Priya Shah"),
        ("Tom's van is blue", "Tom"),
        ("Dr. Okafor is away", "Okafor"),
        ("李明是会计", "李明"),
        ("민수는 회장이다", "민수"),
        ("Parking is free", None),
        ("The fee is paid to Priya", None),
        ("", None),
    ],
)
def test_the_leading_name(fact, name):
    assert leading_name(fact) == name


def test_calling_someone():
    assert calls("Priya Shah", "ask PRIYA")
    assert calls("tom_k", "thanks @tom_k")
    assert calls("Will", "Will, is that right?")
    assert not calls("Will", "Will the gym close?")
    assert not calls("Dev", "the dev server is down")
    assert not calls("🧗", "we climb 🧗")


@pytest.mark.parametrize(
    "piece", ["Tom ", "Aa-", "1 ", "his son ", "李明", "yes ", "keep it ", "a", ". ", "intern ", "👍", " "]
)
@pytest.mark.no_cover
def test_long_texts_and_many_members_take_little_time(piece):
    members = [f"Tom Surname{number}" for number in range(2000)]
    concern_of(piece, members), asks_confidence(piece), reply_in(piece)
    text = piece * (8000 // len(piece))
    start = time.process_time()
    concern_of(text, members), asks_confidence(text), permits_publishing(text), reply_in(text)
    assert time.process_time() - start < 3


@settings(max_examples=100, deadline=None)
@given(st.text(LETTERS, max_size=40), st.lists(st.text(LETTERS, max_size=8), max_size=3))
def test_any_text_can_be_read(text, members):
    assert concern_of(text, members).members <= set(members)
    leading_name(text), asks_confidence(text), permits_publishing(text)
