"""`bulkhead backup` and `bulkhead restore`."""

from dataclasses import asdict
from pathlib import Path

from ...scopes.files import make_folder
from .console import SCOPE_HELP, Commands, Run, command

_KNOWING = "Nothing that was forgotten, erased or revoked since returns."
_UNKNOWING = (
    "This home is not the one that was backed up, or has lost its registry. So it cannot know all that was forgotten "
    "or erased after the backup: that may come back."
)


def register(commands: Commands) -> None:
    """Add `backup` and `restore`."""
    saving = command(commands, "backup", "Write all memory, or some stores, to one file.", backup, asks=True)
    loading = command(commands, "restore", "Bring back what a backup has and the home lacks.", restore, asks=True)
    saving.add_argument("--erasures", action="store_true", help="write only the log, for point-in-time recovery")
    loading.add_argument("--old-key", metavar="FILE", help="the master key that the backup was made with")
    for parser in (saving, loading):
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--scope", action="append", default=[], metavar="SELECTOR", help=SCOPE_HELP)


def backup(run: Run) -> int:
    """Write a backup, after asking if it replaces a file."""
    plan = run.admin.backups.plan_write(run.args.file, scopes=run.args.scope, erasures=run.args.erasures)
    if plan.replaces:
        run.confirm(f"This replaces {plan.file}.")
    saved = run.admin.backups.write(plan)
    spared = saved.file != plan.file
    run.report(
        asdict(saved),
        f"Wrote {'the log of erasures' if plan.erasures else f'{saved.stores} store(s)'} to {saved.file}.",
        *([f"{plan.file} is kept, as it may hold what this home lacks now. Run `bulkhead doctor`."] if spared else []),
        "It holds the master key: whoever has this file can read it, and every other store of this home."
        if saved.holds_key
        else "It does not hold the master key, and cannot be restored without it.",
        *[f"That key is destroyed {saved.keep_days} day(s) after it is next replaced (keep_old_keys_days)."]
        * bool(saved.keep_days and not saved.holds_key),
        *(f"Left out {name[:12]}: {cause}" for name, cause in saved.left_out.items()),
    )
    return int(spared or bool(saved.left_out))


def restore(run: Run) -> int:
    """Restore a backup, after asking."""
    args = run.args
    if Path(args.file).expanduser().is_file():
        make_folder(run.home)
    old_key = Path(args.old_key).expanduser().read_bytes() if args.old_key else None
    plan = run.admin.backups.plan_restore(args.file, scopes=args.scope, old_key=old_key)
    run.confirm(
        f"This restores {plan.stores} store(s) from the backup of {run.when(plan.made_at)}. "
        "All that was written or edited since stays.",
        "If this home was put back to a time before the backup, what was erased in between is erased again.",
        _KNOWING if plan.knows_erasures else _UNKNOWING,
    )
    done = run.admin.backups.restore(plan, old_key=old_key)
    run.report(
        asdict(done),
        f"{done.facts} fact(s) are back. Stores put back whole: {done.stores}; merged with a live one: {done.merged}.",
        f"Kept out, as erased since: {done.withheld} fact(s) and {done.destroyed} store(s).",
        *(
            [f"Replayed {done.replayed} erasure(s) and revocation(s) that this home had missed."]
            if done.replayed
            else []
        ),
        *done.notes,
        *(f"Not restored in full: {name[:12]}: {cause}" for name, cause in done.failed.items()),
    )
    return int(bool(done.failed))
