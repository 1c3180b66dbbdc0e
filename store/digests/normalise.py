"""The canonical spelling of a text, from which digests are made.

Stored digests cannot be recomputed, so these functions are part of the file format: never change their results.
"""

import unicodedata


def normalise(text: str) -> str:
    """Fold case, width and spacing, and drop the punctuation that ends a sentence in any script."""
    return _fold(text).strip(" .!?;,。、।॥؟،؛۔¿¡")


def normalise_as_holographic(text: str) -> str:
    """Return the spelling used by tombstones that were imported from holographic."""
    return _fold(text).strip(" .!?;,")


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
