import threading

import pytest

from hermes_bulkhead import StoreError
from hermes_bulkhead.scopes.keys import Keys, new_master
from world import texts

CHESS = "Chess is on Fridays"


def test_the_bot_goes_on_during_a_rotation_and_the_old_key_then_opens_nothing(world, findings):
    world.group().add(CHESS)
    old, stop, chats, failures = world.site.catalog.keyring.masters(), threading.Event(), [], []

    def talk():
        while not stop.is_set():
            try:
                chats.append(world.group(f"-{len(chats) + 1}"))
                chats[-1].add(CHESS)
            except StoreError as error:
                failures.append(error)

    talker = threading.Thread(target=talk)
    talker.start()
    try:
        codes = [world.cli("keys", "rotate", "--yes").code for _ in range(2)]
    finally:
        stop.set()
        talker.join()
    kept = [world.data / "master.key"] if world.database else []  # until `keep_old_keys_days` is up
    assert (codes, failures, findings(world), world.places_holding(old[0])) == ([0, 0], [], set(), kept)
    assert all(texts(chat.facts()) == [CHESS] for chat in chats)
    for name in (*world.stores(), "registry"):
        with pytest.raises(StoreError, match="another master key"):
            world.site.catalog.maintenance.whose(name, Keys(old))


@pytest.mark.sqlite_files
def test_the_old_key_stays_while_any_file_needs_it(world):
    world.group().add(CHESS)
    path, source = world.file_of(world.group()), world.site.catalog.keyring
    sound = path.read_bytes()
    path.write_bytes(b"garbage")
    assert (world.cli("keys", "rotate", "--yes").code, len(source.masters())) == (1, 2)
    path.write_bytes(sound)
    assert (world.cli("keys", "rotate", "--yes").code, len(source.masters())) == (0, 1)
    path.write_bytes(sound)  # as when a file that was set aside is put back
    assert "earlier master key" in world.cli("doctor", "--fix").out
    assert texts(world.group().facts()) == [CHESS]


def test_a_key_in_the_environment_is_rotated_by_giving_both(world, monkeypatch):
    old, new = new_master().decode(), new_master().decode()
    monkeypatch.setenv("BULKHEAD_KEY", old)
    (world.home / ".env").write_text(f"BULKHEAD_KEY={old}\n")
    world.group().add(CHESS)
    assert "NEW,OLD" in world.cli("keys", "rotate", "--yes").err
    monkeypatch.setenv("BULKHEAD_KEY", f"{new},{old}")
    assert world.cli("keys", "rotate", "--yes").code == 1  # the bot would not have the new one
    monkeypatch.delenv("BULKHEAD_KEY")
    (world.home / ".env").write_text(f'export BULKHEAD_KEY="{new},{old}"\n')
    assert ("Leave the old key in" if world.database else "take the old key out") in world.cli(
        "keys", "rotate", "--yes"
    ).out
    monkeypatch.setenv("BULKHEAD_KEY", new)
    assert texts(world.group().facts()) == [CHESS]
    assert not (world.data / "master.key").exists()
