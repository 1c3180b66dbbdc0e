"""`admin.imports`: bringing facts in from an export, rows of JSON, notes or holographic."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ....scopes.errors import BulkheadError, InputError
from ....scopes.scope import Scope
from ....scopes.selector import format_selector
from ....store.ingestion import Item, Standing
from ...admin.selectors import scope_named, usage_error
from ...core.runtime import Runtime
from ...transfer import json_rows, jsonl, loader, markdown_import, reachability
from ...transfer.holographic import settings
from ...transfer.holographic.importer import Importer, find, is_scoped
from ...transfer.holographic.owners import Identities
from ...transfer.loader import ImportBatch, Loaded
from ...transfer.outcome import Imported, summarise
from ...transfer.statements import Statement, batch_of
from .arguments import FilePath, checked, normalise_path, stale_plan
from .import_results import HolographicImport, HolographicPlan, ImportedFile, ImportPlan, ImportStep, LeftFile

Progress = Callable[[str, int, int], None]  # the store's selector, the facts that are written, and their total


class Imports:
    """Import facts. The originals are never changed, and what was erased in Bulkhead stays out."""

    def __init__(self, runtime: Callable[[], Runtime], *, reads_config: bool) -> None:
        self._runtime = runtime
        self._reads_config = reads_config

    @checked
    def plan_jsonl(self, path: FilePath, *, scope: str | None = None) -> ImportPlan:
        """Read an export, which goes to its own store by default, or plain rows of JSON, which need `scope`."""
        runtime, file = self._runtime(), normalise_path(path)
        target = None if scope is None else scope_named(runtime, scope)
        lines = jsonl.read_objects(file)
        first = next(lines, None)
        if first and jsonl.is_header(first[1]):
            source, items = jsonl.read(file, first, lines)
            target = target or source
            batch = ImportBatch(target, items if target == source else _clear_group_audience(items), source)
            names = format_selector(target), format_selector(source)
            return ImportPlan(file, *names, len(batch.facts), (), target, batch, os.fspath(path))
        if target is None:
            raise usage_error("This is not an export of Bulkhead's, so it needs --scope.")
        statements, unused = [], set[str]()
        for number, fields in chain([first] if first else [], lines):
            statements.append(json_rows.parse_row(file, number, fields))
            unused |= json_rows.ignored_fields(fields)
        return _plain_plan(path, target, statements, unused)

    @checked
    def plan_markdown(self, path: FilePath, *, scope: str) -> ImportPlan:
        """Read notes, a folder of them, or a MEMORY.md."""
        runtime = self._runtime()
        target, longest = scope_named(runtime, scope), runtime.settings.limits.fact_chars
        files = markdown_import.files_in(normalise_path(path))
        return _plain_plan(path, target, [each for file in files for each in markdown_import.statements(file, longest)])

    @checked
    def load(self, plan: ImportPlan, *, dry_run: bool = False, progress: Progress | None = None) -> Imported:
        """Write what the plan read to its store, in one transaction, under the limits and erasures as they are now."""
        runtime = self._runtime()
        batch, name = _prepare(runtime, plan)
        loaded = _load(runtime, batch, progress, dry_run=dry_run)
        return summarise(batch.scope, loaded, name, reachability.remedy(batch.scope, (), runtime.settings))

    @checked
    def plan_holographic(
        self,
        path: FilePath | None = None,
        *,
        scope: str | None = None,
        split: bool = False,
        workspace: str | None = None,
    ) -> HolographicPlan:
        """Read holographic's databases, and with no `path` its settings too, and say where each would go.

        Args:
            path: one database, or a folder; by default, where config.yaml says.
            scope: puts one database in this store.
            split: sends the single database's facts to the chats where they were said.
            workspace: the Slack workspace, where Hermes has none on record.
        """
        if split and scope is not None:
            raise usage_error("Give scope or split, not both.")
        runtime, given = self._runtime(), None if path is None else normalise_path(path)
        files = find(runtime.home, given)
        target = None if scope is None else scope_named(runtime, scope)
        if target and files != [given] and not (files := [file for file in files if not is_scoped(file)]):
            raise usage_error("--scope places one database. Give that file's path.")
        workspace = workspace or (target.workspace if target and target.platform == "slack" else None)
        identities = Identities(runtime.home, workspace)
        plan = Importer(runtime, identities, target, split).plan(files)
        carried = settings.Carried({}, {}) if given else self._plan_settings(runtime.home)
        return HolographicPlan(
            steps=tuple(ImportStep(s.file, format_selector(s.scope), s.facts, s.remedy) for s in plan.steps),
            left=tuple(_skipped_file(file, error) for file, error in plan.left.items()),
            unknown_authors=plan.unknown_authors,
            settings=tuple(carried.values),
            settings_left=dict(carried.left),
            _identities=identities,
            _scope=target,
            _split=split,
            _carried=carried,
        )

    @checked
    def load_holographic(self, plan: HolographicPlan, *, progress: Progress | None = None) -> HolographicImport:
        """Read the plan's files again and import them, then copy its settings. An error in one file stops no other."""
        runtime, stores, left, copied = self._runtime(), [], list(plan.left), plan.settings
        importer = Importer(runtime, plan._identities, plan._scope, plan._split)
        remedies = {(step.file, step.scope): step.remedy for step in plan.steps}
        for file in dict.fromkeys(step.file for step in plan.steps):
            try:
                batches = [(batch, (file, format_selector(batch.scope))) for batch, _ in importer.batches(file)]
                if any(step not in remedies for _, step in batches):
                    raise stale_plan("Its facts would now go to a store that the plan did not name")
                for batch, step in batches:
                    loaded = _load(runtime, batch, progress, dry_run=False)
                    stores.append(ImportedFile(file, summarise(batch.scope, loaded, _name_by_id, remedies[step])))
            except BulkheadError as error:
                left.append(_skipped_file(file, error))
        try:
            settings.apply(runtime.home, plan._carried)
        except BulkheadError as error:
            left.append(_skipped_file(runtime.home / "config.yaml", error))
            copied = ()
        return HolographicImport(tuple(stores), tuple(left), copied)

    def _plan_settings(self, home: Path) -> settings.Carried:
        carried = settings.plan(home)
        if self._reads_config:
            return carried
        unread = dict.fromkeys(carried.values, "this router's settings are given in code, so add it there")
        return settings.Carried({}, carried.left | unread)


def _clear_group_audience(items: Iterable[Item]) -> list[Item]:
    """Clear the "group" audience: an export from a group does not show that another store's chat is a group."""
    return [replace(i, audience=None) if isinstance(i, Standing) and i.audience == "group" else i for i in items]


def _plain_plan(
    path: FilePath, scope: Scope, statements: Sequence[Statement], unused: Iterable[str] = ()
) -> ImportPlan:
    return ImportPlan(
        path=normalise_path(path),
        scope=format_selector(scope),
        source=None,
        facts=len(statements),
        ignored_fields=tuple(sorted(unused)),
        _scope=scope,
        _content=tuple(statements),
        _path_as_given=os.fspath(path),
    )


def _prepare(runtime: Runtime, plan: ImportPlan) -> tuple[ImportBatch, Callable[[int], str]]:
    """Return the batch to load, and how to name one of its facts to the operator."""
    if isinstance(plan._content, ImportBatch):
        return plan._content, _name_by_id
    batch, sources = batch_of(runtime, plan._scope, plan._content)
    if not sources:
        raise InputError("empty", f"Nothing was imported: there is no fact in {plan._path_as_given}.")
    return batch, lambda fact_id: f"{sources[fact_id].path.name} line {sources[fact_id].line}"


def _load(runtime: Runtime, batch: ImportBatch, progress: Progress | None, *, dry_run: bool) -> Loaded:
    selector = format_selector(batch.scope)

    def advance(written: int, total: int) -> None:
        if progress:
            progress(selector, written, total)

    return loader.load(runtime, batch, advance, dry_run=dry_run)


def _name_by_id(fact_id: int) -> str:
    return f"fact {fact_id}"


def _skipped_file(file: Path, error: BulkheadError) -> LeftFile:
    return LeftFile(file, error.code, str(error))
