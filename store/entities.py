"""The people and things that facts are about."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from .fact import Fact
from .text.names import guess_names, name_key, names_in

if TYPE_CHECKING:
    from .store import Store


def link(store: "Store", fact: Fact, declared: Sequence[str] = ()) -> Fact:
    """The fact with the names that its text and `declared` give it. Names that left the text are dropped."""
    kept = [name for name in fact.declared if names_in(fact.text, name)]
    named = {name_key(name): name for name in (*kept, *declared)}
    names = {name_key(name): name for name in guess_names(fact.text)} | named
    return replace(fact, names=tuple(names.values()), declared=tuple(named.values()))


def spellings(store: "Store", fact: Fact) -> tuple[str, ...]:
    """The names that a search finds the fact by."""
    return fact.names


def labels(store: "Store", fact: Fact) -> tuple[str, ...]:
    """The index labels of the fact's entities."""
    return tuple(f"entity:{name_key(name)}" for name in fact.names)


def release(store: "Store", erased: Sequence[Fact]) -> None:
    """Drop what is known of the entities that only these erased facts named."""
