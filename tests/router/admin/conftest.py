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
def spoil():
    """Change one byte of a sealed row, as a failing disk would."""

    def spoil(path, table="facts", where="id = 1"):
        with closing(sqlite3.connect(path)) as connection, connection:
            row, body = connection.execute(f"SELECT id, body FROM {table} WHERE {where}").fetchone()
            connection.execute(f"UPDATE {table} SET body = ? WHERE id = ?", (body[:-1] + bytes([body[-1] ^ 1]), row))

    return spoil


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
