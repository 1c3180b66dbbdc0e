"""A turn that stores nothing syncs nothing, and its counters are kept all the same."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hermes_bulkhead import StoreError
from hermes_bulkhead.store import catalog
from hermes_bulkhead.store.backends.sqlite import backend
from world import dm, group, tool

STANDUP, PARKING = "Stand-up is on Wednesdays", "Guests park behind the library"
WHEN, WHERE = "when is stand-up?", "where do guests park?"


def turn(chat, words):
    chat.begin_turn(words)
    recall = chat.recall(words)
    chat.end_turn()
    return recall


def counts(chat):
    return {fact["content"]: fact["retrieval_count"] for fact in tool(chat, "list")["facts"]}


def counters(world, chat):
    """A store's sealed counters, or None."""
    name = world.name_of(chat)
    if world.database:
        return world.database.sql("SELECT counters FROM bulkhead.stores WHERE store = %s", (name,))[0][0]
    return path.read_bytes() if (path := world.data / "counters" / name).exists() else None


def set_counters(world, chat, content):
    name = world.name_of(chat)
    if world.database:
        world.database.sql("UPDATE bulkhead.stores SET counters = %s WHERE store = %s", (content, name))
    elif content is None:
        (world.data / "counters" / name).unlink(missing_ok=True)
    else:
        (world.data / "counters" / name).write_bytes(content)


def durable_files(world):
    """Folders are included: SQLite cannot write without making a journal in one."""
    paths = [path for path in world.data.rglob("*") if "counters" not in path.relative_to(world.data).parts]
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}


@pytest.fixture
def chat(world):
    chat = world.group()
    chat.add(STANDUP)
    chat.add(PARKING)
    return chat


@pytest.mark.parametrize("caller", [group(), dm()], ids=["group", "dm"])
def test_quiet_turns_sync_nothing_on_any_day(world, monkeypatch, caller):
    chat = world.session(caller)
    chat.add(STANDUP)
    chat.add(PARKING)
    before, synced = (durable_files(world), world.sealed_rows(chat)), []
    monkeypatch.setattr(os, "fsync", synced.append)
    for days in (0, 0, 1, 0, 3):
        world.wait(days)
        assert turn(chat, WHEN).facts
        assert not turn(chat, "lol ok").facts
    chat.end_conversation()
    assert (durable_files(world), world.sealed_rows(chat)) == before and not synced
    assert counts(chat) == {STANDUP: 5, PARKING: 0}


def test_a_process_that_ends_without_warning_keeps_its_counts(world, chat):
    script = f"""
import os, sys
from hermes_bulkhead import Caller, Router
chat = Router.open(sys.argv[1]).session(Caller(platform="telegram", chat_id="-100", chat_type="group", author_id="1"))
chat.recall({WHEN!r})
chat.end_turn()
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script, world.home], check=True)
    assert counts(chat)[STANDUP] == 1


def test_the_next_write_moves_the_counts_into_the_store_once(world, chat):
    for words in (WHEN, WHEN, WHERE):
        turn(chat, words)
    tool(chat, "helpful", "fact_feedback", fact_id=1)
    assert counts(chat) == {STANDUP: 2, PARKING: 1}
    set_counters(world, chat, None)
    assert counts(chat) == {STANDUP: 2, PARKING: 1}


def test_counts_past_the_limit_go_into_the_store(world, chat, monkeypatch):
    monkeypatch.setattr(catalog, "_MOST_COUNTS", 1)
    turn(chat, WHEN)
    turn(chat, WHERE)
    assert counters(world, chat)
    set_counters(world, chat, None)
    assert counts(chat) == {STANDUP: 1, PARKING: 1}


def test_simultaneous_turns_all_count(world, chat, monkeypatch):
    monkeypatch.setattr(catalog, "_COUNTING_WAIT", 30)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: turn(world.restart().session(group()), WHEN), range(24)))
    assert counts(chat)[STANDUP] == 24


def test_a_backup_has_the_counts(world, chat, tmp_path):
    turn(chat, WHEN)
    assert world.cli("backup", tmp_path / "backup").code == 0
    world.remove(chat)
    assert world.cli("restore", tmp_path / "backup", "--yes").code == 0
    assert counts(chat) == {STANDUP: 1, PARKING: 0}


def test_no_count_outlives_a_forget_or_passes_to_a_new_text(world, chat):
    turn(chat, WHEN)
    late = world.group()
    assert late.recall(WHEN).facts and late.recall(WHERE).facts
    chat.forget(1)
    chat.change(2, "Guests park in the yard")
    late.end_turn()
    with chat.call().reading() as store:
        assert len(store.counters) == 0
    assert counts(chat) == {"Guests park in the yard": 0}


def test_counters_go_with_their_store_and_never_bring_it_back(world, chat):
    private = world.dm()
    private.add(STANDUP)
    turn(private, WHEN)
    turn(chat, WHERE)
    assert private.recall(WHEN).facts
    name = world.name_of(private)
    assert world.cli("scopes", "destroy", name, "--yes").code == 0
    private.end_turn()
    assert not [place for place in world.stored() if name in str(place)]
    assert counts(chat)[PARKING] == 1


@pytest.mark.parametrize("spoil", [lambda old, _: old[:-3], lambda old, _: bytes(len(old)), lambda _, other: other])
def test_torn_or_foreign_counters_count_as_none(world, chat, spoil):
    other = world.group("-200")
    other.add(STANDUP)
    turn(other, WHEN)
    turn(chat, WHEN)
    set_counters(world, chat, spoil(counters(world, chat), counters(world, other)))
    assert counts(chat)[STANDUP] == 0
    turn(chat, WHEN)
    assert counts(chat)[STANDUP] == 1


@pytest.mark.sqlite_files
def test_a_chat_works_where_counters_cannot_be_written(world, chat):
    (world.data / "counters").write_text("in the way")
    assert turn(chat, WHEN).facts
    chat.forget(2)
    assert counts(chat) == {STANDUP: 0}


def test_the_daily_scan_moves_on_without_a_write_and_its_question_is_asked(world):
    chat = world.group()
    for number in range(50):
        chat.add(f"Locker{number} belongs to team{number}")
    chat.add("Ann likes green tea", origin="inferred")
    turn(chat, "morning")
    for _ in range(2):
        world.wait(1)
        assert "you guessed" not in turn(world.restart().session(group()), "morning").block
    assert "you guessed" in turn(chat, "morning").block


@pytest.mark.sqlite_files
def test_a_turn_opens_its_store_once_for_each_call(chat, monkeypatch):
    opened, connect = [], backend.connect
    monkeypatch.setattr(backend, "connect", lambda *given, **more: opened.append(given) or connect(*given, **more))
    assert turn(chat, WHEN).facts
    assert len(opened) == 3


def test_a_denial_is_found_while_the_store_is_too_busy_for_counting(world, chat, monkeypatch):
    def busy(*_):
        raise StoreError("busy", "It is locked.")

    monkeypatch.setattr(type(world.site.catalog._backend), "hold", busy)
    turn(world.group(author="2"), "Stand-up is not on Wednesdays")
    assert "somebody here disputed" in turn(chat, "morning").block
