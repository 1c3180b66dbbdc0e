import os
import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from functools import partial

import pytest

from hermes_bulkhead import StoreError
from hermes_bulkhead.promotion import ledger
from hermes_bulkhead.promotion.publish.retraction import retract_stale
from hermes_bulkhead.scopes.forks import loaded_once
from hermes_bulkhead.scopes.keys import Keys, KeySource, new_master
from hermes_bulkhead.scopes.scope import PROFILE
from hermes_bulkhead.store.backends.sqlite import database
from hermes_bulkhead.store.backends.sqlite.backend import SqliteBackend
from hermes_bulkhead.store.backends.sqlite.connection import FileConnection
from hermes_bulkhead.store.backends.sqlite.database import Database
from world import texts


def test_a_loop_over_all_stores_reports_a_broken_one_and_goes_on(world):
    for chat in ("-1", "-2", "-3"):
        world.group(chat).add("Ours")
    catalog, errors = world.site.catalog, {}
    world.damage(broken := world.name_of(world.group("-2")))
    assert sorted(each.scope.chat for each in catalog.summaries(on_error=errors.__setitem__)) == ["-1", "-3"]
    assert {name: error.code for name, error in errors.items()} == {broken: "damaged"}
    (world.data / "master.key").unlink()
    with pytest.raises(StoreError, match="master key is missing"):
        list(catalog.summaries())


def test_the_back_end_is_given_nothing_readable(world, monkeypatch):
    seen, run = [], Database.rows
    monkeypatch.setattr(Database, "rows", lambda self, *given: seen.append(repr(given)) or run(self, *given))
    chat = world.group("chatmarker", "authormarker", author_name="Namemarker")
    fact = chat.add("Textmarker is here")
    assert chat.search("textmarker")
    chat.forget(fact)
    assert seen and not [each for each in seen if "marker" in each.lower()]


@pytest.mark.sqlite_files
def test_no_key_is_made_while_the_back_end_has_data_elsewhere(world, tmp_path):
    world.group().add("Ours")
    with pytest.raises(StoreError, match="data exists"):
        KeySource(tmp_path / "keys", SqliteBackend(world.data)).ensure()
    assert not (tmp_path / "keys").exists()


def test_a_retraction_takes_the_promotion_lock_even_if_nobody_has_before(world, monkeypatch):
    world.group().add("Ours")
    taken, lock = [], ledger.lock
    monkeypatch.setattr(ledger, "lock", lambda context: taken.append(True) or lock(context))
    (world.data / "promotion.lock").unlink(missing_ok=True)
    retract_stale(world.site.promotion, PROFILE)
    assert taken


@pytest.mark.sqlite_files
def test_an_older_store_is_not_migrated_by_a_key_that_does_not_open_it(world):
    world.group().add("Ours")
    path = world.file_of(world.group())
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 1")
    before, wrong = path.read_bytes(), Keys((new_master(),))
    maintenance = world.site.catalog.maintenance
    for job in (maintenance.whose, partial(maintenance.rewrap, now=world.now)):
        with pytest.raises(StoreError, match="another master key"):
            job(path.stem, wrong)
    assert path.read_bytes() == before


@pytest.mark.sqlite_files
def test_a_store_that_was_renamed_like_the_registry_is_put_back(world):
    world.group().add("Ours")
    path = world.file_of(world.group())
    shutil.move(path, path.with_name("registry.db"))
    world.cli("doctor", "--fix")
    assert texts(world.group().facts()) == ["Ours"]


@pytest.mark.parametrize("crowded", [True, False])
@pytest.mark.sqlite_files
def test_a_call_waits_on_while_others_commit_and_gives_up_on_a_stuck_store(world, monkeypatch, crowded):
    chat = world.group()
    chat.add("Ours")
    path, began = world.file_of(chat), time.monotonic()
    monkeypatch.setattr(database, "READ_WAIT", 0.2)
    gives_up = FileConnection._gives_up

    def meanwhile(*given):
        if crowded:
            os.utime(path)  # as each commit does
        if crowded and time.monotonic() - began > 0.5:
            other.rollback()
        return gives_up(*given)

    monkeypatch.setattr(FileConnection, "_gives_up", meanwhile)
    with closing(sqlite3.connect(path)) as other, nullcontext() if crowded else pytest.raises(StoreError, match="lock"):
        other.execute("BEGIN EXCLUSIVE")
        assert texts(chat.facts()) == ["Ours"]


def test_threads_that_need_the_same_data_load_it_once():
    loads = []
    load = loaded_once(lambda name: time.sleep(0.05) or loads.append(name) or name.upper())
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(load, "aaab")) == list("AAAB")
    assert sorted(loads) == ["a", "b"]


@pytest.mark.sqlite_files
def test_no_thread_takes_a_files_lock_while_another_closes_it(world):
    """SQLite would let the close drop that lock. benchmarks/lock_race.py counts how often."""
    world.group().add("Ours")
    path, closing_now, order = world.file_of(world.group()), threading.Event(), []

    class SlowToClose(sqlite3.Connection):
        def close(self):
            closing_now.set()
            time.sleep(0.1)
            order.append("closed")
            super().close()

    class Watched(FileConnection, SlowToClose):
        pass

    with closing(FileConnection(path, 5, queues=False)) as writer, ThreadPoolExecutor(1) as pool:
        pool.submit(lambda: Watched(path, 5, queues=False).close())
        assert closing_now.wait(5)
        writer.execute("BEGIN IMMEDIATE")
        order.append("locked")
    assert order == ["closed", "locked"]
