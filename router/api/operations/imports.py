"""`admin.imports`: bringing facts in from an export, JSON, CSV, notes, mem0 or holographic."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ....scopes.errors import BulkheadError, InputError
from ....scopes.scope import Scope
from ....scopes.selector import format_selector
from ....store.ingestion import Item, Standing
from ...admin.selectors import scope_named, usage_error
from ...core.runtime import Runtime
from ...transfer import csv_rows, json_rows, jsonl, loader, markdown_import, mem0, reachability, rows, sources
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
        """Read an export, which goes to its own store by default, or other JSON, which needs `scope`."""
        runtime, file = self._runtime(), normalise_path(path)
        target = None if scope is None else scope_named(runtime, scope)
        _, lines = sources.read_for(file, "jsonl")
        by_line = json_rows.is_line_by_line(lines)
        objects = jsonl.read_objects(file, lines if by_line else ())
        if (first := next(objects, None)) and jsonl.is_header(first[1]):
            source, items = jsonl.read(file, first, objects)
            target = target or source
            batch = ImportBatch(target, items if target == source else _clear_group_audience(items), source)
            names = format_selector(target), format_selector(source)
            return ImportPlan(file, *names, len(batch.facts), (), target, batch, os.fspath(path))
        found = list(json_rows.read(file, lines))
        # Plain lines have always gone to one store, whatever their other fields say.
        if mem0.is_mem0(found) or _has_several_users([row for row in found if not by_line or row.envelope]):
            raise sources.wrong_command(file, "mem0")
        if target is None:
            raise usage_error("This is not an export of Bulkhead's, so it needs --scope.")
        return _rows_plan(path, target, found)

    @checked
    def plan_csv(self, path: FilePath, *, scope: str) -> ImportPlan:
        """Read a spreadsheet's CSV, in which a header names the columns."""
        target, file = scope_named(self._runtime(), scope), normalise_path(path)
        found = list(csv_rows.read(file, sources.read_for(file, "csv")[1], any_columns=True))
        if _has_several_users(found):
            raise InputError(
                "several_users",
                f"Nothing was imported: the rows of {file} belong to several users. `bulkhead import mem0` keeps them "
                "apart. If all are meant for one store, rename that column to subject.",
            )
        return _rows_plan(path, target, found)

    @checked
    def plan_mem0(self, path: FilePath, *, scope: str, user: str | None = None) -> ImportPlan:
        """Read one user's memories from mem0's JSON or CSV. `user` is needed if the file has several."""
        runtime = self._runtime()
        target, export = scope_named(runtime, scope), mem0.Export.read(normalise_path(path), runtime.now)
        return _mem0_plan(path, target, export, export.choose(user))

    @checked
    def plan_mem0_users(self, path: FilePath, *, scope: str) -> tuple[ImportPlan, ...]:
        """Read mem0's memories into a plan for each user. `scope` has `{user}` where the user's id goes."""
        if mem0.PLACEHOLDER not in scope.partition(":")[2]:
            raise usage_error(f"This needs a selector such as person:telegram:{mem0.PLACEHOLDER}.")
        runtime = self._runtime()
        export, plans = mem0.Export.read(normalise_path(path), runtime.now), dict[Scope, ImportPlan]()
        for user, selector in export.selectors(scope):
            target = scope_named(runtime, selector)
            if target in plans:
                raise InputError("several_users", f"Nothing was imported: two users would share {plans[target].scope}.")
            plan = _mem0_plan(path, target, export, user)
            plans[target] = replace(plan, warnings=plan.warnings + export.userless, _home=runtime.home.resolve())
        if not plans:
            raise InputError("empty", f"Nothing was imported: no memory in {os.fspath(path)} names a user.")
        return tuple(plans.values())

    @checked
    def plan_markdown(self, path: FilePath, *, scope: str) -> ImportPlan:
        """Read notes, a folder of them, or a MEMORY.md."""
        runtime = self._runtime()
        target, longest = scope_named(runtime, scope), runtime.settings.limits.fact_chars
        return _plain_plan(path, target, list(markdown_import.statements(normalise_path(path), longest)))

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
        if given:
            sources.ensure_not_text(given)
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


def _has_several_users(found: Sequence[rows.Row]) -> bool:
    return len({str(user) for row in found if (user := row.get("user_id")) is not None}) > 1


def _rows_plan(path: FilePath, scope: Scope, found: Sequence[rows.Row]) -> ImportPlan:
    return _plain_plan(path, scope, list(rows.statements(found, rows.day_order(found))), rows.ignored_fields(found))


def _mem0_plan(path: FilePath, scope: Scope, export: mem0.Export, user: str) -> ImportPlan:
    plan = _plain_plan(path, scope, export.statements(user, scope), export.ignored_fields(user))
    return replace(plan, warnings=export.warnings)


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
    batch, by_id = batch_of(runtime, plan._scope, plan._content)
    if not by_id:
        raise InputError("empty", f"Nothing was imported: there is no fact in {plan._path_as_given}.")
    return batch, lambda fact_id: str(by_id[fact_id].place)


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
