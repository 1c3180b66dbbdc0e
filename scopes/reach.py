"""The callers that a remote host may speak for, and the stores that it may reach through them.

The host fills in every field of a caller, so none is taken on trust: whatever the fields say, they lead only to the
chats and people that its selectors name, and to the rooms and spaces that the settings give to those.
"""

from dataclasses import dataclass, replace

from .caller import Caller, Person
from .errors import AccessError
from .platforms import rules_of
from .resolve import Access, resolve
from .routing import Routing
from .scope import PROFILE, Scope
from .selector import Selector

_SOME_DM = "direct"  # stands for a person's one-to-one chat, where its id does not follow from theirs


@dataclass(frozen=True)
class Reach:
    """The limits of one host."""

    selectors: tuple[Selector, ...]

    def admit(self, caller: Caller, routing: Routing) -> Caller:
        """Return the caller to act as, or raise an AccessError if the host may not speak for this one."""
        if caller.is_local:  # that is the operator, so no wildcard covers it
            if not any(selector.named == PROFILE for selector in self.selectors):
                raise _outside("a local surface. That needs the selector `profile`")
            return caller
        matching = [selector for selector in self.selectors if selector.matches(caller)]
        if not matching:
            raise _outside("this chat")
        if caller.is_one_to_one and not self.covers(caller.account):
            raise _outside("this person in private. That needs the selector person:PLATFORM:ID, or PLATFORM:*")
        if not all(selector.is_private for selector in matching):
            return caller
        own = caller_in_private(caller)
        if rules_of(caller.platform).own_chat:
            if not _is_same_chat(caller.platform, own.chat_id, caller.chat_id):
                raise _outside("this chat")
            return caller
        # Nothing shows that the chat is this person's. It could be a group's, so its id must not choose a store.
        if resolve(caller, routing).home.scope.chat:
            raise _outside("this chat, which has a store of its own")
        return own

    def covers(self, person: Person | None) -> bool:
        """Return whether the host may speak for this person in private, and so reach their private store."""
        if person is None:
            return any(selector.fixed.keys() <= {"platform"} and not selector.named for selector in self.selectors)
        own = _own_chat(person.platform, person.id)
        if own and rules_of(person.platform).many(own, person.id):
            own = None  # a group's id, given as a sender's
        stand_in = Caller(
            platform=person.platform, workspace=person.workspace, chat_id=own, author_id=person.id, one_to_one=True
        )
        return any(selector.matches(stand_in) and "thread" not in selector.fixed for selector in self.selectors)

    def confine(self, access: Access) -> Access:
        """Return the rights without the private stores of people who are not covered, or raise if the home is one."""
        if not self._allows(access.home.scope):
            raise _outside("this person's private store, which the settings make the home here")
        return replace(access, reads=tuple(grant for grant in access.reads if self._allows(grant.scope)))

    def _allows(self, scope: Scope) -> bool:
        return scope.kind != "person" or self.covers(Person(scope.platform or "", scope.person or "", scope.workspace))


def caller_in_private(caller: Caller) -> Caller:
    """Return the same author in their one-to-one chat with the bot."""
    chat = _own_chat(caller.platform, caller.author_id or "") or _SOME_DM
    return replace(caller, chat_id=chat, chat_type="dm", thread_id=None, parent_chat_id=None, one_to_one=True)


def _own_chat(platform: str, person: str) -> str | None:
    pattern = rules_of(platform).own_chat
    return pattern.format(person) if pattern else None


def _is_same_chat(platform: str, one: str | None, other: str | None) -> bool:
    fold = rules_of(platform).fold
    return fold(one or "") == fold(other or "")


def _outside(what: str) -> AccessError:
    return AccessError("outside_token", f"This token's selectors do not cover {what}.")
