"""A home with real storage, on either back end, and a clock that tests move."""

import io
import json
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import yaml

import home_databases
from hermes_bulkhead import Caller, Router
from hermes_bulkhead.promotion.shared import shared_memory
from hermes_bulkhead.store.backends.choice import database_of

DAY = 86400
REGISTRY = "registry"
_REGISTRY_ID = "0" * 32
NAMES = {"1": "Ann", "2": "Bob", "3": "Cem"}


def group(chat="-100", author="1", **more):
    fields = {"platform": "telegram", "chat_type": "group", "author_name": NAMES.get(author), **more}
    return Caller(chat_id=chat, author_id=author, **fields)


def dm(author="1", **more):
    return group(more.pop("chat", author), author, chat_type="dm", **more)


def tool(session, action, name="fact_store", **arguments):
    return json.loads(session.call_tool(name, {"action": action, **arguments}))


def texts(memories):
    return [memory.text for memory in memories]


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class World:
    """The clock starts at noon UTC ten days ago, so that commands, which use the real one, agree with it."""

    def __init__(self, home):
        self.home = home
        self.data = home / "plugin-data" / "bulkhead"
        self.now = (time.time() // DAY - 10) * DAY + DAY / 2
        home.mkdir(parents=True, exist_ok=True)
        self.database = home_databases.current and home_databases.current.database_of(self.data)  # None on SQLite
        self.configure()
        self.router = self.restart()

    def restart(self, **options):
        return Router.open(self.home, clock=lambda: self.now, **options)

    def configure(self, memory=None, **settings):
        config = {"timezone": "UTC", "memory": {"provider": "bulkhead", **(memory or {}), "bulkhead": settings}}
        (self.home / "config.yaml").write_text(yaml.safe_dump(config))

    @property
    def site(self):
        return self.router.site()

    def session(self, caller):
        return self.router.session(caller)

    def group(self, *ids, **more):
        return self.session(group(*ids, **more))

    def dm(self, *ids, **more):
        return self.session(dm(*ids, **more))

    def wait(self, days=0, seconds=0):
        self.now += days * DAY + seconds

    @property
    def secrets(self):
        """What a child process's environment, or `Router.open(secrets=...)`, needs to find this home's memory."""
        return {home_databases.URL_VARIABLE: self.database.url} if self.database else {}

    def copy(self, home):
        """Return another world with a copy of this one's files, memory and clock."""
        other = World(home)
        shutil.copytree(self.home, home, dirs_exist_ok=True)
        other.now = self.now
        if self.database:
            other.database.copy_from(self.database)
            if (other.data / "database").exists():
                (other.data / "database").write_text(other.database.id)
        return other

    # What is stored, read past Bulkhead. A `store` is a session, a store's name, or REGISTRY.

    def name_of(self, store):
        return store if isinstance(store, str) else self.site.catalog.name(store.call().access.home.scope)

    def stores(self):
        """The names of all stores but the registry."""
        if self.database:
            return sorted(
                {row[0].hex for row in self.database.sql("SELECT store FROM bulkhead.stores")} - {_REGISTRY_ID}
            )
        return [path.stem for path in self.scope_files()]

    def stored(self):
        """All stored bytes: the home's files by path, and the database's rows by table or store."""
        files = {path: path.read_bytes() for path in self.home.rglob("*") if path.is_file()}
        return files | (self.database.contents() if self.database else {})

    def snapshot(self):
        """`stored`, for comparing. It leaves out the table in which a node notes that it is there."""
        return {place: content for place, content in self.stored().items() if place != "table nodes"}

    def places_holding(self, needle):
        needle = needle if isinstance(needle, bytes) else needle.encode()
        return [place for place, content in self.stored().items() if needle in content]

    files_holding = places_holding

    def place_of(self, store):
        """A store's key in `stored`."""
        return f"store {self._id_of(store)}" if self.database else self.file_of(store)

    def bytes_of(self, store):
        return self.stored()[self.place_of(store)]

    def sealed_rows(self, store):
        """The ciphertexts of a store's facts, index blocks and records."""
        tables = ("facts", "blocks", "records")
        if self.database:
            query = " UNION ".join(f"SELECT body FROM bulkhead.{table} WHERE store = %(id)s" for table in tables)
            return {body for (body,) in self.database.sql(query, {"id": self._id_of(store)})}
        with closing(sqlite3.connect(self.file_of(store))) as connection:
            return {body for table in tables for (body,) in connection.execute(f"SELECT body FROM {table}")}

    def is_untouched(self):
        """Whether nothing has been stored, not even a key."""
        return not self.data.exists() and not (self.database and self.database.contents().keys() - {"table cluster"})

    def damage(self, store):
        """Make a store unreadable, and return a function that mends it."""
        if self.database:
            store, sql = self._id_of(store), "UPDATE bulkhead.stores SET meta = %s WHERE store = %s"
            [(whole,)] = self.database.sql("SELECT meta FROM bulkhead.stores WHERE store = %s", (store,))
            self.database.sql(sql, (b"damaged", store))
            return lambda: self.database.sql(sql, (whole, store))
        whole = (path := self.file_of(store)).read_bytes()
        path.write_bytes(b"damaged" * 1000)
        return lambda: path.write_bytes(whole)

    @contextmanager
    def locked(self, store):
        """Hold a store as a stuck writer would, or raise at once if anybody would hold up a writer."""
        if self.database:
            with self.database.connect() as connection, connection.transaction():
                sql = "SELECT 1 FROM bulkhead.stores WHERE store = %s FOR UPDATE NOWAIT"
                assert connection.execute(sql, (self._id_of(store),)).fetchall()
                yield
        else:
            with closing(sqlite3.connect(self.file_of(store), timeout=0)) as connection:
                connection.executescript("BEGIN EXCLUSIVE; ROLLBACK; BEGIN IMMEDIATE")
                yield

    def remove(self, store):
        """Delete a store behind Bulkhead's back."""
        if self.database:
            from hermes_bulkhead.store.backends.postgres.schema import STORE_TABLES

            store = self._id_of(store)
            for table in STORE_TABLES:
                self.database.sql(f"DELETE FROM bulkhead.{table} WHERE store = %s", (store,))
        else:
            self.file_of(store).unlink()

    def slots(self, kind):
        """The keys of the server's "tokens" or "turns"."""
        if self.database:
            return sorted(
                key for (key,) in self.database.sql("SELECT key FROM bulkhead.slots WHERE kind = %s", (kind,))
            )
        return sorted(path.name for path in self.data.glob(f"{kind}/*"))

    def _id_of(self, store):
        return _REGISTRY_ID if store == REGISTRY else self.name_of(store)

    def file_of(self, store):
        assert not self.database, "a store is no file here: use `bytes_of` or `damage`, or mark the test `sqlite_files`"
        return Path(self.site.catalog.location(self.name_of(store)))

    def scope_files(self):
        assert not self.database, "a store is no file here: use `stores`, or mark the test `sqlite_files`"
        return sorted(self.data.glob("scopes/*.db"))

    def memory_md(self, name="MEMORY.md"):
        """What every chat sees under that name: the file, or on a database the file's notes and the entries."""
        if self.database or database_of(self.data):
            return shared_memory(self.site.promotion).read(name).content
        path = self.home / "memories" / name
        return path.read_text() if path.exists() else ""

    def cli(self, *arguments):
        """Run a command in this process."""
        from hermes_bulkhead.router.commands.main import main

        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            try:
                code = main([*map(str, arguments), "--home", str(self.home)])
            except SystemExit as stop:
                code = stop.code
        return Result(code, out.getvalue(), err.getvalue())
