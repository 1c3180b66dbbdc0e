"""Work that goes through a whole store, or compares texts, must leave the store free for its writers."""

import sqlite3
from contextlib import closing

import pytest

from hermes_bulkhead.store.claims import compare
from hermes_bulkhead.store.reader import FactReader
from world import tool


def is_free(path):
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            return False
    return True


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
    path = world.file_of(chat)

    def watched(work):
        def run(*args, **kwargs):
            seen.append(is_free(path))
            return work(*args, **kwargs)

        return run

    monkeypatch.setattr(FactReader, "facts", watched(FactReader.facts))
    monkeypatch.setattr(compare, "verdict", watched(compare.verdict))
    assert "error" not in tool(chat, **arguments)
    assert set(seen) == {True}
