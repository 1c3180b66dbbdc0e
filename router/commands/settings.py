"""`bulkhead settings`: accept an edited config.yaml that looks truncated."""

from .console import Commands, Run, command, group


def register(commands: Commands) -> None:
    """Add `settings` and its action."""
    settings = group(commands, "settings", "Accept a config.yaml that looks cut short.")
    command(settings, "accept", "Take config.yaml as it is now.", accept, asks=True)


def accept(run: Run) -> None:
    """Accept config.yaml as it is, after asking."""
    run.confirm(f"Check that {run.home / 'config.yaml'} is whole. A chat whose route is missing gets the defaults.")
    run.admin.accept_settings()
    run.report({"accepted": True}, "The settings are in force.")
