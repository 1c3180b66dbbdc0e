"""A quick, generous estimate of how much of one text is in another, used to skip slow exact comparisons."""

from ..digests.normalise import normalise
from .words import words


class Cues:
    """The first letters of each content word of a text, as written and as stemmed."""

    def __init__(self, text: str) -> None:
        self._cues = [
            {_prefix(form, word.stem) for form in (normalise(text[word.start : word.end]), word.text, word.stem)}
            for word in words(text)
            if not word.stop
        ]
        self._pairs = [(cue, word) for word, cues in enumerate(self._cues) for cue in cues]
        self.long_numbers = [digits for part in text.split() if len(digits := "".join(filter(str.isdigit, part))) > 3]

    def __len__(self) -> int:
        return len(self._cues)

    def share_in(self, other: str) -> float:
        """Return the share of these words found in `other`, from 0 to 1.

        A text with no content words gives 1, as it cannot be ruled out.
        """
        return self.share_in_folded(normalise(other))

    def share_in_folded(self, folded: str) -> float:
        """Return `share_in` for a text that is normalised already."""
        return len({word for cue, word in self._pairs if cue in folded}) / len(self._cues) if self._cues else 1.0


def _prefix(word: str, stem: str) -> str:
    # Digits are grouped in many ways, and in Chinese, Japanese and Korean one character is a syllable.
    if word[:1].isdigit() or word[:1] >= "\u2e80":
        return word[:1]
    return word[: min(max(len(stem) - 1, 3), 5)]  # an ending can change the stem's last letter
