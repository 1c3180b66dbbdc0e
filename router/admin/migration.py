"""Moving a home's memory between its SQLite files and a database, with the promoted entries that go with it."""

from dataclasses import dataclass, replace

from ...promotion import ledger
from ...promotion.context import PromotionContext
from ...promotion.publish.handover import put_back_in_files, take_out_of_files
from ...promotion.shared import InFiles, shared_memory
from ...scopes.errors import InputError
from ...store.catalog import Catalog, open_catalog
from ...store.indexes.cache import IndexCache
from ...store.migration.ends import End, open_ends
from ...store.migration.handover import Handover, Status
from ..config.loader import Config
from ..config.settings import URL_VARIABLE
from ..core import audit
from ..core.runtime import Runtime
from . import jobs


@dataclass(frozen=True)
class Outcome:
    """What the target holds after a migration, and how many promoted entries changed their place."""

    stores: int
    facts: int
    entries: int


def configured_url(runtime: Runtime) -> str | None:
    """Return the database URL that the home has now. It may hold a password."""
    return (runtime.catalog.keyring.secret(URL_VARIABLE) or "").strip() or runtime.settings.database_url


class Migration:
    """One home's move to a database, or back from it. It takes no notice of which of the two the settings name."""

    def __init__(self, runtime: Runtime, url: str, *, inbound: bool) -> None:
        self._runtime, self._url = runtime, url if inbound else None
        keyring = runtime.catalog.keyring
        files, database = open_ends(keyring.folder, keyring.key_file, keyring.secret, url)
        self.handover = Handover(files, database) if inbound else Handover(database, files)

    def status(self) -> Status:
        """Return how far the migration is, or raise why it cannot be made."""
        status = self.handover.status()
        if status in {"new", "begun"}:
            self._ensure_ready()
        return status

    def run(self) -> Outcome:
        """Do all that is left."""
        target, entries = self._afterwards(), 0

        def move_entries() -> None:
            nonlocal entries
            context = self._at(self.handover.target)
            entries = (put_back_in_files if shared_memory(context).in_files else take_out_of_files)(context)

        if self.status() != "done":
            self.handover.run(self._runtime.track, move_entries)
            if cluster := target.catalog.cluster:
                cluster.adopt_settings()  # a database that this home has left before has the settings of that time
            else:
                jobs.ROTATION.resume(target)  # a node's key file has several keys, and one machine's keeps one
            audit.note_event(target, "migrate")
        counts = [each.facts for each in target.catalog.summaries(target.track("Counting", target.catalog.names()))]
        return Outcome(len(counts), sum(counts), entries)

    def _ensure_ready(self) -> None:
        """Raise now what would otherwise stop the last step, when neither end serves."""
        source = self.handover.source
        if source.backend.files and (kept := source.backend.files.all_kept()):
            raise InputError(
                "cannot_migrate",
                f"{len(kept)} damaged file(s) were set aside in {next(iter(kept)).parent}. No forget reaches them, "
                "and after the move none would say so. Delete them, or move them to your backups, and try again.",
            )
        context = self._at(source)
        if context.catalog.keyring.is_rotating():
            raise InputError("cannot_migrate", "A key rotation is unfinished. `bulkhead doctor` says how to finish it.")
        for target in {entry.target for entry in ledger.entries(context)}:  # a lost registry raises
            InFiles(context).read(target)

    def _at(self, end: End) -> PromotionContext:
        catalog = Catalog(end.backend, end.keys, IndexCache(), self._runtime.clock)
        return replace(self._runtime, catalog=catalog).promotion

    def _afterwards(self) -> Runtime:
        """Return the home as its bot will find it."""
        runtime, keyring = self._runtime, self._runtime.catalog.keyring
        keys = keyring.folder, keyring.key_file, keyring.secret
        shared = Config(runtime.settings, runtime.host).shared()
        return replace(runtime, catalog=open_catalog(*keys, IndexCache(), runtime.clock, self._url, shared))
