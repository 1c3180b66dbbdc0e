import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from hermes_bulkhead.router.admin.nightly import run_nightly
from world import World


@pytest.fixture
def other(tmp_path):
    return World(tmp_path / "other")


@pytest.fixture
def promote(world):
    def promote(text="Stand-up is on Wednesdays", chats=("telegram:-100",)):
        world.configure(chat_stores={"promote_from": list(chats)})
        fact = world.group().add(text)
        world.group().observe(text)
        world.wait(1)
        world.group(author="2").observe(text)
        run_nightly(world.site)
        assert text in world.memory_md()
        return fact

    return promote


@pytest.fixture
def share(world):
    def share(text):
        fact = world.dm().add(text)
        assert "now shared" in world.group().observe(world.dm().me.request_share(fact.id))
        return fact

    return share


@pytest.fixture
def spoil(world):
    """Change one byte of a store's sealed fact, or of its first record of a `kind`, as a failing disk would."""

    def spoil(store, fact=1, *, kind=None):
        table, value = ("records", kind) if kind else ("facts", fact)
        if world.database:
            change = f"UPDATE bulkhead.{table} SET body = set_byte(body, 20, get_byte(body, 20) # 1)"
            row = f"SELECT ctid FROM bulkhead.{table} WHERE store = %s AND {'kind' if kind else 'id'} = %s LIMIT 1"
            assert world.database.sql(f"{change} WHERE ctid = ({row}) RETURNING 1", (world._id_of(store), value))
            return
        with closing(sqlite3.connect(world.file_of(store))) as connection, connection:
            query = f"SELECT id, body FROM {table} WHERE {'shelf' if kind else 'id'} = ?"
            row, body = connection.execute(query, (value,)).fetchone()
            connection.execute(f"UPDATE {table} SET body = ? WHERE id = ?", (body[:-1] + bytes([body[-1] ^ 1]), row))

    return spoil


@pytest.fixture
def set_aside(world):
    """What doctor says after a repair: only a file is kept."""
    return set() if world.database else {"set_aside"}


@pytest.fixture
def findings():
    """The codes that doctor reports about the data, whatever it thinks of Hermes."""
    from hermes_bulkhead.router.admin.doctor import checks

    harmless = {"no_night", "no_such_store", "durability"}  # the tests' server syncs nothing
    return lambda world: {each.code for each in checks.examine(world.site)} - harmless


@pytest.fixture(scope="session")
def killer():
    """Runs a command in a process that is killed at its Nth durable step. False once it gets to its end."""
    script = Path(__file__).with_name("killer.py")
    with subprocess.Popen([sys.executable, "-P", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def kill(step, world, *arguments):
            words = [step, world.database.url if world.database else "", *arguments, "--yes", "--home", world.home]
            server.stdin.write("\t".join(map(str, words)).encode() + b"\n")
            server.stdin.flush()
            status = int(server.stdout.readline())
            assert status in (0, -signal.SIGKILL)
            return status != 0

        yield kill


@pytest.fixture
def is_well():
    """Whether `bulkhead doctor` has nothing to say, but that the tests' server syncs nothing."""

    def is_well(world):
        said = world.cli("doctor").out
        return said == "All is well.\n" or ("fsync" in said and said.endswith("0 problem(s), 1 warning(s).\n"))

    return is_well
