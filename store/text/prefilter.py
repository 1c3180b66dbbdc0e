"""A quick, generous estimate of how much of one text is in another, used to skip slow exact comparisons."""

from ..digests.normalise import normalise
from .words import words


class Cues:
    """The first letters of each content word of a text, as written and as stemmed."""

    def __init__(self, text: str) -> None:
        self._cues = [
            {_prefix(normalise(text[word.start : word.end])), _prefix(word.text), _prefix(word.stem)}
            for word in words(text)
            if not word.stop
        ]

    def __len__(self) -> int:
        return len(self._cues)

    def share_in(self, other: str) -> float:
        """Return the share of these words found in `other`, from 0 to 1.

        A text with no content words gives 1, as it cannot be ruled out.
        """
        folded = normalise(other)
        return sum(any(cue in folded for cue in cues) for cues in self._cues) / len(self._cues) if self._cues else 1.0


def _prefix(word: str) -> str:
    # Digits are grouped in many ways, and in Chinese, Japanese and Korean one character is a syllable.
    return word[:1] if word[:1].isdigit() or word[:1] >= "\u2e80" else word[:3]
