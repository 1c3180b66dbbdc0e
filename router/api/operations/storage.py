"""`admin.storage`: where the memory is kept. No result or error holds a URL's password."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import SecretStr

from ....scopes.errors import InputError
from ....store.migration import ends
from ...admin.migration import Migration, configured_url
from ...admin.selectors import usage_error
from ...config.settings import URL_VARIABLE
from ...core import audit
from ...core.runtime import Runtime
from .arguments import Plan, checked

_SQLITE = "sqlite"


@dataclass(frozen=True)
class MigratePlan(Plan):
    """What a migration would do.

    Attributes:
        stores: how many are moved in all.
        resumes: an earlier run was interrupted.
        done: the memory is in the target already, so nothing would change.
        warnings: what to consider first, such as machines that are still at work.
    """

    source: str
    target: str
    stores: int
    resumes: bool
    done: bool
    warnings: tuple[str, ...]
    _url: SecretStr = field(repr=False)
    _inbound: bool = field(repr=False)


@dataclass(frozen=True)
class Migrated:
    """What the target now holds, and what the operator has to do next.

    `entries` are the promoted entries that this run took out of the shared files, or put back.
    """

    target: str
    stores: int
    facts: int
    entries: int
    next_steps: tuple[str, ...]


@dataclass(frozen=True)
class Cancelled:
    """The source serves again. If the unfinished copy could not be deleted, `copy_remains` says why."""

    source: str
    copy_remains: str | None


class Storage:
    """Move memory between SQLite and PostgreSQL, and settle the settings of a database's machines."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    def uses_database(self) -> bool:
        """Return whether this home is set to use PostgreSQL. It does not connect."""
        return self._runtime().catalog.cluster is not None

    @checked
    def plan_migrate(self, to: str, *, source: str | None = None) -> MigratePlan:
        """Check that all memory can go `to` a PostgreSQL URL or to "sqlite". `source` stands in for `database_url`."""
        runtime = self._runtime()
        url, inbound = _choose(runtime, to, source)
        migration = Migration(runtime, url, inbound=inbound)
        status, start, end = migration.status(), migration.handover.source, migration.handover.target
        whole = end if status == "proved" else start
        stores, warnings = (0, ()) if status == "done" else (len(whole.backend.names()), _warnings(migration))
        resumes, done = status in {"begun", "proved"}, status == "done"
        return MigratePlan(start.label, end.label, stores, resumes, done, warnings, SecretStr(url), inbound)

    @checked
    def migrate(self, plan: MigratePlan) -> Migrated:
        """Copy and verify all memory, empty the source, and open the target. After any failure, run it again."""
        runtime, url = self._runtime(), plan._url.get_secret_value()
        done = Migration(runtime, url, inbound=plan._inbound).run()
        steps = _steps_to_database(runtime, url) if plan._inbound else _steps_to_files(runtime)
        return Migrated(plan.target, done.stores, done.facts, done.entries, tuple(steps))

    @checked
    def cancel_migration(self, to: str, *, source: str | None = None) -> Cancelled:
        """Give up a migration whose copy is not proved yet: the source serves on, and the copy is deleted."""
        runtime = self._runtime()
        url, inbound = _choose(runtime, to, source)
        handover = Migration(runtime, url, inbound=inbound).handover
        trouble = handover.cancel(runtime.track)
        return Cancelled(handover.source.label, str(trouble) if trouble else None)

    @checked
    def adopt_settings(self) -> tuple[str, ...]:
        """Make this machine's settings those of the database, and return the machines that now differ."""
        runtime = self._runtime()
        if not (cluster := runtime.catalog.cluster):
            raise InputError("no_database", "This home uses SQLite, so no other machine shares its settings.")
        cluster.adopt_settings()
        runtime.catalog.has_data()  # raises if this machine's key is not the database's, when nothing was adopted
        audit.note_event(runtime, "adopt_settings")
        nodes = cluster.nodes()
        own = next((node.settings for node in nodes if node.name == cluster.name), None)
        return tuple(node.name for node in nodes if node.settings != own)


def _choose(runtime: Runtime, to: str, source: str | None) -> tuple[str, bool]:
    """Return the database's URL, and whether it is the target."""
    inbound = to.strip().lower() != _SQLITE
    if inbound and source is not None:
        raise usage_error("A source is named only for a move to sqlite. Between two databases, use pg_dump.")
    url = to if inbound else source or configured_url(runtime)
    if url is None:
        if ends.is_in_files(runtime.catalog.keyring.folder):
            raise InputError("no_database", "This home's memory is in its SQLite files already.")
        raise usage_error(f"Name the database to leave: set {URL_VARIABLE} again, or pass --from URL.")
    if not url.strip().startswith(("postgresql://", "postgres://")):
        raise usage_error("A database is named by a URL such as postgresql://USER@HOST/NAME, and the files by sqlite.")
    return url.strip(), inbound


def _warnings(migration: Migration) -> tuple[str, ...]:
    cluster = migration.handover.source.backend.cluster
    others = [n.name for n in cluster.nodes() if n.is_active and n.name != cluster.name] if cluster else []
    return tuple(f"{name} has used the database lately, and will have no memory afterwards." for name in others)


def _steps_to_database(runtime: Runtime, url: str) -> list[str]:
    steps = []
    if configured_url(runtime) != url:
        place = f"the bot's environment or {runtime.home / '.env'}"
        steps.append(f"Set {URL_VARIABLE} to the URL that you gave, in {place}. Until then this home has no memory.")
    master = runtime.catalog.keyring.master_path
    return [
        *steps,
        "Restart the bot.",
        f"Give every other machine the same URL and settings, and {master or 'BULKHEAD_KEY'}.",
        "Run `bulkhead doctor`, which checks the server.",
    ]


def _steps_to_files(runtime: Runtime) -> list[str]:
    steps = []
    if runtime.catalog.keyring.secret(URL_VARIABLE):
        steps.append(f"Unset {URL_VARIABLE}, in the bot's environment and in .env. Until then this home has no memory.")
    if runtime.settings.database_url:
        steps.append("Remove database_url from the settings. Until then this home has no memory.")
    return [
        *steps,
        "Restart the bot, and stop any other machine's.",
        "The database's log and backups still hold encrypted rows, which the master key opens. "
        "Keep that key's destruction on schedule by setting keep_old_keys_days, which is off on SQLite.",
    ]
