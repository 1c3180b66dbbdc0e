"""What an import did to one store. It names ids and lines, and never a fact's text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...scopes.scope import Scope
from ...scopes.selector import format_selector
from ...store.ingestion import DIVERGED, OUTLIVED
from .holographic.importer import UNPLACED
from .loader import Loaded
from .statements import SCREENED

# These lose something or need a decision. What was erased is meant to stay out.
_PROBLEMS = (SCREENED, DIVERGED, OUTLIVED, UNPLACED)


@dataclass(frozen=True)
class SkippedFact:
    """A fact that was not imported: its id or its line, and why."""

    what: str
    reason: str


@dataclass(frozen=True)
class Imported:
    """What an import did to one store, or in a dry run would do.

    Attributes:
        facts: those that are new to the store.
        present: those that the store had already.
        updated: those that it had, and that their source has changed since.
        merged: new ones that are kept as copies of a fact with the same text.
        screened: those that are kept although the screen will keep them out of recall.
        new_ids: the id here of each fact that could not keep its own.
        remedy: what to do if no chat reaches the store under the present settings.
    """

    scope: str
    facts: int
    versions: int
    present: int
    updated: int
    merged: int
    renumbered: int
    entities: int
    tombstones: int
    screened: int
    new_ids: Mapping[int, int]
    skipped: tuple[SkippedFact, ...]
    remedy: str | None

    @property
    def complete(self) -> bool:
        """Return whether all that was skipped was meant to stay out, as an erased fact is."""
        return not any(each.reason.startswith(_PROBLEMS) for each in self.skipped)


def summarise(scope: Scope, loaded: Loaded, name: Callable[[int], str], remedy: str | None) -> Imported:
    """Count what was loaded. `name` says what the operator knows a skipped fact by."""
    done = loaded.absorbed
    return Imported(
        scope=format_selector(scope),
        facts=done.facts,
        versions=done.versions,
        present=done.present,
        updated=done.updated,
        merged=done.merged,
        renumbered=done.renumbered,
        entities=done.entities,
        tombstones=done.tombstones,
        screened=loaded.screened,
        new_ids={old: new for old, new in done.ids.items() if 0 <= old != new},
        skipped=tuple(SkippedFact(name(each.fact_id), each.reason) for each in done.skipped),
        remedy=remedy,
    )
