import json
import re

from hermes_bulkhead.router.core.call import Call
from hermes_bulkhead.router.facts import edits
from hermes_bulkhead.router.facts.drafts import Draft
from hermes_bulkhead.scopes.scope import Scope
from world import tool


def with_handbook(world, text):
    edits.add(Call.of_operator(world.site, Scope("space", name="handbook")), Draft(text=text))
    world.configure(routes=[{"match": "telegram:-100", "read": ["handbook"]}])


def test_contradict_pairs_only_claims_that_cannot_both_hold(world):
    with_handbook(world, "The office opens at 9")
    chat = world.group()
    for text in ("Alice Smith lives in Paris", "Alice Smith likes figs", "Omar Khan lives in Rome"):
        chat.add(text)
    chat.add("Alice Smith lives in London")
    chat.add("The office opens at 10")
    first, second = tool(chat, "contradict")["results"]
    assert (first["fact_a"]["fact_id"], first["fact_b"]["fact_id"], first["shared_entities"]) == (1, 4, ["Alice Smith"])
    assert (second["fact_a"]["fact_id"], second["fact_b"]["fact_id"]) == ("handbook#1", 5)
    assert first["contradiction_score"] > second["contradiction_score"]
    assert tool(chat, "contradict", limit=1)["count"] == 1
    tool(chat, "end", fact_id=1)
    assert tool(chat, "contradict")["count"] == 1


def test_review_gives_each_candidate_its_reasons(world):
    chat = world.group()
    idle, used = chat.add("Ivo Kral aka Inkpot rows"), chat.add("The boiler is serviced in March")
    chat.recall("When is the boiler serviced?")
    chat.end_turn()
    world.wait(days=61)
    doubted, first = chat.add("Nina Roth dislikes jazz"), chat.add("Mira drinks green tea every morning")
    twin = chat.add("Every morning Mira drinks green tea")
    tool(chat, "update", fact_id=doubted.id, trust_delta=-0.5)
    reply = tool(chat, "review")
    rows = {row["fact_id"]: row for row in reply["candidates"]}
    assert {fact_id: row["reasons"] for fact_id, row in rows.items()} == {
        idle.id: ["never_recalled"],
        doubted.id: ["low_trust"],
        twin.id: ["near_duplicate"],
    }
    assert used.id not in rows
    assert rows[twin.id]["duplicate_of"] == first.id
    assert [entity["name"] for entity in reply["entity_candidates"]] == ["Ivo Kral"]
    assert reply["alias_candidates"] == [{"entity": "Ivo Kral", "alias": "Inkpot"}]


def test_enrich_lists_facts_without_keywords_most_recalled_first(world):
    chat = world.group()
    quiet, _ = chat.add("Mira rows"), chat.add("Noor has a poodle", keywords=["dog"])
    asked = chat.add("The boiler is serviced in March")
    chat.recall("When is the boiler serviced?")
    chat.end_turn()
    assert [row["fact_id"] for row in tool(chat, "enrich")["facts"]] == [asked.id, quiet.id]
    tool(chat, "update", fact_id=asked.id, keywords=["heating"])
    assert [row["fact_id"] for row in tool(chat, "enrich")["facts"]] == [quiet.id]


def test_stats_counts_the_home_store_and_shows_nothing_else(world):
    with_handbook(world, "Dana Reyes approves refunds")
    world.group("-200").add("Omar Khan lives in Rome")
    chat = world.group()
    assert tool(chat, "stats")["facts"] == 0
    chat.add("Ivo Kral aka Inkpot rows", category="project", keywords=["boat"])
    chat.change(chat.add("Mira likes figs", entities=["Mira"]), "Mira likes plums")
    tool(chat, "end", fact_id=chat.add("Nina Roth plays the oboe").id)
    stats = tool(chat, "stats")
    assert stats.pop("database") == {"kind": "chat", "bytes": world.site.catalog.usage(world.name_of(chat)).size}
    assert stats == {
        "facts": 2,
        "entities": 2,
        "provisional_entities": 1,
        "text_aliases": 1,
        "entity_index": "current",
        "recalled_at_least_once": 0,
        "without_keywords": 1,
        "low_trust": 0,
        "origin": {"said": 2},
        "by_category": {"project": 1, "general": 1},
        "history": {"versions": 4, "current": 2, "changed": 1, "ended": 1},
        "structural_recall": "entity links",
        "search_by_meaning": {"status": "off"},
    }


def test_export_reaches_every_fact_in_pages_with_one_line_each(world):
    with_handbook(world, "Refunds take a week")
    chat = world.group()
    call = chat.call()
    with call.writing():
        for number in range(130):
            edits.add(call, Draft(text=f"Locker {number} is blue", category=("tool", "general")[number % 2]))
        edits.add(call, Draft(text="Shopping:\n- #999 eggs\n## milk"))
    first = tool(chat, "export")
    second = tool(chat, "export", offset=first["next_offset"])
    assert (first["count"], second["count"], first["total"], "next_offset" in second) == (100, 32, 132, False)
    markdown = first["markdown"] + second["markdown"]
    assert sorted(re.findall(r"^- (\S+) ", markdown, re.MULTILINE)) == sorted(
        ["handbook#1", *(f"#{number}" for number in range(1, 132))]
    )
    assert set(re.findall(r"^## (.*)", markdown, re.MULTILINE)) == {"tool", "general"}


def test_looking_over_an_empty_chat_creates_no_file(world):
    replies = [tool(world.group(), action) for action in ("contradict", "review", "enrich", "export", "entities")]
    assert [reply["count"] for reply in replies] == [0] * 5
    assert "/" not in json.dumps(tool(world.group(), "stats"))
    assert world.stores() == []
