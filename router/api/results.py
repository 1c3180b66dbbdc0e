"""What the library returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from ...store.fact import Origin
from ..facts.queries import Hit


@dataclass(frozen=True)
class Memory:
    """A fact as it stands now.

    Attributes:
        id: its number in its own store. Every store counts from 1.
        ref: an opaque handle of this store, fact and version, which works wherever an id does.
        store: empty for the caller's own store, else the label of the one that it was read from.
        score: how well it matched, in the results of `search` and `recall`.
        author: the id of the person who gave its current text, if known, and `author_name` their name then.
        created_at: when its first text was recorded, in seconds since the epoch; `recorded_at`, its current one.
        valid_from: the day since which it has been true, if that was given.
    """

    id: int
    ref: str
    text: str
    trust: float
    origin: Origin | None
    category: str
    store: str = ""
    score: float = 0.0
    tags: tuple[str, ...] = ()
    author: str | None = None
    author_name: str | None = None
    created_at: float = 0.0
    recorded_at: float = 0.0
    valid_from: date | None = None


@dataclass(frozen=True)
class Recall:
    """The facts for one message, and the `block` of text that shows them to a model; empty if there is none."""

    facts: tuple[Memory, ...] = ()
    block: str = ""

    def __iter__(self) -> Iterator[Memory]:
        return iter(self.facts)


def to_memory(hit: Hit) -> Memory:
    """Convert a search hit to the public `Memory` type."""
    fact, version = hit.fact, hit.fact.latest
    return Memory(
        id=fact.id,
        ref=hit.ref,
        text=fact.text,
        trust=fact.trust,
        origin=fact.origin,
        category=fact.category,
        store=hit.grant.label,
        score=hit.score,
        tags=tuple(filter(None, map(str.strip, fact.tags.split(",")))),
        author=version.author.id if version.author else None,
        author_name=version.by.author_name if version.by else None,
        created_at=fact.created_at,
        recorded_at=version.recorded_at,
        valid_from=version.valid_from,
    )
