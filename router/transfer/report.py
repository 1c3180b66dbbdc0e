"""What an import tells the operator. It names files, stores, ids and lines, and never a fact's text."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ...scopes.errors import BulkheadError
from ...scopes.scope import Scope
from ...scopes.selector import format_selector
from ...store.ingestion import DIVERGED, OUTLIVED
from .holographic.importer import UNPLACED, Plan
from .holographic.settings import Carried
from .loader import Loaded
from .statements import SCREENED

_LISTED = 20
# These lose something or need a decision. What was erased is meant to stay out.
_PROBLEMS = (SCREENED, DIVERGED, OUTLIVED, UNPLACED)
_COUNTS = {
    "versions": "version(s) in all",
    "present": "there already",
    "updated": "brought up to date",
    "merged": "kept as copies of a fact with the same text",
    "renumbered": "given a new id",
    "entities": "entity record(s)",
    "tombstones": "tombstone(s)",
}


def outcome(scope: Scope, loaded: Loaded, name: Callable[[int], str]) -> dict[str, Any]:
    done = loaded.absorbed
    return {
        "scope": format_selector(scope),
        **{count: getattr(done, count) for count in ("facts", *_COUNTS)},
        "screened": loaded.screened,
        "new_ids": {old: new for old, new in done.ids.items() if 0 <= old != new},
        "skipped": [{"what": name(each.fact_id), "reason": each.reason} for each in done.skipped],
    }


def has_problem(store: Mapping[str, Any]) -> bool:
    return any(each["reason"].startswith(_PROBLEMS) for each in store["skipped"])


def outcome_lines(store: Mapping[str, Any]) -> Iterator[str]:
    counts = "".join(f", {store[count]} {words}" for count, words in _COUNTS.items() if store[count])
    yield f"{store['scope']}: {store['facts']} new fact(s){counts}."
    if store["screened"]:
        yield f"  {store['screened']} fact(s) fail the write screen. They are kept, and recall screens them again."
    by_reason = defaultdict(list)
    for each in store["skipped"]:
        by_reason[each["reason"]].append(each["what"])
    for reason, names in by_reason.items():
        more = f" and {len(names) - _LISTED} more (see --json)" if len(names) > _LISTED else ""
        yield f"  Skipped {', '.join(names[:_LISTED])}{more}: {reason.rstrip('.')}."


def plan_lines(plan: Plan, carried: Carried) -> Iterator[str]:
    yield "Plan:" if plan.steps else "There are no facts that can be imported."
    for step in plan.steps:
        yield f"  {step.file} -> {format_selector(step.scope)}: {step.facts} fact(s)"
        if step.remedy:
            yield f"    {unreached(step.remedy)}"
    yield from left_lines(plan.left)
    if plan.unknown_authors:
        yield (
            f"{plan.unknown_authors} fact(s) have a Slack author whose workspace is not on record, "
            "so that person's erase-me would miss them. Pass --workspace."
        )
    if carried.values:
        yield f"Settings to copy to memory.bulkhead: {', '.join(carried.values)}."
    for key, why in carried.left.items():
        yield f"Setting not copied: {key}: {why}."


def unreached(remedy: str) -> str:
    return f"No chat reaches this store under the present settings. {remedy}"


def left_lines(left: Mapping[Path, BulkheadError]) -> Iterator[str]:
    for path, error in left.items():
        yield f"Left out: {path}. {error}"
        if error.code == "unclear":
            yield f"  To place it yourself: bulkhead import holographic {shlex.quote(str(path))} --scope SELECTOR"
