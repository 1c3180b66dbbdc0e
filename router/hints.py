"""What the model should know when it adds a fact: near twins, possible conflicts, and texts that were replaced."""

from dataclasses import dataclass

from ..store.claims.compare import compare
from ..store.store import Store

SIMILAR = 0.7
_CANDIDATES, _SHOWN = 6, 3


@dataclass(frozen=True)
class Hint:
    fact_id: int
    fact_ref: str
    content: str
    word_overlap: float


def hints_for(store: Store, text: str) -> dict[str, list[Hint]]:
    """Keyed as in the reply: similar, possible_conflicts, past_versions."""
    hints: dict[str, list[Hint]] = {}
    near = store.get_many(store.index().overlapping(text, _CANDIDATES))
    for fact in (*near, *store.last_ended(_CANDIDATES)):
        for version in fact.versions[-_CANDIDATES:]:
            likeness, current = compare(text, version.text), version.status == "current"
            if current and likeness.conflict:
                kind = "possible_conflicts"
            elif not likeness.conflict and (likeness.same or likeness.overlap >= SIMILAR):
                kind = "similar" if current else "past_versions"
            else:
                continue
            hints.setdefault(kind, []).append(Hint(fact.id, store.ref(fact), version.text, round(likeness.overlap, 2)))
    return {kind: sorted(found, key=lambda hint: -hint.word_overlap)[:_SHOWN] for kind, found in hints.items()}
