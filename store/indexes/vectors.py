"""Facts' vectors: sealed records tied to their fact, and one matrix of them in the index cache.

A record is the fact's id, a keyed hash of the space that made it, and one signed byte for each dimension.
It is never replaced in place, so a cached matrix catches up by reading only the positions after its last.
"""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, islice
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..records import Records, RecordType
from ..search.index import Index
from ..state import State
from .cache import IndexCache

T = TypeVar("T")
Ids = NDArray[np.int64]
Floats = NDArray[np.float32]

VECTORS = RecordType("vector", bytes)
_HEAD = struct.Struct("<q8s")
_NO_SPACE = bytes(8)
_CHUNK = 1024
_OVERHEAD_BYTES = 1024
# The mean of a few vectors is mostly those facts themselves, so it is taken as if this many zeros were among them.
_PRIOR_FACTS = 20
_CENTRED_SHARE = 0.75


@dataclass(frozen=True)
class Space:
    """The settings that a vector record depends on, besides its fact's text. When they change, it is recomputed."""

    model: str
    rules: str  # on what may be sent; only the records of withheld facts depend on them


@dataclass(frozen=True, eq=False)
class _Chunk:
    rows: NDArray[np.int8]
    lengths: Floats

    @staticmethod
    def of(rows: NDArray[np.int8]) -> "_Chunk":
        """Build a chunk from rows, and compute their lengths."""
        return _Chunk(rows, np.linalg.norm(rows.astype(np.float32), axis=1))

    def cosines(self, query: Floats) -> Floats:
        """Return each row's cosine similarity to the unit query, or NaN if their dimensions differ."""
        if self.rows.shape[1] != len(query):
            return np.full(len(self.rows), np.nan, np.float32)
        cosines: Floats = self.rows.astype(np.float32) @ query / self.lengths
        return cosines


@dataclass(frozen=True, eq=False)
class Matrix:
    """One store's records for one space, in the order in which they were written. Threads share it."""

    stamps: tuple[bytes, bytes]  # of a vector, and of a withheld fact
    erasures: int
    last: tuple[int, bytes] = (0, b"")
    ids: Ids = field(default_factory=lambda: np.empty(0, np.int64))  # -1 where a later record took its place
    sized: NDArray[np.bool_] = field(default_factory=lambda: np.empty(0, bool))
    chunks: tuple[_Chunk, ...] = ()

    @property
    def nbytes(self) -> int:
        """Return the matrix's approximate size in memory, in bytes."""
        arrays = (self.ids, self.sized, *(array for chunk in self.chunks for array in (chunk.rows, chunk.lengths)))
        return sum(int(array.nbytes) for array in arrays) + _OVERHEAD_BYTES * (1 + len(self.chunks)) + len(self.last[1])

    @property
    def count(self) -> int:
        """Return the number of facts that have a vector."""
        return int(np.count_nonzero(self.sized & (self.ids >= 0)))

    @property
    def withheld(self) -> int:
        """Return the number of facts that may not be sent for embedding."""
        return int(np.count_nonzero(~self.sized & (self.ids >= 0)))

    def cosines(self, query: Floats) -> tuple[Ids, Floats]:
        """Return the facts with a vector of the query's size, in order of id, and how close each is."""
        values = np.concatenate([np.empty(0, np.float32), *(chunk.cosines(query) for chunk in self.chunks)])
        rows = np.flatnonzero((self.ids >= 0) & ~np.isnan(values))
        rows = rows[np.argsort(self.ids[rows], kind="stable")]
        return self.ids[rows], values[rows]

    def closeness(self, queries: Floats) -> tuple[Ids, Floats]:
        """Return the facts with a vector, in order of id, and how close each is to the nearest of the unit queries.

        It is mostly the cosine about the store's mean vector, which takes out what its facts share: names and style.
        """
        ids, mean, along = self._centre
        best, square = np.full(len(ids), -1, np.float32), mean @ mean
        for query in queries:
            cosines, shared = self.cosines(query)[1], mean @ query
            lengths = np.sqrt((1 - 2 * along + square) * (1 - 2 * shared + square))
            centred = (cosines - along - shared + square) / np.maximum(lengths, 1e-6)
            best = np.maximum(best, _CENTRED_SHARE * centred + (1 - _CENTRED_SHARE) * cosines)
        return ids, best

    @cached_property
    def _centre(self) -> tuple[Ids, Floats, Floats]:
        """Return the facts with a vector, their mean, and each vector's product with it. All have one size."""
        total, start = np.zeros(max(chunk.rows.shape[1] for chunk in self.chunks), np.float32), 0
        for chunk in self.chunks:
            if chunk.rows.size:
                total += ((self.ids[start : start + len(chunk.rows)] >= 0) / chunk.lengths) @ chunk.rows
            start += len(chunk.rows)
        mean = (total / (self.count + _PRIOR_FACTS)).astype(np.float32)
        ids, along = self.cosines(mean)
        return ids, mean, along

    def of(self, fact_ids: Sequence[int], size: int) -> dict[int, Floats]:
        """Return the unit vectors of those of the facts that have one of this size."""
        starts = np.cumsum([0, *(len(chunk.rows) for chunk in self.chunks)])
        found = {}
        for row in np.flatnonzero(np.isin(self.ids, fact_ids)):
            number = starts.searchsorted(row, "right") - 1
            chunk, place = self.chunks[number], row - starts[number]
            if chunk.rows.shape[1] == size:
                found[int(self.ids[row])] = chunk.rows[place] / chunk.lengths[place]
        return found

    def extended(self, records: list[tuple[int, bytes]]) -> "Matrix":
        """Return a new matrix with these records appended."""
        heads = [_HEAD.unpack_from(record) for _, record in records]
        bodies = [
            record[_HEAD.size :] if head[1] == self.stamps[0] else b""
            for head, (_, record) in zip(heads, records, strict=True)
        ]
        chunks = list(self.chunks)
        for size, group in groupby(bodies, len):
            run = list(group)
            rows = np.frombuffer(b"".join(run), np.int8).reshape(len(run), size)
            if chunks and len(chunks[-1].rows) < _CHUNK and chunks[-1].rows.shape[1] == size:
                rows = np.concatenate([chunks.pop().rows, rows])
            chunks.append(_Chunk.of(rows))
        earlier = np.where(np.isin(self.ids, [fact_id for fact_id, _ in heads]), -1, self.ids)
        ids = np.append(earlier, [fact_id if space in self.stamps else -1 for fact_id, space in heads])
        return replace(
            self, last=records[-1], ids=ids, sized=np.append(self.sized, list(map(bool, bodies))), chunks=tuple(chunks)
        )


class IndexedStore(Protocol):
    """The part of an open store that the vector code needs."""

    name: str
    state: State
    cache: IndexCache

    def records(self, record_type: RecordType[T]) -> Records[T]:
        """Return the records of one type."""

    def index(self) -> Index:
        """Return the search index."""

    def digest(self, purpose: str, text: str) -> bytes:
        """Return a keyed hash of a text."""

    def scrub(self) -> None:
        """Have the store rewritten after the commit."""


def load(store: IndexedStore, space: Space) -> Matrix:
    """Return the store's vectors in this space.

    The cached matrix is used only as far as the file still agrees with it.
    """
    name, records = f"{store.name} vectors", store.records(VECTORS)
    matrix = Matrix(_stamps(store, space), store.state.erasures)
    cached, rest = store.cache.get(name), records.scan()
    if isinstance(cached, Matrix) and (cached.stamps, cached.erasures) == (matrix.stamps, matrix.erasures):
        after = records.scan(cached.last[0] - 1)
        if next(after, None) == cached.last:
            matrix, rest = cached, after
    for page in _pages(rest):
        matrix = matrix.extended(page)
    if matrix is not cached:
        store.cache.put(name, matrix if len(matrix.ids) else None)
    return matrix


def missing(store: IndexedStore, space: Space) -> list[int]:
    """Return the live facts with no record in this space, newest first."""
    live = store.index().facts["id"]
    ids: list[int] = live[~np.isin(live, load(store, space).ids)][::-1].tolist()
    return ids


def save(store: IndexedStore, space: Space, fact_id: int, vector: Floats | None) -> None:
    """Save a fact's vector.

    None records that the fact may not be sent, so that it is not checked again on every turn.
    """
    body = b"" if vector is None else np.round(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes()
    store.records(VECTORS).delete(str(fact_id))
    store.records(VECTORS).put(
        str(fact_id), _HEAD.pack(fact_id, _stamps(store, space)[vector is None]) + body, facts=[fact_id]
    )


def invalidate(store: IndexedStore, fact_id: int) -> None:
    """Discard the vector of a fact that ended or changed its text. An empty record is left to tell cached matrices."""
    if store.records(VECTORS).delete(str(fact_id)):
        store.records(VECTORS).put(str(fact_id), _HEAD.pack(fact_id, _NO_SPACE), facts=[fact_id])


def clear(store: IndexedStore) -> None:
    """Erase every vector of a store."""
    if store.records(VECTORS).clear():
        store.scrub()
    store.cache.put(f"{store.name} vectors", None)


def _stamps(store: IndexedStore, space: Space) -> tuple[bytes, bytes]:
    return store.digest("space", space.model)[:8], store.digest("withheld", space.rules)[:8]


def _pages(records: Iterator[tuple[int, bytes]]) -> Iterator[list[tuple[int, bytes]]]:
    while page := list(islice(records, _CHUNK)):
        yield page
