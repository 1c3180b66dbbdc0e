"""The server's failures as StoreErrors. A chat may see them, so they name no host, role or database."""

import re

from ....scopes.errors import StoreError

UNREACHABLE = "database_unreachable"
STALE, FENCED = "BH001", "BH002"  # raised by the function `enter`

_DOCTOR = "The operator can run `bulkhead doctor`."
_QUOTED = re.compile(r""" ?("[^"]*"|'[^']*')""")

_BUSY = ("busy", "The database is busy. Try again.")
_DAMAGED = ("damaged", f"The database reports damage. {_DOCTOR}")
# By SQLSTATE, or by its class.
_CAUSES = {
    FENCED: ("lease_lost", "This job stalled, and its lock has passed on. It wrote nothing more. Run it again."),
    "25006": (UNREACHABLE, "The database takes no writes: it is a standby, or set to read-only."),
    "40": _BUSY,
    "42501": ("bad_database", "The database role lacks a right. It must own the database and Bulkhead's tables."),
    "53": (UNREACHABLE, "The database is short of memory or connections. Try again."),
    "53100": ("disk_full", "The database cannot grow: its disk is full."),
    "55P03": _BUSY,
    "57014": _BUSY,
    "58": ("io", "The database cannot read or write its disk."),
    "XX001": _DAMAGED,
    "XX002": _DAMAGED,
}


class Refused(StoreError):
    """The server refused a statement, so its transaction is certainly not committed."""

    def __init__(self, state: str) -> None:
        other = ("bad_database", f"The database refused a statement (SQLSTATE {state}). {_DOCTOR}")
        super().__init__(*_CAUSES.get(state) or _CAUSES.get(state[:2]) or other)
        self.state = state


class Lost(StoreError):
    """The connection failed. `silent` says that the server did not answer in time."""

    def __init__(self, cause: str, *, silent: bool = False) -> None:
        super().__init__(UNREACHABLE, f"The memory's database cannot be reached ({cause}).")
        self.cause = cause
        self.silent = silent


def cause_of(error: Exception) -> str:
    """Return why a connection could not be made, in the driver's words without the names in them."""
    line = str(error).partition("\n")[0].rpartition("failed: ")[2]
    return _QUOTED.sub("", line).removeprefix("FATAL:").strip(" .:")


def outcome_unknown() -> StoreError:
    """Return the error for a commit that may or may not have happened."""
    return StoreError(
        "outcome_unknown",
        "The database did not confirm this change, so it may or may not have been made. It is safe to ask again.",
    )
