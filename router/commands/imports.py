"""`bulkhead import`. What it prints names files, stores, ids and lines, and never a fact's text."""

import shlex
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from ..api.operations.import_results import HolographicImport, HolographicPlan, ImportPlan, LeftFile
from ..api.printing import make_printable
from ..transfer.mem0 import PLACEHOLDER
from ..transfer.outcome import Imported
from .console import SCOPE_HELP, Commands, Run, command, group

_PROGRESS_EVERY = 10_000
_LISTED = 20
_UNREACHED = "No chat reaches this store under the present settings."
_COUNTS = {
    "versions": "version(s) in all",
    "present": "there already",
    "updated": "brought up to date",
    "merged": "kept as copies of a fact with the same text",
    "renumbered": "given a new id",
    "entities": "entity record(s)",
    "tombstones": "tombstone(s)",
}


def register(commands: Commands) -> None:
    """Add `import` and its sources."""
    sources = group(commands, "import", "Bring facts in from an export, notes, a spreadsheet or another memory system.")
    old = command(sources, "holographic", "Import holographic's databases and settings.", from_holographic, asks=True)
    old.add_argument("path", nargs="?", help="one database, or a folder (default: where config.yaml says)")
    old.add_argument("--workspace", metavar="ID", help="the Slack workspace, where Hermes has none on record")
    target = old.add_mutually_exclusive_group()
    target.add_argument("--split", action="store_true", help="send the single database's facts to their own chats")
    target.add_argument("--scope", metavar="SELECTOR", help=f"put one database in this store: {SCOPE_HELP}")
    lines = command(sources, "jsonl", "Import an export, rows of JSON or an MCP memory file.", from_jsonl, asks=True)
    lines.add_argument("path")
    lines.add_argument("--scope", metavar="SELECTOR", help=f"default for an export: its own store. {SCOPE_HELP}")
    written = command(sources, "markdown", "Import notes, a folder of them, or a MEMORY.md.", from_markdown, asks=True)
    written.add_argument("path")
    table = command(sources, "csv", "Import a spreadsheet's rows.", from_csv, asks=True)
    table.add_argument("path")
    users = command(sources, "mem0", "Import mem0's memories, keeping its users apart.", from_mem0, asks=True)
    users.add_argument("path")
    users.add_argument("--user", metavar="ID", help="import only this user's memories")
    for parser in (old, lines, written, table, users):
        parser.add_argument("--dry-run", action="store_true", help="show what would be done, and change nothing")
    for parser in (written, table):
        parser.add_argument("--scope", required=True, metavar="SELECTOR", help=SCOPE_HELP)
    each = f"{SCOPE_HELP}; with {PLACEHOLDER} in it, each user gets a store"
    users.add_argument("--scope", required=True, metavar="SELECTOR", help=each)


def from_holographic(run: Run) -> int:
    """Show where holographic's files would go, and import them after asking."""
    args, imports = run.args, run.admin.imports
    plan = imports.plan_holographic(
        args.path or None, scope=args.scope or None, split=args.split, workspace=args.workspace
    )
    if args.dry_run or not (plan.steps or plan.settings):
        done, lines = HolographicImport((), plan.left, plan.settings), [*_plan_lines(plan), "Nothing was changed."]
    else:
        run.confirm(*_plan_lines(plan))
        done = imports.load_holographic(plan, progress=partial(_show_progress, run))
        lines = [
            *(line for each in done.stores for line in _store_lines(each.store)),
            *_left_lines(done.left),
            f"Imported {sum(each.store.facts for each in done.stores)} fact(s). The originals are unchanged.",
            "They are not encrypted and forget does not reach them: delete them once you have checked.",
        ]
    data = {
        "dry_run": args.dry_run,
        "plan": list(map(asdict, plan.steps)),
        "stores": [{"file": each.file, **_as_json(each.store)} for each in done.stores],
        "left": [{"file": each.file, "error_code": each.code, "reason": each.reason} for each in done.left],
        "settings": {"carried": done.settings, "left": plan.settings_left},
    }
    run.report(data, *lines)
    return int(not done.complete)


def from_jsonl(run: Run) -> int:
    """Import an export or plain rows. It asks only when the file chooses the store."""
    args = run.args
    plan = run.admin.imports.plan_jsonl(args.path, scope=args.scope or None)
    if not (args.scope or args.dry_run):
        run.confirm(f"This imports {plan.path} into {plan.scope}, the store that it was exported from.")
    if plan.source not in (None, plan.scope):
        run.say(f"These facts were kept for {plan.source}. Whoever reads {plan.scope} will have them too.")
    return _load(run, plan)


def from_markdown(run: Run) -> int:
    """Import notes."""
    return _load(run, run.admin.imports.plan_markdown(run.args.path, scope=run.args.scope))


def from_csv(run: Run) -> int:
    """Import a spreadsheet's rows."""
    return _load(run, run.admin.imports.plan_csv(run.args.path, scope=run.args.scope))


def from_mem0(run: Run) -> int:
    """Import one user's memories, or each user's into a store of their own. It asks when the file chooses stores."""
    args, imports = run.args, run.admin.imports
    if args.user is not None or PLACEHOLDER not in args.scope:
        scope = args.scope.replace(PLACEHOLDER, args.user or "")
        return _load(run, imports.plan_mem0(args.path, scope=scope, user=args.user))
    plans = imports.plan_mem0_users(args.path, scope=args.scope)
    _say_left_out(run, *plans)
    if not args.dry_run:
        run.confirm("Plan:", *(f"  {plan.scope}: {plan.facts} fact(s)" for plan in plans))
        for plan in plans:  # so that a bad row of one user stops the import before any store is written
            imports.load(plan, dry_run=True)
    stores = [imports.load(plan, dry_run=args.dry_run, progress=partial(_show_progress, run)) for plan in plans]
    run.report(
        {"dry_run": args.dry_run, "stores": [{**_as_json(store), "remedy": store.remedy} for store in stores]},
        *(line for store in stores for line in (*_store_lines(store), *_remedy_lines(store))),
        *(["Nothing was changed."] if args.dry_run else []),
    )
    return int(not all(store.complete for store in stores))


def _say_left_out(run: Run, *plans: ImportPlan) -> None:
    if ignored := sorted({name for plan in plans for name in plan.ignored_fields}):
        run.say(f"These fields are not imported: {', '.join(ignored[:_LISTED])}.")
    for warning in dict.fromkeys(warning for plan in plans for warning in plan.warnings):
        run.say(warning)


def _remedy_lines(store: Imported) -> list[str]:
    return [f"{_UNREACHED} {store.remedy}"] if store.remedy else []


def _load(run: Run, plan: ImportPlan) -> int:
    _say_left_out(run, plan)
    done = run.admin.imports.load(plan, dry_run=run.args.dry_run, progress=partial(_show_progress, run))
    run.report(
        {"dry_run": run.args.dry_run, **_as_json(done), "remedy": done.remedy},
        *_store_lines(done),
        *_remedy_lines(done),
        *(["Nothing was changed."] if run.args.dry_run else []),
    )
    return int(not done.complete)


def _show_progress(run: Run, scope: str, written: int, total: int) -> None:
    if sys.stderr.isatty():
        run.progress.show(f"Importing into {scope}", written, total)
    elif written % _PROGRESS_EVERY == 0 or written == total:
        print(make_printable(f"{scope}: {written} of {total}"), file=sys.stderr, flush=True)


def _as_json(store: Imported) -> dict[str, Any]:
    return {key: value for key, value in asdict(store).items() if key != "remedy"}


def _store_lines(store: Imported) -> Iterator[str]:
    counts = "".join(f", {getattr(store, name)} {words}" for name, words in _COUNTS.items() if getattr(store, name))
    yield f"{store.scope}: {store.facts} new fact(s){counts}."
    if store.screened:
        yield f"  {store.screened} fact(s) fail the write screen. They are kept, and recall screens them again."
    by_reason = defaultdict(list)
    for each in store.skipped:
        by_reason[each.reason].append(each.what)
    for reason, names in by_reason.items():
        more = f" and {len(names) - _LISTED} more (see --json)" if len(names) > _LISTED else ""
        yield f"  Skipped {', '.join(names[:_LISTED])}{more}: {reason.rstrip('.')}."


def _plan_lines(plan: HolographicPlan) -> Iterator[str]:
    yield "Plan:" if plan.steps else "There are no facts that can be imported."
    for step in plan.steps:
        yield f"  {step.file} -> {step.scope}: {step.facts} fact(s)"
        if step.remedy:
            yield f"    {_UNREACHED} {step.remedy}"
    yield from _left_lines(plan.left)
    if plan.unknown_authors:
        yield (
            f"{plan.unknown_authors} fact(s) have a Slack author whose workspace is not on record, "
            "so that person's erase-me would miss them. Pass --workspace."
        )
    if plan.settings:
        yield f"Settings to copy to memory.bulkhead: {', '.join(plan.settings)}."
    for key, why in plan.settings_left.items():
        yield f"Setting not copied: {key}: {why}."


def _left_lines(left: Iterable[LeftFile]) -> Iterator[str]:
    for each in left:
        yield f"Left out: {each.file}. {each.reason}"
        if each.code == "unclear":
            yield f"  To place it yourself: bulkhead import holographic {shlex.quote(str(each.file))} --scope SELECTOR"
