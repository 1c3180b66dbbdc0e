"""`bulkhead capture`: what the turns left behind in scopes that went quiet. It prints only counts."""

import argparse
import json
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from ...scopes.errors import BulkheadError
from ...scopes.scope import Grant, Scope
from ..capture import queue
from ..capture.run import batches
from ..config.loader import load_yaml, read_config
from ..core.call import Call
from ..core.runtime import Runtime
from ..hermes.routers import ask_model
from ..host.profiles import has_hermes
from ..llm.chat import ModelError, OpenAIModel
from .console import Commands, Run, UsageError, command, count
from .selectors import SCOPE_HELP, scope_named

_BATCHES_A_SCOPE = 200
_FAILURES_IN_A_ROW = 3
_COUNTS = (
    *("stores", "messages", "calls", "added", "inferred", "changed", "ended"),
    *("known", "unsupported", "refused", "over_cap", "skipped", "failed", "pending", "set_aside"),
)


def register(commands: Commands) -> None:
    parser = command(commands, "capture", "Capture what is pending in the scopes that went quiet.", capture)
    parser.add_argument("--scope", metavar="SELECTOR", help=f"only this store: {SCOPE_HELP}")
    parser.add_argument("--idle", type=count, default=10, metavar="MINUTES", help="how long quiet is (default: 10)")
    parser.add_argument("--retry", action="store_true", help="also take what was set aside, quiet or not")
    parser.add_argument("--cron", action="store_true", help="stay silent unless something needs the operator")
    add_model_options(parser)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--url", help="an OpenAI-compatible server, in the place of Hermes's model")
    parser.add_argument("--model", help="the model's name on that server")
    parser.add_argument("--key-env", default="", metavar="VARIABLE", help="the variable that holds that server's key")


@dataclass
class _Sweep:
    counts: Counter[str] = field(default_factory=Counter)
    problems: Counter[str] = field(default_factory=Counter)  # how many stores had each
    failures_in_a_row: int = 0
    needs_operator: bool = False


def capture(run: Run) -> int:
    runtime, sweep = runtime_with_model(run), _Sweep()
    chosen = run.args.scope and runtime.catalog.name(scope_named(runtime, run.args.scope, existing=True))
    keys = runtime.catalog.source.load()
    for name in [chosen] if chosen else runtime.catalog.names():
        try:
            if (summary := runtime.catalog.summary(name, keys=keys)).has_journal:
                _visit(runtime, summary.scope, sweep, idle=run.args.idle * 60, retry=run.args.retry)
        except BulkheadError as error:
            sweep.problems[str(error)] += 1
            sweep.needs_operator = True
    return _report(run, sweep)


def runtime_with_model(run: Run) -> Runtime:
    """With the model that the command line names, or else the one that the gateway uses if Hermes has any here."""
    runtime, args = run.runtime, run.args
    if bool(args.url) != bool(args.model):
        raise UsageError("--url and --model go together.")
    if args.url:
        return run.open(OpenAIModel(args.url, args.model, key_env=args.key_env, secrets=run.variables.get))
    match load_yaml(read_config(runtime.home)):
        case {"model": chosen} | {"auxiliary": {"bulkhead": chosen}} if chosen and has_hermes():
            return run.open(partial(ask_model, runtime.home, variables=run.variables))
    return runtime


def _visit(runtime: Runtime, scope: Scope, sweep: _Sweep, *, idle: float, retry: bool) -> None:
    with runtime.catalog.read(Grant(scope)) as store:
        entries = list(store.records(queue.QUEUE))
    if not entries:
        return
    if retry:
        with Call.of_operator(runtime, scope).writing(create=False) as store:
            queue.put_back(store)
    quiet = not 0 <= runtime.now - max(entry.at for entry in entries) < idle
    if (quiet or retry) and sweep.failures_in_a_row < _FAILURES_IN_A_ROW:
        _work_off(runtime.refresh(), scope, sweep)
    with runtime.catalog.read(Grant(scope)) as store:
        sweep.counts.update(pending=queue.pending(store), set_aside=queue.set_aside(store))


def _work_off(runtime: Runtime, scope: Scope, sweep: _Sweep) -> None:
    sweep.counts["stores"] += 1
    try:
        for counts in islice(batches(runtime, scope, flush=True), _BATCHES_A_SCOPE):
            sweep.counts.update(counts)
            if counts["calls"]:
                sweep.failures_in_a_row = 0
    except ModelError as error:
        sweep.counts["failed"] += 1
        sweep.problems[str(error)] += 1
        sweep.failures_in_a_row += error.code != "no_model"
        sweep.needs_operator |= error.code == "no_model"


def _report(run: Run, sweep: _Sweep) -> int:
    counts = sweep.counts
    alerts = [f"{stores} store(s): {problem}" for problem, stores in sweep.problems.items()]
    if counts["set_aside"]:
        alerts.append(
            f"{counts['set_aside']} message(s) are set aside. Check the model, then run `bulkhead capture --retry`."
        )
    # The next run may mend a failure, so it is news only once it has led to something being set aside.
    if run.args.cron and not (sweep.needs_operator or (counts["failed"] and counts["set_aside"])):
        print(json.dumps({"wakeAgent": False}))
        return 0
    shown = ", ".join(f"{name.replace('_', ' ')} {counts[name]}" for name in _COUNTS if counts[name])
    run.report(
        {name: counts[name] for name in _COUNTS} | {"alerts": alerts}, f"Capture: {shown or 'nothing to do'}.", *alerts
    )
    return int(bool(alerts) and not run.args.cron)
