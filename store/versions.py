"""A fact's versions. Those of a long history are packed in pages, and a page is unpacked only when it is read.

So using or editing a fact reads its last few versions, however many it has, and nobody can mistake those for all.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from itertools import chain
from typing import Literal, overload

from pydantic import TypeAdapter

from ..scopes.caller import Caller, Person

Origin = Literal["said", "confirmed", "inferred"]
Status = Literal["current", "changed", "ended", "corrected", "merged"]

_PAGE_SIZE = 64
_RECENT = 4  # as many as a new text is compared with


@dataclass(frozen=True, kw_only=True)
class Version:
    """One version of a fact: its text, its author, and when it was true."""

    number: int
    text: str
    recorded_at: float
    recorded_on: date  # a local day on which the text is known to have held
    status: Status = "current"
    origin: Origin | None = None
    by: Caller | None = None
    via: str = "tool"  # or library, operator, capture, mirror, share, import; imported values are kept
    valid_from: date | None = None
    valid_to: date | None = None
    exact_end: bool = False
    closed_at: float | None = None
    replaces: int | None = None
    trust: float | None = None  # the fact's trust when this version closed

    @property
    def author(self) -> Person | None:
        """Return the person who wrote this version, if known."""
        return self.by.person if self.by else None


@dataclass(frozen=True)
class Page:
    """Some consecutive versions, packed, with what a search needs in order to pass over them."""

    size: int
    last: int  # the number of its last version
    held: bool  # whether any of them was not corrected
    packed: bytes

    @classmethod
    def of(cls, versions: Sequence[Version]) -> "Page":
        """Pack these versions."""
        packed = zlib.compress(_adapter().dump_json(tuple(versions), exclude_defaults=True))
        return cls(len(versions), versions[-1].number, any(map(_held, versions)), packed)

    @cached_property
    def versions(self) -> tuple[Version, ...]:
        """Return the versions, unpacked."""
        return _adapter().validate_json(zlib.decompress(self.packed))


@dataclass(frozen=True, eq=False)
class Versions(Sequence[Version]):
    """All of a fact's versions, oldest first: the first, those in pages, and the recent ones."""

    first: Version
    pages: tuple[Page, ...]
    recent: tuple[Version, ...]

    @classmethod
    def of(cls, versions: Sequence[Version]) -> "Versions":
        """Return any sequence of versions as one of these. It packs nothing."""
        return versions if isinstance(versions, Versions) else cls(versions[0], (), tuple(versions[1:]))

    def packed(self) -> "Versions":
        """Return the same versions, with all but the recent ones in pages. One page at most is not full."""
        if len(self.recent) < 2 * _RECENT or len(self) < 4 * _RECENT:
            return self
        full = self.pages[:-1] if self.pages and self.pages[-1].size < _PAGE_SIZE else self.pages
        loose = (*_unpacked(self.pages[len(full) :]), *self.recent[:-_RECENT])
        new = (Page.of(loose[start : start + _PAGE_SIZE]) for start in range(0, len(loose), _PAGE_SIZE))
        return Versions(self.first, (*full, *new), self.recent[-_RECENT:])

    def numbered(self, number: int | None) -> Version | None:
        """Return the version with this number, or None."""
        if number is None:
            return None
        page = self._page_of(number)
        near = (self.first, *(page.versions if page else self.recent))
        return next((version for version in near if version.number == number), None)

    def held(self) -> Iterator[Version]:
        """Yield the versions that were not corrected, newest first."""
        paged = (version for page in reversed(self.pages) if page.held for version in reversed(page.versions))
        return filter(_held, chain(reversed(self.recent), paged, [self.first]))

    def putting(self, version: Version) -> Sequence[Version]:
        """Return the versions with this one in the place of its number, or at the end. Without pages, a tuple."""

        def put(versions: Sequence[Version]) -> tuple[Version, ...]:
            return tuple(version if old.number == version.number else old for old in versions)

        home = self._page_of(version.number)
        pages = tuple(Page.of(put(page.versions)) if page is home else page for page in self.pages)
        recent = (*self.recent, version) if version.number > self[-1].number else put(self.recent)
        [first] = put([self.first])
        return Versions(first, pages, recent) if pages else (first, *recent)

    def apart_from(self, other: "Versions") -> tuple[Version, ...]:
        """Return the versions, except those in the pages that the other has too."""
        shared = set(other.pages)
        return (self.first, *_unpacked([page for page in self.pages if page not in shared]), *self.recent)

    def __len__(self) -> int:
        return 1 + sum(page.size for page in self.pages) + len(self.recent)

    def __iter__(self) -> Iterator[Version]:
        return chain([self.first], _unpacked(self.pages), self.recent)

    def __reversed__(self) -> Iterator[Version]:
        paged = (version for page in reversed(self.pages) for version in reversed(page.versions))
        return chain(reversed(self.recent), paged, [self.first])

    @overload
    def __getitem__(self, place: int) -> Version: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Version, ...]: ...
    def __getitem__(self, place: int | slice) -> Version | tuple[Version, ...]:
        if isinstance(place, slice):
            return tuple(self[each] for each in range(len(self))[place])
        if -len(self.recent) <= place < 0:
            return self.recent[place]
        rest = range(len(self))[place] - 1
        if rest < 0:
            return self.first
        for page in self.pages:
            if rest < page.size:
                return page.versions[rest]
            rest -= page.size
        return self.recent[rest]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Versions) and self.pages == other.pages:
            return (self.first, self.recent) == (other.first, other.recent)
        if not isinstance(other, Versions | tuple) or len(self) != len(other):
            return False
        return all(ours == theirs for ours, theirs in zip(reversed(self), reversed(other), strict=True))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def _page_of(self, number: int) -> Page | None:
        return next((page for page in self.pages if self.first.number < number <= page.last), None)


def _held(version: Version) -> bool:
    return version.status != "corrected"


def _unpacked(pages: Sequence[Page]) -> Iterator[Version]:
    return (version for page in pages for version in page.versions)


@cache
def _adapter() -> TypeAdapter[tuple[Version, ...]]:
    return TypeAdapter(tuple[Version, ...])
