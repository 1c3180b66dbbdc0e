"""The names that the host gives a store's chat and its members. They are labels for the operator, and select nothing.

A name is kept only beside something else of its bearer's, so it never makes a store or a member by itself.
"""

from dataclasses import dataclass, field

from ..scopes.caller import Caller, Person
from .membership import MEMBERS
from .records import RecordStore, RecordType
from .store import Store


@dataclass(frozen=True)
class Name:
    """A name, and since when the store has known it. It is erased with `person`."""

    text: str = field(repr=False)
    at: float
    person: Person | None = None


TITLE = RecordType("title", Name)  # one for each store
DISPLAY_NAMES = RecordType("display_name", Name)


def title_of(store: RecordStore) -> str | None:
    """Return the name of the store's chat or person, if the host has given one."""
    title = store.records(TITLE).get("")
    return title.text if title else None


def are_current(store: Store, caller: Caller) -> bool:
    """Return whether `note` would write nothing."""
    return not _news(store, caller)


def note(store: Store, caller: Caller) -> None:
    """Keep the names that this caller brings to its home store. One that is missing or unchanged writes nothing."""
    for kind, key, name in _news(store, caller):
        store.records(kind).put(key, name, owner=name.person)


def copy(source: Store, target: Store) -> None:
    """Give a moved store's names to its successor, where that has none of its own."""
    titles = source.records(TITLE) if source.scope.kind == target.scope.kind else ()
    offered = [(TITLE, "", name) for name in titles]
    offered += [(DISPLAY_NAMES, name.person.key, name) for name in source.records(DISPLAY_NAMES) if name.person]
    for kind, key, name in offered:
        if _may_keep(target, name) and target.records(kind).get(key) is None:
            target.records(kind).put(key, name, owner=name.person)


def _news(store: Store, caller: Caller) -> list[tuple[RecordType[Name], str, Name]]:
    person, offered = caller.person, []
    if title := _title(store, caller):
        offered.append((TITLE, "", title))
    if person and caller.author_name:
        offered.append((DISPLAY_NAMES, person.key, Name(caller.author_name, store.now, person)))
    return [
        (kind, key, name)
        for kind, key, name in offered
        if ((old := store.records(kind).get(key)) is None or old.text != name.text) and _may_keep(store, name)
    ]


def _title(store: Store, caller: Caller) -> Name | None:
    """Return what this caller says that the store is called. A room or a space goes by its selector."""
    kind, chat, author = store.scope.kind, caller.chat_name, caller.author_name
    if kind in {"chat", "thread"}:
        text = chat or (author if caller.is_one_to_one else None)
        if caller.audience == "group" or (caller.audience is None and caller.person is None):
            return Name(text, store.now) if text else None
    elif kind == "member":
        text = f"{author} in {chat}" if author and chat else None
    else:
        text = author if kind == "person" else None
    # Anything but a group may be called after the person in it.
    return Name(text, store.now, caller.person) if text and caller.person else None


def _may_keep(store: Store, name: Name) -> bool:
    person = name.person
    return person is None or person in store.people or store.records(MEMBERS).get(person.key) is not None
