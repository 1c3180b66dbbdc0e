import shutil
import sqlite3
from contextlib import closing

import pytest

from hermes_bulkhead import StoreError
from hermes_bulkhead.promotion import ledger
from hermes_bulkhead.promotion.publish.retraction import retract_stale
from hermes_bulkhead.scopes.keys import Keys, KeySource, new_master
from hermes_bulkhead.scopes.scope import PROFILE
from hermes_bulkhead.store.backends.sqlite.backend import SqliteBackend
from hermes_bulkhead.store.backends.sqlite.database import Database
from world import texts


def test_a_loop_over_all_stores_reports_a_broken_one_and_goes_on(world):
    for chat in ("-1", "-2", "-3"):
        world.group(chat).add("Ours")
    catalog, errors = world.site.catalog, {}
    broken = world.file_of(world.group("-2"))
    broken.write_bytes(b"junk")
    assert sorted(each.scope.chat for each in catalog.summaries(on_error=errors.__setitem__)) == ["-1", "-3"]
    assert {name: error.code for name, error in errors.items()} == {broken.stem: "damaged"}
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


def test_an_older_store_is_not_migrated_by_a_key_that_does_not_open_it(world):
    world.group().add("Ours")
    path = world.file_of(world.group())
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 1")
    before, wrong = path.read_bytes(), Keys((new_master(),))
    for job in (world.site.catalog.maintenance.whose, world.site.catalog.maintenance.rewrap):
        with pytest.raises(StoreError, match="another master key"):
            job(path.stem, wrong)
    assert path.read_bytes() == before


def test_a_store_that_was_renamed_like_the_registry_is_put_back(world):
    world.group().add("Ours")
    path = world.file_of(world.group())
    shutil.move(path, path.with_name("registry.db"))
    world.cli("doctor", "--fix")
    assert texts(world.group().facts()) == ["Ours"]
