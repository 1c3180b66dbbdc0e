"""The record of who has opted out, and the check of it that comes before any words are kept."""

import json
from dataclasses import dataclass

from ...scopes import earlier
from ...scopes.caller import Caller, Person
from ...scopes.scope import Scope
from ...store.records import RecordType
from ...store.registry import find_erasure
from .runtime import Runtime


@dataclass(frozen=True)
class OptOut:
    """One person's opt-out. It outlasts the person's erasure, so it names them only by a keyed hash."""

    subject: str
    everywhere: bool = False
    chats: tuple[str, ...] = ()


OPT_OUTS = RecordType("opt_out", OptOut)


def subject_of(runtime: Runtime, person: Person) -> str:
    """Return the keyed hash that identifies a person in opt-out and erasure records."""
    return runtime.catalog.name_of(Scope.private(person))


def find_opt_out(runtime: Runtime, person: Person) -> OptOut | None:
    """Return the person's opt-out, or None if they have none."""
    if not runtime.catalog.has_data():
        return None
    with runtime.registry.read() as registry:
        return next(filter(None, map(registry.records(OPT_OUTS).get, subjects_of(runtime, person))), None)


def is_left_out(runtime: Runtime, caller: Caller, at: float) -> bool:
    """Return whether words said at that time must not be kept: their author opted out, or has been erased since."""
    if caller.account is None or not runtime.catalog.has_data():
        return False
    subjects = subjects_of(runtime, caller.account)
    with runtime.registry.read() as registry:
        choices = list(filter(None, map(registry.records(OPT_OUTS).get, subjects)))
        erasures = [find_erasure(registry, "person", subject) for subject in subjects]
    here = {chat_key(*place) for place in earlier.chats(caller)}
    opted_out = any(choice.everywhere or here & set(choice.chats) for choice in choices)
    return opted_out or any(erasure and at < erasure.at for erasure in erasures)


def subjects_of(runtime: Runtime, person: Person) -> list[str]:
    """Return every keyed hash under which the person may be recorded."""
    return list(map(runtime.catalog.name_of, Scope.privates(person)))


def chat_key(*place: str | None) -> str:
    """Return the string that identifies a chat in an opt-out."""
    return json.dumps(place)
