"""Checks for Hermes settings that let one chat reach another's data, or keep Bulkhead from working."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ....promotion.publish import recovery
from ....scopes.errors import StoreError
from ...admin.doctor.findings import Finding, warning
from ...config.settings import Settings
from ...core.runtime import Runtime
from ...host.homes import has_traces_of_hermes, serves_hermes
from ...host.profiles import has_hermes, hermes_at, keeps_profiles_apart
from ..guards import coverage
from . import platforms
from .cron_jobs import CAPTURE, NIGHT, captures
from .installation import NAME, Installation

_SETUP = "bulkhead setup"
_SHELLS = frozenset({"terminal", "code_execution", "computer_use"})
_WITHOUT_COMMANDS = frozenset({"api_server", "webhook"})
_LEAKS = {
    "memory": "what any chat saves with the memory tool appears in every chat",
    "session_search": "any chat can search the transcripts of all others",
    "cron": "a chat's scheduled job can deliver anywhere and read other jobs' output",
    "skills": "any chat can write skills, which all chats read",
    "files": "file tools can read the Hermes home",
    "accounts": "any chat can use the saved logins and connected accounts of all others",
    "conversation": "the model goes on seeing forgotten facts in conversations that are running",
}


def examine(runtime: Runtime) -> list[Finding]:
    """Check Hermes's settings, plugins, tools and jobs for this home. A library's home has none."""
    if not serves_hermes(runtime.home):
        return []
    installation = Installation(runtime.home)
    found = [
        *_check_loading(installation),
        *_check_switches(runtime.settings),
        *_check_host(installation, runtime),
        *_check_jobs(installation, runtime),
    ]
    found += [*_check_guards(installation, runtime.settings), *_tools(installation)]
    with suppress(StoreError):  # the checks of the data name what cannot be read
        found += _check_shared_files(installation, runtime)
    return found


def examine_if_used(runtime: Runtime) -> list[Finding]:
    """Check Hermes only if it uses this home. A server may have a home of its own and share Hermes's Python."""
    return examine(runtime) if has_traces_of_hermes(runtime.home) else []


def _check_loading(installation: Installation) -> Iterator[Finding]:
    if installation.setting("memory", "provider") != NAME:
        yield Finding("provider_off", "Bulkhead is not Hermes's memory provider.", _SETUP)
    if NAME not in installation.plugins("enabled") or NAME in installation.plugins("disabled"):
        yield Finding("plugin_off", "The plugin is not enabled, so no guard runs and Hermes's own tools leak.", _SETUP)
    if not has_hermes():
        yield warning(
            "no_hermes",
            "Hermes is not installed for this Python, so its plugin folder, toolsets and jobs are not checked.",
            "run `hermes bulkhead doctor`. If this home is a library's, remove memory.provider from config.yaml",
        )
    elif not (installation.plugin_folder / "__init__.py").exists():
        yield Finding(
            "no_plugin_folder",
            f"There is no plugin in {installation.plugin_folder}, where Hermes looks for it.",
            f"{_SETUP} if it came from pip, else hermes plugins install",
        )


def _check_switches(settings: Settings) -> Iterator[Finding]:
    for name, leak in _LEAKS.items():
        if not getattr(settings.guards, name):
            remedy = f"hermes config set memory.bulkhead.guards.{name} true"
            yield Finding("guard_off", f"The {name} guard is disabled: {leak}.", remedy)


def _check_host(installation: Installation, runtime: Runtime) -> Iterator[Finding]:
    key_file = runtime.catalog.keyring.key_file
    if installation.attaches_any_file or any(
        installation.exposes(folder, key_file) for folder in installation.attachable
    ):
        yield Finding("attachments", "The gateway would attach a file of the Hermes home that a reply names.", _SETUP)
    if installation.exposes(installation.working_folder, key_file):
        yield Finding(
            "working_folder",
            "terminal.cwd is unset, relative, or overlaps the Hermes home or the key: "
            "@file: in any message can read other chats' data.",
            _SETUP,
        )
    mode = installation.setting("display", "busy_input_mode") or installation.variables.get(
        "HERMES_GATEWAY_BUSY_INPUT_MODE"
    )
    if str(mode).strip().lower() == "steer":
        yield warning(
            "steer",
            "With display.busy_input_mode: steer, a member who writes during another's turn acts as that member.",
            "hermes config set display.busy_input_mode queue",
        )


def _check_shared_files(installation: Installation, runtime: Runtime) -> Iterator[Finding]:
    if runtime.settings.scope == "profile":
        return
    if installation.setting("memory", "user_profile_enabled") is not False and (
        count := recovery.foreign(runtime.promotion, "USER.md")
    ):
        remedy = "hermes config set memory.user_profile_enabled false"
        yield Finding("user_md", f"USER.md describes one person in {count} entries, and every chat sees it.", remedy)
    if installation.setting("memory", "memory_enabled") is not False and (
        count := recovery.foreign(runtime.promotion, "MEMORY.md")
    ):
        message = f"Every chat sees {count} entries of MEMORY.md that Bulkhead did not write and forget cannot reach."
        yield warning("foreign_entries", message, f"take what is private out of {runtime.promotion.path('MEMORY.md')}")


def _check_guards(installation: Installation, settings: Settings) -> Iterator[Finding]:
    if not has_hermes():
        return
    with hermes_at(installation.home):
        from hermes_cli.plugins import discover_plugins

        discover_plugins()  # they bring platforms and tools
        idle = coverage.idle_guards(settings.guards)
    if keeps_profiles_apart() and str(installation.setting("plugins", "isolation")).strip().lower() == "host":
        idle = [coverage.APART]
    for reason, remedy in idle:
        yield Finding("guard_idle", f"{reason} So chats get no memory.", remedy)


def _tools(installation: Installation) -> Iterator[Finding]:
    if not has_hermes():
        return
    with hermes_at(installation.home):
        for platform in platforms.in_use(installation):
            toolsets, tools = platforms.offer(installation, platform)
            if unknown := coverage.unassessed(tools):
                yield warning(
                    "unassessed",
                    f"Chats on {platform} have tools that Bulkhead has never assessed: {', '.join(unknown)}.",
                    f"check that they keep chats apart, or hermes tools disable TOOLSET --platform {platform}",
                )
            if shells := sorted(toolsets & _SHELLS):
                remedy = f"hermes tools disable {' '.join(shells)} --platform {platform}"
                opening = f"Chats on {platform} have {', '.join(shells)}, which no guard can confine"
                if installation.backend == "local" or "computer_use" in shells:
                    yield Finding("shell", f"{opening}: they can read the key and every chat's data.", remedy)
                else:
                    yield warning(
                        "shell", f"{opening}: they share the {installation.backend} sandbox and its mounts.", remedy
                    )
            if not installation.has_admins(platform) and platform not in _WITHOUT_COMMANDS:
                yield warning(
                    "no_admins",
                    f"Anyone on {platform} can use Hermes's slash commands, such as /debug, /sethome and /approvals.",
                    f"hermes config set {platform}.allow_admin_from ID, and {platform}.group_allow_admin_from too",
                )
            if "memory" not in toolsets:
                message = f"Chats on {platform} lack the memory toolset, so they cannot add or forget a fact."
                yield warning("no_tools", message, f"hermes tools enable memory --platform {platform}")


def _check_jobs(installation: Installation, runtime: Runtime) -> Iterator[Finding]:
    wanted = (NIGHT, CAPTURE) if captures(runtime.settings) else (NIGHT,)
    for job in wanted if has_hermes() else ():
        if not (found := job.installed(installation)):
            yield Finding("no_job", f"The job {job.name} is not scheduled.", _SETUP)
        elif not job.is_current(installation):
            yield Finding("old_job", f"The job {job.name} is out of date.", fix=partial(job.install, installation))
        elif not found[0].get("enabled", True):
            yield warning("job_paused", f"The job {job.name} is paused.", f"hermes cron resume {found[0]['id']}")
        elif found[0].get("last_status") == "error":
            yield warning("job_failed", f"The last run of {job.name} failed.", f"bulkhead {job.command}")
