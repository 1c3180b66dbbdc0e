"""`bulkhead keys`: the master key."""

from dataclasses import asdict

from ...scopes.keys import KEY_VARIABLE
from ..admin import key_rotation
from .console import Commands, Run, command, group


def register(commands: Commands) -> None:
    keys = group(commands, "keys", "Manage the master key.")
    command(keys, "rotate", "Replace the master key, while the bot runs.", rotate, asks=True)


def rotate(run: Run) -> int:
    source = run.runtime.catalog.source
    key_rotation.ensure_possible(run.runtime)
    if source.master_path is None:
        plan = f"The bot must have been restarted with both keys in {KEY_VARIABLE}, or it loses its memory until it is."
        after = f"Now take the old key out of {KEY_VARIABLE}. Keep a copy of it for as long as you keep older backups."
    else:
        plan = f"The key in {source.master_path} is replaced. No other home may be using that file."
        after = f"Copy the new key to a safe place, with {key_rotation.retired_path(source).name} for older backups."
    run.confirm(f"This wraps {len(key_rotation.sealed_files(run.runtime))} file(s) with a new master key.", plan)
    done = key_rotation.rotate(run.runtime)
    if done.failed:
        after = "Not finished, so both keys are still needed. Run `bulkhead doctor`, then this command again."
    failures = [f"{name[:12]}: {cause}" for name, cause in done.failed.items()]
    run.report(asdict(done) | {"complete": not failures}, f"{done.files} file(s) have the new key.", *failures, after)
    return int(bool(failures))
