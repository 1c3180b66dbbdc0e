"""Hints for the model when it adds a fact: near duplicates, possible conflicts, and texts that were replaced."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...store.claims.compare import compare
from ...store.fact import Fact
from ...store.store import Store
from ...store.text.memo import reusing_analysis
from ...store.text.prefilter import Cues

SIMILAR = 0.7
_HALF, _VALUE_WORDS = 0.5, 2
_CANDIDATES, _SHOWN = 4, 3


@dataclass(frozen=True)
class Hint:
    """An existing fact that resembles or contradicts a new text."""

    fact_id: int
    fact_ref: str
    content: str
    word_overlap: float


def hint_candidates(store: Store, text: str) -> dict[str, Fact]:
    """Return the facts that a new text is compared with, by ref."""
    near = store.get_many(store.index().overlapping(text, _CANDIDATES))
    return {store.ref(fact): fact for fact in (*near, *store.last_ended(_CANDIDATES))}


@reusing_analysis()
def find_hints(candidates: Mapping[str, Fact], text: str) -> dict[str, list[Hint]]:
    """Return the hints for a new text, keyed as in the reply: similar, possible_conflicts, past_versions.

    Comparing long texts is slow, so call it after the store is closed.
    """
    hints: dict[str, list[Hint]] = {}
    cues = Cues(text)
    for ref, fact in candidates.items():
        for version in fact.versions[-_CANDIDATES:]:
            if not _worth_comparing(cues, text, version.text):
                continue
            likeness, current = compare(text, version.text), version.status == "current"
            if current and likeness.conflict:
                kind = "possible_conflicts"
            elif not likeness.conflict and (likeness.same or likeness.overlap >= SIMILAR):
                kind = "similar" if current else "past_versions"
            else:
                continue
            hints.setdefault(kind, []).append(Hint(fact.id, ref, version.text, round(likeness.overlap, 2)))
    return {kind: sorted(found, key=lambda hint: -hint.word_overlap)[:_SHOWN] for kind, found in hints.items()}


def _worth_comparing(cues: Cues, text: str, other: str) -> bool:
    """Return whether two texts share enough words to be compared in full.

    A near duplicate has most of the words of each text. A conflict has all of the shorter one's words but its value.
    """
    shorter, longer = (cues, other) if len(text) <= len(other) else (Cues(other), text)
    share = shorter.share_in(longer)
    if share >= _HALF and round((1 - share) * len(shorter)) <= _VALUE_WORDS:
        return True
    return share >= SIMILAR and cues.share_in(other) >= SIMILAR
