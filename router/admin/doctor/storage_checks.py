"""`doctor`'s look at where the memory is kept: whether it can be used, the server, and the other machines."""

from collections.abc import Iterator
from contextlib import suppress

from ....scopes.errors import BulkheadError, StoreError
from ....store.catalog import Cluster
from ...config.settings import URL_VARIABLE
from ...core.runtime import Runtime
from .findings import FIX, Finding, warning

_MOST_SKEW = 5
_URL = f"{URL_VARIABLE} or database_url"
_MIGRATE = "the same bulkhead storage migrate again"
_REMEDIES = {
    "old_sqlite": "install a newer Python",
    "database_unreachable": f"check that the server runs and lets this machine in, and check {_URL}",
    "bad_database": "use PostgreSQL 15 or later, with an ordinary role that owns the database and its tables",
    "newer_format": "upgrade Bulkhead",
    "settings_differ": "copy the other machines' config.yaml, or bulkhead storage adopt-settings",
    "wrong_storage": f"check {_URL}, or bulkhead storage migrate",
    "migrating": f"wait for it; if it was interrupted, run {_MIGRATE}",
}


def refusal(runtime: Runtime) -> Finding | None:
    """Return why the storage cannot be used at all, if so. No store can be checked then."""
    catalog = runtime.catalog
    try:
        catalog.maintenance.check_backend()
    except StoreError as error:
        where = f" The database is {catalog.maintenance.address}." if catalog.cluster else ""
        return Finding(error.code, f"{error}{where}", _REMEDIES.get(error.code, "try again, and see the server's log"))
    return None


def examine(runtime: Runtime) -> list[Finding]:
    """Return what is wrong with the server and its other users, as far as this machine is let in."""
    found: list[Finding] = []
    if cluster := runtime.catalog.cluster:
        try:
            for flaw in cluster.flaws():
                report = warning if flaw.is_warning else Finding
                found.append(report(flaw.code, flaw.message, flaw.remedy or FIX, flaw.fix))
        except StoreError as error:
            return [*found, Finding(error.code, f"The server could not be checked. {error}", "see the server's log")]
        with suppress(BulkheadError):  # `refusal` says why
            found += _machines(cluster)
    with suppress(StoreError):
        if copy := runtime.catalog.maintenance.unfinished_copy():
            message = f"A migration to {copy} is unfinished. No forget reaches the copy there until it is run again."
            found.append(Finding("migration", message, f"run {_MIGRATE}, or with --cancel"))
        elif target := runtime.catalog.maintenance.proved_copy():
            message = f"A migration to {target} is unfinished. Its copy is proved, but the source is not emptied yet."
            found.append(Finding("migration", message, f"run {_MIGRATE}"))
    return found


def _machines(cluster: Cluster) -> Iterator[Finding]:
    nodes = [node for node in cluster.nodes() if node.is_live]
    own = next((node for node in nodes if node.name == cluster.name and node.settings), None)
    for node in nodes:
        report = Finding if node.is_active else warning
        if own and node.settings and node.settings != own.settings:
            remedy = "give all machines one config.yaml, and run bulkhead storage adopt-settings on one"
            yield report("fingerprints", f"The machine {node.name} has other settings than this one.", remedy)
        elif own and not (node.settings or set(node.keys) >= set(own.keys)):
            message = f"The machine {node.name} has no memory: it lacks the master key."
            yield report("fingerprints", message, "copy this machine's key to it")
        if abs(node.skew) > _MOST_SKEW:
            message = (
                f"The clock of {node.name} is {abs(node.skew):.0f} s {'ahead of' if node.skew > 0 else 'behind'} the "
                "server's. Bulkhead uses the server's, but the host dates messages with its own."
            )
            yield warning("skew", message, "synchronise the clocks")
