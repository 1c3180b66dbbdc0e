"""The filters and paging of `Session.search` and `Session.facts`."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict

from ..config.validation import ensure, seconds
from .results import Memory


class Filters(TypedDict, total=False):
    """The keyword arguments that narrow a list of facts. Each that is given must hold."""

    category: str | None
    tag: str | None
    author: str | int | None  # the author's id
    since: float | datetime | None  # the current text was recorded at or after this time
    until: float | datetime | None  # and before this one


@dataclass(frozen=True)
class Selection:
    """Checked filters, and a page of what they leave."""

    filters: Filters
    offset: int
    limit: int | None

    def __post_init__(self) -> None:
        for name, value in self.filters.items():
            if name not in Filters.__annotations__:
                raise TypeError(f"There is no filter {name!r}. Use one of: {', '.join(Filters.__annotations__)}.")
            if name in {"since", "until"}:
                ensure(isinstance(value, datetime | float | int | None), name, "a datetime or a number")
            else:
                ensure(isinstance(value, str | None) or (name == "author" and type(value) is int), name, "a string")
        ensure(isinstance(self.offset, int) and self.offset >= 0, "offset", "an integer, from 0")
        ensure(self.limit is None or (isinstance(self.limit, int) and self.limit >= 0), "limit", "an integer, from 0")

    @property
    def is_filtered(self) -> bool:
        """Return whether any filter is given."""
        return any(value is not None for value in self.filters.values())

    def page_of(self, memories: Iterable[Memory]) -> list[Memory]:
        """Return the page of those that pass the filters."""
        return list(filter(self._passes, memories))[self.offset :][: self.limit]

    def _passes(self, memory: Memory) -> bool:
        given = self.filters
        tag, author, since, until = given.get("tag"), given.get("author"), given.get("since"), given.get("until")
        return (
            given.get("category") in (None, memory.category)
            and (tag is None or tag.casefold() in map(str.casefold, memory.tags))
            and (author is None or str(author) == memory.author)
            and (since is None or memory.recorded_at >= seconds(since, "since"))
            and (until is None or memory.recorded_at < seconds(until, "until"))
        )
