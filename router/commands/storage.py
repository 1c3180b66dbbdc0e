"""`bulkhead storage`: move memory between SQLite and PostgreSQL, and settle the settings of several machines."""

from dataclasses import asdict

from .console import Commands, Run, command, group


def register(commands: Commands) -> None:
    """Add `storage` and its actions."""
    storage = group(commands, "storage", "Move memory between SQLite and PostgreSQL.")
    parser = command(storage, "migrate", "Copy and verify all memory, then empty the source.", migrate, asks=True)
    parser.add_argument("--to", required=True, metavar="URL|sqlite", help="a password can be in PGPASSWORD instead")
    parser.add_argument("--from", dest="source", metavar="URL", help="the database to leave (default: database_url)")
    parser.add_argument("--cancel", action="store_true", help="give up an unfinished migration, and delete its copy")
    command(storage, "adopt-settings", "Make this machine's settings those of the database.", adopt_settings, asks=True)


def migrate(run: Run) -> int:
    """Migrate, after asking, and say what to do next."""
    if run.args.cancel:
        return _cancel(run)
    plan = run.admin.storage.plan_migrate(run.args.to, source=run.args.source)
    if not plan.done:
        run.confirm(
            f"This {'goes on moving' if plan.resumes else 'moves'} {plan.stores} store(s) "
            f"from {plan.source} to {plan.target}.",
            "Once the copy is verified, the source is emptied. A running bot then has no memory until you switch it.",
            *plan.warnings,
        )
    done = run.admin.storage.migrate(plan)
    run.report(
        asdict(done),
        f"{done.stores} store(s) with {done.facts} fact(s) are in {done.target}"
        + (" already." if plan.done else ", verified row by row."),
        *([f"Promoted entries that moved with them: {done.entries}."] if done.entries else []),
        "Next:",
        *(f"  {number}. {step}" for number, step in enumerate(done.next_steps, 1)),
    )
    return 0


def _cancel(run: Run) -> int:
    done = run.admin.storage.cancel_migration(run.args.to, source=run.args.source)
    outcome = "The unfinished copy is deleted."
    if done.copy_remains:
        outcome = (
            f"The unfinished copy remains, and no forget reaches it. Cancel again to delete it. {done.copy_remains}"
        )
    run.report(asdict(done), f"The memory stays in {done.source}.", outcome)
    return int(bool(done.copy_remains))


def adopt_settings(run: Run) -> None:
    """Make this machine's settings binding, after asking."""
    run.confirm("Every machine with other settings than this one's will have no memory until it has the same.")
    others = run.admin.storage.adopt_settings()
    run.report(
        {"differing": others},
        "This machine's settings are now the database's.",
        *(f"Copy them to {name}." for name in others),
    )
