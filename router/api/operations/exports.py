"""Exporting one store unencrypted."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ....scopes.scope import Grant
from ....scopes.selector import format_selector
from ...admin.selectors import scope_named
from ...core import audit
from ...core.runtime import Runtime
from ...transfer import jsonl, markdown_export
from .arguments import FilePath, normalise_path

ExportFormat = Literal["jsonl", "markdown"]


@dataclass(frozen=True)
class Exported:
    """The result of an export. Forgetting a fact later does not remove it from the export.

    Attributes:
        shared: copies that people shared from their private stores, which are left out.
        pages: for a folder of markdown, how many pages it has; `removed` counts those deleted from an earlier export.
        content: the export itself as UTF-8, if no path was given.
    """

    scope: str
    path: Path | None
    facts: int
    shared: int
    pages: int = 0
    removed: int = 0
    content: bytes = field(default=b"", repr=False)


def export_store(runtime: Runtime, selector: str, given: FilePath | None, format: ExportFormat) -> Exported:
    """Export a store and audit that. A file that is not an earlier export is never replaced."""
    scope, markdown = scope_named(runtime, selector, existing=True), format == "markdown"
    path = None if given is None else normalise_path(given)
    with runtime.catalog.snapshot(Grant(scope)) as store:
        pages = markdown_export.render_folder(store) if markdown and path else {}
        chunks = [] if pages else [markdown_export.render_page(store)] if markdown else list(jsonl.export(store))
        shared = sum(fact.is_shared_copy for fact in store.facts(closed=True))
        facts = store.count(closed=True) - shared
    removed, content = 0, b""
    if path is None:
        content = b"".join(chunks)
    elif markdown:
        removed = markdown_export.write_folder(path, pages)
    else:
        jsonl.write(path, chunks)
    audit.note_event(runtime, "export", scope=scope)
    return Exported(format_selector(scope), path, facts, shared, len(pages), removed, content)
