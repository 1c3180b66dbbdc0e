"""`bulkhead setup`: configure an installed Bulkhead so that the bot is safe to run."""

import os
import shlex
import sys
from dataclasses import replace
from pathlib import Path

from ...scopes.files import make_folder
from ...scopes.selector import Selector, parse_person
from ..hermes.install import setup
from ..hermes.install.cron_jobs import NIGHT, captures
from ..hermes.install.installation import Installation
from ..host.homes import serves_hermes
from ..llm import local
from .console import Commands, Run, UsageError, command

_OWNERS = (
    "What an owner has the bot save with its `memory` tool, in a one-to-one chat or on a local surface, "
    "goes to the shared MEMORY.md and USER.md, which every chat sees."
)
# Where a person's id is also the address of their one-to-one chat.
_ADDRESSED_BY_ID = frozenset({"telegram", "signal", "whatsapp"})


def register(commands: Commands) -> None:
    """Add `setup`."""
    parser = command(
        commands, "setup", "Prepare a home. In Hermes, enable the provider, its guards and jobs.", set_up, asks=True
    )
    parser.add_argument("--owner", action="append", default=[], metavar="PLATFORM:ID", help="may be repeated")
    parser.add_argument("--capture", choices=("off", "rules", "model"), help="store facts without being asked")
    parser.add_argument(
        "--deliver", metavar="PLATFORM:CHAT", help="the DM that gets the nightly run's counts, or local"
    )
    parser.add_argument("--embeddings", choices=("off", "local"), help="search by meaning, with the built-in model")
    parser.add_argument("--workspace", metavar="FOLDER", help="the folder for terminal.cwd")


def set_up(run: Run) -> None:
    """Ask what is undecided, show the steps, apply them, and print what is left to do."""
    args = run.args
    workspace = Path(args.workspace).expanduser().absolute() if args.workspace else None
    wishes = _validate(setup.SetupOptions(args.owner, args.capture, args.deliver, workspace, args.embeddings))
    in_hermes = serves_hermes(run.home)
    if not (in_hermes or run.home.is_dir() or "home" in args or os.getenv("HERMES_HOME")):
        raise UsageError("Hermes is not installed. Pass --home FOLDER: the one that your bot gives to Router.open.")
    make_folder(run.home)
    is_new = _is_new(run)
    if asks := not args.yes and sys.stdin is not None and sys.stdin.isatty():
        wishes = _validate(_interview(run, wishes))
    if steps := setup.plan(run.router.runtime(), wishes):
        run.confirm(f"In {run.home}, setup will:", *(f"  {step.description}" for step in steps))
    for step in steps:
        step.apply()
    if asks and is_new and wishes.embeddings is None:
        steps += _offer_model(run)
    remaining = setup.remaining(run.open().runtime())
    run.report(
        {"changes": [step.description for step in steps], "remaining": [finding.code for finding in remaining]},
        ("Done. Restart the gateway for it to take effect." if in_hermes else "Done.")
        if steps
        else "Nothing to change.",
        *(f"{finding.level.capitalize()}: {finding.message} To fix: {finding.remedy}" for finding in remaining),
    )
    for line in [_OWNERS] if in_hermes else _next_steps(run):
        run.say(line)


def _is_new(run: Run) -> bool:
    if serves_hermes(run.home):
        return bool(Installation(run.home).setting("memory", "provider") != "bulkhead")
    return not run.router.runtime().catalog.has_data()


def _next_steps(run: Run) -> list[str]:
    """Tell a library's user what Hermes would have been set up to do."""
    home, settings = shlex.quote(str(run.home)), run.open().runtime().settings
    lines = [
        "This home has no Hermes. To use it:",
        f"  In your bot: Router.open({str(run.home)!r}), with no settings of its own, so that it reads config.yaml",
        f"  Once a day: bulkhead nightly --home {home}",
    ]
    if captures(settings):
        model = " --url URL --model NAME" if settings.capture == "model" else ""
        lines.append(f"  Once an hour: bulkhead capture --home {home}{model}")
    return lines


def _interview(run: Run, wishes: setup.SetupOptions) -> setup.SetupOptions:
    """Ask for what has not been decided before."""
    installation, in_hermes = Installation(run.home), serves_hermes(run.home)
    if in_hermes and not (wishes.owners or run.router.runtime().settings.owners):
        run.say(_OWNERS)
        wishes = replace(wishes, owners=_ask("Owners, such as telegram:1001 (none):").replace(",", " ").split())
        _validate(wishes)
    if wishes.capture is None and _is_new(run):
        run.say("Capture stores facts from what people say, without being asked: by rules, or with a model.")
        while (answer := _ask("Capture: off, rules or model (as it is):")) not in ("", "off", "rules", "model"):
            pass
        wishes = replace(wishes, capture=answer or None)
    reachable = [owner for owner in map(parse_person, wishes.owners) if owner.platform in _ADDRESSED_BY_ID]
    if in_hermes and reachable and wishes.deliver is None and not NIGHT.installed(installation):
        address = f"{reachable[0].platform}:{reachable[0].person}"
        if _ask(f"Send the nightly run's counts and alerts to {address}? [y/N]") in ("y", "Y", "yes"):
            wishes = replace(wishes, deliver=address)
    return wishes


def _offer_model(run: Run) -> list[setup.SetupStep]:
    """Offer search by meaning, and return the steps taken. It comes last, so that nothing else waits for a download."""
    runtime = run.open().runtime()
    if runtime.settings.embeddings:
        return []
    run.say("Search by meaning also finds facts from other words and languages, with a model on this machine.")
    try:
        local.ensure_installed()
    except local.Unavailable as error:
        run.say(f"To have it, run {error.remedy}, and then {local.SETUP}")
        return []
    if _ask(f"Use it? The model is a download of {local.MEGABYTES} MB. [y/N]") not in ("y", "Y", "yes"):
        return []
    steps = list(setup.model_steps(runtime, "local"))
    for step in steps:
        step.apply()
    return steps


def _ask(question: str) -> str:
    print(question, end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def _validate(wishes: setup.SetupOptions) -> setup.SetupOptions:
    try:
        for owner in wishes.owners:
            parse_person(owner)
        if wishes.deliver not in (None, "local"):
            platform, _, chat = str(wishes.deliver).partition(":")
            if not Selector.literal({"platform": platform, "chat": chat}).is_exact or "," in chat:
                raise ValueError("--deliver takes one PLATFORM:CHAT, or local")
    except ValueError as error:
        raise UsageError(f"Wrong owner or address: {error}.") from None
    return wishes
