"""The parts of a key that could be the whole key of a shorter text."""

from collections.abc import Collection, Iterator

_LONGEST = 40  # words; a longer key is known by its beginning
_LONGEST_WITH_GAP, _WIDEST_GAP = 6, 5


def whole(key: str) -> list[str]:
    """Return the words by which a key is known inside another. One word alone would be found everywhere."""
    words = key.split()[:_LONGEST]
    return words if sum(word != "not" for word in words) > 1 else []


def parts(key: str, lengths: Collection[int]) -> Iterator[str]:
    """Yield the runs of a key's words that have one of these lengths, other than the whole key.

    A short run may skip a few words once: "Ann [asked to forget that she] lives in Lisbon".
    """
    words = key.split()
    for length in (length for length in lengths if length < len(words)):
        for start in range(len(words) - length + 1):
            end = start + length
            yield " ".join(words[start:end])
            for cut in range(start + 1, end) if length <= _LONGEST_WITH_GAP else ():
                for gap in range(1, min(_WIDEST_GAP, len(words) - end) + 1):
                    if words[cut + gap - 1] != "not":  # that would be the opposite claim
                        yield " ".join((*words[start:cut], *words[cut + gap : end + gap]))
