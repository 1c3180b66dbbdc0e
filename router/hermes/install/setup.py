"""The setup steps that make an installed bot safe.

The plan holds only what differs, so a second run changes nothing.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ....scopes.errors import InputError
from ....scopes.files import make_folder, os_errors_as_store_errors, write_atomically
from ....scopes.selector import parse_person
from ...admin.doctor import setting_checks
from ...admin.doctor.findings import Finding
from ...config.editor import edit_config, section
from ...core.runtime import Runtime
from ...host.homes import serves_hermes
from ...host.profiles import has_hermes
from ...llm import local
from . import checks
from .cron_jobs import CAPTURE, NIGHT, captures
from .installation import NAME, Installation

_MARK = '"""Written by `bulkhead setup`: Hermes 0.19 finds a MemoryProvider only in a folder."""\n\n'


@dataclass(frozen=True)
class SetupOptions:
    """What the operator asked for. Whatever is left out stays as it is."""

    owners: Sequence[str] = ()
    capture: str | None = None
    deliver: str | None = None
    workspace: Path | None = None
    embeddings: str | None = None  # "local" or "off"


@dataclass(frozen=True)
class SetupStep:
    """One change that setup would make."""

    description: str
    apply: Callable[[], object]


def run(home: Path) -> None:
    """Run setup for `hermes memory setup bulkhead`. That has no --yes, so without a terminal it asks nothing."""
    from ...commands import main

    parser = argparse.ArgumentParser()
    main.configure(parser)
    asks = sys.stdin is not None and sys.stdin.isatty()
    if status := main.run(parser.parse_args(["setup", "--home", str(home), *([] if asks else ["--yes"])])):
        raise SystemExit(status)


def plan(runtime: Runtime, wishes: SetupOptions) -> list[SetupStep]:
    """List the steps that this home still needs.

    The provider is enabled last, so that an interrupted setup never leaves it running unguarded.
    """
    installation, key_file = Installation(runtime.home), runtime.catalog.keyring.key_file
    if not serves_hermes(runtime.home):
        if wishes.deliver or wishes.workspace:
            raise InputError("usage", "--deliver and --workspace are for Hermes, and this home has none.")
        return [
            *model_steps(runtime, wishes.embeddings),
            *_key_steps(runtime),
            *_settings(installation, runtime, wishes),
        ]
    folder = _choose_folder(installation, key_file, wishes.workspace)
    steps = [
        *model_steps(runtime, wishes.embeddings),
        *_plugin_folder_steps(installation),
        *_working_folder_steps(installation, folder),
        *_attachment_steps(installation, folder, key_file),
        *_key_steps(runtime),
        *_enabling_steps(installation),
        *_settings(installation, runtime, wishes),
    ]
    if has_hermes():
        steps += _job_steps(installation, runtime, wishes)
    if (provider := installation.setting("memory", "provider")) != NAME:
        steps.append(_set(installation, "memory.provider", NAME, f" (it was {provider})" if provider else ""))
    return steps


def remaining(runtime: Runtime) -> list[Finding]:
    """Return what is still wrong with the settings and the host. The data is left to `doctor`."""
    return [*checks.examine(runtime), *setting_checks.examine(runtime)]


def _key_steps(runtime: Runtime) -> Iterator[SetupStep]:
    if not runtime.catalog.has_data():
        kept = runtime.catalog.keyring.master_path
        made = f"Make the master key, in {kept}" if kept and not kept.exists() else "Use the master key that is given"
        yield SetupStep(made, runtime.catalog.keyring.ensure)


def _enabling_steps(installation: Installation) -> Iterator[SetupStep]:
    if NAME not in installation.plugins("enabled"):
        yield SetupStep(
            "Add bulkhead to plugins.enabled, for its guards", partial(_add, installation, "plugins.enabled", [NAME])
        )
    if NAME in installation.plugins("disabled"):
        yield _set(
            installation, "plugins.disabled", [name for name in installation.plugins("disabled") if name != NAME]
        )


def _settings(installation: Installation, runtime: Runtime, wishes: SetupOptions) -> Iterator[SetupStep]:
    owners = [owner for owner in dict.fromkeys(wishes.owners) if parse_person(owner) not in runtime.settings.owners]
    if owners:
        yield SetupStep(
            f"Add the owners {', '.join(owners)}", partial(_add, installation, "memory.bulkhead.owners", owners)
        )
    if wishes.capture not in (None, runtime.settings.capture):
        yield _set(installation, "memory.bulkhead.capture", wishes.capture)


def model_steps(runtime: Runtime, wanted: str | None) -> Iterator[SetupStep]:
    """Yield the steps for search by meaning. It is enabled only once the model has been seen to load."""
    installation = Installation(runtime.home)
    now, folder = runtime.settings.embeddings, runtime.settings.model_folder(runtime.home)
    if wanted == "off" and now:
        yield _set(installation, "memory.bulkhead.embeddings", False)
    if wanted != "local":
        return
    try:
        local.load(folder)
    except local.Unavailable as error:
        if folder or error.code == "no_meaning_extra":
            raise
        fetch = partial(local.download, again=error.code == "bad_local_model")
        yield SetupStep(f"Download {local.MODEL} ({local.MEGABYTES} MB) into Hugging Face's cache", fetch)
    if now != "local":
        yield _set(installation, "memory.bulkhead.embeddings", "local")


def _choose_folder(installation: Installation, key_file: Path | None, wanted: Path | None) -> Path:
    if not wanted and (present := installation.working_folder) and not installation.exposes(present, key_file):
        return present
    profile = "" if installation.root == installation.home else f"-{installation.home.name}"
    folder = wanted or installation.root.parent / f"hermes-workspace{profile}"
    if installation.exposes(folder, key_file):
        raise InputError("bad_workspace", f"{folder} holds, or is in, Hermes's own data. Pass another --workspace.")
    return folder


def _working_folder_steps(installation: Installation, folder: Path) -> Iterator[SetupStep]:
    if folder == installation.working_folder:
        return
    if not folder.is_dir():
        yield SetupStep(f"Make the working folder {folder}", partial(_make_workspace, folder))
    remote = "" if installation.backend == "local" else f"; the {installation.backend} backend needs that folder too"
    yield _set(installation, "terminal.cwd", str(folder), f", so that @file: cannot reach the Hermes home{remote}")


def _attachment_steps(installation: Installation, folder: Path, key_file: Path | None) -> Iterator[SetupStep]:
    """Yield the steps that restrict which files the gateway may attach.

    The guard that checks replies is skipped when a turn is interrupted, so the gateway must refuse too.
    """
    safe = [each for each in installation.attachable if not installation.exposes(each, key_file)]
    if (wanted := list(dict.fromkeys((*safe, folder)))) != installation.attachable:
        yield _set(installation, "gateway.media_delivery_allow_dirs", list(map(str, wanted)))
    if installation.attaches_any_file:
        yield _set(installation, "gateway.strict", True, ", so that a reply can attach no other file")
        yield _set(installation, "gateway.trust_recent_files", False)


def _make_workspace(folder: Path) -> None:
    with os_errors_as_store_errors("the working folder (--workspace names another)"):
        make_folder(folder)


def _plugin_folder_steps(installation: Installation) -> Iterator[SetupStep]:
    """Yield the step that points a plugin folder at a package from pip.

    A folder that Hermes installed is left alone.
    """
    entry = installation.plugin_folder / "__init__.py"
    if not (has_hermes() and find_spec("hermes_bulkhead")):
        return
    if entry.exists() and not entry.read_bytes().startswith(_MARK.encode()):
        return
    wanted = {
        "plugin.yaml": (Path(__file__).parents[3] / "plugin.yaml").read_bytes(),
        "cli.py": f"{_MARK}from hermes_bulkhead.cli import register_cli\n".encode(),
        "__init__.py": f"{_MARK}from hermes_bulkhead import register\n".encode(),
    }
    paths = {installation.plugin_folder / name: content for name, content in wanted.items()}

    def write() -> None:
        with os_errors_as_store_errors("the plugins folder"):
            for path, content in paths.items():
                write_atomically(path, content)

    if any(not path.exists() or path.read_bytes() != content for path, content in paths.items()):
        yield SetupStep(f"Point {installation.plugin_folder} at the installed package", write)


def _job_steps(installation: Installation, runtime: Runtime, wishes: SetupOptions) -> Iterator[SetupStep]:
    planned_settings = (
        runtime.settings.model_copy(update={"capture": wishes.capture}) if wishes.capture else runtime.settings
    )
    for job, deliver in [(NIGHT, wishes.deliver), *([(CAPTURE, None)] if captures(planned_settings) else [])]:
        if not job.is_current(installation, deliver):
            verb = "Update" if job.installed(installation) else f"Schedule ({job.schedule})"
            to = f", delivering to {deliver}" if deliver else ""
            yield SetupStep(f"{verb} the job {job.name}{to}", partial(job.install, installation, deliver))
    if not captures(planned_settings) and CAPTURE.installed(installation):
        yield SetupStep(f"Remove the job {CAPTURE.name}, as capture is off", partial(CAPTURE.remove, installation))


def _set(installation: Installation, key: str, value: Any, why: str = "") -> SetupStep:
    *path, last = key.split(".")

    def apply() -> None:
        with edit_config(installation.home) as config:
            section(config, *path)[last] = value

    shown = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return SetupStep(f"Set {key} to {shown}{why}", apply)


def _add(installation: Installation, key: str, values: list[str]) -> None:
    *path, last = key.split(".")
    with edit_config(installation.home) as config:
        block = section(config, *path)
        if not isinstance(block.get(last), list):
            block[last] = [block[last]] if block.get(last) else []
        block[last].extend(values)
