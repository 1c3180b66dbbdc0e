"""What `doctor` asks of the server. Each question is open to an ordinary role, and works for a node that is refused."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ..cluster import Flaw
from . import schema
from .leases import TERM
from .session import Session

LONGEST_TRANSACTION = 600.0  # seconds
_OLDEST_SNAPSHOT = 1_000_000  # transactions; another role's times are hidden
_LONG_EXPIRED = 3600
_LOOPBACK = re.compile(r"|localhost|::1|127(\.\d+){3}|[/@].*")  # the last is a socket
_STORE = "store=current_setting'bulkhead.store'"
# By table and name: whether it is permissive, its command, and its condition without casts, brackets, dashes or spaces.
_POLICIES = {(table, "own"): ("PERMISSIVE", "ALL", _STORE) for table in schema.STORE_TABLES} | {
    ("stores", "listing"): ("PERMISSIVE", "SELECT", f"current_setting'bulkhead.store'='{schema.ALL}'")
}


def flaws(session: Session, options: Mapping[str, Any]) -> Iterator[Flaw]:
    """Yield what is wrong with the connection, the role, the server and the tables."""
    yield from _tls(options)
    for check in (_role, _durability, _failover, _old_rows):
        yield from check(session)
    sql = "SELECT tablename::text FROM pg_tables WHERE schemaname = 'bulkhead'"
    if "cluster" not in (tables := {name for (name,) in session.ask(None, sql)}):
        return
    if any(format_ > schema.FORMAT for (format_,) in session.ask(None, "SELECT format FROM bulkhead.cluster")):
        return  # the node is refused for it, and must not judge or mend tables that it does not know
    if lacking := sorted({*re.findall(r"CREATE TABLE bulkhead\.(\w+)", schema.CREATE)} - tables):
        yield Flaw("tables", f"The database lacks the table(s) {', '.join(lacking)}.", "restore the database")
        return
    yield from _policies(session)
    yield from _leases(session)


def _tls(options: Mapping[str, Any]) -> Iterator[Flaw]:
    def option(name: str) -> str:
        return str(options.get(name) or os.getenv(f"PG{name.upper()}", ""))

    is_local = all(map(_LOOPBACK.fullmatch, f"{option('host')},{option('hostaddr')}".split(",")))
    if not (is_local or option("sslmode").startswith("verify-") or option("sslrootcert") == "system"):
        message = "The database is on another machine, and the connection does not insist on TLS with a known server."
        yield Flaw("tls", message, "add sslmode=verify-full to the URL", is_warning=True)


def _role(session: Session) -> Iterator[Flaw]:
    sql = (
        "SELECT rolname::text, rolname = current_user AND (rolsuper OR rolbypassrls) FROM pg_roles"
        " WHERE pg_has_role(oid, 'MEMBER') AND (rolsuper OR rolbypassrls OR rolreplication"
        " OR rolname IN ('pg_read_server_files', 'pg_execute_server_program')) ORDER BY 1"
    )
    roles = dict(session.ask(None, sql))
    if roles and not any(roles.values()):  # a role that bypasses it outright is refused
        message = f"The database role could get past row security, with the rights of {', '.join(roles)}."
        yield Flaw("role", message, "use a role that only owns the database", is_warning=True)


def _policies(session: Session) -> Iterator[Flaw]:
    sql = (
        "SELECT tablename::text, policyname::text, permissive, cmd, concat(qual, with_check) FROM pg_policies"
        " WHERE schemaname = 'bulkhead' AND tablename = ANY(%s::name[])"
    )
    rows = session.ask(None, sql, (list(schema.STORE_TABLES),))
    found = {(table, name): (*kind, re.sub(r"::\w+|[()\s-]", "", condition)) for table, name, *kind, condition in rows}
    forced = _tables(session, "relrowsecurity AND relforcerowsecurity")
    wrong = {table for (table, _), _ in found.items() ^ _POLICIES.items()} | ({*schema.STORE_TABLES} - forced)
    if wrong:
        message = f"Row security is off or was altered on the table(s) {', '.join(sorted(wrong))}."
        yield Flaw("policies", message, fix=partial(_renew_policies, session))


def _renew_policies(session: Session) -> None:
    sql = (
        "SELECT format('DROP POLICY %%I ON bulkhead.%%I', policyname, tablename) FROM pg_policies"
        " WHERE schemaname = 'bulkhead' AND tablename = ANY(%s::name[])"
    )
    with session.writing():
        session.tell(None, "SET LOCAL lock_timeout = '5s'")
        for (dropping,) in session.ask(None, sql, (list(schema.STORE_TABLES),)):
            session.tell(None, dropping.replace("%", "%%"))
        session.tell(None, schema.POLICIES)


def _durability(session: Session) -> Iterator[Flaw]:
    # Bulkhead turns synchronous_commit on for its own transactions.
    if off := [name for name in ("fsync", "full_page_writes") if _setting(session, name) == "off"]:
        message = f"With {' and '.join(off)} off, a crash of the database's machine can lose or damage memory."
        yield Flaw("durability", message, "set it to on, in postgresql.conf", is_warning=True)
    if unlogged := _tables(session, "relpersistence = 'u'"):
        message = f"A crash of the server would empty the unlogged table(s) {', '.join(sorted(unlogged))}."
        yield Flaw("durability", message, "ALTER TABLE bulkhead.NAME SET LOGGED")


def _failover(session: Session) -> Iterator[Flaw]:
    [(standbys,)] = session.ask(None, "SELECT count(*) FROM pg_stat_replication")
    waits = _setting(session, "synchronous_standby_names") and _setting(session, "synchronous_commit") != "local"
    if waits and not standbys:
        message = "The server waits for a synchronous standby, and none is connected, so no write is confirmed."
        yield Flaw("failover", message, "start the standby, or empty synchronous_standby_names")
    elif standbys and not waits:
        message = "No standby is synchronous: a failover can lose writes, and bring forgotten facts back."
        yield Flaw("failover", message, "set synchronous_standby_names, and synchronous_commit = on", is_warning=True)


def _old_rows(session: Session) -> Iterator[Flaw]:
    began = "clock_timestamp() - make_interval(secs => %s)"
    sql = (
        "SELECT 'process ' || pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        f" AND (xact_start < {began} OR greatest(age(backend_xmin), age(backend_xid)) > %s)"
        " UNION ALL SELECT 'prepared transaction ' || transaction::text FROM pg_prepared_xacts"
        f" WHERE database = current_database() AND prepared < {began}"
        " UNION ALL SELECT 'replication slot ' || slot_name FROM pg_replication_slots"
        " WHERE NOT active AND restart_lsn IS NOT NULL"
    )
    if holders := session.ask(None, sql, (LONGEST_TRANSACTION, _OLDEST_SNAPSHOT, LONGEST_TRANSACTION)):
        message = f"The server cannot discard deleted rows, because of {', '.join(each for (each,) in holders)}."
        yield Flaw("long_transaction", message, "end the transaction, or drop the unused slot", is_warning=True)


def _leases(session: Session) -> Iterator[Flaw]:
    for comparison, seconds, is_warning, message in (
        ("<", -_LONG_EXPIRED, True, "A process died while it held the lock(s) {}."),
        (">", 6 * TERM, False, "The lock(s) {} will not run out in time: the server's clock went back."),
    ):
        leases = f"FROM bulkhead.leases WHERE expires {comparison} clock_timestamp() + make_interval(secs => %s)"
        if rows := session.ask(None, f"SELECT DISTINCT split_part(name, '/', 1) {leases} ORDER BY 1", (seconds,)):
            fix = partial(session.change, f"DELETE {leases}", (seconds,))
            yield Flaw("leases", message.format(", ".join(name for (name,) in rows)), fix=fix, is_warning=is_warning)


def _tables(session: Session, condition: str) -> set[str]:
    sql = f"SELECT relname::text FROM pg_class WHERE relnamespace = to_regnamespace('bulkhead') AND {condition}"
    return {name for (name,) in session.ask(None, f"{sql} AND relkind = 'r'")}


def _setting(session: Session, name: str) -> str:
    return str(session.ask(None, "SELECT current_setting(%s)", (name,))[0][0])
