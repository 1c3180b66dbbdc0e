import random
from itertools import combinations

import pytest

from hermes_bulkhead import Caller
from hermes_bulkhead.router.core.call import Call
from hermes_bulkhead.router.facts import edits
from hermes_bulkhead.router.facts.drafts import Draft
from hermes_bulkhead.scopes.scope import Scope
from hermes_bulkhead.store.entities import links, mentions
from world import dm, group, tool

# Names that share words or beginnings, that are ordinary words, and that are not Latin.
PEOPLE = [
    *("Anna Berg", "Anna Lind", "Annabel", "Tom Berg", "Tomas", "Will", "Mark", "Rose", "Jean-Luc Marin", "José"),
    *("Kim", "Kimberly Ross", "Priya Nair", "Omar", "Ngozi Eze", "Li Wei", "Lisa", "Søren", "Мария", "田中"),
]
ALONE = [
    "{0} will repaint the {thing} in spring",
    "The {thing} that {0} bought has a mark on it",
    "Last year {0}'s rent rose after buying a {thing}",
    "Nobody but {0} may borrow the {thing}",
]
TOGETHER = ["{0} and {1} share a {thing}", "The {thing} was sold by {0} to {1}"]
THINGS = ["canoe", "piano", "tent", "kiln", "van", "loom", "drone", "telescope", "tandem", "beehive"]


def found(session, action, **arguments):
    return [row["content"] for row in tool(session, action, **arguments)["results"]]


def handbook(world, *drafts):
    call = Call.of_operator(world.site, Scope("space", name="handbook"))
    for draft in drafts:
        edits.add(call, draft)
    world.configure(routes=[{"match": "telegram:-100", "read": ["handbook"]}])


@pytest.mark.parametrize("declared_share", [1, 0.1])
def test_probe_and_reason_are_exact_on_200_facts_about_20_people(world, declared_share):
    chance, chat, about = random.Random(7), world.group(), {}
    pairs = chance.sample(list(combinations(PEOPLE, 2)), 15)
    for names in [*([name] for name in PEOPLE * 8), *(pairs * 3)[:40]]:
        text = None
        while text is None or text in about:
            text = chance.choice(TOGETHER if len(names) > 1 else ALONE).format(*names, thing=chance.choice(THINGS))
        about[text] = set(names)
    call = chat.call()
    with call.writing():
        for text in chance.sample(list(about), 200):
            edits.add(
                call, Draft(text=text, entities=[n for n in sorted(about[text]) if chance.random() < declared_share])
            )

    for name in PEOPLE:
        theirs = {text for text, names in about.items() if name in names}
        top = found(chat, "probe", entity=name, limit=5)
        assert len(top) == 5
        assert set(top) <= theirs
        assert set(found(chat, "probe", entity=name, limit=100)) == theirs
    for pair in pairs:
        assert set(found(chat, "reason", entities=list(pair))) == {
            t for t, names in about.items() if names == set(pair)
        }


@pytest.mark.parametrize(
    ("name", "earlier", "later", "other"),
    [
        ("Mira", "Mira's cat is grey", "lunch with mira is on fridays", "Miranda rows"),
        ("Маша", "У Маши есть кот", "Подарок для Маши куплен", "Машина стоит в гараже"),
        ("Ayşe", "Ayşe'nin kedisi gri", "Kitabı Ayşe'ye verdim", "Ayşegül kürek çeker"),
        ("王芳", "王芳喜欢喝绿茶", "我和王芳去北京", "王明喜欢咖啡"),
    ],
)
def test_a_name_declared_once_finds_earlier_and_later_facts(world, name, earlier, later, other):
    chat = world.group()
    chat.add(earlier)
    chat.add("Prefers window seats", entities=[name])
    chat.add(later)
    chat.add(other)
    assert set(found(chat, "probe", entity=name)) == {earlier, "Prefers window seats", later}
    assert [(e["facts"], e["status"]) for e in tool(chat, "entities")["entities"] if e["name"] == name] == [
        (3, "established")
    ]


@pytest.mark.parametrize(
    ("scope", "caller"),
    [
        *((scope, group(thread_id="5")) for scope in ("chat", "thread", "user", "profile")),
        ("auto", dm()),
        ("project", Caller(platform="cli", project="/src/app")),
    ],
)
def test_entities_work_in_every_kind_of_scope(world, scope, caller):
    world.configure(scope=scope)
    chat = world.session(caller)
    chat.add("Robert Smith plays the cello")
    assert tool(chat, "alias", entity="Robert Smith", content="Bobby")["merged"] is False
    assert found(chat, "probe", entity="bobby") == ["Robert Smith plays the cello"]
    if scope != "profile":
        assert found(world.group("-200", "2"), "probe", entity="Bobby") == []
        assert tool(world.group("-200", "2"), "entities")["entities"] == []


def test_names_follow_the_text(world):
    chat = world.group()
    fact = chat.add("Mira leads Project Falcon", entities=["Mira", "Platform"])
    tool(chat, "update", fact_id=fact.id, trust_delta=0.1)
    chat.change(fact.id, "Noor Aziz leads the migration")
    assert found(chat, "probe", entity="Mira") == found(chat, "probe", entity="Project Falcon") == []
    assert {entity["name"] for entity in tool(chat, "entities")["entities"]} == {"Noor Aziz", "Platform"}

    tool(chat, "change", fact_id=fact.id, content="Nobody leads the migration", entities=["Storage"])
    assert [entity["name"] for entity in tool(chat, "entities")["entities"]] == ["Storage"]
    tool(chat, "revert", fact_id=fact.id)
    assert found(chat, "probe", entity="Noor Aziz") == ["Noor Aziz leads the migration"]
    tool(chat, "end", fact_id=fact.id)
    assert found(chat, "probe", entity="Noor Aziz") == []


def test_related_goes_one_step_beyond_an_entity(world):
    chat = world.group()
    chat.add("Mira likes figs", entities=["Mira"])
    chat.add("Mira works for Globex")
    chat.add("Globex is moving to Porto", entities=["Globex", "Porto"])
    chat.add("Porto is rainy")
    reply = tool(chat, "related", entity="Mira")
    assert [row["content"] for row in reply["results"]] == [
        "Mira works for Globex",
        "Mira likes figs",
        "Globex is moving to Porto",
    ]
    assert reply["related_entities"] == ["Globex"]


def test_an_unknown_name_falls_back_to_words_and_reason_still_needs_every_name(world):
    chat = world.group()
    chat.add("Mira keeps two beagles", keywords=["dog"])
    chat.add("Noor keeps a poodle", keywords=["dog"])
    reply = tool(chat, "probe", entity="dogs")
    assert reply["count"] == 2
    assert "search" in reply["hint"]
    assert found(chat, "reason", entities=["Mira", "dogs"]) == ["Mira keeps two beagles"]
    assert found(chat, "reason", entities=["Mira", "Noor"]) == found(chat, "reason", entities=["Mira", "Zed"]) == []


def test_probe_filters_and_pages(world):
    chat = world.group()
    ids = [chat.add(f"Mira owns boat {n}", category="tool" if n else "general").id for n in range(4)]
    tool(chat, "update", fact_id=ids[3], trust_delta=-0.5)
    assert tool(chat, "probe", entity="Mira", min_trust=0)["count"] == 4
    assert found(chat, "probe", entity="Mira", category="general") == ["Mira owns boat 0"]
    first = tool(chat, "probe", entity="Mira", limit=2)
    second = tool(chat, "probe", entity="Mira", limit=2, offset=first["next_offset"])
    assert {row["fact_id"] for row in first["results"] + second["results"]} == set(ids[:3])
    assert "next_offset" not in second


def test_reads_cover_a_space_and_edits_do_not(world):
    handbook(world, Draft(text="Dana Reyes approves refunds"), Draft(text="Ivo Kral runs payroll"))
    chat = world.group()
    chat.add("Dana Reyes is away in May")
    tool(chat, "alias", entity="Dana Reyes", content="DR")
    assert {row["fact_id"] for row in tool(chat, "probe", entity="DR")["results"]} == {1, "handbook#1"}
    assert ("Ivo Kral", "handbook") in [(e["name"], e.get("store")) for e in tool(chat, "entities")["entities"]]
    assert tool(chat, "rename", entity="Ivo Kral", content="Ivo")["error_code"] == "not_found"
    assert tool(chat, "delete_entity", entity="Ivo Kral")["error_code"] == "not_found"


def test_a_damaged_space_is_named_and_the_home_store_still_answers(world):
    handbook(world, Draft(text="Dana Reyes approves refunds"))
    chat = world.group()
    chat.add("Dana Reyes is away in May")
    with Call.of_operator(world.site, Scope("space", name="handbook")).writing() as store:
        store.rows.put_fact(1, True, 0, 0, bytes(64))
    asks = {"probe": 1, "related": 1, "reason": 1, "entities": 1, "contradict": 0}
    for action, count in asks.items():
        reply = tool(chat, action, entity="Dana Reyes", entities=["Dana Reyes"])
        assert (reply["count"], reply["unreadable_stores"]) == (count, ["handbook"])


def test_saved_probes_are_made_again_when_the_rules_change(world, monkeypatch):
    chat = world.group()
    chat.add("Mirabel rows")
    tool(chat, "alias", entity="Mirabel", content="Captain")
    monkeypatch.setattr("hermes_bulkhead.store.text.names._PROBE_LENGTH", 2)
    monkeypatch.setattr(links, "fingerprint", lambda: "other rules")
    chat.add("Mirabel fences")
    assert set(found(chat, "probe", entity="Captain")) == {"Mirabel rows", "Mirabel fences"}
    assert len(chat.search("Captain")) == 2


def test_adding_a_fact_opens_no_other_fact_and_few_names(world, monkeypatch):
    chat = world.group()
    call = chat.call()
    with call.writing() as store:
        links.restore(store, [links.Entity(f"Project {n}x", (links.Alias(f"P{n}"),)) for n in range(200)])
        for number in range(50):
            edits.add(call, Draft(text=f"Mira reviewed Project {number}x"))
    checked, names_in = [], mentions.names_in
    monkeypatch.setattr(mentions, "names_in", lambda text, name: checked.append((text, name)) or names_in(text, name))
    chat.add("Mira closed Project 7x", entities=["Mira"])
    assert {text for text, _ in checked} == {"Mira closed Project 7x"}
    assert len(checked) < 10
