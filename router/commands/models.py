"""Choosing the model for a command: the one on its command line, or else Hermes's."""

import argparse
from functools import partial

from ..api.admin import Admin
from ..api.router import Router
from ..config.loader import load_yaml, read_config
from ..hermes.routers import ask_model
from ..host.profiles import has_hermes
from ..llm.chat import OpenAIModel
from .console import Run, UsageError


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that name a model."""
    parser.add_argument("--url", help="an OpenAI-compatible server, in the place of Hermes's model")
    parser.add_argument("--model", help="the model's name on that server")
    parser.add_argument("--key-env", default="", metavar="VARIABLE", help="the variable that holds that server's key")


def open_with_model(run: Run) -> Admin:
    """Return the operator's API with the model that `router_with_model` chooses."""
    return router_with_model(run).admin(progress=run.progress.show)


def router_with_model(run: Run) -> Router:
    """Open the home with the model that the command line names, or else the gateway's if Hermes has any here."""
    home, args = run.router.runtime().home, run.args  # bad settings are reported first
    if bool(args.url) != bool(args.model):
        raise UsageError("--url and --model go together.")
    if args.url:
        return run.open(OpenAIModel(args.url, args.model, key_env=args.key_env, secrets=run.variables.get))
    match load_yaml(read_config(home)):
        case {"model": chosen} | {"auxiliary": {"bulkhead": chosen}} if chosen and has_hermes():
            return run.open(partial(ask_model, home, variables=run.variables))
    return run.router


def open_with_judge(run: Run) -> Admin:
    """Open the home with a model only if the judge needs one."""
    return run.admin if run.router.runtime().settings.judge.mode == "off" else open_with_model(run)
