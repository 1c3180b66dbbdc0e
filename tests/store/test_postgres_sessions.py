"""What one thread's single connection must still keep apart, and what it costs in round trips."""

import os
import threading

import pytest

from hermes_bulkhead import Router, StoreError
from hermes_bulkhead.router.core.call import Call
from hermes_bulkhead.router.facts import edits
from hermes_bulkhead.router.people.links import LINKS
from hermes_bulkhead.store.backends.backend import REGISTRY
from hermes_bulkhead.store.backends.choice import open_backend
from hermes_bulkhead.store.backends.cluster import Credentials
from hermes_bulkhead.store.backends.sqlite import images
from world import dm, group, texts

OURS, THEIRS, WHAT = "a" * 32, "b" * 32, "The store"


@pytest.fixture
def connect(tmp_path, database_url):
    return lambda: open_backend(tmp_path / "data", database_url, lambda naming: Credentials())


@pytest.fixture
def backend(connect):
    backend = connect()
    with images.blank(WHAT) as rows:
        for name in (OURS, THEIRS, REGISTRY):
            backend.install(name, rows.export())
    return backend


@pytest.fixture
def router(tmp_path, database_url):
    return Router.open(tmp_path / "node", secrets={"BULKHEAD_DATABASE_URL": database_url})


@pytest.fixture
def trips(monkeypatch):
    from hermes_bulkhead.store.backends.postgres.connection import Connection

    sent, run = [], Connection.run
    monkeypatch.setattr(Connection, "run", lambda self, batch: sent.append(batch) or run(self, batch))
    return sent


def put(backend, name, body):
    with backend.open(name, WHAT, write=True) as rows:
        rows.put_fact(1, True, 0, 0, body)


def fact(backend, name):
    with backend.open(name, WHAT, write=False) as rows:
        return rows.get_facts([1]).get(1)


def test_an_inner_write_that_fails_is_undone_alone(backend):
    with backend.open(OURS, WHAT, write=True) as ours:
        ours.put_fact(1, True, 0, 0, b"kept")
        with pytest.raises(KeyError), backend.open(REGISTRY, WHAT, write=True) as registry:
            registry.put_fact(1, True, 0, 0, b"undone")
            assert registry.count_facts() == 1
            raise KeyError
        ours.put_fact(2, True, 0, 0, b"kept too")
    with backend.open(OURS, WHAT, write=False) as ours:
        assert ours.get_facts([1, 2]) == {1: b"kept", 2: b"kept too"}
    assert fact(backend, REGISTRY) is None


def test_an_outer_change_that_was_undone_with_an_inner_write_fails_the_whole(backend):
    def change():
        with backend.open(OURS, WHAT, write=True) as ours:
            ours.put_fact(1, True, 0, 0, b"first half")
            with pytest.raises(KeyError), backend.open(REGISTRY, WHAT, write=True):
                ours.put_fact(2, True, 0, 0, b"second half")
                raise KeyError

    with pytest.raises(StoreError, match="none was made"):
        change()
    assert fact(backend, OURS) is None


def test_a_reader_of_a_store_that_its_thread_is_writing_sees_what_is_committed(backend):
    put(backend, OURS, b"old")
    with backend.open(OURS, WHAT, write=True) as ours:
        ours.put_fact(1, True, 0, 0, b"new")
        assert ours.count_facts() == 1
        assert fact(backend, OURS) == b"old"


def test_a_reader_whose_snapshot_a_write_ended_goes_on_unless_its_store_has_changed(backend, connect):
    put(backend, OURS, b"old")
    with backend.open(OURS, WHAT, write=False) as ours:
        put(backend, THEIRS, b"theirs")
        assert ours.count_facts() == 1
        put(connect(), OURS, b"new")
        put(backend, THEIRS, b"again")
        with pytest.raises(StoreError, match="changed while it was being read"):
            ours.get_facts([1])


def test_what_was_read_ahead_serves_only_its_own_snapshot(backend, connect, postgres, database_url):
    def state():
        with backend.open(OURS, WHAT, write=False) as rows:
            return rows.meta.get("state")

    with backend.reading_ahead():
        assert backend.existing([OURS, "c" * 32]) == {OURS}
        with connect().open(OURS, WHAT, write=True) as rows:
            rows.set_meta("state", b"new")
        assert [state(), state()] == [None, b"new"]
    with backend.reading_ahead():
        backend.existing([OURS])
    sql = "SELECT state FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'bulkhead'"
    assert set(postgres.sql(sql, url=database_url)) == {("idle",)}


def test_a_connection_that_the_server_ended_while_idle_is_replaced(backend, postgres, database_url):
    sql = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database()"
    assert postgres.sql(f"{sql} AND application_name = 'bulkhead'", url=database_url)
    put(backend, OURS, b"after")
    assert fact(backend, OURS) == b"after"


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_of_a_fork_leaves_its_parents_connections_alone(backend, postgres, database_url):
    sql = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'bulkhead'"
    before = set(postgres.sql(sql, url=database_url))
    if not (child := os.fork()):
        try:
            put(backend, THEIRS, b"child")
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    assert fact(backend, THEIRS) == b"child"
    assert before and before <= set(postgres.sql(sql, url=database_url))


def test_more_threads_than_connections_all_finish_their_nested_writes(backend):
    def work(number):
        with backend.open(OURS if number % 2 else THEIRS, WHAT, write=True) as rows:
            rows.put_fact(number, True, 0, 0, b"fact")
            with backend.open(REGISTRY, WHAT, write=True) as registry:
                registry.put_fact(number, True, 0, 0, b"noted")

    threads = [threading.Thread(target=work, args=(number,)) for number in range(30)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with backend.open(REGISTRY, WHAT, write=False) as registry:
        assert registry.count_facts() == 30


@pytest.mark.parametrize("caller", [group(), dm()], ids=["group", "dm"])
def test_a_recall_takes_few_round_trips_even_with_nothing_cached(router, trips, caller):
    with router.site().registry.write() as registry:  # so that there are links to look up
        registry.records(LINKS).put(dm("9").person.key, (dm("8").person,))
    chat = router.session(caller)
    for text in ("The ladder is in the shed", "The boiler was serviced in May", "Standup is on Monday"):
        chat.add(text)
    for most in (5, 4):
        trips.clear()
        assert texts(chat.recall("where is the ladder").facts) == ["The ladder is in the shed"]
        assert len(trips) <= most


def test_round_trips_do_not_grow_with_the_parts_of_a_text_that_tombstones_could_match(router, trips):
    chat = router.session(group())
    chat.forget(chat.add("The spare key is under the blue pot"))
    trips.clear()
    chat.add(" ".join(f"word{letter}" for letter in "abcdefghijklmnopqrst"))
    assert len(trips) <= 15


def test_an_index_block_that_was_lost_is_reported(router, postgres, database_url):
    chat = router.session(group())
    with (call := Call.of_operator(router.site(), chat.call().access.home.scope)).writing():
        for number in range(70):
            edits.add(call, edits.Draft(text=f"Locker {number} is blue"))
    assert postgres.sql("DELETE FROM bulkhead.blocks WHERE id = 0 RETURNING 1", url=database_url)
    with pytest.raises(StoreError, match="damaged"):
        chat.recall("locker")
