"""The record of who has opted out, and the check of it that comes before any words are kept."""

import json
from dataclasses import dataclass

from ...scopes import earlier
from ...scopes.caller import Caller, Person
from ...scopes.errors import StoreError
from ...scopes.scope import Scope
from ...store.records import RecordStore, RecordType
from ...store.registry import find_erasure
from .runtime import Runtime


@dataclass(frozen=True)
class OptOut:
    """One person's opt-out. It outlasts the person's erasure, so it names them only by a keyed hash."""

    subject: str
    everywhere: bool = False
    chats: tuple[str, ...] = ()


OPT_OUTS = RecordType("opt_out", OptOut)  # in the registry; each store that one applies to repeats it, for a rebuild


def subject_of(runtime: Runtime, person: Person) -> str:
    """Return the keyed hash that identifies a person in opt-out and erasure records."""
    return runtime.catalog.name_of(Scope.private(person))


def record_opt_out(records: RecordStore, choice: OptOut) -> None:
    """Add an opt-out to what the registry or a store already has of that person's."""
    old = records.records(OPT_OUTS).get(choice.subject) or choice
    chats = tuple(sorted({*old.chats, *choice.chats}))
    records.records(OPT_OUTS).put(choice.subject, OptOut(choice.subject, old.everywhere or choice.everywhere, chats))


def find_opt_out(runtime: Runtime, person: Person) -> OptOut | None:
    """Return the person's opt-out, or None if they have none."""
    if not runtime.catalog.has_data():
        return None
    with runtime.registry.read() as registry:
        return next(filter(None, map(registry.records(OPT_OUTS).get, subjects_of(runtime, person))), None)


def is_left_out(runtime: Runtime, caller: Caller, at: float) -> bool:
    """Return whether words said at that time must not be kept or used. Where that cannot be known, they must not."""
    try:
        return has_objected(runtime, caller, at)
    except StoreError:
        return True


def has_objected(runtime: Runtime, caller: Caller, at: float) -> bool:
    """Return whether the author opted out, or has been erased since that time. Raises if that cannot be known."""
    if caller.account is None or not runtime.catalog.has_data():
        return False
    subjects = subjects_of(runtime, caller.account)
    here = {chat_key(*place) for place in earlier.chats(caller)}

    def find(registry: RecordStore) -> bool:
        choices = filter(None, map(registry.records(OPT_OUTS).get, subjects))
        erasures = (find_erasure(registry, "person", subject) for subject in subjects)
        opted_out = any(choice.everywhere or here & set(choice.chats) for choice in choices)
        return opted_out or any(erasure and at < erasure.at for erasure in erasures)

    return runtime.registry.look(find)


def subjects_of(runtime: Runtime, person: Person) -> list[str]:
    """Return every keyed hash under which the person may be recorded."""
    return list(map(runtime.catalog.name_of, Scope.privates(person)))


def chat_key(*place: str | None) -> str:
    """Return the string that identifies a chat in an opt-out."""
    return json.dumps(place)
