"""A router reuses what it has worked out, yet a change on disk takes effect on its next call."""

import os

import pytest

from hermes_bulkhead import BulkheadError
from world import group

STANDUP, WHEN = "Stand-up is on Wednesdays", "when is stand-up?"


@pytest.fixture
def chat(world):
    chat = world.group()
    chat.add(STANDUP)
    assert chat.recall(WHEN).facts
    return chat


def refusal(chat):
    with pytest.raises(BulkheadError) as caught:
        chat.recall(WHEN)
    return caught.value.code


def overwrite(path, content):
    """Leave the inode and the time of change as they were."""
    stat = path.stat()
    path.write_bytes(content)
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))


@pytest.mark.parametrize("name", ["master.key", pytest.param("naming.key", marks=pytest.mark.sqlite_files)])
def test_a_changed_or_missing_key(world, chat, name):
    path = world.data / name
    right = path.read_bytes()
    overwrite(path, b"x" * len(right))
    assert refusal(chat) == "wrong_key"
    path.unlink()
    assert refusal(chat) == "key_missing"
    path.write_bytes(right)
    assert chat.recall(WHEN).facts


def test_a_changed_variable_in_the_name_of_the_key_file(world, chat, monkeypatch):
    monkeypatch.setenv("KEYS", str(world.data))
    world.configure(key_file="$KEYS/master.key")
    assert chat.recall(WHEN).facts
    monkeypatch.setenv("KEYS", str(world.home))
    assert refusal(chat) == "key_missing"


def test_a_changed_time_zone(world, chat, monkeypatch):
    monkeypatch.setenv("HERMES_TIMEZONE", "Asia/Tokyo")
    assert chat.call().runtime.host.timezone.key == "Asia/Tokyo"


def test_a_swapped_store(world, chat):
    other = world.group("-200")
    other.add("Stand-up is on Fridays")
    assert other.recall(WHEN).facts
    if world.database:
        ours, theirs = map(world.name_of, (chat, other))
        world.remove(chat)
        for table in ("stores", "facts", "texts", "blocks", "records", "ties"):
            world.database.sql(f"UPDATE bulkhead.{table} SET store = %s WHERE store = %s", (ours, theirs))
    else:
        overwrite(world.file_of(chat), world.bytes_of(other))
    assert refusal(chat) == "misplaced"


def test_a_forget_through_another_router(world, chat):
    world.restart().session(group()).forget(1)
    assert not chat.recall(WHEN).facts
