"""What `admin.facts.why` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...config.settings import Settings
from ...recall.explanation import Considered, Stop
from .fact_results import StoredFact, to_stored_fact

_REASONS: dict[Stop, str] = {
    "mode": "memory_mode is tools, so nothing is recalled unasked",
    "trust": "its trust is below min_trust_threshold ({settings.min_trust_threshold})",
    "small_talk": "the message is small talk, and asks for nothing",
    "no_match": "it shares no word with what the message asks",
    "coverage": "it covers less of the question than prefetch_min_coverage ({settings.prefetch_min_coverage})",
    "evidence": "it holds too little of the question; a keyword on the fact would help",
    "better_answer": "another fact covers much more of the question",
    "other_author": "another member said it of themselves, and the asker's own fact answers",
    "citation": "the message that it cites is gone or has changed",
    "model": "the words passed it, but the embedding model or the reranker did not",
    "screen": "it looks like a credential or an instruction",
    "limit": "five other facts fit better",
    "budget": "its line does not fit in prefetch_max_tokens ({settings.prefetch_max_tokens})",
}


@dataclass(frozen=True)
class RecallCandidate:
    """A fact that matches a message at all, and what recall made of it.

    Attributes:
        store: the label of the other store that it is in, such as a space's name; empty for the chat's own.
        stopped_by: None if it is recalled; otherwise a code, which `reason` puts in words.
        signals: what each signal adds to `score`, which only orders the facts.
        evidence: how much of the question it holds; the relevance filter asks for `needed`.
        coverage: the share of the question that it matches. These three are None if the filter never weighed it.
    """

    fact: StoredFact
    store: str
    stopped_by: Stop | None
    reason: str
    score: float
    signals: Mapping[str, float]
    evidence: float | None
    needed: float | None
    coverage: float | None

    @property
    def recalled(self) -> bool:
        """Return whether the model would be shown this fact."""
        return self.stopped_by is None


@dataclass(frozen=True)
class RecallExplanation:
    """What a message would recall.

    Attributes:
        lines: the facts as the model would be shown them.
        candidates: the recalled facts, then up to ten that came closest.
        notes: what else decides the outcome, in sentences.
    """

    lines: tuple[str, ...] = field(repr=False)
    candidates: tuple[RecallCandidate, ...]
    notes: tuple[str, ...]


def to_candidate(considered: Considered, settings: Settings) -> RecallCandidate:
    """Turn a considered fact into a result."""
    hit, stop, verdict = considered.hit, considered.stop, considered.verdict
    return RecallCandidate(
        fact=to_stored_fact(hit),
        store=hit.grant.label,
        stopped_by=stop,
        reason=_REASONS[stop].format(settings=settings) if stop else "",
        score=hit.score,
        signals=dict(hit.why),
        evidence=verdict.evidence if verdict else None,
        needed=verdict.needed if verdict else None,
        coverage=verdict.coverage if verdict else None,
    )
