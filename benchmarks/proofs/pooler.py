"""A real PgBouncer in transaction mode, in front of one database."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from psycopg.conninfo import conninfo_to_dict

from hermes_bulkhead.tests.postgres_server import changed, free_port

PROGRAM = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
_SETTINGS = """
[databases]
{dbname} = host={host} port={port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {own}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = {users}
pool_mode = transaction
default_pool_size = {size}
max_client_conn = 500
"""


@contextmanager
def pooled(url: str, size: int) -> Iterator[str]:
    """Yield the URL that reaches a database through `size` server connections. The rest is PgBouncer's defaults."""
    if not PROGRAM:
        raise RuntimeError("PgBouncer is not installed")
    parts, port = {"host": "127.0.0.1", "port": 5432} | conninfo_to_dict(url), free_port()
    with TemporaryDirectory() as folder:
        users, settings, log = (Path(folder, name) for name in ("users", "pgbouncer.ini", "log"))
        users.write_text('"{user}" "{password}"\n'.format_map(parts))
        settings.write_text(_SETTINGS.format(**parts, own=port, users=users, size=size))
        user = ["--user", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
        if user:
            shutil.chown(folder, "nobody")
        with log.open("w") as output:
            process = subprocess.Popen([PROGRAM, *user, settings], stdout=output, stderr=output)
        try:
            through, deadline = changed(url, host="127.0.0.1", port=port), time.monotonic() + 30
            while not _answers(through):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"PgBouncer did not start:\n{log.read_text()}")
                time.sleep(0.02)
            yield through
        finally:
            process.kill()
            process.wait()


def _answers(url: str) -> bool:
    with suppress(psycopg.OperationalError), psycopg.connect(url, connect_timeout=10):
        return True
    return False
