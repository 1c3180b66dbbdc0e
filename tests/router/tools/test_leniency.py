import json
from datetime import UTC, datetime

import pytest

from hermes_bulkhead import Router, SettingsError
from hermes_bulkhead.router.tools.arguments import Arguments
from hermes_bulkhead.router.tools.table import TOOLS, _properties
from world import DAY, World, group, tool

PLACEHOLDERS = {"string": "", "integer": 0, "number": 0.0, "boolean": False, "array": [], "object": {}}
FILLED = {name: PLACEHOLDERS[schema["type"]] for name, schema in _properties().items() if name != "action"}
NEEDED = {
    "content": "Mira keeps wasps",
    "fact_id": 1,
    "from": [2],
    "query": "bees",
    "entity": "Mira",
    "entities": ["Mira", "Vox Nova"],
    "share_id": "x",
}
ACTIONS = [(each.name, action) for each in TOOLS[:3] for action in each.actions]


def stocked(world):
    chat = world.group()
    tool(chat, "add", content="Mira keeps bees", keywords=["honey"], tags="hobby", entities=["Mira"], category="tool")
    tool(chat, "add", content="Mira sings about bees in Vox Nova", entities=["Mira", "Vox Nova"])
    return chat


def labels(chat):
    [row] = [row for row in tool(chat, "list")["facts"] if row["fact_id"] == 1]
    return row.get("keywords") or [], row.get("tags") or ""


def without_refs(reply):
    return json.loads(json.dumps(reply), object_hook=lambda found: found | {"fact_ref": None, "entity_id": None})


def test_every_action_answers_a_filled_call_as_it_does_a_bare_one(tmp_path):
    assert len(FILLED) == len(Arguments.model_fields) - 1
    bare, filled = (stocked(World(tmp_path / name)) for name in ("bare", "filled"))
    for name, action in sorted(ACTIONS, key=lambda pair: pair[1].writes):
        needed = {argument: NEEDED[argument] for argument in action.needs.split()}
        expected = without_refs(tool(bare, action.name, name, **needed))
        assert without_refs(tool(filled, action.name, name, **FILLED | needed)) == expected, action.name


@pytest.mark.parametrize(
    "placeholders",
    [
        FILLED,
        dict.fromkeys(FILLED),
        {"keywords": [], "tags": ""},
        {"keywords": [""], "entities": "[]", "content": " ", "sources": [{"session_id": "", "message_id": 0}]},
    ],
)
def test_an_update_of_trust_keeps_keywords_and_tags(world, placeholders):
    chat = stocked(world)
    assert tool(chat, "update", **placeholders | {"fact_id": 1, "trust_delta": 0.1})["updated"]
    assert labels(chat) == (["honey"], "hobby")


@pytest.mark.parametrize(
    ("arguments", "left"),
    [
        ({"keywords": []}, ([], "hobby")),
        ({"tags": ""}, (["honey"], "")),
        ({"keywords": [], "tags": ""}, ([], "")),
        (dict.fromkeys(FILLED) | {"keywords": []}, ([], "hobby")),
    ],
)
def test_keywords_and_tags_can_be_cleared(world, arguments, left):
    chat = stocked(world)
    tool(chat, "update", **arguments | {"fact_id": 1})
    assert labels(chat) == left


def test_a_min_trust_of_zero_counts_unless_the_call_is_filled(world):
    chat = world.group()
    chat.add("Parking is free")
    tool(chat, "update", fact_id=1, trust_delta=-0.4)
    assert tool(chat, "search", query="parking", min_trust=0)["count"] == 1
    assert tool(chat, "search", **FILLED | {"query": "parking"})["count"] == 0


@pytest.mark.parametrize("names", ['["Vox Nova", "Mira"]', "['Vox Nova', 'Mira']", ["['Vox Nova', 'Mira']"]])
def test_a_list_may_come_as_text(world, names):
    chat = stocked(world)
    assert tool(chat, "reason", entities=names)["count"] == 1
    tool(chat, "update", fact_id=1, keywords=names, tags=names)
    assert labels(chat) == (["Vox Nova", "Mira"], "Vox Nova, Mira")
    assert tool(chat, "merge", fact_id=1, expect='{"2": 1}', **{"from": "[2]"})["merged"] == [2]


def test_text_that_only_looks_like_a_list_stays_text(world):
    chat = stocked(world)
    tool(chat, "update", fact_id=1, keywords="[draft]", tags="[" * 300)
    assert labels(chat) == (["[draft]"], "[" * 300)
    assert tool(chat, "update", fact_id=1, keywords='["\\ud800"]')["error_code"] == "bad_argument"


def test_a_category_that_hides_the_best_match_gets_a_hint(world):
    chat = stocked(world)
    for category in ("general", "user_pref", "hobbies"):
        assert "category tool" in tool(chat, "search", query="who keeps bees", category=category)["hint"]
    assert "hint" not in tool(chat, "search", query="who keeps bees", category="tool")
    assert "hint" not in tool(chat, "search", query="parking", category="general")
    assert "without category" in tool(chat, "list", category="project")["hint"]


def test_tomorrow_counts_from_the_message_until_its_turn_ends(world):
    world.now = datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp()
    chat = world.group()
    chat.begin_turn("the plumber comes tomorrow", at=world.now - DAY)
    tool(chat, "add", content="The plumber comes tomorrow")
    chat.end_turn()
    assert chat.add("The roofer comes tomorrow").text == "The roofer comes tomorrow (2026-03-05)"
    assert tool(chat, "history", fact_id=1)["versions"][0]["content"] == "The plumber comes tomorrow (2026-03-04)"


def test_a_library_sets_its_time_zone_in_settings(tmp_path):
    def add(zone):
        evening = datetime(2026, 3, 4, 20, tzinfo=UTC)
        router = Router.open(tmp_path, {"timezone": zone}, clock=lambda: evening, secrets={})
        return router.session(group()).add("The plumber comes tomorrow").text

    assert add("Asia/Singapore") == "The plumber comes tomorrow (2026-03-06)"
    with pytest.raises(SettingsError, match="such as Asia/Singapore"):
        add("UTC+8")
