"""Whom a fact concerns, and their yes to "may every chat know this?"."""

from dataclasses import dataclass

from ...scopes.caller import Person
from ...store.fact import Fact
from ...store.privacy.personal import concern_of
from ...store.records import RecordType
from ...store.store import Store, id_in
from .members import Members


@dataclass(frozen=True)
class Consent:
    """It is for one text, never expires, and goes when its person is erased."""

    ref: str
    person: Person
    at: float


@dataclass(frozen=True)
class Subjects:
    """Why a fact is personal, and who can allow it."""

    people: frozenset[Person]
    unreachable: bool  # it also concerns somebody whom the chat cannot ask, or nobody in particular
    sensitive: tuple[str, ...]

    @property
    def description(self) -> str:
        return f"it is personal ({', '.join(self.sensitive)})" if self.sensitive else "it is about a person"


CONSENTS = RecordType("consent_to_publish", Consent)


def subjects_of(fact: Fact, members: Members) -> Subjects | None:
    """None for a fact that is not personal."""
    concern = concern_of(fact.text, {name for names in members.names.values() for name in names})
    own = concern.author or (fact.category == "user_pref" and not concern.members)
    if not (concern or own):
        return None
    # Every account that has borne the name must agree. One that has also borne another may have taken it for this.
    named = {person: names for person, names in members.names.items() if concern.members.intersection(names)}
    renamed = any(not concern.members.issuperset(names) for names in named.values())
    author = fact.latest.author if own else None
    people = frozenset(filter(None, (*named, author)))
    return Subjects(people, concern.others or renamed or not people or (own and not author), concern.sensitive)


def consents_to(store: Store, ref: str) -> set[Person]:
    return {each.person for each in store.records(CONSENTS).about(id_in(ref)) if each.ref == ref}


def give(store: Store, consent: Consent) -> None:
    key = f"{consent.ref} {consent.person.key}"
    store.records(CONSENTS).put(key, consent, facts=[id_in(consent.ref)], owner=consent.person)
