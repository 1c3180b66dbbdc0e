"""Bare statements from notes or from another store, which are screened like any new text."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from ...scopes.scope import Scope
from ...store.fact import Fact, Version, new_uid
from ...store.ingestion import Item, Skipped
from ...store.text.names import names_in
from ...store.text.patterns import without_piles
from ...store.text.screen import screen
from ..core.runtime import Runtime
from .loader import ImportBatch
from .textfile import Place

SCREENED = "the screen refused it: "
_LONGEST_SUBJECT = 200


@dataclass(frozen=True)
class Statement:
    """One text to import, with the place that it came from."""

    place: Place
    text: str
    id: int | None = None
    created_at: float | None = None
    updated_at: float | None = None
    category: str = "general"
    tags: str = ""
    trust: float | None = None
    names: tuple[str, ...] = ()  # the entities that its source says it is about
    bare: str = ""  # the text as it was written, if a subject has been put before it

    def __post_init__(self) -> None:
        for name in ("text", "tags"):
            object.__setattr__(self, name, _as_typed(getattr(self, name)))
        object.__setattr__(self, "names", tuple(map(_as_typed, self.names)))

    def about(self, *subjects: str) -> "Statement":
        """Put the subjects before the text, outermost first, except one that it begins with."""
        missing = [
            each for each in dict.fromkeys(map(_as_typed, subjects)) if each and not _begins_with(self.text, each)
        ]
        lead = " / ".join(missing)
        if len(lead) > _LONGEST_SUBJECT:  # the innermost says most
            lead = "…" + lead[-_LONGEST_SUBJECT:]
        return replace(self, text=f"{lead}: {self.text}", bare=self.bare or self.text) if lead else self


def _as_typed(text: str) -> str:
    """Undo what pasting does unseen: accents that are parted from their letters, and no-break spaces."""
    return text if text.isascii() else unicodedata.normalize("NFC", without_piles(text)).replace("\xa0", " ")


def _begins_with(text: str, subject: str) -> bool:
    """Return whether the text opens with the subject. A later mention may mean something else."""
    return text.casefold().startswith(subject.casefold()) and names_in(text[: len(subject) + 20], subject)


def batch_of(
    runtime: Runtime, scope: Scope, statements: Iterable[Statement]
) -> tuple[ImportBatch, dict[int, Statement]]:
    """Screen the statements into a batch. Also returns the statement behind each id in it."""
    items: list[Item] = []
    by_id: dict[int, Statement] = {}
    saved: dict[Path, float] = {}
    longest = runtime.settings.limits.fact_chars
    for count, given in enumerate(statements, 1):
        # A sentence that fits only without its heading still has that heading as a tag.
        each = replace(given, text=given.bare) if given.bare and given.tags and 0 < longest < len(given.text) else given
        path = each.place.path
        if 0 < longest < max(map(len, (each.text, each.tags, each.category))):
            raise each.place.error(f"it is too long: limits.fact_chars allows {longest} characters")
        fact_id = each.id if each.id and each.id not in by_id else -count
        by_id[fact_id] = each
        parts = filter(None, (each.text, each.bare, each.tags, each.category, *each.names))
        if finding := next(filter(None, map(screen, parts)), None):
            items.append(Skipped(fact_id, SCREENED + finding.reason))
            continue
        # An undated statement is as old as its file, which is how an erasure since then can apply to it.
        saved[path] = saved.get(path) or max(path.stat().st_mtime, 1)
        at = min(each.created_at or each.updated_at or saved[path], runtime.now)
        fact = Fact(
            id=fact_id,
            uid=new_uid(),
            versions=(Version(number=1, text=each.text, recorded_at=at, recorded_on=runtime.day(at), via="import"),),
            trust=runtime.settings.default_trust if each.trust is None else each.trust,
            updated_at=max(at, min(each.updated_at or at, runtime.now)),
            category=each.category,
            tags=each.tags,
            declared=each.names,
        )
        items.append(fact)
    bare = {fact_id: each.bare for fact_id, each in by_id.items() if each.bare}
    return ImportBatch(scope, items, plain=True, bare=bare), by_id
