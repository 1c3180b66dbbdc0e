"""One connection, which sends several statements in one round trip and never waits without limit.

It uses the simple query protocol, with arguments quoted by the driver. So nothing is prepared and no state outlives a
transaction, as a pooler in transaction mode requires.
"""

import os
import selectors
import weakref
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.adapt import Transformer
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import DiagnosticField, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

from ....scopes.errors import SettingsError
from .errors import Lost, Refused, cause_of

LONGEST_SILENCE = 20.0

# The URL may override each of these.
_DEFAULTS: dict[str, Any] = {"application_name": "bulkhead", "connect_timeout": "5", "target_session_attrs": "primary"}
_FIXED: dict[str, Any] = {"client_encoding": "utf8"}
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)  # neither needs a descriptor of its own
_quoting = Transformer()


def options_of(url: str) -> dict[str, Any]:
    """Parse a URL. The driver's own error could quote its password."""
    advice = "have any @, / or % in its password written as %40, %2F or %25"
    try:
        options = conninfo_to_dict(url)
        if not any("@" in str(options.get(part, "")) for part in ("host", "port", "dbname")):  # half a password
            return options
    except (psycopg.Error, UnicodeError) as error:
        if not url.startswith(("postgresql://", "postgres://")):
            advice = "begin with postgresql://, as in postgresql://USER:PASSWORD@HOST/NAME"
        elif "query parameter" in str(error):
            advice = "have only libpq's options after the ?, each as NAME=VALUE"
    raise SettingsError(f"the database URL should {advice}.")


def statement(sql: str, arguments: Sequence[object] = ()) -> bytes:
    """Put the quoted arguments in the place of each `%s`."""
    return sql.encode() % tuple(map(_literal, arguments))


def _literal(value: object) -> bytes:
    if isinstance(value, list) and any(isinstance(each, bytes) for each in value):
        # Without a connection, the driver would double each quote in them twice.
        return b"ARRAY[%s]" % b",".join(map(_literal, value))
    return b"NULL" if value is None else _quoting.as_literal(value)


class Connection:
    """A connection to the primary server. It is closed when nothing refers to it any more."""

    def __init__(self, url: str) -> None:
        try:
            self._driver = psycopg.connect(autocommit=True, **_DEFAULTS | options_of(url) | _FIXED)
        except psycopg.Error as error:
            raise Lost(cause_of(error), silent=isinstance(error, psycopg.errors.ConnectionTimeout)) from None
        self._wire = self._driver.pgconn
        self._rows = Transformer()
        self._warnings: list[object] = []
        warnings = self._warnings
        self._driver.add_notice_handler(lambda n: warnings.append(n) if n.severity_nonlocalized == "WARNING" else None)
        self.close = weakref.finalize(self, _close, self._driver, os.getpid())
        self.reused = False

    @property
    def is_idle(self) -> bool:
        """Return whether it is sound and in no transaction."""
        return self._wire.transaction_status == TransactionStatus.IDLE

    @property
    def is_in_transaction(self) -> bool:
        """Return whether it is sound and has a transaction to end."""
        return self._wire.transaction_status in {TransactionStatus.INTRANS, TransactionStatus.INERROR}

    @property
    def was_dropped(self) -> bool:
        """Return whether the server has ended it while it was idle, which is the only reason to have sent anything."""
        return self._is_ready(selectors.EVENT_READ, 0)

    @property
    def warned(self) -> bool:
        """Return whether the server gave a warning with its last answer."""
        return bool(self._warnings)

    def run(self, statements: Sequence[bytes]) -> list[Any]:
        """Run statements until one fails, and return the rows of the last that is a query."""
        self._warnings.clear()
        try:
            results = self._exchange(b";".join(statements))
        except BaseException as error:
            self.close()  # an answer may still be on its way
            if isinstance(error, psycopg.Error | OSError):
                raise Lost("the connection was lost") from None
            raise
        if results[-1].status == ExecStatus.FATAL_ERROR:
            state = results[-1].error_field(DiagnosticField.SQLSTATE)
            if not state or results[-1].error_field(DiagnosticField.SEVERITY_NONLOCALIZED) != b"ERROR":
                self.close()
                raise Lost("the connection was lost")
            raise Refused(state.decode())
        for result in reversed(results):
            if result.status == ExecStatus.TUPLES_OK:
                self._rows.set_pgresult(result)
                return self._rows.load_rows(0, result.ntuples, tuple)
        return []

    def _exchange(self, query: bytes) -> list[PGresult]:
        wire, results = self._wire, list[PGresult]()
        wire.send_query(query)
        while wire.flush():
            self._wait(selectors.EVENT_READ | selectors.EVENT_WRITE)
        while True:
            while wire.is_busy():
                self._wait(selectors.EVENT_READ)
            if (result := wire.get_result()) is None:
                return results
            results.append(result)

    def _wait(self, events: int) -> None:
        if not self._is_ready(events, LONGEST_SILENCE):
            raise Lost("it does not answer", silent=True)
        self._wire.consume_input()

    def _is_ready(self, events: int, timeout: float) -> bool:
        with _Selector() as selector:
            selector.register(self._wire.socket, events)
            return bool(selector.select(timeout))


def _close(driver: psycopg.Connection[Any], owner: int) -> None:
    if os.getpid() == owner:  # a child of a fork would end its parent's session
        driver.close()
