"""`facts.why` tells what a real recall gives, and what stopped each other fact."""

import pytest

from world import REGISTRY, tool

CHAT, STANDUP, WHEN = "telegram:-100", "Stand-up is on Wednesdays", "when is stand-up?"


@pytest.fixture
def why(world):
    for text in (STANDUP, "Guests park behind the library", "The library opens at nine on Saturdays"):
        world.group().add(text)
    return world.router.admin().facts.why


def stops(found):
    return {each.fact.id: each.stopped_by for each in found.candidates}


@pytest.mark.parametrize(
    ("message", "context"),
    [(WHEN, ""), ("where do gusets park", ""), ("lol ok", ""), ("", ""), ("and when?", "where is the library?")],
)
def test_it_gives_the_lines_of_a_real_recall(world, why, message, context):
    found, real = why(CHAT, message, context=context), world.group(author="2").recall(message, context=context)
    assert list(found.lines) == real.block.splitlines()[1:]
    assert [each.fact.ref for each in found.candidates if each.recalled] == [fact.ref for fact in real.facts]
    assert found.candidates or found.notes


def test_the_signals_add_up_and_the_evidence_is_set_against_what_is_needed(why):
    [recalled] = why(CHAT, WHEN).candidates
    assert recalled.evidence > recalled.needed and sum(recalled.signals.values()) == pytest.approx(recalled.score)
    [missed] = why(CHAT, "which caterer feeds the wedding guests in Lisbon?").candidates
    assert (missed.fact.id, missed.stopped_by) == (2, "evidence") and 0 < missed.evidence < missed.needed


@pytest.mark.parametrize(
    ("settings", "message", "stop"),
    [
        ({"memory_mode": "tools"}, WHEN, "mode"),
        ({"min_trust_threshold": 0.9}, WHEN, "trust"),
        ({"prefetch_min_coverage": 1}, "when is the marketing stand-up?", "coverage"),
        ({"prefetch_max_tokens": 20}, WHEN, "budget"),
    ],
)
def test_a_setting_that_stops_a_fact_is_named(world, why, settings, message, stop):
    world.configure(**settings)
    found = why(CHAT, message)
    assert (stops(found), found.lines) == ({1: stop}, ())
    assert next(iter(settings)) in found.candidates[0].reason


def test_facts_past_the_fifth_are_told_from_irrelevant_ones(world, why):
    for team in ("Sales", "Design", "Legal", "Support", "Finance", "Research"):
        world.group().add(f"{team} has stand-up at ten")
    assert list(stops(why(CHAT, WHEN)).values()) == [None] * 5 + ["limit"] * 2


def test_who_asks_decides_whose_fact_answers(world, why):
    anns, bobs = world.group().add("I am allergic to nuts").id, world.group(author="2").add("I am allergic to fish").id
    assert stops(why(CHAT, "what am I allergic to?", person="telegram:2")) == {bobs: None, anns: "other_author"}


@pytest.mark.parametrize(("route", "scope"), [({}, CHAT), ({"room": "club"}, "room:club")])
def test_it_reads_the_spaces_that_the_chat_reads_and_no_other_store(world, why, route, scope):
    world.configure(routes=[{"match": CHAT, "read": ["handbook"], **route}])
    world.group().add("The lift is broken")
    world.group("-200").add("Holidays start in July")
    for space in ("handbook", "other"):
        world.router.admin().facts.add(f"space:{space}", "Holidays are booked with Dana")
    found = why(scope, "how are holidays booked?")
    assert ([(each.store, each.recalled) for each in found.candidates], found.notes) == ([("handbook", True)], ())


def test_it_says_when_the_chat_would_not_reach_the_store(world, why):
    world.dm().add(STANDUP)
    assert why("person:telegram:1", WHEN).notes == ()
    for scope, note in (("none", "Memory is disabled"), ("profile", "another store")):
        world.configure(routes=[{"match": CHAT, "scope": scope}])
        assert note in why(CHAT, WHEN).notes[0]


def test_it_changes_nothing_but_the_audit_trail(world, why):
    before = world.snapshot()
    assert why(CHAT, WHEN).lines
    changed = [place for place, content in world.snapshot().items() if before.get(place) != content]
    assert changed == [world.place_of(REGISTRY)]
    assert [entry.scope for entry in world.router.admin().audit(action="explain_recall").entries] == [CHAT]
    assert {fact["retrieval_count"] for fact in tool(world.group(), "list")["facts"]} == {0}
