"""`router.admin()`: all that the operator can do, as calls with typed results."""

from collections.abc import Callable

from ..admin.nightly import run_nightly
from ..core.runtime import Runtime
from .operations.nightly import NightlyReport


class Admin:
    """The operator's calls on one home. It has every right, so never hand it to a model or a chat's member."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    def nightly(self, *, dry_run: bool = False) -> NightlyReport:
        """Count every store, promote confirmed facts, and check MEMORY.md.

        Raises only for bad settings, an unusable key, or another run under way. Any other trouble is an alert.
        """
        return NightlyReport._of(run_nightly(self._runtime(), dry_run=dry_run))
