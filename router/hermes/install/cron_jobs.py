"""Bulkhead's scheduled jobs in Hermes's cron: scripts that run a command, with no agent."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....scopes.files import os_errors_as_store_errors, write_atomically
from ...config.settings import Settings
from ...host.profiles import hermes_at
from .installation import Installation

_SCRIPT = '''"""Runs `bulkhead {command} --cron`. Written by `bulkhead setup`, which replaces it."""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

home = Path(__file__).absolute().parent.parent
if not (home / "config.yaml").exists():  # this folder is a link
    home = Path(os.getenv("HERMES_HOME", "~/.hermes")).expanduser()
plugin = home / "plugins" / "bulkhead"
if (plugin / "router").is_dir():  # the copy that the bot runs, which pip does not know of
    spec = spec_from_file_location("hermes_bulkhead", plugin / "__init__.py")
    sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])

from hermes_bulkhead.router.commands.main import main

sys.exit(main(["{command}", "--cron", "--home", str(home)]))
'''


@dataclass(frozen=True)
class Job:
    """A scheduled job that runs one Bulkhead command."""

    command: str
    schedule: str

    @property
    def name(self) -> str:
        """Return the job's name in Hermes's cron."""
        return f"bulkhead-{self.command}"

    @property
    def script(self) -> str:
        """Return the file name of the job's script."""
        return f"bulkhead_{self.command}.py"

    @property
    def source(self) -> bytes:
        """Return the content of the job's script."""
        return _SCRIPT.format(command=self.command).encode()

    def installed(self, place: Installation) -> list[dict[str, Any]]:
        """Return Hermes's jobs that run this script. A chat can give its own job any name, but no script."""
        jobs = place.saved("cron/jobs.json", "jobs")
        found = jobs if isinstance(jobs, list) else []
        return [job for job in found if isinstance(job, dict) and Path(str(job.get("script"))).name == self.script]

    def is_current(self, place: Installation, deliver: str | None = None) -> bool:
        """Return whether the job is installed once, with the current script, no agent and any given delivery."""
        script, jobs = place.home / "scripts" / self.script, self.installed(place)
        if len(jobs) != 1 or not script.is_file() or script.read_bytes() != self.source:
            return False
        return bool(jobs[0].get("no_agent")) and deliver in (None, jobs[0].get("deliver"))

    def install(self, place: Installation, deliver: str | None = None) -> None:
        """Write the script, and create or update the job.

        An existing job keeps its id, and the schedule, delivery and pause that the operator gave it.
        """
        with os_errors_as_store_errors("the scripts folder"):
            write_atomically(place.home / "scripts" / self.script, self.source)
        with hermes_at(place.home):
            from cron.jobs import create_job, remove_job, update_job

            fields: dict[str, Any] = {"script": self.script, "no_agent": True}
            if not (found := self.installed(place)):
                create_job(None, self.schedule, name=self.name, deliver=deliver or "local", **fields)
                return
            update_job(found[0]["id"], fields | ({"deliver": deliver} if deliver else {}))
            for duplicate in found[1:]:
                remove_job(duplicate["id"])

    def remove(self, place: Installation) -> None:
        """Delete the job and its script."""
        with hermes_at(place.home):
            from cron.jobs import remove_job

            for job in self.installed(place):
                remove_job(job["id"])
        (place.home / "scripts" / self.script).unlink(missing_ok=True)


NIGHT = Job("nightly", "0 3 * * *")
CAPTURE = Job("capture", "17 * * * *")


def captures(settings: Settings) -> bool:
    """Return whether capture is enabled by default or in any route."""
    return settings.capture != "off" or any(route.capture not in (None, "off") for route in settings.routes)
