"""`bulkhead keys`: manage the master key."""

from dataclasses import asdict

from ...scopes.keys import KEY_VARIABLE
from .console import Commands, Run, command, group


def register(commands: Commands) -> None:
    """Add `keys` and its action."""
    keys = group(commands, "keys", "Manage the master key.")
    command(keys, "rotate", "Replace the master key, while the bot runs.", rotate, asks=True)


def rotate(run: Run) -> int:
    """Replace the master key, after asking, and say what to do next."""
    plan = run.admin.keys.plan_rotate()
    if plan.key_file is None:
        risk = f"The bot must have been restarted with both keys in {KEY_VARIABLE}, or it loses its memory until it is."
        after = f"Now take the old key out of {KEY_VARIABLE}. Keep a copy of it for as long as you keep older backups."
    else:
        risk = f"The key in {plan.key_file} is replaced. No other home may be using that file."
        after = f"Copy the new key to a safe place, with {plan.retired_file.name} for older backups."
    run.confirm(f"This re-encrypts the keys of {plan.files} file(s) with a new master key.", risk)
    done = run.admin.keys.rotate(plan)
    if not done.complete:
        after = "Not finished, so both keys are still needed. Run `bulkhead doctor`, then this command again."
    failures = [f"{name[:12]}: {cause}" for name, cause in done.failed.items()]
    run.report(asdict(done) | {"complete": done.complete}, f"{done.files} file(s) have the new key.", *failures, after)
    return int(not done.complete)
