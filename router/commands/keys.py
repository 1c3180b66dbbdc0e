"""`bulkhead keys`: manage the master key."""

from dataclasses import asdict

from ...scopes.keys import KEY_VARIABLE
from ..api.operations.keys import RotatePlan
from .console import Commands, Run, command, group


def register(commands: Commands) -> None:
    """Add `keys` and its actions."""
    keys = group(commands, "keys", "Manage the master key.")
    command(keys, "add", "Add the next master key, to copy to a database's other machines.", add)
    command(keys, "rotate", "Replace the master key, while the bot runs.", rotate, asks=True)


def add(run: Run) -> None:
    """Add a key that is not used yet, and say where it must go."""
    added = run.admin.keys.add()
    run.report(
        asdict(added),
        f"{added.key_file} has a new key, which is not in use yet. Copy that file to a safe place.",
        *(f"Copy it to {name}, and run `bulkhead doctor` there." for name in added.lacking),
        "Then `bulkhead keys rotate` takes it into use, or the nightly run does when a rotation is due.",
    )


def rotate(run: Run) -> int:
    """Replace the master key, after asking, and say what to do next."""
    plan = run.admin.keys.plan_rotate()
    risk, after = _advice(plan)
    unit = "file(s)" if plan.retired_file else "store(s)"
    run.confirm(f"This re-encrypts the keys of {plan.files} {unit} with a new master key.", risk)
    done = run.admin.keys.rotate(plan)
    if not done.complete:
        after = "Not finished, so both keys are still needed. Run `bulkhead doctor`, then this command again."
    elif plan.keep_days:
        end = "the nightly run destroys the old key" if plan.key_file else "destroy every copy of the old key"
        after += f" After {plan.keep_days} day(s), {end}: backups from before now cannot be restored without it."
    failures = [f"{name[:12]}: {cause}" for name, cause in done.failed.items()]
    run.report(asdict(done) | {"complete": done.complete}, f"{done.files} {unit} have the new key.", *failures, after)
    return int(not done.complete)


def _advice(plan: RotatePlan) -> tuple[str, str]:
    """Return what the operator must know before the rotation, and what to do after it."""
    if plan.key_file is None:
        risk = f"The bot must have been restarted with both keys in {KEY_VARIABLE}, or it loses its memory until it is."
        if plan.retired_file is None:
            return risk, f"Leave the old key in {KEY_VARIABLE} for as long as you keep older backups."
        keep = "Keep a copy of it for as long as you keep older backups."
        return risk, f"Now take the old key out of {KEY_VARIABLE}. {keep}"
    if plan.retired_file:
        risk = f"The key in {plan.key_file} is replaced. No other home may be using that file."
        return risk, f"Copy the new key to a safe place, with {plan.retired_file.name} for older backups."
    if plan.has_new_key:
        risk = f"It is the first key in {plan.key_file}. If that file has leaked, run `bulkhead keys add` first."
    else:
        risk = f"It is added to {plan.key_file}. A machine that has been idle for a day needs that file afterwards."
    return risk, "Keep a copy of the key file in a safe place."
