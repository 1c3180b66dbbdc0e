"""Work that goes through a whole store, or compares texts, must leave the store free for its writers."""

import pytest

from hermes_bulkhead.store.claims import compare
from hermes_bulkhead.store.reader import FactReader
from world import tool


def is_free(world, name):
    try:
        with world.locked(name):
            return True
    except Exception:  # each database has its own error
        return False


@pytest.mark.parametrize(
    "arguments",
    [
        *({"action": action} for action in ("contradict", "review", "enrich", "stats", "entities")),
        {"action": "list", "as_of": "2020-01-01"},
        {"action": "about_me", "name": "my_memory"},
        {"action": "add", "content": "Ann lives in Oslo"},
    ],
    ids=lambda arguments: arguments["action"],
)
def test_the_store_is_free_during_long_work(world, monkeypatch, arguments):
    chat, seen = world.group(), []
    chat.add("Ann lives in Porto")
    chat.add("Ann lives in Lisbon")
    name = world.name_of(chat)

    def watched(work):
        def run(*args, **kwargs):
            seen.append(is_free(world, name))
            return work(*args, **kwargs)

        return run

    monkeypatch.setattr(FactReader, "facts", watched(FactReader.facts))
    monkeypatch.setattr(compare, "verdict", watched(compare.verdict))
    assert "error" not in tool(chat, **arguments)
    assert set(seen) == {True}
