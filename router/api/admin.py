"""`router.admin()`: the operator's API, with typed results."""

from collections.abc import Callable
from datetime import date, tzinfo
from pathlib import Path

from pydantic import NonNegativeInt

from ..admin.nightly import run_nightly
from ..config.loader import parse_config, read_config
from ..core.runtime import Runtime
from .operations.arguments import FilePath, checked
from .operations.audit import AuditPage, read_audit
from .operations.backups import Backups
from .operations.capture import CaptureReport, run_capture
from .operations.doctor import Check, Diagnosis, diagnose
from .operations.exports import Exported, ExportFormat, export_store
from .operations.facts import Facts
from .operations.imports import Imports
from .operations.keys import Keys
from .operations.nightly import NightlyReport
from .operations.overview import Overview, read_overview
from .operations.people import People
from .operations.promotions import Promotions
from .operations.scopes import Scopes
from .operations.storage import Storage
from .operations.tokens import Tokens


class Admin:
    """The operator's calls on one home. It has every right, so never hand it to a model or a chat's member.

    Each call reads the settings afresh, takes the locks that it needs, and writes its own audit entry. Threads may
    share it. A job that cannot be undone has a `plan_…` call, which changes nothing, and a call that takes that plan.
    """

    def __init__(self, runtime: Callable[[], Runtime], home: Path, *, reads_config: bool) -> None:
        self._home = home
        self._runtime = runtime
        self.scopes = Scopes(runtime)
        self.facts = Facts(runtime)
        self.people = People(runtime)
        self.promotions = Promotions(runtime, reads_config=reads_config)
        self.backups = Backups(runtime)
        self.keys = Keys(runtime)
        self.storage = Storage(runtime)
        self.tokens = Tokens(runtime)
        self.imports = Imports(runtime, reads_config=reads_config)

    @property
    def timezone(self) -> tzinfo | None:
        """Return the home's time zone, for showing the times in results. None is the machine's."""
        return self._runtime().host.timezone

    def accept_settings(self) -> None:
        """Accept `config.yaml` as it is now, even if it looks truncated. Any other fault in it is still an error."""
        parse_config(read_config(self._home), accept=True)

    @checked
    def nightly(self, *, dry_run: bool = False) -> NightlyReport:
        """Count every store, promote confirmed facts, and check the shared memory.

        Raises only for bad settings, an unusable key, or another run under way. Any other trouble is an alert.
        """
        return NightlyReport._of(run_nightly(self._runtime(), dry_run=dry_run))

    @checked
    def overview(self) -> Overview:
        """Return the counts of the last nightly runs, and how full the shared files are."""
        return read_overview(self._runtime())

    @checked
    def capture(
        self, scope: str | None = None, *, idle_minutes: NonNegativeInt = 10, retry: bool = False
    ) -> CaptureReport:
        """Capture pending messages in idle stores. `retry` also processes the messages that were set aside."""
        return run_capture(self._runtime(), scope, idle_minutes=idle_minutes, retry=retry)

    @checked
    def doctor(self, *, fix: bool = False, extra_check: Check | None = None) -> Diagnosis:
        """Check the settings, the key and every store, and with `fix` repair what is safe to repair.

        Bad settings are a problem in the result, not an error. `extra_check` is for Bulkhead's own hosts: it is
        how `bulkhead doctor` adds the checks of Hermes.
        """
        return diagnose(self._runtime, self._home, extra_check, fix=fix)

    @checked
    def audit(
        self,
        scope: str | None = None,
        *,
        person: str | None = None,
        action: str | None = None,
        refused: bool = False,
        since: date | None = None,
        limit: NonNegativeInt | None = 100,
        offset: NonNegativeInt = 0,
    ) -> AuditPage:
        """List the latest writes, refusals and operator's jobs, newest first. `refused` keeps only refusals."""
        return read_audit(
            self._runtime(), scope, person, action, refused=refused, since=since, limit=limit, offset=offset
        )

    @checked
    def export(self, scope: str, path: FilePath | None = None, *, format: ExportFormat = "jsonl") -> Exported:
        """Export one store unencrypted: to a file, to a folder for markdown, or into the result if no path is given."""
        return export_store(self._runtime(), scope, path, format)
