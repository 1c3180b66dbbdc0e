"""Admitting this node to the database: checking the server, making the tables, and comparing keys and settings.

The result holds for one revision of the cluster's row, which every transaction checks as it begins.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from ....scopes.errors import StoreError
from ..cluster import LIVE_FOR, Applicant, Cluster, Credentials, Flaw, Node
from . import checks, schema
from .connection import options_of
from .pool import Pool
from .session import Session

OLDEST_SERVER = 15
ANNOUNCE_EVERY = 60.0
_KNOWN_FOR = 90 * 24 * 3600
_LONGEST_TRANSACTION = 75  # a node that freezes in one is cut off before this
_TOLERATED_SKEW = 0.25  # less than this is not corrected, as it could be the network's delay

_SERVER = (
    "SELECT current_setting('server_version_num')::int / 10000, rolsuper OR rolbypassrls, pg_is_in_recovery(),"
    f" to_regclass('bulkhead.cluster') IS NOT NULL, {schema.NOW} FROM pg_roles WHERE rolname = current_user"
)
_IDLE = "date_part('epoch', clock_timestamp() - seen)"


@dataclass(frozen=True)
class _Admitted:
    revision: str
    naming: bytes | None
    credentials: Credentials
    until: float


class Admission(Cluster):
    """This node's standing in the cluster. `Cluster` says what its public methods do."""

    def __init__(self, pool: Pool, applicant: Applicant, current: Callable[[], Session]) -> None:
        self._pool = pool
        self._applicant = applicant
        self._current = current
        self._admitted: _Admitted | None = None
        self._skew = 0.0

    @property
    def name(self) -> str:
        return self._applicant.name

    def revision(self, stale: str | None = None) -> str:
        """Return the revision under which this node may use the database, or raise."""
        known = self._admitted
        if known and known.revision != stale and time.monotonic() < known.until:
            return known.revision
        admitted = self.admit()
        # The call under way may have made a store's name from a secret that no longer holds.
        if known and known.credentials.secret not in {"", admitted.credentials.secret}:
            raise StoreError("wrong_key", "The database's keys have changed during this call. Try again.")
        return admitted.revision

    def naming(self) -> bytes | None:
        """Return the wrapped naming secret, as the last transaction saw it. One that was of no use is read anew."""
        known = self._admitted
        return (known if known and known.credentials.secret else self.admit()).naming

    def now(self) -> float:
        if self._admitted is None:
            with suppress(StoreError):  # the call's next step reports it
                self.admit()
        return time.time() - self._skew

    def nodes(self) -> list[Node]:
        self.admit(checking=False)
        sql = f"SELECT name, keys, settings, {_IDLE}, skew, changes_keys FROM bulkhead.nodes ORDER BY name"
        return [Node(name, tuple(keys), *rest) for name, keys, *rest in self._session().ask(None, sql)]

    def adopt_settings(self) -> None:
        if settings := self.admit(checking=False).credentials.settings:
            self._session().change("UPDATE bulkhead.cluster SET settings = %s", (settings,))
        self.admit()

    def wait_for_transactions(self) -> None:
        # Each has read this table as it began. Queueing for its lock would hold up whatever they wait for.
        sql = (
            "SELECT virtualtransaction FROM pg_locks JOIN pg_database ON oid = database"
            " WHERE datname = current_database() AND relation = 'bulkhead.cluster'::regclass"
            " AND pid NOT IN (SELECT pid FROM pg_stat_activity WHERE application_name = 'pg_dump')"
        )
        session, deadline = self._session(), time.monotonic() + _LONGEST_TRANSACTION
        earlier = set(session.ask(None, sql))
        while earlier := earlier.intersection(session.ask(None, sql)):
            if time.monotonic() > deadline:
                raise StoreError("busy", "The database has a transaction that does not end. Try again.")
            time.sleep(0.02)

    def flaws(self) -> Iterator[Flaw]:
        return checks.flaws(self._session(), options_of(self._pool.url))

    def forget(self) -> None:
        """Have the next use read the cluster's row again."""
        self._admitted = None

    def admit(self, *, checking: bool = True) -> _Admitted:
        """Read the cluster's row and announce this node. If `checking`, refuse other settings and keep the result."""
        # Asked first: another thread's first write could otherwise join a database that this one has seen empty.
        joined = self._applicant.joined()
        session = self._session()
        skew = self._check_server(session, joined)
        sql = f"SELECT id::text, format, naming, settings, {schema.REVISION} FROM bulkhead.cluster"
        if not (rows := session.ask(None, sql)):
            raise StoreError("bad_database", "The table bulkhead.cluster has lost its row. Restore the database.")
        [(database, format_, naming, agreed, revision)] = rows
        if format_ > schema.FORMAT:
            raise StoreError("newer_format", f"The database has the newer format {format_}. Upgrade Bulkhead.")
        self._applicant.ensure_belongs(joined, database if naming else None)
        own = self._applicant.credentials(naming)
        if naming and self._applicant.is_node:
            self._announce(session, own, agreed, skew)
        if checking and own.secret and own.settings != agreed:
            self._admitted = None
            if not self._may_change(session, own, agreed):
                raise StoreError(
                    "settings_differ",
                    "Memory is disabled on this machine: its settings differ from those that the database's other "
                    "users have. The operator can copy theirs, or run `bulkhead storage adopt-settings` here.",
                )
            sql = "UPDATE bulkhead.cluster SET settings = %s WHERE settings IS NOT DISTINCT FROM %s"
            session.change(sql, (own.settings, agreed))
            return self.admit()
        admitted = _Admitted(revision, naming, own, time.monotonic() + ANNOUNCE_EVERY)
        if checking:
            self._admitted = admitted
            if own.secret:
                self._applicant.join(database)
        return admitted

    def _session(self) -> Session:
        """Return a session that does not give this thread a second connection, which a pooler may never grant."""
        current = self._current()
        return Session(self._pool, None, urgent=True) if current.let_go() else current

    def _check_server(self, session: Session, joined: str | None) -> float:
        """Refuse a server that cannot keep the promises, make the tables if there are none, and return the skew."""
        [(version, bypasses, standby, has_tables, now)] = session.ask(None, _SERVER)
        skew: float = time.time() - now
        if abs(skew - self._skew) > _TOLERATED_SKEW:
            self._skew = skew if abs(skew) > _TOLERATED_SKEW else 0.0
        if version < OLDEST_SERVER:
            raise StoreError("bad_database", f"Bulkhead needs PostgreSQL {OLDEST_SERVER} or later, not {version}.")
        if bypasses:
            raise StoreError(
                "bad_database",
                "The database role is a superuser or has BYPASSRLS, so row security would not hold. "
                "Use an ordinary role that owns the database.",
            )
        if standby:
            raise StoreError("database_unreachable", "The database is a standby. Bulkhead uses only the primary.")
        if not has_tables:
            self._applicant.ensure_belongs(joined, None)
            with session.writing():
                session.ask(None, "SELECT pg_advisory_xact_lock(hashtext('bulkhead'))")
                if not session.ask(
                    None, "SELECT 1 FROM pg_tables WHERE (schemaname, tablename) = ('bulkhead', 'cluster')"
                ):
                    session.tell(None, schema.CREATE)
        return skew

    def _announce(self, session: Session, own: Credentials, agreed: str | None, skew: float) -> None:
        served = own.settings if own.settings == agreed else None
        session.change(
            "INSERT INTO bulkhead.nodes VALUES (%s, %s, %s, %s, clock_timestamp(), %s, %s)"
            " ON CONFLICT (name) DO UPDATE SET (keys, settings, served, seen, skew, changes_keys) ="
            " (excluded.keys, excluded.settings, coalesce(excluded.served, nodes.served), excluded.seen,"
            " excluded.skew, excluded.changes_keys);"
            f"DELETE FROM bulkhead.nodes WHERE {_IDLE} > %s",
            (self._applicant.name, list(own.keys), own.settings, served, skew, own.changes_keys, _KNOWN_FOR),
            durable=False,
        )

    def _may_change(self, session: Session, own: Credentials, agreed: str | None) -> bool:
        """Settings change by themselves only when every node that has served the present ones has the same new ones."""
        if not (agreed and agreed.startswith(own.secret)):  # none yet, or those of data that has been replaced
            return True
        sql = f"SELECT name, settings FROM bulkhead.nodes WHERE served = %s AND {_IDLE} < %s"
        users = dict(session.ask(None, sql, (agreed, LIVE_FOR)))
        return self._applicant.name in users and set(users.values()) == {own.settings}
