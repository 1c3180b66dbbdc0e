"""One scope's blocks, inverted in memory."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from .blocks import FACT, unpack
from .terms import stems, term


class Index:
    def __init__(self, blocks: Mapping[int, bytes] | None = None) -> None:
        self._blocks = dict(blocks or {})
        parts = [unpack(self._blocks[number]) for number in sorted(self._blocks)]
        self.facts = np.concatenate([np.empty(0, FACT), *(part[0] for part in parts)])
        self._terms = np.concatenate([np.empty(0, np.uint32), *(part[1] for part in parts)])
        self._rows = np.repeat(np.arange(len(self.facts)), self.facts["terms"])

    def updated(self, blocks: Mapping[int, bytes | None]) -> "Index":
        return Index({number: block for number, block in {**self._blocks, **blocks}.items() if block})

    @property
    def nbytes(self) -> int:
        return 2 * (self.facts.nbytes + self._terms.nbytes) + self._rows.nbytes

    def __len__(self) -> int:
        return len(self.facts)

    def hits(self, terms: Collection[int]) -> NDArray[np.intp]:
        return np.bincount(self._rows[np.isin(self._terms, list(terms))], minlength=len(self))

    def labelled(self, label: str) -> list[int]:
        return [int(i) for i in self.facts["id"][self.hits([term("l", label)]) > 0]]

    def by_trust(self, *, min_trust: float = 0.0, label: str | None = None) -> list[int]:
        keep = self.facts["trust"] >= min_trust
        if label is not None:
            keep &= self.hits([term("l", label)]) > 0
        facts = self.facts[keep]
        return [int(i) for i in facts["id"][np.argsort(-facts["trust"], kind="stable")]]

    def overlapping(self, text: str, limit: int) -> list[int]:
        cover = self.hits(stems(text)) / np.maximum(self.facts["length"], 1)
        return [int(self.facts["id"][r]) for r in np.argsort(-cover, kind="stable")[:limit] if cover[r]]
