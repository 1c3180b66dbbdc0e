"""Whether two remembered texts make the same claim, or claims that cannot both hold."""

from dataclasses import dataclass

from ..text.dates import unpin
from ..text.words import words

_NEGATORS = frozenset({"not", "no", "never", "не", "nicht", "pas"})


@dataclass(frozen=True)
class Likeness:
    overlap: float
    same: bool
    conflict: bool


def compare(a: str, b: str) -> Likeness:
    first, second = set(claim_key(a).split()), set(claim_key(b).split())
    overlap = len(first & second) / max(len(first | second), 1)
    conflict = bool(first ^ second) and all(w.isdigit() or w in _NEGATORS for w in first ^ second)
    return Likeness(overlap, bool(first) and claim_key(a) == claim_key(b), conflict and overlap > 0)


def claim_key(text: str) -> str:
    return " ".join(w.stem for w in words(unpin(text).replace(",", "")) if not w.stop or w.text in _NEGATORS)


def is_preference(text: str) -> bool:
    return any(w.text.startswith(("prefer", "like", "love", "hate")) for w in words(text))
