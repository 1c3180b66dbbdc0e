"""`bulkhead import` and `bulkhead export`."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from ...scopes.errors import BulkheadError, InputError
from ...scopes.scope import Grant, Scope
from ...scopes.selector import format_selector
from ...store.ingestion import Standing
from ...store.text.screen import one_line
from ..core import audit
from ..transfer import json_rows, jsonl, markdown_export, markdown_import, reachability, report
from ..transfer.holographic import settings
from ..transfer.holographic.importer import Importer, find, is_scoped
from ..transfer.holographic.owners import Identities
from ..transfer.loader import ImportBatch, load
from ..transfer.statements import Statement, parcel_of
from .console import Commands, Run, UsageError, command, group
from .selectors import SCOPE_HELP, scope_named

_PROGRESS_EVERY = 10_000


def register(commands: Commands) -> None:
    sources = group(commands, "import", "Bring facts in from holographic, an export or notes.")
    old = command(sources, "holographic", "Import holographic's databases and settings.", from_holographic, asks=True)
    old.add_argument("path", nargs="?", help="one database, or a folder (default: where config.yaml says)")
    old.add_argument("--workspace", metavar="ID", help="the Slack workspace, where Hermes has none on record")
    target = old.add_mutually_exclusive_group()
    target.add_argument("--split", action="store_true", help="send the single database's facts to their own chats")
    target.add_argument("--scope", metavar="SELECTOR", help=f"put one database in this store: {SCOPE_HELP}")
    lines = command(sources, "jsonl", "Import an export, or plain rows of JSON.", from_jsonl, asks=True)
    lines.add_argument("path")
    lines.add_argument("--scope", metavar="SELECTOR", help=f"default for an export: its own store. {SCOPE_HELP}")
    written = command(sources, "markdown", "Import notes, a folder of them, or a MEMORY.md.", from_markdown, asks=True)
    written.add_argument("path")
    for parser in (old, lines, written):
        parser.add_argument("--dry-run", action="store_true", help="show what would be done, and change nothing")
    out = command(commands, "export", "Write one store out, in the clear.", export)
    out.add_argument("--format", choices=("jsonl", "markdown"), default="jsonl")
    out.add_argument("--output", "-o", metavar="PATH", help="a file, or for markdown a folder (default: stdout)")
    for parser in (written, out):
        parser.add_argument("--scope", required=True, metavar="SELECTOR", help=SCOPE_HELP)


def from_holographic(run: Run) -> int:
    home, dry_run = run.runtime.home, run.args.dry_run
    importer, files = _importer(run)
    plan = importer.plan(files)
    carried = settings.Carried({}, {}) if run.args.path else settings.plan(home)
    lines, left, stores = list(report.plan_lines(plan, carried)), dict(plan.left), []
    if dry_run or not (plan.steps or carried.values):
        lines.append("Nothing was changed.")
    else:
        run.confirm(*lines)
        for path in dict.fromkeys(step.file for step in plan.steps):
            try:
                for parcel, _ in importer.parcels(path):
                    stores.append({"file": path, **_load(run, parcel, _by_id)})
            except BulkheadError as error:  # one store's trouble must not keep the others out
                left[path] = error
        try:
            settings.apply(home, carried)
        except BulkheadError as error:
            left[home / "config.yaml"], carried = error, replace(carried, values={})
        lines = [*chain(*map(report.outcome_lines, stores), report.left_lines(left))]
        lines.append(f"Imported {sum(store['facts'] for store in stores)} fact(s). The originals are unchanged.")
        lines.append("They are not sealed and forget does not reach them: delete them once you have checked.")
    data = {
        "dry_run": dry_run,
        "plan": [
            {"file": s.file, "scope": format_selector(s.scope), "facts": s.facts, "remedy": s.remedy}
            for s in plan.steps
        ],
        "stores": stores,
        "left": [{"file": path, "error_code": error.code, "reason": str(error)} for path, error in left.items()],
        "settings": {"carried": list(carried.values), "left": carried.left},
    }
    run.report(data, *lines)
    return int(bool(left) or any(map(report.has_problem, stores)))


def from_jsonl(run: Run) -> int:
    path = _path(run.args.path)
    scope = scope_named(run.runtime, run.args.scope) if run.args.scope else None
    lines = jsonl.objects(path)
    first = next(lines, None)
    if first and jsonl.is_header(first[1]):
        source, items = jsonl.read(path, first, lines)
        if scope is None and not run.args.dry_run:
            run.confirm(f"This imports {path} into {format_selector(source)}, the store that it was exported from.")
        elif scope and scope != source:
            run.say(
                f"These facts were kept for {format_selector(source)}. "
                f"Whoever reads {format_selector(scope)} will have them too."
            )
            # That the source was a group does not show that this store's chat is one.
            items = [
                replace(i, audience=None) if isinstance(i, Standing) and i.audience == "group" else i for i in items
            ]
        return _finish(run, ImportBatch(scope or source, items, source), _by_id)
    if scope is None:
        raise UsageError("This is not an export of Bulkhead's, so it needs --scope.")
    statements, unused = [], set[str]()
    for number, fields in chain([first] if first else [], lines):
        statements.append(json_rows.statement(path, number, fields))
        unused |= json_rows.unused(fields)
    if unused:
        run.say(f"These fields are not imported: {', '.join(sorted(unused)[:20])}.")
    return _finish_plain(run, scope, statements)


def from_markdown(run: Run) -> int:
    scope, longest = scope_named(run.runtime, run.args.scope), run.runtime.settings.limits.fact_chars
    files = markdown_import.files_in(_path(run.args.path))
    return _finish_plain(run, scope, (each for path in files for each in markdown_import.statements(path, longest)))


def export(run: Run) -> None:
    runtime, markdown = run.runtime, run.args.format == "markdown"
    scope = scope_named(runtime, run.args.scope, existing=True)
    output = _path(run.args.output) if run.args.output not in {None, "-"} else None
    # All is read before any is written, so that a slow reader cannot keep the store from its chat.
    with runtime.catalog.read(Grant(scope)) as store:
        folder = markdown_export.folder_of(store) if markdown and output else {}
        chunks = [] if folder else [markdown_export.single_page(store)] if markdown else list(jsonl.export(store))
        shared = sum(fact.is_shared_copy for fact in store.facts(closed=True))
        data = {
            "scope": format_selector(scope),
            "path": output,
            "facts": store.count(closed=True) - shared,
            "shared": shared,
        }
    notice = ["The export is in the clear: whoever has it can read it, and a later forget does not reach it."]
    notice += [f"Left out: {shared} copies that people shared from their private stores."] if shared else []
    if output is None:
        _to_stdout(chunks)
        print(*notice, sep="\n", file=sys.stderr)
    elif markdown:
        data |= {"pages": len(folder), "removed": markdown_export.write_folder(output, folder)}
    else:
        jsonl.write(output, chunks)
    audit.note_event(runtime, "export", scope=scope)
    if output:
        run.report(data, f"Exported {data['facts']} fact(s) of {format_selector(scope)} to {output}.", *notice)


def _path(given: str) -> Path:
    return Path(os.path.normpath(Path(given).expanduser().absolute()))


def _importer(run: Run) -> tuple[Importer, list[Path]]:
    runtime, given = run.runtime, _path(run.args.path) if run.args.path else None
    files = find(runtime.home, given)
    scope = scope_named(runtime, run.args.scope) if run.args.scope else None
    if scope and files != [given] and not (files := [path for path in files if not is_scoped(path)]):
        raise UsageError("--scope places one database. Give that file's path.")
    workspace = run.args.workspace or (scope.workspace if scope and scope.platform == "slack" else None)
    return Importer(runtime, Identities(runtime.home, workspace), scope, run.args.split), files


def _by_id(fact_id: int) -> str:
    return f"fact {fact_id}"


def _load(run: Run, parcel: ImportBatch, name: Callable[[int], str]) -> dict[str, Any]:
    def progress(written: int, total: int) -> None:
        if written % _PROGRESS_EVERY == 0 or written == total:
            print(one_line(f"{format_selector(parcel.scope)}: {written} of {total}"), file=sys.stderr, flush=True)

    return report.outcome(parcel.scope, load(run.runtime, parcel, progress, dry_run=run.args.dry_run), name)


def _finish_plain(run: Run, scope: Scope, statements: Iterable[Statement]) -> int:
    parcel, behind = parcel_of(run.runtime, scope, statements)
    if not behind:
        raise InputError("empty", f"Nothing was imported: there is no fact in {run.args.path}.")
    return _finish(run, parcel, lambda fact_id: f"{behind[fact_id].path.name} line {behind[fact_id].line}")


def _finish(run: Run, parcel: ImportBatch, name: Callable[[int], str]) -> int:
    store, remedy = _load(run, parcel, name), reachability.remedy(parcel.scope, (), run.runtime.settings)
    lines = [*report.outcome_lines(store), *([report.unreached(remedy)] if remedy else [])]
    lines += ["Nothing was changed."] if run.args.dry_run else []
    run.report({"dry_run": run.args.dry_run, **store, "remedy": remedy}, *lines)
    return int(report.has_problem(store))


def _to_stdout(chunks: Iterable[bytes]) -> None:
    """As UTF-8 whatever the locale, unless stdout was replaced by something that takes only text."""
    if buffer := getattr(sys.stdout, "buffer", None):
        buffer.writelines(chunks)
    else:
        sys.stdout.writelines(chunk.decode() for chunk in chunks)
    sys.stdout.flush()
