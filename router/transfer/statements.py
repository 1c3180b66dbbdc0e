"""Bare statements from notes or from another store, which are screened like any new text."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...scopes.scope import Scope
from ...store.fact import Fact, Version, new_uid
from ...store.ingestion import Item, Skipped
from ...store.text.screen import screen
from ..core.runtime import Runtime
from .loader import ImportBatch
from .textfile import bad_line

SCREENED = "the screen refused it: "


@dataclass(frozen=True)
class Statement:
    """One text to import, with the file and line that it came from."""

    path: Path
    line: int
    text: str
    id: int | None = None
    created_at: float | None = None
    updated_at: float | None = None
    category: str = "general"
    tags: str = ""
    trust: float | None = None


def batch_of(
    runtime: Runtime, scope: Scope, statements: Iterable[Statement]
) -> tuple[ImportBatch, dict[int, Statement]]:
    """Screen the statements into a batch. Also returns the statement behind each id in it."""
    items: list[Item] = []
    by_id: dict[int, Statement] = {}
    saved: dict[Path, float] = {}
    longest = runtime.settings.limits.fact_chars
    for count, each in enumerate(statements, 1):
        if 0 < longest < max(map(len, (each.text, each.tags, each.category))):
            raise bad_line(each.path, each.line, f"it is too long: limits.fact_chars allows {longest} characters")
        fact_id = each.id if each.id and each.id not in by_id else -count
        by_id[fact_id] = each
        if finding := next(filter(None, map(screen, filter(None, (each.text, each.tags, each.category)))), None):
            items.append(Skipped(fact_id, SCREENED + finding.reason))
            continue
        # An undated statement is as old as its file, which is how an erasure since then can apply to it.
        saved[each.path] = saved.get(each.path) or max(each.path.stat().st_mtime, 1)
        at = min(each.created_at or each.updated_at or saved[each.path], runtime.now)
        fact = Fact(
            id=fact_id,
            uid=new_uid(),
            versions=(Version(number=1, text=each.text, recorded_at=at, recorded_on=runtime.day(at), via="import"),),
            trust=runtime.settings.default_trust if each.trust is None else each.trust,
            updated_at=max(at, min(each.updated_at or at, runtime.now)),
            category=each.category,
            tags=each.tags,
        )
        items.append(fact)
    return ImportBatch(scope, items, plain=True), by_id
