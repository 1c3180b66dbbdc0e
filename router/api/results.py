"""What the library returns."""

from collections.abc import Iterator
from dataclasses import dataclass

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
    """

    id: int
    ref: str
    text: str
    trust: float
    origin: Origin | None
    category: str
    store: str = ""
    score: float = 0.0


@dataclass(frozen=True)
class Recall:
    """The facts for one message, and the `block` of text that shows them to a model; empty if there is none."""

    facts: tuple[Memory, ...] = ()
    block: str = ""

    def __iter__(self) -> Iterator[Memory]:
        return iter(self.facts)


def to_memory(hit: Hit) -> Memory:
    """Convert a search hit to the public `Memory` type."""
    fact = hit.fact
    return Memory(fact.id, hit.ref, fact.text, fact.trust, fact.origin, fact.category, hit.grant.label, hit.score)
