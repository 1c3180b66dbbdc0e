"""What `doctor` says of a PostgreSQL server and its other users. Each check is made to fire."""

import shutil
import time

import pytest

from hermes_bulkhead.router.admin import repair
from hermes_bulkhead.scopes.keys import new_master
from world import texts

CHESS = "Chess is on Fridays"
URL = "BULKHEAD_DATABASE_URL"


@pytest.fixture(scope="module")
def server(postgres_installed):
    """One whose settings may change, and that starts out sound."""
    from postgres_server import PostgresServer

    with PostgresServer() as server:
        yield server


@pytest.fixture
def sql(world, postgres, database_url, monkeypatch):
    """Puts the world on the database, and runs a superuser's statements there. `{role}` is Bulkhead's."""
    monkeypatch.setenv(URL, database_url)
    world.group().add(CHESS)
    role = database_url.rpartition("/")[2]
    return lambda statement: postgres.sql(statement.format(role=role), url=database_url)


def found(world, *options, harmless=("durability",)):
    """Each finding's level and message, by code. The shared server syncs nothing."""
    admin = world.restart().admin()
    diagnosis = admin.doctor(fix="--fix" in options)
    levels = (("warning", diagnosis.warnings), ("problem", diagnosis.problems))
    return {
        each.code: f"{level}: {each.message} {each.remedy}"
        for level, group in levels
        for each in group
        if not (level == "warning" and each.code in ("no_night", *harmless))
    }


def test_a_fault_of_the_tables_is_named_and_what_is_safe_is_fixed(world, sql):
    lease = "INSERT INTO bulkhead.leases VALUES ('night', gen_random_uuid(), now() + interval '{} hours')"
    faults = [
        ("ALTER TABLE bulkhead.facts DISABLE ROW LEVEL SECURITY", "policies", "problem"),
        ("ALTER TABLE bulkhead.ties NO FORCE ROW LEVEL SECURITY", "policies", "problem"),
        ('CREATE POLICY "100% open" ON bulkhead.records USING (true)', "policies", "problem"),
        ("ALTER POLICY own ON bulkhead.texts WITH CHECK (true)", "policies", "problem"),
        ("ALTER POLICY listing ON bulkhead.stores USING (true)", "policies", "problem"),
        (lease.format(-2), "leases", "warning"),
        (lease.format(2), "leases", "problem"),
    ]
    assert found(world) == {}
    for statement, code, level in faults:
        sql(statement)
        assert {code: said.partition(":")[0] for code, said in found(world).items()} == {code: level}
        assert found(world, "--fix") == {}
    assert texts(world.group().facts()) == [CHESS]


def test_what_only_the_operator_can_mend_is_named(world, sql):
    faults = [
        ("ALTER ROLE {role} %sBYPASSRLS", ("", "NO"), "bad_database", "ordinary role"),
        ("ALTER ROLE {role} %sREPLICATION", ("", "NO"), "role", "past row security"),
        ("%s {role}", ("GRANT pg_read_server_files TO", "REVOKE pg_read_server_files FROM"), "role", "server_files"),
        ("UPDATE bulkhead.cluster SET format = format %s 1", ("+", "-"), "newer_format", "upgrade"),
        ("ALTER TABLE bulkhead.%s", ("slots RENAME TO gone", "gone RENAME TO slots"), "tables", "slots"),
        ("ALTER TABLE bulkhead.facts SET %sLOGGED", ("UN", ""), "durability", "unlogged table(s) facts"),
    ]
    for statement, (do, undo), code, words in faults:
        sql(statement % do)
        said = found(world, "--fix")
        assert (list(said), words in said[code]) == ([code], True)
        sql(statement % undo)
    assert found(world) == {}


def test_a_write_during_a_repair_is_kept(world, sql, monkeypatch):
    def overtaken(*arguments, real=repair._rebuild):
        world.group().add("Lunch is at noon")
        return real(*arguments)

    world.group().add("Bins go out on Mondays")
    sql("UPDATE bulkhead.facts SET body = set_byte(body, 20, get_byte(body, 20) # 1) WHERE id = 1")
    with monkeypatch.context() as patch:
        patch.setattr(repair, "_rebuild", overtaken)
        assert "changed while it was being repaired" in found(world, "--fix")["damaged"]
    assert found(world, "--fix") == {}
    assert sorted(texts(world.group().facts())) == ["Bins go out on Mondays", "Lunch is at noon"]


def test_a_remote_server_needs_tls_with_a_checked_certificate(world, sql, database_url, monkeypatch):
    from hermes_bulkhead.store.backends.postgres import checks
    from postgres_server import changed

    # The name is never looked up, since the address is given.
    monkeypatch.setenv(URL, changed(database_url, host="db.example", hostaddr="127.0.0.1"))
    assert list(found(world)) == ["tls"]
    modes = {mode: bool([*checks._tls({"host": "db.example", "sslmode": mode})]) for mode in ("require", "verify-full")}
    assert modes == {"require": True, "verify-full": False}


def test_a_long_transaction_is_named(world, sql, database_url, monkeypatch):
    import psycopg

    with psycopg.connect(database_url) as holder:
        holder.execute("SELECT 1")
        assert found(world) == {}
        monkeypatch.setattr("hermes_bulkhead.store.backends.postgres.checks.LONGEST_TRANSACTION", 0)
        assert f"process {holder.info.backend_pid}" in found(world)["long_transaction"]


def test_machines_with_another_key_other_settings_or_a_wrong_clock_are_named(world, other, sql, monkeypatch):
    other.data.mkdir(parents=True, exist_ok=True)
    (other.data / "master.key").touch(0o600)
    other.data.chmod(0o700)
    (other.data / "master.key").write_bytes(new_master())
    assert list(found(other)) == ["wrong_key"]
    assert f"{other.data} has no memory" in found(world)["fingerprints"]

    shutil.copy(world.data / "master.key", other.data)
    other.configure(forget_by="author")
    said = found(other)
    assert ("adopt-settings" in said["settings_differ"], str(world.data) in said["fingerprints"]) == (True, True)
    assert found(world)["fingerprints"].startswith("problem")
    sql("UPDATE bulkhead.nodes SET seen = seen - interval '1 hour'")
    assert found(world)["fingerprints"].startswith("warning")

    other.configure()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda real=time.time: real() + 3600.25)
        other.restart().session(other.group().caller).facts()
    assert f"{other.data} is 3600 s ahead" in found(world)["skew"]
    assert found(other) == found(world) == {}


def test_a_database_that_cannot_be_used_gets_one_finding_with_its_address(world, sql, database_url, monkeypatch):
    from postgres_server import changed

    for parts, words in (({"password": "marker"}, "password authentication failed"), ({"dbname": "no"}, "not exist")):
        monkeypatch.setenv(URL, changed(database_url, **parts))
        [(code, said)] = found(world).items()
        assert (code, words in said, "postgresql://" in said) == ("database_unreachable", True, True)
        told = world.cli("doctor", "--fix")
        assert (told.code, words in told.out, "marker" in told.out + told.err) == (1, True, False)
    monkeypatch.delenv(URL)
    assert list(found(world)) == ["wrong_storage"]
    monkeypatch.setenv(URL, "postgresql://a:marker@b@c/d")
    assert (list(found(world)), "marker" in world.cli("doctor").out) == (["bad_settings"], False)


def test_the_servers_settings_its_standby_and_its_absence(world, server, monkeypatch):
    from postgres_server import PostgresServer

    def codes():
        return {code: said.partition(":")[0] for code, said in found(world, harmless=()).items()}

    def restart(**settings):
        server.stop()
        server.start(**settings)

    def wait_for_standby():
        deadline = time.monotonic() + 60
        while not server.sql("SELECT 1 FROM pg_stat_replication WHERE state = 'streaming'"):
            assert time.monotonic() < deadline
            time.sleep(0.05)

    monkeypatch.setenv(URL, server.create_database())
    world.group().add(CHESS)
    assert codes() == {}
    server.sql("SELECT pg_create_physical_replication_slot('unused', true)")
    assert codes() == {"long_transaction": "warning"}
    server.sql("SELECT pg_drop_replication_slot('unused')")
    restart(fsync="off")
    assert codes() == {"durability": "warning"}
    with PostgresServer(standby_of=server):
        wait_for_standby()
        assert codes() == {"durability": "warning", "failover": "warning"}
        restart(synchronous_standby_names="*")
        wait_for_standby()
        assert codes() == {"durability": "warning"}
    restart()
    assert codes() == {"durability": "warning", "failover": "problem"}
    server.stop()
    assert codes() == {"database_unreachable": "problem"}
