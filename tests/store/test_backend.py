"""What every back end must do."""

import threading

import pytest

from hermes_bulkhead import StoreError
from hermes_bulkhead.store.backends.backend import REGISTRY, Usage
from hermes_bulkhead.store.backends.choice import open_backend
from hermes_bulkhead.store.backends.cluster import Credentials
from hermes_bulkhead.store.backends.rows import RowCounts
from hermes_bulkhead.store.backends.sqlite import images

OURS, THEIRS, WHAT = "a" * 32, "b" * 32, "The store"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.database)])
def connect(request, tmp_path):
    """Each back end that this makes shares its stores with the others, as two processes would."""
    url = request.getfixturevalue("database_url") if request.param == "postgres" else None
    return lambda: open_backend(tmp_path / "data", url, lambda naming: Credentials())


@pytest.fixture
def backend(connect):
    backend = connect()
    for name in (OURS, THEIRS):
        backend.create(name, image(), lambda: True)
    return backend


@pytest.fixture
def rows(backend):
    """Our store, open for writing. The neighbour has the same ids and keys, and must come out unchanged."""
    with writing(backend, THEIRS) as theirs:
        fill(theirs, b"theirs")
    before = everything(backend, THEIRS)
    with writing(backend) as ours:
        yield ours
    assert everything(backend, THEIRS) == before


def image(key=b"wrapped"):
    with images.blank(WHAT) as rows:
        rows.set_meta("key", key)
        return rows.export()


def writing(backend, name=OURS, wait=None):
    return backend.open(name, WHAT, write=True, wait=wait)


def reading(backend, name=OURS):
    return backend.open(name, WHAT, write=False)


def put(rows, key, kind="note", body=None, owner=None, expires=None, facts=()):
    rows.put_record(kind, key, body or key, owner=owner, expires=expires, facts=facts)
    return rows.select_records(kind, 0, key=key)[0][0]


def bodies(rows, kind="note", now=0, **conditions):
    return [body for _, _, body, _ in rows.select_records(kind, now, **conditions)]


def fill(rows, body):
    rows.set_meta("state", body)
    rows.put_fact(1, True, 10, 10, body)
    rows.add_text(b"digest", 1)
    rows.put_block(0, b"token", body)
    put(rows, b"a", body=body, owner=b"ann", expires=50, facts=[1])


def everything(backend, name=OURS):
    with reading(backend, name) as rows:
        facts = rows.scan_facts(-1, 9, closed=True, idle_since=None), rows.facts_with(b"digest")
        records = rows.select_records("note", 0), rows.ties("note", b"a"), bodies(rows, owners=[b"ann"])
        return dict(rows.meta), facts, rows.block_tokens(), list(rows.get_blocks([0])), records


def code_of(opening):
    with pytest.raises(StoreError) as refusal, opening:
        pass
    assert OURS not in str(refusal.value)
    return refusal.value.code


def test_a_new_back_end_is_empty_and_opening_creates_nothing(connect):
    backend = connect()
    backend.check()
    assert code_of(reading(backend)) and code_of(writing(backend))
    assert (backend.has_data(), backend.names(), backend.exists(OURS)) == (False, [], False)
    assert backend.usage(OURS) == Usage()


def test_the_registry_counts_as_data_but_is_not_listed(connect):
    backend = connect()
    backend.create(REGISTRY, image(), lambda: True)
    assert (backend.has_data(), backend.exists(REGISTRY), backend.names()) == (True, True, [])


def test_a_store_is_never_replaced_and_creation_can_be_called_off(backend):
    backend.create(OURS, image(b"other"), lambda: True)
    backend.create("c" * 32, image(), lambda: False)
    assert not backend.install(OURS, image(b"other"))
    assert backend.names() == [OURS, THEIRS]
    assert everything(backend)[0] == {"key": b"wrapped"}


def test_creation_is_decided_under_the_keys_lock(backend, connect):
    backend.create("c" * 32, image(), lambda: code_of(connect().lock("keys", 0.01)) == "busy")
    assert backend.exists("c" * 32)


def test_a_dropped_store_is_gone_and_its_name_starts_empty(backend):
    for name in (OURS, THEIRS):
        with writing(backend, name) as rows:
            fill(rows, b"body")
    full = everything(backend)
    with writing(backend):
        backend.drop(OURS)
    assert backend.names() == [THEIRS] and everything(backend, THEIRS) == full
    backend.create(OURS, image(), lambda: True)
    assert everything(backend) == ({"key": b"wrapped"}, ([], []), {}, [], ([], [], []))


def test_an_export_installs_as_the_same_store(backend):
    with writing(backend) as rows:
        fill(rows, b"body")
        last = put(rows, b"deleted")
        rows.delete_records("note", key=b"deleted")
    with reading(backend) as rows:
        exported = rows.export()
        assert rows.size > 0 and not rows.outdated
    with images.opened(exported, WHAT) as copy:
        assert copy.all_facts() == [(1, b"body", 1, 10, 10)]
    assert backend.install("c" * 32, exported)
    assert everything(backend, "c" * 32) == everything(backend)
    assert backend.usage("c" * 32).size > 0 and backend.location("c" * 32) != backend.location(OURS)
    with writing(backend, "c" * 32) as rows:
        assert put(rows, b"new") > last


def test_a_write_commits_whole_or_not_at_all(backend, connect):
    empty = everything(backend)
    with pytest.raises(KeyError), writing(backend) as rows:
        fill(rows, b"body")
        raise KeyError
    assert everything(connect()) == empty
    with writing(backend) as rows:
        fill(rows, b"body")
        assert everything(connect()) == empty
    assert everything(connect())[1] == ([(1, b"body")], [1])


def test_a_reader_cannot_write(backend):
    with pytest.raises(StoreError), reading(backend) as rows:
        put(rows, b"a")


def test_a_store_has_one_writer_who_can_also_write_other_stores(backend, connect):
    backend.create(REGISTRY, image(), lambda: True)
    with writing(backend), writing(backend, THEIRS), writing(backend, REGISTRY):
        assert code_of(writing(connect(), wait=0.01)) == "busy"


def test_a_reader_sees_one_state(backend, connect):
    written = threading.Event()

    def write():
        with writing(connect()) as rows:
            fill(rows, b"body")
            written.set()

    writer = threading.Thread(target=write)
    with reading(backend) as rows:
        writer.start()
        assert written.wait(20)
        writer.join(0.1)  # a back end may let it commit now, or have it wait
        assert (rows.count_facts(), bodies(rows)) == (0, [])
    writer.join()
    assert everything(backend)[1] == ([(1, b"body")], [1])


def test_a_flag_that_was_raised_again_stays_up(backend):
    with writing(backend) as rows:
        rows.set_meta("unsettled", b"second")
        rows.set_meta("index", b"token")
        rows.set_meta("state", b"sealed")
        rows.lower_flag("unsettled", b"first")
        rows.lower_flag("index", b"token")
        rows.set_meta("state", None)
    assert everything(backend)[0] == {"key": b"wrapped", "unsettled": b"second"}


def test_after_a_scrub_an_export_holds_nothing_deleted(backend):
    with writing(backend) as rows:
        rows.put_fact(1, True, 0, 0, b"ciphertext" * 999)
    with writing(backend) as rows:
        rows.delete_fact(1)
        rows.set_meta("scrub", b"token")
    pending = "scrub" in rows.meta
    with reading(backend) as rows:
        assert b"ciphertext" not in rows.export() and pending == ("scrub" in rows.meta)


def test_facts(rows):
    for fact in ((3, True, 30, 30, b"c"), (1, True, 10, 10, b"old"), (2, False, 20, 20, b"b"), (4, False, 5, 40, b"d")):
        rows.put_fact(*fact)
    rows.put_fact(1, True, 10, 35, b"a")
    assert rows.get_facts([3, 9, 1, 3]) == {1: b"a", 3: b"c"}
    assert (rows.count_facts(), rows.count_facts(closed=True)) == (2, 4)
    assert (rows.last_closed(9), rows.last_closed(1)) == ([2, 4], [2])
    assert rows.scan_facts(-1, 9, closed=False, idle_since=None) == [(1, b"a"), (3, b"c")]
    assert rows.scan_facts(1, 2, closed=True, idle_since=None) == [(2, b"b"), (3, b"c")]
    assert rows.scan_facts(-1, 9, closed=True, idle_since=30) == [(2, b"b")]
    rows.delete_fact(1)
    assert rows.get_facts([1]) == {}


def test_texts(rows):
    for digest, fact_id in ((b"digest", 3), (b"digest", 1), (b"digest", 2), (b"other", 1)):
        rows.add_text(digest, fact_id)
    rows.drop_text(b"digest", 1)
    assert (rows.facts_with(b"digest"), rows.facts_with(b"other"), rows.facts_with(b"none")) == ([2, 3], [1], [])


def test_blocks(rows):
    for block in ((0, b"t", b"old"), (0, b"u", b"a"), (1, b"v", b"b"), (2, b"w", b"c")):
        rows.put_block(*block)
    rows.delete_blocks([1])
    rows.delete_blocks([])
    assert (rows.block_tokens(), dict(rows.get_blocks([0, 1]))) == ({0: b"u", 2: b"w"}, {0: b"a"})
    rows.delete_blocks()
    assert rows.block_tokens() == {}


def test_a_replacement_keeps_its_position_and_no_position_is_reused(rows):
    first, second = put(rows, b"a", owner=b"ann", expires=5, facts=[1]), put(rows, b"b")
    assert put(rows, b"a", body=b"new", facts=[3, 2, 2]) == first < second
    assert rows.select_records("note", 9, key=b"a") == [(first, b"a", b"new", None)]
    assert (rows.ties("note", b"a"), bodies(rows, owners=[b"ann"])) == ([2, 3], [])
    assert rows.delete_records("note") == 2
    assert put(rows, b"b") > second and rows.ties("note", b"a") == []


def test_an_update_or_a_tie_changes_nothing_else(rows):
    position = put(rows, b"a", owner=b"ann", expires=5, facts=[1])
    for key in (b"a", b"a", b"absent"):
        rows.update_record("note", key, b"new")
        rows.tie("note", key, 2)
    assert rows.select_records("note", 0, owners=[b"ann"]) == [(position, b"a", b"new", 5)]
    assert (rows.ties("note", b"a"), rows.count_records("note", 0)) == ([1, 2], 1)


def test_records_are_selected_by_type_and_every_condition(rows):
    first = put(rows, b"a", owner=b"ann", facts=[1])
    put(rows, b"b", owner=b"bob", facts=[1, 2])
    put(rows, b"c", expires=5)
    put(rows, b"a", "other", b"other", owner=b"ann", facts=[1])
    assert (bodies(rows), bodies(rows, now=5), bodies(rows, limit=1)) == ([b"a", b"b", b"c"], [b"a", b"b"], [b"a"])
    assert bodies(rows, keys=[b"c", b"a", b"unknown"]) == [b"a", b"c"]
    assert (bodies(rows, key=b"a"), bodies(rows, after=first)) == ([b"a"], [b"b", b"c"])
    assert (bodies(rows, newest=2), bodies(rows, now=5, newest=2), bodies(rows, newest=0)) == ([b"b", b"c"], [b"b"], [])
    assert (bodies(rows, fact=1), bodies(rows, fact=1, owners=[b"bob"])) == ([b"a", b"b"], [b"b"])
    assert (bodies(rows, owners=[b"bob", b"ann"]), bodies(rows, owners=[])) == ([b"a", b"b"], [])
    assert (rows.count_records("note", 5), rows.count_records("note", 0, first)) == (2, 2)
    assert (rows.has_expiring("note", 5), rows.has_expiring("note", 6)) == (False, True)


@pytest.mark.parametrize(
    ("delete", "notes", "others"),
    [
        (lambda rows: rows.delete_records("note"), b"", b"abc"),
        (lambda rows: rows.delete_records("note", key=b"a"), b"bc", b"abc"),
        (lambda rows: rows.trim_records("note", 1), b"c", b"abc"),
        (lambda rows: rows.trim_records("note", 0), b"", b"abc"),
        (lambda rows: rows.trim_records("note", 3), b"abc", b"abc"),
        (lambda rows: rows.delete_records("note", expiring_before=50), b"abc", b"abc"),
        (lambda rows: rows.delete_records("note", expiring_before=51), b"ab", b"abc"),
        (lambda rows: rows.delete_expired(50), b"ab", b"ab"),
        (lambda rows: rows.delete_tied(1), b"bc", b"bc"),
        (lambda rows: rows.delete_tied(1, sparing="other"), b"bc", b"abc"),
        (lambda rows: rows.delete_owned([b"ann", b"bob"]), b"ac", b"ac"),
        (lambda rows: rows.delete_owned([]), b"abc", b"abc"),
    ],
)
def test_a_deletion_takes_only_what_it_names(rows, delete, notes, others):
    for kind in ("note", "other"):
        put(rows, b"a", kind, facts=[1, 2])
        put(rows, b"b", kind, owner=b"ann")
        put(rows, b"c", kind, expires=50)
    delete(rows)
    assert (b"".join(bodies(rows)), b"".join(bodies(rows, "other"))) == (notes, others)


def test_a_tally(backend):
    with writing(backend) as rows:
        fill(rows, b"body")
        rows.put_fact(2, True, 20, 20, b"new")
        rows.put_fact(3, False, 30, 30, b"ended")
    with backend.open(OURS, WHAT, write=False, counting=True) as rows:
        assert rows.tally(20, 49, ("other", "note")) == RowCounts(2, 1, frozenset({"note"}), False)
        assert rows.tally(0, 50, ()) == RowCounts(2, 2, frozenset(), True)


def test_a_lock_has_one_holder_and_ends_with_its_block(connect):
    with pytest.raises(KeyError), connect().lock("promotion"), connect().lock("night", 0.01):
        assert code_of(connect().lock("promotion", 0.01)) == "busy"
        raise KeyError
    with connect().lock("promotion", 0.01):
        assert not connect().has_data()


@pytest.mark.parametrize("content", [b"", b"{}"])
def test_a_marker_is_shared_until_it_is_cleared(connect, content):
    ours, theirs = connect().marker("restore.json"), connect().marker("restore.json")
    ours.set(b"earlier")
    ours.set(content)
    assert (theirs.exists(), theirs.read(), connect().marker("night.running").exists()) == (True, content, False)
    theirs.clear()
    ours.clear()
    assert (ours.exists(), ours.read()) == (False, None)
