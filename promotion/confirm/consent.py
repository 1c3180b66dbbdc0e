"""The people that a fact concerns, and their consent to publishing it in every chat."""

from dataclasses import dataclass

from ...scopes.caller import Person
from ...store.fact import Fact
from ...store.privacy.personal import concern_of
from ...store.records import RecordType
from ...store.store import Store, id_in
from .members import Members


@dataclass(frozen=True)
class Consent:
    """A person's consent to publish one version of a fact.

    It never expires, and is deleted when the person is erased.
    """

    ref: str
    person: Person
    at: float


@dataclass(frozen=True)
class Subjects:
    """The people whose consent a personal fact needs, and why it is personal."""

    people: frozenset[Person]
    unreachable: bool  # it also concerns somebody whom the chat cannot ask, or nobody in particular
    sensitive: tuple[str, ...]

    @property
    def description(self) -> str:
        """Return a phrase that says why the fact is personal."""
        return f"it is personal ({', '.join(self.sensitive)})" if self.sensitive else "it is about a person"


CONSENTS = RecordType("consent_to_publish", Consent)


def subjects_of(fact: Fact, members: Members) -> Subjects | None:
    """Return the people that a fact concerns, or None if it is not personal."""
    concern = concern_of(fact.text, {name for names in members.names.values() for name in names})
    about_author = concern.author or (fact.category == "user_pref" and not concern.members)
    if not (concern or about_author):
        return None
    # Every account that has used the name must agree. One that has also used another may be an impersonator.
    named = {person: names for person, names in members.names.items() if concern.members.intersection(names)}
    renamed = any(not concern.members.issuperset(names) for names in named.values())
    author = fact.latest.author if about_author else None
    people = frozenset(filter(None, (*named, author)))
    return Subjects(people, concern.others or renamed or not people or (about_author and not author), concern.sensitive)


def consents_to(store: Store, ref: str) -> set[Person]:
    """Return the people who have consented to publishing this version of a fact."""
    return {each.person for each in store.records(CONSENTS).about(id_in(ref)) if each.ref == ref}


def give(store: Store, consent: Consent) -> None:
    """Record a consent."""
    key = f"{consent.ref} {consent.person.key}"
    store.records(CONSENTS).put(key, consent, facts=[id_in(consent.ref)], owner=consent.person)
