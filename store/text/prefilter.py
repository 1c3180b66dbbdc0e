"""A quick, generous guess at how much of one text is in another, to spare the exact and slow comparisons."""

from .normalise import normalise
from .words import words


class Cues:
    """How each content word of a text begins, as written and as stemmed."""

    def __init__(self, text: str) -> None:
        self._cues = [
            {_opening(normalise(text[word.start : word.end])), _opening(word.text), _opening(word.stem)}
            for word in words(text)
            if not word.stop
        ]

    def __len__(self) -> int:
        return len(self._cues)

    def share_in(self, other: str) -> float:
        """From 0 to 1. A text with no content words cannot be ruled out."""
        folded = normalise(other)
        return sum(any(cue in folded for cue in cues) for cues in self._cues) / len(self._cues) if self._cues else 1.0


def _opening(word: str) -> str:
    # Digits are grouped in many ways, and in Chinese, Japanese and Korean one character is a syllable.
    return word[:1] if word[:1].isdigit() or word[:1] >= "\u2e80" else word[:3]
