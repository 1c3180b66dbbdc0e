"""With `--postgres`, each home of a test has a database of its own. They are emptied and lent again, which is cheap."""

import uuid
from collections import defaultdict
from contextlib import contextmanager
from functools import partial

import pytest

URL_VARIABLE = "BULKHEAD_DATABASE_URL"

current = None  # the running test's `Loan`, or None on SQLite


class Database:
    """A database with Bulkhead's tables, as the superuser sees it."""

    def __init__(self, server):
        from hermes_bulkhead.store.backends.postgres import pool, schema

        self.url, self.format = server.create_database(), schema.FORMAT
        self._pool = pool.Pool.of(self.url)  # while it is held, the next test need not log in again
        self.connect = partial(server.connect, self.url)
        self.connection = self.connect()
        self.sql(f"SET ROLE {self.connection.info.dbname}; {schema.CREATE}; RESET ROLE")
        self.sql("SET session_replication_role = replica")  # rows are copied and deleted in any order
        self.tables = [name for (name,) in self.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'bulkhead'")]
        self.empty()

    def sql(self, statement, parameters=None):
        cursor = self.connection.execute(statement, parameters, prepare=False)
        return cursor.fetchall() if cursor.description else []

    def empty(self):
        """Make it a new database, with another id. A transaction that the last test left open is ended."""
        self.id = str(uuid.uuid4())
        self.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND state LIKE 'idle in transaction%';"
            + "".join(f"DELETE FROM bulkhead.{table};" for table in self.tables)
            + f"INSERT INTO bulkhead.cluster (id, format) VALUES ('{self.id}', {self.format})"
        )

    def contents(self):
        """Return every row's values as bytes, by table, or for a store's rows by that store's name."""
        found = defaultdict(list)
        for table in self.tables:
            cursor = self.connection.execute(f"SELECT * FROM bulkhead.{table}", prepare=False)
            for row in cursor:
                place = f"store {row[0].hex}" if cursor.description[0].name == "store" else f"table {table}"
                found[place].append(b"\0".join(each if isinstance(each, bytes) else str(each).encode() for each in row))
        return {place: b"\0".join(sorted(rows)) for place, rows in found.items()}

    def copy_from(self, other):
        for table in self.tables:
            self.sql(f"DELETE FROM bulkhead.{table}")
            with (
                other.connection.cursor().copy(f"COPY bulkhead.{table} TO STDOUT") as source,
                self.connection.cursor().copy(f"COPY bulkhead.{table} FROM STDIN") as target,
            ):
                for block in source:
                    target.write(block)
        self.sql("UPDATE bulkhead.cluster SET id = %s", (self.id,))
        self.sql("DELETE FROM bulkhead.nodes")


class Loan:
    """One test's databases. The first home gets the one that the environment names, as do child processes."""

    def __init__(self, take):
        self._take = take
        self.first = take()
        self.by_folder = {}

    def database_of(self, folder):
        """A data folder that was moved or copied from another keeps that one's database."""
        folder = folder.resolve()
        if folder not in self.by_folder:
            joined = (folder / "database").read_text().strip() if (folder / "database").is_file() else None
            known = next((each for each in self.databases if each.id == joined), None)
            self.by_folder[folder] = known or (self._take() if self.by_folder else self.first)
        return self.by_folder[folder]

    @property
    def databases(self):
        return {self.first, *self.by_folder.values()}


class Lender:
    def __init__(self, server):
        self._server, self._free = server, []

    @contextmanager
    def lend(self):
        """Put the homes that are opened in this block on PostgreSQL."""
        from hermes_bulkhead.store import catalog

        loan, real = Loan(lambda: self._free.pop() if self._free else Database(self._server)), catalog.open_backend

        def open_backend(folder, url, *rest, **more):
            return real(folder, loan.database_of(folder).url if url == loan.first.url else url, *rest, **more)

        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv(URL_VARIABLE, loan.first.url)
                patch.setattr(catalog, "open_backend", open_backend)
                patch.setitem(globals(), "current", loan)
                yield
        finally:
            for database in loan.databases:
                database.empty()
                self._free.append(database)

    def close(self):
        for database in self._free:
            database.connection.close()
            self._server.drop_database(database.url)
