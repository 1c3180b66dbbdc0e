"""A node that cannot share the database's memory says why, and never shows an empty one."""

import shutil
import sys
import time

import pytest
import yaml

from hermes_bulkhead import BulkheadError, Router
from world import group, texts

pytestmark = pytest.mark.database
FACT = "The ladder is in the shed"
DATA = "plugin-data/bulkhead"


def node(home, url, like=None, **settings):
    (home / DATA).mkdir(parents=True, exist_ok=True)
    (home / "config.yaml").write_text(yaml.safe_dump({"memory": {"provider": "bulkhead", "bulkhead": settings}}))
    if like:
        shutil.copy(like.home / DATA / "master.key", home / DATA)
    return Router.open(home, secrets={"BULKHEAD_DATABASE_URL": url} if url else {})


def recalled(router):
    return texts(router.session(group()).recall("where is the ladder").facts)


def refusal(router):
    with pytest.raises(BulkheadError) as read:
        recalled(router)
    with pytest.raises(BulkheadError) as write:
        router.session(group()).add("The boiler was serviced in May")
    assert read.value.code == write.value.code
    return read.value


@pytest.fixture
def first(tmp_path, database_url):
    router = node(tmp_path / "first", database_url)
    router.session(group()).add(FACT)
    return router


def test_a_node_with_the_same_key_shares_the_memory_whatever_its_local_settings(first, tmp_path, database_url):
    assert recalled(node(tmp_path / "second", database_url, like=first, cache_mb=7)) == [FACT]


def test_a_node_without_the_key_makes_none(first, tmp_path, database_url):
    second = node(tmp_path / "second", database_url)
    assert refusal(second).code == "key_missing"
    assert not (second.home / DATA / "master.key").exists()


def test_a_node_with_another_key_is_refused(first, tmp_path, database_url):
    stranger = node(tmp_path / "stranger", None)
    stranger.session(group()).add("Other data")
    assert refusal(node(tmp_path / "second", database_url, like=stranger)).code == "wrong_key"
    assert recalled(first) == [FACT]


def test_a_newcomer_cannot_change_the_settings_until_it_adopts_them(first, tmp_path, database_url):
    second = node(tmp_path / "second", database_url, like=first, min_trust_threshold=0.1)
    assert refusal(second).code == "settings_differ"
    assert recalled(first) == [FACT]
    second.site().catalog.cluster.adopt_settings()
    assert recalled(second) == [FACT]
    assert refusal(first).code == "settings_differ"


def test_new_settings_take_effect_when_every_node_has_them(first, tmp_path, database_url):
    assert recalled(node(tmp_path / "second", database_url, like=first)) == [FACT]
    changed = node(first.home, database_url, min_trust_threshold=0.1)
    assert refusal(changed).code == "settings_differ"
    assert recalled(node(tmp_path / "second", database_url, min_trust_threshold=0.1)) == [FACT]
    assert recalled(changed) == [FACT]


def test_a_lone_node_changes_its_settings_at_once(first, database_url):
    assert recalled(node(first.home, database_url, min_trust_threshold=0.1)) == [FACT]


def test_a_home_that_used_a_database_refuses_another_or_none(first, new_database, postgres):
    other = new_database()
    assert refusal(node(first.home, None)).code == refusal(node(first.home, other)).code == "wrong_storage"
    assert not list(first.home.rglob("*.db"))
    assert postgres.sql("SELECT to_regclass('bulkhead.stores')", url=other) == [(None,)]


@pytest.mark.parametrize("query", ["to_regclass", "FROM bulkhead.cluster", "FROM bulkhead.stores"])
def test_a_write_is_kept_when_the_homes_first_overtakes_it(tmp_path, database_url, monkeypatch, query):
    from hermes_bulkhead.store.backends.postgres.session import Session

    slow, quick = (node(tmp_path / "node", database_url) for _ in range(2))
    ask, other = Session.ask, "The other ladder is in the loft"

    def overtaken(session, store, sql, *arguments):
        rows = ask(session, store, sql, *arguments)
        if query in sql:
            monkeypatch.setattr(Session, "ask", ask)
            quick.session(group()).add(FACT)
        return rows

    monkeypatch.setattr(Session, "ask", overtaken)
    slow.session(group()).add(other)
    assert sorted(recalled(slow)) == [FACT, other]


def test_a_home_with_files_must_be_migrated_first(tmp_path, database_url):
    node(tmp_path / "node", None).session(group()).add(FACT)
    error = refusal(node(tmp_path / "node", database_url))
    assert (error.code, "storage migrate" in str(error)) == ("wrong_storage", True)
    assert recalled(node(tmp_path / "node", None)) == [FACT]


def test_a_role_that_row_security_does_not_bind_is_refused(tmp_path, postgres, database_url):
    from psycopg.conninfo import conninfo_to_dict

    from postgres_server import changed

    url = changed(postgres.admin_url, dbname=conninfo_to_dict(database_url)["dbname"])
    assert "row security" in str(refusal(node(tmp_path / "node", url)))


def test_a_newer_format_is_refused_by_a_node_that_is_running(first, postgres, database_url):
    postgres.sql("UPDATE bulkhead.cluster SET format = format + 1", url=database_url)
    assert refusal(first).code == "newer_format"


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:sw0rd@fish@127.0.0.1:{port}/memory",
        "postgresql://me:sw0rd/fish@127.0.0.1:{port}/memory",
        "postgresql://me:sw0rd%fish@127.0.0.1:{port}/memory",
        "postgresql://me:sw0rdfish@127.0.0.1:{port}/memory?sslmod=require",
        "postgresql://me:sw0rdfish@127.0.0.1:{port}/memory",
        "mysql://me:sw0rdfish@127.0.0.1:{port}/memory",
    ],
)
def test_a_bad_url_is_refused_without_its_password(tmp_path, database_url, url, caplog):
    from psycopg.conninfo import conninfo_to_dict

    url = url.format(port=conninfo_to_dict(database_url)["port"])
    error = refusal(node(tmp_path / "node", url))
    assert "database" in str(error)
    assert not any(part in f"{error!r} {error.__cause__!r} {caplog.text}" for part in ("sw0rd", "fish"))
    assert not (tmp_path / "node" / DATA / "master.key").exists()


def test_without_the_extra_the_error_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "hermes_bulkhead.store.backends.postgres.backend", None)
    assert refusal(node(tmp_path / "node", "postgresql://me@/memory")).code == "no_postgres_extra"


def test_times_are_the_servers_when_this_clock_is_wrong(tmp_path, database_url, monkeypatch):
    began, right = time.time(), time.time
    monkeypatch.setattr(time, "time", lambda: right() + 7200)
    assert began - 60 < node(tmp_path / "node", database_url).site().now < began + 600
