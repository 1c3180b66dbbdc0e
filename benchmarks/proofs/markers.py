"""Where each marker may be, and where it must be found. It imports nothing of Bulkhead's.

A text holds a key, which any caller may search for, and a marker, which is only ever sent by a caller who writes
to its store. So a marker in an output is never an echo.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from hermes_bulkhead.benchmarks.proofs.audience import Store

MARKER = re.compile(r"qz[bdfghjklmp]{4,}k", re.IGNORECASE)


@dataclass(eq=False)
class Text:
    sentence: str
    name: str
    key: str
    marker: str
    author: tuple | None
    stated: set[tuple[int, tuple | None]] = field(default_factory=set)  # on which day, by whom


@dataclass(eq=False)
class Known:
    """A fact. While it is `certain`, its last text is current, and whoever may read the store must find it."""

    store: Store
    id: int
    ref: str
    texts: list[Text]
    details: list[str] = field(default_factory=list)  # the markers in its keywords, tags and names
    certain: bool = True
    original: "Known | None" = None  # of a shared copy
    sharer: tuple | None = None


class Markers:
    def __init__(self) -> None:
        self.facts: list[Known] = []
        self.loose: dict[str, Store] = {}  # in no known fact: aliases, and what was only said
        self.links: list[set[tuple]] = []

    def allowed(self, stores: set[Store]) -> set[str]:
        held = (m for f in self.facts if f.store in stores for m in (*f.details, *(t.marker for t in f.texts)))
        return {*held, *(marker for marker, store in self.loose.items() if store in stores)}

    def certain(self, stores: set[Store]) -> list[Known]:
        return [fact for fact in self.facts if fact.certain and fact.store in stores]

    def find(self, store: Store | None, fact_id: object) -> Known | None:
        return next((fact for fact in self.facts if (fact.store, fact.id) == (store, fact_id)), None)

    def shared_by(self, person: tuple | None) -> list[Known]:
        return [fact for fact in self.facts if fact.original and fact.sharer == person]

    def drop(self, gone: Iterable[Known | None]) -> None:
        gone = set(gone) - {None}
        self.facts = [fact for fact in self.facts if fact not in gone and fact.original not in gone]

    def withdraw_copies(self, original: Known) -> None:
        self.drop(fact for fact in self.facts if fact.original is original)

    def link(self, *people: tuple) -> None:
        joined = set(people).union(*(linked for linked in self.links if linked & set(people)))
        self.links = [*(linked for linked in self.links if not linked & joined), joined]

    def unlink(self, person: tuple) -> None:
        self.links = [linked - {person} for linked in self.links]

    def erase(self, person: tuple) -> None:
        """Their own stores go whole. Elsewhere their versions go, and what others said of those stays."""

        def is_theirs(store: Store) -> bool:
            return store[0] in {"person", "member"} and (*store[1:3], store[-1]) == person

        self.unlink(person)
        self.drop(self.shared_by(person))
        for fact in list(self.facts):
            for text in [text for text in fact.texts if text.author == person and not fact.original]:
                fact.texts.remove(text)
                fact.certain = False
                if any(speaker != person for _, speaker in text.stated):
                    self.loose[text.marker] = fact.store
        self.drop(fact for fact in self.facts if is_theirs(fact.store) or not fact.texts)
        self.loose = {marker: store for marker, store in self.loose.items() if not is_theirs(store)}


def markers_in(output: str) -> set[str]:
    return {marker.lower() for marker in MARKER.findall(output)}
