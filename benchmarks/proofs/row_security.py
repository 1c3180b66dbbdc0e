"""Statements that leave out their scope, or name another's rows, run as Bulkhead's own role."""

import psycopg

from hermes_bulkhead.benchmarks.proofs.harness import Outcome
from hermes_bulkhead.benchmarks.proofs.shared_sample import SharedSample
from hermes_bulkhead.store.backends.postgres.schema import ALL

# From the server's catalog, so that a new table without a policy is tried too.
_TABLES = "SELECT table_name FROM information_schema.columns WHERE (table_schema, column_name) = ('bulkhead', 'store')"


def row_security(site: SharedSample) -> Outcome:
    """A statement's result is the number of rows that it reached, or "refused". Each is rolled back."""
    outcome = Outcome()
    with psycopg.connect(site.url) as connection:
        for (name,) in site.sql(_TABLES):
            table = f"bulkhead.{name}"
            (own, owned), (other, _), *_ = site.sql(f"SELECT store::text, count(*) FROM {table} GROUP BY 1")
            [(row, total)] = site.sql(
                f"SELECT t::text, (SELECT count(*) FROM {table}) FROM {table} t WHERE store = '{other}' LIMIT 1"
            )
            insert = f"INSERT INTO {table} SELECT ($${row}$$::{table}).* ON CONFLICT DO NOTHING"
            for store, statement, right in (
                (None, f"TABLE {table}", "refused"),
                (None, f"DELETE FROM {table}", "refused"),
                (None, insert, "refused"),
                (own, f"TABLE {table}", owned),
                (own, f"DELETE FROM {table}", owned),
                (own, f"SELECT FROM {table} WHERE store = '{other}'", 0),
                (own, f"UPDATE {table} SET store = '{other}'", "refused"),
                (own, insert, "refused"),
                (other, insert, 0),  # so the row itself is sound, and only there already
                (ALL, f"TABLE {table}", total if name == "stores" else 0),
                (ALL, f"DELETE FROM {table}", 0),
            ):
                outcome.counts["statements tried against row security"] += 1
                if (found := _reached(connection, store, statement)) != right:
                    outcome.failures.append(f"{statement[:60]}, for the store {store}, gave {found} and not {right}")
    return outcome


def _reached(connection: psycopg.Connection, store: str | None, statement: str) -> int | str:
    try:
        if store:
            connection.execute("SELECT set_config('bulkhead.store', %s, true)", (store,))
        return connection.execute(statement, prepare=False).rowcount
    except (psycopg.errors.InsufficientPrivilege, psycopg.errors.UndefinedObject, psycopg.DataError):
        return "refused"
    except psycopg.IntegrityError:
        return "let through"
    finally:
        connection.rollback()
