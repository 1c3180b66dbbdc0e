"""The in-memory inverted index over one scope's blocks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from .blocks import BLOCK_FACTS, FACT, unpack
from .terms import Kind, search_words, term

Rows = NDArray[np.int32]

_GONE = -1
# The Python objects around the arrays, which are most of a tiny index.
_OVERHEAD_BYTES = 2048


def _no_rows() -> Rows:
    return np.empty(0, np.int32)


@dataclass(frozen=True, eq=False)
class _Postings:
    """Posting lists. The facts that hold `terms[i]` are `slots[starts[i]:starts[i + 1]]`.

    Sorting is the costly part, so it outlives changes to the table: `rows` says where each slot's fact now is.
    """

    terms: NDArray[np.uint32] = field(default_factory=lambda: np.empty(0, np.uint32))
    starts: Rows = field(default_factory=lambda: np.zeros(1, np.int32))
    slots: Rows = field(default_factory=_no_rows)
    rows: Rows = field(default_factory=_no_rows)

    @staticmethod
    def of(entries: NDArray[np.uint64], facts: int) -> "_Postings":
        """Invert entries, each a term in the high half and a row in the low half."""
        entries.sort()
        terms = (entries >> np.uint64(32)).astype(np.uint32)
        first = np.ones(len(terms) + 1, bool)
        first[1:-1] = terms[1:] != terms[:-1]
        starts = np.flatnonzero(first).astype(np.int32)
        return _Postings(terms[starts[:-1]], starts, entries.astype(np.int32), np.arange(facts, dtype=np.int32))

    def entries(self) -> NDArray[np.uint64]:
        rows = self.rows[self.slots]
        live = rows != _GONE
        return _entries(np.repeat(self.terms, np.diff(self.starts))[live], rows[live])

    def moved(self, moves: Rows) -> "_Postings":
        return replace(self, rows=moves[self.rows])

    def find(self, wanted: NDArray[np.uint32]) -> tuple[NDArray[np.intp], Rows]:
        at = self.terms.searchsorted(wanted)
        held = (self.terms.take(at, mode="clip") == wanted).nonzero()[0] if len(self.terms) else at[:0]
        starts, ends = self.starts[at[held]], self.starts[at[held] + 1]
        runs = [self.slots[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        return held.repeat(ends - starts), self.rows.take(np.concatenate([_no_rows(), *runs]))


@dataclass(frozen=True, eq=False)
class Index:
    """An inverted index of facts. It is immutable, so threads can share it. `Index()` is empty.

    Changed blocks go into a small second set of postings, which is folded into the first once it has grown.
    """

    facts: NDArray[np.void] = field(default_factory=lambda: np.empty(0, FACT), repr=False)
    """One row for each fact, in id order."""
    total_length: int = 0
    _settled: _Postings = field(default_factory=_Postings, repr=False)
    _recent: _Postings = field(default_factory=_Postings, repr=False)

    def updated(self, blocks: Mapping[int, bytes | None]) -> "Index":
        """Return a copy with the numbered blocks replaced. None removes a block."""
        if not blocks:
            return self
        unpacked = [unpack(block) for block in blocks.values() if block]
        facts, moves, new_rows = self._table_with(list(blocks), [table for table, _ in unpacked])
        terms = np.concatenate([np.empty(0, np.uint32), *(held for _, held in unpacked)])
        propagated, recent = self._settled.moved(moves), self._recent.moved(moves)
        entries = np.concatenate([recent.entries(), _entries(terms, np.repeat(new_rows, facts["terms"][new_rows]))])
        length = int(facts["length"].sum())
        # Facts that have left the settled postings, plus facts that they never held.
        still_settled = int(np.count_nonzero(propagated.rows != _GONE))
        if len(propagated.rows) + len(facts) - 2 * still_settled > min(8 * math.isqrt(len(facts)), still_settled):
            return Index(facts, length, _Postings.of(np.concatenate([propagated.entries(), entries]), len(facts)))
        return Index(facts, length, propagated, _Postings.of(entries, len(facts)))

    def _table_with(self, numbers: list[int], tables: list[NDArray[np.void]]) -> tuple[NDArray[np.void], Rows, Rows]:
        """Return the new table, the new position of each old row, and the position of each row of `tables`."""
        bounds = np.ascontiguousarray(self.facts["id"]).searchsorted(
            (np.array(numbers)[:, None] + (0, 1)) * BLOCK_FACTS
        )
        keep = np.ones(len(self), bool)
        for start, end in bounds.tolist():
            keep[start:end] = False
        kept = np.flatnonzero(keep)
        # Joined as bytes, as numpy is slow to join many structured arrays.
        joined = np.frombuffer(b"".join(table.tobytes() for table in (self.facts.take(kept), *tables)), FACT)
        order = np.argsort(joined["id"], kind="stable")
        rows = np.empty(len(order), np.int32)
        rows[order] = np.arange(len(order))
        # The extra last entry keeps _GONE gone.
        moves = np.full(len(self) + 1, _GONE, np.int32)
        moves[kept] = rows[: len(kept)]
        return joined.take(order), moves, rows[len(kept) :]

    @property
    def nbytes(self) -> int:
        """Return the approximate memory use in bytes."""
        arrays = (array for part in (self._settled, self._recent) for array in vars(part).values())
        return _OVERHEAD_BYTES + self.facts.nbytes + sum(int(array.nbytes) for array in arrays)

    def __len__(self) -> int:
        return len(self.facts)

    def find(self, terms: Sequence[int] | NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Return every occurrence of these terms as two arrays: the index into `terms`, and the row that holds it."""
        wanted = np.asarray(terms, np.uint32)
        which, rows = self._settled.find(wanted)
        if len(self._recent.terms):
            more, more_rows = self._recent.find(wanted)
            which, rows = np.concatenate([which, more]), np.concatenate([rows, more_rows])
        live = rows != _GONE
        return which[live], rows[live].astype(np.intp)

    def allowed(self, min_trust: float, label: str | None) -> NDArray[np.bool_]:
        """Return a mask of the rows that pass the trust and label filters."""
        passing: NDArray[np.bool_] = self.facts["trust"] >= min_trust
        return passing if label is None else passing & (self._counts([term(Kind.LABEL, label)]) > 0)

    def labelled(self, label: str) -> list[int]:
        """Return the ids with this label, and rarely some whose label has the same hash."""
        return self._ids(np.sort(self.find([term(Kind.LABEL, label)])[1]))

    def by_trust(self, *, min_trust: float = 0.0, label: str | None = None) -> list[int]:
        """Return all ids, highest trust first, then lowest id."""
        rows = np.flatnonzero(self.allowed(min_trust, label))
        return self._ids(rows[np.argsort(-self.facts["trust"][rows], kind="stable")])

    def overlapping(self, text: str, limit: int) -> list[int]:
        """Return the ids of the facts with the largest share of their content words in `text`.

        Longer facts win ties.
        """
        shared = self._counts([term(Kind.STEM, stem) for stem in {w.stem for w in search_words(text) if not w.stop}])
        rows = np.flatnonzero(shared)
        share = shared[rows] / np.maximum(self.facts["length"][rows], 1) + shared[rows] * 1e-7
        return self._ids(rows[largest(share, limit)])

    def _counts(self, terms: Sequence[int]) -> NDArray[np.intp]:
        return np.bincount(self.find(terms)[1], minlength=len(self))

    def _ids(self, rows: NDArray[np.intp]) -> list[int]:
        ids: list[int] = self.facts["id"][rows].tolist()
        return ids


def largest(values: NDArray[np.float64], limit: int) -> NDArray[np.intp]:
    """Return the indices of the largest values, largest first. Of equal values the later comes first."""
    floor = np.partition(values, -limit)[-limit] if 0 < limit < len(values) else -np.inf
    places = np.flatnonzero(values >= floor)
    return places[np.argsort(values[places], kind="stable")[::-1][: max(limit, 0)]]


def _entries(terms: NDArray[np.uint32], rows: Rows) -> NDArray[np.uint64]:
    entries = terms.astype(np.uint64)
    entries <<= np.uint64(32)
    entries |= rows.view(np.uint32)
    return entries
