"""Who "I", "my" and "the user" are in a fact: the account that wrote it, whatever its display name."""

from collections.abc import Iterable

from ..scopes.caller import Caller
from ..scopes.scope import Scope
from .fact import Fact
from .privacy.speaker import is_about_author

# All their facts are one human's, under whichever account they were written.
_PRIVATE = frozenset({"person", "member"})


def writer_of(fact: Fact) -> Caller | None:
    """Return who gave the fact its words. An operator's edit, or a change of date, does not make it another's."""
    version = fact.latest
    while (earlier := fact.history.numbered(version.replaces)) and earlier.number < version.number:
        if earlier.text != version.text and version.via != "operator":
            break
        version = earlier
    return version.by


def are_two_people(scope: Scope | None, one: Caller | None, other: Caller | None) -> bool:
    """Return whether two writers may not be taken for one. Outside a group, an unknown writer is the known one."""
    people = [by.person if by else None for by in (one, other)]
    if (scope and scope.kind in _PRIVATE) or people[0] == people[1]:
        return False
    return None not in people or any(by and by.audience == "group" for by in (one, other))


def is_anothers(scope: Scope | None, fact: Fact, caller: Caller | None) -> bool:
    """Return whether the fact is what somebody other than the caller said of themselves."""
    return are_two_people(scope, writer_of(fact), caller) and is_about_author(fact.text)


def is_of_another(scope: Scope | None, fact: Fact, text: str, by: Caller | None) -> bool:
    """Return whether the fact and the text are what two people said of themselves.

    Then they are neither duplicates nor in conflict, however alike their words.
    """
    return is_anothers(scope, fact, by) and is_about_author(text)


def without_others(scope: Scope, facts: Iterable[Fact], text: str, by: Caller | None) -> list[Fact]:
    """Return the facts that a new text may repeat or contradict."""
    return [fact for fact in facts if not is_of_another(scope, fact, text, by)]


def are_of_two(scope: Scope | None, one: Fact, other: Fact) -> bool:
    """Return whether two facts are what two people said of themselves."""
    return is_of_another(scope, one, other.text, writer_of(other))
