"""A throwaway PostgreSQL server, and empty databases on it. Tests and benchmarks both use this file."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil
import psycopg
from psycopg.conninfo import conninfo_to_dict

# For a server whose machine never crashes: without them, making a database takes several times as long.
NO_SYNCS = {"fsync": "off", "full_page_writes": "off", "autovacuum": "off"}


def find_programs():
    """Return the folder of PostgreSQL's programs, or None. Debian keeps them off the PATH."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in installed), key=lambda folder: float(folder.parent.name), default=None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def changed(url, **parts):
    """Return a URL or DSN as a URL, with other values for such parts as `port`, `dbname` and `user`."""
    parts = conninfo_to_dict(url) | parts
    rest = {name: value for name, value in parts.items() if name not in ("user", "password", "dbname")}
    place = ""
    if "/" not in rest.get("host", "/"):
        place = rest.pop("host") + (f":{rest.pop('port')}" if "port" in rest else "")
    login = urlencode({parts.get("user", ""): parts.get("password", "")}).replace("=", ":").removesuffix(":")
    return f"postgresql://{login}@{place}/{parts.get('dbname', '')}?{urlencode(rest)}".removesuffix("?")


class Databases:
    """Makes empty databases on the server that a superuser's DSN names. Each is owned by an ordinary role."""

    def __init__(self, admin_url):
        self.admin_url = admin_url

    def sql(self, statement, parameters=None, *, url=None):
        """Run a statement as the superuser, whom row security does not bind. With `url`, run it in that database."""
        with self.connect(url) as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else []

    def connect(self, url=None):
        """Connect as the superuser, to the database of `url` if one is given."""
        database = {"dbname": conninfo_to_dict(url)["dbname"]} if url else {}
        return psycopg.connect(self.admin_url, autocommit=True, connect_timeout=10, **database)

    def create_database(self):
        """Make a role and an empty database that it owns, and return that role's URL."""
        name, password = f"bulkhead_test_{secrets.token_hex(6)}", secrets.token_hex(12)
        with self.connect() as connection:
            connection.execute(f"CREATE ROLE {name} LOGIN PASSWORD '{password}'")
            connection.execute(f"CREATE DATABASE {name} OWNER {name} TEMPLATE template0")
        return changed(self.admin_url, user=name, password=password, dbname=name)

    def drop_database(self, url):
        name = conninfo_to_dict(url)["dbname"]
        with self.connect() as connection:
            connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
            connection.execute(f"DROP ROLE IF EXISTS {name}")


class PostgresServer(Databases):
    """A server in a temporary folder, on its own loopback port. `with` starts it, and afterwards removes it.

    Keywords are PostgreSQL's settings. With `standby_of`, it is a streaming copy of that running server.
    """

    def __init__(self, *, standby_of=None, **settings):
        self.programs = find_programs()
        if not self.programs:
            raise RuntimeError("PostgreSQL is not installed: there is no initdb")
        self.folder = Path(tempfile.mkdtemp(prefix="bulkhead-postgres-"))
        self.data, self.log = self.folder / "data", self.folder / "server.log"
        self.port, self.settings, self.process = free_port(), settings, None
        self.unprivileged = {}  # arguments for subprocess, since PostgreSQL refuses to run as root
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.unprivileged = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        if standby_of:
            super().__init__(self.address_of(standby_of.admin_url))
            self.run("pg_basebackup", "-d", standby_of.admin_url, "-D", self.data, "-R", "-c", "fast", "--no-sync")
        else:
            password = secrets.token_hex(12)
            super().__init__(f"postgresql://postgres:{password}@127.0.0.1:{self.port}/postgres")
            (self.folder / "password").write_text(password)
            login = ("-U", "postgres", "-A", "scram-sha-256", "--pwfile", "password")
            self.run("initdb", "-D", self.data, *login, "-E", "UTF8", "--no-locale", "--no-sync")

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.remove()
            raise

    def __exit__(self, *_):
        self.remove()

    def address_of(self, url):
        """Return another server's URL with this one's port, as for a standby."""
        return changed(url, port=self.port)

    def run(self, program, *arguments):
        """Run one of PostgreSQL's programs as the server's user, and return what it printed."""
        command = [self.programs / program, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **self.unprivileged)
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")
        return done.stdout

    def start(self, **settings):
        """Start it on the same port as before, and wait until it answers. Keywords change its settings."""
        self.settings |= settings
        own = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
        # In a file rather than on the command line, so that ALTER SYSTEM can still change them.
        lines = [f"{name} = '{value}'\n" for name, value in (own | self.settings).items()]
        (self.data / "postgresql.conf").write_text("".join(lines))
        with self.log.open("a") as log:
            command = [self.programs / "postgres", "-D", self.data]
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **self.unprivileged)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(psycopg.OperationalError), self.connect():
                return self
            time.sleep(0.02)
        raise RuntimeError(f"PostgreSQL did not start:\n{self.log.read_text()}")

    def stop(self):
        """Shut it down cleanly, ending its clients' connections."""
        self._end(signal.SIGINT)

    def kill(self):
        """Kill all its processes at once, so that the next start must recover from the log."""
        self.process.send_signal(signal.SIGSTOP)  # or it could start a child that is not in the list
        children = psutil.Process(self.process.pid).children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self._end(signal.SIGKILL)
        for child in children:  # a new server refuses to start while one of them has the shared memory
            with suppress(psutil.NoSuchProcess):
                while child.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.01)

    def promote(self):
        """Make a standby the primary, and wait until it is."""
        self.sql("SELECT pg_promote()")

    def remove(self):
        self._end(signal.SIGQUIT)
        shutil.rmtree(self.folder)

    def _end(self, how):
        if self.process:
            self.process.send_signal(how)
            self.process.wait(60)
            self.process = None
