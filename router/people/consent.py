"""One-time consent codes. A tool call can only ask for an action: the person's own next words carry it out."""

import re
import secrets
from dataclasses import dataclass
from typing import Literal

from ...scopes.caller import Person
from ...scopes.errors import AccessError
from ...scopes.scope import Scope
from ...store.records import RecordType
from ..core.call import Call

LIFETIME = 15 * 60
_MOST_MISSES, _LOCKOUT = 5, 3600
# A code names its action, so that a model cannot pass it off as being for something else.
_CODE = re.compile(r"\b(?:SHARE|ERASE|OPTIN)-[0-9]{6}\b")
Action = Literal["share", "erase", "opt_in"]


@dataclass(frozen=True)
class Request:
    """The action that an issued code stands for."""

    action: Action
    scope: Scope | None = None  # for a share: the private store, and the exact version in it
    ref: str | None = None
    issued: float = 0.0


_REQUESTS = RecordType("consent", Request)
_MISSES = RecordType("consent_miss", int)


def require_person(call: Call) -> Person:
    """Return the person who is speaking, or raise for a bot, a background context or an unknown author."""
    caller = call.caller
    if caller.person is None or caller.author_is_bot or caller.context != "primary":
        raise AccessError("unknown_author", "Only a person can ask for this, and the host did not say who is speaking.")
    return caller.person


def require_private_chat(call: Call) -> Person:
    """Return the person who is speaking, or raise unless the chat is one-to-one.

    The host can merge two members' words into one turn, so only there is it certain who asks.
    """
    person = require_person(call)
    if not call.caller.is_one_to_one:
        raise AccessError(
            "not_private", "This works only in a one-to-one chat. Tell the person to message you directly."
        )
    return person


def issue(call: Call, action: Action, ref: str | None = None) -> str:
    """Create a one-time code for an action. It works only in a one-to-one chat."""
    person, now = require_private_chat(call), call.runtime.now
    code = f"{action.replace('_', '').upper()}-{secrets.randbelow(10**6):06}"
    call.runtime.registry.wait_until_free()
    with call.runtime.registry.write() as registry:
        request = Request(action, call.access.home.scope if ref else None, ref, now)
        registry.records(_REQUESTS).put(person.key + code, request, owner=person, expires=now + LIFETIME)
    return code


def holds_code(words: str) -> bool:
    """Return whether the words contain something in the form of a consent code."""
    return bool(_CODE.fullmatch(words.upper()) or _CODE.search(words))


def take(call: Call, words: str) -> Request:
    """Use up a code of this person's. One that was posted in the wrong kind of chat stays valid."""
    person, now, code = require_person(call), call.runtime.now, words.upper()
    if not _CODE.fullmatch(code):
        raise AccessError("not_alone", "A code works only as the whole message, with no other word or mark.")
    call.runtime.registry.wait_until_free()
    with call.runtime.registry.write() as registry:
        issued, misses, key = registry.records(_REQUESTS), registry.records(_MISSES), person.key + code
        missed = misses.get(person.key) or 0
        if missed >= _MOST_MISSES:
            raise AccessError("limit", "Too many wrong codes. Codes work again in an hour.")
        request = issued.get(key)
        if request and request.issued <= now:  # a clock that was set back must not prolong a code
            if (request.action == "share") == call.caller.is_one_to_one:
                place = "the group to share with" if request.action == "share" else "the one-to-one chat"
                raise AccessError("wrong_chat", f"This code has to be posted in {place}.")
            issued.delete(key)
            return request
        misses.put(person.key, missed + 1, owner=person, expires=now + _LOCKOUT)
    raise AccessError("bad_code", "This code is wrong, used up, expired or somebody else's.")
