import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from format.contents import contents
from format.make import HERE, START

from hermes_bulkhead import StoreError
from hermes_bulkhead.store import copies
from hermes_bulkhead.store.records import RecordType
from hermes_bulkhead.store.registry import REGISTRY
from world import DAY, texts

CHESS, KILN = "Chess is on Fridays", "The kiln is fired on Mondays"


def rotate(world):
    keys = world.router.admin().keys
    assert keys.rotate(keys.plan_rotate()).complete


def name_of(world, chat):
    return world.site.catalog.name(chat.call().access.home.scope)


def sealer_of(world, name):
    """The store's sealer, and whether the next rotation would replace it."""
    catalog = world.site.catalog
    with catalog.maintenance.checked(name, catalog.keyring.ensure()) as copy:
        return copy.sealer, copy.needs_reseal(world.now)


def same_key(one, other):
    try:
        return other.unseal("test", one.seal("test", b"value")) == b"value"
    except StoreError:
        return False


def test_a_rotation_reseals_the_stores_that_erased_something_and_the_registry(world):
    erased, untouched = world.group("-1"), world.group("-2")
    for chat in (erased, untouched):
        chat.add(CHESS)
    erased.forget(erased.add(KILN))
    erased.add("Tea is at four")  # the flag outlasts the rewrite and later writes
    names = [name_of(world, erased), name_of(world, untouched), REGISTRY]
    before = [sealer_of(world, name) for name in names]
    rotate(world)
    after = [sealer_of(world, name) for name in names]
    assert [flagged for _, flagged in (*before[:2], *after[:2])] == [True, False, False, False]
    assert [same_key(old, new) for (old, _), (new, _) in zip(before, after, strict=True)] == [False, True, False]
    assert texts(erased.search("chess")) == [CHESS]
    standby = world.site.registry.standby
    assert bool(standby.verified(world.site.catalog.keyring.ensure(), world.now)) == standby.is_kept


def test_an_expiry_flags_a_store_when_it_comes_even_after_a_reseal(world):
    (chat := world.group()).add(CHESS)
    with world.site.catalog.write(chat.call().access.home) as store:
        store.records(RecordType("note", str)).put("key", KILN, expires=world.now + DAY)
    chat.forget(chat.add("The gate code changed"))
    rotate(world)
    assert not sealer_of(world, name_of(world, chat))[1]
    world.wait(days=2)
    chat.add("Tea is at four")
    old, flagged = sealer_of(world, name_of(world, chat))
    rotate(world)
    new, still = sealer_of(world, name_of(world, chat))
    assert (flagged, still, same_key(old, new)) == (True, False, False)


def test_counters_refs_tombstones_and_an_open_snapshot_survive_a_reseal(world):
    chat = world.group()
    fact = chat.add(CHESS)
    chat.forget(chat.add(KILN))
    catalog, grant = world.site.catalog, chat.call().access.home
    catalog.count(grant, lambda store: store.counters.add(fact.id))
    with catalog.snapshot(grant) as snapshot:
        ref = snapshot.ref(snapshot.get(fact.id))
        rotate(world)
        assert texts(snapshot.facts()) == [CHESS]
    with catalog.read(grant) as store:
        assert (store.current(ref).retrievals, bool(store.tombstones.find(KILN))) == (1, True)
    assert texts(chat.search("chess")) == texts(world.restart().session(chat.caller).search("chess")) == [CHESS]


@pytest.mark.parametrize("released", ["1", "2"])
@pytest.mark.sqlite_files
def test_a_resealed_copy_of_a_released_store_has_every_value_and_nothing_that_the_fixed_key_opens(world, released):
    shutil.copytree(HERE / released, world.home, dirs_exist_ok=True)
    world.now = START
    catalog, before = world.site.catalog, contents(world.site)
    keys = catalog.keyring.ensure()
    for name in catalog.maintenance.names():
        with catalog.maintenance.checked(name, keys) as copy:
            old = [row[1] for row in (*copy.rows.all_facts(), *copy.rows.all_blocks())]
            old += [copy.rows.meta["key"], *(record.body for record in copy.rows.all_records())]
            copy.reseal(keys)
            image = copy.image(keys)
        assert not [sealed for sealed in old if sealed[:40] in image]
        with copies.opened(image, keys) as copy, pytest.raises(StoreError):
            copy.sealer.fixed.unseal("identity", copy.rows.meta["identity"])
        Path(catalog.location(name)).write_bytes(image)
    assert contents(world.restart().site()) == before


def test_a_restored_store_gets_a_sealing_key_of_its_own(world, tmp_path):
    (chat := world.group()).add(CHESS)
    old, _ = sealer_of(world, name_of(world, chat))
    assert world.cli("backup", tmp_path / "backup.zip").code == 0
    world.remove(chat)
    assert world.cli("restore", tmp_path / "backup.zip", "--yes").code == 0
    assert not same_key(old, sealer_of(world, name_of(world, chat))[0])
    assert texts(chat.search("chess")) == [CHESS]


def test_a_damaged_row_does_not_hold_up_a_rotation(world):
    chat = world.group()
    chat.add(CHESS)
    chat.forget(chat.add("Tea is at four"))
    broken = chat.add(KILN)
    if world.database:
        world.database.sql("UPDATE bulkhead.facts SET body = substr(body, 2) WHERE id = %s", (broken.id,))
        rotate(world)
        with world.site.catalog.read(chat.call().access.home) as store:
            assert store.get(1).text == CHESS
        return
    with closing(sqlite3.connect(world.file_of(chat))) as file, file:
        file.execute("UPDATE facts SET body = zeroblob(60) WHERE id = ?", (broken.id,))
    rotate(world)
    assert "1 fact(s) were saved" in world.cli("doctor", "--fix").out
    assert texts(chat.facts()) == [CHESS]
