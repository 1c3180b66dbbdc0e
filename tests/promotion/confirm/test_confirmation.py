import json
from dataclasses import replace

import pytest
from promoting import FACTS, STANDUP, codes, confirmed, entries, night, promote, say, turn

from hermes_bulkhead.promotion.confirm import verdicts
from hermes_bulkhead.scopes.errors import SettingsError
from hermes_bulkhead.store.fact import Citation
from world import tool


@pytest.fixture(autouse=True)
def _promoted(world):
    promote(world)


def edit(world, fact, **changes):
    with world.group().call().writing() as store:
        store.put(replace(store.get(fact.id), **changes))


def test_two_people_on_two_days_publish_a_fact(world):
    confirmed(world, STANDUP)
    assert [each.text for each in night(world).promotions] == entries(world) == [STANDUP]
    assert night(world, 1).quiet


def test_one_member_cannot_promote_however_often_they_say_it(world):
    world.group().add(STANDUP)
    say(world, STANDUP, STANDUP, authors="1111")
    assert night(world).held == {"min_authors": 1}
    assert entries(world) == []


def test_one_day_is_not_enough(world):
    world.group().add(STANDUP)
    for author in "123":
        say(world, STANDUP, authors=author)
    assert night(world).held == {"min_days": 1}


@pytest.mark.parametrize(("zone", "expected"), [("UTC", []), ("Asia/Tokyo", [STANDUP])])
def test_days_are_local_days(world, monkeypatch, zone, expected):
    monkeypatch.setenv("HERMES_TIMEZONE", zone)
    world.group().add(STANDUP)
    say(world, STANDUP, authors="1")
    world.wait(seconds=9 * 3600)
    say(world, STANDUP, authors="2")
    night(world)
    assert entries(world) == expected


@pytest.mark.parametrize(
    ("authors", "needed", "count"), [([None, None], 2, 0), (["1", None], 2, 0), ([None] * 2, 1, 1)]
)
def test_unknown_authors_count_as_one_and_never_as_a_second(world, authors, needed, count):
    promote(world, min_authors=needed)
    world.group().add(STANDUP)
    say(world, STANDUP, authors=authors)
    assert len(night(world).promotions) == count


def test_only_a_chat_confirms_its_own_facts(world):
    promote(world, "telegram:*")
    world.group().add(STANDUP)
    world.group("-200").add(STANDUP)
    say(world, STANDUP, authors="1")
    world.wait(1)
    say(world, STANDUP, chat="-200", authors="2")
    assert night(world).held == {"min_days": 2}


@pytest.mark.parametrize(("selector", "count"), [("telegram:*", 0), ("*", 0), ("person:telegram:1", 1)])
def test_a_private_chat_is_promoted_only_by_name(world, selector, count):
    promote(world, selector)
    world.dm().add("Ann has coeliac disease")
    for _ in range(3):
        world.dm().observe("I have coeliac disease")
        night(world, 1)
    assert len(entries(world)) == count


@pytest.mark.parametrize("who", [{"author_is_bot": True}, {"context": "cron"}])
def test_a_digest_that_repeats_a_line_confirms_nothing(world, who):
    world.group().add(STANDUP)
    say(world, STANDUP, authors="1212121212", **who)
    assert night(world).held == {"min_days": 1}


@pytest.mark.parametrize(
    "words",
    ["Is stand-up on Wednesdays?", "I wish stand-up was on Wednesdays", "Stand-up used to be on Wednesdays"],
)
def test_talking_about_a_fact_is_not_stating_it(world, words):
    world.group().add(STANDUP)
    say(world, words)
    assert not night(world).promotions


@pytest.mark.parametrize("threads", [["telegram:-100:43"], {"-100": [43]}, {"telegram:-100": "43"}])
def test_an_excluded_thread_gives_no_evidence_and_its_namesake_does(world, threads):
    promote(world, excluded_threads=threads)
    world.group().add(STANDUP)
    say(world, STANDUP, thread_id="43")
    assert not night(world).promotions
    say(world, STANDUP, thread_id="437")
    assert night(world).promotions


def test_a_changed_pattern_applies_to_evidence_that_is_there_already(world):
    promote(world, mode="review")
    confirmed(world, STANDUP)
    assert night(world).held == {"review": 1}
    promote(world, exclude_patterns=["^stand-?up"])
    assert night(world).held == {"min_days": 1}
    promote(world)
    assert night(world).promotions


def test_each_message_meets_each_fact_once(world, monkeypatch):
    promote(world, questions=False)
    pairs, real = [], verdicts.stances
    monkeypatch.setattr(verdicts, "stances", lambda f, m, a: pairs.extend((x, m) for x in f) or real(f, m, a))
    world.group().add(STANDUP)
    world.group().observe(f"{STANDUP}. {FACTS[0]}.")
    world.group().observe("Is stand-up on Wednesdays?")
    night(world)
    world.group().add(FACTS[0])
    world.wait(1)
    world.group("-100", "2").observe(FACTS[0])
    assert [each.text for each in night(world).promotions] == [FACTS[0]]
    night(world, 1)
    assert len(pairs) == len(set(pairs)) == 4


def test_evidence_expires_with_the_journal(world):
    world.group().add(STANDUP)
    say(world, STANDUP, authors="1")
    night(world)
    world.wait(61)
    say(world, STANDUP, authors="2")
    assert night(world).held == {"min_days": 1}


def test_words_of_someone_who_opted_out_stop_counting(world):
    promote(world, mode="review")
    confirmed(world, STANDUP)
    night(world)
    assert "error" not in tool(world.group("-100", "2"), "opt_out", "my_memory")
    promote(world)
    assert night(world).held == {"min_days": 1}


def test_a_denial_holds_a_fact_until_the_chat_was_asked_and_said_yes(world):
    fact = confirmed(world, STANDUP)
    say(world, "Stand-up is not on Wednesdays", authors="3")
    say(world, STANDUP)
    assert night(world).held == {"denied": 1}
    chat = world.group()
    assert f"fact_feedback(action=confirmed, fact_ref={fact.ref})" in turn(chat)
    world.wait(seconds=30)
    chat.begin_turn("yes")
    assert tool(chat, "confirmed", "fact_feedback", fact_ref=fact.ref)["confirmed"]
    assert night(world).promotions


def test_a_denial_ends_when_its_author_states_the_fact(world):
    confirmed(world, STANDUP)
    say(world, "Stand-up is on Mondays", authors="3")
    assert night(world).held == {"denied": 1}
    say(world, STANDUP, authors="3")
    assert night(world).promotions


def test_what_held_before_a_fact_was_ever_stated_is_no_denial(world):
    say(world, "Stand-up is on Mondays", authors="3")
    world.wait(5)
    confirmed(world, STANDUP)
    assert night(world).promotions


def test_a_guess_waits_for_a_persons_yes(world):
    promote(world, personal="promote")
    chat = world.group()
    guess = chat.add("Ann likes jazz", origin="inferred")
    say(world, "Ann likes jazz", authors="23")
    chat.begin_turn("what is the weather like?")
    tool(chat, "confirmed", "fact_feedback", fact_id=guess.id)
    tool(chat, "add", content="Ann likes jazz", origin="confirmed")
    assert night(world).held == {"inferred": 1}
    assert "Is this so?" in turn(chat)
    chat.begin_turn("yes")
    tool(chat, "confirmed", "fact_feedback", fact_ref=guess.ref)
    assert night(world).promotions


def test_shared_copies_lost_citations_and_distrusted_facts_stay_in(world):
    copy, cited, distrusted = confirmed(world, *FACTS[:3])
    with world.group().call().reading() as store:
        version = store.get(copy.id).latest
    edit(world, copy, versions=(replace(version, via="share"),))
    edit(world, cited, citations=(Citation("gone", 1, "0"),))
    edit(world, distrusted, trust=0.1)
    assert night(world).held == {"shared_copy": 1, "citations": 1, "trust": 1}


def test_a_dated_event_is_never_promoted(world):
    confirmed(world, "The launch party is on 3 March 2099")
    assert night(world).held == {"event": 1}


@pytest.mark.parametrize("text", ["The rules are in § 4 of the charter", "The mascot is Rex 👨\u200d🚀"])
def test_what_the_host_could_not_load_is_quarantined(world, text):
    confirmed(world, text)
    report = night(world)
    assert (report.held, codes(report), entries(world)) == ({"quarantined": 1}, ["quarantined"], [])
    assert night(world, 1).quiet


def test_the_hosts_own_screen_applies(world, monkeypatch):
    monkeypatch.setattr("tools.threat_patterns.scan_for_threats", lambda text, scope: ["hit"] * ("Juniper" in text))
    confirmed(world, FACTS[0], STANDUP)
    assert night(world).held == {"quarantined": 1}
    assert entries(world) == [STANDUP]


def test_an_entry_is_one_line(world):
    confirmed(world, "The staging server\u2028is called\tJuniper")
    night(world)
    assert entries(world) == [FACTS[0]]


def test_an_unpromoted_chat_is_only_counted(world, monkeypatch):
    promote(world, top={"capture": "rules"})
    confirmed(world, "The refund desk is in Lisbon", chat="-555777")
    opened = []
    monkeypatch.setattr("hermes_bulkhead.store.store.Store.__init__", lambda *arguments: opened.append(arguments))
    outputs = [world.cli("nightly", *flags).out for flags in (["--json"], [], ["--cron"], ["--dry-run"])]
    [store] = json.loads(outputs[0])["stores"]
    assert store == {"label": store["label"], "kind": "chat", "promoted": False, "facts": 1, "new": 0}
    everything = "".join(outputs) + (world.home / "memories" / "DREAMS.md").read_text()
    assert not opened and "Lisbon" not in everything and "555777" not in everything


@pytest.mark.parametrize(
    "settings",
    [
        {"mode": "false"},
        {"min_days": 0},
        {"max_share": 2},
        {"exclude_patterns": ["("]},
        {"excluded_threads": ["telegram:-100"]},
        {"promote_from": ["-100"]},
        {"promote_from": [{"match": "telegram:1", "label": "a\n§\nb"}]},
        {"promote_from": [{"match": "telegram:1", "lable": "a"}]},
        {"promote_from": [{"label": "a"}]},
    ],
)
def test_a_wrong_setting_is_named(world, settings):
    world.configure(chat_stores=settings)
    with pytest.raises(SettingsError, match=f"chat_stores.{next(iter(settings))}"):
        night(world)


def test_people_who_speak_of_themselves_say_nothing_of_anothers_first_person(world):
    promote(world)
    guide = "The user guide is in the wiki"
    for text in ("I'm vegan", "User prefers dark mode", guide):
        world.group("-100", "3").add(text)
    say(world, "I'm vegan", "I prefer dark mode", guide)
    turn(world.group("-100", "1"), "I'm not vegan")
    night(world)
    assert entries(world) == [guide]
    assert "disputed" not in turn(world.group("-100", "3"))


def test_linked_accounts_are_one_author(world):
    promote(world, "room:club", top={"routes": [{"match": ["telegram:-100", "discord:55"], "room": "club"}]})
    world.group("-100", "3").add(STANDUP)
    world.group("-100", "1").observe(STANDUP)
    world.wait(1)
    world.group("55", "91", platform="discord").observe(STANDUP)
    assert night(world, dry_run=True).promotions
    assert world.cli("person", "link", "telegram:1", "discord:91", "--yes").code == 0
    assert night(world).held == {"min_authors": 1}


def test_other_spellings_of_numbers_weekdays_and_compounds_count(world):
    promote(world)
    facts = [STANDUP, "The budget is 1,250,000 euros", "The rent is 2500 euros"]
    for text in facts:
        world.group("-100", "3").add(text)
    say(world, "standup is on Wed", "budget is €1250000", "rent is €2,500")
    night(world)
    assert sorted(entries(world)) == facts


def test_a_thread_with_a_store_of_its_own_is_listed_apart_from_its_chat(world):
    routes = {"routes": [{"match": "telegram:-100", "scope": "thread"}]}
    promote(world, "telegram:-100:*", top=routes)
    world.group("-100", "3", thread_id="7").add(STANDUP)
    say(world, STANDUP, thread_id="7")
    assert night(world, dry_run=True).promotions
    promote(world, "telegram:-100", top=routes)
    assert not night(world).promotions


def test_a_later_fact_that_contradicts_it_holds_a_fact_until_it_is_stated_again(world):
    promote(world)
    confirmed(world, STANDUP)
    world.wait(1)
    world.group().add("Stand-up is on Fridays")
    assert night(world).held["overtaken"] == 1
    say(world, STANDUP, authors="1")
    assert [each.text for each in night(world).promotions] == [STANDUP]
