import pytest

from hermes_bulkhead import InputError, Router

BEES = "Ann keeps bees"
MISTAKES = {
    "home": lambda chat, home: Router.open(None),
    "settings": lambda chat, home: Router.open(home, "scope: chat"),
    "clock should": lambda chat, home: Router.open(home, clock=5),
    "clock's time": lambda chat, home: Router.open(home, clock=lambda: "noon").session(chat.caller).add(BEES),
    "model": lambda chat, home: Router.open(home, model="a-model-name"),
    "caller": lambda chat, home: Router.open(home).session({"platform": "telegram"}),
    "text should be a string": lambda chat, home: chat.add(BEES.encode()),
    "category": lambda chat, home: chat.add(BEES, category=5),
    "keywords": lambda chat, home: chat.add(BEES, keywords=["honey", 5]),
    "entities": lambda chat, home: chat.add(BEES, entities=5),
    "fact_id": lambda chat, home: chat.forget(10**5000),
    "query": lambda chat, home: chat.search(None),
    "limit": lambda chat, home: chat.search("bees", limit="5"),
    "message": lambda chat, home: chat.recall(None),
    "words": lambda chat, home: chat.observe(["hello"]),
    "at should be a datetime": lambda chat, home: chat.observe(BEES, at="2026-01-01"),
    "seconds since": lambda chat, home: chat.observe(BEES, at=1_800_000_000_000),
}


@pytest.mark.parametrize("named", MISTAKES)
def test_a_wrong_argument_is_named_and_changes_nothing(world, named):
    world.configure(capture="rules")
    with pytest.raises(InputError, match=named):
        MISTAKES[named](world.group(), world.home)
    assert world.stores() == []


def test_recall_is_off_where_memory_is_tools_only(world):
    world.configure(memory_mode="tools")
    chat = world.group()
    chat.add(BEES)
    assert chat.recall("who keeps bees?").block == ""
    assert chat.search("bees")
