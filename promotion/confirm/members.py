"""The display names of a promoted chat's members, used to map names in a fact to accounts."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...scopes.caller import Caller, Person
from ...store.fact import Fact
from ...store.journal import JOURNAL, Message
from ...store.records import RecordType
from ...store.store import Store

_MAX_NAMES = 8


@dataclass(frozen=True)
class _Named:
    person: Person
    names: tuple[str, ...]


_NAMES = RecordType("member_names", _Named)


class Members:
    """Every name that each account has used in a chat.

    A name proves nothing, so none is ever dropped for a newer one.
    """

    def __init__(self) -> None:
        self.names: dict[Person, tuple[str, ...]] = {}
        self._unsaved: dict[Person, str] = {}  # the key of a message that shows the new name

    @classmethod
    def of(cls, store: Store, facts: Iterable[Fact]) -> "Members":
        """Load the saved names, and add those of the facts' authors."""
        members = cls()
        members.names = {each.person: each.names for each in store.records(_NAMES)}
        for version in (version for fact in facts for version in fact.versions):
            if version.by:
                members._learn(version.by)
        return members

    def meet(self, message: Message) -> None:
        """Learn the display name of a message's author."""
        if self._learn(message.by) and message.by.person:
            self._unsaved[message.by.person] = message.key

    def save(self, store: Store) -> None:
        """Save the names newly learned from messages."""
        for person, key in self._unsaved.items():
            if store.records(JOURNAL).get(key):  # or else they were erased meanwhile
                store.records(_NAMES).put(person.key, _Named(person, self.names[person]), owner=person)

    def _learn(self, by: Caller) -> bool:
        person, name = by.person, by.author_name
        if person is None or name is None or by.author_is_bot or name in (known := self.names.get(person, ())):
            return False
        self.names[person] = (*known[: _MAX_NAMES - 1], name)
        return True
