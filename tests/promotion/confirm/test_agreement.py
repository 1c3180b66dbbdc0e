"""Reported evidence and near misses. The messages are model-written."""

import json

import pytest
from promoting import STANDUP, agreed, entries, night, promote, said, turn

from world import tool

TRAINING = "The choir rehearses on Tuesdays at 7 PM in the church hall"


@pytest.fixture(autouse=True)
def _promoted(world):
    promote(world)


def test_one_says_it_and_another_says_yep_the_next_day(world):
    fact = said(world, "1", "rehearsals tues 7pm, church hall", TRAINING)
    world.wait(1)
    assert "rehearses" in turn(world.group("-100", "3"), "when does the choir rehearse?")
    assert agreed(world, "2", "yep", fact)["counted"]
    night(world)
    assert entries(world) == [TRAINING]


@pytest.mark.parametrize(
    "words",
    [
        "ya tues at 7 same as always",
        "see u all at the hall tuesday",
        "Probe ist dienstags um 19 Uhr, stimmt",
        "sí, los martes a las 7",
        "no its tuesdays, 7pm",
        "rehersal at 7 on tues, can someone bring biscuits?",
        "tuesday at 7, bring the blue folders if you have them",
    ],
)
def test_casual_words_that_touch_a_fact_count_when_reported(world, words):
    fact = said(world, "1", "rehearsals tues 7pm, church hall", TRAINING)
    world.wait(3)
    assert agreed(world, "2", words, fact)["counted"]
    assert night(world).promotions


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (None, "no words"),
        ("is rehearsal still tuesday at 7?", "question"),
        ("do we rehearse on tuesday", "question"),
        ("yes?", "question"),
        ("we dont rehearse on tuesdays", "deny"),
        ("nope", "deny"),
        ("no, the choir rehearses at the school on tuesdays", "deny"),
        ("thats wrong", "deny"),
        ("yeah no rehearsal on tuesdays any more", "deny"),
        ("church hall yes, but not on tuesdays", "deny"),
        ("wish we rehearsed on tuesdays", "wish"),
        ("maybe tuesday at 7 in the hall", "wish"),
        ("apparently its in the church hall", "wish"),
        ("yeah i wish", "wish"),
        ('the old flyer has "tuesdays at 7 in the church hall" on it', "quote"),
        ("yep tuesdays at 8", "another number"),
        ("yes, 8pm", "another number"),
        ("rehearsal is wednesdays at 7", "another number or day"),
        ("anyone fancy chips", "neither"),
        ("lol", "neither"),
    ],
)
def test_a_report_that_the_words_cannot_bear_does_not_count_and_says_why(world, words, reason):
    fact = said(world, "1", "rehearsals tues 7pm, church hall", TRAINING)
    world.wait(1)
    turn(world.group("-100", "3"), "when does the choir rehearse?")
    reply = agreed(world, "2", words, fact)
    assert not reply["counted"] and reason in reply["reason"]
    assert not night(world).promotions


@pytest.mark.parametrize(
    ("fact", "words", "counts"),
    [
        ("Dogs are not allowed in the hall", "yeah leave ur dog at home", True),
        ("Dogs are not allowed in the hall", "dogs r allowed now", False),
        ("Singers must wear black at concerts", "no black no concert!!", True),
        ("Ann is vegan", "i am vegan too", False),
        ("The freezer is set to -18", "freezer is on 18", False),
    ],
)
def test_negations_and_subjects_are_compared(world, fact, words, counts):
    assert agreed(world, "2", words, world.group().add(fact))["counted"] is counts


@pytest.mark.parametrize(
    "word",
    "yep +1 👍 sí oui sim ja sì klopt tak evet iya да نعم हाँ হ্যাঁ 对 はい 네 ใช่".split(),  # noqa: SIM905
)
def test_a_bare_yes_in_any_language_counts_for_a_fact_just_stored(world, word):
    assert agreed(world, "2", word, said(world, "1", "standup on wednesdays", STANDUP))["counted"]


@pytest.mark.parametrize("words", ["yep cant wait", "yeah no towel needed tho", "it is"])
def test_a_yes_with_a_remark_counts(world, words):
    assert agreed(world, "2", words, said(world, "1", "standup on wednesdays", STANDUP))["counted"]


def test_a_bare_yes_needs_the_fact_in_view(world):
    fact = said(world, "1", "standup on wednesdays", STANDUP)
    for number in range(12):
        world.group("-100", "3").observe(f"lunch idea number {number}")
    assert "bare yes" in agreed(world, "2", "yep", fact)["reason"]
    turn(world.group("-200", "3"), "when is stand-up?")
    assert not agreed(world, "2", "yep", fact)["counted"]
    turn(world.group("-100", "3"), "when is stand-up?")
    assert agreed(world, "2", "yep", fact)["counted"]
    world.wait(1)
    assert not agreed(world, "2", "yep", fact)["counted"]
    for quote, counts in (("pizza tonight", False), ("stand-up is on Mondays", False), ("standup is wednesday", True)):
        assert agreed(world, "2", "+1", fact, quote=quote)["counted"] is counts


def test_a_yes_cannot_answer_what_its_own_turn_stored_or_found(world):
    old = world.group().add(TRAINING)
    world.wait(1)
    chat = world.group("-100", "2")
    chat.begin_turn("yes")
    tool(chat, "search", query="choir")
    new = tool(chat, "add", content=STANDUP, origin="said")
    assert not (new["counted"] or chat.confirm(new["fact_ref"]) or chat.confirm(old))


def test_what_a_search_found_is_in_view_afterwards(world):
    fact = world.group().add(TRAINING)
    world.wait(1)
    chat = world.group()
    chat.begin_turn("hm")
    tool(chat, "search", query="choir")
    chat.end_turn()
    assert agreed(world, "2", "thats right", fact)["counted"]


def test_a_report_counts_for_the_author_whom_the_host_names(world):
    fact = said(world, "1", "rehearsals tues 7pm, church hall", TRAINING)
    world.wait(1)
    agreed(world, "1", "[Bob] yep tuesdays at 7", fact)
    assert night(world).held == {"min_authors": 1}


def test_an_acknowledged_report_counts_though_its_turn_never_ends(world):
    fact = said(world, "1", "rehearsals tues 7pm, church hall", TRAINING)
    world.wait(1)
    chat = world.group("-100", "2")
    chat.begin_turn("yep tuesdays at 7")
    assert chat.confirm(fact).counted
    assert night(world).promotions


def test_a_correction_is_the_first_evidence_of_its_new_text(world):
    fact = said(world, "1", "hall shuts at 9", "The hall closes at 9 PM")
    chat = world.group("-100", "2")
    chat.begin_turn("no its 10 now, they changed it")
    reply = tool(chat, "correct", fact_id=fact.id, content="The hall closes at 10 PM", origin="said")
    chat.end_turn()
    world.wait(1)
    assert reply["counted"] and agreed(world, "1", "my bad ur right, shuts at 10", fact)["counted"]
    night(world)
    assert entries(world) == ["The hall closes at 10 PM"]


def test_no_report_counts_from_a_bot_an_opt_out_an_excluded_thread_or_another_chat(world):
    promote(world, excluded_threads=["telegram:-100:9"])
    fact, other = world.group().add(STANDUP), world.group("-200").add(STANDUP)
    world.group("-100", "3").me.opt_out()
    for author, more in (("2", {"author_is_bot": True}), ("3", {}), ("2", {"thread_id": "9"})):
        assert not agreed(world, author, STANDUP, fact, **more).get("counted")
    assert "not published" in agreed(world, "2", STANDUP, other, chat="-200")["reason"]


def test_reports_go_with_a_forget_an_opt_out_and_an_exclusion(world):
    promote(world, mode="review")
    fact = said(world, "1", "rehearsals tues 7pm, church hall", TRAINING)
    world.wait(1)
    agreed(world, "2", "c u there at 7, zanzibar", fact)
    promote(world, mode="review", exclude_patterns=["zanzibar"])
    assert night(world).held == {"min_days": 1}
    promote(world, mode="review")
    assert night(world).held == {"review": 1}
    world.group().forget(fact)
    assert "zanzibar" not in world.cli("person", "export", "telegram:2").out


def test_reports_follow_a_chat_to_its_new_id(world):
    promote(world, "telegram:*")
    fact = said(world, "1", "rehearsals tues 7pm, church hall", TRAINING)
    world.wait(1)
    agreed(world, "2", "c u there at 7", fact)
    assert world.cli("scopes", "move", "telegram:-100", "telegram:-300", "--yes").code == 0
    assert night(world).promotions


@pytest.mark.parametrize(("hours", "published"), [(0.001, False), (7.9, False), (8, True)])
def test_two_days_are_eight_hours_apart(world, hours, published):
    world.wait(seconds=12 * 3600 - 1)
    fact = said(world, "1", STANDUP, STANDUP)
    world.wait(seconds=hours * 3600)
    agreed(world, "2", STANDUP, fact)
    assert bool(night(world).promotions) is published


def test_an_entry_stays_when_it_is_said_again_either_side_of_midnight(world):
    promote(world, min_authors=1)
    fact = said(world, "1", STANDUP, STANDUP)
    world.wait(1, 12 * 3600 - 1)
    for _ in range(2):
        agreed(world, "1", STANDUP, fact)
        night(world)
        world.wait(seconds=2)
    night(world, 1)
    assert entries(world) == [STANDUP]


NEAR = "choir rehearsal, church hall, tuesdays"


def test_a_near_miss_never_counts_alone_and_shows_in_explain(world):
    fact = said(world, "1", "rehearsals tues 7pm, church hall", TRAINING)
    world.wait(1)
    world.group("-100", "2").observe(NEAR)
    assert not night(world).promotions
    shown = world.cli("promotions", "explain", fact.id, "--scope", "telegram:-100", "--json").json
    assert [(q["kind"], q["decided_by"]) for q in shown["quotes"]] == [("reported", "model"), ("near_miss", "rules")]


@pytest.mark.parametrize(
    ("mode", "words", "verdict", "calls", "published"),
    [
        ("confirm", NEAR, "confirms", 1, True),
        ("confirm", NEAR, "unrelated", 1, False),
        ("confirm", f"{NEAR}?", "confirms", 0, False),
        ("confirm", f"{NEAR} at 8", "confirms", 0, False),
        ("veto", NEAR, "confirms", 0, False),
    ],
)
def test_the_judge_may_uphold_a_near_miss_that_passed_the_vetoes(world, mode, words, verdict, calls, published):
    promote(world, top={"judge": {"mode": mode}})
    asked = []
    world.router = world.restart(model=lambda messages: asked.append(messages) or verdict)
    said(world, "1", "rehearsals tues 7pm, church hall", TRAINING)
    world.wait(1)
    world.group("-100", "2").observe(words)
    night(world)
    night(world, 1)
    assert (len(asked), bool(entries(world))) == (calls, published)


def test_a_vetoing_judge_is_told_what_a_bare_yes_answers(world):
    promote(world, top={"judge": {"mode": "veto"}})
    cases = []
    world.router = world.restart(model=lambda m: cases.append(json.loads(m[-1]["content"])) or "confirms")
    fact = said(world, "1", STANDUP, STANDUP)
    world.wait(1)
    agreed(world, "2", "yep", fact, quote=STANDUP)
    assert night(world).promotions
    assert [case.get("in_reply_to") for case in cases] == [STANDUP, None]


def test_model_capture_gives_the_same_evidence(world):
    promote(world, top={"capture": "model", "capture_every": 1})
    replies = iter(
        [
            {"action": "add", "text": "The yearly membership fee is £40", "keywords": ["subs"], "messages": [1]},
            {"action": "confirm", "fact": 1, "messages": [1]},
            {"action": "confirm", "fact": 1, "messages": [1]},
        ]
    )
    world.router = world.restart(model=lambda messages: json.dumps({"proposals": [next(replies)]}))
    world.group("-100", "1").observe("subs are 40 quid")
    world.wait(1)
    world.group("-100", "2").observe("is the membership fee 40?")
    assert not night(world).promotions
    world.group("-100", "3").observe("paid my 40 quid membership")
    assert [each.text for each in night(world).promotions] == ["The yearly membership fee is £40"]
