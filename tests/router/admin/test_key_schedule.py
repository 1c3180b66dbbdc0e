"""Rotation on a schedule and the destruction of old keys, for one machine and for the nodes of a database."""

import shutil
from datetime import timedelta

import pytest

from hermes_bulkhead import SettingsError, StoreError
from hermes_bulkhead.scopes.keys import Keys, new_master
from hermes_bulkhead.store.maintenance import Maintenance
from world import World, dm, texts, tool

CHESS, KILN = "Chess is on Fridays", "The kiln is fired on Mondays"
UNSCHEDULED = "destroyed, which is not scheduled."


@pytest.fixture
def node(tmp_path, database_url):
    """Returns another home of one database at each call, with a copy of the key file of `like`."""

    def make(name, like=None, **settings):
        home = World(tmp_path / name)
        home.configure(**{"database_url": database_url, "keep_old_keys_days": 2} | settings)
        if like:
            copy_keys(like, home)
            home.group().facts()
        return home

    return make


@pytest.fixture
def first(node):
    (home := node("first")).group().add(CHESS)
    return home


def copy_keys(source, target):
    target.data.mkdir(parents=True, exist_ok=True)
    shutil.copy(source.data / "master.key", target.data)


def held(home):
    return home.site.catalog.keyring.masters()


def present(home):
    return home.site.catalog.keyring.ensure().masters[0]


def night(home, days=1):
    home.wait(days=days)
    return {alert.code: alert.message for alert in home.router.admin().nightly().alerts}


def rotate(home):
    keys = home.router.admin().keys
    return keys.rotate(keys.plan_rotate())


def doctor(home):
    found = home.router.admin().doctor()
    return {each.code: each.message for each in (*found.warnings, *found.problems)}


def answer(home, chat="-100"):
    """What a forget says of the server's log."""
    session = home.group(chat)
    told = session.forget(session.add(f"The gate code is word{new_master().decode()[:4]}")).not_reached
    [sentence] = [each for each in told if "replicas" in each]
    return sentence


@pytest.mark.sqlite_files
def test_files_keep_old_keys_for_ever_unless_told_otherwise(world, tmp_path):
    chat = world.group()
    assert not [each for each in chat.forget(chat.add(KILN)).not_reached if "key" in each]
    chat.add(CHESS)
    backup, old = tmp_path / "backup.zip", present(world)
    shutil.move(world.data / "master.key", key_file := tmp_path / "master.key")
    world.configure(key_file=str(key_file))
    assert world.cli("backup", backup).code == 0
    rotate(world)
    night(world, 400)
    assert (world.site.catalog.keyring.retired(), list(world.data.glob("keys.sealed"))) == ((old,), [])
    world.configure(key_file=str(key_file), keep_old_keys_days=2)
    night(world), night(world)
    assert world.cli("restore", backup, "--yes").code == 0
    assert "destroyed 2 day(s) after" in world.cli("backup", tmp_path / "later.zip").out
    assert "keys rotate" in night(world)["rotation_due"]  # a key file is the operator's to change
    assert (world.site.catalog.keyring.retired(), world.cli("restore", backup, "--yes").code) == ((), 1)
    assert texts(chat.facts()) == [CHESS]


@pytest.mark.sqlite_files
def test_files_rotate_on_a_schedule_and_keep_a_key_that_a_store_still_needs(world):
    world.configure(keep_old_keys_days=2)
    world.group().add(CHESS)
    path, old = world.file_of(world.group()), present(world)
    before = path.read_bytes()
    assert [set(night(world)) for _ in range(3)] == [set(), set(), {"new_key"}]
    path.write_bytes(before)
    assert "not destroyed" in night(world, 2)["old_key"]
    assert world.site.catalog.keyring.retired() == (old,)
    assert "earlier master key" in world.cli("doctor", "--fix").out
    night(world)
    assert old not in (*held(world), *world.site.catalog.keyring.retired())
    assert texts(world.group().facts()) == [CHESS]


@pytest.mark.parametrize("value", [0, -1, 1.5, True, "never", "²", 10**6, [30]])
def test_a_period_that_could_be_misread_is_refused(world, value):
    world.configure(keep_old_keys_days=value)
    with pytest.raises(SettingsError, match=r"keep_old_keys_days.*from 1 to 36500, or forever"):
        world.group().facts()


def test_the_only_node_destroys_its_key_on_the_day_that_forget_named(first, node):
    node("first", keep_old_keys_days=None)
    assert answer(first).endswith(UNSCHEDULED)  # there has been no night
    assert night(first) == {}
    old, start, said = present(first), first.site.day(), answer(first)
    assert said.endswith(f"scheduled for {start + timedelta(60)}.")
    assert (night(first, 22), held(first)) == ({}, (old,))
    assert f"in use from {start + timedelta(30)}" in night(first)["new_key"]
    assert (answer(first), night(first, 6), present(first)) == (said, {}, old)
    night(first)
    assert present(first) != old
    night(first, 29)
    assert old in held(first)
    night(first)
    assert (first.files_holding(old), texts(first.group().facts())) == ([], [CHESS])
    first.wait(days=3)
    assert answer(first).endswith(UNSCHEDULED)  # the nights have stopped


def test_forever_schedules_nothing(first, node):
    node("first", keep_old_keys_days="forever")
    rotate(first)
    keys = held(first)
    assert (night(first), night(first, 400), held(first), len(keys)) == ({}, {}, keys, 2)
    assert answer(first).endswith(UNSCHEDULED)


def test_a_rotation_waits_for_every_node_and_each_then_destroys_the_old_key(first, node):
    second, old = node("second", like=first), present(first)
    night(first)
    assert "keys add" in first.cli("keys", "rotate", "--yes").err
    assert "keys add" in doctor(first)["no_key_schedule"]
    assert f"{second.data}, and run" in first.cli("keys", "add").out
    first.group("-2").add(KILN)  # a new store must not get a key that the other node lacks
    assert texts(second.group("-2").facts()) == [KILN]
    assert str(second.data) in first.cli("keys", "rotate", "--yes").err
    assert answer(first).endswith(UNSCHEDULED)
    assert str(second.data) in night(first, 5)["rotation_due"]
    assert "2 store(s) wait" in doctor(first)["overdue_reseal"]
    copy_keys(first, second)
    doctor(second)
    assert answer(first).endswith(f"scheduled for {first.site.day() + timedelta(3)}.")
    assert night(first) == {}
    second.group("-3").add(KILN)
    with pytest.raises(StoreError, match="another master key"):
        first.site.catalog.maintenance.whose(
            first.site.catalog.name(second.group("-3").call().access.home.scope), Keys((old,))
        )
    stale = (second.data / "master.key").read_bytes()
    assert str(second.data) in night(first, 2)["old_key"]
    assert "key 2 of its 2" in doctor(first)["old_key"]
    assert texts(second.group().facts()) == [CHESS]
    assert (first.files_holding(old), second.files_holding(old)) == ([], [])
    (second.data / "master.key").write_bytes(old + b"\n" + stale)  # as a deployment would put it back
    doctor(second), doctor(second)
    assert (held(second), "old_key" in doctor(first)) == (held(first), False)


def test_a_running_node_that_is_given_only_the_new_key_goes_on(first, node):
    second = node("second", like=first)
    first.router.admin().keys.add()
    copy_keys(first, second)
    doctor(second)
    assert rotate(first).complete
    (second.data / "master.key").write_bytes(present(first))
    assert texts(second.group().facts()) == [CHESS]


def test_a_node_that_missed_a_rotation_says_so_and_makes_no_key(first, node, postgres, database_url):
    second, third = node("second", like=first), node("third")
    postgres.sql("UPDATE bulkhead.nodes SET seen = seen - interval '2 days'", url=database_url)
    night(first), night(first, 5)
    assert len(held(first)) == 1  # the night does not lock out a quiet node
    assert rotate(first).complete
    for home, code in ((second, "wrong_key"), (third, "key_missing")):
        for _ in range(2):
            with pytest.raises(StoreError) as refused:
                home.group("-5").add(KILN)
            assert refused.value.code == code
        assert home.cli("keys", "add").code == home.cli("keys", "rotate", "--yes").code == 1
    assert (len(held(second)), held(third)) == (1, ())
    copy_keys(first, second)
    assert texts(second.group().facts()) == [CHESS]


def test_an_unfinished_rotation_keeps_the_old_key_and_any_node_finishes_it(first, node, monkeypatch):
    old = present(first)
    night(first)  # with so short a period, it makes the next key at once
    second = node("second", like=first)

    def busy(*_, **__):
        raise StoreError("busy", "It is locked.")

    with monkeypatch.context() as patch:
        patch.setattr(Maintenance, "rewrap", busy)
        assert not rotate(first).complete
        assert "unfinished" in night(first, 10)
    assert (old in held(first), "rotation" in doctor(second)) == (True, True)
    assert answer(first).endswith(UNSCHEDULED)
    second.now = first.now
    night(second)
    assert (old in held(second), "rotation" in doctor(first)) == (True, False)
    first.wait(days=6)
    assert "due to be destroyed" in doctor(first)["old_key"]


def test_a_store_that_is_back_under_the_old_key_is_resealed_before_that_is_destroyed(first):
    night(first)
    catalog, old = first.site.catalog, present(first)
    rotate(first)
    [name] = catalog.names()
    catalog.maintenance.rewrap(name, Keys((old, present(first))), first.now)
    night(first, 2)
    assert (old in held(first), texts(first.group().facts())) == (False, [CHESS])


def test_a_database_that_is_recovered_to_before_a_rotation_finds_its_key(first, postgres, database_url):
    tables = ("cluster", "markers", "stores", "facts", "texts", "blocks", "records", "ties")
    postgres.sql("".join(f"CREATE TABLE {name} AS TABLE bulkhead.{name};" for name in tables), url=database_url)
    old = present(first)
    assert rotate(first).complete
    back = (f"DELETE FROM bulkhead.{name}; INSERT INTO bulkhead.{name} TABLE {name};" for name in tables)
    postgres.sql("".join(back), url=database_url)
    assert (texts(first.group().facts()), present(first)) == ([CHESS], old)
    assert rotate(first).complete
    assert (texts(first.group().facts()), held(first)) == ([CHESS], (present(first), old))


def test_a_key_file_behind_a_link_loses_its_old_key_too(first, node, tmp_path):
    old, real = present(first), tmp_path / "real.key"
    shutil.move(first.data / "master.key", real)
    (first.home / "link").symlink_to(real)
    node("first", key_file="link")
    night(first), rotate(first), night(first, 2)
    assert real.read_bytes().split() == [present(first)] != [old]


def test_keys_from_the_environment_are_the_operators_to_replace_and_destroy(node, monkeypatch):
    old, new = new_master().decode(), new_master().decode()
    monkeypatch.setenv("BULKHEAD_KEY", old)
    first, second = node("first"), node("second")
    first.group().add(CHESS)
    night(first)
    second.router = second.restart(secrets=(secrets := {"BULKHEAD_KEY": old}))
    second.group().facts()
    assert "NEW,OLD" in first.cli("keys", "add").err
    monkeypatch.setenv("BULKHEAD_KEY", f"{old},{new}")
    assert "NEW,OLD" in first.cli("keys", "rotate", "--yes").err
    monkeypatch.setenv("BULKHEAD_KEY", f"{new},{old}")
    assert str(second.data) in first.cli("keys", "rotate", "--yes").err
    secrets["BULKHEAD_KEY"] = f"{new},{old}"
    doctor(second)
    assert answer(first).endswith(UNSCHEDULED)
    assert "cannot change the keys" in night(first, 2)["rotation_due"]  # a running bot may not have been restarted
    assert rotate(first).complete
    assert "key 2 of its 2" in night(first, 2)["old_key"]
    monkeypatch.setenv("BULKHEAD_KEY", new)
    secrets["BULKHEAD_KEY"] = new
    assert texts(second.group().facts()) == [CHESS]
    doctor(second)
    assert "old_key" not in doctor(first)


def test_every_form_of_erasure_says_what_the_server_keeps(first):
    told, chat = answer(first), first.group()
    one, other = chat.add(KILN), chat.add("Tea is at four")
    first.session(dm("2")).add("Bob likes jazz")
    assert told in tool(chat, "remove", fact_id=one.id)["not_reached"]
    assert told in first.cli("facts", "forget", other.id, "--scope", "telegram:-100", "--yes").out
    assert told in first.cli("person", "erase", "telegram:2", "--yes").out
    assert told in first.cli("scopes", "destroy", "telegram:-100", "--yes").out
